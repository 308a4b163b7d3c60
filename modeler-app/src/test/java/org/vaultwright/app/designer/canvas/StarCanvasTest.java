package org.vaultwright.app.designer.canvas;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.vaultwright.app.designer.CanvasTestBase;
import org.vaultwright.app.diagram.Box;
import org.vaultwright.app.diagram.RoutedWire;
import org.vaultwright.app.diagram.Wire;
import org.vaultwright.core.file.ModelText;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.sample.Sample;

class StarCanvasTest extends CanvasTestBase {
    private static final String VAULT = """
            format: 1
            connection: dv
            sources:
              orders: {file: orders.csv, columns: {ordered_on: date, due_on: date}}
              lines: {file: lines.csv, delivery: full, columns: {amount: integer}}
              accounts: {file: accounts.csv}
            hubs:
              hub_order: {businessKeys: [order_no]}
              hub_product: {businessKeys: [sku]}
              hub_customer: {businessKeys: [id]}
              hub_rep: {businessKeys: [rep]}
            links:
              lnk_line: {ends: {order_hk: hub_order, product_hk: hub_product}, dependentKeys: [line_no]}
              lnk_placed: {ends: {order_hk: hub_order, customer_hk: hub_customer}, feeds: [orders]}
              lnk_served: {ends: {customer_hk: hub_customer, rep_hk: hub_rep}, feeds: [accounts]}
            satellites:
              sat_order: {parent: hub_order, source: orders, attributes: [ordered_on, due_on]}
              sat_line: {parent: lnk_line, source: lines, attributes: [amount, unit]}
              sat_customer: {parent: hub_customer, source: accounts, attributes: [country]}
            references:
              ref_unit: {source: lines, keys: [unit]}
            """;

    private void openStar(String cards) throws IOException {
        openWith(
                "vault.hdv", VAULT,
                "orders.csv", "order_no,id,ordered_on,due_on\n",
                "lines.csv", "order_no,sku,line_no,amount,unit\n",
                "accounts.csv", "id,rep,country\n",
                "star.hdm", "format: 1\nvault: vault.hdv\n" + cards);
        showTab("star.hdm");
    }

    private List<String> shown() {
        await("the layout", () -> !canvas().isBusy());
        return fx(() -> canvas().drawing().placedCards().stream()
                .map(placedCard -> placedCard.key().text())
                .toList());
    }

    @Test
    void aProposedStarStandsAroundItsFactAndOneClickLetsItSeeDeletions() throws IOException {
        openStar("");
        pull(entry("lnk_line"), across(0.3, 0.3));
        rightClick(card("lnk_line"), "Propose star");
        clickOn(awaitNode("Accept"));

        assertThat(shown())
                .containsExactlyInAnyOrder("fact_line", "dim_product", "dim_customer", "dim_rep", "dim_date");
        Box fact = placedCard("fact_line").box();
        assertThat(fx(() -> canvas().drawing().bounds().orElseThrow()))
                .matches(
                        all -> all.x() < fact.x() && all.right() > fact.right(),
                        "has dimensions on both sides of the fact");
        assertThat(fx(() -> canvas().drawing().routedWires()))
                .extracting(RoutedWire::label)
                .containsExactlyInAnyOrder("product", "customer", "rep", "ordered_on", "due_on");

        clickOn(awaitNode("Track deletions"));
        assertThat(saved("vault.hdv", "sts_line", Satellite.class).kind()).isEqualTo(Satellite.Kind.STATUS);
        settle();
        assertThat(fx(() -> session.findings())).noneMatch(Finding::isError);

        clickOn(awaitNode(".canvas-bar .feeders"));
        assertThat(shown()).contains("lnk_line", "lnk_served", "sat_order", "sts_line");
    }

    @Test
    void wiresFindTheirPathsDatesAndKeys() throws IOException {
        openStar("""
                linked: [ref_unit, sat_customer, sat_order]
                dimensions:
                  dim_rep: {hub: hub_rep}
                  dim_unit: {}
                facts:
                  fact_line: {grain: lnk_line, measures: [sat_line.unit], keepDeleted: true}
                """);
        shown();
        clickOn(awaitNode(".canvas-bar .feeders"));
        rightClick(across(0.03, 0.03), "Add date dimension");
        type(KeyCode.ENTER);
        interact(() -> canvas().fit());
        for (String wire : List.of("sat_order", "sat_customer", "dim_rep", "dim_date", "dim_date")) {
            rightClick(card(wire), "Connect to", "fact_line");
        }
        rightClick(card("ref_unit"), "Connect to", "dim_unit");
        rightClick(card("dim_unit"), "Connect to", "fact_line");

        assertThat(ModelText.of(savedModel("star.hdm")))
                .contains(
                        "sat_order.ordered_on",
                        "{from: sat_customer.country, via: lnk_placed}",
                        "rep_key: {dimension: dim_rep, via: [lnk_placed, lnk_served]}",
                        "{dimension: dim_date, at: ordered_on}",
                        "{dimension: dim_date, at: due_on}");
        settle();
        assertThat(fx(() -> session.findings())).noneMatch(Finding::isError);
    }

    @Test
    void theBusMatrixLeadsToAKeysWire() throws IOException {
        openSample(Sample.RETAIL);
        resize(1280, 720);
        showTab("retail.hdm");
        assertThat(shown()).hasSize(5);

        clickOn(awaitNode("Bus matrix"));
        awaitNode(".bus-matrix");
        assertThat(fx(() -> lookup(".matrix-cell.filled").queryAll())).hasSize(5);
        clickOn(awaitNode("product_key"));

        assertThat(fx(() -> canvas().selectedWire().map(Wire::from))).contains(Name.of("dim_product"));
    }
}
