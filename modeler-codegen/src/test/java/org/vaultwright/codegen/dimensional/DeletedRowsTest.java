package org.vaultwright.codegen.dimensional;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;

class DeletedRowsTest {
    private static final String VAULT = """
            format: 1
            connection: dv
            sources:
              shop: {file: shop.csv, delivery: full, columns: {total: integer}}
              till: {file: till.csv, delivery: full, columns: {paid: integer}}
            hubs:
              hub_sale: {businessKeys: [sale]}
              hub_store: {businessKeys: [store]}
            links:
              lnk_sold: {ends: {sale_hk: hub_sale, store_hk: hub_store}}
            satellites:
              sat_shop: {parent: hub_sale, source: shop, attributes: [total]}
              sat_till: {parent: hub_sale, source: till, attributes: [paid]}
              sat_sold: {parent: lnk_sold, source: shop, attributes: [total]}
              sat_paid: {parent: lnk_sold, source: till, attributes: [paid]}
            """;

    private static final String STATUSES = """
              sts_shop: {parent: hub_sale, source: shop, kind: status}
              sts_till: {parent: hub_sale, source: till, kind: status}
              eff_shop: {parent: lnk_sold, source: shop, kind: effectivity}
              eff_till: {parent: lnk_sold, source: till, kind: effectivity}
            """;

    private static TestProject firstDay(TestProject project, String statuses) {
        project.write("v.hdv", VAULT + statuses)
                .write("shop.csv", "sale,store,total\nboth,S,1\nshop,S,2\ntill,S,3\nneither,S,4\nonly,S,5\n")
                .write("till.csv", "sale,store,paid\nboth,S,1\nshop,S,2\ntill,S,3\nneither,S,4\n")
                .update("2024-01-01");
        return project;
    }

