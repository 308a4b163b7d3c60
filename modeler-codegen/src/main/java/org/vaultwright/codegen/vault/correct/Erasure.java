package org.vaultwright.codegen.vault.correct;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.plan.RecordTable;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.HashKeys;
import org.vaultwright.codegen.vault.RowText;
import org.vaultwright.codegen.vault.VaultTableSql;
import org.vaultwright.codegen.vault.define.MarkedColumn;
import org.vaultwright.codegen.vault.define.SideTableDdl;
import org.vaultwright.codegen.vault.delivery.ErasedKeys;
import org.vaultwright.codegen.vault.delivery.JsonRows;
import org.vaultwright.codegen.vault.delivery.SourceArchive;
import org.vaultwright.codegen.vault.ledger.Ledger;
import org.vaultwright.codegen.vault.ledger.RepeatedVersions;
import org.vaultwright.codegen.vault.ledger.TableLedgers;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.PersonalColumns;
import org.vaultwright.core.resolved.ReferenceTable;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.SnapshotTable;
import org.vaultwright.core.resolved.TableLists;
import org.vaultwright.core.resolved.VaultTable;

/**
 * Makes a vault's stored rows what they would be had each delivery held NULL for the persons in {@code vw_erased}. It changes nothing
 * that is erased already, so every run ends with it: an undo, a new mark or a new link row may have brought values within reach.
 */
public final class Erasure {
    private static final int KEYS_IN_A_STATEMENT = 5_000;

    private final ModelPlanning planning;
    private final Dialect dialect;
    private final ResolvedVault vault;
    private final List<TableLedgers> tables;
    private final ErasedKeys erased;
    private final LoadMetadata facts;

    public Erasure(ModelPlanning planning, List<TableLedgers> tables) {
        this.planning = planning;
        this.dialect = planning.dialect();
        this.vault = (ResolvedVault) planning.model();
        this.tables = tables;
        this.erased = new ErasedKeys(planning);
        this.facts = new LoadMetadata(planning);
    }

    /** Enters the keys in {@code vw_erased}, or lifts their entries. */
    List<Statement> list(Correction.Erase erase) {
        HubTable hub = Named.find(vault.all(HubTable.class), erase.hub()).orElseThrow();
        String list = RecordTable.ERASED.in(planning);
        String isListed = "hub = " + erased.name(hub) + " and lifted_at is null";
        List<Statement> statements = new ArrayList<>();
        List<String> keys = erase.hashKeys();
        for (int start = 0; start < keys.size(); start += KEYS_IN_A_STATEMENT) {
            Stream<String> some =
                    keys.stream().skip(start).limit(KEYS_IN_A_STATEMENT).map(key -> "(" + dialect.text(key) + ")");
            String named = "(values " + Sql.list(some) + ") as listed (vw_key)";
            if (erase.lift()) {
                statements.add(new Statement.Update(
                        "",
                        new Statement.Selection(
                                list,
                                "",
                                List.of("hub", "hash_key", "lifted_at"),
                                isListed + " and hash_key in (select vw_key from " + named + ")"),
                        List.of(new Statement.Assignment(
                                "lifted_at", planning.run().time())),
                        "",
                        Statement.Effect.NONE));
            } else {
                statements.add(Statement.of(Sql.of("""
                        insert into {erased} (run_id, hub, hash_key, erased_at, reason, lifted_at)
                        select {run}, {hub}, vw_key, {now}, {reason}, {not_lifted}
                        from {keys}
                        where vw_key not in (select hash_key from {erased} where {listed})
                        """)
                        .with("erased", list)
                        .with("run", planning.run().id())
                        .with("hub", erased.name(hub))
                        .with("now", planning.run().time())
                        .with("reason", dialect.text(erase.reason()))
                        .with("not_lifted", dialect.nullOf(DataType.TIMESTAMP))
                        .with("keys", named)
                        .with("listed", isListed)
                        .toString()));
            }
        }
        return statements;
    }

