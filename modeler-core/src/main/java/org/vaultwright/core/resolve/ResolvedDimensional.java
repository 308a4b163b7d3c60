package org.vaultwright.core.resolve;

import java.util.List;
import org.vaultwright.core.model.DimensionalModel;

/** A dimensional model. It has no tables while the model that it reads is missing or unreadable. */
public record ResolvedDimensional(
        Home home,
        DimensionalModel model,
        List<ResolvedModel> upstream,
        List<Table> tables,
        List<Table> linked,
        List<ResolvedTest> tests)
        implements ResolvedModel {
    @Override
    public List<Resolved> cards() {
        return List.copyOf(tables);
    }
}
