package org.vaultwright.codegen.spark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.TimeZone;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.commons.lang3.function.Failable;
import org.apache.hive.jdbc.HiveDriver;
import org.junit.jupiter.api.Test;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.RowSink;
import org.vaultwright.core.run.SchemaLocks;

class SparkConnectionTest {

    @Test
    void timesComeBackAsTheyAreStoredInAnyZoneOfThisMachine() {
        TimeZone own = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
        try (TestProject project = TestProject.in(Layout.SPARK)) {
            assertThat(project.rows("""
                    select timestamp_ntz '2024-03-31 02:30:00.5', timestamp '1582-10-10 01:00:00', date '1582-10-10',
                      cast(null as timestamp), cast(0 as decimal(20,10)), '${x}'"""))
                    .containsExactly("2024-03-31 02:30:00.500000 | 1582-10-10 01:00:00 | 1582-10-10 | NULL | 0 | ${x}");
        } finally {
            TimeZone.setDefault(own);
        }
    }

    @Test
    void aTypedQueryChangesNothing() {
        try (TestProject project = TestProject.in(Layout.SPARK)
                        .execute("dv", "create schema s", "create table s.t as select 1 as n");
                Databases databases = project.writing()) {
            Database database = databases.of(Name.of("dv"));
            for (String sql : List.of(
                    "delete from s.t",
                    "with x as (select 2) insert into s.t select * from x",
                    "with x as (select 2) update s.t set n = 2",
                    "from s.t insert overwrite s.t select 2",
                    "select r'\\', reflect('java.lang.Math', 'abs', -1) -- '",
                    "select \"reflect\"('java.lang.Math', 'abs', -1)",
                    "select transform(n) using 'true' from s.t")) {
                assertThatThrownBy(() -> database.streamUntrusted(sql, new RowSink.Collecting()))
                        .as(sql)
                        .hasMessageMatching("This is read-only.*|This SQL would run a program.*");
            }

            assertThat(project.rows("select n from s.t")).containsExactly("1");
        }
    }

    @Test
    void everyKeywordCanNameAColumn() {
        try (TestProject project = TestProject.in(Layout.SPARK)) {
            List<String> names = project.rows("select lower(keyword) from sql_keywords()").stream()
                    .map(word -> project.dialect("dv").name(Name.of(word)))
                    .toList();
            String columns = names.stream().map(name -> "7 as " + name).collect(joining(", "));

            assertThat(names).hasSizeGreaterThan(300);
            assertThat(project.rows("select %s from (select %s)".formatted(String.join(", ", names), columns)))
                    .containsExactly(String.join(" | ", Collections.nCopies(names.size(), "7")));
        }
    }

    @Test
    void anErrorHasTheEnginesWordsAndNoTrace() {
        try (TestProject project = TestProject.in(Layout.SPARK)) {
            assertThatThrownBy(() -> project.rows("select nope"))
                    .hasMessageMatching("\\[UNRESOLVED_COLUMN\\S*] A column.* `nope` cannot be resolved\\.");
        }
    }

    @Test
    void aBrokenViewHidesNoOtherTable() {
        try (TestProject project = TestProject.in(Layout.SPARK)
                        .execute(
                                "dv",
                                "create schema s",
                                "create table s.a (n decimal(5,2)) using parquet",
                                "create table s.gone (n int) using parquet",
                                "create view s.v as select * from s.gone",
                                "drop table s.gone");
                Databases databases = project.writing()) {
            assertThat(databases.of(Name.of("dv")).columns(Name.of("s")).rows())
                    .map(row -> String.join(" ", row))
                    .containsExactly("a false n decimal 5 2", "v true unreadable unknown 0 0");
        }
    }

