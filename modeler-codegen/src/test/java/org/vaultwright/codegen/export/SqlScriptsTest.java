package org.vaultwright.codegen.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.codegen.export.dbt.DbtProject;
import org.vaultwright.codegen.export.lineage.ColumnLineage;
import org.vaultwright.codegen.export.lineage.OpenLineageEvents;
import org.vaultwright.codegen.export.script.SqlScripts;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.ResolvedConnection;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.run.Connector;
import org.vaultwright.core.run.Connectors;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.sample.Sample;

class SqlScriptsTest {
    private static final String ENGINES = "org.vaultwright.codegen.Layout#engines";
    private static final String RUN = "out/run.sh";

    private static Export export(TestProject project, String... targets) {
        Export export = SqlScripts.of(Club.request(project, targets));
        new ExportFolder(project.root().resolve("out"), "sql").write(export);
        return export;
    }

    private static TestProject people(Layout layout, String source) {
        return TestProject.in(layout).write("people.hdv", """
                format: 1
                connection: dv
                sources:
                  people: {%s}
                hubs:
                  hub_person: {businessKeys: [id], feeds: [{source: people}]}
                satellites:
                  sat_person: {parent: hub_person, source: people, attributes: [score]}
                """.formatted(source));
    }

    private static TestProject peopleInATable(Layout layout) {
        return people(layout, "table: crm.people, loadDate: seen")
                .execute(
                        "dv",
                        "create schema crm",
                        "create table crm.people (id text, score bigint, city text, seen timestamp)",
                        "insert into crm.people values ('a', 1, 'Rome', '2024-01-01')");
    }

    @ParameterizedTest
    @MethodSource(ENGINES)
    void twoRunsLeaveWhatTwoUpdatesDo(Layout layout) {
        try (TestProject project = Club.in(layout)) {
            export(project);
            Shell shell = new Shell(project);
            shell.run(RUN, "create");
            shell.run(RUN, Club.FIRST);
            Club.deliverAgain(project);
            shell.run(RUN, Club.SECOND);

            Club.assertLoadedAsByUpdate(project);
            Map<String, List<String>> loaded = Club.contents(project);
            project.update(Club.SECOND);
            shell.run(RUN, Club.SECOND);
            assertThat(Club.contents(project)).isEqualTo(loaded);
        }
    }

    @ParameterizedTest
    @MethodSource(ENGINES)
    void aGuardStopsTheRunBeforeAnyRowHasChangedAndTheNextOneLoads(Layout layout) {
        try (TestProject project = peopleInATable(layout)) {
            export(project);
            Shell shell = new Shell(project);
            assertThat(shell.failure(RUN)).contains("The tables of people.hdv have not been created");
            shell.run(RUN, "create");
            project.execute("dv", "insert into crm.people values ('a', 2, 'Rome', '2024-01-01')");

            assertThat(shell.failure(RUN)).contains("The source people", "sat_person", "Rows: 2", "badRows: reject");
            assertThat(project.rows("select id from raw_vault.hub_person where run_id > 0"))
                    .isEmpty();

            project.execute("dv", "delete from crm.people where score = 1");
            shell.run(RUN);
            assertThat(project.rows("select score from raw_vault.sat_person_current"))
                    .containsExactly("2");
            assertThat(shell.failure(RUN, "2024-02-01")).contains("earlier than the last run of people.hdv");
            assertThat(shell.failure(RUN, "'; drop table crm.people; --")).contains("Usage");
        }
    }

    @ParameterizedTest
    @EnumSource(Sample.class)
    void eachSampleLoadsAsByAnUpdate(Sample sample) throws IOException {
        try (TestProject scripted = TestProject.in(Layout.DUCKDB);
                TestProject updated = TestProject.in(Layout.DUCKDB)) {
            sample.copyTo(scripted.delete("vaultwright.yaml").root());
            sample.copyTo(updated.delete("vaultwright.yaml").root());
            export(scripted);
            new Shell(scripted).run(RUN, "create");
            new Shell(scripted).run(RUN, "2024-07-01");
            updated.update("2024-07-01");
            assertThat(Club.contents(scripted)).isNotEmpty().isEqualTo(Club.contents(updated));
        }
    }

