package org.vaultwright.codegen.vault;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.codegen.export.script.SqlScripts;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.run.update.RunEvent;
import org.vaultwright.core.run.update.RunReport;

/** The source is a table on {@code bv}, which in some layouts is another database than the vault's. */
@ParameterizedClass
@MethodSource("org.vaultwright.codegen.Layout#pairings")
class DatedRowsTest extends VaultTestBase {
    private static final String NOTHING = "nothing";
    private static final String ALL = "all";

    DatedRowsTest(Layout layout) {
        super(layout);
    }

    @Test
    void rowsThatWereLoadedAreLeftOutAndTheirFullDeliveriesDeleteNothing() {
        source("delivery: full", "kind: status");
        add("K,1,1", "L,1,1", "K,1,2");
        assertThat(readOn(9)).isEqualTo(ALL);
        assertThat(readOn(10)).isEqualTo(NOTHING);

        add("L,1,3");
        assertThat(readOn(11)).isEqualTo("from d2+1");
        assertThat(readOn(12)).isEqualTo(NOTHING);
        assertThat(history("is_deleted"))
                .containsExactly(
                        "K | d1 | false", "K | d3 | true", "L | d1 | false", "L | d2 | true", "L | d3 | false");
    }

    @Test
    void anOldRowThatTurnsUpOrChangesHasAllReadAgain() {
        source("", "attributes: [v]");
        add("K,1,1", "K,1,3");
        load(9);
        add("new,1,2", "newest,1,3");
        assertThat(readOn(10)).isEqualTo(ALL);
        assertThat(history("v")).containsExactly("K | d1 | 1", "new | d2 | 1", "newest | d3 | 1");

        project.execute("bv", "update feed.s set v = -v where a = 'K' and sent < date '2024-01-02'");
        assertThat(refusal(11)).contains("late", "feed.s");
    }

    @Test
    void aRowWithoutALoadDateIsStillRefused() {
        source("", "attributes: [v]");
        add("K,1,1");
        load(9);
        project.execute("bv", "insert into feed.s values ('L', 1, null)");

        assertThat(refusal(10)).contains("the load date sent is empty");
    }

    @Test
    void aNewTableOrAnEditedSourceHasAllReadAgainAndARebuildDoesNot() {
        source("where: \"a <> 'L'\"", "attributes: [v]");
        add("K,1,1", "L,1,1", "K,2,2");
        load(9);
        edit("'L'", "'M'");
        assertThat(readOn(10)).isEqualTo(ALL);
        edit("{sat: {", "{seen: {parent: hub_a, source: s, kind: record-tracking}, sat: {");
        assertThat(readOn(11)).isEqualTo(ALL);
        assertThat(read(TestProject.at(day(12)).withRebuild(true))).isEqualTo("nothing");

        assertThat(history("v")).containsExactly("K | d1 | 1", "K | d2 | 2", "L | d1 | 1");
        assertThat(rows("select load_ts from raw_vault.seen_history")).containsExactlyInAnyOrder("d1", "d1", "d2");
    }

    @Test
    void aTableThatMissedARunGetsTheRowsOfThatRun() {
        source("", "attributes: [v]");
        add("K,1,1");
        load(9);
        add("L,1,2");
        assertThat(read(TestProject.at(day(10)).withTable(Name.of("hub_a")))).isEqualTo("from d1+1");

        assertThat(readOn(11)).isEqualTo(ALL);
        assertThat(history("v")).containsExactly("K | d1 | 1", "L | d2 | 1");
    }

    @Test
    void aRowFromTheFutureIsLoadedWhenItsDayHasComeAndTheNewestRejectsAreReportedAgain() {
        source("badRows: reject", "attributes: [v]");
        add("K,1,1", "K,2,5");
        load(2);
        add("K,3,6", ",4,6");
        assertThat(readOn(9)).isEqualTo("from d1");
        assertThat(history("v")).containsExactly("K | d1 | 1", "K | d5 | 2", "K | d6 | 3");

        assertThat(readOn(10)).isEqualTo("from d6");
        assertThat(TestProject.notices(load(11))).contains("empty key");
    }

