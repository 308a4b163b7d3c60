package org.vaultwright.codegen.export.client;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.dialect.Dialects;
import org.vaultwright.codegen.export.Jinja;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.SqlText;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.source.TableName;
import org.vaultwright.core.sql.SqlLexer;
import org.vaultwright.core.sql.SqlToken;

/** An engine's command-line client, pointed at one connection. Nothing that it spells holds a secret. */
public abstract class EngineCli {
    /** The alias of a probe's rows. */
    protected static final String ROWS = "vw_found";

    protected final ConnectionSettings settings;
    protected final Dialect dialect;

    EngineCli(ConnectionSettings settings) {
        this.settings = settings;
        this.dialect = Dialects.of(Name.of(settings.engine()));
    }

    /** That of a connection of a project that is free of errors, or of the file reader. */
    public static EngineCli of(ResolvedProject project, Name connection) {
        ConnectionSettings settings = connection.equals(Plan.FILE_READER)
                ? ConnectionSettings.BLANK
                        .withName(connection)
                        .withEngine(Dialects.EMBEDDED.engine().text())
                : project.connection(connection).orElseThrow().settings();
        return Stream.of(
                        new DuckDbCli(settings),
                        new PostgreSqlCli(settings),
                        new SnowflakeCli(settings),
                        new SparkCli(settings),
                        new DatabricksCli(settings))
                .filter(client -> client.engine().equals(Name.of(settings.engine())))
                .findFirst()
                .orElseThrow();
    }

    abstract Name engine();

    public Dialect dialect() {
        return dialect;
    }

    /** The shell command that runs the script on its standard input, and fails at its first error. */
    public abstract String command(boolean readOnly);

    /** What a session needs in order to read values as an update does. */
    public abstract List<String> session();

    /** The statement that hands a script its run time; {@code %s} stands for that. */
    public abstract String givingTime();

    /** That time, as text; empty or NULL if none was given. */
    public abstract String givenTime();

    /** Takes the lock of an update for as long as the session lasts, where the session itself is not one. */
    public Optional<StepAction.Guard> lock(Name schema) {
        return Optional.empty();
    }

    /** A statement that is silent unless the probe finds rows. A guard then fails. */
    public String probing(StepAction.Probe probe) {
        return probe instanceof StepAction.Guard
                ? saying(probe, this::failing)
                : saying(probe, said -> "'Warning: ' || " + said + " as warning");
    }

    /** An expression that fails with this text. No engine can make a number of it. */
    String failing(String text) {
        return dialect.cast(text, DataType.INTEGER);
    }

    /** A query that has one row if the probe has any. */
    String saying(StepAction.Probe probe, UnaryOperator<String> use) {
        String sentence = "%s || count(*)\n  || ', such as ' || min(%s)\n  || %s"
                .formatted(
                        dialect.text(probe.message().replaceFirst("\\.?$", ". Rows: ")),
                        dialect.rowAsJson(ROWS),
                        dialect.text(". " + probe.advice()));
        return Sql.of("""
                select {said}
                from (
                  {query}
                ) as {rows}
                having count(*) > 0
                """)
                .with("said", use.apply(sentence))
                .with("query", probe.query())
                .with("rows", ROWS)
                .toString();
    }

    /** The lines of a script that write a query's rows to a CSV file with a header; empty if the client can't. */
    public abstract Optional<String> unloading(String query, String file);

    /** The lines that add such a file's rows to a table; empty if the client can't send a file. */
    public abstract Optional<String> loading(String table, String file);

    /** The keys of an output in dbt's {@code profiles.yml}. */
    public abstract Map<String, Object> dbtOutput();

    /** Whether dbt can send the engine several statements at once. */
    public boolean takesScripts() {
        return true;
    }

    /** What dbt must be told of how a table is stored, as settings of its model. */
    public List<String> dbtStorage() {
        return List.of();
    }

    public boolean hasTransactions() {
        return true;
    }

    /** The statements as one transaction, where the engine has them. */
    public List<String> together(List<String> statements) {
        return hasTransactions()
                ? Stream.of(List.of("begin"), statements, List.of("commit"))
                        .flatMap(List::stream)
                        .toList()
                : statements;
    }

    /** Whether a query can ask which tables there are. */
    public boolean hasInformationSchema() {
        return true;
    }

    /** Where OpenLineage's naming conventions put its tables. */
    public abstract String namespace();

    public String database() {
        return settings.database();
    }

    /** Sentences on what a script for this client can't do as an update does. */
    public List<String> limits() {
        return List.of();
    }

    /** The parts of a table's name as a user wrote it, each as the engine stores it. */
    public List<String> partsOf(String written) {
        return SqlLexer.tokens(TableName.sql(written, dialect::name, dialect::quoted), dialect.syntax()).stream()
                .filter(SqlToken::isName)
                .map(part ->
                        part.kind() == SqlToken.Kind.QUOTED_NAME ? part.name() : dialect.stored(Name.of(part.name())))
                .toList();
    }

    /** A statement with its semicolon, which no closing comment can hide. */
    public static String ended(String sql) {
        return sql + (SqlText.endsInComment(sql) ? "\n;" : ";");
    }

    /** One word for a POSIX shell. */
    static String word(String text) {
        return text.matches("[\\w./:-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }

    /** A setting for dbt, which takes it from the environment where the project has none. */
    static String orVariable(String setting, String variable) {
        return setting.isEmpty() ? "{{ env_var('" + variable + "') }}" : Jinja.text(setting);
    }
}
