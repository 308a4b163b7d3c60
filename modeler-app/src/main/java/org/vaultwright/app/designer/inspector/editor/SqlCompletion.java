package org.vaultwright.app.designer.inspector.editor;

import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.vaultwright.app.designer.inspector.form.Suggestions;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Named;
import org.vaultwright.core.model.Refs;
import org.vaultwright.core.resolve.Table;

/** Offers tables inside {@code ref()} and columns elsewhere, as one types or on Ctrl+Space. */
final class SqlCompletion {
    private static final Pattern IN_REF = Pattern.compile("ref\\s*\\(\\s*'(\\w*)\\z", Pattern.CASE_INSENSITIVE);
    private static final Pattern TABLE_DUE = Pattern.compile("\\b(?:from|join)\\s+(\\w*)\\z", Pattern.CASE_INSENSITIVE);
    private static final Pattern WORD = Pattern.compile("(\\w*)\\z");
    private static final int LOOK_BACK = 100;

    private final SqlArea area;
    private final Supplier<List<Table>> tables;
    private final Supplier<List<Name>> columns;
    private final Suggestions suggestions;
    private Offer offer = new Offer("", List.of(), choice -> choice);

    /** The choices that may take the place of the word before the caret, and how each is written. */
    private record Offer(String typed, List<Name> names, UnaryOperator<String> spelling) {}

    SqlCompletion(SqlArea area, Supplier<List<Table>> tables, Supplier<List<Name>> columns) {
        this.area = area;
        this.tables = tables;
        this.columns = columns;
        suggestions = new Suggestions(area, choice -> {
            int caret = area.getCaretPosition();
            area.replaceText(
                    caret - offer.typed().length(), caret, offer.spelling().apply(choice));
        });
    }

    void listen() {
        area.addEventFilter(KeyEvent.KEY_TYPED, key -> Platform.runLater(() -> suggest(false)));
        area.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.SPACE && key.isControlDown()) {
                suggest(true);
                key.consume();
            } else if (key.getCode().isNavigationKey()) {
                suggestions.hide();
            }
        });
    }

    private void suggest(boolean asked) {
        if (!area.isFocused()) {
            return;
        }
        int caret = area.getCaretPosition();
        String before = area.getText(Math.max(0, caret - LOOK_BACK), caret);
        offer = offerAfter(before, area.getText().startsWith("'", caret));
        boolean wanted =
                asked || offer.typed().length() >= 2 || IN_REF.matcher(before).find();
        List<String> matching = offer.names().stream()
                .filter(name -> wanted && name.folded().startsWith(offer.typed().toLowerCase(Locale.ROOT)))
                .map(Name::text)
                .distinct()
                .toList();
        area.layout();
        suggestions.show(matching, area.getCaretBounds().orElse(area.localToScreen(area.getLayoutBounds())));
        if (asked || IN_REF.matcher(before).find()) {
            suggestions.selectFirst();
        }
    }

    private Offer offerAfter(String before, boolean quoteFollows) {
        List<Name> relations = tables.get().stream()
                .flatMap(table -> Stream.concat(Stream.of(table.name()), table.companions().stream()))
                .toList();
        Matcher ref = IN_REF.matcher(before);
        if (ref.find()) {
            return new Offer(ref.group(1), relations, name -> quoteFollows ? name : name + "') }}");
        }
        Matcher table = TABLE_DUE.matcher(before);
        if (table.find()) {
            return new Offer(table.group(1), relations, name -> Refs.to(Name.of(name)));
        }
        List<Name> read = Refs.in(area.getText());
        Stream<Name> known = tables.get().stream()
                .filter(each ->
                        read.contains(each.name()) || each.companions().stream().anyMatch(read::contains))
                .flatMap(each -> Named.names(each.columns()).stream());
        String word = WORD.matcher(before).results().findFirst().orElseThrow().group();
        return new Offer(word, Stream.concat(columns.get().stream(), known).toList(), name -> name);
    }
}
