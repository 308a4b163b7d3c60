package org.vaultwright.app.designer.window;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.BoundingBox;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.SplitPane;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.vaultwright.app.designer.CanvasTestBase;
import org.vaultwright.app.designer.Shop;
import org.vaultwright.app.designer.theme.ModalDialog;
import org.vaultwright.app.diagram.CardRun;
import org.vaultwright.app.diagram.ColourScheme;
import org.vaultwright.app.diagram.PlacedCard;
import org.vaultwright.core.model.BusinessModel;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.RunStatus;
import org.vaultwright.core.run.inspect.PastRun;
import org.vaultwright.core.sample.Sample;

class MainWindowTest extends CanvasTestBase {
    private static final String VAULT = "vault.hdv";

    @Test
    void aSampleIsCopiedFromTheWelcomePageAndIsThenRecent() {
        chooser.willAnswer(temp);
        clickOn(awaitNode("retail"));
        clickOn(awaitNode("Browse…"));
        clickOn("Create");
        awaitProject(temp.resolve("retail"));
        placedCard("hub_customer");
        menu("File", "Close project");

        clickOn(awaitNode(temp.resolve("retail").toString()));
        placedCard("hub_customer");
        assertThat(temp.resolve("retail/retail.hbv")).exists();
    }

    @Test
    void aFolderWithoutAProjectIsNamedAndTheOpenOneStays() throws IOException {
        openEmpty();
        chooser.willAnswer(temp);
        shortcut(KeyCode.O);

        awaitText("There is no project at " + temp);
        assertThat(fx(frame::session)).contains(session);
    }

    @Test
    void anEnvironmentIsAddedAndChosenInTheToolbarAndNamedBeforeAnUpdate() throws IOException {
        openWith(Shop.files());
        clickOn(".environment");
        choose("New environment");
        clickOn(".environment");
        choose("production");
        type(KeyCode.F9);

        awaitText("Update in production?");
        type(KeyCode.ESCAPE);
        assertThat(Named.names(saved().settings().environments())).isEqualTo(Name.listOf("production"));
        assertThat(root.resolve("warehouse.duckdb")).doesNotExist();
    }

    @Test
    void modelFilesAreAddedRenamedAndDeleted() throws IOException {
        openWith(Shop.files());
        menu("Model", "New", "Business Vault…");
        answer("sales/second");
        assertThat(((BusinessModel) savedModel("sales/second.hbv")).vault()).containsExactly("../vault.hdv");

        rightClick(entry(VAULT), "Rename…");
        answer("raw");
        rightClick(entry("marts.hdm"), "Delete…");
        clickOn(awaitNode(".sheet .danger"));
        assertThat(saved().files())
                .extracting(file -> file.path())
                .containsExactly(Path.of("business.hbv"), Path.of("raw.hdv"), Path.of("sales/second.hbv"));
        assertThat(((BusinessModel) savedModel("sales/second.hbv")).vault()).containsExactly("../raw.hdv");
        assertThat(root.resolve("raw.hdv")).hasContent(Shop.VAULT);
    }

    @Test
    void closingAsksAboutUnsavedChanges() throws IOException {
        openWith(Shop.files());
        deleteCard("sat_order");
        shortcut(KeyCode.Q);
        awaitText("unsaved changes in business.hbv, vault.hdv");
        type(KeyCode.ESCAPE);
        assertThat(fx(stage::isShowing)).isTrue();
        assertThat(root.resolve(VAULT)).hasContent(Shop.VAULT);

        shortcut(KeyCode.Q);
        clickOn(awaitNode("Save"));
        await("the window to close", () -> !stage.isShowing());
        assertThat(root.resolve(VAULT)).content().doesNotContain("sat_order");
        assertThat(recoveryCopies()).isEmpty();
    }

    @Test
    void closingDuringARunStopsItFirst() throws IOException {
        openWith("business.hbv", """
        format: 1
        vault: vault.hdv
        connection: bv
        sqlTables:
          endless: {materialize: table, sql: "select sum(range) as total from range(1000000000000000)"}
        """);
        showTab("business.hbv");
        type(KeyCode.F9);
        await(
                "the step",
                () -> canvas().drawing()
                        .placedCard(Name.of("endless"))
                        .map(PlacedCard::run)
                        .map(CardRun::state)
                        .equals(Optional.of(CardRun.State.RUNNING)));
        shortcut(KeyCode.Q);
        clickOn(awaitNode("Stop it"));

        await("the window to close", () -> !stage.isShowing());
        assertThat(fx(session::workspace).runs(Path.of("business.hbv")))
                .singleElement()
                .extracting(PastRun::status)
                .isEqualTo(RunStatus.FAILED);
    }

