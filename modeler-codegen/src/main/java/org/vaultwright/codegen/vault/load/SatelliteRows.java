package org.vaultwright.codegen.vault.load;

import static java.util.Objects.requireNonNull;
import static org.vaultwright.codegen.vault.load.SqlFragments.as;
import static org.vaultwright.codegen.vault.load.SqlFragments.packed;
import static org.vaultwright.codegen.vault.load.SqlFragments.when;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.RowText;
import org.vaultwright.codegen.vault.VaultTableSql;
import org.vaultwright.codegen.vault.staging.RowProblem;
import org.vaultwright.codegen.vault.staging.StagedTable;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.Feed;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.LoadedColumn;
import org.vaultwright.core.resolved.SatelliteTable;

/** What all kinds of satellite share: which staged rows reach one, and how a row is written to it. */
final class SatelliteRows {
    private final TableLoad load;
    private final SatelliteTable satellite;
    private final Feed feed;
    private final String key;
    private final List<String> reaching = new ArrayList<>();

    /**
     * Deals with the rows that have no key to load under.
     *
     * @param linkVerdicts those of its parent, if that is a non-historized link
     */
    SatelliteRows(TableLoad load, SatelliteTable satellite, @Nullable StagedTable linkVerdicts) {
        this.load = load;
        this.satellite = satellite;
        this.feed = requireNonNull(satellite.feed());
        this.key = load.source().key(feed);
        String ghost = load.sql().keys().ghost();
        reaching.add("s.vw_fault is null");
        boolean marked = load.source().source().marksDeletions();
        if (marked && !tracksPresence() && satellite.kind() != Satellite.Kind.MULTI_ACTIVE) {
            reaching.add("not s.vw_deleted");
        }
        boolean deletionsNeedKey = tracksPresence() && satellite.parent() instanceof HubTable;
        vet(
                RowProblem.EMPTY_KEY,
                "s." + key + " = " + ghost + when(marked && !deletionsNeedKey, " and not s.vw_deleted"));
        reaching.add("s." + key + " <> " + ghost);
        if (linkVerdicts != null && load.source().rejects()) {
            load.waitFor(linkVerdicts);
            String rejected = load.stage(
                            "orphans",
                            "Find the keys that " + satellite.parent().name() + " rejects",
                            NonHistorizedLinkLoad.rejectedKeys(load.planning(), satellite.parent(), linkVerdicts))
                    .table();
            String orphaned = "exists (select 1 from " + rejected + " o where o.vw_key = s." + key + ")";
            vet(RowProblem.REJECTED_LINK, orphaned);
            reaching.add("not " + orphaned);
        }
    }

    SatelliteTable satellite() {
        return satellite;
    }

    Feed feed() {
        return feed;
    }

    /** The staged column with the parent's hash key. */
    String key() {
        return key;
    }

    boolean tracksPresence() {
        return satellite.tracksPresence();
    }

    /** Whether a stored row {@code s} of a satellite that tracks presence says that its key is gone. */
    String isGone() {
        return when(satellite.kind() == Satellite.Kind.EFFECTIVITY, "not ") + "s."
                + load.sql().name(satellite.payload().get(0));
    }

    /** Attributes and extras. */
    List<LoadedColumn> fields() {
        return Stream.concat(satellite.attributes().stream(), satellite.extras().stream())
                .toList();
    }

    /** Picks one of several rows that are equal in the compared values. */
    List<String> preference() {
        return ConflictingRows.lowest(
                load, satellite.card().compare() == Satellite.Compare.EXACT ? satellite.extras() : fields());
    }

    /** The staged rows {@code s} that reach it, with the key, load date, these columns, record source and fields. */
    String select(List<String> columns, List<String> conditions) {
        List<String> all = new ArrayList<>(List.of("s." + key + " as vw_key", "vw_load_ts"));
        all.addAll(columns);
        all.add("vw_record_source");
        all.addAll(load.values(load.source(), fields()));
        return Sql.of("""
                select {columns}
                from {rows} s
                where {conditions}
                """)
                .with("columns", packed(all))
                .with("rows", load.source().rows())
                .with("conditions", Sql.and(and(conditions)))
                .toString();
    }

    /** Begins a query with those rows as the step {@code delivered}. */
    With delivered(List<String> columns, List<String> conditions) {
        With steps = new With();
        steps.step("delivered", "The rows that reach " + satellite.name(), select(columns, conditions));
        return steps;
    }

    /** Notes how far the satellite has read a source with load dates. To be called after the insert. */
    void noteDates(HistoryRules rules) {
        new ReadProgress(rules)
                .noteDates(
                        keysAndDates("s." + key),
                        load.sql()
                                .of("select {key} as vw_key, {load_ts} as vw_load_ts from {target}")
                                .toString());
    }

    /** A query for a key and the load date of each staged row {@code s} that reaches it. */
    String keysAndDates(String rowKey) {
        return "select %s as vw_key, vw_load_ts\nfrom %s s\nwhere %s"
                .formatted(rowKey, load.source().rows(), Sql.and(reaching));
    }

    /** Deals with the rows at the positions that have a problem. */
    void vet(RowProblem problem, StagedTable verdicts, List<String> position) {
        vet(problem, verdicts, "s." + key, position);
    }

    /** The same, where the verdicts are about this {@code vw_key} of a staged row {@code s}. */
    void vet(RowProblem problem, StagedTable verdicts, String verdictKey, List<String> position) {
        List<String> match = new ArrayList<>(List.of("v.vw_key = " + verdictKey, "v.vw_load_ts = s.vw_load_ts"));
        match.addAll(position);
        load.vet(problem, load.source(), verdicts, and(match), satellite.attributes());
    }

    /** Adds the insert of the step {@code new_rows}, which has {@code vw_stored_ts} and the columns of {@link #select}. */
    void insert(With steps) {
        VaultTableSql sql = load.sql();
        String values = Sql.list(satellite.columns().stream().map(column -> as(value(column), sql.name(column))));
        load.insert(satellite.columns(), steps.select("select " + values + "\nfrom new_rows"));
    }

    private String value(Column column) {
        if (tracksPresence() && satellite.payload().contains(column)) {
            return satellite.kind() == Satellite.Kind.STATUS ? "vw_gone" : "not vw_gone";
        }
        return switch (column.role()) {
            case HASH_KEY -> "vw_key";
            case LOAD_DATE -> "vw_stored_ts";
            case RECORD_SOURCE -> "vw_record_source";
            case ORDER -> "vw_order";
            case RUN_ID -> load.planning().run().id();
            case HASH_DIFF ->
                load.sql()
                        .keys()
                        .hashDiff(satellite.payload().stream()
                                .map(part -> new RowText.Value(
                                        tracksPresence() ? "(" + value(part) + ")" : value(part), part.type()))
                                .toList());
            default -> load.sql().name(column);
        };
    }

    private void vet(RowProblem problem, String condition) {
        load.vet(problem, Sql.and(and(List.of(condition))));
    }

    private List<String> and(List<String> conditions) {
        return Stream.concat(conditions.stream(), reaching.stream()).toList();
    }
}
