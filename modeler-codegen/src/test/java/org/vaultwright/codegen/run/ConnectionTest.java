package org.vaultwright.codegen.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.vaultwright.codegen.TestProject.at;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.SqlPlanner;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.dialect.Dialects;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.run.Connectors;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.RowSink;
import org.vaultwright.core.run.inspect.Preview;

class ConnectionTest {
    private static TestProject with(String connection) {
        return RunTest.project(Layout.DUCKDB)
                .edit("vaultwright.yaml", "dv: {engine: duckdb, file: one.duckdb}", "dv: " + connection);
    }

    private static List<String> errors(TestProject project) {
        return project.check().stream()
                .filter(Finding::isError)
                .map(finding -> finding.code() + ":" + finding.line() + " " + finding.message())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {engine: duckbd, file: a}                             | CO001:4 | duckdb, postgresql, snowflake, spark
            {engine: duckdb}                                      | CO002:4 | 'file'
            {engine: duckdb, file: a, host: b}                    | CO003:4 | 'host'
            {engine: duckdb, file: .}                             | CO004:4 | is a folder
            {engine: postgresql, database: a, user: b, port: x}   | CO004:4 | port is 'x'
            {engine: snowflake, account: a, database: b, user: c} | CO004:4 | privateKeyFile
            {engine: spark, host: a, properties: {initFile: b}}   | CO004:4 | initFile
            {engine: spark, host: a, stagingFolder: uploads}      | CO004:4 | absolute path
            {engine: duckdb, file: vaultwright.yaml}              | CO010:4 | not a valid DuckDB database
            """)
    void faultySettingsAreFoundWithTheirLine(String connection, String start, String words) {
        try (TestProject project = with(connection)) {
            assertThat(errors(project))
                    .singleElement()
                    .asString()
                    .startsWith(start)
                    .contains(words);
            assertThat(project.failure("2024-01-01")).contains(words);
        }
    }

    @Test
    void aServerThatHangsUpStopsAnUpdateButNotAPreview() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 5, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
                TestProject project = with(
                        "{engine: postgresql, host: 127.0.0.1, port: %s, database: a, user: b, password: \"${PASS}\"}"
                                .formatted(server.getLocalPort()))) {
            new Thread(() -> hangUp(server)).start();
            assertThat(project.workspace()
                            .preview(List.of(), at("2024-01-01"), null)
                            .assumesEmpty())
                    .isTrue();
            project.variable("PASS", "hunter2");

            assertThat(project.failure("2024-01-01"))
                    .contains("CO010 vaultwright.yaml:4", "connection dv")
                    .doesNotContain("hunter2");
            Preview preview = project.workspace().preview(List.of(), at("2024-01-01"), null);
            assertThat(preview.assumesEmpty()).isTrue();
            assertThat(preview.toString()).contains("hub_customer").doesNotContain("hunter2");
        }
    }

    private static void hangUp(ServerSocket server) {
        try {
            while (true) {
                server.accept().close();
            }
        } catch (IOException closed) {
            assertThat(server.isClosed()).isTrue();
        }
    }

    @Test
    void aMistypedEnvironmentReachesNoDatabase() {
        try (TestProject project = RunTest.project(Layout.DUCKDB)) {
            Workspace workspace = new Workspace(
                    ProjectFiles.read(project.root()),
                    RunContext.at(project.root()).in(Name.of("prod")),
                    new SqlPlanner());

            assertThatThrownBy(() -> workspace.query(null, List.of("select 1"), new RowSink.Collecting()))
                    .isInstanceOfSatisfying(
                            Failure.class,
                            failure -> assertThat(TestProject.said(failure)).contains("no environment 'prod'"));
        }
    }

    @Test
    void theCheckNamesTheRightThatIsMissing() {
        try (TestProject project = RunTest.project(Layout.POSTGRESQL)) {
            String role = "vw_test_" + UUID.randomUUID().toString().replace("-", "");
            project.execute("bv", "create role " + role)
                    .edit("vaultwright.yaml", "dv: {", "dv: {properties: {options: \"-c role=" + role + "\"}, ");
            try {
                assertThat(errors(project)).singleElement().asString().contains("CO012", "grant create on database");
                project.execute("bv", "create schema raw_vault", "grant usage on schema raw_vault to " + role);
                assertThat(errors(project))
                        .singleElement()
                        .asString()
                        .contains("grant create on schema raw_vault to " + role);
                project.execute("bv", "grant create on schema raw_vault to " + role);

                project.update("2024-01-01");
                project.execute("bv", "revoke insert on raw_vault.sat_customer from " + role);
                assertThat(errors(project))
                        .singleElement()
                        .asString()
                        .contains("grant insert on raw_vault.sat_customer to");
            } finally {
                project.execute("bv", "drop owned by " + role, "drop role " + role);
            }
        }
    }

    @Test
    void ownViewsGetOutOfTheWayOfAWideningAndOthersStopIt() {
        try (TestProject project = RunTest.project(Layout.POSTGRESQL)) {
            project.write(
                    "v.hbv",
                    "format: 1\nvault: v.hdv\nconnection: bv\nsqlTables:\n  top: {sql: \"select name, score from {{ ref('sat_customer_current') }}\"}");
            project.update("2024-01-01");
            project.execute(
                            "dv",
                            "create view theirs as select * from business_vault.top",
                            "grant select on business_vault.top to public",
                            "comment on column business_vault.top.name is 'Who'")
                    .edit("v.hdv", "score: integer", "score: decimal")
                    .append("crm.csv", "3,Cy,1.5\n");

            assertThat(project.failure("2024-01-02", "v.hdv"))
                    .contains("CO020", "public.theirs")
                    .doesNotContain("business_vault.top");
            project.execute("dv", "drop view theirs").update("2024-01-02", "v.hdv");

            assertThat(project.rows("select score from business_vault.top")).containsExactlyInAnyOrder("5", "7", "1.5");
            assertThat(
                            project.rows(
                                    "select has_table_privilege('public', 'business_vault.top', 'select'), col_description('business_vault.top'::regclass, 1)"))
                    .containsExactly("true | Who");
        }
    }

    @Test
    void onlyDialectsAndConnectorsNameAVendor() throws IOException {
        Pattern vendor = Pattern.compile("(?i)duckdb|postgres|snowflake|spark(?!line)|databricks");
        List<String> naming = new ArrayList<>();
        for (String module : List.of("core", "codegen", "app")) {
            try (Stream<Path> files = Files.walk(Path.of("../modeler-" + module, "src/main/java"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    if (vendor.matcher(Files.readString(file)).find()) {
                        naming.add(file.getFileName().toString());
                    }
                }
            }
        }

        assertThat(naming)
                .filteredOn(file -> !vendor.matcher(file).lookingAt())
                .containsExactlyInAnyOrder("EngineCli.java", "Connectors.java", "Dialects.java");
        assertThat(Dialects.all()).map(Dialect::engine).isEqualTo(Connectors.engines());
    }
}
