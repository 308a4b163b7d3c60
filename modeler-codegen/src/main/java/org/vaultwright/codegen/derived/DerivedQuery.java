package org.vaultwright.codegen.derived;

import java.util.ArrayList;
import java.util.List;
import org.vaultwright.codegen.plan.DependentViews;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.ResolvedSqlTable;
import org.vaultwright.core.resolved.Table;

/** A view, or a table whose columns only its query knows. */
public final class DerivedQuery {
    private final ModelPlanning planning;
    private final TableShape shape;
    private final Phase phase;
    private final String query;
    private final String fingerprint;
    private final ExistingRelation existing;

    /** Adds the step that renames it, if one is needed. The definition must cover {@link DefinitionFingerprint#shapesOf} what it reads. */
    public DerivedQuery(ModelPlanning planning, Table table, String query, DefinitionFingerprint definition) {
        this(planning, TableShape.of(table, List.of()), Phase.LOAD, query, definition);
    }

    DerivedQuery(
            ModelPlanning planning, TableShape shape, Phase phase, String query, DefinitionFingerprint definition) {
        this.planning = planning;
        this.shape = shape;
        this.phase = phase;
        this.query = query;
        this.fingerprint = definition.value();
        this.existing = new ExistingRelation(planning, shape);
        existing.protect();
    }

    /** Keeps it as a view, and gives the steps that its readers must wait for. */
    public List<Step.Id> asView(List<Step.Id> after) {
        planning.keeps(shape.card(), new ModelPlanning.Derived(fingerprint, true));
        if (existing.isView() && isCurrent()) {
            return after;
        }
        Statement create = new Statement.CreateView(planning.table(shape.name()), query);
        List<Statement> ddl;
        if (existing.stored().isEmpty()) {
            ddl = List.of(create);
        } else if (existing.isView() && mustStayInPlace(existing.stored().get())) {
            ddl = List.of(Statement.of(planning.dialect().redefineView(planning.table(shape.name()), query)));
        } else if (existing.isView()) {
            ddl = existing.replacing(planning.dialect()
                    .replaceView(planning.model().home().schema(), existing.aside(), shape.name(), query));
        } else {
            ddl = existing.replacing(List.of(existing.drop(), create.sql()));
        }
        return redefine("Create the view " + shape.name(), ddl, after);
    }

    /** Other people's views on it can stay as long as it keeps its columns, and gains others only at the end. */
    private boolean mustStayInPlace(SchemaState.StoredTable view) {
        List<SchemaState.StoredColumn> kept = shape.columns().stream()
                .limit(view.columns().size())
                .map(column -> new SchemaState.StoredColumn(
                        column.name(), planning.dialect().reported(column.type())))
                .toList();
        return !(shape.card() instanceof ResolvedSqlTable)
                && !new DependentViews(planning).othersReading(view).isEmpty()
                && kept.equals(view.columns());
    }

    /** Keeps it as a table, and gives the steps that its readers must wait for. */
    public List<Step.Id> asTable(List<Step.Id> after) {
        planning.keeps(shape.card(), new ModelPlanning.Derived(fingerprint, false));
        String table = planning.table(shape.name());
        Statement emptying = new Statement.Delete(Statement.Selection.all(table));
        if (existing.stored().isPresent() && !existing.isView() && isCurrent()) {
            existing.recluster();
            List<Statement> refresh =
                    List.of(emptying, refill(table, existing.stored().get()));
            return List.of(planning.add(
                    phase, "Refresh " + shape.name(), shape.card(), new StepAction.Execute(refresh), after));
        }
        List<Statement> build = new ArrayList<>();
        if (existing.stored().isEmpty()) {
            build.addAll(createEmpty(table));
            build.addAll(List.of(emptying, insertInto(table)));
        } else {
            String aside = planning.table(existing.aside());
            build.add(Statement.of("drop table if exists " + aside));
            build.addAll(createEmpty(aside));
            build.add(insertInto(aside));
            build.addAll(existing.swapIn());
        }
        build.addAll(shape.setUp(planning));
        return redefine("Build " + shape.name(), build, after);
    }

    private List<Statement> createEmpty(String table) {
        return planning.dialect().createTableLike(table, query);
    }

    /**
     * By name, since a {@code select *} of a table outside the project may have changed its order. A column that an
     * {@code afterCreate} has added can't be told from the query's own.
     */
    private Statement refill(String table, SchemaState.StoredTable stored) {
        if (stored.columns().isEmpty()
                || !(shape.card() instanceof ResolvedSqlTable own
                        && own.card().options().afterCreate().isEmpty())) {
            return insertInto(table);
        }
        List<String> columns = stored.columns().stream()
                .map(column -> column.inSql(planning.dialect()::name))
                .toList();
        return new Statement.Insert(
                table, columns, "select " + Sql.list(columns) + "\nfrom " + Sql.bracketed(query) + " named");
    }

    private Statement insertInto(String table) {
        return new Statement.Insert(table, List.of(), query);
    }

    private boolean isCurrent() {
        UpdateOptions options = planning.request().options();
        return existing.has(fingerprint) && (!options.rebuild() || options.noDdl());
    }

    /** It waits for the new shapes of what it reads, unless someone is to run the DDL by hand. */
    private List<Step.Id> redefine(String title, List<Statement> ddl, List<Step.Id> after) {
        List<Statement> statements = new ArrayList<>(ddl);
        statements.addAll(existing.noteDefinition(planning.dialect().text(fingerprint)));
        StepAction action = new StepAction.Execute(statements);
        if (planning.request().options().noDdl()) {
            planning.add(Phase.DEFINE, title, shape.card(), action, List.of());
            return after;
        }
        return List.of(planning.add(phase, title, shape.card(), action, after));
    }
}
