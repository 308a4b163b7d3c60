package org.vaultwright.app.designer.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;
import org.vaultwright.app.designer.Shop;
import org.vaultwright.app.designer.inspector.InspectorTestBase;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** The panes, the command palette, the help, and a file as text. */
class WorkroomTest extends InspectorTestBase {
    @Test
    void eachPaneHidesAndComesBackAndAShutPanelOpensForWhatIsAskedFor() throws IOException {
        openWith(Shop.files());
        Point2D usual = canvasSize();

        clickOn("#toggle-tree").clickOn("#toggle-inspector").clickOn("#toggle-panels");
        await(
                "the wider canvas",
                () -> canvas().getWidth() == stage.getScene().getWidth() && canvas().getHeight() > usual.getY() + 200);
        clickOn("#toggle-tree").clickOn("#toggle-inspector").clickOn("#toggle-panels");
        await("the usual canvas", () -> canvasSize().distance(usual) < 4);
        menu("View", "Canvas only");
        await(
                "only the canvas",
                () -> canvas().getHeight() > stage.getScene().getHeight() - 90
                        && canvas().getWidth() == stage.getScene().getWidth());
        shortcut(KeyCode.SHIFT, KeyCode.F);
        await("the usual canvas", () -> canvasSize().distance(usual) < 4);

        for (Runnable ask : List.<Runnable>of(
                () -> rightClick(card("sources.crm"), "View data"),
                () -> clickOn("#debug"),
                () -> clickOn("#panel-run"))) {
            Point2D divider = fx(() -> lookup("#panels").query().localToScreen(300, -1));
            pull(divider, divider.add(0, 290));
            await("the panels to shut", () -> lookup("#panels").<Region>query().getHeight() < 40);
            ask.run();
            await("the panels to open", () -> lookup("#panels").<Region>query().getHeight() > 200);
        }

        clickOn("Sources");
        assertThat(fx(() -> canvas().drawing().placedCards())).hasSize(7);
        clickOn(entry("crm"));
        assertThat(fx(() -> canvas().drawing().placedCards())).hasSize(9);
    }

    @Test
    void theViewFollowsTheWindowsSizeAndThePanelsToolsLeaveTheTabsFree() throws IOException {
        resize(1000, 620);
        openWith(Shop.files());
        rightClick(entry("crm"), "View data");
        awaitTexts("#data-range", "3 rows");

        assertThat(fx(() -> inScene("#data-table").intersects(inScene("#panel-timeline"))))
                .isFalse();
        double small = fx(() -> canvas().viewport().zoom());
        resize(1900, 1100);
        await("a larger picture", () -> canvas().viewport().zoom() > small + 0.2);
    }

    @Test
    void thePaletteRunsCommandsAndHelpListsKeysAndMarks() throws IOException {
        openWith(Shop.files());
        clickOn(card("sources.orders"));

        shortcut(KeyCode.K);
        write("view dat").type(KeyCode.ENTER);
        awaitTexts("#data-range", "3 rows");
        shortcut(KeyCode.K);
        write("new conn").type(KeyCode.ENTER);
        assertThat(Named.names(saved().settings().connections())).contains(Name.of("database"));

        menu("Help", "Shortcuts");
        assertThat(question()).contains("Ctrl+K", "Find or run", "Drag a wire");

        type(KeyCode.ESCAPE);
        menu("Help", "Legend");
        assertThat(question()).contains("Rows of a source", "Identity map");
    }

    @Test
    void theTextOpensAtTheSelectedCardInColourAndIsSearched() throws IOException {
        openWith(Shop.files());
        clickOn(card("hub_order"));

        shortcut(KeyCode.U);
        CodeArea area = (CodeArea) awaitNode(".text-view .code-area");
        assertThat(fx(() -> area.getText(area.getCurrentParagraph()))).isEqualTo("  hub_order:");
        assertThat(fx(() -> area.getStyleOfChar(Shop.VAULT.indexOf("hubs:")))).containsExactly("key");
        assertThat(fx(() -> area.getStyleOfChar(Shop.VAULT.indexOf("things")))).containsExactly("comment");

        shortcut(KeyCode.F);
        write("SAT_order");
        awaitTexts("#text-found", "1 of 2");

        type(KeyCode.ENTER);
        awaitTexts("#text-found", "2 of 2");
        push(KeyCode.SHIFT, KeyCode.ENTER);
        awaitTexts("#text-found", "1 of 2");
        shortcut(KeyCode.U);
        assertThat(selected()).containsExactly("sat_order");
    }

    @Test
    void aFileThatDoesNotParseOffersNoFieldsAndItsTextIsNotWrittenOver() throws IOException {
        openWith(Shop.files());
        clickOn(card("hub_order"));
        shortcut(KeyCode.U);

        write("[");
        awaitText("its settings can't be edited here");
        assertThat(fx(() -> lookup("#inspector .text-input").queryAll())).isEmpty();
        type(KeyCode.BACK_SPACE);
        awaitNode("#field-hashKey");

        menu("Model", "Project settings as text");
        awaitNode(".text-view .code-area");
        clickOn(".text-view .code-area").write("[");
        awaitText("its settings can't be edited here");
        String typed = fx(() -> session.files().text(Project.SETTINGS_FILE));
        menu("Model", "New", "Connection");
        awaitText("vaultwright.yaml has a fault. Mend its text first.");
        assertThat(fx(() -> session.files().text(Project.SETTINGS_FILE))).isEqualTo(typed);
    }

    @Test
    void severalCardsAreEditedAtOnceAndFieldsHaveHelpAndNames() throws IOException {
        openWith(Shop.files());
        clickOn(card("sources.crm"));
        clickWith(KeyCode.SHIFT, card("sources.orders"));

        pick("#field-delivery", "full");
        awaitText("each load date holds all keys that exist");

        assertThat(((VaultModel) savedModel(HDV)).sources())
                .extracting(Source::delivery)
                .containsOnly(Source.Delivery.FULL);
        shortcut(KeyCode.Z);
        saved();
        assertThat(root.resolve(HDV)).hasContent(Shop.VAULT);

        clickOn(paletteItem("Hub"));
        type(KeyCode.ESCAPE);
        awaitTexts("#inspector .message.error", "hub_new has no business key. Set “Business keys”.");
    }

    private Point2D canvasSize() {
        return fx(() -> new Point2D(canvas().getWidth(), canvas().getHeight()));
    }

    private Bounds inScene(String query) {
        Node node = lookup(query).query();
        return node.localToScene(node.getLayoutBounds());
    }
}
