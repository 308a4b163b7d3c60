package org.vaultwright.codegen.diff;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.vaultwright.codegen.business.BusinessPlanner;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.dialect.Dialects;
import org.vaultwright.codegen.dimensional.DimensionalPlanner;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.plan.RunValues;
import org.vaultwright.codegen.vault.define.ExistingVaultTable;
import org.vaultwright.codegen.vault.define.VaultDdl;
import org.vaultwright.codegen.vault.define.VaultTableDefinition;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ResolvedBusiness;
import org.vaultwright.core.resolved.ResolvedDimensional;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.SnapshotTable;
import org.vaultwright.core.resolved.Table;

/** One model, planned as far as it takes to know the definitions of its tables: a vault's loads are left out. */
record PlannedDefinitions(ModelPlanning planning, List<VaultTableDefinition> vaultTables) {
    static final Name FINGERPRINT = Name.of("definition");
    static final Name DERIVED_AS = Name.of("derived_as");

    static PlannedDefinitions of(PlanRequest request, ResolvedModel model) {
        Function<Name, Dialect> dialects = Dialects.in(request.project());
        ModelPlanning planning = new ModelPlanning(
                request,
                model,
                dialects,
                new RunValues("0", dialects.apply(model.home().connection()).clock(), false));
        model.tables().forEach(planning.ownership()::claim);
        Set<CardId> all = model.tables().stream().map(Table::id).collect(toSet());
        List<VaultTableDefinition> definitions = new ArrayList<>();
        if (planning.hasErrors()) {
            return new PlannedDefinitions(planning, definitions);
        }
        if (model instanceof ResolvedVault vault) {
            VaultDdl ddl = new VaultDdl(planning, vault);
            Stream.concat(vault.tables().stream(), vault.sharedWith(vault.tables()).stream())
                    .forEach(table -> definitions.add(
                            ddl.define(new ExistingVaultTable(planning.state(), table).withKeptColumns())));
        } else if (model instanceof ResolvedBusiness business) {
            BusinessPlanner.plan(planning, business, all);
        } else {
            DimensionalPlanner.plan(planning, (ResolvedDimensional) model, all);
        }
        return new PlannedDefinitions(planning, definitions);
    }

    /** The view through which readers see a vault's table. It loses a column that the table keeps. */
    static Optional<Name> currentViewOf(Table table, Name storedAs) {
        return Optional.of(storedAs.plus("_current"))
                .filter(view -> table instanceof SatelliteTable || table instanceof SnapshotTable);
    }
}
