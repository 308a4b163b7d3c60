package org.vaultwright.codegen.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.run.browse.ListedColumn;
import org.vaultwright.core.run.browse.ListedTable;
import org.vaultwright.core.run.browse.PageRequest;
import org.vaultwright.core.run.browse.RowPage;

class SqliteTest {
    private static final String BUILT_IN = "{engine: sqlite, file: 'shop #1.db'}";

    private static TestProject shop(String... statements) throws SQLException {
        TestProject project = TestProject.create()
                .append("vaultwright.yaml", "  erp: " + BUILT_IN + "\n")
                .write("v.hdv", """
            format: 1
            connection: dv
            sources:
              s: {connection: erp, table: Items}
            hubs:
              hub: {businessKeys: [id]}
            satellites:
              sat: {parent: hub, source: s, attributes: [v]}
            """);
        try (Connection session = new org.sqlite.JDBC()
                        .connect("jdbc:sqlite:" + project.root().resolve("shop #1.db"), new Properties());
                Statement statement = session.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
        return project;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        real          | 0.1 + 0.2                   | 0.30000000000000004
        numeric(10,2) | 0.99                        | 0.99
        boolean       | 1                           | true
        datetime      | '2024-01-01T08:00:00+02:00' | 2024-01-01 06:00:00
        blob          | x'00ff'                     | 00ff
        integer       | 9223372036854775807         | 9223372036854775807
        """)
    void valuesAreReadByTheirDeclaredType(String type, String stored, String loaded) throws SQLException {
        try (TestProject project =
                shop("create table Items (id int, v " + type + ")", "insert into Items values (1, " + stored + ")")) {
            project.update("2024-06-01");
            assertThat(project.rows("select v from raw_vault.sat_current")).containsExactly(loaded);
        }
    }

    @ParameterizedTest
    @CsvSource({"integer, 'n/a'", "integer, 1.5", "'numeric(10,2)', 0.999", "date, 1704067200"})
    void aValueOfAnotherTypeThanItsColumnIsABadRow(String type, String stored) throws SQLException {
        try (TestProject project =
                shop("create table Items (id int, v " + type + ")", "insert into Items values (1, '" + stored + "')")) {
            assertThat(project.failure("2024-06-01")).contains("v is '" + stored + "'", "Items");
        }
    }

    @Test
    void aRestatementTakesAnUnreadColumnFromItsArchive() throws SQLException {
        try (TestProject project = shop(
                "create table Items (id int, v text, sent datetime, seen datetime)",
                "insert into Items values (1, 'x', '2024-01-01', '2024-01-01T08:00:00+02:00')")) {
            project.edit("v.hdv", "table: Items", "table: Items, loadDate: sent, archive: true")
                    .update("2024-06-01");
            project.edit("v.hdv", "table: Items", "query: select * from Items where 0")
                    .edit("v.hdv", "[v]", "[v, seen]")
                    .correct("2024-06-02", new Correction.Restate(Path.of("v.hdv"), Name.of("s")));
            assertThat(project.rows("select v, seen from raw_vault.sat_current"))
                    .containsExactly("x | 2024-01-01 06:00:00");
        }
    }

    @Test
    void aRestatementHasBothTheArchivedRowsAndTheSourcesOwn() throws SQLException {
        try (TestProject project = shop(
                "create table Items (id int, v text, sent datetime)",
                "insert into Items values (1, 'archived', '2024-01-01'), (2, 'new', '2024-02-01')")) {
            project.edit(
                            "v.hdv",
                            "table: Items",
                            "query: select * from Items where id = 1, loadDate: sent, archive: true")
                    .update("2024-06-01");
            project.edit("v.hdv", "id = 1", "id = 2")
                    .correct("2024-06-02", new Correction.Restate(Path.of("v.hdv"), Name.of("s")));
            assertThat(project.rows("select v, load_ts from raw_vault.sat_current order by 2"))
                    .containsExactly("archived | 2024-01-01", "new | 2024-02-01");
        }
    }

    @Test
    void itsTablesKeysAndRowsCanBeBrowsed() throws SQLException {
        try (TestProject project = shop(
                "create table Items (id int primary key, v text, parent references Items)",
                "insert into Items with recursive n(i) as (select 1 union all select i + 1 from n where i < 100001) select i, 'v', 1 from n")) {
            Name erp = Name.of("erp");
            ListedTable items = project.workspace().tables(erp).get(0);
            assertThat(items.sql()).isEqualTo("Items");
            List<ListedColumn> columns = project.workspace().browsing(browser -> browser.columns(erp, items));
            assertThat(columns)
                    .contains(
                            new ListedColumn("id", DataType.INTEGER, true, ""),
                            new ListedColumn("parent", DataType.TEXT, false, "Items"));
            RowPage page = project.workspace()
                    .browsing(browser -> browser.rows(erp, items).page(new PageRequest(0, 2, List.of(), "id", true)));
            assertThat(page.isExcerpt()).isTrue();
            assertThat(page.rows().firstColumn()).containsExactly("100000", "99999");
        }
    }

    @Test
    void aFactIsReconciledWithIt() throws SQLException {
        try (TestProject project =
                shop("create table Items (id int, v int)", "insert into Items values (1, 5), (2, 7)")) {
            project.write(
                            "v.hdm",
                            "format: 1\nvault: v.hdv\nfacts:\n  fact: {grain: hub, measures: [sat.v], reconcile: {v: {source: s, sql: sum(v)}}}\n")
                    .update("2024-06-01");
            assertThat(project.verify()).isEmpty();
            assertThat(project.edit("v.hdm", "sum(v)", "sum(v) + 1").verify()).contains("sums to 12", "to 13");
        }
    }

    @Test
    void controlCharactersEmptyTextsAndNullsStayApart() throws SQLException {
        try (TestProject project = shop(
                "create table Items (id int, v text)",
                "insert into Items values (1, char(29)), (2, ''), (3, null), (4, char(30, 29, 49, 31, 29, 48, 128512))")) {
            project.update("2024-06-01");
            assertThat(project.rows(
                            "select v from raw_vault.sat_current join raw_vault.hub using (hub_hk) order by id"))
                    .containsExactly("\035", "", "NULL", "\036\0351\037\0350😀");
        }
    }

    @Test
    void aMissingFileIsNotMade() throws SQLException {
        try (TestProject project = shop().delete("shop #1.db")) {
            assertThat(project.failure("2024-06-01")).contains("CO010", "There is no file");
            assertThat(project.root().resolve("shop #1.db")).doesNotExist();
        }
    }

    @Test
    void anotherDriverCountsOnlyFromTheUsersOwnFolder(@TempDir Path drivers)
            throws SQLException, IOException, URISyntaxException {
        Path jar = Path.of(org.sqlite
                .JDBC
                .class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        try (TestProject project = shop("create table Items (id int, v text)", "insert into Items values (1, 'a')")) {
            Files.copy(jar, drivers.resolve("own.jar"));
            Path inProject = Files.copy(jar, project.root().resolve("own.jar"));
            project.edit(
                    "vaultwright.yaml",
                    BUILT_IN,
                    "{engine: jdbc, url: 'jdbc:sqlite:%s', driver: '%s'}"
                            .formatted(project.root().resolve("shop #1.db"), inProject));

            assertThat(project.variable("VAULTWRIGHT_DRIVERS", drivers.toString())
                            .failure("2024-06-01"))
                    .contains("PR007");
            assertThat(project.variable("VAULTWRIGHT_DRIVERS", project.root().toString())
                            .failure("2024-06-01"))
                    .contains("PR007");
            project.variable("VAULTWRIGHT_DRIVERS", drivers.toString())
                    .edit("vaultwright.yaml", inProject.toString(), "own.jar")
                    .update("2024-06-01");
            assertThat(project.rows("select v from raw_vault.sat_current")).containsExactly("a");
        }
    }
}
