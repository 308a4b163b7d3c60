package org.vaultwright.codegen.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.run.Failure;

/** Whole updates from tables and queries, in the vault's own database and in another. */
class DatabaseSourcesTest {
    private static final String PAIRINGS = "org.vaultwright.codegen.Layout#pairings";

    private static void model(TestProject project, String connection, String source, String attributes) {
        project.write("v.hdv", """
                format: 1
                connection: %s
                sources:
                  s: {%s}
                hubs:
                  hub_c: {businessKeys: [id], feeds: [{source: s}]}
                satellites:
                  sat_c: {parent: hub_c, source: s, attributes: [%s]}
                """.formatted(connection, source, attributes));
    }

    private static String loaded(String columns) {
        return "select id, " + columns
                + " from raw_vault.sat_c_current join (select c_hk, id from raw_vault.hub_c) h using (c_hk)";
    }

    @ParameterizedTest
    @MethodSource(PAIRINGS)
    void aTableKeepsItsTypesAndExpressionsRunBesideIt(Layout layout) {
        try (TestProject project = TestProject.in(layout)) {
            project.execute("dv", """
                    create table "Customer List" (
                      id integer, "Full Name" varchar(20), token uuid, score smallint, seen timestamptz, op text)
                    """, """
                    insert into "Customer List" values
                      (1, '', '00000000-0000-0000-0000-00000000000a', 5, '2024-01-01 10:00:00+02', 'U'),
                      (1, 'lost', null, 4, '2024-01-01 10:00:00+02', 'U'),
                      (2, null, null, null, '2024-01-02 00:00:00+00', 'U'),
                      (3, 'filtered', null, 1, '2024-01-02 00:00:00+00', 'X')
                    """);
            model(project, "bv", """
                    table: Customer List, connection: dv, loadDate: seen, where: "op <> 'X' -- tests", \
                    dedupe: {by: [id], keepHighest: score}, derived: {half: {type: decimal, sql: score / 2.0}}\
                    """, "{name: name, from: full name}, token, score, half");
            project.update("2024-02-01");
            assertThat(project.rows("bv", loaded("load_ts, length(name), token, score + 1, half")))
                    .containsExactlyInAnyOrder(
                            "1 | 2024-01-01 08:00:00 | 0 | 00000000-0000-0000-0000-00000000000a | 6 | 2.5",
                            "2 | 2024-01-02 | NULL | NULL | NULL | NULL");
        }
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    void aTableMayBeNamedByAReservedWord(Layout layout) {
        try (TestProject project = TestProject.in(layout)) {
            project.execute(
                    "dv",
                    "create table " + project.dialect("dv").name(Name.of("order")) + " as select 1 as id, 5 as n");
            model(project, "bv", "table: Order, connection: dv", "n");
            project.update("2024-02-01");
            assertThat(project.rows("bv", loaded("n"))).containsExactly("1 | 5");
        }
    }

    @ParameterizedTest
    @MethodSource(PAIRINGS)
    void aDeclaredTypeRoundsNothing(Layout layout) {
        try (TestProject project = TestProject.in(layout)) {
            project.execute(
                    "dv", "create table t (id text, n text, d decimal(12,4), day text, at_time timestamp)", """
                    insert into t values
                      ('good', ' 1e2', 1.2, '2024-02-29', '2024-01-01'),
                      ('fraction', '1.5', null, null, null),
                      ('huge', '99999999999999999999', null, null, null),
                      ('empty', '', null, null, null),
                      ('fine', null, 1.239, null, null),
                      ('no day', null, null, '2023-02-29', null),
                      ('noon', null, null, null, '2024-01-01 12:00:00')
                    """);
            String source =
                    "query: 'select * from t;', connection: dv, columns: {n: integer, d: 'decimal(5,2)', day: date, at_time: date}";
            model(project, "bv", source, "n, d, day, at_time");
            assertThat(project.failure("2024-02-01")).contains("6", "which is not");
            model(project, "bv", source + ", badRows: reject", "n, d, day, at_time");
            project.update("2024-02-02");
            assertThat(project.rows("bv", loaded("n, d, \"day\", at_time")))
                    .containsExactly("good | 100 | 1.2 | 2024-02-29 | 2024-01-01");
            assertThat(project.rows("bv", "select row_data from raw_vault.vw_rejects"))
                    .hasSize(6)
                    .anyMatch(row -> row.contains("\"d\":1.239"));
        }
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    void aSourceCanBeLookedAtBeforeItIsLoaded(Layout layout) {
        try (TestProject project = TestProject.in(layout)) {
            project.execute("dv", "create table t as select 'a' as id, 5 as \"N 1\"")
                    .write("s.csv", "Title\nid;N 1\na;5\n");
            CardId id = new CardId(Path.of("v.hdv"), Name.of("sources.s"));
            for (String source : List.of("table: t", "file: s.csv")) {
                model(project, "dv", source, "");
                Workspace workspace = project.workspace();
                assertThat(Named.names(workspace.columns(id))).isEqualTo(Name.listOf("id", "n 1"));
                assertThat(workspace.sample(id, 5).rows()).containsExactly(List.of("a", "5"));
                assertThat(workspace.sample(id, 0).profile().columns().get(1).type())
                        .isEqualTo(DataType.INTEGER);
                assertThat(workspace.profile(id)).hasSize(2);
            }
            assertThatThrownBy(() -> project.delete("s.csv").workspace().sample(id, 5))
                    .isInstanceOf(Failure.class)
                    .hasMessageContaining("No file matches s.csv");
        }
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    void whatTheDatabaseLacksIsFoundByTheCheck(Layout layout) {
        try (TestProject project = TestProject.in(layout)) {
            project.execute("dv", "create table t (id text, email text)");
            for (List<String> each : List.of(
                    List.of("table: 't; drop table t'", "email", "SO010"),
                    List.of("table: t", "emails", "SO002"),
                    List.of("table: t, where: nothing = 1", "email", "SO009"))) {
                model(project, "dv", each.get(0), each.get(1));
                assertThat(project.check()).map(Finding::code).containsExactly(each.get(2));
            }
        }
    }
}
