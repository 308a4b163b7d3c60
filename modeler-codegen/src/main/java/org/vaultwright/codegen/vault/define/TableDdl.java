package org.vaultwright.codegen.vault.define;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.DependentViews;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.plan.PolicyGuard;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.TableSetup;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.StandardColumns;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.SchemaState.StoredTable;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.VaultTable;

/**
 * The DDL that one table lacks. Each statement is chosen by what the database holds, so a run that was cut off
 * between any two of them is finished by the next.
 */
final class TableDdl {
    /** The fact that a new table was set up to the end, and by which {@code clusterBy}. */
    static final Name SET_UP = Name.of("set_up");

    private final VaultTableDefinition definition;

    private final VaultTable table;
    private final ExistingVaultTable present;
    private final ModelPlanning planning;
    private final Dialect dialect;
    private final String name;
    private final TableViews views;
    private final SideTableDdl sideTables;

    /** The notes of all the vault's tables that can wait until they are all defined, and then be one statement. */
    private final List<Statement> laterNotes;

    TableDdl(VaultTableDefinition definition, List<Statement> laterNotes) {
        this.laterNotes = laterNotes;
        this.definition = definition;

        this.table = definition.table();
        this.present = definition.present();
        this.planning = definition.sql().planning();
        this.dialect = planning.dialect();
        this.name = planning.table(table);
        this.views = new TableViews(definition);
        this.sideTables = new SideTableDdl(planning, table);
    }

    void add() {
        Optional<StoredTable> stored = present.stored();
        if (stored.isEmpty()) {
            create(forgetting());
        } else {
            present.oldName().ifPresent(this::rename);
            change(stored.get());
        }
        definition.marks().ifPresent(this::defineMarks);
        definition.logColumns().ifPresent(this::defineLog);
    }

    private void create(List<String> first) {
        List<Statement> statements = new ArrayList<>(Statement.allOf(first));
        GhostRow ghost = new GhostRow(definition.sql());
        ghost.withItsTable().filter(creation -> present.stored().isEmpty()).ifPresentOrElse(statements::add, () -> {
            statements.addAll(dialect.createTable(name, table.columns()));
            statements.addAll(ghost.insert());
        });
        statements.addAll(Statement.allOf(setUp()));
        add("Create " + table.name(), statements);
        add("Create the views of " + table.name(), views.all());
    }

    /** What was noted of an earlier table of this name, which someone has dropped, would hold back rows from the new one. */
    private List<String> forgetting() {
        List<String> statements = new ArrayList<>(sideTables.dropping());
        if (planning.state().fact(table.name(), FrozenSetting.KIND).isPresent()) {
            statements.add("delete from %s where %s"
                    .formatted(planning.table(LoadMetadata.TABLE), new LoadMetadata(planning).about(table.name())));
        }
        return statements;
    }

    private List<String> setUp() {
        List<String> statements = new ArrayList<>();
        if (planning.request().options().noDdl()) {
            statements.addAll(new TableIndexes(definition).onKey());
        }
        statements.addAll(new TableSetup(planning, table).statements());
        // With nothing to set up, a run that dies before the note leaves nothing that the next would do twice.
        if (statements.isEmpty()
                && !planning.request().options().noDdl()
                && !planning.run().isScripted()) {
            laterNotes.add(noteSetUp());
        } else {
            statements.add(noteSetUp().sql());
        }
        return statements;
    }

    private Statement noteSetUp() {
        return new LoadMetadata(planning).note(table.name(), SET_UP, dialect.text(clustering()));
    }

    private String clustering() {
        return table.card().options().clusterBy().stream().map(Name::folded).collect(joining(", ", "clusterBy [", "]"));
    }

    /** The table itself goes last, since its old name is what tells the next run that work is left. */
    private void rename(Name old) {
        Name schema = table.home().schema();
        List<String> statements = new ArrayList<>(views.dropping(old));
        statements.addAll(sideTables.renaming(old));
        statements.add(new LoadMetadata(planning).follow(old, table.name()).sql());
        statements.add(dialect.renameTable(schema, old, table.name()));
        step("Rename " + old + " to " + table.name(), statements);
    }

