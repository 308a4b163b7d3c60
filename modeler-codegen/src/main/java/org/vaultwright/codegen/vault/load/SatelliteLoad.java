package org.vaultwright.codegen.vault.load;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.vaultwright.codegen.vault.load.SqlFragments.when;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.VaultTableSql;
import org.vaultwright.codegen.vault.staging.RowProblem;
import org.vaultwright.codegen.vault.staging.StagedSource;
import org.vaultwright.codegen.vault.staging.StagedTable;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.Feed;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.LoadedColumn;
import org.vaultwright.core.resolved.SatelliteTable;

/** A satellite with one version at a time: of attributes, of a key's existence, or of a relationship's. */
final class SatelliteLoad {
    private static final String DELIVERED_KEYS = "select vw_key from delivered";

    private final TableLoad load;
    private final SatelliteRows rows;
    private final SatelliteTable satellite;
    private final StagedSource source;
    private final VaultTableSql sql;
    private final @Nullable LoadedColumn order;
    private final HistoryRules rules;

    SatelliteLoad(TableLoad load, SatelliteRows rows) {
        this.load = load;
        this.rows = rows;
        this.satellite = rows.satellite();
        this.source = load.source();
        this.sql = load.sql();
        this.order = satellite.order();
        this.rules = new HistoryRules(
                load,
                HistoryRules.Past.CHECKED,
                order == null ? null : order.column().type(),
                rows.tracksPresence()
                        ? new HistoryRules.Deletions(
                                true,
                                source.source().isFull(),
                                !satellite.drivingKey().isEmpty(),
                                HistoryRules.Deletion.BARE)
                        : HistoryRules.Deletions.NONE,
                HistoryRules.Slot.of(load, rows.fields()),
                ComparedValue.attributes(load, satellite));
    }

    void plan() {
        Optional<KeysToCompare> busy = rules.isOrdered() || rows.tracksPresence() || load.isSmall()
                ? Optional.empty()
                : Optional.of(busyKeys());
        Optional<PartialDeletions> partial = source.isPartialDeletion(rows.feed())
                .filter(isPartial -> rows.tracksPresence())
                .map(isPartial -> new PartialDeletions(rules, rows, isPartial, columns()));
        StagedTable verdicts = new NewVersions(rules).stage(inputs(busy, partial));
        List<String> position = order == null ? List.of() : List.of("v.vw_order = s." + source.column(order.from()));
        if (!rules.compared().isEmpty()
                || (rows.tracksPresence() && source.source().marksDeletions())) {
            rows.vet(RowProblem.CONFLICT, verdicts, position);
        }
        if (rules.findsLateRows()) {
            rows.vet(RowProblem.LATE, verdicts, position);
            partial.filter(deletions -> rules.deletions().byDriver())
                    .ifPresent(deletions -> rows.vet(RowProblem.LATE, deletions.verdicts(verdicts), position));
        }
        new FullDeliveryGuards(rules, verdicts).add(() -> storedOrEarlier(new With(), List.of()));
        insert(verdicts, busy);
        ReadProgress progress = new ReadProgress(rules);
        if (rules.isOrdered()) {
            progress.noteMarks(verdicts, false);
        }
        if (rules.isDated()) {
            rows.noteDates(rules);
        }
    }

    private KeysToCompare busyKeys() {
        return load.isFirst()
                ? KeysToCompare.ofFirstLoad(load, rows)
                : KeysToCompare.of(rules, rows, storedAsNeeded(rows.delivered(List.of(), List.of())));
    }

    /** Picking out the delivered keys pays only if they are few, which isn't known until they have been read. */
    private With storedAsNeeded(With steps) {
        if (source.source().isFull()) {
            return stored(steps, versions(""));
        }
        steps.step(
                "sizes",
                "Whether the delivery is small beside the table",
                sql.of("""
                select 3 * (select count(*) from {rows}) < (select count(*) from {table}) as vw_is_small
                """).with("rows", source.table()));
        String isSmall = "(select vw_is_small from sizes)";

        steps.step(
                "stored",
                "The versions that it holds: of the delivered keys if so, and else of all",
                Sql.unionAll(
                        List.of(versions(stagedKeys()) + " and " + isSmall, versions("") + " and not " + isSmall)));
        return steps;
    }

    private String stagedKeys() {
        return "select %s from %s where %1$s <> %3$s"
                .formatted(rows.key(), source.table(), sql.keys().ghost());
    }

    /** What a delivered row has beyond its key, date, record source and fields. */
    private List<String> columns() {
        List<String> columns = new ArrayList<>();
        if (order != null) {
            columns.add(rules.comparable(source.column(order.from())) + " as vw_order");
        }
        if (rows.tracksPresence()) {
            columns.add("vw_deleted as vw_gone");
        }
        columns.addAll(deliveredDriver());
        return columns;
    }

