package org.vaultwright.app.designer.window;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.LineNumberFactory;
import org.vaultwright.app.designer.inspector.editor.SyntaxHighlighting;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.session.Selection;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.resolved.CardId;

/** A file as text, with what keeps it from being read. Typing edits the project like any other gesture. */
final class TextView extends BorderPane {
    private static final KeyCombination UNDO = KeyCombination.valueOf("Shortcut+Z");
    private static final KeyCombination REDO = KeyCombination.valueOf("Shortcut+Shift+Z");

    private static final KeyCombination FIND = KeyCombination.valueOf("Shortcut+F");
    private static final SyntaxHighlighting YAML = SyntaxHighlighting.byGroups(
            Pattern.compile(
                    "(?<comment>(?<!\\S)#.*)|(?<mark>\\$\\{[^}\\n]*+}|\\{\\{[^}\\n]*+}})|(?<quoted>(?<![^\\s\\[{,])(?:\"[^\"\\n]*+\"|'[^'\\n]*+'))"
                            + "|(?<key>(?<![\\w.-])[\\w.-]++(?=:(?:\\s|$)))|(?<number>(?<=: |, |\\[)(?:-?\\d[\\d.-]*+|true|false|null)(?=[,\\]}\\n]))"),
            List.of("comment", "mark", "quoted", "key", "number"));

    private record Typing(Path file, int line) {}

    private final ProjectSession session;
    private final Path file;
    private final CodeArea area = new CodeArea();
    private final Label verdict = Controls.paragraph("");
    private final TextField find = new TextField();
    private final Label found = Controls.label("", "muted", "fine");
    private final Button toCanvas;
    private final HBox banner;
    private boolean following;
    private boolean typed;

    TextView(ProjectSession session, Path file, Runnable showCanvas) {
        this.session = session;
        this.file = file;
        toCanvas = Controls.button("Show the canvas", showCanvas);
        banner = Controls.styled(new HBox(verdict, Controls.spacer(), found, find, toCanvas), "text-banner");
        toCanvas.managedProperty().bind(toCanvas.visibleProperty());
        found.setId("text-found");
        found.setMinWidth(USE_PREF_SIZE);
        find.setId("text-find");
        find.setPromptText("Find in the text");
        find.setAccessibleText("Find in the text");
        find.textProperty().addListener((property, before, now) -> findNext(0));
        find.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                findNext(key.isShiftDown() ? -1 : 1);
            } else if (key.getCode() == KeyCode.ESCAPE) {
                area.requestFocus();
            }
        });
        YAML.follow(area);
        area.setParagraphGraphicFactory(LineNumberFactory.get(area));
        area.setAccessibleText(file.toString());
        // A file that isn't text at all has none here, and typing would replace its bytes.
        area.setEditable(!session.files().text(file).isEmpty());
        area.addEventFilter(KeyEvent.KEY_PRESSED, this::shortcut);
        getStyleClass().add("text-view");
        setTop(banner);
        setCenter(new VirtualizedScrollPane<>(area));
        refresh();
        goTo(faults().stream()
                .map(Finding::line)
                .findFirst()
                .or(this::lineOfSelection)
                .orElse(1));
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

    /** The card in whose lines the caret stands, or else the model. */
    Selection selectionAtCaret() {
        int caret = area.getCurrentParagraph() + 1;
        ToIntFunction<Card> line = card -> session.files().lineOf(Place.of(file, card));
        return session.project().model(file).stream()
                .flatMap(model -> model.cards().stream())
                .filter(card -> line.applyAsInt(card) <= caret)
                .max(comparingInt(line))
                .filter(card -> IntStream.range(line.applyAsInt(card), caret)
                        .noneMatch(below -> area.getText(below).matches("\\w.*")))
                .map(card -> Selection.of(CardId.of(file, card)))
                .orElse(Selection.ofModel(file));
    }

    private Optional<Integer> lineOfSelection() {
        return session.project().model(file).stream()
                .flatMap(model -> model.cards().stream())
                .filter(card -> session.selection().edits(CardId.of(file, card)))
                .map(card -> session.files().lineOf(Place.of(file, card)))
                .findFirst();
    }

    /** Selects the match at the selection, or with a way the one after or before it. */
    private void findNext(int way) {
        List<MatchResult> matches = find.getText().isEmpty()
                ? List.of()
                : Pattern.compile(find.getText(), Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
                        .matcher(area.getText())
                        .results()
                        .toList();
        found.setText(find.getText().isEmpty() ? "" : "Not found");
        if (!matches.isEmpty()) {
            int from = area.getSelection().getStart() + Math.max(way, 0);
            int next = Math.floorMod(
                    (int) matches.stream().filter(match -> match.start() < from).count() + Math.min(way, 0),
                    matches.size());
            area.selectRange(matches.get(next).start(), matches.get(next).end());
            area.requestFollowCaret();
            found.setText((next + 1) + " of " + matches.size());
        }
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
        } else if (FIND.match(key)) {
            find.requestFocus();
            find.selectAll();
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
