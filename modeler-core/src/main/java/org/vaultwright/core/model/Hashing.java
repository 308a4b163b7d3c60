package org.vaultwright.core.model;

import io.soabase.recordbuilder.core.RecordBuilder;

/** The recipe of a vault's hash keys. */
@RecordBuilder
public record Hashing(Algorithm algorithm) implements HashingBuilder.With {
    public static final Hashing BLANK = new Hashing(Algorithm.SHA256);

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

    /** The key of the row that stands for "no key". */
    public String ghostKey() {
        return "0".repeat(algorithm.hexLength());
    }
}
