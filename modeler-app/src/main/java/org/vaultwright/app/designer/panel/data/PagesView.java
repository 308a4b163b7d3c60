package org.vaultwright.app.designer.panel.data;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.util.Duration;
import org.kordamp.ikonli.materialdesign2.MaterialDesignC;
import org.vaultwright.app.designer.inspector.editor.RowsTable;
import org.vaultwright.app.designer.inspector.form.Boxes;
import org.vaultwright.app.designer.inspector.live.Inquiry;
import org.vaultwright.app.designer.theme.Ui;
import org.vaultwright.app.text.Words;
import org.vaultwright.core.resolve.CardId;
import org.vaultwright.core.run.browse.Page;
import org.vaultwright.core.run.browse.PageRequest;

/** One table's rows, a page at a time. The database does the filtering and the sorting. */
final class PagesView extends BorderPane {
    private static final int PAGE = 200;
    private static final Duration PAUSE = Duration.millis(300);

    private final CardId card;
    private final Inquiry inquiry;
    private final Consumer<Node> loaded;
    private final Consumer<String> failed;
    private final RowsTable table = new RowsTable("data-rows-table", "Rows");
    private final TextField filter = new TextField();
    private final ComboBox<Optional<String>> filtered =
            Boxes.of("data-filter-column", "Column to filter", column -> column.orElse("any column"));
    private final Label range = Ui.label("", "muted");
    private final Button previous = Ui.iconButton(MaterialDesignC.CHEVRON_LEFT, "Previous page", () -> turn(-PAGE));
    private final Button next = Ui.iconButton(MaterialDesignC.CHEVRON_RIGHT, "Next page", () -> turn(PAGE));
    private PageRequest asked = PageRequest.first(PAGE);

    PagesView(CardId card, Inquiry inquiry, Consumer<Node> loaded, Consumer<String> failed) {
        this.card = card;
        this.inquiry = inquiry;
        this.loaded = loaded;
        this.failed = failed;
        filter.setId("data-filter");
        filter.setPromptText("Filter");
        filter.setAccessibleText("Text to filter by");
        range.setId("data-range");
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
        setCenter(table);
        setBottom(Ui.styled(
                new HBox(filter, Ui.label("in", "muted"), filtered, Ui.spacer(), range, previous, next), "footer"));
    }

    void load() {
        PageRequest request = asked;
        inquiry.ask(workspace -> workspace.browse(card, request), page -> show(page, request), failed);
    }

    /** Another filter or order starts again at the first page. */
    private void narrow() {
        Optional<TableColumn<?, ?>> sorted = table.getSortOrder().stream()
                .<TableColumn<?, ?>>map(column -> column)
                .findFirst();
        List<PageRequest.Filter> filters = filter.getText().isEmpty()
                ? List.of()
                : List.of(new PageRequest.Filter(filtered.getValue().orElse(null), filter.getText()));
        PageRequest wanted = new PageRequest(
                0,
                PAGE,
                filters,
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

    private void show(Page page, PageRequest request) {
        table.show(page.rows());
        table.getColumns().forEach(column -> column.setSortable(true));
        table.scrollTo(0);
        Boxes.offer(
                filtered,
                Stream.concat(
                                Stream.of(Optional.<String>empty()),
                                page.rows().columns().stream().map(Optional::of))
                        .toList(),
                Optional.empty());
        long last = request.offset() + page.rows().rows().size();
        String total = Words.count(page.total(), "row");
        range.setText(
                page.total() <= PAGE
                        ? total
                        : "%s–%s of %s".formatted(Words.number(request.offset() + 1), Words.number(last), total));
        previous.setDisable(request.offset() == 0);
        next.setDisable(last >= page.total());
        loaded.accept(this);
    }
}
