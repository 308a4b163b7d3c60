package org.vaultwright.codegen.vault.ledger;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.vault.define.SideTableDdl;
import org.vaultwright.codegen.vault.define.VaultTableDefinition;
import org.vaultwright.core.model.StandardColumns;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.VaultTable;

/** The one list of what holds a table's rows or tells how far it has read. Undo, restatement and erasure all walk it. */
public final class TableLedgers {
    private final VaultTableDefinition definition;
    private final VaultTable table;
    private final Ledger rows;
    private final Optional<Ledger> marks;

    public TableLedgers(VaultTableDefinition definition) {
        this.definition = definition;
        this.table = definition.table();
        ModelPlanning planning = definition.sql().planning();
        List<Name> identity = new ArrayList<>(List.of(StandardColumns.RUN_ID));
        definition.sql().hashKey().ifPresent(key -> identity.add(key.name()));
        if (table instanceof SatelliteTable satellite) {
            identity.add(satellite.loadDate().name());
        }
        this.rows = definition
                .logColumns()
                .map(columns -> new Ledger(
                        planning,
                        table,
                        SideTableDdl.logOf(table.name()),
                        columns,
                        Name.listOf("vw_run", "vw_key", "vw_stored_ts")))
                .orElseGet(() -> new Ledger(planning, table, table.name(), definition.allColumns(), identity));
        this.marks = definition
                .marks()
                .map(found -> new Ledger(
                        planning, table, found.name(), found.columns(), Name.listOf("run_id", "row_key", "load_ts")));
        all().forEach(Ledger::keepAsideInShape);
    }

    public VaultTableDefinition definition() {
        return definition;
    }

    public VaultTable table() {
        return table;
    }

    /** The table itself, or the log that it is made from. */
    public Ledger rows() {
        return rows;
    }

    public Optional<Ledger> marks() {
        return marks;
    }

    public List<Ledger> all() {
        return Stream.concat(Stream.of(rows), marks.stream()).toList();
    }

    /** Empty for a table that is its own ledger. */
    public Optional<VersionLog> log() {
        return definition.logColumns().map(columns -> new VersionLog(definition));
    }

    /** The column of {@link #rows} with a row's key. */
    public String key() {
        return definition.sql().hashKey().map(definition.sql()::name).orElse("vw_key");
    }

    /** The column of {@link #rows} with the load date of the delivery that brought a row. */
    public String loadDate() {
        return log().isPresent()
                ? "vw_load_ts"
                : definition.sql().name(table.conventions().loadDate());
    }

    /** Makes the table what its log says, for the keys that this run has changed there. */
    public List<Statement> follow() {
        return log().map(log -> counted(log.rewrite(rows.changed("vw_key")))).orElse(List.of());
    }

    /** Statements on one of its ledgers, with their row counts in the run's report if that is the table. */
    public List<Statement> on(Ledger ledger, List<Statement> statements) {
        return ledger.name().equals(table.name())
                ? counted(statements)
                : statements.stream().map(Statement::uncounted).toList();
    }

    public List<Statement> counted(List<Statement> statements) {
        return statements.stream()
                .<Statement>map(statement -> new Statement.Counted(table.id(), statement))
                .toList();
    }
}