    @Test
    void rowsGoUpThroughTheStagingFolderWhichIsLeftEmpty() throws IOException {
        try (TestProject project = TestProject.in(Layout.SPARK)) {
            Path folder = Files.createDirectory(project.root().resolve("uploads"));
            project.edit("vaultwright.yaml", "engine: spark", "engine: spark, stagingFolder: " + folder)
                    .execute("dv", "create schema s", "create table s.t (n bigint, t string) using parquet");
            try (Databases databases = project.writing()) {
                databases
                        .of(Name.of("dv"))
                        .copy(
                                databases.of(Plan.FILE_READER),
                                "select n, case when n > 0 then 'it''s' || chr(10) || repeat('ä\\', 100) end from range(100000) r(n)",
                                List.of(),
                                "s.t",
                                Name.listOf("n", "t"));
            }

            assertThat(project.rows("select count(distinct n), count(t), min(length(t)), max(left(t, 4)) from s.t"))
                    .containsExactly("100000 | 99999 | 205 | it's");
            assertThat(folder).isEmptyDirectory();
        }
    }

    @Test
    void aVaultKeepsNoAttributeInItsLogUnlessItIsClustered() {
        try (TestProject project = TestProject.in(Layout.SPARK)
                .write("crm.csv", "id,email\n1,a@example.com\n")
                .write("v.hdv", """
                        format: 1
                        connection: dv
                        sources:
                          crm: {file: crm.csv}
                        hubs:
                          hub_c: {businessKeys: [id], feeds: [{source: crm}], clusterBy: [id]}
                        satellites:
                          sat_c: {parent: hub_c, source: crm, attributes: [email]}
                        """)) {
            project.update("2024-01-01");

            assertThat(logOf(project, "sat_c")).contains("minValues").doesNotContain("a@example.com");
            assertThat(logOf(project, "hub_c")).containsPattern("minValues[^}]*\"id.\":.\"1");
        }
    }

    private static String logOf(TestProject project, String table) {
        String folder =
                project.rows("describe detail raw_vault." + table).get(0).split(" \\| ", -1)[4];
        return String.join("\n", project.rows("select * from text.`" + folder + "/_delta_log/*.json`"));
    }

    /** A lease that waited for an executor would lapse under a long load. */
    @Test
    void theLeaseNeedsNoExecutor() throws SQLException {
        try (TestProject project = TestProject.in(Layout.SPARK).write("v.hdv", "format: 1\nconnection: dv\n");
                Connection other = new HiveDriver()
                        .connect(
                                "jdbc:hive2://%s:%s/"
                                        .formatted(System.getenv("SPARK_HOST"), System.getenv("SPARK_PORT")),
                                new Properties());
                Statement busy = other.createStatement()) {
            Path begun = project.root().resolve("begun");
            CompletableFuture<?> work =
                    CompletableFuture.runAsync(() -> Failable.run(() -> busy.execute("""
                    select transform(id) using 'touch %s; sleep 30' from range(0, 8, 1, 8)""".formatted(begun))));
            while (!Files.exists(begun) && !work.isDone()) {
                Failable.run(() -> Thread.sleep(100));
            }

            ResolvedProject resolved = project.workspace().resolved();
            SchemaLocks.on(resolved, resolved.models()).close();

            assertThat(work).isNotDone();
            busy.cancel();
        }
    }

    @Test
    void ofSeveralClaimsAtOnceOneWins() {
        try (TestProject project = TestProject.in(Layout.SPARK).write("v.hdv", "format: 1\nconnection: dv\n")) {
            ResolvedProject resolved = project.workspace().resolved();
            SchemaLocks.on(resolved, resolved.models()).close();

            List<SchemaLocks> won = IntStream.range(0, 3)
                    .mapToObj(claim -> CompletableFuture.supplyAsync(
                                    () -> Optional.of(SchemaLocks.on(resolved, resolved.models())),
                                    task -> new Thread(task).start())
                            .exceptionally(refusal -> {
                                assertThat(refusal).hasMessageContaining("Another update is already running");
                                return Optional.empty();
                            }))
                    .toList()
                    .stream()
                    .flatMap(claim -> claim.join().stream())
                    .toList();
            won.forEach(SchemaLocks::close);

            assertThat(won).hasSize(1);
        }
    }
}
