package org.vaultwright.codegen.diff;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.vaultwright.codegen.export.lineage.QueryColumns;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.plan.TableOwnership;
import org.vaultwright.codegen.vault.define.VaultTableDefinition;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Inspection;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.SchemaState.FactKey;
import org.vaultwright.core.plan.SchemaState.StoredColumn;
import org.vaultwright.core.plan.SchemaState.StoredTable;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.ModelLocation;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSqlTable;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.VaultConventions;
import org.vaultwright.core.resolved.VaultTable;

/** The tables and facts that an update of a project would leave in empty databases, if every table got rows. */
public final class AssumedSchemas {
    private final Map<Name, StoredTable> tables = new HashMap<>();
    private final Map<FactKey, String> facts = new HashMap<>();

    private final QueryColumns queries = new QueryColumns();

    private AssumedSchemas() {}

    /** They are listed under the homes that the later version's models have. */
    public static Inspection of(ResolvedProject earlier, ResolvedProject later) {
        PlanRequest request = new PlanRequest(
                earlier, earlier.models(), UpdateOptions.DEFAULT, VaultConventions.GHOST_DATE, Inspection.NOTHING);
        Map<Path, PlannedDefinitions> planned = new HashMap<>();
        Map<ModelLocation, SchemaState> states = new HashMap<>();
        for (ResolvedModel model : later.models()) {
            AssumedSchemas schema = new AssumedSchemas();
            earlier.models().stream()
                    .filter(old -> old.isLoaded()
                            && old.home().schema().equals(model.home().schema()))
                    .filter(old -> isSameDatabase(
                            earlier,
                            old.home().connection(),
                            later,
                            model.home().connection()))
                    .forEach(old -> schema.add(
                            planned.computeIfAbsent(old.file(), file -> PlannedDefinitions.of(request, old))));
            states.put(
                    model.home(),
                    SchemaState.EMPTY.withExists(true).withTables(schema.tables).withFacts(schema.facts));
        }
        return new Inspection(states, Map.of());
    }

    /** A connection that keeps its name is taken to keep its tables, wherever it points now. */
    private static boolean isSameDatabase(ResolvedProject earlier, Name before, ResolvedProject later, Name now) {
        return before.equals(now)
                || earlier.connection(before)
                        .flatMap(old -> later.connection(now).filter(old::isSameDatabaseAs))
                        .isPresent();
    }

    private void add(PlannedDefinitions model) {
        ModelPlanning planning = model.planning();
        for (VaultTableDefinition definition : model.vaultTables()) {
            VaultTable table = definition.table();
            definition.facts().forEach((fact, value) -> {
                if (!value.isEmpty()) {
                    facts.put(new FactKey(table.name(), fact), value);
                }
            });
            if (!definition.isShared()) {
                store(planning, table.name(), table, false);
                PlannedDefinitions.currentViewOf(table, table.name())
                        .ifPresent(view -> store(planning, view, table, true));
            }
        }
        for (Table table : planning.model() instanceof ResolvedVault
                ? List.<Table>of()
                : planning.model().tables()) {
            ModelPlanning.Derived way = planning.wayOf(table);
            store(planning, table.name(), table, way.isView());
            facts.put(new FactKey(table.name(), PlannedDefinitions.FINGERPRINT), way.fingerprint());
            facts.put(
                    new FactKey(table.name(), PlannedDefinitions.DERIVED_AS),
                    table.card().cardKind().section());
        }
    }

    private void store(ModelPlanning planning, Name name, Table table, boolean isView) {
        List<StoredColumn> columns = table instanceof ResolvedSqlTable query
                ? queries.namesOf(query).orElse(List.of()).stream()
                        .map(column -> new StoredColumn(column, null))
                        .toList()
                : table.columns().stream()
                        .map(column -> new StoredColumn(
                                column.name(), planning.dialect().reported(column.type())))
                        .toList();
        tables.put(name, new StoredTable(name, isView, columns, List.of()));
        facts.put(new FactKey(name, TableOwnership.FACT), planning.ownership().owner());
    }
}
