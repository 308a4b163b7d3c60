package org.vaultwright.app.designer.window;

import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javafx.application.Platform;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.LineNumberFactory;
import org.vaultwright.app.designer.session.Session;
import org.vaultwright.app.designer.theme.Ui;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;

/** A file as text, with what keeps it from being read. Typing edits the project like any other gesture. */
final class TextView extends BorderPane {
    private static final KeyCombination UNDO = KeyCombination.valueOf("Shortcut+Z");
    private static final KeyCombination REDO = KeyCombination.valueOf("Shortcut+Shift+Z");

    private record Typing(Path file, int line) {}

    private final Session session;
    private final Path file;
    private final CodeArea area = new CodeArea();
    private final Label verdict = Ui.paragraph("");
    private final Button toCanvas;
    private final HBox banner;
    private boolean following;
    private boolean typed;

    TextView(Session session, Path file, Runnable showCanvas) {
        this.session = session;
        this.file = file;
        toCanvas = Ui.button("Show the canvas", showCanvas);
        banner = Ui.styled(new HBox(verdict, Ui.spacer(), toCanvas), "text-banner");
        area.setParagraphGraphicFactory(LineNumberFactory.get(area));
        area.setAccessibleText(file.toString());
        // A file that isn't text at all has none here, and typing would replace its bytes.
        area.setEditable(!session.files().text(file).isEmpty());
        area.addEventFilter(KeyEvent.KEY_PRESSED, this::shortcut);
        getStyleClass().add("text-view");
        setTop(banner);
        setCenter(new VirtualizedScrollPane<>(area));
        refresh();
        goTo(faults().stream().map(Finding::line).findFirst().orElse(1));
        area.textProperty().addListener((property, before, text) -> {
            if (!following) {
                // The area takes no change of style while it is reporting one of its text.
                typed = true;
                Platform.runLater(this::keepText);
            }
        });
    }

    void refresh() {
        String text = session.files().text(file);
        if (!typed && !text.equals(area.getText())) {
            int caret = area.getCaretPosition();
            following = true;
            area.replaceText(text);
            following = false;
            area.moveTo(Math.min(caret, text.length()));
        }
        List<Finding> faults = faults();
        Set<Integer> lines = faults.stream().map(Finding::line).collect(toSet());
        for (int i = 0; i < area.getParagraphs().size(); i++) {
            List<String> style = lines.contains(i + 1) ? List.of("faulty") : List.of();
            if (!List.copyOf(area.getParagraph(i).getParagraphStyle()).equals(style)) {
                area.setParagraphStyle(i, style);
            }
        }
        verdict.setText(faults.stream()
                .findFirst()
                .map(fault -> "Line " + fault.line() + ": " + fault.message())
                .orElse("The file reads without a fault."));
        banner.pseudoClassStateChanged(PseudoClass.getPseudoClass("faulty"), !faults.isEmpty());
        toCanvas.setVisible(session.project().model(file).isPresent());
    }

    void reveal(Place place) {
        goTo(faults().stream()
                .filter(fault -> fault.place().equals(place))
                .map(Finding::line)
                .findFirst()
                .orElseGet(() -> session.files().lineOf(place)));
        requestFocus();
    }

    @Override
    public void requestFocus() {
        area.requestFocus();
    }

    private void keepText() {
        typed = false;
        session.editFiles(
                "Edit text",
                new Typing(file, area.getCurrentParagraph()),
                files -> files.withText(file, area.getText()));
    }

    private void goTo(int line) {
        int paragraph = Math.min(Math.max(line, 1), area.getParagraphs().size()) - 1;
        area.moveTo(paragraph, 0);
        area.showParagraphAtTop(Math.max(0, paragraph - 5));
    }

    /** The project has one history, and YAML allows no tabs. */
    private void shortcut(KeyEvent key) {
        if (UNDO.match(key)) {
            session.undo();
        } else if (REDO.match(key)) {
            session.redo();
        } else if (key.getCode() == KeyCode.TAB && !key.isShortcutDown() && area.isEditable()) {
            area.replaceSelection("  ");
        } else {
            return;
        }
        key.consume();
    }

    private List<Finding> faults() {
        return session.files().findings().stream()
                .filter(finding -> finding.place().file().equals(file))
                .toList();
    }
}
