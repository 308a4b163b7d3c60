package org.vaultwright.codegen.dimensional;

import java.util.List;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.Planning;
import org.vaultwright.codegen.vault.HashKeys;
import org.vaultwright.core.model.DataType;
import org.vaultwright.core.resolve.DimensionTable;

/** The keys of a dimension's rows, as SQL. */
record DimensionKeys(Planning planning, DimensionTable dimension) {
    /** The key of the unknown member; NULL where the dimension has none. */
    String unknown() {
        Dialect dialect = planning.dialect();
        if (!dimension.card().unknownMember()) {
            return dialect.nullOf(dimension.key().type());
        }
        return dimension.hasSequenceKeys() ? dialect.cast("-1", DataType.INTEGER) : hashes().ghost();
    }

    /** The hash key of the row for this hub key that is valid from then. */
    String hashOf(String hubKey, String validFrom) {
        // Every engine upper-cases hex digits alike, so a view needs none of the recipe's care for other letters.
        HashKeys.Part key = new HashKeys.Part("upper(" + hubKey + ")", DataType.TEXT, true);
        return dimension.keepsHistory()
                ? hashes().of(List.of(key, HashKeys.Part.of(validFrom, DataType.TIMESTAMP)))
                : hubKey;
    }

    private HashKeys hashes() {
        return new HashKeys(planning.dialect(), dimension.hub().conventions().hashing());
    }
}
