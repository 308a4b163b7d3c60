package org.vaultwright.app.designer;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.event.Event;
import javafx.event.EventHandler;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuButton;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import javafx.scene.robot.Robot;
import org.vaultwright.app.designer.canvas.ModelCanvas;
import org.vaultwright.app.diagram.CanvasPoint;
import org.vaultwright.app.diagram.CardRow;
import org.vaultwright.app.diagram.PlacedCard;
import org.vaultwright.app.diagram.RoutedWire;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.Point;

/** Finds cards, their columns and their ports on the screen, and makes the gestures that a canvas knows. */
public abstract class CanvasTestBase extends WindowTestBase {
    protected ModelCanvas canvas() {
        return frame.canvas().orElseThrow();
    }

    protected void showTab(String file) {
        clickOn(entry(file));
        await(
                file,
                () -> frame.canvas()
                        .filter(canvas -> canvas.modelCards().file().equals(Path.of(file)))
                        .isPresent());
        settle();
    }

    protected PlacedCard placedCard(String key) {
        await(
                "the card " + key,
                () -> frame.canvas()
                        .flatMap(canvas -> canvas.drawing().placedCard(Name.of(key)))
                        .isPresent());
        settle();
        return fx(() -> canvas().drawing().placedCard(Name.of(key)).orElseThrow());
    }

    protected Point2D card(String key) {
        return onScreen(placedCard(key).box().corner().plus(70, 18));
    }

    protected Point2D column(String key, String column) {
        await(
                key + "." + column,
                () -> canvas().drawing()
                        .placedCard(Name.of(key))
                        .filter(placedCard -> rowOf(placedCard, column) >= 0)
                        .isPresent());
        PlacedCard placedCard = placedCard(key);
        return onScreen(placedCard.row(rowOf(placedCard, column)).centre());
    }

    protected Point2D port(String key) {
        return onScreen(placedCard(key).ports().get(0));
    }

    /** A point on a wire, a little nearer to its reader or to its start. The role tells one of several. */
    protected Point2D wire(String from, String to, String role, boolean nearReader) {
        placedCard(to);
        RoutedWire routedWire = fx(() -> canvas().drawing().routedWires().stream()
                .filter(each -> each.wire().from().equals(Name.of(from))
                        && each.wire().to().equals(Name.of(to))
                        && each.wire().role().contains(role))
                .findFirst()
                .orElseThrow());
        return onScreen(routedWire
                .curves()
                .get(nearReader ? routedWire.curves().size() - 1 : 0)
                .at(nearReader ? 0.6 : 0.4));
    }

    /** Waits for a question, and gives all that it says. */
    protected String question() {
        awaitNode(".sheet");
        return fx(() -> lookup(".sheet .label").<Label>queryAll().stream()
                .map(Label::getText)
                .collect(joining(" | ")));
    }

    /** The items of the menu that is open. */
    protected List<String> menuItems() {
        awaitNode(".context-menu .menu-item");
        return fx(() -> lookup(".context-menu .menu-item > .label").<Label>queryAll().stream()
                .map(Label::getText)
                .toList());
    }

    protected Point2D onScreen(CanvasPoint spot) {
        return fx(() -> {
            CanvasPoint pixel = canvas().viewport().toPixels(spot);
            return canvas().localToScreen(pixel.x(), pixel.y());
        });
    }

    /** A point of the canvas, by shares of its width and height. */
    protected Point2D across(double x, double y) {
        settle();
        return fx(() -> canvas().localToScreen(canvas().getWidth() * x, canvas().getHeight() * y));
    }

    protected Point2D centre(Node node) {
        return fx(() -> node.localToScreen(
                node.getLayoutBounds().getCenterX(), node.getLayoutBounds().getCenterY()));
    }

    /** A line of the project tree, scrolled into view. */
    protected Point2D entry(String text) {
        ListView<?> tree = (ListView<?>) awaitNode(".navigator");
        await(text + " in the tree", () -> {
            if (cell(text).isEmpty()) {
                tree.scrollTo(Math.floorMod(
                        lookup(".navigator .list-cell").<ListCell<?>>queryAll().stream()
                                .filter(Node::isVisible)
                                .mapToInt(cell -> cell.getIndex())
                                .max()
                                .orElse(0),
                        tree.getItems().size() - 1));
            }
            return cell(text).isPresent();
        });
        settle();
        return centre(fx(() -> cell(text).orElseThrow()));
    }

    protected Point2D paletteItem(String word) {
        settle();
        return centre(
                fx(() -> from(lookup(".palette").<Node>query()).lookup(word).<Node>query()));
    }

    protected void pull(Point2D from, Point2D to) {
        hold(from, to);
        release(MouseButton.PRIMARY);
        settle();
    }

