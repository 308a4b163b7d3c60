package org.vaultwright.app.designer.canvas;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.geometry.VerticalDirection;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.vaultwright.app.designer.CanvasTestBase;
import org.vaultwright.app.designer.Shop;
import org.vaultwright.app.diagram.Box;
import org.vaultwright.app.diagram.CanvasPoint;
import org.vaultwright.app.diagram.ColourScheme;
import org.vaultwright.app.diagram.PlacedCard;
import org.vaultwright.app.diagram.SvgWriter;
import org.vaultwright.app.diagram.ThemeColour;
import org.vaultwright.core.model.Diagram;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.value.ColumnRef;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Point;

class ArrangingTest extends CanvasTestBase {
    private static final String VAULT = "vault.hdv";

    @BeforeEach
    void openVault() throws IOException {
        openWith(Shop.files());
        column("sources.crm", "changed_at");
    }

    @Test
    void movingACardSnapsItInLineAndChangesOneLine() throws IOException {
        CanvasPoint grip = placedCard("sat_order").box().corner().plus(70, 18);
        pull(onScreen(grip), onScreen(grip.plus(-257, 72)));

        saved();
        assertThat(root.resolve(VAULT))
                .hasContent(Shop.VAULT.replace("sat_order: [820, 360]", "sat_order: [560, 430]"));
    }

    @Test
    void aRubberBandAndShiftSelectAndTheSelectionIsAligned() {
        pull(onScreen(new CanvasPoint(530, 400)), onScreen(new CanvasPoint(600, 150)));
        assertThat(selected()).containsExactly("sal_customer", "lnk_sale");
        clickWith(KeyCode.SHIFT, card("sal_customer"));
        clickWith(KeyCode.SHIFT, card("hub_order"));
        assertThat(selected()).containsExactly("lnk_sale", "hub_order");

        rightClick(card("hub_order"), "Align", "Top");
        assertThat(savedPlace(VAULT, "hub_order")).isEqualTo(new Point(280, 260));
    }

    @Test
    void cardsAreCopiedPastedDuplicatedDeletedAndBroughtBack() {
        clickOn(card("hub_order"));
        shortcut(KeyCode.C);
        shortcut(KeyCode.V);
        shortcut(KeyCode.D);
        assertThat(((VaultModel) savedModel(VAULT)).hubs())
                .extracting(hub -> hub.name() + " " + hub.keyNames())
                .endsWith("hub_order_copy [order_id]", "hub_order_copy_copy [order_id]");

        type(KeyCode.DELETE);
        assertThat(((VaultModel) savedModel(VAULT)).hubs()).hasSize(3);
        shortcut(KeyCode.Z);
        assertThat(((VaultModel) savedModel(VAULT)).hubs()).hasSize(4);
        shortcut(KeyCode.SHIFT, KeyCode.Z);
        assertThat(((VaultModel) savedModel(VAULT)).hubs()).hasSize(3);
    }

    @Test
    void deleteOutsideTheCanvasLeavesTheCardAlone() {
        clickOn(card("hub_order"));
        interact(() -> lookup(".navigator").query().requestFocus());
        type(KeyCode.DELETE);

        assertThat(savedModel(VAULT).card(Name.of("hub_order"))).isPresent();
    }

    @Test
    void theKeyboardAloneSelectsMovesAndRenames() {
        type(KeyCode.F6);
        shortcut(KeyCode.K);
        write("hub_cust", 0).type(KeyCode.ENTER);
        push(KeyCode.ALT, KeyCode.DOWN);
        assertThat(fx(() -> stage.getScene().getFocusOwner().getAccessibleText()))
                .isEqualTo("Hub hub_order, 1 column, 3 wires.");
        type(KeyCode.RIGHT, KeyCode.RIGHT, KeyCode.F2);
        name("hub_sale");

        assertThat(savedPlace(VAULT, "hub_sale")).isEqualTo(new Point(300, 300));
    }

