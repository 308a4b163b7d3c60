package org.vaultwright.codegen.correct;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.run.Databases;

class RestateTest extends CorrectionTestBase {
    private static final String BY_NAME = "file: s_*.csv, loadDate: {fileName: yyyyMMdd}";

    RestateTest(Layout layout) {
        super(layout);
    }

    @Test
    void aFileThatIsLeftOutStaysOutUntilAnUndo() {
        satellite(BY_NAME, "a");
        project.write("s_20240101.csv", "id,a\nK,1\n")
                .write("s_20240102.csv", "id,a\nK,2\nX,2\n")
                .update(day(2));
        project.write("s_20240103.csv", "no such\0header");

        project.correct(day(3), restate().withWithout(List.of("s_20240102.csv", "s_20240103.csv")));
        project.update(day(4));
        assertThat(versions("sat", "a")).containsExactly("K | 1 | 1");
        assertThat(project.rows("select id from raw_vault.hub_c where run_id > 0"))
                .containsExactly("K");

        project.correct(day(5), undo(null));
        assertThat(versions("sat", "a")).containsExactly("K | 1 | 1", "K | 2 | 2", "X | 2 | 2");
    }

    @Test
    void aMissingDeliveryIsListedOrDropped() {
        satellite(BY_NAME, "a");
        project.write("s_20240101.csv", "id,a\nK,1\n")
                .write("s_20240102.csv", "id,a\nK,2\n")
                .write("s_20240103.csv", "id,a\nK,1\n")
                .update(day(3));
        project.delete("s_20240102.csv");

        assertThat(project.refusal(day(4), restate()))
                .contains("s_20240102.csv")
                .doesNotContain("s_20240101.csv");
        project.correct(day(4), restate().withDropMissing(true));
        project.correct(day(5), restate());

        assertThat(versions("sat", "a")).containsExactly("K | 1 | 1");
    }

    @Test
    void aTableIsAtHandWhileItHasTheRowsThatWereLoaded() {
        satellite("table: feed, loadDate: sent", "a");
        project.execute("dv", "create table feed as select 'K' as id, 'one' as a, timestamp '2024-01-01' as sent")
                .update(day(1));
        project.execute("dv", "insert into feed values ('K', 'tow', timestamp '2024-01-02')")
                .update(day(2));
        project.execute("dv", "update feed set a = 'two' where a = 'tow'", "delete from feed where a = 'one'");

        assertThat(project.failure(day(3))).contains("restate --source s");
        assertThat(project.refusal(day(3), restate())).contains("aren't at hand", "2024-01-01");
        project.correct(day(3), restate().withFrom(Moment.parse(day(2)).orElseThrow()));
        project.update(day(4));

        assertThat(versions("sat", "a")).containsExactly("K | 1 | one", "K | 2 | two");
    }

    @Test
    void storedLoadDatesStandForTheDeliveriesOfTheFirstRelease() {
        satellite(BY_NAME, "a");
        project.write("s_20240101.csv", "id,a\nK,1\n")
                .write("s_20240103.csv", "id,a\nK,3\n")
                .update(day(3));
        project.execute(
                "dv", "drop table raw_vault.vw_deliveries", "delete from raw_vault.vw_facts where fact like '%_of_s'");
        project.delete("s_20240101.csv").write("s_20240102.csv", "id,a\nK,2\n");

        assertThat(project.refusal(
                        day(4), restate().withFrom(Moment.parse(day(1)).orElseThrow())))
                .contains("load_date: 2024-01-01");
        project.correct(day(4), restate());

        assertThat(versions("sat", "a")).containsExactly("K | 1 | 1", "K | 2 | 2", "K | 3 | 3");
    }

    @Test
    void anArchivedRowThatWasDeliveredTwiceGoesAndComesBack() {
        satellite("file: s.csv, archive: true, where: \"id <> 'K'\"", "a");
        load(1, "id,a", "K,1", "K,1", "L,1");
        load(2, "id,a", "K,2", "K,2", "L,1");
        load(3, "id,a", "K,1", "K,1", "L,1");
        load(4, "id,a", "K,1", "L,2");

        project.edit("v.hdv", ", where: \"id <> 'K'\"", "").correct(day(5), restate());

        assertThat(versions("sat", "a"))
                .containsExactly("K | 1 | 1", "K | 2 | 2", "K | 3 | 1", "L | 1 | 1", "L | 4 | 2");
    }

    @Test
    void anArchiveKeepsEachRowOnceWithWhatTheSourceLeavesOut() {
        satellite(
                "file: s.csv, archive: {except: [secret]}, where: \"id <> 'L'\", columns: {n: \"decimal(10,2)\"}, csv: {decimalMark: ','}",
                "n");
        load(1, "id;n;b;secret", "K;1,50;x;s1", "L;2,00;y;s2");
        load(2, "id;n;b;secret", "K;1,75;x;s3", "L;2,00;y;s4");
        load(3, "id;n;b;secret", "K;1,50;x;s5", "L;2,00;y;s6");
        assertThat(project.rows("select row_data from raw_vault.vw_archive_s where row_data is not null"))
                .hasSize(3)
                .noneMatch(row -> row.contains("secret"));

        project.edit("v.hdv", "where: \"id <> 'L'\", ", "").correct(day(4), restate());

        assertThat(versions("sat", "n")).containsExactly("K | 1 | 1.5", "K | 2 | 1.75", "K | 3 | 1.5", "L | 1 | 2");
    }

