package org.vaultwright.core.run.snowflake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.resolver.ProjectResolver;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.DatabaseAccess;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.RowCounts;
import org.vaultwright.core.run.RowSink;
import org.vaultwright.core.run.Rows;
import org.vaultwright.core.run.SchemaLocks;

/** The real driver against a mock on loopback. It shows what is sent, not that the service accepts it. */
class SnowflakeDriverTest {
    private static final Name DV = Name.of("dv");
    private static final String TOKEN = "token: s3cr3t-token";

    @TempDir
    Path root;

    private MockAccount account;
    private final Cancellation cancellation = new Cancellation();

    /** Even a connector that forgot its own setting must not let the driver probe anything. */
    @BeforeAll
    static void keepTheDriverAtHome() {
        System.setProperty("net.snowflake.jdbc.disablePlatformDetection", "true");
    }

    @BeforeEach
    void start() throws IOException {
        account = new MockAccount();
    }

    @AfterEach
    void stop() {
        account.close();
        assertThat(account.paths).noneMatch(path -> path.contains("telemetry"));
    }

    private ResolvedProject project(String signIn) {
        ProjectFiles files = ProjectFiles.empty(root)
                .withText(Project.SETTINGS_FILE, """
                        format: 1
                        connections:
                          dv: {engine: snowflake, account: acme, host: 127.0.0.1, port: %1$s, database: analytics,
                               user: loader, role: LOADER, warehouse: LOAD_WH, properties: {ssl: "off"}, %2$s}
                          bv: {engine: snowflake, account: acme, host: 127.0.0.1, port: %1$s, database: analytics,
                               user: loader, role: MODELER, warehouse: LOAD_WH, properties: {ssl: "off"}, %2$s}
                        """.formatted(account.port(), signIn))
                .withText(Path.of("v.hdv"), "format: 1\nconnection: dv");
        return ProjectResolver.resolve(files.project(), RunContext.at(root));
    }

    private Databases open(String signIn, DatabaseAccess access) {
        return Databases.opening(project(signIn), access, List.of(DV), cancellation);
    }

    @Test
    void signsInWithAKeyPairInUtcAndProbesNothing() throws Exception {
        KeyPairGenerator keys = KeyPairGenerator.getInstance("RSA");
        keys.initialize(2048);
        Files.writeString(
                root.resolve("key.p8"),
                "-----BEGIN PRIVATE KEY-----\n%s\n-----END PRIVATE KEY-----\n"
                        .formatted(Base64.getMimeEncoder()
                                .encodeToString(
                                        keys.generateKeyPair().getPrivate().getEncoded())));
        try (Databases databases = open("privateKeyFile: key.p8", DatabaseAccess.WRITE)) {
            databases.of(DV).execute("select 1");
        }

        JsonNode signIn = account.signIns.get(0);
        assertThat(signIn.path("AUTHENTICATOR").asText()).isEqualTo("SNOWFLAKE_JWT");
        assertThat(signIn.at("/CLIENT_ENVIRONMENT/disablePlatformDetection").asText())
                .isEqualTo("true");
        assertThat(signIn.path("SESSION_PARAMETERS").toString())
                .contains("\"TIMEZONE\":\"UTC\"", "\"QUERY_TAG\":\"vaultwright\"")
                .contains("\"AUTOCOMMIT\":", "\"ROWS_PER_RESULTSET\":", "\"DEFAULT_NULL_ORDERING\":\"LAST\"");
    }

    @Test
    void noSessionIsUsedAfterAnotherHasWritten() {
        try (Databases databases = open(TOKEN, DatabaseAccess.WRITE)) {
            assertThat(databases.parallelism(DV)).isOne();
            databases.of(DV).execute("insert first");
            databases.of(DV).execute("insert second");
            assertThat(account.signIns).hasSize(1);

            databases.of(Name.of("bv")).execute("insert derived");
            databases.of(DV).execute("insert from derived");
            assertThat(account.signIns).hasSize(3);
        }
    }

    @Test
    void aDefaultCollationIsInTheWayOfLoadingAlone() {
        account.answers = sql -> {
            if (sql.startsWith("show")) {
                String collation = sql.contains("PLAIN") ? "" : "en-ci";
                return MockAccount.rows(
                        "[[\"DEFAULT_DDL_COLLATION\", \"" + collation + "\"]]", "key text 0 0", "value text 0 0");
            }
            return sql.contains("schemata")
                    ? MockAccount.rows("[[\"PLAIN\"], [\"LAX\"]]", "S text 0 0")
                    : MockAccount.rows("[[\"ANALYTICS\", \"LOAD_WH\"]]", "D text 0 0", "W text 0 0");
        };
        try (Databases databases = open(TOKEN, DatabaseAccess.READ)) {
            Database database = databases.of(DV);
            BiFunction<String, Boolean, List<String>> obstacles =
                    (schema, toWrite) -> database.backend().obstacles(database, Name.of(schema), List.of(), toWrite);

            assertThat(obstacles.apply("plain", true)).isEmpty();
            assertThat(obstacles.apply("lax", false)).isEmpty();
            assertThat(obstacles.apply("lax", true))
                    .singleElement()
                    .asString()
                    .contains("'en-ci'", "alter schema \"LAX\" set default_ddl_collation = ''");
            assertThat(obstacles.apply("fresh", true))
                    .singleElement()
                    .asString()
                    .contains("create schema \"FRESH\" default_ddl_collation = ''");
        }
    }

    @Test
    void aRefusedSignInNamesTheConnectionAndNoSecret() {
        account.signIn = MockAccount.error("390100", "The token s3cr3t-token is invalid.");
        try (Databases databases = open(TOKEN, DatabaseAccess.READ)) {
            assertThatThrownBy(() -> databases.of(DV).execute("select 1"))
                    .hasMessageContainingAll("connection dv", "*** is invalid")
                    .hasMessageNotContaining("s3cr3t");
        }
        assertThat(account.signIns.get(0).path("AUTHENTICATOR").asText()).isEqualTo("PROGRAMMATIC_ACCESS_TOKEN");
    }