    /** Drags, and doesn't let go. */
    protected void hold(Point2D from, Point2D to) {
        moveTo(from).press(MouseButton.PRIMARY);
        DoubleStream.of(0.2, 0.5, 0.9, 1)
                .forEach(share -> robotContext().getMouseRobot().moveNoWait(from.interpolate(to, share)));
        settle();
    }

    /** Both clicks at once, so that a slow machine can't part them. */
    protected void clickTwice(Point2D point) {
        moveTo(point);
        interact(() -> {
            Robot robot = new Robot();
            robot.mouseClick(MouseButton.PRIMARY);
            robot.mouseClick(MouseButton.PRIMARY);
        });
    }

    protected void clickWith(KeyCode key, Point2D point) {
        press(key).clickOn(point).release(key);
    }

    /** Drags files in, as a file manager would. */
    protected void dropFiles(Point2D to, Path... files) {
        Label manager = new Label("files");
        manager.setOnDragDetected(event -> manager.startDragAndDrop(TransferMode.COPY)
                .setContent(Map.of(
                        DataFormat.FILES, Stream.of(files).map(Path::toFile).toList())));
        StackPane.setAlignment(manager, Pos.TOP_LEFT);
        Pane window = (Pane) stage.getScene().getRoot();
        interact(() -> window.getChildren().add(manager));
        settle();
        pull(centre(manager), to);
        interact(() -> window.getChildren().remove(manager));
    }

    /** Types over the name that a card offers. */
    protected void name(String name) {
        await(
                "a name to type",
                () -> lookup(".name-editor").match(Node::isFocused).tryQuery().isPresent());
        write(name, 0).type(KeyCode.ENTER);
    }

    /** The headless toolkit, unlike a desktop, doesn't follow a right click with a request for the menu. */
    protected void rightClick(Point2D point, String... path) {
        EventHandler<MouseEvent> request = click -> {
            // A list may remake its cells' contents after a click. A desktop sends the request to what is there then.
            List<Node> under = Stream.iterate((Node) click.getTarget(), Objects::nonNull, Node::getParent)
                    .toList();
            Platform.runLater(() -> Event.fireEvent(
                    under.stream()
                            .filter(node -> node.getScene() != null)
                            .findFirst()
                            .orElseThrow(),
                    new ContextMenuEvent(
                            ContextMenuEvent.CONTEXT_MENU_REQUESTED,
                            click.getSceneX(),
                            click.getSceneY(),
                            click.getScreenX(),
                            click.getScreenY(),
                            false,
                            click.getPickResult())));
        };
        interact(() -> stage.getScene().addEventFilter(MouseEvent.MOUSE_RELEASED, request));
        clickOn(point, MouseButton.SECONDARY);
        interact(() -> stage.getScene().removeEventFilter(MouseEvent.MOUSE_RELEASED, request));
        choose(path);
    }

    protected void menu(String title, String... path) {
        clickOn(fx(() -> lookup(".menu-bar .menu-button")
                .<MenuButton>match(button -> button.getText().equals("_" + title))
                .<Node>query()));
        choose(path);
    }

    protected void choose(String... path) {
        for (String text : path) {
            await("the menu item " + text, () -> menuItem(text).isPresent());
            settle();
            clickOn(fx(() -> menuItem(text).orElseThrow()));
        }
        settle();
    }

    protected void shortcut(KeyCode... keys) {
        push(Stream.concat(Stream.of(KeyCode.SHORTCUT), Stream.of(keys)).toArray(KeyCode[]::new));
    }

    protected List<String> selected() {
        return fx(() -> canvas().selected().stream().map(Name::text).toList());
    }

    protected Model savedModel(String file) {
        return saved().model(Path.of(file)).orElseThrow();
    }

    protected Point savedPlace(String file, String key) {
        return Named.find(savedModel(file).diagram().layout(), Name.of(key))
                .orElseThrow()
                .at();
    }

    private Optional<Node> menuItem(String text) {
        return lookup(".context-menu .menu-item > .label")
                .<Label>match(label -> text.equals(label.getText()))
                .tryQuery();
    }

    private Optional<Node> cell(String text) {
        Bounds tree = lookup(".navigator")
                .query()
                .localToScene(lookup(".navigator").query().getLayoutBounds());
        return lookup(".navigator .list-cell")
                .match((Node cell) -> cell.isVisible()
                        && text.equals(cell.getAccessibleText())
                        && tree.contains(cell.localToScene(20, 13)))
                .tryQuery();
    }

    private static int rowOf(PlacedCard placedCard, String column) {
        return placedCard.look().rows().stream().map(CardRow::text).toList().indexOf(column);
    }
}
