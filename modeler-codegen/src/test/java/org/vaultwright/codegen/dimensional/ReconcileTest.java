package org.vaultwright.codegen.dimensional;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.update.RunReport;

/** What {@code verify} says of a fact's totals and of its unknown members. */
class ReconcileTest {
    private static final String VAULT = """
            format: 1
            connection: dv
            sources:
              lines: {%s, columns: {amount: "decimal(9,2)", weight: double}}
            hubs:
              hub_line: {businessKeys: [line_no]}
              hub_store: {businessKeys: [store]}
            links:
              lnk_sold: {ends: {line_hk: hub_line, store_hk: hub_store}, feeds: [lines]}
            satellites:
              sat_line: {parent: hub_line, source: lines, attributes: [amount, weight]}
              sts_line: {parent: hub_line, source: lines, kind: status}
            """;

    private static final String STAR = """
            format: 1
            businessVault: v.hbv
            dimensions:
              dim_store: {hub: hub_store}
              dim_open: {hub: hub_store, where: "store = 'A'", unknownMember: false}
              dim_line: {hub: hub_line}
            facts:
              sales:
                grain: hub_line
                measures: [sat_line.amount, sat_line.weight]
                keepDeleted: true
                dimensions:
                  line_key: dim_line
                  store_key: {dimension: dim_store, via: lnk_sold}
                  open_key: {dimension: dim_open, via: lnk_sold}
                reconcile:
                  amount: {source: lines, sql: "sum(amount)"}
                  weight: {source: lines, sql: "sum(weight * 3) / 3"}
            """;

    private static final String HEADER = "line_no,store,amount,weight,op\n";
    private static final String LINES = HEADER + "1,A,10.50,0.1,U\n2,B,4.25,0.2,U\n3,,1.00,-0.3,U\n";

    private static TestProject project(Layout layout, String source) {
        return TestProject.in(layout)
                .write("v.hdv", VAULT.formatted(source))
                .write("v.hbv", "format: 1\nvault: v.hdv\nconnection: bv\n")
                .write("v.hdm", STAR);
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#pairings")
    void aTotalIsHeldToItsFile(Layout layout) {
        try (TestProject project = project(layout, "file: lines.csv, deleted: \"op = 'D'\"")) {
            project.write("lines.csv", LINES).update("2024-01-01");
            RunReport report = project.workspace().verify(List.of("v.hdm"), event -> {});
            assertThat(report.failureText()).isEmpty();
            assertThat(TestProject.notices(report).lines())
                    .containsExactlyInAnyOrder(
                            "33.3% of sales.store_key points at the unknown member of dim_store (1 row)",
                            "66.7% of sales.open_key points at no member of dim_open (2 rows)");

            project.edit("lines.csv", "4.25,0.2,U", "4.25,0.2,D");
            assertThat(project.verify("v.hdm"))
                    .contains(
                            "sales.amount sums to 15.75, but the source lines to 11.50: a difference of 4.25.",
                            "sales.weight sums to");
            project.update("2024-01-02");
            assertThat(project.verify()).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#pairings")
    void aTotalIsHeldToItsTable(Layout layout) {
        try (TestProject project = project(layout, "connection: dv, table: shop.lines, delivery: full")) {
            project.execute(
                            "dv",
                            "create schema shop",
                            "create table shop.lines (line_no integer, store text, amount decimal(9,2), weight double precision)",
                            "insert into shop.lines values (1, 'A', 10.50, 1), (2, 'A', 0.01, null)")
                    .update("2024-01-01");
            assertThat(project.verify("v.hdm")).isEmpty();

            project.execute("dv", "insert into shop.lines select * from shop.lines where line_no = 2")
                    .update("2024-01-02");
            assertThat(project.verify("v.hdm"))
                    .contains("a difference of -0.01.")
                    .doesNotContain("weight");
        }
    }

    @Test
    void ofDatedDeliveriesTheNewestCounts() {
        try (TestProject project =
                project(Layout.chosen(), "file: lines-*.csv, delivery: full, loadDate: {fileName: yyyy-MM-dd}")) {
            project.write("lines-2024-01-01.csv", LINES)
                    .write("lines-2024-01-02.csv", HEADER + "1,A,7.00,1,U\n")
                    .update("2024-01-02");
            assertThat(project.verify()).isEmpty();
        }
    }

    @Test
    void anOptionalSourceWithoutAFileIsPassedOver() {
        try (TestProject project = project(Layout.chosen(), "file: lines.csv, delivery: full, optional: true")) {
            project.write("lines.csv", LINES).update("2024-01-01");
            assertThat(project.delete("lines.csv").verify()).isEmpty();

            project.edit("v.hdv", ", optional: true", "");
            assertThatThrownBy(project::verify)
                    .isInstanceOfSatisfying(
                            Failure.class,
                            failure -> assertThat(TestProject.said(failure)).contains("lines.csv"));
        }
    }

    @Test
    void sqlThatGivesNoTotalIsRefused() {
        try (TestProject project = project(Layout.chosen(), "file: lines.csv, delivery: full")) {
            project.write("lines.csv", LINES).update("2024-01-01");
            for (String sql : List.of("amount", "sum(amont)")) {
                assertThat(project.write("v.hdm", STAR.replace("sum(amount)", sql))
                                .check())
                        .extracting(Finding::code)
                        .containsExactly("MO018");
            }
            assertThat(project.write("v.hdm", STAR.replace("sum(amount)", "1) from x; select (1"))
                            .check())
                    .extracting(Finding::code)
                    .containsExactly("MO020");
            assertThat(project.write("v.hdm", STAR.replace("sum(amount)", "max(store)"))
                            .verify())
                    .contains("no finite number");
        }
    }
}