    @Test
    void readsValuesAndTypes() {
        account.answers = sql -> MockAccount.rows(
                "[[\"a\", \"7\", \"1.50\", \"0.1\", \"1\", \"19783\", \"1709280000.500000\"], [null, null, null, null, null, null, null]]",
                "A text 0 0",
                "B fixed 19 0",
                "C fixed 5 2",
                "D real 0 0",
                "E boolean 0 0",
                "F date 0 0",
                "G timestamp_ntz 0 6");
        try (Databases databases = open(TOKEN, DatabaseAccess.READ)) {
            Rows rows = databases.of(DV).query("select * from t");

            assertThat(rows.rows().get(0))
                    .containsExactly("a", "7", "1.50", "0.1", "true", "2024-03-01", "2024-03-01 08:00:00.500000");
            assertThat(rows.rows().get(1)).containsOnlyNulls();
            assertThat(databases.of(DV).describe("select * from t"))
                    .map(column -> String.valueOf(column.type()))
                    .containsExactly("text", "integer", "decimal(5,2)", "double", "boolean", "date", "timestamp");
        }
    }

    @Test
    void commitsAStepOrRollsItBack() {
        account.answers = sql -> sql.contains("broken")
                ? MockAccount.error("000904", "invalid identifier BROKEN")
                : MockAccount.updated(3);
        try (Databases databases = open(TOKEN, DatabaseAccess.WRITE)) {
            assertThat(databases.of(DV).run(List.of(Statement.adding("insert good"))))
                    .containsExactly(new RowCounts(3, 0, 0));
            assertThatThrownBy(() -> databases.of(DV).execute(List.of("insert more", "insert broken")))
                    .isInstanceOf(Failure.class)
                    .hasMessageContaining("invalid identifier BROKEN");
        }
        assertThat(account.statements)
                .containsSequence("insert good", "commit", "insert more", "insert broken", "rollback");
    }

    @Test
    void cancelAbortsTheStatement() {
        CompletableFuture<String> aborted = new CompletableFuture<>();
        account.onAbort = () -> aborted.complete(MockAccount.error("000604", "SQL execution canceled"));
        account.answers = sql -> {
            cancellation.cancel();
            return aborted.join();
        };
        try (Databases databases = open(TOKEN, DatabaseAccess.WRITE)) {
            assertThatThrownBy(() -> databases.of(DV).execute("insert slowly")).hasMessage("Cancelled.");
        }
        assertThat(account.statements).doesNotContain("commit");
    }

    @Test
    void uploadsRowsToTheTablesStageAndCopiesThemIn() throws IOException {
        Path stage = Files.createDirectory(root.resolve("stage"));
        account.answers = sql -> sql.startsWith("put ") ? MockAccount.uploadTo(stage) : MockAccount.updated(1);
        try (Databases databases = open(TOKEN, DatabaseAccess.WRITE)) {
            databases
                    .of(DV)
                    .copy(
                            databases.of(Plan.FILE_READER),
                            "select 'a\"b', '', null",
                            List.of(),
                            "raw.vw_stg_s",
                            Name.listOf("x", "y", "z"));
        }

        try (Stream<Path> files = Files.list(stage);
                InputStream file = new GZIPInputStream(
                        Files.newInputStream(files.findFirst().orElseThrow()))) {
            assertThat(file).hasContent("\"a\"\"b\",\"\",\n");
        }
        assertThat(account.statements)
                .anyMatch(sql -> sql.startsWith("put ") && sql.contains(" @raw.%vw_stg_s"))
                .anyMatch(sql -> sql.startsWith(
                        "copy into raw.vw_stg_s (\"X\", \"Y\", \"Z\") from (select $1, $2, $3 from '@raw.%vw_stg_s')"));
    }

    @Test
    void takesTheLeaseUnlessAnotherRunHoldsIt() {
        ResolvedProject project = project(TOKEN);
        account.answers = sql -> account.statements.stream().anyMatch(earlier -> earlier.startsWith("create"))
                ? MockAccount.updated(1)
                : MockAccount.error("002003", "Schema 'ANALYTICS.RAW_VAULT' does not exist or not authorized.");
        try (SchemaLocks locks = SchemaLocks.on(project, project.models())) {
            assertThat(locks.areHeld()).isTrue();
        }
        assertThat(account.statements)
                .map(sql -> sql.replaceFirst(" (as|where|'[^n]).*", "").replace(" \"RAW_VAULT\"", ""))
                .containsExactly(
                        "update.vw_lock set holder =",
                        "create schema if not exists",
                        "create table if not exists.vw_lock",
                        "update.vw_lock set holder =",
                        "update.vw_lock set holder = null");

        account.answers = sql -> MockAccount.updated(0);
        assertThatThrownBy(() -> SchemaLocks.on(project, project.models())).hasMessageContaining("already running");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "delete from t",
                "/* select */ drop table t",
                "/* /* */ select */ drop table t",
                "select 1 ->> delete from t",
                "with p as procedure () returns int language sql as 'begin delete from t; end' call p()",
                "select system$abort_session(1)"
            })
    void aUsersStatementThatCouldWriteIsNeverSent(String sql) {
        try (Databases databases = open(TOKEN, DatabaseAccess.SEALED)) {
            assertThatThrownBy(() -> databases.of(DV).streamUntrusted(sql, new RowSink.Collecting()))
                    .hasMessageContaining("read-only");
        }
        assertThat(account.statements).doesNotContain(sql);
    }
}
