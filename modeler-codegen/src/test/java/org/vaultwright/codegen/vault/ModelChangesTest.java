package org.vaultwright.codegen.vault;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.Name;

class ModelChangesTest extends VaultTestBase {

    @Test
    void attributesComeAndGoWhileOldFilesAreReplayed() {
        satellite("loadDate: at", "attributes: [v]");
        load(11, "a,at,v,w", "K,d1,x,1", "L,d1,x,");
        edit("[v]", "[w, v]");
        more(12, "K,d2,x,1", "L,d2,x,");
        edit("[w, v]", "[v]");
        more(13, "K,d3,x,2", "L,d4,x,");
        edit("[v]", "[v, w]");
        more(14, "K,d4,x,2");
        load(15);

        assertThat(history("v, w"))
                .containsExactly("K | d1 | x | NULL", "K | d2 | x | 1", "K | d4 | x | 2", "L | d1 | x | NULL");
        assertThat(refusal(16, "a,at,v,w", "K,d2,x,other")).contains("late", "other");
        assertThat(project.verify()).isEmpty();
    }

    @Test
    void aSetInThePastIsComparedInTheAttributesThatItHad() {
        satellite("loadDate: at", "kind: multi-active, attributes: [v]");
        load(11, "a,at,v,w", "K,d1,x,1", "K,d1,x,2", "L,d1,x,");
        edit("[v]", "[v, w]");
        more(12, "K,d2,x,1", "K,d2,x,2", "L,d2,x,");

        assertThat(history("w")).containsExactly("K | d1 | NULL", "K | d2 | 1", "K | d2 | 2", "L | d1 | NULL");
    }

    @Test
    void aSourceMayGainAnOrderButNotLoseIt() {
        satellite("loadDate: at, columns: {n: integer}", "attributes: [v]");
        load(11, "a,at,n,v", "K,d1,1,x", "K,d2,2,y", "K,d3,3,y");
        edit("loadDate: at", "loadDate: at, orderBy: n");
        more(12, "K,d4,4,x", "K,d4,5,z");
        load(13);

        assertThat(history("v, n"))
                .containsExactly("K | d1 | x | NULL", "K | d2 | y | NULL", "K | d4 | x | 4", "K | d4+1 | z | 5");
        assertThat(refusal(14, "a,at,n,v", "K,d1,1,y")).contains("late");
        edit(", orderBy: n", "");
        assertThat(refusal(15)).contains("DV100", "orderBy");
    }

    @Test
    void renamesKeepTheRowsAndHowFarTheyWereRead() {
        satellite("orderBy: n, columns: {n: integer}", "attributes: [v]");
        load(1, "a,n,v", "K,1,x", "K,5,x");
        model("orderBy: n, columns: {n: integer}", """
                satellites:
                  sat_new: {formerly: [sat, sat_skipped], parent: hub_new, source: s, attributes: [{name: w, from: v, formerly: v}]}""");
        edit("hub_a: {", "hub_new: {formerly: hub_a, ");
        load(2);

        assertThat(rows("select a, w from raw_vault.sat_new_history join raw_vault.hub_new using (a_hk)"))
                .containsExactly("K | x");
        assertThat(
                        rows(
                                "select table_name from information_schema.tables where table_name in ('sat', 'sat_history', 'sat_current', 'hub_a')"))
                .isEmpty();
        assertThat(refusal(3, "a,n,v", "K,3,y")).contains("late");
    }

    @Test
    void typesAreWidenedInPlaceAndNeverNarrowed() {
        satellite("columns: {n: integer, born: date}", "attributes: [n, born]");
        load(1, "a,n,born", "K,1,d1", "L,1,d1");
        edit("n: integer, born: date", "n: decimal, born: timestamp");
        load(2, "a,n,born", "K,1,d1", "L,1.5,d1 08:00:00");

        assertThat(history("n, born"))
                .containsExactly("K | d1 | 1 | d1", "L | d1 | 1 | d1", "L | d2 | 1.5 | d1 08:00:00");
        edit("born: timestamp", "born: date");
        assertThat(refusal(3)).contains("DV101", "born");
    }

