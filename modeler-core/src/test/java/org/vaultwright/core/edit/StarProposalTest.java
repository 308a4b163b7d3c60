package org.vaultwright.core.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.vaultwright.core.file.Library.FILES;
import static org.vaultwright.core.file.Library.MARTS;
import static org.vaultwright.core.file.Library.card;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.vaultwright.core.check.ModelChecks;
import org.vaultwright.core.file.ModelText;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.DimensionalModel;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.FactTable;
import org.vaultwright.core.resolved.ResolvedDimensional;
import org.vaultwright.core.resolver.Draft;
import org.vaultwright.core.resolver.ProjectResolver;

class StarProposalTest {
    private static final Project EMPTY =
            FILES.project().withModel(MARTS, DimensionalModel.BLANK.withBusinessVault("business/library.hbv"));

    private static Project propose(Project project, String link) {
        return StarProposal.propose(ProjectResolver.resolve(project, Draft.SHOP.surroundings()), MARTS, Name.of(link));
    }

    private static String proposedIn(String links, String satellites) {
        Draft draft = Draft.SHOP
                .with("v.hdv", """
                format: 1
                connection: dv
                sources:
                  orders: {file: orders.csv, columns: {ordered_on: date, freight: integer}}
                  lines: {file: lines.csv, delivery: full}
                  products: {file: products.csv, columns: {launched_on: date}}
                  accounts: {file: accounts.csv}
                  stock: {file: stock.csv}
                hubs:
                  hub_product: {businessKeys: [sku]}
                  hub_order: {businessKeys: [order_no], feeds: [orders]}
                  hub_customer: {businessKeys: [id]}
                  hub_rep: {businessKeys: [rep]}
                  hub_depot: {businessKeys: [depot]}
                links:
                  lnk_line: {ends: {product_hk: hub_product, order_hk: hub_order}, dependentKeys: [line_no]}
                  lnk_stock: {ends: {product_hk: hub_product, depot_hk: hub_depot}}
                  lnk_served: {ends: {customer_hk: hub_customer, rep_hk: hub_rep}, feeds: [accounts]}
                  %s
                satellites:
                  sat_line: {parent: lnk_line, source: lines, attributes: [amount]}
                  sat_stock: {parent: lnk_stock, source: stock, attributes: [units]}
                  sat_product: {parent: hub_product, source: products, attributes: [launched_on]}
                  %s
                """.formatted(links, satellites))
                .with("v.hbv", "format: 1\nvault: v.hdv\nconnection: bv\n")
                .with("v.hdm", "format: 1\nvault: v.hdv\n");
        Path file = Path.of("v.hdm");
        Project proposed = StarProposal.propose(draft.resolved(), file, Name.of("lnk_line"));
        ResolvedDimensional star = (ResolvedDimensional) ProjectResolver.resolve(proposed, draft.surroundings())
                .model(file)
                .orElseThrow();
        Project mended = StatusSatellites.addFor(
                proposed, star, star.all(FactTable.class).get(0));
        assertThat(ModelChecks.of(ProjectResolver.resolve(mended, draft.surroundings())))
                .noneMatch(Finding::isError);
        return ModelText.of(star.model());
    }

    @Test
    void linesTakeTheirHeadersDateAndThePathsThatHaveOneKeyForEachRow() {
        assertThat(proposedIn(
                        "lnk_placed: {ends: {customer_hk: hub_customer, order_hk: hub_order}, feeds: [orders]}",
                        "sat_order: {parent: hub_order, source: orders, attributes: [ordered_on, freight]}"))
                .contains("dim_date:\n    kind: date", "attributes: [sat_order.ordered_on, sat_order.freight]")
                .endsWith("""
                            measures: [lnk_line.line_no, sat_line.amount, hub_order.order_no, sat_order.ordered_on]
                            dimensions:
                              product_key: dim_product
                              order_key: dim_order
                              customer_key: {dimension: dim_customer, via: lnk_placed}
                              rep_key: {dimension: dim_rep, via: [lnk_placed, lnk_served]}
                              date_key: {dimension: dim_date, at: ordered_on}
                        """);
    }

    @Test
    void aHeadersDateMayLieOnItsLink() {
        assertThat(proposedIn(
                        "lnk_placed: {ends: {order_hk: hub_order, customer_hk: hub_customer}}",
                        "sat_order: {parent: lnk_placed, source: orders, attributes: [ordered_on, freight]}"))
                .contains(
                        "{from: sat_order.ordered_on, via: lnk_placed}",
                        "date_key: {dimension: dim_date, at: ordered_on}")
                .doesNotContain("dim_order", "freight");
    }

    @Test
    void theRetailSamplesLinesFindTheirOrdersDateAndCustomer() {
        Path file = Path.of("lines.hdm");
        Project retail = ProjectFiles.read(Path.of("../samples/retail"))
                .project()
                .withModel(file, DimensionalModel.BLANK.withBusinessVault("retail.hbv"));

        Project proposed = StarProposal.propose(
                ProjectResolver.resolve(retail, Draft.SHOP.surroundings()), file, Name.of("lnk_order_line"));

        assertThat(ModelText.of(proposed.model(file).orElseThrow()))
                .contains(
                        "{dimension: dim_customer, at: order_date, via: lnk_order}",
                        "{dimension: dim_date, at: order_date}");
    }

    @Test
    void aLinkBecomesAFactAmongItsHubsDimensions() {
        Project proposed = propose(EMPTY, "lnk_loan");
        assertThat(ModelText.of(proposed.model(MARTS).orElseThrow())).isEqualTo("""
                format: 1
                businessVault: business/library.hbv

                dimensions:
                  dim_member:
                    hub: hub_member
                    type: 2
                    attributes: [member_360.email, member_360.fines, member_360.owes]
                  dim_book:
                    hub: hub_book
                  dim_date:
                    kind: date

                facts:
                  fact_loan:
                    grain: lnk_loan
                    measures: [lnk_loan.lent_on, sat_loan.days, sat_loan.due, sat_loan.overdue]
                    dimensions:
                      member_key: {dimension: dim_member, at: due}
                      book_key: dim_book
                      date_key: {dimension: dim_date, at: due}
                """);
        assertThat(Soundness.errors(proposed)).isEmpty();
    }

    @Test
    void twoEndsOnOneHubShareTheDimensionThatExists() {
        Project proposed = propose(FILES.project(), "lnk_same_member");
        assertThat(card(proposed, MARTS, Fact.class, "fact_same_member").dimensions())
                .extracting(key -> key.dimension() + " " + key.end())
                .containsExactly("dim_member member_hk", "dim_member duplicate_hk", "dim_date null");
        assertThat(Soundness.errors(proposed)).isEmpty();
    }

    @Test
    void refusesWhatIsNoLink() {
        assertThatThrownBy(() -> propose(EMPTY, "hub_book"))
                .isInstanceOf(RefusedEdit.class)
                .hasMessageContaining("hub_book");
    }
}