    /** Each sale is named for the sources that still have it. The till never had {@code only}. */
    private static TestProject secondDay(TestProject project) {
        project.write("shop.csv", "sale,store,total\nboth,S,1\nshop,S,2\n")
                .write("till.csv", "sale,store,paid\nboth,S,1\ntill,S,3\n")
                .update("2024-01-02");
        return project;
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#pairings")
    void aRowLeavesWhenItIsGoneInAllTheTablesThatHaveHeldIt(Layout layout) {
        try (TestProject project = firstDay(TestProject.in(layout), STATUSES)) {
            project.write(
                            "v.hbv",
                            "format: 1\nvault: v.hdv\nconnection: bv\nscd2: {sale: {inputs: {sat_shop: {deletedBy: sts_shop}}, openEnd: null}}\n")
                    .write("v.hdm", """
                    format: 1
                    businessVault: v.hbv
                    dimensions:
                      dim_sale: {hub: hub_sale, type: 2, attributes: [sale.total]}
                    facts:
                      of_shop: {grain: hub_sale, measures: [hub_sale.sale, sat_shop.total]}
                      of_both: {grain: hub_sale, measures: [hub_sale.sale, sale.total, sat_till.paid]}
                      of_none: {grain: hub_sale, measures: [hub_sale.sale]}
                      of_link: {grain: lnk_sold, measures: [hub_sale.sale, sat_sold.total, sat_paid.paid]}
                      of_header: {grain: lnk_sold, measures: [hub_sale.sale, sat_paid.paid, sat_shop.total]}
                      kept: {grain: lnk_sold, measures: [hub_sale.sale, sat_sold.total], keepDeleted: true, dimensions: {sale_key: dim_sale}}
                    """);
            secondDay(project);
            Function<String, List<String>> sales =
                    fact -> project.rows("bv", "select sale from marts." + fact + " order by 1");

            assertThat(sales.apply("of_shop")).containsExactly("both", "shop");
            assertThat(List.of("of_both", "of_none", "of_link"))
                    .allSatisfy(fact -> assertThat(sales.apply(fact)).containsExactly("both", "shop", "till"));
            assertThat(sales.apply("of_header")).containsExactly("both");
            assertThat(
                            project.rows(
                                    "bv",
                                    "select f.sale, f.total, f.is_deleted, d.is_deleted from marts.kept f join marts.dim_sale d on d.sale_key = f.sale_key"))
                    .containsExactlyInAnyOrder(
                            "both | 1 | false | false",
                            "shop | 2 | false | false",
                            "till | 3 | true | true",
                            "neither | 4 | true | true",
                            "only | 5 | true | true");
            assertThat(project.rows("bv", "select is_deleted from marts.dim_sale where sale is null"))
                    .containsExactly("false");
            assertThat(project.verify()).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    void aSatelliteThatIsAddedLaterMarksWhatWasDeletedBefore(Layout layout) {
        try (TestProject project = secondDay(firstDay(TestProject.in(layout), ""))) {
            project.write(
                    "v.hdm",
                    "format: 1\nvault: v.hdv\nfacts: {sales: {grain: hub_sale, measures: [sat_shop.total]}}\n");
            assertThat(project.failure("2024-01-03"))
                    .contains(
                            "DM020",
                            "Add the status satellite sts_sale_shop to v.hdv, as {parent: hub_sale, source: shop, kind: status}");

            project.append("v.hdv", STATUSES.replace("effectivity", "effectivity, drivingKey: [sale_hk]"))
                    .update("2024-01-03");
            project.update("2024-01-04");

            assertThat(project.rows("select sum(total) from marts.sales")).containsExactly("3");
            assertThat(
                            project.rows(
                                    "select sale, is_deleted, s.load_ts from raw_vault.sts_till s join raw_vault.hub_sale h on h.sale_hk = s.sale_hk where s.run_id > 0"))
                    .containsExactlyInAnyOrder(
                            "both | false | 2024-01-03",
                            "till | false | 2024-01-03",
                            "shop | true | 2024-01-03",
                            "neither | true | 2024-01-03");
            assertThat(project.rows("select count(*) from raw_vault.eff_shop where not is_active"))
                    .containsExactly("3");
            assertThat(project.verify()).isEmpty();
        }
    }

    @Test
    void earlierKeysCountAsLiveWhenDeletionsAreLimited() {
        try (TestProject project = TestProject.create()) {
            Function<Integer, String> lines = count -> IntStream.range(0, count)
                    .mapToObj(line -> "O,P," + line + ",1\n")
                    .collect(joining("", "order_no,sku,line_no,quantity\n", ""));
            project.write("v.hdv", """
                    format: 1
                    connection: dv
                    sources: {lines: {file: "lines_*.csv", loadDate: {fileName: yyyyMMdd}, delivery: full, columns: {quantity: integer}}}
                    hubs: {hub_order: {businessKeys: [order_no]}, hub_product: {businessKeys: [sku]}}
                    links:
                      lnk_line: {ends: {order_hk: hub_order, product_hk: hub_product}, dependentKeys: [line_no], attributes: [quantity], feeds: [lines]}
                    """)
                    .write("lines_20240101.csv", lines.apply(400))
                    .update("2024-01-01");
            project.delete("lines_20240101.csv")
                    .append("v.hdv", "satellites: {sts_line: {parent: lnk_line, source: lines, kind: status}}\n")
                    .write(
                            "v.hdm",
                            "format: 1\nvault: v.hdv\nfacts: {lines: {grain: lnk_line, measures: [lnk_line.quantity]}}\n")
                    .write("lines_20240102.csv", lines.apply(100));
            assertThat(project.failure("2024-01-02")).contains("maxDeletes", "lacking: 300, live: 400");

            project.write("lines_20240102.csv", lines.apply(250)).update("2024-01-02");
            assertThat(project.rows("select sum(quantity) from marts.lines")).containsExactly("250");
        }
    }

    @Test
    void aDimensionsOwnColumnCalledIsDeletedStays() {
        try (TestProject project = firstDay(TestProject.create(), STATUSES)) {
            secondDay(
                    project.write(
                            "v.hdm",
                            "format: 1\nvault: v.hdv\ndimensions: {dim_sale: {hub: hub_sale, attributes: [sat_shop.total, sts_till.is_deleted]}}\n"));

            assertThat(project.rows("select sale from marts.dim_sale where is_deleted"))
                    .containsExactlyInAnyOrder("shop", "neither");
        }
    }
}
