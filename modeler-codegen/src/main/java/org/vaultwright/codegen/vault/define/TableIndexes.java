package org.vaultwright.codegen.vault.define;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.core.model.StandardColumns;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.VaultTable;

/** The indexes and statistics of a vault's table, on an engine that needs to be told of them. */
public record TableIndexes(VaultTableDefinition definition) {

    /** The fact that the table has been given an index on its run numbers. */
    static final Name RUNS_INDEXED = Name.of("runs_indexed");

    /** Makes look-ups by hash key fast. It can be repeated. */
    List<String> onKey() {
        VaultTable table = definition.table();
        List<Name> columns = new ArrayList<>();
        definition.sql().hashKey().ifPresent(key -> columns.add(key.name()));
        if (table instanceof SatelliteTable satellite) {
            columns.add(satellite.loadDate().name());
        }
        return columns.isEmpty() ? List.of() : dialect().index(table.home().schema(), table.name(), columns);
    }

    /** What follows a load's rows in its transaction. A small delta leaves the statistics as good as they were. */
    public List<Statement> afterLoad(boolean isSmallDelta) {
        Optional<Column> key = definition.sql().hashKey();
        if (key.isEmpty()) {
            return List.of();
        }
        boolean mayIndex = !planning().request().options().noDdl();
        if (isSmallDelta) {
            return mayIndex
                            && !definition.isShared()
                            && definition.fact(RUNS_INDEXED).isEmpty()
                    ? onRuns()
                    : List.of();
        }
        List<String> statements = new ArrayList<>();
        // Building an index over the first rows is several times faster than feeding them to it one by one.
        if (mayIndex && !definition.isLoaded()) {
            statements.addAll(onKey());
        }
        statements.addAll(dialect()
                .analyze(planning().table(definition.table()), List.of(key.get().name(), StandardColumns.RUN_ID)));
        return Statement.allOf(statements);
    }

    /** With it the later layers find a run's rows, and count the table's, without reading the others. */
    private List<Statement> onRuns() {
        VaultTable table = definition.table();
        List<Statement> statements = new ArrayList<>(
                Statement.allOf(dialect().indexIfAllowed(table.home().schema(), table.name(), StandardColumns.RUN_ID)));
        statements.add(new LoadMetadata(planning()).noteOnce(table.name(), RUNS_INDEXED));
        return statements;
    }

    private ModelPlanning planning() {
        return definition.sql().planning();
    }

    private Dialect dialect() {
        return planning().dialect();
    }
}