    @Test
    void aSatellitesViewsKeepTheirGrantsWhenItsColumnsChange() {
        String model = vault(
                "columns: {n: integer}",
                "satellites: {sat: {parent: hub_a, source: s, clusterBy: [n], attributes: [n]}}");
        try (TestProject served = TestProject.in(Layout.POSTGRESQL)) {
            served.write("v.hdv", model).write("s.csv", "a,n,v\nK,1,x\n").update(day(1));
            served.execute("dv", "grant select on all tables in schema raw_vault to public");
            served.edit("v.hdv", "attributes: [n]", "attributes: [v, n]")
                    .edit("v.hdv", "n: integer", "n: decimal")
                    .update(day(2));

            assertThat(
                            served.rows(
                                    "dv",
                                    "select table_name from information_schema.table_privileges where table_schema = 'raw_vault' and grantee = 'PUBLIC'"))
                    .contains("sat", "sat_history", "sat_current");
        }
    }

    @Test
    void whateverWouldCorruptHistoryIsFoundByTheCheck() {
        model("delivery: full", LINK + """
                satellites: {sat: {parent: hub_a, source: s, attributes: [v, b]}}
                snapshots: {snap: {source: s, uniqueKey: [a]}}""");
        load(1, "a,b,v", "K,L,x");
        String loaded = project.read("v.hdv");
        Map<String, List<String>> changes = Map.of(
                "hash recipe", List.of("format: 1", "format: 1\nhashing: {algorithm: md5}"),
                "standard columns", List.of("format: 1", "format: 1\ncolumns: {loadDate: ldts}"),
                "hashdiff column", List.of("[v, b]", "[v, b], hashDiff: hd"),
                "comparison of keys", List.of("businessKeys: [a]", "businessKeys: [a], caseSensitive: true"),
                "business key", List.of("businessKeys: [a]", "businessKeys: [a, v]"),
                "a_hk on hub_a, b_hk on hub_b", List.of("a_hk: hub_a, b_hk: hub_b", "b_hk: hub_b, a_hk: hub_a"),
                "parent", List.of("parent: hub_a", "parent: hub_b"),
                "kind", List.of("parent: hub_a", "parent: hub_a, kind: multi-active"),
                "unique key", List.of("uniqueKey: [a]", "uniqueKey: [b]"),
                "open end", List.of("uniqueKey: [a]", "uniqueKey: [a], openEnd: null"));

        changes.forEach((named, change) -> {
            project.write("v.hdv", loaded.replace(change.get(0), change.get(1)));
            assertThat(project.check())
                    .as(named)
                    .anyMatch(finding ->
                            finding.code().equals("DV100") && finding.message().contains(named));
        });
    }

    @Test
    void aKeyColumnMayNotChangeItsSpellingUnnoticed() {
        model("columns: {b: date}", LINK);
        load(1, "a,b", "007,d1");
        edit("b: date", "a: integer, b: timestamp");

        assertThat(project.check())
                .extracting(finding ->
                        finding.code() + " " + finding.place().object().orElseThrow())
                .containsExactly("DV104 hub_b");

        edit("b: timestamp", "b: date");
        assertThat(refusal(2)).contains("hub_a hashed s.a as text", "007");
    }

    @Test
    void aKeyColumnMayChangeItsTypeWhereNoKeyIsRespelled() {
        model("", LINK);
        load(1, "a,b", "7,K");
        edit("s*.csv,", "s*.csv, columns: {a: integer}");
        load(2, "a,b", "007,K");
        assertThat(rows("select a from raw_vault.hub_a where run_id > 0")).containsExactly("7");

        edit("a: integer", "a: text");
        assertThat(refusal(3)).contains("hub_a hashed s.a as integer", "007");
        edit("a: text", "a: date");
        assertThat(refusal(3)).contains("DV104");
    }

