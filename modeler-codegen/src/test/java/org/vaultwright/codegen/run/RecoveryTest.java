package org.vaultwright.codegen.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.vaultwright.codegen.TestProject.at;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.update.RunEvent;
import org.vaultwright.core.run.update.RunReport;

/** Whatever stops a run, the next one leaves the tables of an undisturbed run. */
class RecoveryTest {
    private static final int POINTS = Integer.getInteger("vaultwright.kills", 2);
    private static final String FIRST = "2024-01-03";
    private static final String SECOND = "2024-01-06";

    private static TestProject project(Layout layout) {
        return TestProject.in(layout)
                .write("v.hdv", """
                        format: 1
                        connection: dv
                        sources:
                          crm: {file: crm*.csv, loadDate: day, delivery: full, badRows: reject, columns: {score: integer}}
                          same: {file: same*.csv}
                        hubs:
                          hub_c: {businessKeys: [id], feeds: [{source: crm}]}
                        links:
                          sal_c:
                            ends: {master_hk: hub_c, duplicate_hk: hub_c}
                            feeds: [{source: same, keys: {master_hk: [a], duplicate_hk: [b]}}]
                        satellites:
                          sat_c: {parent: hub_c, source: crm, attributes: [name, score]}
                          sat_gone: {parent: hub_c, source: crm, kind: status}
                        snapshots:
                          scores: {source: crm, uniqueKey: [id], hardDeletes: invalidate}
                        """)
                .write("v.hbv", """
                        format: 1
                        vault: v.hdv
                        connection: bv
                        identityMaps:
                          idm: {hub: hub_c, link: sal_c, master: master_hk, duplicate: duplicate_hk}
                        scd2:
                          customer: {inputs: {sat_c: {deletedBy: sat_gone}}, identityMap: idm}
                        pits:
                          pit_c: {parent: hub_c, satellites: [sat_c]}
                        sqlTables:
                          best: {materialize: table, sql: "select id, max(score) as score from {{ ref('customer') }} group by id"}
                        """)
                .write("crm1.csv", "id,name,score,day\n1,Ana,5,2024-01-01\n2,Bo,7,2024-01-01\n3,Cy,1,2024-01-01\n")
                .write("same1.csv", "a,b\n1,2\n");
    }

    private static TestProject withSecondDelivery(TestProject project) {
        project.update(FIRST);
        return project.write(
                        "crm2.csv",
                        "id,name,score,day\n1,Ana,6,2024-01-04\n2,Bo,7,2024-01-04\n4,Di,2,2024-01-04\n5,Ed,x,2024-01-04\n")
                .write("same2.csv", "a,b\n2,4\n");
    }

    /** Every other point lies in a first load, which also creates the tables. */
    private static TestProject prepared(Layout layout, int point) {
        return point % 2 == 0 ? withSecondDelivery(project(layout)) : project(layout);
    }

    private record Undisturbed(Map<String, List<String>> tables, int steps) {
        static Undisturbed of(Layout layout, int point) {
            try (TestProject project = prepared(layout, point)) {
                int steps = project.update(SECOND).steps();
                return new Undisturbed(project.contents(), steps);
            }
        }

        void isReachedByUpdating(TestProject project) {
            project.update(SECOND);
            assertThat(project.contents()).containsExactlyInAnyOrderEntriesOf(tables);
            assertThat(project.rows("select status from raw_vault.vw_runs")).doesNotContain("running");
            assertThat(Stream.of("dv", "bv").flatMap(name -> project.workspace().tables(Name.of(name)).stream()))
                    .noneMatch(table -> table.name().startsWith("vw_stg"));
        }
    }

    @ParameterizedTest
    @CsvSource({"DUCKDB", "POSTGRESQL"})
    void afterTheProcessIsKilled(Layout layout) throws Exception {
        List<Undisturbed> expected = List.of(Undisturbed.of(layout, 0), Undisturbed.of(layout, 1));
        Random random = new Random(20);
        for (int point = 0; point < POINTS; point++) {
            Undisturbed undisturbed = expected.get(point % 2);
            int step = (int) ((point + random.nextDouble()) / POINTS * (undisturbed.steps() - 1));
            try (TestProject project = prepared(layout, point)) {
                Process process = UpdateProcess.start(project, SECOND);
                try {
                    advance(process, step + 1);
                    Thread.sleep(random.nextInt(12));
                    assertThat(process.isAlive()).isTrue();
                } finally {
                    process.destroyForcibly().waitFor();
                }

                undisturbed.isReachedByUpdating(project);
            }
        }
    }