    @Test
    void nothingNewIsNoEmptyDeliveryButAnEmptiedTableIs() {
        source("delivery: full, allowEmpty: true", "kind: status");
        add("K,1,1");
        load(9);
        load(10);
        project.execute("bv", "delete from feed.s");
        load(11);

        assertThat(history("is_deleted")).containsExactly("K | d1 | false", "K | d11 | true");
    }

    @Test
    void aRowThatArrivesBetweenTheLookAndTheReadingIsLoadedByTheNextRun() {
        assumeTrue(project.layout() == Layout.POSTGRESQL, "only a server takes rows while an update runs");
        source("", "attributes: [v]");
        add("K,1,2");
        load(9);
        add("L,1,3");
        project.workspace().update(List.of(), TestProject.at(day(10)), event -> {
            if (event instanceof RunEvent.Planned) {
                add("old,1,1");
            }
        });
        load(11);

        assertThat(history("v")).containsExactly("K | d2 | 1", "L | d3 | 1", "old | d1 | 1");
    }

    @Test
    void whatAnEarlierModelOfTheRunAddsIsReadInThatRun() {
        source("", "attributes: [v]");
        project.write("w.hdv", """
                format: 1
                connection: dv
                schema: second
                sources: {first: {table: raw_vault.hub_a, loadDate: load_ts}}
                hubs: {hub_copy: {businessKeys: [a], feeds: [first]}}
                """);
        add("K,1,1");
        project.update(day(8), "v.hdv");
        load(9);
        add("L,1,2");
        load(10);

        assertThat(rows("select a from second.hub_copy where run_id > 0")).containsExactlyInAnyOrder("K", "L");
    }

    @Test
    void anExportReadsAllRowsThoughAnUpdateWouldNot() {
        assumeTrue(project.layout() == Layout.DUCKDB || project.layout() == Layout.POSTGRESQL, "it needs one database");
        source("", "attributes: [v]");
        add("K,1,1");
        load(9);
        edit("attributes: [v]", "attributes: [v, sent]");
        load(10);
        assertThat(readOn(11)).isEqualTo(NOTHING);

        PlanRequest today = project.workspace()
                .preview(List.of(), TestProject.at(day(12)), null)
                .request();
        assertThat(String.join("\n", SqlScripts.of(today).files().values()))
                .contains("from feed.s")
                .doesNotContain("vw_unread");
    }

    private void source(String settings, String satellite) {
        satellite("loadDate: sent, " + settings, satellite);
        edit("file: s*.csv", "table: feed.s, connection: bv");
        project.execute("bv", "create schema feed", "create table feed.s (a text, v decimal(9,2), sent timestamp)");
    }

    /** Each row is a key, a number and a day. */
    private void add(String... rows) {
        project.execute(
                "bv",
                Stream.of(rows)
                        .map(row -> row.split(",", -1))
                        .map(row ->
                                "('%s', %s, timestamp '%s')".formatted(row[0], row[1], day(Integer.parseInt(row[2]))))
                        .collect(joining(", ", "insert into feed.s values ", "")));
    }

    private String readOn(int day) {
        return read(TestProject.at(day(day)));
    }

    /** Updates as the preview said, and says which rows that took. */
    private String read(UpdateOptions options) {
        List<Step> previewed =
                project.workspace().preview(List.of(), options, null).plan().steps();
        List<String> sql = new ArrayList<>();
        RunReport report = project.workspace().update(List.of(), options, event -> {
            if (event instanceof RunEvent.Planned planned) {
                planned.plan().steps().forEach(step -> sql.addAll(step.action().sql()));
            }
        });
        assertThat(report.succeeded()).as(report.failureText()).isTrue();
        assertThat(previewed).flatMap(step -> step.action().sql()).isEqualTo(sql);
        Matcher first = Pattern.compile("vw_load_ts\"? >= [^'\\n]*'(\\d.*?)( 00:00:00)?'")
                .matcher(String.join("\n", sql));
        if (first.find()) {
            return "from " + inDays(List.of(first.group(1))).get(0);
        }
        return sql.stream().anyMatch(statement -> statement.contains("feed.s")) ? ALL : NOTHING;
    }
}
