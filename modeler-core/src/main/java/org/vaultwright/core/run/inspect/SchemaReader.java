package org.vaultwright.core.run.inspect;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.ModelPaths;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.LoadedDelivery;
import org.vaultwright.core.plan.RecordedCorrection;
import org.vaultwright.core.plan.RunStatus;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.SchemaState.FactKey;
import org.vaultwright.core.plan.SchemaState.StoredColumn;
import org.vaultwright.core.plan.SchemaState.StoredTable;
import org.vaultwright.core.plan.SchemaState.View;
import org.vaultwright.core.resolved.ModelLocation;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.EngineBackend;
import org.vaultwright.core.run.Rows;

/** Reads what a model's schema holds. */
public record SchemaReader(Database database, ModelLocation home) {
    public SchemaState state() {
        EngineBackend backend = database.backend();
        if (!database.query(backend.schemasQuery()).firstColumn().contains(backend.stored(home.schema()))) {
            return SchemaState.EMPTY;
        }
        Map<Name, StoredTable> tables = tables();
        boolean hasRunLog = isRecordTable(tables.get(SchemaState.RUNS), "run_id", "model", "run_time", "began_loading");
        boolean hasFacts = isRecordTable(tables.get(SchemaState.FACTS), "run_id", "table_name", "fact", "fact_value");
        RunSummary runs = hasRunLog ? runSummary() : RunSummary.NONE;
        List<List<@Nullable String>> facts = hasFacts ? latestFacts() : List.of();
        return new SchemaState(
                true,
                tables,
                values(facts),
                backend.replicatedWithoutIdentityQuery(home.schema()).stream()
                        .flatMap(query -> database.query(query).firstColumn().stream())
                        .map(Name::of)
                        .collect(toSet()),
                runs.hasOwn(),
                runs.hasOpen(),
                facts.stream().mapToLong(fact -> Rows.number(fact, 3)).reduce(runs.lastId(), Math::max),
                runs.lastTime(),
                runs.hasUnfinished() ? unfinishedRuns() : Set.of(),
                isRecordTable(tables.get(LoadedDelivery.TABLE), "model", "delivery_no", "checksum")
                        ? deliveries().stream().collect(groupingBy(LoadedDelivery::source))
                        : Map.of(),
                isRecordTable(tables.get(SchemaState.ERASED), "run_id", "hash_key", "erased_at")
                        && lastRunIn(SchemaState.ERASED) > 0);
    }

    /** Someone else's table of that name is left unread, and the planner reports it. */
    private static boolean isRecordTable(@Nullable StoredTable stored, String... columns) {
        return stored != null && Named.names(stored.columns()).containsAll(Name.listOf(columns));
    }

    private long lastRunIn(Name table) {
        return database.number("select max(run_id) from " + table(table));
    }

    public Map<Name, StoredTable> tables() {
        Map<Name, List<View>> readers = new HashMap<>();
        database.backend().dependentsQuery(home.schema()).stream()
                .flatMap(query -> database.query(query).rows().stream())
                .forEach(row -> readers.computeIfAbsent(name(row, 0), key -> new ArrayList<>())
                        .add(new View(name(row, 1), name(row, 2))));
        Map<Name, StoredTable> tables = new LinkedHashMap<>();
        for (List<@Nullable String> row : database.columns(home.schema()).rows()) {
            if (!database.backend().isFoundUnquoted(Rows.text(row, 0))) {
                continue;
            }
            EngineBackend.EngineType type = new EngineBackend.EngineType(
                    Rows.text(row, 3), (int) Rows.number(row, 4), (int) Rows.number(row, 5));
            tables.computeIfAbsent(
                            name(row, 0),
                            name -> new StoredTable(
                                    name,
                                    Boolean.parseBoolean(row.get(1)),
                                    new ArrayList<>(),
                                    readers.getOrDefault(name, List.of())))
                    .columns()
                    .add(new StoredColumn(
                            columnName(Rows.text(row, 2)),
                            database.backend().column(Rows.text(row, 2), type).type()));
        }
        return tables;
    }

    private List<List<@Nullable String>> latestFacts() {
        return database.query("""
                select table_name, fact, fact_value, run_id
                from (select f.*, row_number() over (partition by table_name, fact order by run_id desc) as age from %s f) as facts
                where age = 1""".formatted(table(SchemaState.FACTS))).rows();
    }

    private static Map<FactKey, String> values(List<List<@Nullable String>> facts) {
        Map<FactKey, String> values = new HashMap<>();
        facts.stream()
                .filter(row -> row.get(2) != null)
                .forEach(row -> values.put(new FactKey(name(row, 0), name(row, 1)), Rows.text(row, 2)));
        return values;
    }

    /** Of all the schema's runs are {@code lastId} and {@code hasOpen}, and of the model's the rest. */
    private record RunSummary(
            long lastId,
            boolean hasOpen,
            boolean hasOwn,
            boolean hasUnfinished,
            @Nullable Moment lastTime) {
        static final RunSummary NONE = new RunSummary(0, false, false, false, null);
    }