    @Test
    void sizesTabsAndThemeAreRemembered() throws IOException {
        openWith(Shop.files());
        showTab("business.hbv");
        menu("View", "Light or dark");
        interact(() -> ((SplitPane) lookup(".side-bar").query().getParent().getParent()).setDividerPosition(0, 0.2));
        settle();
        double width = fx(() -> lookup(".side-bar").<Region>query().getWidth());
        shortcut(KeyCode.Q);
        await("the window to close", () -> !stage.isShowing());

        restart();
        open(root);
        assertThat(fx(session::activeFile)).contains(Path.of("business.hbv"));
        assertThat(fx(() -> stage.getScene().getStylesheets()))
                .contains(ColourScheme.DARK.stylesheet().toExternalForm());
        assertThat(fx(() -> lookup(".side-bar").<Region>query().getWidth())).isBetween(width - 2, width + 2);
    }

    @Test
    void unsavedChangesComeBackAfterACrash() throws IOException {
        openWith(Shop.files());
        deleteCard("sat_order");
        await("a recovery copy", () -> !recoveryCopies().isEmpty());

        restart();
        open(root);
        clickOn(awaitNode("Restore"));
        assertThat(root.resolve(VAULT)).hasContent(Shop.VAULT);
        assertThat(savedModel(VAULT).card(Name.of("sat_order"))).isEmpty();
        await("the copy to go", () -> recoveryCopies().isEmpty());
    }

    @Test
    void aFileThatChangesOnDiskIsReloadedAndOtherEditsStay() throws IOException {
        openWith(Shop.files());
        deleteCard("lnk_sale");
        Files.writeString(root.resolve("marts.hdm"), Shop.MARTS + "schema: reports\n");

        awaitText("Reloaded marts.hdm");
        assertThat(savedModel("marts.hdm").schema()).isEqualTo("reports");
        assertThat(savedModel(VAULT).card(Name.of("lnk_sale"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"Keep mine, raw_vault, false", "Load from disk, theirs, true"})
    void aFileThatChangesOnDiskAndHereIsAskedAbout(String answer, String schema, boolean hasLink) throws IOException {
        openWith(Shop.files());
        deleteCard("lnk_sale");
        Files.writeString(root.resolve(VAULT), Shop.VAULT + "schema: theirs\n");
        clickOn(awaitNode(answer));

        assertThat(savedModel(VAULT).schema()).isEqualTo(schema);
        assertThat(savedModel(VAULT).card(Name.of("lnk_sale")).isPresent()).isEqualTo(hasLink);
    }

    @Test
    void aFileThatDoesNotParseOpensAsTextAtItsFaultyLine() throws IOException {
        openWith(VAULT, Shop.VAULT.replace("    businessKeys: [order_id]", "    usinessKeys: [order_id]"));
        CodeArea area = (CodeArea) awaitNode(".code-area");
        awaitText("Line 14:");
        assertThat(fx(area::getCurrentParagraph)).isEqualTo(13);

        type(KeyCode.RIGHT, 4).write("b", 0);
        clickOn(awaitNode("Show the canvas"));
        placedCard("hub_order");
        saved();
        assertThat(root.resolve(VAULT)).hasContent(Shop.VAULT);
    }

    @Test
    void aHalfFinishedModelWithoutALayoutIsSavedReopenedAndDrawn() throws IOException {
        openEmpty();
        for (String kind : List.of("Source", "Hub", "Link", "Satellite", "Reference table", "Snapshot")) {
            clickOn(paletteItem(kind));
            type(KeyCode.ESCAPE);
        }
        saved();
        Files.writeString(
                root.resolve(VAULT), Files.readString(root.resolve(VAULT)).replaceFirst("(?s)layout:.*", ""));

        restart();
        open(root);
        await("six cards", () -> canvas().drawing().placedCards().size() == 6);
        await("their findings", () -> canvas().marks().findings().size() == 6);
        assertThat(fx(session.dirtyProperty()::get)).isFalse();
    }

    @Test
    void everyControlOfTheFrameIsInReachAndNamedAt1280By800() throws IOException {
        openSample(Sample.RETAIL);
        interact(() -> {
            stage.setWidth(1280);
            stage.setHeight(800);
        });
        await("the smaller window", () -> stage.getScene().getWidth() <= 1280);
        showTab("retail.hbv");

        List<ButtonBase> buttons = fx(() -> Stream.of(".top-bar", ".palette", ".model-canvas")
                .flatMap(part -> lookup(part)
                        .lookup((Node node) -> node instanceof ButtonBase && node.isVisible())
                        .<ButtonBase>queryAll()
                        .stream())
                .toList());
        assertThat(buttons).hasSizeGreaterThan(15).allSatisfy(button -> {
            assertThat(button.getText() + requireNonNullElse(button.getAccessibleText(), ""))
                    .isNotBlank();
            assertThat(new BoundingBox(0, 0, 1280, 800).contains(button.localToScene(button.getLayoutBounds())))
                    .isTrue();
        });
        assertThat(fx(() -> canvas().getWidth())).isGreaterThan(600);
    }

    private void deleteCard(String key) {
        clickOn(card(key));
        type(KeyCode.DELETE);
        if (fx(() -> ModalDialog.covers(stage.getScene()))) {
            clickOn(awaitNode(".sheet .danger"));
        }
    }

    private List<String> recoveryCopies() {
        String[] names = temp.resolve("home/recovery").toFile().list((folder, name) -> name.endsWith(".json"));
        return names == null ? List.of() : List.of(names);
    }
}
