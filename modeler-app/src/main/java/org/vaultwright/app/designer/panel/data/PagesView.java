package org.vaultwright.app.designer.panel.data;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.util.Duration;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;
import org.kordamp.ikonli.materialdesign2.MaterialDesignA;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;
import org.vaultwright.app.designer.gesture.CardDrafts;
import org.vaultwright.app.designer.inspector.editor.RowsTable;
import org.vaultwright.app.designer.inspector.form.DropDowns;
import org.vaultwright.app.designer.session.BackgroundQuery;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.run.browse.PageRequest;
import org.vaultwright.core.run.browse.RelationBrowser;
import org.vaultwright.core.run.browse.RowPage;

/** One table's rows, a page at a time. The database does the filtering and the sorting. */
final class PagesView extends BorderPane {
    private static final int PAGE = 200;
    private static final Duration PAUSE = Duration.millis(300);

    private record Found(RowPage page, String whyNone) {}

    private final BrowsableRows browsable;
    private final BackgroundQuery inquiry;
    private final RowsTable table = new RowsTable("data-rows-table", "Rows");
    private final TextField filter = new TextField();
    private final ComboBox<Optional<String>> filtered =
            DropDowns.of("data-filter-column", "Column to filter", column -> column.orElse("any column"));
    private final Label range = Controls.label("", "muted");
    private final Button previous =
            Controls.iconButton(MaterialDesignC.CHEVRON_LEFT, "Previous page", () -> turn(-PAGE));
    private final Button next = Controls.iconButton(MaterialDesignC.CHEVRON_RIGHT, "Next page", () -> turn(PAGE));
    private final HBox footer;
    private List<PageRequest.Filter> keyFilter = List.of();
    private PageRequest asked = PageRequest.first(PAGE);

    PagesView(BrowsableRows browsable, BackgroundQuery inquiry, CsvExport export) {
        this.browsable = browsable;
        this.inquiry = inquiry;
        filter.setId("data-filter");
        filter.setPromptText("Filter");
        filter.setAccessibleText("Text to filter by");
        range.setId("data-range");
        range.setMinWidth(USE_PREF_SIZE);
        next.setId("data-next");
        PauseTransition pause = new PauseTransition(PAUSE);
        pause.setOnFinished(event -> narrow());
        filter.textProperty().addListener((property, before, now) -> pause.playFromStart());
        filtered.getItems().add(Optional.empty());
        filtered.setValue(Optional.empty());
        filtered.setOnAction(event -> narrow());
        table.setSortPolicy(unused -> {
            narrow();
            return true;
        });
        Button save = export.button(browsable::name, () -> {
            PageRequest request = asked;
            return (workspace, sink) -> browsable.ask(workspace, listing -> {
                listing.stream(request, sink);
                return sink;
            });
        });
        footer = Controls.styled(new HBox(filter, filtered, Controls.spacer(), range, previous, next, save), "footer");
        setCenter(Controls.emptyState("Reading " + browsable.name() + "…", ""));
        setBottom(footer);
    }

    BrowsableRows browsable() {
        return browsable;
    }

    /** Adds to a row's menu, given the labels of the columns and the row. */
    void offer(BiFunction<List<String>, List<@Nullable String>, List<MenuItem>> actions) {
        table.offer(row -> actions.apply(
                table.getColumns().stream().map(TableColumn::getText).toList(), row));
    }

    /** Shows only the rows of the key that a step led to, with the way back. */
    void arriveBy(RelatedRowLinks.Step step, Runnable back) {
        keyFilter = List.of(new PageRequest.Filter(step.column().text(), step.hashKey(), true));
        asked = new PageRequest(0, PAGE, keyFilter, null, false);
        Button key = Controls.button("Key " + StringUtils.abbreviate(step.label(), "…", 18), () -> {}, "key-filter");
        key.setGraphic(new FontIcon(MaterialDesignC.CLOSE));
        key.setAccessibleHelp("Shows all rows again");
        key.setOnAction(event -> {
            keyFilter = List.of();
            footer.getChildren().remove(key);
            narrow();
        });
        footer.getChildren()
                .addAll(
                        0,
                        List.of(
                                Controls.styled(Controls.iconButton(MaterialDesignA.ARROW_LEFT, "Back", back), "back"),
                                key));
    }

    void load() {
        PageRequest request = asked;
        inquiry.ask(
                workspace -> {
                    RowPage page = browsable.ask(workspace, listing -> listing.page(request));
                    return new Found(page, page.total() > 0 ? "" : whyNone(workspace, request));
                },
                found -> show(found, request),
                reason -> {
                    range.setText("");
                    setCenter(Controls.emptyState("No rows to show", reason, Controls.button("Try again", this::load)));
                });
    }

    private String whyNone(Workspace workspace, PageRequest request) {
        if (!request.filters().isEmpty()) {
            return request.filters().stream().allMatch(PageRequest.Filter::whole)
                    ? "It has no row about this key."
                    : "No row passes the filter.";
        }
        return browsable.card(workspace.resolved()).orElse(null) instanceof Table stored
                ? workspace.stored(tables -> tables.whyEmpty(stored)).reason()
                : "It holds none just now.";
    }

    /** Another filter or order starts again at the first page. */
    private void narrow() {
        Optional<TableColumn<?, ?>> sorted = table.getSortOrder().stream()
                .<TableColumn<?, ?>>map(column -> column)
                .findFirst();
        PageRequest wanted = new PageRequest(
                0,
                PAGE,
                filter.getText().isEmpty()
                        ? keyFilter
                        : CardDrafts.plus(
                                keyFilter,
                                new PageRequest.Filter(filtered.getValue().orElse(null), filter.getText())),
                sorted.map(TableColumn::getText).orElse(null),
                sorted.filter(column -> column.getSortType() == TableColumn.SortType.DESCENDING)
                        .isPresent());
        if (!wanted.equals(from(0))) {
            asked = wanted;
            load();
        }
    }

    private void turn(int rows) {
        asked = from(Math.max(0, asked.offset() + rows));
        load();
    }

    private PageRequest from(long offset) {
        return new PageRequest(offset, PAGE, asked.filters(), asked.sortBy(), asked.descending());
    }

    private void show(Found found, PageRequest request) {
        RowPage page = found.page();
        table.show(page.rows());
        table.setPlaceholder(Controls.emptyState("No rows", found.whyNone()));
        table.getColumns().forEach(column -> column.setSortable(true));
        table.scrollTo(0);
        DropDowns.offer(
                filtered,
                Stream.concat(
                                Stream.of(Optional.<String>empty()),
                                page.rows().columns().stream().map(Optional::of))
                        .toList(),
                Optional.empty());
        long last = request.offset() + page.rows().rows().size();
        String total = Wording.count(page.total(), "row")
                + (page.isExcerpt() ? " among the first " + Wording.number(RelationBrowser.EXCERPT_ROWS) : "");
        range.setText(
                page.total() <= PAGE
                        ? total
                        : "%s–%s of %s".formatted(Wording.number(request.offset() + 1), Wording.number(last), total));
        previous.setDisable(request.offset() == 0);
        next.setDisable(last >= page.total());
        setCenter(table);
    }
}
