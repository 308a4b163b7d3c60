package org.vaultwright.core.resolved;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.BusinessModel;

/**
 * A Business Vault. It has no tables while its vault is missing or unreadable.
 *
 * @param vault all the vaults whose tables it can name, seen as one
 */
public record ResolvedBusiness(
        ModelLocation home,
        BusinessModel model,
        @Nullable ResolvedVault vault,
        List<ResolvedModel> upstream,
        List<ResolvedSourceQuery> queries,
        List<Table> tables,
        List<Table> linked,
        List<ResolvedCardTest> tests)
        implements ResolvedModel {
    @Override
    public List<ResolvedCard> cards() {
        return Stream.<ResolvedCard>concat(queries.stream(), tables.stream()).toList();
    }
}
