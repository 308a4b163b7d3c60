package org.vaultwright.codegen.vault.load;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toSet;
import static org.vaultwright.codegen.vault.load.SqlFragments.as;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.VaultTableSql;
import org.vaultwright.codegen.vault.define.GhostRow;
import org.vaultwright.codegen.vault.define.TableIndexes;
import org.vaultwright.codegen.vault.define.VaultTableDefinition;
import org.vaultwright.codegen.vault.ledger.NaturalKey;
import org.vaultwright.codegen.vault.staging.BadRows;
import org.vaultwright.codegen.vault.staging.LoadedFiles;
import org.vaultwright.codegen.vault.staging.RowProblem;
import org.vaultwright.codegen.vault.staging.SourceReads;
import org.vaultwright.codegen.vault.staging.StagedSource;
import org.vaultwright.codegen.vault.staging.StagedTable;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.Feed;
import org.vaultwright.core.resolved.LoadedColumn;
import org.vaultwright.core.resolved.ReferenceTable;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.SnapshotTable;

/** One table's load while its pattern plans it: what is staged and vetted beforehand, and the one transaction. */
final class TableLoad {
    private static final int MOST_SHOWN = 8;

    private final VaultTableDefinition definition;
    private final VaultTableSql sql;
    private final ModelPlanning planning;
    private final List<StagedSource> sources;
    private final List<Step.Id> inputs = new ArrayList<>();
    private final List<Statement> rejections = new ArrayList<>();
    private final List<Statement> statements = new ArrayList<>();

    TableLoad(VaultTableDefinition definition, List<StagedSource> sources) {
        this.definition = definition;
        this.sql = definition.sql();
        this.planning = sql.planning();
        this.sources = sources;
        sources.forEach(source -> inputs.add(source.step()));
    }

    VaultTableDefinition definition() {
        return definition;
    }

    VaultTableSql sql() {
        return sql;
    }

    ModelPlanning planning() {
        return planning;
    }

    Dialect dialect() {
        return planning.dialect();
    }

    /** Whether the table is likely to be empty. That may choose the quicker of two ways, but both must be right. */
    boolean isFirst() {
        return planning.knowsState() && !definition.isLoaded();
    }

    boolean isSmall() {
        return sources.stream().allMatch(StagedSource::isSmall);
    }

    /** Whether the delivered keys are best found in the table's index, and not in a pass over its rows. */
    boolean looksKeysUp() {
        return isSmall() && definition.isLoaded() && dialect().hasIndexes();
    }

    /** Whether its one source, or the way that it reads it, has changed since it last did. */
    boolean isEdited() {
        return definition.isLoaded() && !isRestated() && reads().isEdited();
    }

    /** Whether it loads deliveries again, into a table that is read as if it had never seen them. */
    boolean isRestated() {
        return planning.correction().isPresent();
    }

    boolean hasRecordedDeliveries() {
        return reads().lastRun() > 0;
    }

    /** The dates of the staged files that it has loaded before, but for those that a new file has too. */
    List<Moment> loadedDates() {
        Set<String> loaded = new LoadedFiles(
                        planning.state(), (ResolvedVault) planning.model(), source().source(), source().files())
                .loadedBy(sql.table());
        Map<Boolean, Set<Moment>> dates = source().files().stream()
                .filter(file -> file.date() != null)
                .collect(partitioningBy(
                        file -> loaded.contains(file.label()),
                        Collectors.mapping(file -> requireNonNull(file.date()), toSet())));
        return Stream.concat(dates.getOrDefault(true, Set.of()).stream(), source().archivedDates().stream())
                .distinct()
                .filter(not(dates.getOrDefault(false, Set.of())::contains))
                .sorted()
                .toList();
    }

    /** The key of the staged row {@code s}, for any table but a hub or a link. */
    String stagedKey() {
        if (sql.table() instanceof SatelliteTable satellite) {
            return "s." + source().key(requireNonNull(satellite.feed()));
        }
        List<LoadedColumn> key = sql.table() instanceof SnapshotTable snapshot
                ? snapshot.uniqueKey()
                : ((ReferenceTable) sql.table()).keys();
        return new NaturalKey(dialect(), key).of(field -> "s." + source().column(field.from()));
    }

    private SourceReads reads() {
        return new SourceReads(planning.state(), source().source(), sql.table());
    }

    /** The source of a table that has only one. */
    StagedSource source() {
        return sources.get(0);
    }

    /** Empty if the feed's source isn't read in this run. */
    Optional<StagedSource> sourceOf(Feed feed) {
        return sources.stream()
                .filter(source -> source.name().equals(feed.source()))
                .findFirst();
    }

    /** A field's value in a source's staged rows, in the type of the table's column. */
    String value(StagedSource source, LoadedColumn field) {
        return value(source, field, "");
    }

    /** The same in a row that is named by its alias and a dot. */
    String value(StagedSource source, LoadedColumn field, String row) {
        String column = row + source.column(field.from());
        DataType staged = Named.find(source.source().needs(), field.from().name())
                .orElseThrow()
                .column()
                .type();
        return staged.equals(field.column().type())
                ? column
                : dialect().cast(column, field.column().type());
    }

