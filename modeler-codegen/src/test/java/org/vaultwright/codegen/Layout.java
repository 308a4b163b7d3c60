package org.vaultwright.codegen;

import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Where a test project's connections {@code dv} and {@code bv} point. */
public enum Layout {
    /** One file. */
    DUCKDB,
    /** Two files. */
    SPLIT,
    /** A scratch database on the server that the {@code PG*} variables name. */
    POSTGRESQL,
    /** The vault there, and the Business Vault in a file. */
    MIXED,
    /** One file, loaded by the SQL for Snowflake as sqlglot rewrites it. */
    REHEARSAL,
    /** New schemas on the throwaway server that {@code SPARK_HOST} and {@code SPARK_PORT} name, for one test at a time. */
    SPARK,
    /** A scratch database in the account that the {@code SNOWFLAKE_*} variables name. It is never used unasked. */
    SNOWFLAKE;

    /** The one that {@code -Dvaultwright.layout} chooses for all tests that name none. */
    public static Layout chosen() {
        return valueOf(System.getProperty("vaultwright.layout", "duckdb").toUpperCase(Locale.ROOT));
    }

    /** One layout for each engine that a test can be run on. */
    public static Stream<Layout> engines() {
        return Stream.of(DUCKDB, POSTGRESQL, chosen())
                .filter(layout -> layout == DUCKDB || layout == POSTGRESQL || layout == SPARK || layout == SNOWFLAKE)
                .distinct();
    }

    /** The same for a test that sends only planned SQL, which can be rehearsed too. */
    public static Stream<Layout> plannedEngines() {
        return chosen() == REHEARSAL ? Stream.of(REHEARSAL) : engines();
    }

    /** Every pairing of databases that a test can be run on. */
    public static Stream<Layout> pairings() {
        return Stream.of(DUCKDB, SPLIT, POSTGRESQL, MIXED, chosen()).distinct();
    }

    boolean needsServer() {
        return this == POSTGRESQL || this == MIXED || this == SPARK || this == SNOWFLAKE;
    }

    /** Reports the test as skipped if there is no server for it. */
    void assumeAvailable() {
        Assumptions.assumeTrue(
                this != REHEARSAL || System.getenv(Rehearsal.PYTHON) != null,
                "skipped, since " + Rehearsal.PYTHON + " is not set");
        if (needsServer()) {
            String variable = this == SNOWFLAKE ? "SNOWFLAKE_ACCOUNT" : this == SPARK ? "SPARK_HOST" : "PGHOST";
            Assumptions.assumeTrue(System.getenv(variable) != null, "skipped, since " + variable + " names no server");
        }
    }

    String vault(String database) {
        return needsServer() ? server(database) : file(this == SPLIT ? "dv" : "one");
    }

    String business(String database) {
        return this == SPLIT || this == MIXED ? file("bv") : vault(database);
    }

    /** A connection from which the scratch database can be made and dropped. */
    String administration() {
        return server(this == SNOWFLAKE ? "SNOWFLAKE" : "postgres");
    }

    String drop(String database) {
        return "drop database if exists " + database + (this == SNOWFLAKE ? "" : " with (force)");
    }

    private static String file(String name) {
        return "{engine: duckdb, file: " + name + ".duckdb}";
    }

    private String server(String database) {
        if (this == SPARK) {
            return "{engine: spark, host: \"${SPARK_HOST}\", port: \"${SPARK_PORT}\"}";
        }
        String settings = this == SNOWFLAKE ? """
                        engine: snowflake, account: "${SNOWFLAKE_ACCOUNT}", user: "${SNOWFLAKE_USER}", \
                        role: "${SNOWFLAKE_ROLE:-}", warehouse: "${SNOWFLAKE_WAREHOUSE}", \
                        privateKeyFile: "${SNOWFLAKE_KEY}", privateKeyPassword: "${SNOWFLAKE_KEY_PASSWORD:-}\"""" : """
                        engine: postgresql, host: "${PGHOST}", port: "${PGPORT:-5432}", \
                        user: "${PGUSER:-postgres}", password: "${PGPASSWORD:-}\"""";
        return "{" + settings + ", database: " + database + "}";
    }
}
