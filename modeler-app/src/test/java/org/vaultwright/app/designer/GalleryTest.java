package org.vaultwright.app.designer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TableCell;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.app.designer.inspector.InspectorTestBase;
import org.vaultwright.app.designer.session.Selection;
import org.vaultwright.app.diagram.CanvasCard;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.sample.Sample;

/** Shows every sample, editor and panel in a small window, and finds what is cut off. With pictures, also in a large one. */
class GalleryTest extends InspectorTestBase {
    private static final boolean PICTURES = Boolean.getBoolean("vaultwright.pictures");
    /** Wherever users' data or names of any length are listed, an ellipsis is right. */
    private static final String CHECKED = ".top-bar, #inspector, .panel-tools, .palette, .canvas-bar, .footer";

    private final Set<String> clipped = new TreeSet<>();
    private String folder = "";

    static IntStream widths() {
        return PICTURES ? IntStream.of(1280, 1920) : IntStream.of(1280);
    }

    @ParameterizedTest
    @MethodSource("widths")
    void nothingIsCutOffAndTheCardsCanBeRead(int width) throws IOException {
        folder = "gallery/" + width + "/";
        resize(width, width * 9 / 16);
        look("welcome");
        Set<CardKind> shown = EnumSet.noneOf(CardKind.class);
        for (Sample sample : Sample.values()) {
            openSample(sample);
            for (Project.ModelFile file : fx(() -> session.project().files())) {
                select(Selection.ofModel(file.path()));
                await("the canvas", () -> !canvas().isBusy());
                look(file.path().toString());
                if (width == 1280 && file.path().equals(Path.of("retail.hdv"))) {
                    illustrate("small-window");
                }
                assertThat(fx(() -> canvas().viewport().zoom()))
                        .as("the zoom of %s", file.path())
                        .isGreaterThanOrEqualTo(0.6);
                for (CanvasCard canvasCard : fx(() -> canvas().modelCards().canvasCards())) {
                    if (!canvasCard.linked() && shown.add(canvasCard.kind())) {
                        select(file.path().toString(), canvasCard.key().text());
                        everyTab(EnumSpelling.of(canvasCard.kind()));
                    }
                }
            }
            if (sample == Sample.RETAIL) {
                settingsAndPanels();
            }
        }
        whatNoSampleHas();
        assertThat(clipped).isEmpty();
    }

    private void whatNoSampleHas() throws IOException {
        openShop(
                HDV,
                        VAULT
                                + "references:\n  ref_tier: {source: crm, keys: [tier], attributes: [score]}\nnotes:\n  todo: Ask about the twins.\n",
                HBV,
                        BUSINESS
                                + "sourceQueries:\n  q_web:\n    parent: hub_customer\n    sql: select * from {{ ref('sat_customer_web') }}\n    columns: {email: text}\n");
        for (String key : List.of("ref_tier", "notes.todo")) {
            select(HDV, key);
            everyTab(key);
        }
        select(new Selection.Cards(Path.of(HDV), Name.listOf("sources.crm", "sources.web")));
        everyTab("several");
        select(new Selection.OfWire(
                Path.of(HDV), fx(() -> canvas().modelCards().wires().get(0))));
        everyTab("wire");
        select(new Selection.OfEnvironment(Name.of("prod")));
        everyTab("environment");
        select(HBV, "q_web");
        everyTab("source-query");
        hit("Enlarge and preview");
        look("large-sql");
        type(KeyCode.ESCAPE);
        menu("View", "Text or canvas");
        look("text");
        for (String sheet : List.of("Shortcuts", "Legend")) {
            menu("Help", sheet);
            look(sheet);
            type(KeyCode.ESCAPE);
        }
    }

    private void everyTab(String name) {
        TabPane tabs = (TabPane) awaitNode("#inspector .tab-pane");
        for (Tab tab : fx(() -> List.copyOf(tabs.getTabs()))) {
            interact(() -> tabs.getSelectionModel().select(tab));
            look("editor-" + name + "-" + tab.getId());
        }
    }

    private void settingsAndPanels() {
        for (Selection selection : List.of(
                new Selection.OfProject(),
                new Selection.OfConnection(Name.of("dv")),
                new Selection.OfGroup(Name.of("nightly")))) {
            select(selection);
            everyTab(selection.getClass().getSimpleName());
        }
        select("retail.hbv", "customer_360");
        panel("#debug", "#pipeline-sql");
        panel("#update", "Update finished");
        panel("#run-past-runs", "#past-runs");
        panel("#panel-data", "#data-rows-table");
        panel("#data-profile", "#data-profile-table");
        hit("#data-query");
        panel("#query-run", "#query-result");
        panel("#panel-timeline", "#timeline-chart");
        panel("#panel-problems", "No problems");
        hit("#toggle-panels");
    }

    private void panel(String control, String content) {
        hit(control);
        awaitNode(content);
        look("panel-" + control.substring(1));
    }

    private void look(String name) {
        settle();
        clipped.addAll(fx(() -> lookup(CHECKED).lookup((Node node) -> isShowing(node)).queryAll().stream()
                .flatMap(GalleryTest::cutText)
                .toList()));
        portray(folder + name);
    }

    private static Stream<String> cutText(Node node) {
        if (node instanceof TextField field && field.lookup(".text") instanceof Text text) {
            return Stream.of(text.getText())
                    .filter(unused -> text.getLayoutBounds().getWidth()
                            > text.getParent().getLayoutBounds().getWidth() + 1);
        }
        return node instanceof Text text
                        && text.getText().endsWith("...")
                        && text.getParent() instanceof Labeled label
                        && !(label instanceof TableCell)
                ? Stream.of(label.getText())
                : Stream.empty();
    }
}