    /** None while nobody is erased. */
    public List<Statement> statements() {
        List<PersonalColumns> marks = erased.marks();
        if (marks.isEmpty() && !planning.state().hasErasures()) {
            return List.of();
        }
        List<Statement> statements = new ArrayList<>();
        for (TableLedgers table :
                tables.stream().filter(each -> !each.definition().isShared()).toList()) {
            Stream<PersonalColumns> own = marks.stream()
                    .filter(mark -> mark.table().id().equals(table.table().id()));
            Stream.concat(own, formerMarks(table)).forEach(mark -> statements.addAll(blank(table, mark)));
        }
        planning.ownership().unclaimed().forEach(name -> statements.addAll(blankFormerSatellite(name)));
        String condition =
                planning.correction().filter(Correction.Erase.class::isInstance).isPresent()
                        ? "true"
                        : facts.isCorrecting();
        vault.sources().stream()
                .filter(source ->
                        marks.stream().anyMatch(mark -> mark.table().sources().contains(source.name())))
                .forEach(source -> statements.addAll(blankRowsAsDelivered(source, condition)));
        return statements;
    }

    private List<Statement> blank(TableLedgers table, PersonalColumns mark) {
        VaultTableSql sql = table.definition().sql();
        String reached = reached(TableLists.subjectOf(table.table()), mark.hub(), mark.route());
        String key = mark.route() instanceof PersonalColumns.BusinessKey natural
                ? sql.keys()
                        .of(natural.parts().stream()
                                .map(part -> new HashKeys.Part(
                                        "t." + sql.name(part),
                                        part.column().type(),
                                        mark.hub().card().caseSensitive()))
                                .toList())
                : "t." + table.key();
        List<Statement.Assignment> digests = table.definition().allColumns().stream()
                .filter(column -> column.role() == Column.Role.HASH_DIFF)
                .map(column -> new Statement.Assignment(
                        sql.name(column),
                        table.table().columns().contains(column)
                                ? hashDiff((SatelliteTable) table.table(), mark, sql)
                                : "null"))
                .toList();
        Blanking blanking = new Blanking(reached, key, table.loadDate(), sql.names(mark.columns()), digests);
        Ledger rows = table.rows();
        List<Statement> statements = new ArrayList<>(List.of(facts.noteCorrection(blanking.changes(rows.table()))));
        List<String> columns = sql.names(rows.columns());
        statements.addAll(table.on(rows, List.of(blanking.in(rows.table(), columns))));
        statements.add(blanking.in(rows.aside(), columns).uncounted());
        String keys = "select t.%s from %s t join (\n%s\n) r on r.vw_key = %s"
                .formatted(table.key(), rows.table(), reached, key);
        if (table.table() instanceof SatelliteTable satellite && satellite.kind() == Satellite.Kind.MULTI_ACTIVE) {
            statements.addAll(dropEqualMembers(table, keys));
        }
        // A reference's load date is that of its last version, and mustn't move.
        if (!(table.table() instanceof ReferenceTable)) {
            statements.addAll(new RepeatedVersions(table).drop(keys));
        }
        table.log()
                .map(log -> log.rewrite(keys))
                .ifPresent(rewriting -> statements.addAll(
                        planning.correction().isPresent() ? table.counted(rewriting) : table.on(rows, rewriting)));
        return statements;
    }

    private static String hashDiff(SatelliteTable satellite, PersonalColumns mark, VaultTableSql sql) {
        return sql.keys()
                .hashDiff(satellite.payload().stream()
                        .map(column -> new RowText.Value(
                                mark.columns().contains(column)
                                        ? sql.dialect().nullOf(column.type())
                                        : "t." + sql.name(column),
                                column.type()))
                        .toList());
    }