    @Test
    void zoomKeepsTheSpotUnderThePointerAndPanAndFitMoveTheView() {
        Viewport fitted = fx(() -> canvas().viewport());
        Point2D pointer = card("hub_order");
        moveTo(pointer).press(KeyCode.CONTROL).scroll(4, VerticalDirection.UP).release(KeyCode.CONTROL);
        assertThat(fx(() -> canvas().viewport().zoom())).isNotEqualTo(fitted.zoom());
        assertThat(card("hub_order").distance(pointer)).isLessThan(2);

        press(KeyCode.SPACE);
        pull(pointer, pointer.add(60, -40));
        release(KeyCode.SPACE);
        assertThat(card("hub_order").distance(pointer.add(60, -40))).isLessThan(3);

        clickOn(".minimap");
        CanvasPoint middle = fx(() -> canvas().drawing().bounds().orElseThrow().centre());
        assertThat(onScreen(middle).distance(across(0.5, 0.5))).isLessThan(20);
        menu("View", "Fit");
        assertThat(fx(() ->
                        canvas().drawing().bounds().filter(canvas().viewport().visible()::contains)))
                .isPresent();
        assertThat(fx(() -> lookup(".minimap").query().isVisible())).isFalse();
        Node bar = awaitNode(".canvas-bar");
        for (PlacedCard placedCard : fx(() -> List.copyOf(canvas().drawing().placedCards()))) {
            Point2D foot = onScreen(new CanvasPoint(
                    placedCard.box().centre().x(), placedCard.box().bottom()));
            assertThat(fx(() -> bar.contains(bar.screenToLocal(foot)))).isFalse();
        }
        assertThat(fx(session::undoLabel)).isEmpty();
    }

    @Test
    void layOutFillsTheViewAndPutsASatelliteBesideItsParent() {
        menu("Model", "Lay out");
        await("the layout", () -> session.undoLabel().isPresent());

        assertThat(CanvasPoint.of(savedPlace(VAULT, "sat_order"))
                        .distanceTo(CanvasPoint.of(savedPlace(VAULT, "hub_order"))))
                .isLessThan(330);
        assertThat(fx(() -> canvas().viewport().zoom())).isGreaterThan(0.9);
    }

    @Test
    void aCardIsFoldedByItsButton() {
        clickOn(onScreen(placedCard("sat_customer_crm").foldButton().centre()));

        assertThat(placedCard("sat_customer_crm").look().rows()).isEmpty();
        assertThat(savedModel(VAULT).diagram().folded()).isEqualTo(Name.listOf("sat_customer_crm"));
    }

    @Test
    void aSubjectAreaShowsItsCardsAloneAndFindLeadsOutOfIt() {
        clickOn(card("hub_order"));
        clickWith(KeyCode.SHIFT, card("sat_order"));
        rightClick(card("hub_order"), "Subject area", "New subject area…");
        answer("Sales");

        assertThat(fx(() -> canvas().drawing().placedCards().stream()
                        .map(PlacedCard::key)
                        .toList()))
                .isEqualTo(Name.listOf("hub_order", "sat_order"));
        assertThat(savedModel(VAULT).diagram().subjectAreas())
                .containsExactly(new Diagram.SubjectArea(Name.of("Sales"), Name.listOf("hub_order", "sat_order")));
        shortcut(KeyCode.K);
        write("town", 0).type(KeyCode.ENTER);
        assertThat(selected()).containsExactly("sources.crm");
        assertThat(fx(() -> canvas().marks().columns()))
                .containsExactly(new ColumnRef(Name.of("sources.crm"), Name.of("Home Town")));
    }

    @Test
    void theCanvasIsExportedAsSvgAndPng() throws IOException {
        chooser.willAnswer(temp.resolve("vault.svg"));
        menu("File", "Export as SVG…");
        awaitText("vault.svg");
        chooser.willAnswer(temp.resolve("vault.png"));
        menu("File", "Export as PNG…");
        awaitText("vault.png");

        assertThat(temp.resolve("vault.svg")).content().contains(">hub_customer</text>", ">Home Town</text>");
        Box page = fx(() -> SvgWriter.pageOf(canvas().drawing()));
        CanvasPoint icon = placedCard("hub_order").box().corner().plus(13, 30).minus(page.corner());
        int pixel = ImageIO.read(temp.resolve("vault.png").toFile()).getRGB((int) (icon.x() * 2), (int) (icon.y() * 2));
        assertThat("#%06x".formatted(pixel & 0xffffff))
                .isEqualTo(ColourScheme.LIGHT.colours().get(ThemeColour.HUB));
    }
}
