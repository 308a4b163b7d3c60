package org.vaultwright.app.designer.panel.run;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.vaultwright.app.designer.inspector.form.RunChoices;
import org.vaultwright.app.designer.inspector.form.ValueSyntax;
import org.vaultwright.app.designer.panel.UpdateScope;
import org.vaultwright.app.designer.panel.review.ChangeLine;
import org.vaultwright.app.designer.session.BackgroundQuery;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.designer.theme.ModalDialog;
import org.vaultwright.app.text.ChangeWording;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.ModelChange;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ResolvedConnection;

/** The commands that run models. None writes to another environment, or discards snapshots, without asking. */
public final class UpdateCommands {
    private static final int MOST_CHANGES_SHOWN = 50;

    private final ProjectSession session;
    private final RunController runs;
    private final Node near;

    public UpdateCommands(ProjectSession session, RunController runs, Node near) {
        this.session = session;
        this.runs = runs;
        this.near = near;
    }

    public void all() {
        start("Update", List.of(), UpdateOptions.DEFAULT);
    }

    /** A model file or a group. */
    public void of(String target) {
        start("Update of " + target, List.of(target), UpdateOptions.DEFAULT);
    }

    /** A table and what it needs, or a source and what it feeds. */
    public void of(CardId card) {
        UpdateScope scope = UpdateScope.of(session.resolved(), card);
        start(
                "Update of " + requireNonNullElse(scope.options().source(), card.key()),
                scope.targets(),
                scope.options());
    }

    public void rebuild() {
        start("Rebuild", List.of(), UpdateOptions.DEFAULT.withRebuild(true));
    }

    public void publish() {
        start("Update and publish", List.of(), UpdateOptions.DEFAULT.withPublish(true));
    }

    public void verify() {
        runs.verify();
    }

    public void withOptions() {
        ComboBox<Optional<String>> scope = RunChoices.target("update-scope", session.project());
        scope.setMaxWidth(Double.MAX_VALUE);
        TextField time = new TextField();
        time.setId("update-time");
        time.setPromptText("Run time in UTC, such as 2024-03-01 08:00; now if empty");
        time.setAccessibleText("Run time");
        CheckBox rebuild = new CheckBox("Rebuild derived tables from the start");
        CheckBox noDdl = new CheckBox("Create and change no table");
        CheckBox publish = new CheckBox("Publish the catalog afterwards");
        CheckBox adopt = new CheckBox("Take over the tables of a renamed or moved model");
        ModalDialog sheet = new ModalDialog("Update with options");
        Stream.of(scope, time, rebuild, noDdl, publish, adopt).forEach(sheet::content);
        sheet.cancellable()
                .mainAnswer("Run", () -> {
                    Optional<Moment> now =
                            ValueSyntax.MOMENT.optional().reading().apply(time.getText());
                    UpdateOptions options = UpdateOptions.DEFAULT
                            .withNow(now.orElse(null))
                            .withRebuild(rebuild.isSelected())
                            .withNoDdl(noDdl.isSelected())
                            .withPublish(publish.isSelected())
                            .withAdopt(adopt.isSelected());
                    Platform.runLater(
                            () -> start("Update", scope.getValue().stream().toList(), options));
                })
                .show(near);
    }

    private void start(String title, List<String> targets, UpdateOptions options) {
        Optional<Name> environment = session.environmentProperty().get();
        if (environment.isEmpty() && !options.rebuild()) {
            runs.update(title, targets, options);
            return;
        }
        String place = environment.map(name -> " in " + name).orElse("");
        ModalDialog sheet = new ModalDialog(title + place + "?");
        environment.ifPresent(name -> sheet.text("This writes to the environment " + name + ":\n" + connections()));
        environment.ifPresent(name -> sheet.wide().list(Stream.of(pendingChanges(targets))));
        if (options.rebuild()) {
            sheet.text(
                    "Derived tables are computed afresh, PIT snapshots too. The Data Vault's history and the durable keys stay.");
        }
        sheet.cancellable()
                .answer(
                        (options.rebuild() ? "Rebuild" : "Update") + place,
                        () -> runs.update(title + place, targets, options),
                        "accent")
                .show(near);
    }

    /** What the update would do to the tables there, once the database has answered. */
    private Node pendingChanges(List<String> targets) {
        Label summary = Controls.paragraph("Comparing the models with its database…", "strong");
        summary.setId("pending-changes");
        VBox lines = new VBox(6, summary);
        new BackgroundQuery(session)
                .ask(
                        workspace -> workspace.diff(targets, null),
                        changes -> {
                            summary.setText(
                                    changes.isEmpty()
                                            ? "No table changes its definition."
                                            : ChangeWording.summary(changes));
                            changes.stream()
                                    .sorted(comparing(ModelChange::effect).reversed())
                                    .limit(MOST_CHANGES_SHOWN)
                                    .forEach(change -> lines.getChildren().add(new ChangeLine(change)));
                            if (changes.size() > MOST_CHANGES_SHOWN) {
                                lines.getChildren()
                                        .add(Controls.paragraph("The Review panel lists them all.", "muted"));
                            }
                        },
                        summary::setText);
        return lines;
    }

    private String connections() {
        return session.resolved().connections().stream()
                .filter(not(ResolvedConnection::outsideEnvironment))
                .map(ResolvedConnection::settings)
                .map(each -> each.name() + ": "
                        + Stream.of(each.engine(), each.account(), each.host(), each.database(), each.file())
                                .filter(not(String::isEmpty))
                                .collect(joining(" ")))
                .collect(joining("\n"));
    }
}