    /** Equal rows can't be deleted one by one, so their set is replaced by a copy without them. Its run is negative meanwhile. */
    private List<Statement> dropEqualMembers(TableLedgers table, String keys) {
        SatelliteTable satellite = (SatelliteTable) table.table();
        List<Column> columns = table.definition().allColumns().stream()
                .filter(column -> column.role() != Column.Role.RUN_ID)
                .toList();
        List<Column> compared = Stream.concat(
                        satellite.payload().stream(),
                        table.definition().formerColumns().stream().filter(not(Column::isHash)))
                .toList();
        Function<String, Sql> sql = pattern -> table.definition()
                .sql()
                .of(pattern)
                .with("values", dialect.names(compared))
                .with("columns", dialect.names(columns));
        String hasEqualMembers = sql.apply("""
                t.run_id > 0 and exists (
                  select 1
                  from (
                    select {key}, {load_ts} from {target} where run_id > 0 and {key} in ({keys})
                    group by {key}, {load_ts}, {values} having count(*) > 1
                  ) e
                  where e.{key} = t.{key} and e.{load_ts} = t.{load_ts})
                """).with("keys", keys).toString();
        List<Statement> statements = new ArrayList<>(List.of(
                Statement.adding(sql.apply("""
                insert into {target} ({columns}, run_id)
                select {columns}, -{run}
                from (
                  select t.*, row_number() over (partition by {key}, {load_ts}, {values} order by {record_source}) as vw_copy
                  from {target} t where {equal}
                ) members
                where vw_copy = 1
                """).with("equal", hasEqualMembers).toString())));
        statements.addAll(table.rows().setAside(hasEqualMembers));
        statements.add(Statement.of(
                sql.apply("update {target} set run_id = {run} where run_id < 0").toString()));
        return table.counted(statements);
    }

    private Stream<PersonalColumns> formerMarks(TableLedgers table) {
        VaultTable own = table.table();
        return own.card().names().stream()
                .flatMap(name -> MarkedColumn.notedOf(planning.state(), name).stream())
                .flatMap(marked -> Named.find(table.definition().formerColumns(), marked.column()).stream()
                        .flatMap(column -> firstNamed(HubTable.class, marked.hub()).stream()
                                .flatMap(hub -> route(own, marked)
                                        .map(route -> new PersonalColumns(own, List.of(column), hub, route))
                                        .stream())));
    }

    /** What its facts say of a satellite that the model no longer has is enough to blank it. */
    private List<Statement> blankFormerSatellite(Name name) {
        SchemaState state = planning.state();
        Optional<HubOrLink> parent =
                state.fact(name, Name.of("parent")).flatMap(first -> firstNamed(HubOrLink.class, first));
        List<Statement> statements = new ArrayList<>();
        for (MarkedColumn marked : parent.isPresent() ? MarkedColumn.notedOf(state, name) : List.<MarkedColumn>of()) {
            Function<String, Optional<String>> noted = fact -> state.fact(name, Name.of(fact))
                    .map(list -> dialect.name(Name.of(StringUtils.substringBefore(list, ","))));
            firstNamed(HubTable.class, marked.hub())
                    .ifPresent(hub -> route(parent.orElseThrow(), marked).ifPresent(route -> {
                        Blanking blanking = new Blanking(
                                reached(parent, hub, route),
                                "t." + noted.apply("hash_key").orElseThrow(),
                                noted.apply("columns").orElseThrow(),
                                List.of(dialect.name(marked.column())),
                                noted
                                        .apply("hash_diff")
                                        .map(column -> new Statement.Assignment(column, "null"))
                                        .stream()
                                        .toList());
                        Stream.of(name, SideTableDdl.asideOf(name))
                                .filter(each -> state.table(each)
                                        .flatMap(stored -> Named.find(stored.columns(), marked.column()))
                                        .isPresent())
                                .forEach(each -> {
                                    planning.ownership().claimShared(null, each);
                                    List<String> deciding = List.of(
                                            noted.apply("hash_key").orElseThrow(),
                                            blanking.loadDate(),
                                            dialect.name(marked.column()));
                                    statements.add(blanking.in(planning.table(each), deciding)
                                            .uncounted());
                                });
                    }));
        }
        return statements;
    }