    @ParameterizedTest
    @ValueSource(strings = {"invalidate", "ignore"})
    void whatWasDeletedStaysDeletedWhenHardDeletesChanges(String later) {
        model(
                "delivery: full",
                "snapshots: {snap: {source: s, uniqueKey: [a], attributes: [v], hardDeletes: invalidate}}");
        load(1, "a,v", "K,1", "L,1", "M,1");
        load(2, "a,v", "K,1", "L,1");
        edit("invalidate", "new-record");
        load(3, "a,v", "K,1");
        edit("new-record", later);
        load(4, "a,v", "K,2");
        assertThat(rows("select a, v from raw_vault.snap_current")).containsExactly("K | 2");

        load(5, "a,v", "K,2", "L,1");
        assertThat(rows("select a, valid_from, valid_to, is_deleted from raw_vault.snap order by 1, 2"))
                .containsExactly(
                        "K | d1 | d4 | false",
                        "K | d4 | open | false",
                        "L | d1 | d3 | false",
                        "L | d3 | d5 | true",
                        "L | d5 | open | false",
                        "M | d1 | d2 | false");
    }

    @Test
    void aRunOfOneTableCreatesNoOtherAndStillRefusesANarrowerType() {
        project.execute("dv", "create table numbers as select 7 as a, 1 as n");
        model(
                "columns: {v: integer}",
                "satellites: {sat: {parent: hub_a, source: s, attributes: [v]}, sat_n: {parent: hub_a, source: t, attributes: [n]}}");
        edit("sources:", "sources:\n  t: {table: numbers}");
        deliver("a,v", "K,1");
        project.update(TestProject.at(day(1)).withSource(Name.of("s")));
        load(2);
        assertThat(rows("select n + 1 from raw_vault.sat_n_current")).containsExactly("2");

        edit("v: integer", "v: boolean");
        assertThat(project.failure(TestProject.at(day(3)).withSource(Name.of("s"))))
                .contains("DV101")
                .doesNotContain("DV104");
    }

    @Test
    void rowsThatStayUnderAFormerNameAreWarnedOf() {
        model("", "satellites: {sat: {parent: hub_a, source: s}, copy: {parent: hub_a, source: s}}");
        load(1, "a", "K");
        model("", "satellites: {copy: {formerly: sat, parent: hub_a, source: s}}");
        assertThat(project.check()).extracting(Finding::code).contains("DV102");
    }

    @Test
    void tablesThatNeverHadRowsMayChangeInEveryWay() {
        satellite("columns: {v: integer}", "attributes: [v]");
        refusal(1, "a,b,v", "K,L,many");
        satellite("", "attributes: [v]");
        edit("businessKeys: [a]", "businessKeys: [a, b]");
        project.append("v.hdv", "hashing: {algorithm: md5}\n");
        load(2);

        assertThat(history("v")).containsExactly("K | d2 | many");
        assertThat(project.verify()).isEmpty();
    }

    @Test
    void withoutDdlAColumnThatWasAddedByHandWillDo() {
        satellite("loadDate: at", "attributes: [v], hashDiff: hd");
        load(11, "a,at,v,w", "K,d1,x,1");
        edit("[v]", "[v, w]");
        assertThat(project.failure(TestProject.at(day(12)).withNoDdl(true))).contains("add column w");

        project.execute("dv", "alter table raw_vault.sat add column w text");
        project.update(TestProject.at(day(13)).withNoDdl(true));
        load(14);
        assertThat(history("w")).containsExactly("K | d1 | NULL", "K | d1+1 | 1");
    }

    @Test
    void afterCreateRunsOnce() {
        String engine = project.dialect("dv").engine().text();
        satellite(
                "",
                "attributes: [v], clusterBy: [v], afterCreate: {%s: ['create table raw_vault.made as select count(*) as n from raw_vault.sat']}"
                        .formatted(engine));
        load(1, "a,v", "K,x");
        edit("clusterBy: [v]", "clusterBy: [load_ts]");
        load(2);

        assertThat(rows("select n from raw_vault.made")).containsExactly("1");
    }

    @Test
    void aTableThatWasDroppedByHandStartsAfresh() {
        satellite("loadDate: at, delivery: full", "kind: status");
        load(11, "a,at", "K,d1", "L,d2", "L,d3");
        List<String> before = history("is_deleted");
        project.execute(
                "dv", "drop view raw_vault.sat_history", "drop view raw_vault.sat_current", "drop table raw_vault.sat");
        load(12);

        assertThat(history("is_deleted")).isEqualTo(before).contains("K | d2 | true");
    }

    /** Updates with the rows so far and some more. */
    private void more(int day, String... lines) {
        load(day, project.read("s.csv") + String.join("\n", lines));
    }
}
