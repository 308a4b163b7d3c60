package org.vaultwright.app.designer.panel.history;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.SplitPane;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.app.designer.inspector.editor.RowsTable;
import org.vaultwright.app.designer.inspector.form.DropDowns;
import org.vaultwright.app.designer.panel.Panel;
import org.vaultwright.app.designer.session.BackgroundQuery;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.DeliveriesAtHand;
import org.vaultwright.core.plan.LoadedDelivery;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.run.Rows;
import org.vaultwright.core.run.inspect.PastRun;
import org.vaultwright.core.run.inspect.VaultHistory;

/** A vault's runs and what each of them loaded, from where its past is corrected. */
public final class HistoryPanel extends Panel {
    private final ProjectSession session;
    private final CorrectionDialogs corrections;
    private final BackgroundQuery reading;
    private final ComboBox<Path> vaults = DropDowns.of("history-vault", "Data Vault", Path::toString);
    private final ObjectProperty<Optional<VaultHistory>> shown = new SimpleObjectProperty<>(Optional.empty());

    public HistoryPanel(ProjectSession session, CorrectionDialogs corrections) {
        super("History");
        this.session = session;
        this.corrections = corrections;
        reading = new BackgroundQuery(session);
        vaults.visibleProperty().bind(Bindings.size(vaults.getItems()).greaterThan(1));
        vaults.managedProperty().bind(vaults.visibleProperty());
        vaults.setOnAction(event -> invalidate());
        setTools(
                vaults,
                tool("history-undo", "Undo…", history -> corrections.undo(vaults.getValue(), history)),
                tool(
                        "history-restate",
                        "Restate…",
                        history -> corrections.restate(vaults.getValue(), Optional.empty())),
                tool("history-erase", "Erase a person…", history -> corrections.erase(vaults.getValue())));
        session.databasesProperty().addListener((property, before, now) -> invalidate());
        // The command line may have run meanwhile.
        tab().selectedProperty().addListener((property, before, now) -> invalidate());
    }

    @Override
    protected void refresh() {
        shown.set(Optional.empty());
        DropDowns.offer(
                vaults,
                session.resolved().models().stream()
                        .filter(model -> model instanceof ResolvedVault && model.isLoaded())
                        .map(ResolvedModel::file)
                        .toList(),
                session.activeFile());
        Path vault = vaults.getValue();
        if (vault == null) {
            showEmpty("No Data Vault", "The history of a vault lists its runs and their deliveries.");
            return;
        }
        reading.ask(
                workspace -> workspace.history(vault),
                history -> show(vault, history),
                reason -> showEmpty("The history can't be read", reason));
    }

    private void show(Path vault, VaultHistory history) {
        if (history.runs().isEmpty()) {
            showEmpty("No runs yet", vault + " has never been updated in this database.");
            return;
        }
        shown.set(Optional.of(history));
        Map<Long, List<LoadedDelivery>> byRun =
                history.deliveries().stream().collect(groupingBy(HistoryPanel::loadedBy));
        RowsTable runs = new RowsTable("history-runs", "Runs");
        runs.show(
                List.of("Run", "Run time (UTC)", "What", "Result"),
                history.runs(),
                run -> List.of(
                        String.valueOf(run.id()), timeOf(run), what(history, run), EnumSpelling.of(run.status())));
        runs.offer(row -> List.of(Controls.item(
                "Return to how it was after this run…",
                () -> corrections.tryOut(new Correction.Undo(vault, Rows.number(row, 0))))));
        RowsTable deliveries = new RowsTable("history-deliveries", "Deliveries of the selected run");
        deliveries.setPlaceholder(Controls.label("No delivery of this run is in effect", "muted"));
        deliveries.offer(row -> {
            LoadedDelivery delivery = byRun.getOrDefault(selected(history, runs), List.of())
                    .get(deliveries.getItems().indexOf(row));
            return List.of(Controls.item(
                    "Restate without it…",
                    () -> corrections.tryOut(new Correction.Restate(vault, delivery.source())
                            .withWithout(List.of(wordFor(history, delivery))))));
        });
        runs.getSelectionModel()
                .selectedIndexProperty()
                .addListener((property, before, now) -> deliveries.show(
                        List.of("Source", "Delivery", "Rows", "Load dates", "Note"),
                        byRun.getOrDefault(selected(history, runs), List.of()),
                        HistoryPanel::cells));
        runs.getSelectionModel().select(0, runs.getColumns().get(0));
        SplitPane split = new SplitPane(runs, deliveries);
        split.setDividerPositions(0.54);
        showContent(split);
    }

    static String timeOf(PastRun run) {
        return Wording.moment(new Moment(run.runTime().time().truncatedTo(ChronoUnit.SECONDS)));
    }

    static String what(VaultHistory history, PastRun run) {
        return history.correctionOf(run.id())
                .map(correction -> EnumSpelling.of(correction.kind()) + " " + correction.detail())
                .orElse("update");
    }

    private static long selected(VaultHistory history, RowsTable runs) {
        return history.runs()
                .get(Math.max(0, runs.getSelectionModel().getSelectedIndex()))
                .id();
    }

    /** One that was left out later is still listed with the run that loaded it. */
    private static long loadedBy(LoadedDelivery delivery) {
        return delivery.number() / LoadedDelivery.MOST_IN_A_RUN;
    }

    /** A name that comes back each night doesn't tell one delivery, but its run does. */
    private static String wordFor(VaultHistory history, LoadedDelivery delivery) {
        boolean recurs = history.deliveries().stream()
                .anyMatch(other -> !other.equals(delivery)
                        && other.source().equals(delivery.source())
                        && other.name().equals(delivery.name()));
        return recurs
                ? String.valueOf(delivery.run())
                : StringUtils.removeStart(delivery.name(), DeliveriesAtHand.HISTORY);
    }

    private static List<String> cells(LoadedDelivery delivery) {
        String dates = Stream.of(delivery.first(), delivery.last())
                .filter(Objects::nonNull)
                .distinct()
                .map(Wording::moment)
                .collect(joining(" to "));
        String note = Stream.of(
                        delivery.isLeftOut() ? "left out" : "",
                        delivery.isArchived() ? "archived" : "",
                        delivery.rejected() > 0 ? Wording.number(delivery.rejected()) + " rejected" : "")
                .filter(not(String::isEmpty))
                .collect(joining(", "));
        return List.of(delivery.source().text(), delivery.name(), Wording.number(delivery.rows()), dates, note);
    }

    private Button tool(String id, String text, Consumer<VaultHistory> action) {
        Button button = Controls.button(text, () -> shown.get().ifPresent(action));
        button.setId(id);
        button.disableProperty().bind(shown.map(Optional::isEmpty));
        return button;
    }
}