    /** The fields as a select list on the staged rows, under the table's names. */
    List<String> values(StagedSource source, List<LoadedColumn> fields) {
        return fields.stream()
                .map(field -> as(value(source, field), sql.name(field)))
                .toList();
    }

    /** Makes what is staged from now on wait for another table's staging. */
    void waitFor(StagedTable staged) {
        waitFor(staged.step());
    }

    void waitFor(Step.Id step) {
        inputs.add(step);
    }

    /** Works something out before any load, after all that was staged for this table so far. A wide result names the columns that it is joined and filtered by. */
    StagedTable stage(String purpose, String title, String query, String... chosenBy) {
        String table = planning.staging(purpose, sql.table().name());
        StagedTable staged = new StagedTable(
                table, planning.stage(title, sql.table(), table, query, Name.listOf(chosenBy), List.copyOf(inputs)));
        waitFor(staged);
        return staged;
    }

    /** Stages the table's rows of some keys, for a load that {@link #looksKeysUp}. Gives the staging table. */
    String lookUp(String keys) {
        String table = planning.staging("held", sql.table().name());
        List<Statement> staging = dialect()
                .stageByKeys(
                        table,
                        planning.stored(sql.table().name()),
                        sql.name(sql.hashKey().orElseThrow()),
                        keys);
        waitFor(planning.add(
                Phase.STAGE,
                "Look up the delivered keys in " + sql.table().name(),
                sql.table(),
                new StepAction.Execute(staging),
                List.copyOf(inputs)));
        return table;
    }

    void guard(String title, StepAction.Guard guard) {
        planning.add(Phase.VET, title, sql.table(), guard, List.of());
    }

    /** Deals with the staged rows {@code s} that meet a condition. */
    void vet(RowProblem problem, String condition) {
        badRows(source())
                .find(problem, "where " + condition, problem.literal(), List.of())
                .ifPresent(rejections::add);
    }

    /**
     * Deals with the staged rows {@code s} that the verdicts {@code v} have found fault with.
     *
     * @param match what joins a row to its verdict, and what else it must meet
     * @param fields the columns that a verdict may name
     */
    void vet(
            RowProblem problem,
            StagedSource source,
            StagedTable verdicts,
            List<String> match,
            List<LoadedColumn> fields) {
        BadRows bad = badRows(source);
        List<String> details = new ArrayList<>(List.of("s.vw_load_ts as load_date"));
        TypedColumn order = source.source().orderBy();
        if (order != null) {
            details.add("s." + source.column(order) + " as order_value");
        }
        if (!fields.isEmpty()) {
            // Where no one column is to blame, the first few show which row is meant.
            List<LoadedColumn> first = fields.stream().limit(MOST_SHOWN).toList();
            String names = dialect()
                    .text(first.stream().map(field -> field.name().text()).collect(joining(", ")));
            details.add("coalesce(v.vw_column, " + names + ") as " + dialect().quoted("column"));
            details.add(Sql.of("""
                    case v.vw_column
                      {named}
                      else {all}
                    end as {value}
                    """)
                    .with(
                            "named",
                            fields.stream()
                                    .map(field -> "when "
                                            + dialect().text(field.name().text()) + " then "
                                            + bad.text(List.of(field.from())))
                                    .collect(joining("\n")))
                    .with("all", bad.text(first.stream().map(LoadedColumn::from).toList()))
                    .with("value", dialect().quoted("value"))
                    .toString());
        }
        String choice = Sql.of("""
                join {verdicts} v on v.vw_verdict = {verdict}
                  and {match}
                """)
                .with("verdicts", verdicts.table())
                .with("verdict", problem.literal())
                .with("match", Sql.and(match))
                .toString();
        bad.find(problem, choice, problem.literal(), details).ifPresent(rejections::add);
    }

    /** Adds the insert of the table's new rows. */
    void insert(List<? extends Named> columns, Object query) {
        add(insertion(columns, query));
    }

    /** The same for a query that does no more than join the delivered keys to the stored ones. */
    void insertNewKeys(List<? extends Named> columns, Object query) {
        List<Statement> insert = List.of(insertion(columns, query));
        statements.addAll(looksKeysUp() ? dialect().byIndex(insert) : insert);
    }

    private Statement insertion(List<? extends Named> columns, Object query) {
        return new Statement.Insert(planning.table(sql.table()), sql.names(columns), query.toString());
    }

    void add(Statement statement) {
        statements.add(statement);
    }

    /** The pattern's statements, and the bookkeeping that must never part from them. */
    List<Statement> transaction() {
        List<Statement> all = new ArrayList<>();
        if (definition.isUnclaimed()) {
            all.addAll(new GhostRow(sql).claim());
        }
        all.addAll(statements);
        all.addAll(rejections);
        all.addAll(definition.notes());
        all.addAll(new TableIndexes(definition).afterLoad(looksKeysUp()));
        return all;
    }

    private BadRows badRows(StagedSource source) {
        return new BadRows(planning, source, sql.table(), StagedSource.keyParts(sql.table(), source.name()));
    }
}
