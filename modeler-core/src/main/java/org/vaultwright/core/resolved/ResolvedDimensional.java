package org.vaultwright.core.resolved;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.DimensionalModel;

/** A dimensional model. It has no tables while the model that it reads is missing or unreadable. */
public record ResolvedDimensional(
        ModelLocation home,
        DimensionalModel model,
        @Nullable ResolvedVault vaults,
        List<ResolvedModel> upstream,
        List<Table> tables,
        List<Table> linked,
        List<ResolvedCardTest> tests)
        implements ResolvedModel {
    /** The vaults below it as one, which it is sure to have only if it has tables. */
    public ResolvedVault vault() {
        return requireNonNull(vaults);
    }

    @Override
    public List<ResolvedCard> cards() {
        return List.copyOf(tables);
    }
}