    private void change(StoredTable stored) {
        ColumnChanges changes = ColumnChanges.of(
                dialect,
                name,
                table.columns(),
                present::column,
                new TextWidening(definition.sql().planning(), table)::of);
        List<String> obstacles = new ArrayList<>();
        changes.mismatches().forEach(mismatch -> obstacles.add(mismatch.toString()));
        changes.missing().stream()
                .filter(Column::isEssential)
                .forEach(column -> obstacles.add("the column " + column.name() + " is missing"));
        if (obstacles.isEmpty()) {
            alter(changes);
        } else if (definition.isLoaded()
                && obstacles.size()
                        == changes.mismatches().stream()
                                .filter(ColumnChanges.TypeMismatch::isWidening)
                                .count()) {
            changes.mismatches().forEach(mismatch -> askToWidenByHand(table.name(), mismatch));
        } else if (definition.isLoaded()) {
            obstacles.forEach(obstacle -> planning.report(Finding.error(
                    "DV101",
                    table.place(),
                    "In %s, %s. A loaded column can only be widened: integer to decimal, to a larger decimal, date to timestamp, or to text unless it orders rows or is a key with several spellings. Change it back, or add an attribute of another name.",
                    table.name(),
                    obstacle)));
        } else {
            replaceEmpty(stored, obstacles);
        }
    }

    private void askToWidenByHand(Name relation, ColumnChanges.TypeMismatch mismatch) {
        planning.report(Finding.error(
                "DV103",
                table.place(),
                "In %s, %s. This engine can only do that by copying the values, and a policy may hide some from this role. In a role that sees all, add a column of the type %s, fill it from %s, drop that, and give the new one its name.",
                relation,
                mismatch,
                dialect.type(mismatch.column().type()),
                mismatch.column().name()));
    }

    private void alter(ColumnChanges changes) {
        List<String> statements = new ArrayList<>(changes.additions());
        if (!changes.alterations().isEmpty()) {
            statements.addAll(new DependentViews(planning).around(table, table.name(), changes.alterations()));
        }
        step("Change the columns of " + table.name(), statements);
        if (!planning.request().options().noDdl()) {
            Optional<String> setUp = present.fact(SET_UP);
            if (setUp.isEmpty()) {
                step("Set up " + table.name(), setUp());
            } else if (!setUp.get().equals(clustering())) {
                List<String> clustering = new ArrayList<>(new TableSetup(planning, table).clustering());
                clustering.add(noteSetUp().sql());
                step("Cluster " + table.name(), clustering);
            }
        }
        add("Renew the views of " + table.name(), statements.isEmpty() ? views.outdated() : views.all());
    }

    /** A first run that was stopped leaves empty tables, and the mended model needn't fit them. */
    private void replaceEmpty(StoredTable stored, List<String> obstacles) {
        boolean numbered = definition.sql().hashKey().isPresent()
                && Named.find(stored.columns(), StandardColumns.RUN_ID).isPresent();
        String held = Sql.of("""
                select count(*) as held
                from {table}
                having count(*) > {ghosts}
                """)
                .with("table", name)
                .with("ghosts", numbered ? "case when max(run_id) = 0 then 1 else 0 end" : "0")
                .toString();
        planning.add(
                Phase.DEFINE,
                "See that " + table.name() + " is empty",
                table,
                new StepAction.Guard(
                        held,
                        "%s holds rows that no update wrote, and doesn't fit the model: %s"
                                .formatted(table.name(), String.join("; ", obstacles)),
                        "Make the model match the table, or give it another name."),
                List.of());
        if (!new TableSetup(planning, table).attachesPolicies()) {
            new PolicyGuard(planning).guard(table, stored, PolicyGuard.DROP_IT);
        }
        List<String> replacing = dialect.recreateTable(name, table.columns()).stream()
                .map(Statement::sql)
                .toList();
        create(new DependentViews(planning).around(table, table.name(), replacing));
    }

    private void defineMarks(ReadPositions marks) {
        List<ColumnChanges.TypeMismatch> mismatches = sideTables.define(marks.name(), marks.columns());
        if (mismatches.isEmpty()) {
            return;
        }
        if (!definition.isLoaded()) {
            sideTables.recreate(marks.name(), marks.columns());
        } else if (mismatches.get(0).isWidening()) {
            askToWidenByHand(marks.name(), mismatches.get(0));
        } else if (!(table instanceof SatelliteTable)) {
            planning.report(Finding.error(
                    "DV101",
                    table.place(),
                    "The order values of %s were read as %s, and the model makes them %s. Declare the type as it was.",
                    table.name(),
                    mismatches.get(0).stored(),
                    marks.orderType()));
        }
    }

    private void defineLog(List<Column> columns) {
        Name log = SideTableDdl.logOf(table.name());
        if (definition.isLoaded()) {
            sideTables.require(log, columns);
        } else if (!sideTables.define(log, columns).isEmpty()) {
            sideTables.recreate(log, columns);
        }
    }

    private void step(String title, List<String> statements) {
        add(title, Statement.allOf(statements));
    }

    private void add(String title, List<Statement> statements) {
        if (!statements.isEmpty()) {
            planning.add(Phase.DEFINE, title, table, new StepAction.Execute(statements), List.of());
        }
    }
}
