package org.vaultwright.app.designer.canvas;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.vaultwright.app.designer.Shop;
import org.vaultwright.app.designer.gesture.ChosenColumns;
import org.vaultwright.app.designer.inspector.InspectorTestBase;
import org.vaultwright.app.diagram.Box;
import org.vaultwright.app.diagram.CanvasPoint;
import org.vaultwright.app.diagram.CardRow;
import org.vaultwright.app.diagram.PlacedCard;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.IdentityMap;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

class WiresAndColumnsTest extends InspectorTestBase {
    @BeforeEach
    void openVault() throws IOException {
        openWith(Shop.files());
        column("sources.crm", "changed_at");
    }

    @Test
    void aWireIsInspectedDeletedAndMovedByEitherEnd() {
        clickOn(wire("sources.orders", "hub_order", "", true));
        awaitTexts(".subject-title", "orders → hub_order");
        fill("feeds-0-keys-0", "customer_id");
        assertThat(saved(HDV, "hub_order", Hub.class).feeds())
                .containsExactly(new Hub.Feed(Name.of("orders"), Name.listOf("customer_id"), ""));
        awaitText("Rows of a source, as customer_id");

        clickOn(wire("sources.orders", "hub_order", "", true)).type(KeyCode.DELETE);
        assertThat(saved(HDV, "hub_order", Hub.class).feeds()).isEmpty();

        pull(wire("hub_customer", "sal_customer", "master", false), card("hub_order"));
        assertThat(saved(HDV, "sal_customer", Link.class).ends())
                .extracting(end -> end.name() + " " + end.hub())
                .containsExactly("duplicate_hk hub_customer", "master_hk hub_order");

        pull(wire("hub_order", "sat_order", "", false), card("sat_customer_crm"));
        awaitText("sat_customer_crm can't take the place of hub_order.");
        pull(wire("hub_order", "sat_order", "", true), card("sat_customer_web"));
        assertThat(question()).contains("No longer reads hub_customer.");
        type(KeyCode.ENTER);
        assertThat(saved(HDV, "sat_customer_web", Satellite.class).parent()).isEqualTo(Name.of("hub_order"));
        assertThat(saved(HDV, "sat_order", Satellite.class).parent()).isNull();

        rightClick(wire("hub_customer", "sal_customer", "duplicate", true), "Delete wire");
        assertThat(Named.names(saved(HDV, "sal_customer", Link.class).ends())).isEqualTo(Name.listOf("master_hk"));
    }

    @Test
    void aLinkedCardOutlastsItsWireAndItsOwnWiresAreReadOnly() {
        showTab(HBV);
        clickOn(wire("hub_customer", "sat_customer_crm", "", true)).type(KeyCode.DELETE);
        awaitText("This wire belongs to vault.hdv.");

        clickOn(wire("sat_customer_crm", "customer_360", "", true)).type(KeyCode.DELETE);
        assertThat(saved(HBV, "customer_360", Scd2.class).inputs()).isEmpty();
        assertThat(placedCard("sat_customer_crm").canvasCard().linked()).isTrue();
    }

    @Test
    void deleteTakesTheSelectedColumnAndSaysFirstWhatThatReaches() {
        clickOn(column("sat_customer_crm", "email")).type(KeyCode.DELETE);
        assertThat(question()).contains("Delete the column email?", "customer_360", "business.hbv", "Loses email.");
        portray("delete-column");
        type(KeyCode.ESCAPE);
        assertThat(fx(session::undoLabel)).isEmpty();
        assertThat(fx(session::redoLabel)).isEmpty();

        type(KeyCode.DELETE).clickOn(awaitNode(".sheet .danger"));
        assertThat(Named.names(saved(HDV, "sat_customer_crm", Satellite.class).attributes()))
                .isEqualTo(Name.listOf("name"));
        assertThat(fx(() -> canvas().selectedColumns().map(ChosenColumns::columns)))
                .contains(Name.listOf("name"));

        clickOn(column("sources.crm", "name")).type(KeyCode.DELETE);
        awaitText("name can't be deleted");
        shortcut(KeyCode.X);
        assertThat(savedModel(HDV).card(Name.of("sources.crm"))).isPresent();

        clickOn(column("sat_order", "amount")).type(KeyCode.F2);
        name("total");
        type(KeyCode.DELETE);
        assertThat(saved(HDV, "sat_order", Satellite.class).attributes()).isEmpty();
    }

    @Test
    void deletingACardARowOfAFormOrAConnectionSaysWhatItReaches() {
        clickOn(card("hub_customer")).type(KeyCode.DELETE);
        assertThat(question())
                .contains(
                        "Delete hub_customer?",
                        "lnk_sale",
                        "No longer reads hub_customer.",
                        "customer_360",
                        "Can't be built");
        illustrate("deleting");
        type(KeyCode.ESCAPE);

        clickOn(card("sat_customer_crm"));
        hit("#tab-attributes");
        hit("#inspector .remove");
        assertThat(question()).contains("Loses name.");
        type(KeyCode.ESCAPE);

        clickOn(entry("dv"));
        hit("Remove this connection");
        assertThat(question()).contains("vault.hdv", "'dv'");
        type(KeyCode.ESCAPE);
        assertThat(fx(session::undoLabel)).isEmpty();
    }