    @ParameterizedTest
    @MethodSource(ENGINES)
    void aScriptBlanksWhoIsErasedAndFillsTheArchive(Layout layout) {
        try (TestProject project = peopleInATable(layout)) {
            project.edit("people.hdv", "[score]", "[score, {name: city, personal: true}]")
                    .edit("people.hdv", "seen", "seen, archive: true");
            export(project);
            Shell shell = new Shell(project);
            shell.run(RUN, "create");
            shell.run(RUN, "2024-01-02");
            project.correct(
                    "2024-01-03",
                    new Correction.Erase(Path.of("people.hdv"), Name.of("hub_person"), List.of(List.of("a"))));
            project.execute(
                    "dv",
                    "insert into crm.people values ('a', 2, 'Oslo', '2024-01-04'), ('b', 3, 'Bern', '2024-01-04')");

            shell.run(RUN, "2024-01-05");

            assertThat(project.rows("select score, city from raw_vault.sat_person_history order by 1"))
                    .containsExactly("1 | NULL", "2 | NULL", "3 | Bern");
            assertThat(project.rows("select row_data from raw_vault.vw_archive_people")
                            .toString())
                    .contains("Bern")
                    .doesNotContain("Rome", "Oslo");
        }
    }

    @Test
    void laterFilesMayBeSavedAsPeopleSaveThem() {
        try (TestProject project = people(Layout.DUCKDB, "file: '*.csv'").write("a.csv", "id,score\na,1\n")) {
            export(project);
            project.write("b.csv", "\ufeff Score , ID ,more\r\n 2 ,b,\r\n\r\n\"\",c,\r\n")
                    .write("c.csv", "id,score")
                    .write("~$a.csv", "id,score\nlock,0\n")
                    .write("d.csv", "id,score\n#d,'4'");
            new Shell(project).run(RUN, "create");
            new Shell(project).run(RUN);
            assertThat(
                            project.rows(
                                    "select id, '[' || score || ']' from raw_vault.sat_person_current join raw_vault.hub_person using (person_hk) order by id"))
                    .containsExactly("#d | ['4']", "a | [1]", "b | [ 2 ]", "c | NULL");
            project.write("e.csv", "id,score\ne,5\nid,score\nf,6\n");
            assertThat(new Shell(project).failure(RUN)).contains("e.csv", "repeats its header");
        }
    }

    @Test
    void scriptsRefuseTablesOfAnotherVersionOfTheModel() {
        try (TestProject project = peopleInATable(Layout.chosen())) {
            project.update("2024-01-02");
            project.edit("people.hdv", "[score]", "[score, city]");
            Shell shell = new Shell(project);
            export(project);
            assertThat(shell.failure(RUN)).contains("made for another version");
            assertThat(shell.failure(RUN, "create")).contains("not made for this version");

            project.execute("dv", "insert into crm.people values ('a', 1, 'Oslo', '2024-01-03')")
                    .update("2024-01-03");
            assertThat(shell.failure(RUN)).contains("gained columns at other times");

            assertThat(export(project).notes()).singleElement().asString().contains("fits only the database");
            project.execute("dv", "insert into crm.people values ('a', 1, 'Bern', '2024-01-04')");
            shell.run(RUN);
            assertThat(project.rows("select city from raw_vault.sat_person where run_id > 0 order by load_ts"))
                    .containsExactly("NULL", "Oslo", "Bern");
        }
    }

    @Test
    void aScriptTakesTheLockOfAnUpdate() throws Exception {
        try (TestProject project = peopleInATable(Layout.POSTGRESQL)) {
            export(project);
            ConnectionSettings settings = project.workspace()
                    .resolved()
                    .connection(Name.of("dv"))
                    .orElseThrow()
                    .settings();
            try (Connector.Lock held = Connectors.named(Name.of("postgresql"))
                    .orElseThrow()
                    .lock(settings, Set.of(Name.of("raw_vault")))
                    .orElseThrow()) {
                assertThat(new Shell(project).failure(RUN)).contains("Another update of this schema is running");
                assertThat(held.isHeld()).isTrue();
            }
        }
    }

