package org.vaultwright.codegen.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.MariaDbScratch;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.imports.SourcesImport;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.RowSink;
import org.vaultwright.core.run.update.RunReport;
import org.vaultwright.core.run.update.TableChange;

class MariaDbTest {
    private final MariaDbScratch server = new MariaDbScratch();

    @AfterEach
    void dropDatabase() {
        server.close();
    }

    static Stream<Layout> engines() {
        return Layout.engines();
    }

    private TestProject reading(Layout layout, String source, String attributes) {
        return TestProject.in(layout)
                .append("vaultwright.yaml", server.connection())
                .write("v.hdv", """
            format: 1
            connection: dv
            sources:
              s: {connection: erp, %s}
            hubs:
              hub: {businessKeys: [id]}
            satellites:
              sat: {parent: hub, source: s, attributes: [%s]}
            """.formatted(source, attributes));
    }

    @ParameterizedTest
    @MethodSource("engines")
    void everyTypeArrivesWithItsValue(Layout layout) {
        server.execute("""
            create table `Order` (id bigint unsigned, u int unsigned, one bit(1), bits bit(64), f float, d double, wide decimal(65,30),
              p decimal(10,2), born date, seen datetime(3), zoned timestamp null, y year, c char(5), flag tinyint(1), bin varbinary(4),
              span time, `odd name` varchar(9), filled int(5) zerofill);
            set time_zone = '+02:00';
            insert into `Order` values (18446744073709551615, 4294967295, 1, 18446744073709551615, 9.6, 0.1, 1.5, 12.5, '1500-03-01',
              '2024-03-31 02:30:00.12', '2024-01-01 02:00', 2024, 'ab ', 2, x'00ff', '36:00:00', 'é😀 ', 42)""");
        String columns = "u, one, bits, f, d, wide, p, born, seen, zoned, y, c, flag, bin, span, filled";
        TimeZone own = TimeZone.getDefault();
        // There, 02:30 on that day never was.
        TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
        try (TestProject project = reading(layout, "table: Order", columns + ", {name: odd, from: odd name}")) {
            project.update("2024-06-01");
            assertThat(project.rows("select id, " + columns
                            + ", odd from raw_vault.sat_current join raw_vault.hub using (hub_hk)"))
                    .containsExactly(
                            "18446744073709551615 | 4294967295 | true | 18446744073709551615 | 9.6 | 0.1 | 1.5 | 12.5 | 1500-03-01 | 2024-03-31 02:30:00.120000 | 2024-01-01 | 2024 | ab | 2 | 00ff | 36:00:00 | 42 | é😀 ");
        } finally {
            TimeZone.setDefault(own);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        date           | 0000-00-00
        date           | 2024-00-15
        datetime       | 0000-00-00 00:00:00
        datetime       | 2024-02-31 01:00:00
        datetime       | 2024-00-15 01:00:00
        decimal(65,30) | 0.000000000000000000001
        decimal(65,0)  | 1000000000000000000000000000000000000000
        """)
    void aValueThatFitsNoTypeOfOursIsABadRow(String type, String value) {
        server.execute(
                "set sql_mode = 'ALLOW_INVALID_DATES'; create table t (id int, v %s); insert into t values (1, null), (7, '%s')"
                        .formatted(type, value));
        try (TestProject project = reading(Layout.DUCKDB, "table: t", "v")) {
            assertThat(project.failure("2024-06-01")).contains("v is '" + value, "7");
            assertThat(project.rows("select id from raw_vault.hub where run_id > 0"))
                    .isEmpty();
            project.edit("v.hdv", "table: t", "table: t, badRows: reject").update("2024-06-01");
            assertThat(project.rows("select id from raw_vault.hub where run_id > 0"))
                    .containsExactly("1");
        }
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aQueryIsTheServersAndExpressionsAreTheEmbeddedEngines(Layout layout) {
        server.execute(
                "create table t (id int, name text, at datetime); insert into t values (1, 'a;b', '2024-01-01'), (2, 'c', '2023-01-01')");
        try (TestProject project = reading(layout, """
            query: "select id, concat(`name`, 'it\\\\'s') as name, at from t # isn't code )",
                where: "year(\\"at\\") > 2023", derived: {head: "split_part(name, ';', 1)"}, loadDate: at""", "name, head")) {
            assertThat(project.workspace().previewRows(List.of(), TestProject.at("2024-06-01")))
                    .extracting(TableChange::gained)
                    .contains(2L);
            project.update("2024-06-01");
            server.execute("insert into t values (1, 'd', '2024-02-01')");
            project.update("2024-06-02");
            assertThat(project.rows("select name, head, load_ts from raw_vault.sat where run_id > 0 order by load_ts"))
                    .containsExactly("a;bit's | a | 2024-01-01", "dit's | dit's | 2024-02-01");
        }
    }

    @Test
    void nothingIsWrittenThere() {
        server.execute("""
            create table t (id int, v int); insert into t values (1, 1);
            create function bump() returns int modifies sql data begin update t set v = v + 1; return 1; end""");
        try (TestProject project = reading(Layout.DUCKDB, "query: 'select 1 as id, bump() as v'", "v")) {
            assertThat(project.failure("2024-06-01")).contains("READ ONLY");
            assertThatThrownBy(() -> project.workspace()
                            .query(Name.of("erp"), List.of("delete from t"), new RowSink.Collecting()))
                    .hasMessageContaining("read-only");
            assertThat(project.edit("v.hdv", "bump() as v", "1 as v) q into outfile \"x\" # (")
                            .failure("2024-06-01"))
                    .contains("MO020");
            assertThat(project.edit("v.hdv", "connection: dv", "connection: erp")
                            .failure("2024-06-01"))
                    .contains("CO009", "only read");
            assertThat(project.rows("erp", "select v from t")).containsExactly("1");
        }
    }

    @Test
    void aMissingTableAndARefusedUserAreNamed() {
        try (TestProject project = reading(Layout.DUCKDB, "table: nowhere", "v")) {
            assertThat(project.failure("2024-06-01")).contains("SO010 v.hdv:4", "nowhere");
            project.variable("MYSQL_PWD", "hunter2");
            assertThat(project.failure("2024-06-01"))
                    .contains("CO010", "connection erp")
                    .doesNotContain("hunter2");
            assertThat(project.workspace()
                            .preview(List.of(), TestProject.at("2024-06-01"), null)
                            .plan()
                            .steps())
                    .extracting(Step::title)
                    .contains("Fetch s");
        }
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aSchemaBecomesAVaultThatNoticesEveryChange(Layout layout) throws IOException {
        server.execute(IOUtils.resourceToString("/wholesaler.sql", StandardCharsets.UTF_8));
        try (TestProject project = TestProject.in(layout).append("vaultwright.yaml", server.connection())) {
            importSchema(project);
            assertThat(project.check()).isEmpty();
            assertThat(project.read("vault.hdv").replace(server.name(), "erp"))
                    .isEqualTo(IOUtils.resourceToString("/wholesaler.hdv", StandardCharsets.UTF_8));
            project.update("2024-06-01");
            assertThat(changed(project.update("2024-06-02"))).isEmpty();

            server.execute("""
                update employee set reports_to = 2 where employee_id = 3;
                update customer set support_rep_id = null, name = 'Ada B' where id = 1;
                update order_line set quantity = 9 where order_no = 10 and line_no = 1;
                update order_line set sku = 'bell' where order_no = 10 and line_no = 2;
                delete from product_tag where sku = 'bell' and tag_id = 2;
                delete from customer_phone where kind = 'home';
                delete from customer_credit where customer_id = 2;
                delete from stock where bin_no = 2;
                delete from bin where bin_no = 2""");
            assertThat(changed(project.update("2024-06-03")))
                    .containsExactlyInAnyOrder(
                            "lnk_employee_reports_to +1",
                            "eff_employee_reports_to +2",
                            "sat_customer +1",
                            "lnk_customer_support_rep +1",
                            "eff_customer_support_rep +2",
                            "lnk_order_line +1",
                            "sat_order_line +2",
                            "eff_order_line +2",
                            "eff_product_tag +1",
                            "sat_customer_phone +1",
                            "sts_customer_credit +1",
                            "eff_stock +1",
                            "sts_bin +1",
                            "eff_bin_warehouse +1");
            assertThat(project.verify()).isEmpty();

            String before = project.read("vault.hdv");
            server.execute("alter table product add colour text");
            importSchema(project);
            assertThat(project.read("vault.hdv")).isEqualTo(before.replace("[title, price]", "[title, price, colour]"));
        }
    }

    private void importSchema(TestProject project) throws IOException {
        ProjectFiles before = ProjectFiles.read(project.root());
        RunContext context = RunContext.at(project.root());
        SourcesImport sources = new SourcesImport(before, null);
        sources.addTables(Name.of("erp"), server.name() + ".*", context, new Cancellation());
        sources.propose(context, new Cancellation()).files().save(before);
    }

    private static List<String> changed(RunReport report) {
        return report.tables().stream()
                .filter(table -> table.rows().added() > 0)
                .map(table -> table.table().key() + " +" + table.rows().added())
                .toList();
    }
}
