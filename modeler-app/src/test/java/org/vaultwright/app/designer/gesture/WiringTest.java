package org.vaultwright.app.designer.gesture;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.vaultwright.app.designer.Shop;
import org.vaultwright.app.diagram.CanvasCard;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.app.diagram.Wire;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

class WiringTest {
    private static final String MORE = """
            pits:
              pit: {parent: hub_customer, satellites: [sat_customer_crm]}
            bridges:
              br: {links: [lnk_sale]}
            identityMaps:
              idm: {}
            sqlTables:
              report: {sql: select 1}
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            vault.hdv    | sat_order        | hub_customer     | Put sat_order on hub_customer
            vault.hdv    | hub_customer     | sat_order        | Put sat_order on hub_customer
            vault.hdv    | sat_order        | hub_order        | sat_order is on hub_order already.
            vault.hdv    | sat_order        | sat_customer_crm | sat_customer_crm connects to a hub, a link or a source.
            vault.hdv    | hub_order        | lnk_sale         | Add hub_order to lnk_sale
            vault.hdv    | sources.crm      | hub_order        | Drag the column that holds the key of hub_order onto it.
            vault.hdv    | sources.crm      | hub_customer     | crm feeds hub_customer already.
            vault.hdv    | sources.crm      | sal_customer     | Feed sal_customer from crm
            business.hbv | sat_customer_crm | customer_360     | customer_360 has sat_customer_crm already.
            business.hbv | sat_order        | pit              | pit is about hub_customer, and sat_order is about hub_order.
            business.hbv | sat_order        | hub_customer     | Linked cards are read-only here. Double-click one to open its model.
            business.hbv | lnk_sale         | idm              | lnk_sale is no same-as link: it doesn't have two ends on one hub.
            business.hbv | hub_customer     | idm              | Map the keys of hub_customer
            business.hbv | sal_customer     | br               | Add sal_customer to br
            business.hbv | customer_360     | report           | Write {{ ref('customer_360') }} in the SQL of report.
            """)
    void saysWhatAWireWouldDoOrWhyNot(String file, String from, String to, String words) {
        ModelCards modelCards =
                Shop.modelCards(Shop.project().withText(Path.of("business.hbv"), Shop.BUSINESS + MORE), file);

        DropOutcome outcome = Wiring.between(modelCards, canvasCard(modelCards, from), canvasCard(modelCards, to));

        assertThat(outcome.text()).isEqualTo(words);
        assertThat(outcome).isInstanceOf(words.endsWith(".") ? DropOutcome.Refusal.class : DropOutcome.Edit.class);
    }

    @Test
    void aSatelliteRefusesColumnsOfASecondSourceAndAHubAKeyOfAnotherLength() {
        ModelCards modelCards = Shop.modelCards(Shop.project(), "vault.hdv");
        ColumnDrop two =
                new ColumnDrop(modelCards, canvasCard(modelCards, "sources.orders"), Name.listOf("order_id", "amount"));

        assertThat(two.on(canvasCard(modelCards, "sat_customer_crm"), Optional.empty())
                        .text())
                .startsWith("sat_customer_crm is loaded from crm");
        assertThat(two.on(canvasCard(modelCards, "hub_order"), Optional.empty()).text())
                .startsWith("The key of hub_order is order_id.");
    }

    @Test
    void aStarIsWiredByHand() {
        ProjectFiles files = Shop.project().withText(Path.of("marts.hdm"), Shop.MARTS + """
                linked: [customer_360, lnk_sale]
                dimensions: {dim_customer: {}}
                facts: {fact_sale: {}}
                """);
        for (String wire : List.of("customer_360 dim_customer", "lnk_sale fact_sale", "fact_sale dim_customer")) {
            ModelCards modelCards = Shop.modelCards(files, "marts.hdm");
            DropOutcome.Edit edit = (DropOutcome.Edit) Wiring.between(
                    modelCards, canvasCard(modelCards, wire.split(" ")[0]), canvasCard(modelCards, wire.split(" ")[1]));
            files = files.with(edit.change().apply(files.project()));
        }

        ModelCards star = Shop.modelCards(files, "marts.hdm");
        assertThat(Named.names(canvasCard(star, "dim_customer").columns()))
                .isEqualTo(Name.listOf("customer_key", "customer_id", "name", "email"));
        assertThat(Named.names(canvasCard(star, "fact_sale").columns()))
                .isEqualTo(Name.listOf("sale_hk", "customer_key"));
    }

    private static CanvasCard canvasCard(ModelCards modelCards, String key) {
        return modelCards.canvasCard(Name.of(key)).orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(strings = {"retail", "flights", "snapshots"})
    void everyWireOfTheSamplesIsDeletedUnlessItIsLinkedOrWrittenInSql(String sample) {
        ProjectFiles files = ProjectFiles.read(Path.of("..", "samples", sample));
        for (Project.ModelFile file : files.project().files()) {
            ModelCards modelCards = Shop.modelCards(files, file.path().toString());
            assertThat(modelCards.wires())
                    .filteredOn(wire ->
                            !modelCards.canvasCard(wire.to()).orElseThrow().linked()
                                    && !wire.setting().contains("sql"))
                    .isNotEmpty()
                    .allSatisfy(wire -> {
                        DropOutcome.Edit edit = (DropOutcome.Edit) new Rewiring(modelCards, wire).deletion();
                        ModelCards after = Shop.modelCards(
                                files.with(edit.change().apply(files.project())),
                                file.path().toString());
                        assertThat(after.wires()).doesNotContain(wire);
                        assertThat(after.canvasCard(wire.from())).isPresent();
                    });
        }
    }

    @Test
    void aPartOfAHubsKeyTakesTheColumnsThatFeedItAlong() {
        ProjectFiles files = ProjectFiles.read(Path.of("..", "samples", "flights"));
        ModelCards modelCards = Shop.modelCards(files, "flights.hdv");

        DropOutcome.Edit edit = (DropOutcome.Edit)
                new ChosenColumns(modelCards, canvasCard(modelCards, "hub_flight"), Name.listOf("destination"))
                        .deletion();

        assertThat(files.with(edit.change().apply(files.project())).text(Path.of("flights.hdv")))
                .contains(
                        "businessKeys: [origin, flight_time]",
                        "{source: flights, keys: [origin, date]}",
                        "flight_hk: [origin, date]",
                        "destination_hk: [destination]");
    }

    @Test
    void anEndThatMovesToAHubWhichTheLinkHasKeepsItsNameAndItsColumn() {
        ModelCards modelCards = Shop.modelCards(Shop.project(), "vault.hdv");
        Wire end = modelCards.wires().stream()
                .filter(wire -> wire.role().equals("customer_hk"))
                .findFirst()
                .orElseThrow();

        DropOutcome.Edit edit =
                (DropOutcome.Edit) new Rewiring(modelCards, end).moved(false, canvasCard(modelCards, "hub_order"));

        assertThat(Shop.project()
                        .with(edit.change().apply(modelCards.project()))
                        .text(Path.of("vault.hdv")))
                .contains("ends: {order_hk: hub_order, customer_hk: hub_order}", "customer_hk: [customer_id]");
    }
}
