package org.vaultwright.codegen.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.update.TableChange;

/** Whatever SQL a model holds, the commands that only look leave the database and the disk as they were. */
class ReadingWritesNothingTest {
    private static final String BREAK_OUT =
            "select 1 as id) x) y; commit; begin read write; delete from precious; commit; select * from (select * from (select 1 as id";

    private static final String VAULT = """
            format: 1
            connection: dv
            sources:
              s: {file: s.csv, where: "true", deleted: "false", derived: {d: "'d'"}}
              q: {query: "select 1 as id"}
            hubs: {hub_c: {businessKeys: [id], feeds: [s, q]}}
            satellites: {sat_c: {parent: hub_c, source: s, attributes: [name]}}
            tests: {none: "select 2 where false"}
            """;

    private static final String BUSINESS = """
            format: 1
            vault: v.hdv
            connection: bv
            sourceQueries: {input: {parent: hub_c, sql: "select c_hk, load_ts, name from raw_vault.sat_c", columns: {name: text}}}
            scd2: {customer: {inputs: [input], calculations: {loud: "upper(name)"}}}
            sqlTables: {one: {sql: "select 3 as n"}}
            """;

    private static TestProject loaded(Layout layout) {
        TestProject project = TestProject.in(layout)
                .write("v.hdv", VAULT)
                .write("v.hbv", BUSINESS)
                .write("s.csv", "id,name\n1,Ana\n");
        project.execute("dv", "create table precious as select 1 as id").update("2024-01-01");
        return project;
    }

    /** What each command that only looks says, or why it refuses. */
    private static List<String> lookInEveryWay(TestProject project) {
        Workspace workspace = project.workspace();
        CardId customer = new CardId(Path.of("v.hbv"), Name.of("customer"));
        List<Supplier<Object>> looks = List.of(
                project::check,
                () -> workspace.preview(List.of(), UpdateOptions.DEFAULT, null).findings(),
                () -> workspace.previewRows(List.of(), UpdateOptions.DEFAULT),
                project::verify,
                () -> workspace.explainer().explain(customer, List.of("1")),
                () -> workspace
                        .explainer()
                        .impact(customer, workspace.resolved().project()),
                () -> workspace.sample(new CardId(Path.of("v.hdv"), Name.of("sources.q")), 5));
        return looks.stream()
                .map(look -> {
                    try {
                        return look.get().toString();
                    } catch (Failure failure) {
                        return TestProject.said(failure);
                    }
                })
                .toList();
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    void noPieceOfSqlLeavesItsBrackets(Layout layout) {
        try (TestProject project = loaded(layout)) {
            for (String piece : List.of(
                    "true",
                    "false",
                    "'d'",
                    "select 1 as id",
                    "select 2 where false",
                    "select c_hk, load_ts, name from raw_vault.sat_c",
                    "upper(name)",
                    "select 3 as n")) {
                project.write("v.hdv", VAULT.replace('"' + piece + '"', '"' + BREAK_OUT + '"'));
                project.write("v.hbv", BUSINESS.replace('"' + piece + '"', '"' + BREAK_OUT + '"'));

                assertThat(lookInEveryWay(project).subList(0, 4)).as(piece).allMatch(said -> said.contains("MO020"));
                assertThat(project.rows("select id from precious")).containsExactly("1");
            }
        }
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    void noOtherFileIsRead(Layout layout) {
        try (TestProject project = loaded(layout)) {
            project.write("private.csv", "hidden_header\nhidden_value\n");
            String file = project.root().resolve("private.csv").toString();
            String reading = layout == Layout.DUCKDB
                    ? "(select content from read_text('%s'))".formatted(file)
                    : "pg_read_file('%s')".formatted(file);
            String inFileReader = "(select cast(content as integer) from read_text('%s'))".formatted(file);
            for (String[] edit : List.of(
                    new String[] {"select 1 as id", "select " + reading + " as id"},
                    new String[] {"select 2 where false", "select " + reading},
                    new String[] {"'d'", inFileReader},
                    new String[] {"'d'", "(select nothing from '%s')".formatted(file)})) {
                project.write("v.hdv", VAULT.replace(edit[0], edit[1]));

                assertThat(lookInEveryWay(project))
                        .noneMatch(said -> said.contains("hidden_"))
                        .anyMatch(said -> said.contains("MO021") || said.contains("disabled"));
            }
        }
    }

    @Test
    void aTrialReadsItsSourcesAndNoOtherFile() {
        try (TestProject project = loaded(Layout.DUCKDB)) {
            project.edit("v.hdv", "s.csv", "\"s [1].csv\"")
                    .write("s [1].csv", "id,name\n2,Ben\n")
                    .write("private.csv", "a\n1\n");
            assertThat(project.workspace().previewRows(List.of("v.hdv"), UpdateOptions.DEFAULT))
                    .extracting(TableChange::gained)
                    .containsExactly(1L, 1L);

            project.edit(
                    "v.hbv",
                    "select 3 as n\"",
                    "select * from '%s'\", materialize: table"
                            .formatted(project.root().resolve("private.csv")));
            assertThat(lookInEveryWay(project).get(2)).contains("disabled");
        }
    }

    @Test
    void aServerSessionThatOnlyReadsTakesOneStatementAndKeepsNoSetting() {
        try (TestProject project = loaded(Layout.POSTGRESQL);
                Databases databases = Databases.reading(project.workspace().resolved(), new Cancellation())) {
            Database server = databases.of(Name.of("dv"));
            assertThatThrownBy(() -> server.describe(BREAK_OUT)).isInstanceOf(Failure.class);
            server.query("select set_config('default_transaction_read_only', 'off', false)");

            assertThatThrownBy(() -> server.execute("delete from precious")).hasMessageContaining("read-only");
            assertThat(project.rows("select id from precious")).containsExactly("1");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            upper(name) | rank() over (order by name)   | BV016
            upper(name) | max(name)                     | BV016
            upper(name) | (select 1)                    | BV016
            upper(name) | current_date                  | BV016
            upper(name) | concat(name, '${REGION}')           | MO022
            select 3 as n | select '${REGION}' as n     | MO022
            """)
    void refusedOffline(String old, String sql, String code) {
        try (TestProject project =
                TestProject.in(Layout.DUCKDB).write("v.hdv", VAULT).write("v.hbv", BUSINESS.replace(old, sql))) {
            assertThat(project.workspace().check(List.of(), true).findings())
                    .filteredOn(Finding::isError)
                    .extracting(Finding::code)
                    .containsExactly(code);
        }
    }

    @Test
    void aFolderThatTheConnectionAllowsCanBeRead() {
        try (TestProject project = TestProject.in(Layout.DUCKDB)) {
            project.write("open/rates.csv", "rate\n2\n")
                    .execute(
                            "dv",
                            "create view rates as from read_csv('%s')"
                                    .formatted(project.root().resolve("open/rates.csv")))
                    .write("v.hdv", "format: 1\nconnection: dv\ntests: {none: select * from rates where rate < 0}\n")
                    .update("2024-01-01");
            assertThat(project.verify()).contains("rates.csv");

            project.edit(
                    "vaultwright.yaml",
                    "one.duckdb}",
                    "one.duckdb, properties: {allowed_directories: \"['%s']\"}}"
                            .formatted(project.root().resolve("open")));
            assertThat(project.verify()).isEmpty();
        }
    }
}
