package org.vaultwright.app.designer.inspector.editor;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.WeakChangeListener;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.app.designer.inspector.form.Suggestions;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.RefMarks;
import org.vaultwright.core.sql.SqlCode;
import org.vaultwright.core.sql.SqlLexer;
import org.vaultwright.core.sql.SqlToken;

/** Offers tables where one is due, and elsewhere the columns of those that the query reads, as one types or on Ctrl+Space. */
final class SqlCompletion {
    private final SqlArea area;
    private final SqlScope scope;
    private final ChangeListener<Number> answered = (property, before, now) -> suggestAgain();
    private final Suggestions suggestions;
    /** Whether the list was last asked for by its key. Empty once the user has moved on. */
    private Optional<Boolean> open = Optional.empty();

    private Offer offer = Offer.NOTHING;

    /**
     * The choices that may take the place of the word before the caret, and how each is written.
     *
     * @param due whether one of them must come here, so that they are shown before a letter is typed
     */
    private record Offer(String typed, List<Name> names, boolean due, UnaryOperator<String> spelling) {
        static final Offer NOTHING = new Offer("", List.of(), false, name -> name);
    }

    SqlCompletion(SqlArea area, SqlScope scope) {
        this.area = area;
        this.scope = scope;
        suggestions = new Suggestions(area, choice -> {
            open = Optional.empty();
            int caret = area.getCaretPosition();
            area.replaceText(
                    caret - offer.typed().length(), caret, offer.spelling().apply(choice));
        });
    }

    void listen() {
        scope.session().catalogs().revisionProperty().addListener(new WeakChangeListener<>(answered));
        area.addEventFilter(KeyEvent.KEY_TYPED, key -> Platform.runLater(() -> suggest(false)));
        area.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.SPACE && key.isControlDown()) {
                suggest(true);
                key.consume();
            } else if (key.getCode().isNavigationKey()) {
                open = Optional.empty();
                suggestions.hide();
            }
        });
    }

    /** The database has said which tables or columns it has. */
    private void suggestAgain() {
        open.ifPresent(this::suggest);
    }

    private void suggest(boolean asked) {
        if (!area.isFocused()) {
            return;
        }
        int caret = area.getCaretPosition();
        SqlCode before = new SqlCode(SqlLexer.tokens(area.getText(0, caret)));
        offer = offerAfter(before, caret);
        open = Optional.of(asked);
        boolean wanted = asked || offer.due() || offer.typed().length() >= 2;
        List<String> matching = offer.names().stream()
                .filter(name -> wanted && name.folded().startsWith(offer.typed().toLowerCase(Locale.ROOT)))
                .map(Name::text)
                .distinct()
                .toList();
        area.layout();
        suggestions.show(matching, area.getCaretBounds().orElse(area.localToScreen(area.getLayoutBounds())));
        if (asked || endsInRef(before)) {
            suggestions.selectFirst();
        }
    }

    private static boolean endsInRef(SqlCode code) {
        int last = code.tokens().size() - 1;
        return code.at(last).kind() == SqlToken.Kind.UNCLOSED
                && code.at(last - 1).is("(")
                && code.at(last - 2).is("ref");
    }

    private Offer offerAfter(SqlCode before, int caret) {
        List<Name> relations = scope.tables().get().stream()
                .flatMap(table -> table.relations().stream())
                .toList();
        int lastIndex = before.tokens().size() - 1;
        SqlToken last = before.at(lastIndex);
        if (endsInRef(before)) {
            boolean quoteFollows = area.getText().startsWith("'", caret);
            return new Offer(last.text().substring(1), relations, true, name -> quoteFollows ? name : name + "') }}");
        }
        boolean touchesCaret = last.end() == caret;
        if (touchesCaret && last.kind() != SqlToken.Kind.WORD && last.kind() != SqlToken.Kind.SIGN) {
            return Offer.NOTHING;
        }
        String typed = touchesCaret && last.kind() == SqlToken.Kind.WORD ? last.text() : "";
        int previous = typed.isEmpty() ? lastIndex : lastIndex - 1;
        if (before.at(previous).is("from") || before.at(previous).is("join")) {
            return relations.isEmpty()
                    ? new Offer(
                            typed,
                            scope.listed().stream()
                                    .map(listed -> Name.of(listed.sql()))
                                    .toList(),
                            false,
                            name -> name)
                    : new Offer(typed, relations, false, name -> RefMarks.to(Name.of(name)));
        }
        if (before.at(previous).is(".")) {
            return new Offer(typed, partsOf(before.at(previous - 1).name()), true, name -> name);
        }
        return new Offer(
                typed,
                Stream.concat(scope.columns().get().stream(), columnsOf(table -> true))
                        .toList(),
                false,
                name -> name);
    }

    /** The columns of the table that goes by this name in the query, or else the tables of this schema. */
    private List<Name> partsOf(String name) {
        List<Name> columns = columnsOf(table -> table.isCalled(name)).toList();
        return !columns.isEmpty()
                ? columns
                : scope.listed().stream()
                        .filter(table -> table.schema().equalsIgnoreCase(name))
                        .map(table -> Name.of(StringUtils.substringAfter(table.sql(), ".")))
                        .toList();
    }

    private Stream<Name> columnsOf(Predicate<SqlCode.TableUse> tables) {
        return SqlCode.of(area.getText())
                .tableUses()
                .filter(tables)
                .flatMap(table -> scope.columnsOf(table.written()).stream());
    }
}
