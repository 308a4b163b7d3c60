package org.vaultwright.app.designer.panel.history;

import static java.util.function.Predicate.not;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.app.designer.inspector.editor.RowsTable;
import org.vaultwright.app.designer.inspector.form.DropDowns;
import org.vaultwright.app.designer.inspector.form.FormStyles;
import org.vaultwright.app.designer.inspector.form.ValueSyntax;
import org.vaultwright.app.designer.panel.run.RunController;
import org.vaultwright.app.designer.session.BackgroundQuery;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.designer.theme.ModalDialog;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.PersonalData;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.run.inspect.PastRun;
import org.vaultwright.core.run.inspect.VaultHistory;
import org.vaultwright.core.run.update.Corrector;
import org.vaultwright.core.run.update.ErasureKeys;
import org.vaultwright.core.run.update.TableChange;

/** Asks what to correct, tries it on copies of the tables, and shows what each would gain and lose before anything is changed. */
public final class CorrectionDialogs {
    private final ProjectSession session;
    private final RunController runs;
    private final Node near;
    private final BackgroundQuery trying;

    public CorrectionDialogs(ProjectSession session, RunController runs, Node near) {
        this.session = session;
        this.runs = runs;
        this.near = near;
        this.trying = new BackgroundQuery(session);
    }

    void undo(Path vault, VaultHistory history) {
        ComboBox<Optional<PastRun>> to = wide(DropDowns.of(
                "undo-to",
                "Run to return to",
                run -> run.map(past -> "Return to after run %s, %s: %s"
                                .formatted(past.id(), HistoryPanel.timeOf(past), HistoryPanel.what(history, past)))
                        .orElse("Take back the latest run that changed rows")));
        to.getItems().add(Optional.empty());
        history.runs().stream().skip(1).map(Optional::of).forEach(to.getItems()::add);
        to.setValue(Optional.empty());
        ask(
                new ModalDialog("Undo")
                        .text("The rows that go are set aside, so an undo can be undone too.")
                        .content(to),
                () -> new Correction.Undo(vault, to.getValue().map(PastRun::id).orElse(null)));
    }

    public void restate(Path file, Optional<Name> preferred) {
        Optional<ResolvedVault> vault = vault(file);
        ComboBox<Name> source = wide(DropDowns.of("restate-source", "Source", Name::text));
        DropDowns.offer(
                source,
                vault.stream()
                        .flatMap(found -> found.sources().stream()
                                .filter(each -> !found.readersOf(each).isEmpty()))
                        .map(ResolvedSource::name)
                        .toList(),
                preferred);
        ComboBox<Optional<Name>> table = wide(DropDowns.of(
                "restate-table",
                "Table",
                name -> name.map(only -> "Only " + only).orElse("All its tables")));
        Runnable listTables = () -> DropDowns.offer(
                table,
                Stream.concat(
                                Stream.of(Optional.<Name>empty()),
                                vault.stream()
                                        .flatMap(found -> Named.find(found.sources(), source.getValue()).stream()
                                                .flatMap(chosen -> found.readersOf(chosen).stream()))
                                        .map(each -> Optional.of(each.name())))
                        .toList(),
                Optional.empty());
        listTables.run();
        source.setOnAction(event -> listTables.run());
        TextField from = field("restate-from", "From a load date, such as 2024-03-01; else from what changed");
        TextField without = field("restate-without", "Without these runs or files, parted by commas");
        CheckBox dropMissing = new CheckBox("Go on without the deliveries that are no longer at hand");
        ModalDialog dialog =
                new ModalDialog("Restate").text("Loads a source's deliveries again, in the order of their load dates.");
        Stream.of(source, table, from, without, dropMissing).forEach(dialog::content);
        ask(
                dialog,
                () -> new Correction.Restate(
                        file,
                        chosen(source, "No source feeds a table yet."),
                        table.getValue().orElse(null),
                        ValueSyntax.MOMENT
                                .optional()
                                .reading()
                                .apply(from.getText())
                                .orElse(null),
                        Stream.of(without.getText().split(",", -1))
                                .map(String::strip)
                                .filter(not(String::isEmpty))
                                .toList(),
                        dropMissing.isSelected(),
                        null));
    }

