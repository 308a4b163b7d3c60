package org.vaultwright.codegen.vault;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.vaultwright.codegen.SqlPlanner;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.inspect.ModelJob;
import org.vaultwright.core.run.inspect.TargetModels;

class DatedFilesTest extends VaultTestBase {
    private static final String DATED = "loadDate: {fileName: yyyyMMdd}, delivery: full";

    @Test
    void filesThatWereLoadedAreLeftOutAndTheirFullDeliveriesDeleteNothing() {
        satellite(DATED, "kind: status");
        file(1, "K,x", "L,x");
        file(2, "K,x");
        load(9);
        assertThat(filesRead()).isEmpty();

        file(3, "L,x");
        assertThat(filesRead()).containsExactly(3);
        load(10);
        assertThat(history("is_deleted"))
                .containsExactly(
                        "K | d1 | false", "K | d3 | true", "L | d1 | false", "L | d2 | true", "L | d3 | false");
    }

    @Test
    void aBlankFileMayBeTheOnlyOneLeftToRead() {
        satellite(DATED + ", allowEmpty: true", "kind: status");
        file(1, "K,x");
        load(9);
        project.write(name(2), "");
        load(10);

        assertThat(history("is_deleted")).containsExactly("K | d1 | false", "K | d2 | true");
    }

    @Test
    void anOldFileThatChangesOrTurnsUpHasAllReadAgain() {
        satellite(DATED, "attributes: [v]");
        file(1, "K,x");
        file(3, "K,x");
        load(9);
        file(2, "K,x", "new,x");
        load(10);
        assertThat(history("v")).containsExactly("K | d1 | x", "new | d2 | x");

        file(1, "K,y");
        assertThat(refusal(11)).contains("late", "s20240101.csv");
    }

    @Test
    void aNewTableReadsTheOldFilesAndAnEditAppliesOnlyToNewOnes() {
        satellite(DATED + ", where: \"a <> 'L'\"", "attributes: [v]");
        file(1, "K,x", "L,x");
        file(2, "K,y");
        load(9);
        edit("'L'", "'M'");
        load(10);
        edit("{sat: {", "{seen: {parent: hub_a, source: s, kind: record-tracking}, sat: {");
        load(11);

        assertThat(history("v")).containsExactly("K | d1 | x", "K | d2 | y");
        assertThat(rows("select load_ts from raw_vault.seen_history")).containsExactlyInAnyOrder("d1", "d1", "d2");
    }

    @Test
    void aFileFromTheFutureIsLoadedWhenItsDayHasCome() {
        satellite(DATED + ", badRows: reject", "attributes: [v]");
        file(1, "K,x");
        file(5, "K,y");
        load(2);
        file(6, "K,z");
        load(9);

        assertThat(history("v")).containsExactly("K | d1 | x", "K | d5 | y", "K | d6 | z");
    }

    @Test
    void aSourceThatReadsTheClockIsAlwaysReadWhole() {
        satellite(DATED + ", where: \"v > cast(current_date as text)\"", "attributes: [v]");
        file(1, "K,x");
        file(2, "K,y");
        load(9);

        assertThat(filesRead()).containsExactly(1, 2);
    }

    @Test
    void anUpdateDoesNotLookIntoLoadedFilesEvenIfItRebuilds() {
        satellite(DATED, "attributes: [v]");
        file(1, "K,x");
        load(9);
        file(2, "K,y");

        assertThat(filesSpared(TestProject.at(day(10)))).containsExactly(name(1));
        assertThat(filesSpared(TestProject.at(day(10)).withRebuild(true))).containsExactly(name(1));
    }

    @Test
    void theNewestFileIsReadAgainToReportItsRejectedRows() {
        satellite(DATED + ", badRows: reject", "attributes: [v]");
        file(1, "K,x");
        file(2, "K,y", ",z");
        load(9);

        assertThat(filesRead()).containsExactly(2);
    }

    @Test
    void aFileThatIsDatedByAColumnIsLeftOutUntilItChanges() {
        satellite("loadDate: ts", "attributes: [v]");
        project.write(name(1), "a,v,ts\nK,x,2024-01-05\n");
        load(9);
        assertThat(filesRead()).isEmpty();

        project.write(name(2), "a,v,ts\nold,x,2024-01-01\n");
        assertThat(filesRead()).containsExactly(2);
        load(10);
        assertThat(history("v")).containsExactly("K | d5 | x", "old | d1 | x");

        project.write(name(1), "a,v,ts\nK,y,2024-01-05\n");
        assertThat(refusal(11)).contains("late");
    }

    private List<String> filesSpared(UpdateOptions options) {

        ProjectFiles files = ProjectFiles.read(project.root());
        ModelJob job = new ModelJob(
                files,
                RunContext.at(project.root()).withVariables(System.getenv()),
                new SqlPlanner(),
                TargetModels.of(files.project(), files.root(), List.of()),
                new Cancellation());
        try (ModelJob.Look look = job.lookForUpdate(options)) {
            return look.inspection().sources().values().stream()
                    .flatMap(shape -> shape.loaded().stream())
                    .map(FileScan.DataFile::label)
                    .toList();
        }
    }

    private void file(int day, String... rows) {
        project.write(name(day), "a,v\n" + String.join("\n", rows) + "\n");
    }

    private static String name(int day) {
        return "s2024010" + day + ".csv";
    }

    private List<Integer> filesRead() {
        String sql = project.workspace().preview(List.of(), TestProject.at(day(20)), null).plan().steps().stream()
                .flatMap(step -> step.action().sql().stream())
                .collect(joining());
        return IntStream.rangeClosed(1, 9)
                .filter(day -> sql.contains(name(day)))
                .boxed()
                .toList();
    }
}
