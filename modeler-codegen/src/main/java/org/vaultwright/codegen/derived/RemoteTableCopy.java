package org.vaultwright.codegen.derived;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.EmptySets;
import org.vaultwright.codegen.vault.VaultViews;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ModelLocation;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedSourceQuery;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.SnapshotTable;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.VaultTable;

/** The local copy of a table or a source query whose vault is another database. */
record RemoteTableCopy(ModelPlanning planning, ResolvedCard source) {
    private static final Name ORIGIN = Name.of("origin");
    private static final Column ORIGIN_COLUMN = Column.of(Name.of("vw_origin"), DataType.INTEGER, Column.Role.EXTRA);

    /** Models that share a schema may read different vaults, and may each have a source query of one name. */
    static Name nameOf(ResolvedCard source, Name relation) {
        ModelLocation home = homeOf(source);
        String file = source instanceof ResolvedSourceQuery
                ? source.home().file().toString().replace('\\', '/')
                : "";
        String place = new DefinitionFingerprint()
                .and(home.connection(), home.schema(), file)
                .value();
        return ModelPlanning.ownName("copy", relation.plus("_" + place.substring(0, 6)));
    }

    /** Where its rows come from. */
    static ModelLocation homeOf(ResolvedCard source) {
        return source instanceof ResolvedSourceQuery query ? query.parent().home() : source.home();
    }

    static boolean hasRunId(ResolvedCard source) {
        return source instanceof VaultTable
                && source.columns().stream().anyMatch(column -> column.role() == Column.Role.RUN_ID);
    }

    /** A number on the vault's connection: when its first run began, by the clock. Each correction changes it, so that all readers start over. */
    static String originOf(ModelPlanning planning, ResolvedCard source) {
        ModelLocation home = homeOf(source);
        return "(select coalesce(" + planning.dialect(home.connection()).epochMicroseconds("min(started_at)")
                + ", 0)\n  + (select coalesce(max(run_id), 0) from " + planning.table(home, LoadMetadata.TABLE)
                + " where fact = '" + LoadMetadata.CORRECTED + "')\n  from " + planning.table(home, SchemaState.RUNS)
                + ")";
    }

    /** A source query's rows in their declared types, on the vault's connection. */
    static String rowsOf(ModelPlanning planning, ResolvedSourceQuery query) {
        String sql = query.sql().render(ref -> planning.table(ref.table().home(), ref.name()));
        return typed(planning.dialect(homeOf(query).connection()), query.columns(), Sql.bracketed(sql));
    }

    String notedOrigin() {
        return "coalesce(" + new LoadMetadata(planning).latest(name(), ORIGIN) + ", '0')";
    }

    /** Adds the steps that bring it up to date, and gives the last. */
    Step.Id keepUp(List<Step.Id> after) {
        List<Column> columns = columns();
        List<Name> formerly = source instanceof Table table
                ? table.card().options().formerly().stream()
                        .map(name -> nameOf(source, name))
                        .toList()
                : List.of();
        List<Name> lookUp = columns.stream()
                .filter(column -> column.role() == Column.Role.HASH_KEY)
                .map(Column::name)
                .toList();
        DerivedTable kept = new DerivedTable(
                planning,
                new TableShape(null, source, name(), formerly, columns, lookUp),
                Phase.STAGE,
                new DefinitionFingerprint().columns(columns));
        return hasRunId(source) ? copyWhatIsNew(kept, columns, after) : copyAll(kept, columns, after);
    }

    /** Adds the step that puts one of the vault's views on the copy, if one is needed. */
    void keepView(Name view, List<Step.Id> after) {
        Dialect dialect = planning.dialect();
        String from = planning.table(name());
        String query = source instanceof SatelliteTable satellite
                ? (view.equals(satellite.historyView())
                        ? VaultViews.history(dialect, satellite, from)
                        : VaultViews.current(dialect, satellite, from))
                : VaultViews.current(dialect, (SnapshotTable) source, from);
        DefinitionFingerprint definition = new DefinitionFingerprint()
                .columns(source.columns())
                .and(source instanceof SnapshotTable snapshot ? snapshot.span().openEnd() : null);
        if (source instanceof SatelliteTable satellite && satellite.kind() == Satellite.Kind.MULTI_ACTIVE) {
            definition.and(EmptySets.RULE);
        }
        TableShape shape = new TableShape(null, source, nameOf(source, view), List.of(), List.of(), List.of());
        new DerivedQuery(planning, shape, Phase.STAGE, query, definition).asView(after);
    }

    private Step.Id copyAll(DerivedTable kept, List<Column> columns, List<Step.Id> after) {
        String query = source instanceof ResolvedSourceQuery input
                ? rowsOf(planning, input)
                : typed(remote(), columns, planning.table(source.home(), source.name()));
        String staging = newStaging();
        Step.Id copied = copy(query, null, staging, columns, after);
        return kept.replace(title(), rowsIn(staging, columns), List.of(), List.of(copied));
    }

