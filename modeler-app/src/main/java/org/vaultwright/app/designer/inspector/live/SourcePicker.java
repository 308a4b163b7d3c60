package org.vaultwright.app.designer.inspector.live;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.vaultwright.app.designer.gesture.NewCards;
import org.vaultwright.app.designer.inspector.form.FieldEditor;
import org.vaultwright.app.designer.inspector.form.SettingAccess;
import org.vaultwright.app.designer.inspector.form.Suggestions;
import org.vaultwright.app.designer.session.BackgroundQuery;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.browse.ListedTable;

/** Points a source at a file or at a table. A database is asked for its tables only on request. */
public final class SourcePicker implements FieldEditor {
    private final ProjectSession session;
    private final Path model;
    private final SettingAccess<Source> source;
    private final BackgroundQuery inquiry;
    private final Button file;
    private final Button table = Controls.button("Choose a table…", this::listTables);
    private final Label status = Controls.paragraph("", "remark");
    private final VBox box;
    private final Suggestions tables;

    public SourcePicker(
            ProjectSession session, Path model, SettingAccess<Source> source, Supplier<List<Path>> fileChooser) {
        this.session = session;
        this.model = model;
        this.source = source;
        inquiry = new BackgroundQuery(session);
        file = Controls.button(
                "Choose a file…", () -> fileChooser.get().stream().findFirst().ifPresent(this::read));
        tables = new Suggestions(table, chosen -> source.change(old -> old.withTable(chosen)));
        box = new VBox(4, new HBox(8, file, table), status);
        status.visibleProperty().bind(status.textProperty().isNotEmpty());
        Stream.of(file, table, status).forEach(node -> node.managedProperty().bind(node.visibleProperty()));
    }

    @Override
    public Node node() {
        return box;
    }

    @Override
    public void refresh() {
        Source card = source.get();
        file.setVisible(!card.file().isEmpty() || !card.namesItsRows());
        table.setVisible(!card.table().isEmpty() || !card.namesItsRows());
    }

    private void read(Path chosen) {
        ModelCards.of(session.resolved(), model)
                .map(modelCards ->
                        NewCards.ofFile(modelCards, chosen, List.of()).file())
                .ifPresent(path -> source.change(old -> old.withFile(path)));
    }

    private void listTables() {
        Optional.ofNullable(source.get().connection())
                .or(() -> session.resolved()
                        .model(model)
                        .map(holder -> holder.home().connection()))
                .ifPresent(connection -> {
                    status.setText("Asking " + connection + " for its tables…");
                    inquiry.ask(
                            workspace -> workspace.tables(connection),
                            found -> offer(connection, found),
                            status::setText);
                });
    }

    private void offer(Name connection, List<ListedTable> found) {
        status.setText(found.isEmpty() ? connection + " has no tables." : "");
        if (table.getScene() != null) {
            table.requestFocus();
            tables.show(found.stream().map(ListedTable::sql).toList(), table.localToScreen(table.getLayoutBounds()));
        }
    }
}
