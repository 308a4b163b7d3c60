package org.vaultwright.core.model;

import static java.util.Objects.requireNonNullElse;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;

/**
 * The recipe of a vault's hash keys.
 *
 * @param algorithm where it isn't the preset's usual one
 */
@RecordBuilder
public record Hashing(Preset preset, @Nullable Algorithm algorithm) implements HashingBuilder.With {
    public static final Hashing BLANK = new Hashing(Preset.VAULTWRIGHT, null);

    /** The tool whose default recipe is followed. */
    public enum Preset {
        VAULTWRIGHT,
        DATAVAULT4DBT,
        AUTOMATE_DV
    }

    public enum Algorithm {
        SHA256(64),
        MD5(32);

        private final int hexLength;

        Algorithm(int hexLength) {
            this.hexLength = hexLength;
        }

        public int hexLength() {
            return hexLength;
        }
    }

    /** The algorithm that is used. */
    public Algorithm digest() {
        return requireNonNullElse(algorithm, usualDigest());
    }

    public Hashing withDigest(Algorithm digest) {
        return new Hashing(preset, digest == usualDigest() ? null : digest);
    }

    /** Whether the recipe is another tool's. */
    public boolean isForeign() {
        return preset != Preset.VAULTWRIGHT;
    }

    /** The key of the row that stands for "no key". */
    public String ghostKey() {
        return "0".repeat(digest().hexLength());
    }

    private Algorithm usualDigest() {
        return isForeign() ? Algorithm.MD5 : Algorithm.SHA256;
    }
}