    private List<Statement> blankRowsAsDelivered(ResolvedSource source, String condition) {
        List<Statement> statements = new ArrayList<>();
        SourceArchive archive = new SourceArchive(planning, source);
        if (archive.exists()) {
            statements.add(archive.erase(condition));
        }
        Name rejects = RecordTable.REJECTS.name();
        for (Name table : List.of(rejects, SideTableDdl.asideOf(rejects))) {
            if (planning.state().table(table).isPresent()) {
                String own = "lower(source) = " + dialect.text(source.name().folded());
                String rows = "select distinct row_data from %s where %s and %s"
                        .formatted(planning.table(table), own, condition);
                statements.add(new Statement.Update(
                        "-- The reason of a row that fits no table quotes its value\n",
                        new Statement.Selection(
                                planning.table(table),
                                "r",
                                List.of("source", "table_name", "reason", "row_data"),
                                own + " and e.vw_stored = r.row_data and e.vw_blanked <> e.vw_stored"),
                        List.of(
                                new Statement.Assignment("row_data", "e.vw_blanked"),
                                new Statement.Assignment(
                                        "reason", "case when table_name is null then 'unreadable' else reason end")),
                        Sql.subquery(new JsonRows(planning, source).erasing(rows), "e"),
                        Statement.Effect.NONE));
            }
        }
        if (condition.equals("true")) {
            tellOfUnreadableKeys(source, archive);
        }
        return statements;
    }

    private void tellOfUnreadableKeys(ResolvedSource source, SourceArchive archive) {
        List<String> stored = new ArrayList<>();
        if (planning.state().table(archive.name()).isPresent()) {
            stored.add("select row_data from " + planning.table(archive.name()));
        }
        if (planning.state().table(RecordTable.REJECTS.name()).isPresent()) {
            stored.add("select row_data from " + planning.table(RecordTable.REJECTS.name()) + " where lower(source) = "
                    + dialect.text(source.name().folded()));
        }
        if (!stored.isEmpty()) {
            planning.add(
                    Phase.VET,
                    "Look for stored rows of " + source.name() + " that are nobody's",
                    source,
                    new StepAction.Notice(
                            "select vw_fault as fault from (\n"
                                    + new JsonRows(planning, source).erasing(Sql.unionAll(stored))
                                    + "\n) e where vw_fault is not null",
                            "Rejected or archived rows of " + source.name()
                                    + " have a key that can't be read, so the erasure can't tell whose they are",
                            "Look at them, and delete those of an erased person by hand."),
                    List.of());
        }
    }

    private String reached(Optional<HubOrLink> subject, HubTable hub, PersonalColumns.Route route) {
        if (!(route instanceof PersonalColumns.LinkEnd way)) {
            return erased.of(hub);
        }
        // A relationship that was set aside still says whom the rows of its time describe.
        Stream<String> aside = tables.stream()
                .filter(table -> table.table().id().equals(way.link().id()))
                .map(table -> table.rows().aside());
        return erased.through(
                way,
                subject.orElseThrow(),
                Stream.concat(Stream.of(planning.table(way.link())), aside).toList());
    }

    private Optional<PersonalColumns.Route> route(VaultTable table, MarkedColumn marked) {
        if (TableLists.subjectOf(table).isEmpty()) {
            return Optional.of(new PersonalColumns.BusinessKey(
                    table instanceof SnapshotTable snapshot ? snapshot.uniqueKey() : ((ReferenceTable) table).keys()));
        }
        return marked.link().isEmpty()
                ? Optional.of(new PersonalColumns.OwnKey())
                : firstNamed(LinkTable.class, marked.link())
                        .flatMap(link -> Named.find(link.ends(), Name.of(marked.end()))
                                .map(end -> new PersonalColumns.LinkEnd(link, end)));
    }

    private <T extends VaultTable> Optional<T> firstNamed(Class<T> kind, String firstName) {
        return Stream.concat(vault.all(kind).stream(), TableLists.ofType(kind, vault.linked()).stream())
                .filter(table -> MarkedColumn.firstName(planning.state(), table).equals(firstName))
                .findFirst();
    }
}
