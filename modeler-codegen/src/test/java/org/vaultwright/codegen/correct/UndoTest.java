package org.vaultwright.codegen.correct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Correction;

class UndoTest extends CorrectionTestBase {
    UndoTest(Layout layout) {
        super(layout);
    }

    @Test
    void rowsThatWereSetAsideFollowAColumnThatBecomesText() {
        assumeFalse(project.layout() == Layout.REHEARSAL, "Snowflake's columns are made text by hand");
        satellite("file: s.csv, columns: {a: integer}", "a");
        load(1, "id,a", "K,1");
        load(2, "id,a", "K,2");
        project.correct(day(3), undo(null));
        satellite("file: s.csv", "a");
        load(4, "id,a", "K,n/a");

        project.correct(day(5), undo(2L));

        assertThat(versions("sat", "a")).containsExactly("K | 1 | 1", "K | 2 | 2");
    }

    @Test
    void itPassesOverRunsThatChangedNothingAndFreesTheirTime() {
        satellite("file: s.csv, badRows: reject, columns: {n: integer}", "n");
        project.write("v.hbv", "format: 1\nvault: v.hdv\nconnection: bv\nscd2: {c: {inputs: [sat]}}\n");
        load(1, "id,n", "K,1");
        load(20, "id,n", "K,2", "L,many");
        project.update(day(21));

        assertThat(TestProject.notices(project.correct(day(2), undo(null))))
                .contains("loaded by the next update", "s.csv");
        assertThat(project.rows("select count(*) from raw_vault.vw_rejects")).containsExactly("0");
        assertThat(project.rows("select run_id, status from raw_vault.vw_runs order by 1"))
                .containsExactly("1 | succeeded", "2 | undone", "3 | undone", "4 | succeeded");
        load(3, "id,n", "K,3");
        assertThat(versions("sat", "n")).containsExactly("K | 1 | 1", "K | 3 | 3");
        assertThat(project.rows("bv", "select n from business_vault.c order by 1"))
                .containsExactly("1", "3");
    }

    @Test
    void rowsThatWereSetAsideFollowRenamesAndComeBackWhole() {
        satellite("file: s.csv", "a, b");
        load(1, "id,a,b", "K,1,x");
        load(2, "id,a,b", "K,2,y");
        project.correct(day(3), undo(null));
        model(
                "file: s.csv",
                "satellites:\n  renamed: {formerly: sat, parent: hub_c, source: s, attributes: [{name: c, from: a, formerly: a}]}");
        load(4, "id,a,b", "K,3,z");

        project.correct(day(5), undo(2L));

        assertThat(versions("renamed", "c, b")).containsExactly("K | 1 | 1 | x", "K | 2 | 2 | y");
    }

    @Test
    void whatIsNotThereIsRefusedByNameAndTakesNoRunNumber() {
        satellite("file: s.csv", "a");
        assertThat(project.refusal(day(1), undo(null))).contains("never been loaded");
        load(1, "id,a", "K,1");

        assertThat(project.refusal(day(2), undo(7L))).contains("has no run 7");
        assertThat(project.refusal(day(2), restate())).contains("aren't at hand", "s.csv");
        assertThat(project.refusal(day(2), restate().withWithout(List.of("other.csv"))))
                .contains("'other.csv' is neither");
        assertThat(project.refusal(day(2), restate().withSource(Name.of("t")))).contains("There is no source", "'t'");
        assertThat(project.refusal(day(2), erase("K"))).contains("personal");
        assertThat(project.rows("select max(run_id) from raw_vault.vw_facts")).containsExactly("1");
    }

    @Test
    void aSnapshotOfTheFirstReleaseIsReturnedOnlyAsFarAsItsLogGoes() {
        model(
                "file: s.csv, delivery: full",
                "snapshots: {snap: {source: s, uniqueKey: [id], attributes: [a], hardDeletes: invalidate}}");
        project.edit("v.hdv", "[id]}\nsnap", "[id], feeds: [s]}\nsnap");
        load(1, "id,a", "K,1", "L,1");
        load(2, "id,a", "K,2");
        project.execute(
                "dv",
                "drop table raw_vault.vw_versions_snap",
                "delete from raw_vault.vw_facts where fact = 'logged_since'");
        List<String> released = project.contents().get("snap");
        assertThat(project.refusal(day(3), undo(null))).contains("snap can't be returned to before run 2");
        load(3, "id,a", "K,3", "L,3");

        project.correct(day(4), undo(null));

        assertThat(project.contents().get("snap")).isEqualTo(released);
    }

    @Test
    void aHubKeepsTheKeysThatAnotherVaultRefersTo() {
        satellite("file: s.csv", "a");
        project.write(
                "w.hdv",
                "format: 1\nconnection: dv\nuses: [v.hdv]\nsources: {t: {file: t.csv}}\nsatellites: {sat_t: {parent: hub_c, source: t, attributes: [b]}}\n");
        project.write("t.csv", "id,b\nK,1\n");
        load(1, "id,a", "K,1");
        project.write("t.csv", "id,b\nL,1\nN,1\n");
        load(2, "id,a", "L,1", "M,1");
        String keys = "select id from raw_vault.hub_c where run_id > 0 order by 1";

        project.correct(day(3), undo(null));
        assertThat(project.rows(keys)).containsExactly("K", "L", "N");
        project.correct(day(4), new Correction.Undo(Path.of("w.hdv"), null));
        assertThat(project.rows(keys)).containsExactly("K", "L");
        project.correct(day(5), undo(3L));
        assertThat(project.rows(keys)).containsExactly("K", "L", "M");
        assertThat(project.verify()).isEmpty();
    }

    @Test
    void anUndoneMatchLeavesTheIdentityMap() {
        model(
                "file: s.csv",
                "links: {sal: {ends: {m_hk: hub_c, d_hk: hub_c}, feeds: [{source: s, keys: {m_hk: [master], d_hk: [id]}}]}}");
        project.write(
                "v.hbv",
                "format: 1\nvault: v.hdv\nconnection: bv\nidentityMaps: {idm: {hub: hub_c, link: sal, master: m_hk, duplicate: d_hk}}\n");
        load(1, "id,master", "L,K");
        Map<String, List<String>> before = project.contents();
        load(2, "id,master", "M,K", "O,N");

        project.correct(day(3), undo(null));

        assertThat(project.contents()).isEqualTo(before);
    }

    @Test
    void everyTableThatHoldsARunsRowsIsReturned() {
        try (TestProject all =
                RandomDays.project(project.layout(), source -> RandomDays.datedByName(source) + ", badRows: reject")) {
            RandomDays deliveries = new RandomDays(new Random(1));
            for (int day = 1; day <= 3; day++) {
                for (String source : RandomDays.SOURCES) {
                    all.write(RandomDays.fileName(source, day), deliveries.wrong(source, day) + ",,,,x\n");
                }
            }
            all.update(day(9), "v.hdv");

            all.correct(day(10), undo(0L));

            List<String> tables = all.rows("""
                    select table_name from information_schema.tables
                    where table_schema = 'raw_vault' and table_type = 'BASE TABLE' and table_name not like 'vw_aside%'
                      and table_name not in ('vw_runs', 'vw_run_details', 'vw_facts', 'vw_corrections')""");
            assertThat(tables)
                    .hasSizeGreaterThan(20)
                    .allSatisfy(table -> assertThat(all.rows("select * from raw_vault." + table))
                            .as(table)
                            .allMatch(row -> row.contains("SYSTEM")));
        }
    }
}
