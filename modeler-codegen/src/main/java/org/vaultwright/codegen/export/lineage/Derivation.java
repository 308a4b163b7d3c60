package org.vaultwright.codegen.export.lineage;

import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.core.resolved.Column;

/**
 * How a column gets its values.
 *
 * @param inputs may be columns of the same card
 * @param sql the user's expression, where there is one
 */
public record Derivation(Kind kind, List<Column.Origin> inputs, String sql) {
    public enum Kind {
        /** A source's own column. */
        DELIVERED("Delivered by the source"),
        COPIED("Taken from"),
        HASHED("A hash of"),
        /** The inputs stand in the order of their ranks. */
        RANKED("The first by rank of"),
        LATEST("The latest of"),
        /** The inputs are the columns that the SQL names. It isn't parsed. */
        CALCULATED("Calculated by SQL that names"),
        /** The inputs decide the value, which isn't simply one of theirs. */
        DECIDED("Set by the load, going by"),
        GENERATED("Set by the load"),
        /** The inputs are those that the parsed query makes it of. */
        QUERIED("Computed by its query from"),
        UNTRACED("Returned by its query, and made of no column that could be traced");

        private final String phrase;

        Kind(String phrase) {
            this.phrase = phrase;
        }

        /** What to say in front of the inputs. */
        public String phrase() {
            return phrase;
        }
    }

    static Derivation of(Kind kind, Stream<Column.Origin> inputs) {
        return new Derivation(kind, inputs.distinct().toList(), "");
    }
}
