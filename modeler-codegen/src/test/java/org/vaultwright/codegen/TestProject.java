package org.vaultwright.codegen;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.dialect.Dialects;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolver.ProjectResolver;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.DatabaseAccess;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.Rows;
import org.vaultwright.core.run.update.RunReport;

/**
 * A scratch project with the connections {@code dv} and {@code bv}, for tests that load real tables.
 * Close it to remove its folder and its database.
 */
public final class TestProject implements AutoCloseable {
    private final Layout layout;
    private final Path root;
    private final String database = "vw_test_" + UUID.randomUUID().toString().replace("-", "");
    private final Map<String, String> variables = new HashMap<>(System.getenv());

    private TestProject(Layout layout) {
        layout.assumeAvailable();
        this.layout = layout;
        try {
            this.root = Files.createTempDirectory("vaultwright-test").toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        write(
                "vaultwright.yaml",
                "format: 1\nname: test\nconnections:\n  dv: %s\n  bv: %s\n"
                        .formatted(layout.vault(database), layout.business(database)));
        if (layout == Layout.SPARK) {
            assertThat(schemas())
                    .as("the schemas of a Spark server that tests may use")
                    .isEmpty();
        } else {
            administer("create database " + database);
        }
    }

    /** In the layout that the whole suite is pointed at. */
    public static TestProject create() {
        return in(Layout.chosen());
    }

    public static TestProject in(Layout layout) {
        return new TestProject(layout);
    }

    public Layout layout() {
        return layout;
    }

    public Path root() {
        return root;
    }

    /** Takes a sample's models, data and calendars, and keeps its own connections. */
    public TestProject withSample(String name) {
        Path sample = Path.of("../samples", name);
        String connections = read("vaultwright.yaml").replaceFirst("(?s).*?(?=connections:)", "");
        try (Stream<Path> files = Files.walk(sample)) {
            for (Path file : files.filter(Files::isRegularFile)
                    .filter(file -> !file.toString().contains(".duckdb"))
                    .toList()) {
                write(sample.relativize(file).toString(), Files.readAllBytes(file));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return write(
                "vaultwright.yaml",
                read("vaultwright.yaml").replaceFirst("(?m)^connections:\\n(?: .*\\n)+", "") + connections);
    }

    /** The sorted rows of every table of these models, or of all, less the numbers of the runs that wrote them. */
    public Map<String, List<String>> contents(String... models) {
        ResolvedProject project = workspace().resolved();
        Map<String, List<String>> contents = new TreeMap<>();
        try (Databases databases = Databases.reading(project, new Cancellation())) {
            for (Table table : project.tables()) {
                if (models.length > 0
                        && !List.of(models).contains(table.home().file().toString())) {
                    continue;
                }
                Database database = databases.of(table.home().connection());
                Rows all = database.query(
                        "select * from " + database.table(table.home().schema(), table.name()));
                contents.put(
                        table.name().folded(),
                        all.rows().stream()
                                .map(row -> IntStream.range(0, row.size())
                                        .filter(i -> !all.columns().get(i).equalsIgnoreCase("run_id"))
                                        .mapToObj(i -> cell(row.get(i)))
                                        .collect(joining(" | ")))
                                .sorted()
                                .toList());
            }
        }
        return contents;
    }

    public TestProject variable(String name, String value) {
        variables.put(name, value);
        return this;
    }

    public TestProject write(String path, String text) {
        return write(path, text.getBytes(StandardCharsets.UTF_8));
    }

    public TestProject write(String path, byte[] bytes) {
        try {
            Files.createDirectories(root.resolve(path).getParent());
            Files.write(root.resolve(path), bytes);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String read(String path) {
        try {
            return Files.readString(root.resolve(path));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The project file ends with its connections, so more of them can be appended too. */
    public TestProject append(String path, String text) {
        return write(path, read(path) + text);
    }

    public TestProject edit(String path, String old, String replacement) {
        assertThat(read(path)).contains(old);
        return write(path, read(path).replace(old, replacement));
    }

    public TestProject delete(String path) {
        try (Stream<Path> below = Files.walk(root.resolve(path))) {
            for (Path each : below.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(each);
            }
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The project as its files now stand. */
    public Workspace workspace() {
        return new Workspace(
                ProjectFiles.read(root),
                RunContext.at(root).withVariables(variables),
                layout == Layout.REHEARSAL ? new Rehearsal() : new SqlPlanner());
    }

    /**
     * The options of an update at this run time. Its few rows take the ways of a large delivery, which have more cases to get
     * right, but for on Spark, where their statements would take too long.
     */
    public static UpdateOptions at(String time) {
        UpdateOptions options = UpdateOptions.DEFAULT.withNow(Moment.parse(time).orElseThrow());
        return Layout.chosen() == Layout.SPARK
                ? options
                : options.withSmallDelivery(Long.getLong("vaultwright.smallDelivery", 0));
    }

    /** The same, with the ways of a small delivery, as users have them by default. */
    public static UpdateOptions smallAt(String time) {
        return at(time).withSmallDelivery(UpdateOptions.DEFAULT.smallDelivery());
    }

    /** Updates at this run time, which must succeed. */
    public RunReport update(String time, String... targets) {
        return update(at(time), targets);
    }

    public RunReport update(UpdateOptions options, String... targets) {
        try {
            StepOrder order = new StepOrder();
            RunReport report = workspace().update(List.of(targets), options, order);
            order.assertNoRace();
            assertThat(report.failures())
                    .withFailMessage(() -> report.failureText() + "\n"
                            + String.join(
                                    ";\n",
                                    report.failures().get(0).step().action().sql()))
                    .isEmpty();
            return report;
        } catch (Failure failure) {
            return Assertions.fail(said(failure));
        }
    }

    /** Updates at this run time, which must be refused or fail, and gives all that the user is told. */
    public String failure(String time, String... targets) {
        return failure(at(time), targets);
    }

    public String failure(UpdateOptions options, String... targets) {
        try {
            RunReport report = workspace().update(List.of(targets), options, event -> {});
            assertThat(report.failures()).as("the update's failures").isNotEmpty();
            return report.failureText();
        } catch (Failure failure) {
            return said(failure);
        }
    }

    /** Makes a correction at this run time, which must succeed. */
    public RunReport correct(String time, Correction correction) {
        try {
            StepOrder order = new StepOrder();
            RunReport report = workspace().corrector(correction, at(time).now()).run(null, order);
            order.assertNoRace();
            assertThat(report.failures()).withFailMessage(report::failureText).isEmpty();
            return report;
        } catch (Failure failure) {
            return Assertions.fail(said(failure));
        }
    }

    /** Tries a correction out, which must be refused, and gives all that the user is told. */
    public String refusal(String time, Correction correction) {
        return said(Assertions.catchThrowableOfType(
                Failure.class,
                () -> workspace().corrector(correction, at(time).now()).tryOut()));
    }

    /** What a run warned of. */
    public static String notices(RunReport report) {
        return Stream.concat(
                        report.findings().stream().map(Finding::message),
                        report.notices().stream().map(notice -> notice.remark().text()))
                .collect(joining("\n"));
    }

    /** What {@code verify} finds wrong; empty if nothing. */
    public String verify(String... targets) {
        return workspace().verify(List.of(targets), event -> {}).failureText();
    }

    public List<Finding> check(String... targets) {
        return workspace().check(List.of(targets), false).findings();
    }

    /** The rows of a query on {@code dv}, each as {@code a | b | NULL}. A midnight is spelled as its date, and 1.50 as 1.5. */
    public List<String> rows(String sql) {
        return rows("dv", sql);
    }

    public List<String> rows(String connection, String sql) {
        try (Databases databases = Databases.reading(workspace().resolved(), new Cancellation())) {
            return databases.of(Name.of(connection)).query(sql).rows().stream()
                    .map(row -> row.stream().map(TestProject::cell).collect(joining(" | ")))
                    .toList();
        }
    }

    /** Changes a database behind the product's back. */
    public TestProject execute(String connection, String... statements) {
        try (Databases databases = writing()) {
            databases.of(Name.of(connection)).execute(List.of(statements));
            return this;
        }
    }

    /** Runs the script that a refused {@code --no-ddl} has printed, with no transaction around it. */
    public void runScript(String connection, String refusal) {
        outsideATransaction(
                connection,
                refusal.substring(refusal.indexOf("-- Fits the database"), refusal.lastIndexOf("commit;")) + "commit");
    }

    public void outsideATransaction(String connection, String sql) {
        try (Databases databases = writing();
                Connection session = databases.of(Name.of(connection)).backend().connect();
                java.sql.Statement statement = session.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** All of the project's databases, open for writing. */
    public Databases writing() {
        ResolvedProject project = workspace().resolved();
        return Databases.opening(project, DatabaseAccess.WRITE, Named.names(project.connections()), new Cancellation());
    }

    public Dialect dialect(String connection) {
        return Dialects.in(workspace().resolved()).apply(Name.of(connection));
    }

    public static String said(Failure failure) {
        return Stream.concat(
                        Stream.of(failure.getMessage()),
                        failure.findings().stream()
                                .map(finding -> "%s %s:%s %s"
                                        .formatted(
                                                finding.code(),
                                                finding.place().file(),
                                                finding.line(),
                                                finding.message())))
                .collect(joining("\n"));
    }

    private static String cell(@Nullable String value) {
        return value == null
                ? "NULL"
                : value.replaceFirst("^(\\d{4}-\\d\\d-\\d\\d) 00:00:00$", "$1")
                        .replaceFirst("^(-?\\d+)(?:\\.0+|(\\.\\d*[1-9])0*)$", "$1$2");
    }

    /** Spark has no databases to keep tests apart. */
    private List<String> schemas() {
        try (Databases databases = administration()) {
            return databases.of(Name.of("admin")).query("show schemas").firstColumn().stream()
                    .filter(schema -> !schema.equals("default"))
                    .toList();
        }
    }

    private Databases administration() {
        ProjectFiles files = ProjectFiles.empty(root)
                .withText(Project.SETTINGS_FILE, "format: 1\nconnections:\n  admin: " + layout.administration());
        return Databases.opening(
                ProjectResolver.resolve(files.project(), RunContext.at(root)),
                DatabaseAccess.WRITE,
                Name.listOf("admin"),
                new Cancellation());
    }

    /** A database can't be made or dropped inside a transaction. */
    private void administer(String sql) {
        if (!layout.needsServer()) {
            return;
        }
        try (Databases databases = administration();
                Connection session = databases.of(Name.of("admin")).backend().connect();
                java.sql.Statement statement = session.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        if (layout == Layout.SPARK) {
            schemas().forEach(schema -> administer("drop schema " + schema + " cascade"));
        } else {
            administer(layout.drop(database));
        }
        delete("");
    }
}
