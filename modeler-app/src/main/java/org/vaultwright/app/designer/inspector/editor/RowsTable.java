package org.vaultwright.app.designer.inspector.editor;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.css.PseudoClass;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.theme.Ui;
import org.vaultwright.app.text.Words;
import org.vaultwright.core.run.Rows;

/** Rows of text in columns as wide as their values, with NULL told apart from the word. Ctrl+C copies the selected rows. */
public final class RowsTable extends TableView<List<@Nullable String>> {
    private static final PseudoClass NULL = PseudoClass.getPseudoClass("null");
    private static final Pattern HASH = Pattern.compile("\\p{XDigit}{32,}");
    private static final int LETTERS_OF_A_HASH = 12;
    private static final int MOST_LETTERS = 80;
    private static final double PADDING = 26;
    private static final double LETTER = 7.2;

    public RowsTable(String id, String name) {
        setId(id);
        setAccessibleText(name);
        getStyleClass().add("rows-table");
        setPlaceholder(Ui.label("No rows", "muted"));
        getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        setOnKeyPressed(key -> {
            if (key.isShortcutDown() && key.getCode() == KeyCode.C) {
                copy();
                key.consume();
            }
        });
    }

    /** Keeps its columns, with their sort marks and at least their widths, while their names stay the same. */
    public void show(Rows rows) {
        if (!rows.columns()
                .equals(getColumns().stream().map(TableColumn::getText).toList())) {
            getItems().clear();
            getColumns()
                    .setAll(IntStream.range(0, rows.columns().size())
                            .mapToObj(i -> column(rows, i))
                            .toList());
        }
        for (int i = 0; i < rows.columns().size(); i++) {
            TableColumn<?, ?> column = getColumns().get(i);
            int position = i;
            int longest = rows.rows().stream()
                    .mapToInt(row -> lettersFor(Words.value(row.get(position))))
                    .max()
                    .orElse(0);
            column.setPrefWidth(Math.max(
                    column.getWidth(),
                    PADDING + LETTER * Math.max(column.getText().length() + 1, longest)));
        }
        getItems().setAll(rows.rows());
    }

    public <T> void show(List<String> columns, List<T> items, Function<T, List<String>> cells) {
        show(new Rows(columns, items.stream().map(cells).toList()));
    }

    private static TableColumn<List<@Nullable String>, String> column(Rows rows, int position) {
        String name = rows.columns().get(position);
        TableColumn<List<@Nullable String>, String> column = new TableColumn<>(name);
        column.setPrefWidth(0);
        column.setSortable(false);
        column.setCellValueFactory(
                cell -> new ReadOnlyObjectWrapper<>(cell.getValue().get(position)));
        column.setCellFactory(unused -> new TableCell<>() {
            @Override
            protected void updateItem(@Nullable String value, boolean empty) {
                super.updateItem(value, empty);
                setText(empty ? null : requireNonNullElse(value, "NULL").replace('\n', '↵'));
                pseudoClassStateChanged(NULL, !empty && value == null);
            }
        });
        return column;
    }

    private static int lettersFor(String value) {
        return HASH.matcher(value).matches() ? LETTERS_OF_A_HASH : Math.min(MOST_LETTERS, value.length());
    }

    private void copy() {
        Ui.copy(getSelectionModel().getSelectedItems().stream()
                .map(row ->
                        row.stream().map(value -> Objects.toString(value, "")).collect(joining("\t")))
                .collect(joining("\n")));
    }
}
