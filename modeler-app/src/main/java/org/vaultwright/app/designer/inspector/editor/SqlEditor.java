package org.vaultwright.app.designer.inspector.editor;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.animation.PauseTransition;
import javafx.geometry.Orientation;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.layout.StackPane;
import javafx.util.Duration;
import org.fxmisc.richtext.LineNumberFactory;
import org.kordamp.ikonli.javafx.FontIcon;
import org.kordamp.ikonli.materialdesign2.MaterialDesignA;
import org.vaultwright.app.designer.inspector.form.FieldEditor;
import org.vaultwright.app.designer.inspector.form.FormField;
import org.vaultwright.app.designer.inspector.form.SettingAccess;
import org.vaultwright.app.designer.inspector.form.TextBinding;
import org.vaultwright.app.designer.inspector.form.ValueSyntax;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.designer.theme.ModalDialog;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.Table;

/** Fields for SQL that a user writes. It reaches the model after a pause in the typing, so that findings keep up. */
public final class SqlEditor {
    private static final Duration PAUSE = Duration.millis(500);

    private SqlEditor() {}

    public static FormField query(String label, SettingAccess<String> sql, Supplier<List<Table>> tables) {
        return field(
                        label,
                        sql,
                        session -> new SqlScope(session, () -> connectionAt(session, sql.place()), tables, List::of),
                        true)
                .withStyleClass("query");
    }

    public static FormField expression(String label, SettingAccess<String> sql, Supplier<List<Name>> columns) {
        return field(label, sql, session -> new SqlScope(session, Optional::empty, List::of, columns), false)
                .withStyleClass("expression");
    }

    private static FormField field(
            String label, SettingAccess<String> sql, Function<ProjectSession, SqlScope> scopeIn, boolean isQuery) {
        return FormField.of(label, sql, FormField.Layout.ABOVE, (field, drafts) -> {
            SqlScope scope = scopeIn.apply(drafts.session());
            SqlArea area = new SqlArea();
            area.setWrapText(true);
            area.complete(scope);
            TextBinding<String> typing =
                    new TextBinding<>(sql, ValueSyntax.VERBATIM, drafts, area, area.textProperty(), area::display);
            PauseTransition pause = new PauseTransition(PAUSE);
            pause.setOnFinished(event -> typing.commit(area));
            typing.onTyped(pause::playFromStart);
            StackPane frame = area.framed("sql-frame");
            if (isQuery) {
                Button enlarge = Controls.button(
                        "Enlarge and preview",
                        () -> enlarge(sql.place(), area, scope, typing::commit),
                        "flat",
                        "enlarge");
                enlarge.setGraphic(new FontIcon(MaterialDesignA.ARROW_EXPAND));
                StackPane.setAlignment(enlarge, Pos.BOTTOM_RIGHT);
                frame.getChildren().add(enlarge);
            }
            return FieldEditor.of(frame, area, typing::refresh);
        });
    }

    /** What is typed in the large editor goes through the small one, so there is nothing to accept or to lose. */
    private static void enlarge(Place place, SqlArea small, SqlScope scope, Runnable commit) {
        QueryPane pane = new QueryPane(scope);
        pane.setOrientation(Orientation.VERTICAL);
        pane.setDividerPositions(0.55);
        pane.sql().setParagraphGraphicFactory(LineNumberFactory.get(pane.sql()));
        pane.sql().display(small.getText());
        pane.sql().textProperty().addListener((property, before, text) -> small.replaceText(text));
        Runnable close = () -> {
            pane.clear();
            commit.run();
        };
        new ModalDialog("SQL of " + place.object().orElse(Name.EMPTY))
                .filledBy(pane)
                .onEscape(close)
                .answer("Done", close, "accent")
                .show(small);
        // The editor joins the scene, and can take the focus, only once the pane has its skin.
        pane.applyCss();
        pane.sql().requestFocus();
    }

    /** A source's own connection, or else its model's. */
    private static Optional<Name> connectionAt(ProjectSession session, Place place) {
        return place.card()
                .flatMap(key -> session.resolved().card(new CardId(place.file(), key)))
                .flatMap(card -> Optional.ofNullable(card.card() instanceof Source source ? source.connection() : null))
                .or(() -> session.resolved()
                        .model(place.file())
                        .map(model -> model.home().connection()));
    }
}