    @Test
    void anArchivedTableGivesANewSatelliteAndANewAttributeTheirValues() {
        satellite("table: feed, archive: true, where: amount > 0", "a");
        project.execute("dv", """
                create table feed as
                select 'K' as id, 'x' as a, cast(12345678901234567.89 as decimal(20,2)) as amount, timestamp '2020-02-02 03:04:05.678901' as seen""").update(day(1));
        project.execute("dv", "update feed set amount = 1").update(day(2));
        project.execute("dv", "update feed set id = 'L'");

        project.edit("v.hdv", "[a]}", "[a, seen]}\n  sat_new: {parent: hub_c, source: s, attributes: [amount]}")
                .update(day(3));

        assertThat(versions("sat_new", "amount"))
                .containsExactly("K | 1 | 12345678901234567.89", "K | 2 | 1", "L | 3 | 1");
        assertThat(versions("sat", "seen"))
                .containsExactly(
                        "K | 1 | NULL", "K | 2 | 2020-02-02 03:04:05.678901", "L | 3 | 2020-02-02 03:04:05.678901");
    }

    @Test
    void anArchiveStandsInForDatedFilesThatAreGone() {
        satellite(BY_NAME + ", archive: true", "a");
        project.write("s_20240101.csv", "id,a\nK,1\nL,1\n")
                .write("s_20240103.csv", "id,a\nK,3\nL,1\n")
                .write("s_20240104.csv", "id,a\nK,1\n")
                .update(day(4));
        Stream.of("s_20240101.csv", "s_20240103.csv", "s_20240104.csv").forEach(project::delete);

        project.write("s_20240102.csv", "id,a\nL,2\n").correct(day(5), restate());
        project.delete("s_20240102.csv").correct(day(6), restate());

        assertThat(versions("sat", "a"))
                .containsExactly("K | 1 | 1", "K | 3 | 3", "K | 4 | 1", "L | 1 | 1", "L | 2 | 2", "L | 3 | 1");
    }

    @Test
    void aHistoryIsLoadedByARestatementAndStartsNewTables() {
        satellite("file: s.csv, delivery: full", "a");
        project.append("v.hdv", "  sts: {parent: hub_c, source: s, kind: status}\n");
        load(10, "id,a,b", "K,1,x");
        project.execute(
                "dv",
                "create table old as select 'K' as id, '1' as a, 'w' as b, date '2024-01-02' as saved union all select 'L', '2', 'v', date '2024-01-02'");
        project.edit("v.hdv", "full}", "full, history: old}\n  old: {table: old, loadDate: saved}");

        assertThat(project.failure(day(11))).contains("DV107", "restate --source s");
        project.correct(day(11), restate());
        project.append("v.hdv", "  sat_b: {parent: hub_c, source: s, attributes: [b]}\n")
                .update(day(12));

        assertThat(versions("sat", "a, s.record_source")).containsExactly("K | 2 | 1 | old", "L | 2 | 2 | old");
        assertThat(versions("sts", "is_deleted")).containsExactly("K | 2 | false", "L | 2 | false", "L | 10 | true");
        assertThat(versions("sat_b", "b")).containsExactly("K | 2 | w", "K | 12 | x", "L | 2 | v");
    }

    @Test
    void aRunThatWasCutOffLeavesNoSeam() {
        satellite("file: s.csv", "a");
        project.append(
                "v.hdv",
                "  sat_b: {parent: hub_c, source: s, attributes: [b]}\nsnapshots: {snap: {source: s, uniqueKey: [id]}}\n");
        load(1, "id,a,b", "K,1,1");
        project.write("s.csv", "id,a,b\nK,2,2\n");
        List<Step> steps = project.workspace()
                .preview(List.of(), TestProject.at(day(2)), null)
                .plan()
                .steps();
        try (Databases databases = project.writing()) {
            steps.stream()
                    .filter(step ->
                            step.phase().compareTo(Phase.LOAD) <= 0 && step.action() instanceof StepAction.Execute)
                    .filter(step ->
                            !step.title().equals("Load sat_b") && !step.title().startsWith("Record the deliveries"))
                    .forEach(step ->
                            databases.of(Name.of("dv")).execute(step.action().sql()));
        }

        project.update(day(3));

        assertThat(versions("sat", "a")).containsExactly("K | 1 | 1", "K | 3 | 2");
        assertThat(project.rows("select a, valid_from from raw_vault.snap order by 1"))
                .containsExactly("1 | 2024-01-01", "2 | 2024-01-03");
    }
}
