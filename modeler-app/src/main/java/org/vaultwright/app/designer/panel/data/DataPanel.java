package org.vaultwright.app.designer.panel.data;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.inspector.editor.RowsTable;
import org.vaultwright.app.designer.inspector.form.DropDowns;
import org.vaultwright.app.designer.panel.Panel;
import org.vaultwright.app.designer.panel.ViewSwitch;
import org.vaultwright.app.designer.session.BackgroundQuery;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.run.browse.ColumnProfile;
import org.vaultwright.core.run.browse.ListedTable;

/** The rows of any table or source, a profile of its columns, and a read-only query. It follows the selection. */
public final class DataPanel extends Panel {
    private final ProjectSession session;
    private final BackgroundQuery inquiry;
    private final CsvExport export;
    private final RelatedRowLinks steps;
    private final ComboBox<BrowsableRows> browsables =
            DropDowns.searchable("data-table", "Table or source", BrowsableRows::name);
    private final ViewSwitch<View> views = new ViewSwitch<>("data-", View.ROWS);
    private final QueryView query;
    private @Nullable PagesView pages;
    private List<Object> shown = List.of();

    private enum View {
        ROWS,
        PROFILE,
        QUERY
    }

    public DataPanel(ProjectSession session, CsvExport export, RelatedRowLinks steps) {
        super("Data");
        this.session = session;
        this.export = export;
        this.steps = steps;
        inquiry = new BackgroundQuery(session);
        query = new QueryView(session, export);
        setTools(browsables, views);
        browsables.setOnHidden(
                event -> Optional.ofNullable(browsables.getValue()).ifPresent(this::follow));
        views.chosenProperty().addListener((property, before, now) -> invalidate());
        session.revisionProperty().addListener((property, before, now) -> {
            if (!shown.equals(whatTheRowsRestOn())) {
                invalidate();
            }
        });
        session.selectionProperty()
                .addListener((property, before, now) -> now.card()
                        .flatMap(session.resolved()::card)
                        .filter(DataPanel::hasRows)
                        .ifPresent(card -> follow(new BrowsableRows.OfCard(card.id()))));
    }

    public void show(CardId card) {
        follow(new BrowsableRows.OfCard(card));
        showRows();
    }

    /** Shows this table whenever the panel is in front, until something else is selected. */
    public void follow(Name connection, ListedTable table) {
        follow(new BrowsableRows.OfTable(connection, table));
    }

    public void showRows() {
        views.chosenProperty().set(View.ROWS);
        invalidate();
        bringToFront();
    }

    private void follow(BrowsableRows browsable) {
        if (pages == null || !pages.browsable().equals(browsable)) {
            turnTo(pagesOf(browsable));
        }
    }

    private void turnTo(PagesView view) {
        pages = view;
        invalidate();
    }

    private PagesView pagesOf(BrowsableRows browsable) {
        PagesView view = new PagesView(browsable, inquiry, export);
        view.offer((labels, row) -> browsable.card(session.resolved()).orElse(null) instanceof Table table
                ? steps.from(table, labels, row, step -> {
                    PagesView next = pagesOf(new BrowsableRows.OfCard(step.table()));
                    next.arriveBy(step, () -> turnTo(view));
                    turnTo(next);
                })
                : List.of());
        return view;
    }

    @Override
    protected void refresh() {
        inquiry.cancel();
        listBrowsables();
        BrowsableRows browsable = browsables.getValue();
        if (browsable != null && (pages == null || !pages.browsable().equals(browsable))) {
            pages = pagesOf(browsable);
        }
        shown = whatTheRowsRestOn();
        if (views.chosenProperty().get() == View.QUERY) {
            Optional.ofNullable(browsable).ifPresent(query::startFrom);
            showContent(query);
        } else if (browsable == null || pages == null) {
            showEmpty("No table yet", "Add a source or a table, and its rows show here.");
        } else if (views.chosenProperty().get() == View.PROFILE) {
            showEmpty("Profiling " + browsable.name() + "…", "");
            inquiry.ask(
                    browsable::profile,
                    this::showProfile,
                    reason -> showEmpty("No rows to show", reason, Controls.button("Try again", this::invalidate)));
        } else {
            showContent(pages);
            pages.load();
        }
    }

    /** A table's rows change only with an update, and a source's with its settings. */
    private List<Object> whatTheRowsRestOn() {
        return List.of(
                cards().toList(),
                Optional.ofNullable(pages)
                        .flatMap(view -> view.browsable().card(session.resolved()))
                        .filter(ResolvedSource.class::isInstance)
                        .map(ResolvedCard::card),
                session.databasesProperty().getValue());
    }

    private void listBrowsables() {
        Optional<BrowsableRows> wanted = Optional.ofNullable(pages).map(PagesView::browsable);
        List<BrowsableRows> all = Stream.concat(
                        wanted.filter(BrowsableRows.OfTable.class::isInstance).stream(), cards())
                .toList();
        browsables.setValue(null);
        DropDowns.offer(browsables, all, wanted);
    }

    private Stream<BrowsableRows> cards() {
        return session.resolved().models().stream()
                .flatMap(model -> model.cards().stream())
                .filter(DataPanel::hasRows)
                .map(card -> new BrowsableRows.OfCard(card.id()));
    }

    private static boolean hasRows(ResolvedCard card) {
        return card instanceof Table || card instanceof ResolvedSource;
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
                        Wording.number(each.distinct())
                                + (each.distinct() == each.rows() && each.rows() > 0 ? " (unique)" : ""),
                        Objects.toString(each.lowest(), ""),
                        Objects.toString(each.highest(), "")));
        showContent(table);
    }
}
