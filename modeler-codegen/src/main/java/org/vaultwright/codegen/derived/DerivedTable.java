package org.vaultwright.codegen.derived;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toCollection;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.SchemaState.StoredColumn;
import org.vaultwright.core.plan.SchemaState.StoredTable;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.IdentityMapTable;
import org.vaultwright.core.resolved.Table;

/**
 * A derived table with known columns. It is written in one transaction, or built aside and swapped in
 * when its shape has changed. Its fingerprint is noted last, so the next run mends one that was cut off.
 */
public final class DerivedTable {
    private final ModelPlanning planning;
    private final TableShape shape;
    private final Phase phase;
    private final String fingerprint;
    private final ExistingRelation existing;
    private final boolean reshaped;

    /** Adds the steps that define it, if any are needed. Loads find its rows by {@code lookUp}. */
    public static DerivedTable define(
            ModelPlanning planning, Table table, List<Name> lookUp, DefinitionFingerprint definition) {
        return new DerivedTable(planning, TableShape.of(table, lookUp), Phase.LOAD, definition);
    }

    DerivedTable(ModelPlanning planning, TableShape shape, Phase phase, DefinitionFingerprint definition) {
        this.planning = planning;
        this.shape = shape;
        this.phase = phase;
        this.fingerprint = definition.value();
        planning.keeps(shape.card(), new ModelPlanning.Derived(fingerprint, false));
        this.existing = new ExistingRelation(planning, shape);
        this.reshaped = existing.stored().filter(not(this::fits)).isPresent();
        if (reshaped || !(shape.card() instanceof IdentityMapTable)) {
            existing.protect();
        }
        if (existing.stored().isEmpty()) {
            defineBy("Create ", creation());
        } else if (reshaped) {
            defineBy(
                    "Create a table for the new shape of ",
                    planning.request().options().noDdl() ? recreation() : aside());
        } else {
            existing.recluster();
        }
    }

    /** Its name in SQL. */
    public String name() {
        return planning.table(shape.name());
    }

    /** Whether this run creates it. A script can't know, and fills a new table like one that is merely behind. */
    public boolean isNew() {
        return planning.knowsState()
                && !planning.run().isScripted()
                && existing.stored().isEmpty();
    }

    /** What a step is called that gives it all its rows. */
    public String titleOfRefill() {
        return (isOutdated() ? "Rebuild " : "Load ") + shape.name();
    }

    /** Whether the rows that it holds must all go. */
    public boolean isOutdated() {
        return planning.request().options().rebuild()
                || reshaped
                || (existing.stored().isPresent() && !existing.has(fingerprint));
    }

    /** Whether only {@link #replace} can write it. */
    public boolean isReshaped() {
        return reshaped;
    }

    /** Its fingerprint, as SQL. */
    public String definition() {
        return planning.dialect().text(fingerprint);
    }

    /** The fingerprint under which its rows were written, as SQL. */
    public String notedDefinition() {
        return new LoadMetadata(planning).latest(shape.name(), ExistingRelation.DEFINITION);
    }

    /** The query must yield its columns in their order. */
    public Statement insert(String query) {
        return insertInto(name(), query);
    }

    /** Adds the steps that write it. Unless it is known to need them, they are left out where a query has no row. */
    public Step.Id onlyIfAny(String query, Step.Id after, Supplier<Step.Id> loads) {
        return isNew() || isOutdated()
                ? loads.get()
                : planning.onlyIfAny(query, requireNonNull(shape.card()), after, loads);
    }

    /** Adds the step that writes it: one transaction of these statements. */
    public Step.Id write(String title, List<Statement> statements, List<Step.Id> after) {
        return write(title, statements, definition(), after);
    }

    /** The same, where the statements may leave it outdated: {@code noted} is the SQL of the fingerprint to note. */
    public Step.Id write(String title, List<Statement> statements, String noted, List<Step.Id> after) {
        List<Statement> all = statements.stream()
                .dropWhile(statement -> isEmpty() && findsRowsOnly(statement))
                .collect(toCollection(ArrayList::new));
        all.addAll(existing.noteDefinition(noted));
        if (isOutdated() || existing.stored().isEmpty()) {
            all.addAll(Statement.allOf(planning.dialect().analyze(name(), shape.lookUp())));
        }
        return planning.add(phase, title, shape.card(), new StepAction.Execute(all), after);
    }

    /**
     * Adds the steps that replace all its rows by a query's, and gives the last.
     *
     * @param alongside what must be committed with the new rows
     */
    public Step.Id replace(String title, String query, List<Statement> alongside, List<Step.Id> after) {
        List<Statement> statements = new ArrayList<>();
        if (!reshaped) {
            statements.add(new Statement.Delete(Statement.Selection.all(name())));
            statements.add(insert(query));
            statements.addAll(alongside);
            return write(title, statements, after);
        }
        StepAction fill = new StepAction.Execute(List.of(insertInto(planning.table(shape.aside()), query)));
        Step.Id filled = planning.add(phase, title, shape.card(), fill, after);
        statements.addAll(existing.swapIn());
        statements.addAll(shape.setUp(planning));
        statements.addAll(alongside);
        return write("Swap in the new " + shape.name(), statements, List.of(filled));
    }

    private boolean isEmpty() {
        Table card = shape.card();
        return isNew() && (card == null || card.card().options().afterCreate().isEmpty());
    }

    /** Whether it does nothing while the table is empty. In a cluster it would still take seconds to plan. */
    private boolean findsRowsOnly(Statement statement) {
        return (statement instanceof Statement.Delete delete
                        && delete.rows().table().equals(name()))
                || (statement instanceof Statement.Update update
                        && update.rows().table().equals(name()));
    }

    /** Columns that an {@code afterCreate} added are no reason to build it again. */
    private boolean fits(StoredTable stored) {
        List<StoredColumn> wanted = shape.columns().stream()
                .map(column ->
                        new StoredColumn(column.name(), planning.dialect().reported(column.type())))
                .toList();
        boolean unchanged = existing.has(fingerprint) || shape.card() instanceof IdentityMapTable;
        return !stored.isView()
                && (unchanged
                        ? stored.columns().containsAll(wanted)
                        : stored.columns().equals(wanted));
    }

    private void defineBy(String verb, List<Statement> statements) {
        planning.add(Phase.DEFINE, verb + shape.name(), shape.card(), new StepAction.Execute(statements), List.of());
    }

    private List<Statement> creation() {
        return Stream.concat(
                        planning.dialect().createTable(name(), shape.columns()).stream(),
                        shape.setUp(planning).stream())
                .toList();
    }

    /** For someone who runs the DDL by hand, between two updates. The next update fills it. */
    private List<Statement> recreation() {
        return Stream.of(aside(), existing.swapIn(), shape.setUp(planning))
                .flatMap(List::stream)
                .toList();
    }

    private List<Statement> aside() {
        return planning.dialect().recreateTable(planning.table(existing.aside()), shape.columns());
    }

    private Statement insertInto(String table, String query) {
        return new Statement.Insert(
                table,
                shape.columns().stream()
                        .map(column -> planning.dialect().name(column.name()))
                        .toList(),
                query);
    }
}