    private Step.Id copyWhatIsNew(DerivedTable kept, List<Column> columns, List<Step.Id> after) {
        String table = planning.table(source.home(), source.name());
        String rows = Sql.of("""
                select {columns},
                  {origin} as vw_origin
                from {table}
                """)
                .with("columns", remote().names(columns))
                .with("origin", originOf(planning, source))
                .with("table", table)
                .toString();
        List<Column> staged =
                Stream.concat(columns.stream(), Stream.of(ORIGIN_COLUMN)).toList();
        String staging = newStaging();
        String copiedOrigin = planning.dialect().cast("(select max(vw_origin) from " + staging + ")", DataType.TEXT);
        Statement origin = new LoadMetadata(planning)
                .note(name(), ORIGIN, "coalesce(" + copiedOrigin + ",\n" + notedOrigin() + ")");
        if (kept.isOutdated()) {
            return kept.replace(
                    title(),
                    rowsIn(staging, columns),
                    List.of(origin),
                    List.of(copy(rows, null, staging, staged, after)));
        }

        With with = new With();
        with.step(
                "held",
                "what the copy holds",
                "select %s as vw_last, %<s as vw_rows, %<s as vw_vault"
                        .formatted(remote().cast("?", DataType.INTEGER)));
        with.step(
                "wanted",
                "the later runs, or all if the vault is no longer the one that was copied",
                Sql.of("""
                select case when count(*) = max(vw_rows) and max(vw_vault) = {origin}
                  then max(vw_last) else -1 end as vw_after
                from {table} join held on run_id <= vw_last
                """).with("origin", originOf(planning, source)).with("table", table));
        String bounds = "select coalesce(max(run_id), -1), count(*),\n  "
                + planning.dialect().cast(notedOrigin(), DataType.INTEGER) + "\nfrom " + kept.name();
        Step.Id copied = copy(
                with.select(rows + "\nwhere run_id > (select max(vw_after) from wanted)"),
                bounds,
                staging,
                staged,
                after);
        List<Statement> statements = List.of(
                new Statement.Delete(
                        "-- a whole copy begins with the ghost row's run 0, and so replaces everything\n",
                        new Statement.Selection(
                                kept.name(),
                                "",
                                List.of("run_id"),
                                "run_id >= (select min(run_id) from " + staging + ")"),
                        Statement.Effect.NONE),
                kept.insert(rowsIn(staging, columns)),
                origin);
        return kept.write(title(), statements, List.of(copied));
    }

    private Step.Id copy(
            String query, @Nullable String bounds, String staging, List<Column> columns, List<Step.Id> after) {
        StepAction create = new StepAction.Execute(List.of(planning.dialect().createStaging(staging, columns)));
        Step.Id created =
                planning.add(Phase.STAGE, "Create the staging table for " + source.name(), null, create, after);
        List<TypedColumn> typed = columns.stream()
                .map(column -> TypedColumn.of(column.name(), column.type()))
                .toList();
        StepAction copy = new StepAction.Copy(homeOf(source).connection(), query, bounds, staging, typed);
        return planning.add(Phase.STAGE, "Copy " + source.name() + " from the vault", null, copy, List.of(created));
    }

    /** Another tool's table has columns that the model doesn't name, and a {@code ref()} may read them. */
    private List<Column> columns() {
        if (!(source instanceof VaultTable table && table.conventions().external())) {
            return source.columns();
        }
        return planning.request()
                .inspection()
                .of(table.home())
                .table(table.name())
                .map(stored -> stored.columns().stream()
                        .filter(column -> column.name().isIdentifier())
                        .map(column -> Named.find(table.columns(), column.name())
                                .orElseGet(() -> Column.of(
                                        column.name(),
                                        requireNonNullElse(column.type(), DataType.TEXT),
                                        Column.Role.EXTRA)))
                        .toList())
                .orElseGet(table::columns);
    }

    private static String typed(Dialect dialect, List<Column> columns, String from) {
        return Sql.of("""
                select {columns}
                from {from} q
                """)
                .with(
                        "columns",
                        Sql.list(columns.stream()
                                .map(column -> dialect.cast("q." + dialect.name(column.name()), column.type()) + " as "
                                        + dialect.name(column.name()))))
                .with("from", from)
                .toString();
    }

    private String rowsIn(String staging, List<Column> columns) {
        return "select " + planning.dialect().names(columns) + "\nfrom " + staging;
    }

    private String title() {
        return "Bring the copy of " + source.name() + " up to date";
    }

    private Name name() {
        return nameOf(source, source.name());
    }

    private String newStaging() {
        return planning.staging("new", name().without("vw_"));
    }

    private Dialect remote() {
        return planning.dialect(homeOf(source).connection());
    }
}
