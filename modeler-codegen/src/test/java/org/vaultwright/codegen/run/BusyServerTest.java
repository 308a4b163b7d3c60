package org.vaultwright.codegen.run;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.update.RunEvent;
import org.vaultwright.core.run.update.RunReport;

/** A PostgreSQL server that others use too. */
class BusyServerTest {
    private static final String VAULT = """
            format: 1
            connection: dv
            sources: {s: {file: s.csv}}
            hubs: {hub_c: {businessKeys: [id]}}
            satellites: {sat_c: {parent: hub_c, source: s, attributes: [name]}}
            references: {ref_c: {source: s, keys: [id], attributes: [name]}}
            """;

    private final TestProject project = TestProject.in(Layout.POSTGRESQL)
            .write("v.hdv", VAULT)
            .write(
                    "v.hbv",
                    "format: 1\nvault: v.hdv\nconnection: bv\nscd2: {customer: {inputs: [sat_c]}}\nsqlTables: {one: {sql: select 1 as n, materialize: table}}\n")
            .write("s.csv", "id,name,city\n1,Ana,Oslo\n");

    @AfterEach
    void close() {
        project.close();
    }

    @Test
    void tablesWithoutAReplicaIdentityGetOneWhenTheyArePublished() {
        project.update("2024-01-01");
        Stream.of("raw_vault.vw_runs", "raw_vault.ref_c", "business_vault.customer", "business_vault.one")
                .forEach(table -> project.execute("dv", "alter table " + table + " replica identity default"));
        project.execute("dv", "create publication everything for all tables")
                .write("s.csv", "id,name,city\n1,Anna,Oslo\n")
                .update("2024-01-02");
        project.edit("v.hdv", "source: s, attributes: [name]", "source: s, attributes: [name, city]")
                .update("2024-01-03");
        project.write("s.csv", "id,name,city\n1,Ann,Oslo\n").update("2024-01-04");

        assertThat(project.rows("select count(*) from business_vault.customer")).containsExactly("4");
    }

    @Test
    void anUpdateSaysWhoseLockItWaitsForAndGivesUp() throws SQLException {
        project.update("2024-01-01");
        project.edit("v.hdv", "source: s, attributes: [name]", "source: s, attributes: [name, city]");
        project.edit("vaultwright.yaml", ", database:", ", properties: {options: \"-c lock_timeout=1s\"}, database:");
        try (Databases databases = project.writing();
                Connection reader = databases.of(Name.of("dv")).backend().connect();
                java.sql.Statement statement = reader.createStatement()) {
            statement.execute("set application_name = 'report'");
            reader.setAutoCommit(false);
            statement.execute("select * from raw_vault.sat_c");
            List<RunEvent> events = new ArrayList<>();

            RunReport report = project.workspace().update(List.of(), TestProject.at("2024-01-02"), events::add);

            assertThat(report.failureText()).contains("After 1 second", "(report)");
            assertThat(events)
                    .filteredOn(RunEvent.Waiting.class::isInstance)
                    .singleElement()
                    .asString()
                    .contains("(report)");
        }
        project.update("2024-01-02");
    }

    @Test
    void someonesViewOnASatellitesViewDoesNotKeepTheDeliveryOut() {
        project.update("2024-01-01");
        project.execute("dv", "create view public.theirs as select name from raw_vault.sat_c_current");
        project.edit("v.hdv", "source: s, attributes: [name]", "source: s, attributes: [name, city]");

        assertThat(TestProject.notices(project.update("2024-01-02")))
                .contains("sat_c_current is out of date", "public.theirs");
        project.execute("dv", "drop view public.theirs").update("2024-01-03");
        assertThat(project.rows("select city from raw_vault.sat_c_current")).containsExactly("Oslo");
    }

    @Test
    void aRoleThatMayOnlyReadCanDescribeTheModels() {
        project.update("2024-01-01");
        String role = "reader_" + UUID.randomUUID().toString().replace("-", "");
        project.execute("dv", "create role " + role, "grant pg_read_all_data to " + role);
        String settings = project.read("vaultwright.yaml");
        try {
            project.edit(
                    "vaultwright.yaml", ", database:", ", properties: {options: \"-c role=" + role + "\"}, database:");

            assertThat(project.check()).extracting(Finding::code).containsOnly("CO012");
            assertThat(project.workspace().describe(List.of()).findings()).isEmpty();
        } finally {
            project.write("vaultwright.yaml", settings).execute("dv", "drop role " + role);
        }
    }

    @Test
    void theWidestTableThatTheCheckTakesLoadsAndAWiderOneIsRefused() {
        List<String> columns =
                IntStream.range(0, 1_540).mapToObj(number -> "c" + number).toList();
        project.write("s.csv", "id,name," + String.join(",", columns) + "\n1,Ana" + ",x".repeat(columns.size()) + "\n");
        project.delete("v.hbv").edit("v.hdv", "source: s, attributes: [name]", "source: s, attributes: " + columns);
        assertThat(TestProject.notices(project.update("2024-01-01"))).contains("A row of sat_c may take");

        project.edit(
                "v.hdv",
                "[c0,",
                IntStream.range(0, 20)
                        .mapToObj(number -> "{name: d" + number + ", from: c0},")
                        .collect(joining(" ", "[c0, ", "")));
        assertThat(project.failure("2024-01-02")).contains("CO006", "sat_c is too wide for PostgreSQL");
    }
}