    @Test
    void rowsOfASecondDatabaseCrossExactly() {
        try (TestProject project = people(Layout.MIXED, "table: people, connection: dv")) {
            project.edit("people.hdv", "connection: dv\n", "connection: bv\n")
                    .execute(
                            "dv",
                            "create table people (id text, score text)",
                            "insert into people values ('a', ''), ('b', null), ('c', E'x,\"y\"\\n\\\\.\\nz ')");
            export(project);
            new Shell(project).run(RUN, "create");
            new Shell(project).run(RUN);
            assertThat(
                            project.rows(
                                    "bv",
                                    "select score from raw_vault.sat_person join raw_vault.hub_person using (person_hk) where id is not null order by id"))
                    .containsExactly("", "NULL", "x,\"y\"\n\\.\nz ");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json", "parquet"})
    void aLaterFileThatLacksAColumnStopsTheRun(String kind) {
        try (TestProject project = people(Layout.DUCKDB, "file: 'in [1]/p*." + kind + "'")) {
            project.write("in [1]/.keep", "");
            String copy = "copy (select %s) to '" + project.root() + "/in [1]/p%s." + kind + "'";
            project.execute("dv", copy.formatted("'a' as id, 7 as score", 1));
            export(project);
            Shell shell = new Shell(project);
            shell.run(RUN, "create");
            shell.run(RUN);
            project.execute("dv", copy.formatted("'b' as id, 8 as points", 2));

            assertThat(shell.failure(RUN)).contains("p2." + kind, "score");
            assertThat(project.rows("select score from raw_vault.sat_person_current"))
                    .containsExactly("7");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            file: p.csv                         | Report;id,score;a,1             | header on the first line
            file: p.csv, columns: {score: date} | id,score;a,01/02/2024;b,13/02/2024 | Set csv.dateFormat
            file: other.csv                     | id,score;a,1                    | can't be read
            """)
    void aSourceThatNeedsAnInspectionIsRefusedByName(String source, String lines, String reason) {
        try (TestProject project = people(Layout.DUCKDB, source).write("p.csv", lines.replace(';', '\n'))) {
            assertThatThrownBy(() -> export(project))
                    .isInstanceOf(Failure.class)
                    .hasMessageContainingAll("the source people of people.hdv", reason);
            assertThat(project.root().resolve("out")).doesNotExist();
        }
    }

    @Test
    void aBusinessVaultInAnotherDatabaseIsRefusedByName() {
        try (TestProject project = Club.in(Layout.SPLIT)) {
            assertThatThrownBy(() -> export(project))
                    .hasMessageContaining("club.hbv reads club.hdv from another database");
            assertThat(export(project, "club.hdv").files()).containsKey("3-update.sql");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "snowflake"})
    void noExportHoldsASecret(String engine) {
        try (TestProject project = Club.in(Layout.DUCKDB)) {
            // The secrets are put in after the look at the sources, so that no server is asked.
            PlanRequest local = project.workspace()
                    .preview(List.of(), UpdateOptions.DEFAULT, Name.of(engine))
                    .request();
            ResolvedProject moved = local.project();
            List<ResolvedConnection> connections = moved.connections().stream()
                    .map(each -> new ResolvedConnection(
                            each.settings()
                                    .withPassword("hunter2")
                                    .withToken("hunter2")
                                    .withPrivateKeyPassword("hunter2")
                                    .withUser("loader")
                                    .withProperties(List.of(
                                            new ConnectionSettings.Property("sslpassword", "hunter2"),
                                            new ConnectionSettings.Property("sslmode", "require"))),
                            each.place(),
                            false,
                            List.of()))
                    .toList();
            ResolvedProject secret =
                    new ResolvedProject(moved.project(), moved.surroundings(), connections, moved.models(), List.of());
            PlanRequest request =
                    new PlanRequest(secret, local.targets(), local.options(), local.runTime(), local.inspection());

            Export scripts = SqlScripts.of(request);
            Export events = new OpenLineageEvents(secret, new ColumnLineage(secret, secret.models()), Instant.EPOCH)
                    .of(secret.models());

            assertThat(List.of(scripts, DbtProject.of(request), events))
                    .allSatisfy(
                            export -> assertThat(export.files().values()).noneMatch(text -> text.contains("hunter2")));
            assertThat(scripts.files().get("run.sh"))
                    .contains(engine.equals("snowflake") ? "snow sql" : "PGSSLMODE=require");
        }
    }
}
