package org.vaultwright.app.designer.inspector.live;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.vaultwright.app.designer.inspector.editor.RowsTable;
import org.vaultwright.app.designer.inspector.form.FieldEditor;
import org.vaultwright.app.designer.inspector.form.SettingAccess;
import org.vaultwright.app.designer.session.BackgroundQuery;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.run.Rows;
import org.vaultwright.core.source.SourceProfile;
import org.vaultwright.core.source.SourceSample;

/** The first rows of a source, read again whenever a setting changes how it is read. */
public final class SampleView implements FieldEditor {
    private static final int ROWS = 50;

    private final ProjectSession session;
    private final Path file;
    private final SettingAccess<Source> source;
    private final BackgroundQuery inquiry;
    private final Label status = Controls.paragraph("", "remark");
    private final RowsTable table = new RowsTable("source-sample", "First rows of the source");
    private final Button adopt = Controls.button("Use the proposed types", () -> {});
    private final Button again = Controls.button("Try again", this::read);
    private final VBox box = Controls.styled(new VBox(status, again, table, adopt), "form");
    private List<Object> asked = List.of();
    private Optional<SourceProfile> profile = Optional.empty();

    private record Reading(SourceSample sample, Map<CardId, List<TypedColumn>> columns) {}

    public SampleView(ProjectSession session, Path file, SettingAccess<Source> source) {
        this.session = session;
        this.file = file;
        this.source = source;
        inquiry = new BackgroundQuery(session);
        table.setPrefHeight(260);
        table.setPrefWidth(0);
        adopt.setId("use-proposed-types");
        adopt.setOnAction(event -> profile.ifPresent(found -> source.change(old -> withProposedTypes(old, found))));
        Stream.of(again, table, adopt).forEach(node -> node.managedProperty().bind(node.visibleProperty()));
    }

    @Override
    public Node node() {
        return box;
    }

    @Override
    public void refresh() {
        Source card = source.get();
        List<Object> reading = List.of(
                card.file(),
                card.table(),
                card.query(),
                Optional.ofNullable(card.connection()),
                card.sheet(),
                card.csv(),
                session.environmentProperty().get(),
                session.databasesProperty().getValue());
        if (!reading.equals(asked)) {
            asked = reading;
            read();
        }
        table.setVisible(profile.isPresent());
        adopt.setVisible(profile.filter(found -> !withProposedTypes(card, found).equals(card))
                .isPresent());
    }

    private void read() {
        Source card = source.get();
        profile = Optional.empty();
        again.setVisible(false);
        if (!card.namesItsRows()) {
            inquiry.cancel();
            status.setText("Name a file, a table or a query to see its rows.");
            return;
        }
        status.setText("Reading…");
        CardId id = CardId.of(file, card);
        // The session reads a file's columns by itself, and leaves a database alone until it is looked at.
        inquiry.ask(
                workspace -> new Reading(
                        workspace.sample(id, ROWS),
                        card.file().isEmpty() ? Map.of(id, workspace.columns(id)) : Map.of()),
                reading -> {
                    session.discover(reading.columns());
                    show(reading.sample());
                },
                reason -> {
                    status.setText(reason);
                    again.setVisible(true);
                });
    }

    private void show(SourceSample sample) {
        SourceProfile found = sample.profile();
        profile = Optional.of(found);
        status.setText(Wording.count(found.rows(), "row") + " read, "
                + Wording.count(found.columns().size(), "column"));
        table.show(new Rows(
                found.columns().stream().map(column -> column.name().text()).toList(), sample.rows()));
        refresh();
    }

    /** A type that a person has declared stays. */
    private static Source withProposedTypes(Source card, SourceProfile profile) {
        Stream<TypedColumn> proposed = profile.declaredOn(card).typedColumns().stream()
                .filter(column -> !column.type().equals(DataType.TEXT)
                        && Named.find(card.typedColumns(), column.name()).isEmpty());
        return card.declaring(proposed.toList());
    }
}
