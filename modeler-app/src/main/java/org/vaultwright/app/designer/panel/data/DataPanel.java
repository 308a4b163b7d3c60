package org.vaultwright.app.designer.panel.data;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import javafx.scene.control.ComboBox;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.inspector.editor.RowsTable;
import org.vaultwright.app.designer.inspector.form.Boxes;
import org.vaultwright.app.designer.inspector.live.Inquiry;
import org.vaultwright.app.designer.panel.Panel;
import org.vaultwright.app.designer.panel.Switch;
import org.vaultwright.app.designer.session.Session;
import org.vaultwright.app.designer.theme.Ui;
import org.vaultwright.app.text.Words;
import org.vaultwright.core.resolve.CardId;
import org.vaultwright.core.resolve.Resolved;
import org.vaultwright.core.resolve.ResolvedConnection;
import org.vaultwright.core.resolve.ResolvedSource;
import org.vaultwright.core.resolve.Table;
import org.vaultwright.core.run.browse.ColumnProfile;

/** The rows of any table or source, a profile of its columns, and a read-only query. It follows the selection. */
public final class DataPanel extends Panel {
    private final Session session;
    private final Inquiry inquiry;
    private final ComboBox<CardId> cards;
    private final Switch<View> views = new Switch<>("data-", View.ROWS);
    private final QueryView query;
    private @Nullable PagesView pages;
    private List<Object> shown = List.of();
    private boolean refreshing;

    private enum View {
        ROWS,
        PROFILE,
        QUERY
    }

    public DataPanel(Session session) {
        super("Data");
        this.session = session;
        inquiry = new Inquiry(session);
        query = new QueryView(session);
        cards = Boxes.of("data-table", "Table or source", id -> id.key().text());
        setTools(cards, views);
        cards.setOnShowing(event -> listCards());
        cards.valueProperty().addListener((property, before, now) -> {
            pages = null;
            if (!refreshing) {
                invalidate();
            }
        });
        views.chosenProperty().addListener((property, before, now) -> invalidate());
        session.revisionProperty().addListener((property, before, now) -> {
            if (!shown.equals(whatTheRowsRestOn())) {
                pages = null;
                invalidate();
            }
        });
        session.selectionProperty()
                .addListener((property, before, now) -> now.card()
                        .flatMap(session.resolved()::card)
                        .filter(DataPanel::hasRows)
                        .ifPresent(card -> cards.setValue(card.id())));
    }

    public void show(CardId card) {
        cards.setValue(card);
        views.chosenProperty().set(View.ROWS);
        invalidate();
        bringToFront();
    }

    @Override
    protected void refresh() {
        inquiry.cancel();
        listCards();
        shown = whatTheRowsRestOn();
        CardId card = cards.getValue();
        if (views.chosenProperty().get() == View.QUERY) {
            query.startFrom(Optional.ofNullable(card).flatMap(session.resolved()::card));
            showContent(query);
        } else if (card == null) {
            showEmpty("No table yet", "Add a source or a table, and its rows show here.");
        } else if (views.chosenProperty().get() == View.PROFILE) {
            showEmpty("Profiling " + card.key() + "…", "");
            inquiry.ask(workspace -> workspace.profile(card), this::showProfile, this::showFailure);
        } else {
            if (pages == null) {
                showEmpty("Reading " + card.key() + "…", "");
                pages = new PagesView(card, inquiry, this::showContent, this::showFailure);
            }
            pages.load();
        }
    }

    /** A table's rows change only with an update, and a source's with its settings. */
    private List<Object> whatTheRowsRestOn() {
        Optional<Resolved> card = Optional.ofNullable(cards.getValue()).flatMap(session.resolved()::card);
        return List.of(
                card.map(Resolved::id),
                card.filter(ResolvedSource.class::isInstance).map(Resolved::card),
                session.resolved().connections().stream()
                        .map(ResolvedConnection::settings)
                        .toList());
    }

    private void listCards() {
        refreshing = true;
        Boxes.offer(
                cards,
                session.resolved().models().stream()
                        .flatMap(model -> model.cards().stream())
                        .filter(DataPanel::hasRows)
                        .map(Resolved::id)
                        .toList(),
                Optional.empty());
        refreshing = false;
    }

    private static boolean hasRows(Resolved card) {
        return card instanceof Table || card instanceof ResolvedSource;
    }

    private void showFailure(String reason) {
        showEmpty("No rows to show", reason, Ui.button("Try again", this::invalidate));
    }

    private void showProfile(List<ColumnProfile> columns) {
        RowsTable table = new RowsTable("data-profile-table", "Profile of the columns");
        table.show(
                List.of("Column", "Type", "NULL", "Distinct", "Lowest", "Highest"),
                columns,
                each -> List.of(
                        each.column().label(),
                        Objects.toString(each.column().type(), "other"),
                        each.nulls() == 0
                                ? "none"
                                : String.format(
                                        Locale.ROOT, "%,d (%.1f%%)", each.nulls(), 100.0 * each.nulls() / each.rows()),
                        Words.number(each.distinct())
                                + (each.distinct() == each.rows() && each.rows() > 0 ? " (unique)" : ""),
                        Objects.toString(each.lowest(), ""),
                        Objects.toString(each.highest(), "")));
        showContent(table);
    }
}