    private RunSummary runSummary() {
        List<@Nullable String> row = database.query("""
                select max(run_id), count(case when status = 'running' then 1 end),
                  count(case when model = %1$s then is_whole end),
                  count(case when model = %1$s and began_loading and status not in ('succeeded', 'undone') then 1 end),
                  max(case when model = %1$s and began_loading and status <> 'undone' then run_time end)
                from %2$s""".formatted(model(), table(SchemaState.RUNS)))
                .rows()
                .get(0);
        return new RunSummary(
                Rows.number(row, 0),
                Rows.number(row, 1) > 0,
                Rows.number(row, 2) > 0,
                Rows.number(row, 3) > 0,
                row.get(4) == null ? null : Moment.parse(Rows.text(row, 4)).orElse(null));
    }

    private Set<Long> unfinishedRuns() {
        return database.query("""
                        select run_id from %1$s
                        where began_loading and status not in ('succeeded', 'undone')
                          and run_id > (select coalesce(max(run_id), 0) from %1$s where status = 'succeeded' and is_whole)""".formatted(ownRuns())).rows().stream()
                .map(row -> Rows.number(row, 0))
                .collect(toSet());
    }

    private List<LoadedDelivery> deliveries() {
        // Most share their load dates with many others, and a year has a great many.
        Map<String, Moment> dates = new HashMap<>();
        BiFunction<List<@Nullable String>, Integer, Moment> date =
                (row, column) -> dates.computeIfAbsent(Rows.text(row, column), unread -> moment(row, column));
        return database.query("""
                        select run_id, delivery_no, source, name, checksum, row_count, rejected_count, first_load_ts, last_load_ts,
                          ends_in_line_end, is_archived, is_left_out
                        from %s where model = %s order by delivery_no""".formatted(table(LoadedDelivery.TABLE), model())).rows().stream()
                .map(row -> new LoadedDelivery(
                        Rows.number(row, 0),
                        Rows.number(row, 1),
                        name(row, 2),
                        Rows.text(row, 3),
                        Rows.text(row, 4),
                        Rows.number(row, 5),
                        Rows.number(row, 6),
                        row.get(7) == null ? null : date.apply(row, 7),
                        row.get(8) == null ? null : date.apply(row, 8),
                        Boolean.parseBoolean(row.get(9)),
                        Boolean.parseBoolean(row.get(10)),
                        Boolean.parseBoolean(row.get(11))))
                .toList();
    }

    /** The model's latest runs, the newest first. */
    public List<PastRun> runs(int limit) {
        if (!tables().containsKey(SchemaState.RUNS)) {
            return List.of();
        }
        return database
                .query(
                        "select run_id, run_time, status, is_whole, began_loading, started_at, ended_at from %s order by run_id desc limit %s"
                                .formatted(ownRuns(), limit))
                .rows()
                .stream()
                .map(row -> new PastRun(
                        Rows.number(row, 0),
                        moment(row, 1),
                        RunStatus.valueOf(Rows.text(row, 2).toUpperCase(Locale.ROOT)),
                        Boolean.parseBoolean(row.get(3)),
                        Boolean.parseBoolean(row.get(4)),
                        moment(row, 5),
                        row.get(6) == null
                                ? null
                                : Duration.between(
                                        moment(row, 5).time(), moment(row, 6).time())))
                .toList();
    }

    /** The model's corrections, the oldest first. */
    public List<RecordedCorrection> corrections() {
        if (!isRecordTable(tables().get(RecordedCorrection.TABLE), "run_id", "kind", "returned_to")) {
            return List.of();
        }
        return database
                .query(
                        "select run_id, kind, detail, returned_to from %s where run_id in (select run_id from %s) order by run_id"
                                .formatted(table(RecordedCorrection.TABLE), ownRuns()))
                .rows()
                .stream()
                .map(row -> new RecordedCorrection(
                        Rows.number(row, 0),
                        Correction.Kind.valueOf(Rows.text(row, 1).toUpperCase(Locale.ROOT)),
                        Rows.text(row, 2),
                        Rows.number(row, 3)))
                .toList();
    }

    private String ownRuns() {
        return "(select * from %s where model = %s) as runs".formatted(table(SchemaState.RUNS), model());
    }

    private String model() {
        return database.backend().literal(ModelPaths.between(Project.SETTINGS_FILE, home.file()));
    }

    private String table(Name name) {
        return database.table(home.schema(), name);
    }

    /** One that only its exact spelling finds keeps its quotes, and so equals no column of a model. */
    private Name columnName(String stored) {
        return Name.of(
                database.backend().isFoundUnquoted(stored)
                        ? stored.toLowerCase(Locale.ROOT)
                        : '"' + stored.replace("\"", "\"\"") + '"');
    }

    private static Name name(List<@Nullable String> row, int column) {
        return Name.of(Rows.text(row, column).toLowerCase(Locale.ROOT));
    }

    private static Moment moment(List<@Nullable String> row, int column) {
        return Moment.parse(Rows.text(row, column)).orElseThrow();
    }
}