    void erase(Path file) {
        ComboBox<HubTable> hub =
                wide(DropDowns.of("erase-hub", "Hub", table -> table.name().text()));
        Map<CardId, HubTable> persons = new LinkedHashMap<>();
        vault(file).stream()
                .flatMap(vault -> new PersonalData(vault).marks().stream())
                .forEach(mark -> persons.put(mark.hub().id(), mark.hub()));
        DropDowns.offer(hub, List.copyOf(persons.values()), Optional.empty());
        TextArea keys = new TextArea();
        keys.setId("erase-keys");
        keys.setPromptText("A business key on each line, its parts parted by commas");
        keys.setAccessibleText("Business keys");
        keys.setPrefRowCount(3);
        ComboBox<Correction.Erase.MergedKeys> merged =
                wide(DropDowns.of("erase-merged", "Merged keys", choice -> switch (choice) {
                    case ASK -> "Stop if an identity map merges other keys with these";
                    case ERASE -> "Erase the keys that are merged with these too";
                    case KEEP -> "Leave the keys that are merged with these";
                }));
        DropDowns.offer(merged, List.of(Correction.Erase.MergedKeys.values()), Optional.empty());
        TextField reason = field("erase-reason", "Reason; it is kept, so it must not name the person");
        CheckBox lift = new CheckBox("Lift their erasure instead, so that new deliveries load again");
        ModalDialog dialog = new ModalDialog("Erase a person")
                .text("What is marked as personal turns NULL in every layer, for good.");
        Stream.of(keys, hub, merged, reason, lift).forEach(dialog::content);
        ask(dialog, () -> {
            HubTable chosen = chosen(
                    hub, "Nothing is marked as personal. Mark a satellite or an attribute in the inspector first.");
            return new Correction.Erase(
                            chosen.home().file(), chosen.name(), ErasureKeys.inLines(chosen, keys.getText()))
                    .withMerged(merged.getValue())
                    .withReason(reason.getText().strip())
                    .withLift(lift.isSelected());
        });
    }

    /** Shows what it would do, and makes it once that is confirmed. */
    public void tryOut(Correction correction) {
        ModalDialog waiting = new ModalDialog("Trying it on copies of the tables…")
                .cancellable()
                .onEscape(trying::cancel);
        waiting.show(near);
        trying.attempt(
                workspace -> workspace.corrector(correction, null).tryOut(),
                trial -> {
                    waiting.close();
                    confirm(correction, trial);
                },
                failure -> {
                    waiting.close();
                    new ModalDialog("It can't be done")
                            .wide()
                            .list(Stream.concat(
                                            Stream.of(failure.getMessage()),
                                            failure.findings().stream()
                                                    .filter(Finding::isError)
                                                    .map(Finding::message))
                                    .map(Controls::paragraph))
                            .mainAnswer("Close", () -> {})
                            .show(near);
                });
    }

    private void confirm(Correction correction, Corrector.Trial trial) {
        List<TableChange> changed = trial.changes().stream()
                .filter(change -> change.gained() + change.lost() > 0)
                .toList();
        String place =
                session.environmentProperty().get().map(name -> " in " + name).orElse("");
        ModalDialog dialog = new ModalDialog(trial.correction().title() + place + "?").wide();
        if (changed.isEmpty()) {
            dialog.text("No table would gain or lose a row.");
        } else {
            RowsTable table = new RowsTable("correction-changes", "What each table would gain and lose");
            table.show(
                    List.of("Model", "Table", "Rows now", "Would gain", "Would lose"),
                    changed,
                    change -> List.of(
                            change.table().file().toString(),
                            change.table().key().text(),
                            Wording.number(change.before()),
                            Wording.number(change.gained()),
                            Wording.number(change.lost())));
            table.getStylesheets().add(FormStyles.FORMS);
            table.setPrefHeight(Math.min(230, 32 + 25 * changed.size()));
            dialog.content(table);
        }
        trial.notes().forEach(note -> dialog.text(note.message()));
        boolean erases = correction.kind() == Correction.Kind.ERASE;
        if (erases) {
            dialog.text(
                    "It also reaches the archive, rejected rows and rows that were set aside, and can't be undone.\n"
                            + Correction.Erase.REMAINS);
        }
        dialog.cancellable()
                .answer(
                        StringUtils.capitalize(EnumSpelling.of(correction.kind())) + " now",
                        () -> runs.correct(correction, trial),
                        erases ? "danger" : "accent")
                .show(near);
    }

    private void ask(ModalDialog dialog, Supplier<Correction> answer) {
        dialog.cancellable()
                .mainAnswer("Show what changes", () -> {
                    Correction correction = answer.get();
                    Platform.runLater(() -> tryOut(correction));
                })
                .show(near);
    }

    private Optional<ResolvedVault> vault(Path file) {
        return session.resolved()
                .model(file)
                .filter(ResolvedVault.class::isInstance)
                .map(ResolvedVault.class::cast);
    }

    private static <T> T chosen(ComboBox<T> box, String otherwise) {
        return Optional.ofNullable(box.getValue()).orElseThrow(() -> new RefusedEdit(otherwise));
    }

    private static <T> ComboBox<T> wide(ComboBox<T> box) {
        box.setMaxWidth(Double.MAX_VALUE);
        return box;
    }

    private static TextField field(String id, String prompt) {
        TextField field = new TextField();
        field.setId(id);
        field.setPromptText(prompt);
        field.setAccessibleText(prompt);
        return field;
    }
}
