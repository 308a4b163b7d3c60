package org.vaultwright.codegen.dimensional;

import java.util.List;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.vault.HashKeys;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.resolved.DimensionTable;
import org.vaultwright.core.resolved.ResolvedDimensional;

/** The keys of a dimension's rows, as SQL. */
record DimensionKeys(ModelPlanning planning, DimensionTable dimension) {
    /** The key of the unknown member; NULL where the dimension has none. */
    String unknown() {
        Dialect dialect = planning.dialect();
        if (!dimension.card().unknownMember()) {
            return dialect.nullOf(dimension.key().type());
        }
        return dimension.key().isHash() ? hashes().ghost() : dialect.cast("-1", DataType.INTEGER);
    }

    /** The hash key of the row for this member's key that is valid from then. */
    String hashOf(String memberKey, String validFrom) {
        // Every engine upper-cases hex digits alike, so a view needs none of the recipe's care for other letters.
        HashKeys.Part key = new HashKeys.Part("upper(" + memberKey + ")", DataType.TEXT, true);
        return dimension.keepsHistory()
                ? hashes().of(List.of(key, HashKeys.Part.of(validFrom, DataType.TIMESTAMP)))
                : memberKey;
    }

    HashKeys hashes() {
        return new HashKeys(
                planning.dialect(),
                ((ResolvedDimensional) planning.model()).vault().conventions().hashing());
    }
}
