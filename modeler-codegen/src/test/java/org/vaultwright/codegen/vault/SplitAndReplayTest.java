package org.vaultwright.codegen.vault;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.codegen.vault.PlainVault.Row;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.UpdateOptions;

/**
 * Every kind of history equals that of {@link PlainVault}, however random deliveries are split into runs and replayed.
 * Each of the many keys is a case of its own. {@code -Dvault.seed} draws others.
 */
class SplitAndReplayTest extends VaultTestBase {
    private static final int DAYS = 8;
    private static final int DRIVING_KEYS = 30;
    private static final String KEYS =
            "join raw_vault.lnk using (lnk_hk) join raw_vault.hub_a using (a_hk) join raw_vault.hub_b using (b_hk)";

    private static final String SETS =
            "select a, s.load_ts, load_end_ts, b, v from raw_vault.%s_history s join raw_vault.hub_a using (a_hk)";

    private final Random random = new Random(Long.getLong("vault.seed", 1));
    private final List<List<Row>> deliveries = new ArrayList<>();

    @ParameterizedTest(name = "ordered: {0}, full: {1}")
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void datedDeliveries(boolean ordered, boolean full) {
        PlainVault expected = draw(ordered, full, true);
        everyKind("loadDate: at, ", ordered, full);
        for (int loaded = 0, runDay = 20; loaded < DAYS; runDay++) {
            int before = loaded;
            loaded = Math.min(DAYS, loaded + 1 + random.nextInt(5));
            load(runDay, lines(IntStream.range(0, loaded).filter(day -> day >= before || random.nextBoolean())));
        }
        assertHistory(expected, ordered, full);
        load(30, lines(IntStream.range(0, DAYS)));
        assertHistory(expected, ordered, full);
    }

    @ParameterizedTest(name = "ordered: {0}, full: {1}")
    @CsvSource({"false, true", "true, false", "true, true"})
    void aDatedTableThatGrows(boolean ordered, boolean full) {
        PlainVault expected = draw(ordered, full, true);
        everyKind("loadDate: at, ", ordered, full);
        edit("file: s*.csv", "table: feed.s");
        project.execute(
                "dv",
                "create schema feed",
                "create table feed.s (a text, b text, " + project.dialect("dv").name(Name.of("at"))
                        + " text, n text, op text, v text, updated text)");
        for (int loaded = 0, runDay = 20; loaded < DAYS; runDay++) {
            int before = loaded;
            loaded = Math.min(DAYS, loaded + 1 + random.nextInt(4));
            project.execute(
                    "dv",
                    Stream.of(lines(IntStream.range(before, loaded)))
                            .skip(1)
                            .map(line -> ("('" + line.replace(",", "','") + "')").replace("''", "null"))
                            .collect(joining(", ", "insert into feed.s values ", "")));
            load(runDay);
        }
        assertHistory(expected, ordered, full);
        project.update(TestProject.at(day(30)).withRebuild(true));
        assertHistory(expected, ordered, full);
    }

    @ParameterizedTest(name = "ordered: {0}, full: {1}")
    @CsvSource({"false, true", "true, false", "true, true"})
    void deliveriesThatAreDatedByTheirRun(boolean ordered, boolean full) {
        PlainVault expected = draw(ordered, full, false);
        everyKind("", ordered, full);
        for (int day = 0; day < deliveries.size(); day++) {
            int today = day;
            boolean repeatsThePast = ordered && !full && random.nextBoolean();
            load(day + 1, lines(IntStream.rangeClosed(0, day).filter(each -> each == today || repeatsThePast)));
        }
        load(deliveries.size());
        assertHistory(expected, ordered, full);
    }

    /** A table gets small and large deliveries in turn, so each way must go on from what the other stored. */
    @Override
    UpdateOptions options(int day) {
        return day % 2 == 0 ? TestProject.smallAt(day(day)) : super.options(day);
    }

