package org.vaultwright.core.run.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.databricks.jdbc.model.client.thrift.generated.TTypeId;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.resolver.ProjectResolver;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.ConnectionSettingsCheck;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.DatabaseAccess;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.RowCounts;
import org.vaultwright.core.run.spark.MockWorkspace.Value;

/** The real driver against a mock on loopback. It shows what is sent, not that the service accepts it. */
class DatabricksDriverTest {
    private static final Name DV = Name.of("dv");
    private static final String TOKEN = "token: s3cr3t-token";

    @TempDir
    Path root;

    private MockWorkspace workspace;

    /** With this switch of its own the driver signs in at the port that it is given, and can reach no other host. */
    @BeforeAll
    static void keepTheDriverAtHome() {
        System.setProperty("isFakeServiceTest", "true");
    }

    @BeforeEach
    void start() throws IOException {
        workspace = new MockWorkspace();
    }

    @AfterEach
    void stop() {
        workspace.close();
        assertThat(workspace.paths)
                .allMatch(path ->
                        path.matches(MockWorkspace.WAREHOUSE + "|/storage|/oidc/.*|/.well-known/databricks-config"));
    }

    private ResolvedProject project(String settings) {
        ProjectFiles files = ProjectFiles.empty(root)
                .withText(Project.SETTINGS_FILE, """
                format: 1
                connections:
                  dv: {engine: databricks, host: 127.0.0.1, port: %s, httpPath: %s, catalog: main,
                       properties: {ssl: "0"}, %s}
                """.formatted(workspace.port(), MockWorkspace.WAREHOUSE, settings));
        return ProjectResolver.resolve(files.project(), RunContext.at(root));
    }

    private Databases open(String settings) {
        return Databases.opening(project(settings), DatabaseAccess.WRITE, List.of(DV), new Cancellation());
    }

    @Test
    void signsInWithATokenToItsCatalogInUtcAndFetchesNothingFromTheCloud() {
        try (Databases databases = open(TOKEN)) {
            databases.of(DV).execute("create schema s");
        }

        assertThat(workspace.authorizations).containsOnly("Bearer s3cr3t-token");
        assertThat(workspace.sessions).singleElement().satisfies(session -> {
            assertThat(session.getInitialNamespace().getCatalogName()).isEqualTo("main");
            assertThat(session.getConfiguration())
                    .containsEntry("timezone", "UTC")
                    .containsEntry("ansi_mode", "true");
        });
        assertThat(workspace.statements).singleElement().matches(sent -> !sent.isCanDownloadResult());
    }

    @Test
    void signsInAsAServicePrincipal() {
        try (Databases databases = open("clientId: loader, clientSecret: s3cr3t")) {
            databases.of(DV).reach();
        }

        assertThat(workspace.authorizations).containsOnly("Bearer " + MockWorkspace.ISSUED_TOKEN);
    }

    @Test
    void needsOneWayToSignInAndAVolume() {
        for (String settings : List.of("description: none", TOKEN + ", clientId: a", "clientId: a")) {
            assertThat(ConnectionSettingsCheck.errors(
                            project(settings).connection(DV).orElseThrow()))
                    .singleElement()
                    .matches(finding -> finding.message().contains("either a token, or a clientId and a clientSecret"));
        }
        assertThat(ConnectionSettingsCheck.errors(
                        project(TOKEN + ", stagingFolder: /tmp").connection(DV).orElseThrow()))
                .singleElement()
                .matches(finding -> finding.message().contains("must lie in a volume"));
    }

    @Test
    void hasTheServerSpellTimes() {
        workspace.answers = sql -> List.of(new Value(
                "seen", sql.contains("limit 0") ? TTypeId.TIMESTAMP_TYPE : TTypeId.STRING_TYPE, "2024-03-31 02:30:00"));
        try (Databases databases = open(TOKEN)) {
            assertThat(databases.of(DV).query("select seen from s.t").firstColumn())
                    .containsExactly("2024-03-31 02:30:00");
        }

        assertThat(workspace.sql().get(1)).contains("date_format(vw_column_0", "as `seen`");
    }

    @Test
    void countsTheRowsThatAStatementWrote() {
        workspace.answers = sql -> List.of(
                new Value("num_affected_rows", TTypeId.BIGINT_TYPE, "5"),
                new Value("num_deleted_rows", TTypeId.BIGINT_TYPE, "2"),
                new Value("num_inserted_rows", TTypeId.BIGINT_TYPE, "3"));
        try (Databases databases = open(TOKEN)) {
            Database database = databases.of(DV);

            assertThat(database.run(List.of(new Statement.Other("update s.t set n = 1", Statement.Effect.CHANGES))))
                    .containsExactly(new RowCounts(0, 5, 0));
            assertThat(database.run(List.of(new Statement.Other("merge into s.t using x", Statement.Effect.REPLACES))))
                    .containsExactly(new RowCounts(3, 0, 2));
        }
    }

    @Test
    void anErrorHasTheEnginesWordsAndNoSecret() {
        workspace.answers = sql -> {
            throw new IllegalStateException("[UNRESOLVED_COLUMN] No column s3cr3t-token. SQLSTATE: 42703");
        };
        try (Databases databases = open(TOKEN)) {
            assertThatThrownBy(() -> databases.of(DV).execute("drop table s.t"))
                    .hasMessage("[UNRESOLVED_COLUMN] No column ***.");
        }
    }

    @Test
    void rowsGoUpThroughTheVolumeAndAreRemovedThere() {
        workspace.answers = sql -> List.of(new Value("n", TTypeId.BIGINT_TYPE, "0"));
        try (Databases databases = open(TOKEN + ", stagingFolder: /Volumes/main/landing/uploads/vault")) {
            databases
                    .of(DV)
                    .copy(databases.of(Plan.FILE_READER), "select * from range(2)", List.of(), "s.t", Name.listOf("n"));
        }

        assertThat(workspace.uploads).containsExactly("PUT [\"0\"]\n[\"1\"]", "DELETE ");
        assertThat(workspace.sql())
                .anyMatch(sql -> sql.matches(
                        "(?s)insert into s.t.*text.`/Volumes/main/landing/uploads/vault/vw_[-\\w]+_\\*`.*"));
    }
}