    private With inputs(Optional<KeysToCompare> busy, Optional<PartialDeletions> partial) {
        List<String> position = new ArrayList<>(List.of("vw_key", "vw_load_ts"));
        List<ComparedValue> values = new ArrayList<>(rules.compared());
        if (order != null) {
            position.add("vw_order");
        }
        if (rows.tracksPresence()) {
            values.add(ComparedValue.GONE);
        }
        List<String> among = busy.stream()
                .map(keys -> "s." + rows.key() + " in (" + keys.busy() + ")")
                .toList();
        With steps = new With();
        steps.step(
                "delivered",
                "The rows that reach " + satellite.name(),
                partial.map(deletions -> deletions.expanded(columns())).orElseGet(() -> rows.select(columns(), among)));
        new ConflictingRows(position, values, rows.preference()).addTo(steps, "delivered");
        if (rules.deletions().unstated()) {
            steps.step(
                    "bad_rows",
                    "Rows that fit no table",
                    ImpliedDeletions.badRowKeys(load, rows.key(), deliveredDriver(), "vw_fault is not null"));
            return storedOrEarlier(
                    steps,
                    Stream.of("delivered", "bad_rows")
                            .map(step -> load.dialect().lacks(step, "vw_key", "h.vw_key"))
                            .toList());
        }
        // A deletion that names only a part of a link's key is about other keys than its own.
        String table = load.looksKeysUp() && partial.isEmpty() ? load.lookUp(stagedKeys()) : storedTable();
        return stored(steps, versions(table, busy.map(KeysToCompare::busy).orElse(DELIVERED_KEYS)));
    }

    private static With stored(With steps, String versions) {
        steps.step("stored", "The versions that it holds", versions);
        return steps;
    }

    private String storedTable() {
        return load.planning().stored(satellite.name());
    }

    private With storedOrEarlier(With steps, List<String> exceptEarlier) {
        Optional<String> earlier = new EarlierKeys(rules, satellite).asVersions(exceptEarlier);
        return stored(
                steps,
                versions("") + earlier.map(keys -> "\nunion all\n" + keys).orElse(""));
    }

    private String versions(String among) {
        return versions(storedTable(), among);
    }

    /** {@code among} is a query for the keys that matter; with none, all do. */
    private String versions(String table, String among) {
        List<String> columns = new ArrayList<>(List.of(rules.columns(this::storedValue), "s.run_id as vw_written"));
        if (rules.deletions().byDriver()) {
            columns.add(driver(end -> "k." + sql.name(end)));
        }
        return sql.of("""
                select {columns}
                from {table} s
                {link}
                where s.{key} {keys}
                """)
                .with("table", table)
                .with("columns", String.join(",\n  ", columns))
                .with(
                        "link",
                        when(
                                rules.deletions().byDriver(),
                                sql.of("join {link} k on k.{key} = s.{key}")
                                        .with("link", load.planning().table(satellite.parent()))))
                .with("keys", among.isEmpty() ? "<> " + sql.keys().ghost() : "in (" + among + ")")
                .toString();
    }

    private String storedValue(HistoryRules.Slot slot) {
        return switch (slot.name()) {
            case "vw_key" -> "s." + sql.name(satellite.hashKey());
            case "vw_load_ts" -> "s." + sql.name(satellite.loadDate());
            case "vw_order" -> rules.comparable("s." + sql.name(requireNonNull(order)));
            case "vw_gone" -> rows.isGone();
            case "vw_record_source" -> "s." + sql.name(satellite.conventions().recordSource());
            default -> "s." + slot.name();
        };
    }

    private List<String> deliveredDriver() {
        if (!rules.deletions().byDriver()) {
            return List.of();
        }
        List<Name> ends = Named.names(((LinkTable) satellite.parent()).ends());
        return List.of(
                driver(end -> source.key(((Feed.OfLink) rows.feed()).ends().get(ends.indexOf(end.name())))));
    }

    /** The driving key as one text, which is NULL if it is empty. */
    private String driver(Function<LinkTable.End, String> hashKey) {
        List<LinkTable.End> ends = satellite.drivingKey();
        return "nullif(%s, %s) as vw_driver"
                .formatted(
                        ends.stream().map(hashKey).collect(joining(" || ")),
                        String.join(
                                " || ",
                                Collections.nCopies(ends.size(), sql.keys().ghost())));
    }

    private void insert(StagedTable verdicts, Optional<KeysToCompare> busy) {
        List<String> parts = new ArrayList<>();
        parts.add("select %s, vw_stored_ts\nfrom %s\nwhere vw_verdict = 'version'"
                .formatted(rules.columns(), verdicts.table()));
        busy.ifPresent(keys -> parts.add(Sql.of("""
                select n.*, vw_load_ts
                from (
                  {rows}
                ) n
                """)
                .with("rows", rows.select(List.of(), List.of(keys.isPlain())))
                .toString()));
        With steps = new With();
        steps.step(
                "new_rows",
                "The new versions" + when(busy.isPresent(), ", and the new keys that came with one row"),
                Sql.unionAll(parts));
        rows.insert(steps);
    }
}