    private void everyKind(String dated, boolean ordered, boolean full) {
        String source = dated + "columns: {n: integer}, deleted: \"op = 'D'\"" + (ordered ? ", orderBy: n" : "")
                + (full ? ", delivery: full" : "");
        String unordered = """
                  multi: {parent: hub_a, source: s, kind: multi-active, rows: sets, attributes: [b, v]}
                  tracking: {parent: lnk, source: s, kind: record-tracking}
                """;
        model(
                source,
                LINK
                        + """
                references:
                  ref: {source: s, keys: [a, b], attributes: [v]}
                snapshots:
                  checked: {source: s, uniqueKey: [a, b], attributes: [v], hardDeletes: %s}
                  stamped: {source: s, uniqueKey: [a, b], attributes: [v], hardDeletes: %s, strategy: timestamp, updatedAt: updated}
                satellites:
                  standard: {parent: lnk, source: s, attributes: [v]}
                  status: {parent: lnk, source: s, kind: status}
                  effectivity: {parent: lnk, source: s, kind: effectivity, drivingKey: [a_hk]}
                """.formatted(full ? "new-record" : "ignore", full ? "invalidate" : "ignore")
                        + (ordered ? "" : unordered)
                        + (full
                                ? ""
                                : "  members: {parent: hub_a, source: s, kind: multi-active, rows: members, activeKeys: [b], attributes: [b, v]}\n"));
    }

    private PlainVault draw(boolean ordered, boolean full, boolean dated) {
        PlainVault plain = new PlainVault(ordered, full);
        Map<String, Row> latest = new HashMap<>();
        int n = 0;
        for (int day = 0; day < (dated ? DAYS : DAYS / 2); day++) {
            List<Row> rows = new ArrayList<>();
            Set<String> taken = new HashSet<>();
            Set<String> repeated = new HashSet<>();
            for (int i = 0; i < 2 * DRIVING_KEYS; i++) {
                Row row = new Row(
                        "A" + random.nextInt(DRIVING_KEYS),
                        "B" + random.nextInt(3),
                        ++n,
                        random.nextInt(6) == 0,
                        List.of("x", "X", "NULL").get(random.nextInt(3)));
                Row before = latest.get(row.key());
                boolean isFirstToday = taken.add(row.key());
                if (isFirstToday && before != null && !before.deleted() && (dated || full) && random.nextInt(3) == 0) {
                    rows.add(before);
                    repeated.add(row.key());
                } else if (isFirstToday || (ordered && !repeated.contains(row.key()))) {
                    rows.add(row);
                    latest.put(row.key(), row);
                }
            }
            deliveries.add(rows);
            plain.load(LocalDate.parse(day(day + 1)).atStartOfDay(), rows);
        }
        return plain;
    }

    private String[] lines(IntStream days) {
        List<String> lines = new ArrayList<>();
        days.forEach(day -> deliveries
                .get(day)
                .forEach(row -> lines.add(String.join(
                        ",",
                        row.a(),
                        row.b(),
                        day(day + 1),
                        String.valueOf(row.n()),
                        row.deleted() ? "D" : "U",
                        row.v().replace("NULL", ""),
                        row.updatedAt().toString()))));
        lines.addAll(List.copyOf(lines.subList(0, 5)));
        Collections.shuffle(lines, random);
        lines.add(0, "a,b,at,n,op,v,updated");
        return lines.toArray(String[]::new);
    }

    private void assertHistory(PlainVault expected, boolean ordered, boolean full) {
        assertSatellites(expected, ordered);
        assertSnapshots(expected, full);
        if (!full) {
            assertRows(SETS.formatted("members"), expected.setsOfMembers());
        }
        assertThat(project.verify()).isEmpty();
    }

    private void assertSatellites(PlainVault expected, boolean ordered) {
        assertRows("select a, b, s.load_ts, v from raw_vault.standard_history s " + KEYS, expected.history("standard"));
        assertRows(
                "select a, b, s.load_ts, is_deleted from raw_vault.status_history s " + KEYS,
                expected.history("status"));
        assertRows(
                "select a, b, s.load_ts, is_active from raw_vault.effectivity_history s " + KEYS,
                expected.history("effectivity"));
        if (!ordered) {
            assertRows(SETS.formatted("multi"), expected.sets());
            assertRows(
                    "select a, b, s.load_ts, '' from raw_vault.tracking_history s " + KEYS,
                    expected.history("tracking"));
        }
        assertRows(
                "select a, b, load_ts, v from raw_vault.ref",
                expected.latest("standard").stream()
                        .map(row -> row.replaceFirst(" 00:00:00\\.\\d+", ""))
                        .toList());
    }

    private void assertSnapshots(PlainVault expected, boolean full) {
        assertRows(
                "select a, b, valid_from, valid_to, v" + (full ? ", is_deleted" : "") + " from raw_vault.checked",
                expected.intervals("checked", full));
        assertRows("select a, b, valid_from, valid_to, v from raw_vault.stamped", expected.intervals("stamped", false));
    }

    private void assertRows(String query, List<String> expected) {
        assertThat(project.rows(query)).as(query).isNotEmpty().containsExactlyInAnyOrderElementsOf(expected);
    }
}