    /** A correction is made or not made. If it isn't it is made again, and if it is the next update finishes the later layers. */
    @ParameterizedTest
    @CsvSource({"DUCKDB, 0", "POSTGRESQL, 1"})
    void afterACorrectionIsKilled(Layout layout, int which) throws Exception {
        Correction correction = UpdateProcess.CORRECTIONS.get(which);
        Random random = new Random(14);
        Undisturbed undisturbed;
        try (TestProject project = prepared(layout, 0)) {
            project.update(SECOND);
            int steps = project.correct(SECOND, correction).steps();
            undisturbed = new Undisturbed(project.contents(), steps);
        }
        int points = Math.max(2, POINTS / 4);
        for (int point = 0; point < points; point++) {
            try (TestProject project = prepared(layout, 0)) {
                project.update(SECOND);
                Map<String, List<String>> before = project.contents("v.hdv");
                Process process = UpdateProcess.start(project, SECOND, which);
                try {
                    advance(process, 1 + (int) ((point + random.nextDouble()) / points * (undisturbed.steps() - 1)));
                    Thread.sleep(random.nextInt(12));
                } finally {
                    process.destroyForcibly().waitFor();
                }
                if (project.workspace()
                        .history(correction.vault())
                        .corrections()
                        .isEmpty()) {
                    assertThat(project.contents("v.hdv")).isEqualTo(before);
                    project.correct(SECOND, correction);
                }
                project.update(SECOND, "v.hbv");
                assertThat(project.contents()).isEqualTo(undisturbed.tables());
            }
        }
    }

    @Test
    void theNextCommandRemovesTheTemporaryFolderOfAKilledOne() throws Exception {
        try (TestProject project = prepared(Layout.DUCKDB, 0)) {
            project.write("tmp/vaultwright-process-1/lock", "").write("tmp/vaultwright-process-1/rows.csv", "secret");
            project.write("tmp/someone-elses/lock", "");

            Process process = UpdateProcess.start(project, SECOND);
            process.getOutputStream().close();
            process.getInputStream().transferTo(OutputStream.nullOutputStream());

            assertThat(process.waitFor()).isZero();
            assertThat(project.root().resolve("tmp").toFile().list()).containsExactly("someone-elses");
        }
    }

    private static void advance(Process process, int steps) throws IOException {
        BufferedReader started = process.inputReader(StandardCharsets.UTF_8);
        for (int i = 0; i < steps; i++) {
            assertThat(started.readLine())
                    .isIn(Stream.of(Phase.values()).map(Phase::name).toList());
            process.getOutputStream().write(0);
            process.getOutputStream().flush();
        }
    }

    @ParameterizedTest
    @CsvSource({"DUCKDB", "POSTGRESQL"})
    void aSecondUpdateAtTheSameTimeIsRefused(Layout layout) throws Exception {
        try (TestProject project = project(layout)) {
            Process process = UpdateProcess.start(project, SECOND);
            try {
                advance(process, 5);

                assertThat(project.failure(SECOND)).contains("Another update is already running");

                process.getOutputStream().close();
                assertThat(process.waitFor()).isZero();
            } finally {
                process.destroyForcibly();
            }
            assertThat(project.contents()).isEqualTo(Undisturbed.of(layout, 1).tables());
            assertThat(project.rows("select status from raw_vault.vw_runs")).containsExactly("succeeded");
        }
    }

    @ParameterizedTest
    @CsvSource({"DUCKDB", "MIXED"})
    void afterItIsCancelledHalfway(Layout layout) {
        try (TestProject project = prepared(layout, 0)) {
            Cancellation cancellation = new Cancellation();
            RunReport report = project.workspace().under(cancellation).update(List.of(), at(SECOND), event -> {
                if (event instanceof RunEvent.Done done && done.step().phase() == Phase.LOAD) {
                    assertThat(project.failure(SECOND)).contains("already running");
                    cancellation.cancel();
                }
            });

            assertThat(report.cancelled()).isTrue();
            assertThat(report.failures()).isEmpty();
            assertThat(project.rows(RunTest.RUNS)).endsWith("2 | failed | true | true");
            assertThat(TestProject.notices(project.update(SECOND, "v.hbv"))).contains("failed");
            Undisturbed.of(layout, 0).isReachedByUpdating(project);
        }
    }

    @Test
    void aStepThatLosesTheLockWhileItRunsIsUndone() {
        try (TestProject project = RunTest.project(Layout.POSTGRESQL)) {
            project.update(FIRST);
            project.append("crm.csv", "3,Cy,9\n")
                    .execute(
                            "dv",
                            """
                    create function cut() returns trigger language plpgsql as $$ begin
                      perform pg_terminate_backend(pid, 5000) from pg_locks
                      where locktype = 'advisory' and database = (select oid from pg_database where datname = current_database());
                      return null;
                    end $$""",
                            "create trigger cut after insert on raw_vault.sat_customer execute function cut()");

            assertThat(project.failure(SECOND)).contains("lock was lost");
            assertThat(project.rows("select name from raw_vault.sat_customer")).doesNotContain("Cy");
        }
    }

    /** The first case loses every session, and the second only the one that holds the lock. */
    @ParameterizedTest
    @ValueSource(strings = {"true", "pid in (select pid from pg_locks where locktype = 'advisory')"})
    void afterTheConnectionIsLost(String victims) {
        try (TestProject project = prepared(Layout.POSTGRESQL, 0)) {
            RunReport report = project.workspace().update(List.of(), at(SECOND), event -> {
                if (event instanceof RunEvent.Done done && done.step().phase() == Phase.BEGIN) {
                    project.execute("dv", """
                            select pg_terminate_backend(pid, 5000) from pg_stat_activity
                            where datname = current_database() and pid <> pg_backend_pid() and\s""" + victims);
                }
            });

            assertThat(report.failureText()).contains("was lost");
            Undisturbed.of(Layout.POSTGRESQL, 0).isReachedByUpdating(project);
            assertThat(project.rows(RunTest.RUNS)).contains("2 | abandoned | true | true");
        }
    }
}