    @Test
    void columnsAreReorderedAndMakeSatellites() {
        pull(column("sat_customer_crm", "name"), column("sat_customer_crm", "email"));
        assertThat(Named.names(saved(HDV, "sat_customer_crm", Satellite.class).attributes()))
                .isEqualTo(Name.listOf("email", "name"));
        rightClick(column("sat_customer_crm", "name"), "Move up");
        saved();
        assertThat(root.resolve(HDV)).hasContent(Shop.VAULT);

        pull(column("sources.crm", "Home Town"), column("hub_customer", "customer_id"));
        name("sat_town");
        assertThat(describe("sat_town")).isEqualTo("hub_customer crm [home_town]");

        shortcut(KeyCode.DIGIT1);
        rightClick(card("sources.crm"), "Add satellite");
        name("sat_rest");
        assertThat(describe("sat_rest")).isEqualTo("hub_customer crm [changed_at]");

        shortcut(KeyCode.DIGIT1);
        rightClick(column("sources.orders", "amount"), "New satellite from these");
        name("sat_amount");
        assertThat(describe("sat_amount")).isEqualTo("hub_order orders [amount]");

        shortcut(KeyCode.DIGIT1);
        rightClick(column("sat_customer_crm", "email"), "New satellite from these");
        clickOn(awaitNode(".sheet .danger"));
        name("sat_mail");
        assertThat(describe("sat_mail")).isEqualTo("hub_customer crm [email]");
        assertThat(describe("sat_customer_crm")).isEqualTo("hub_customer crm [name]");
    }

    @Test
    void aSourceWithoutTheKeyIsRefusedAndItsCardInventsNoColumn() {
        pull(port("sources.crm"), card("lnk_sale"));
        awaitText("crm has no order_id.");

        clickOn(card("hub_order"));
        pick("#field-feeds-add", "crm");
        assertThat(placedCard("sources.crm").look().rows())
                .filteredOn(row -> row.text().contains("order_id"))
                .extracting(CardRow::kind)
                .containsExactly(CardRow.Kind.MISSING);
    }

    @Test
    void anIdentityMapFillsInItsRolesAndMakesALinkThatIsMissing() {
        showTab(HBV);
        clickOn(paletteItem("Identity map"));
        name("idm");
        pick("#field-hub", "hub_customer");
        assertThat(roles()).isEqualTo(Name.listOf("sal_customer", "master_hk", "duplicate_hk"));

        typeOver("#field-hub", "hub_order");
        type(KeyCode.ENTER);
        hit("Make its same-as link");
        assertThat(roles()).isEqualTo(Name.listOf("sal_order", "master_hk", "duplicate_hk"));
        assertThat(saved(HDV, "sal_order", Link.class).ends())
                .extracting(Link.End::hub)
                .isEqualTo(Name.listOf("hub_order", "hub_order"));
    }

    @Test
    void keysWalkCardsColumnsAndWiresAndEachStepMovesTheFocusToItsWords() {
        clickOn(card("hub_customer"));

        assertThat(spokenAfter(KeyCode.N)).isEqualTo("Hub hub_order, 1 column, 3 wires.");
        assertThat(spokenAfter(KeyCode.C)).isEqualTo("The column order_id of hub_order");
        assertThat(spokenAfter(KeyCode.W))
                .isEqualTo("The wire from orders to hub_order. Rows of a source, as order_id.");
        assertThat(spokenAfter(KeyCode.W)).startsWith("The wire from hub_order to lnk_sale.");
        assertThat(spokenAfter(KeyCode.ENTER)).startsWith("Link lnk_sale, 2 columns, 3 wires.");
    }

    @Test
    void aPastedCardFindsAFreePlaceAndMovesNoOther() {
        List<Box> before = boxes();
        clickOn(card("sat_customer_crm"));
        shortcut(KeyCode.D);
        Box copy = placedCard("sat_customer_crm_copy").box();

        assertThat(boxes()).containsAll(before);
        assertThat(before).noneMatch(copy::touches);
        assertThat(CanvasPoint.of(savedPlace(HDV, "sat_customer_crm_copy"))).isEqualTo(copy.corner());
    }

    private List<Box> boxes() {
        return fx(() ->
                canvas().drawing().placedCards().stream().map(PlacedCard::box).toList());
    }

    private String spokenAfter(KeyCode key) {
        Node before = fx(() -> stage.getScene().getFocusOwner());
        type(key);
        await("the focus to move", () -> !stage.getScene().getFocusOwner().equals(before));
        return fx(() -> stage.getScene().getFocusOwner().getAccessibleText());
    }

    private List<Name> roles() {
        IdentityMap map = saved(HBV, "idm", IdentityMap.class);
        return Arrays.asList(map.link(), map.master(), map.duplicate());
    }

    private String describe(String key) {
        Satellite satellite = saved(HDV, key, Satellite.class);
        return satellite.parent() + " " + satellite.source() + " " + Named.names(satellite.attributes());
    }
}
