package org.vaultwright.app.designer.session;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.LongProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyLongProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleLongProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableMap;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.diagram.CardRun;
import org.vaultwright.codegen.SqlPlanner;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.ModelChange;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.resolver.ProjectResolver;

/**
 * One open project: its files, what they resolve to, and what is selected. Every part of the window reads it and
 * changes it, on the UI thread only. An edit that can't be made throws {@link RefusedEdit} and changes nothing.
 */
public final class ProjectSession implements AutoCloseable {
    private final LongProperty revision = new SimpleLongProperty();
    private final ObjectProperty<ProjectFiles> saved;
    private final BooleanProperty dirty = new SimpleBooleanProperty();
    private final ObjectProperty<Optional<Name>> environment = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Path>> activeFile = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Selection> selection = new SimpleObjectProperty<>(new Selection.OfProject());
    private final ObservableMap<CardId, CardRun> runs = FXCollections.observableHashMap();
    private final Map<CardId, List<TypedColumn>> discovered = new HashMap<>();
    private final Map<String, String> variables = new HashMap<>(System.getenv());
    private final List<Consumer<Place>> revealers = new ArrayList<>();
    private final ObjectProperty<List<ModelChange>> changes = new SimpleObjectProperty<>(List.of());
    private final EditHistory history = new EditHistory();
    private final OpenQueries readers = new OpenQueries();
    private final ObjectProperty<List<ConnectionSettings>> databases = new SimpleObjectProperty<>(List.of());
    private final DatabaseCatalogs catalogs = new DatabaseCatalogs(this);
    private final Consumer<String> notices;
    private final BackgroundWork background;
    private final BackgroundWork disk;
    private final LiveFindings findings;
    private ProjectFiles files;
    private ResolvedProject resolved;
    private @Nullable ProjectFiles rehearsed;
    private CompletableFuture<Boolean> lastSave = CompletableFuture.completedFuture(true);

    public ProjectSession(ProjectFiles onDisk, Consumer<String> notices) {
        this.notices = notices;
        background = BackgroundWork.parallel(notices);
        disk = BackgroundWork.serial(notices);
        findings = new LiveFindings(background);
        files = onDisk;
        saved = new SimpleObjectProperty<>(onDisk);
        resolved = ProjectResolver.resolve(onDisk.project(), RunContext.at(onDisk.root()));
        databases.set(databasesOf(resolved));
        findings.refresh(onDisk, resolved);
        environment.addListener((property, before, now) -> resolve());
    }

    public ProjectFiles files() {
        return files;
    }

    public Project project() {
        return files().project();
    }

    /** The files as they are on disk. */
    public ProjectFiles saved() {
        return saved.get();
    }

    public ObservableValue<ProjectFiles> savedProperty() {
        return saved;
    }

    public ResolvedProject resolved() {
        return resolved;
    }

    /**
     * Goes up after every edit, and after a change of the environment, a variable or a discovered column. Equal
     * projects may differ in letter case, so a property that held the project itself would miss some edits.
     */
    public ReadOnlyLongProperty revisionProperty() {
        return revision;
    }

    public RunContext surroundings() {
        return new RunContext(
                files().root(), environment.get().orElse(null), Map.copyOf(variables), Map.copyOf(discovered));
    }

    /** For the project as it is now, saved or not. Its methods belong on the {@link #background()}. */
    public Workspace workspace() {
        return new Workspace(files, surroundings(), new SqlPlanner());
    }

    /** For an edit that is only being tried. */
    public Workspace workspaceOf(Project edited) {
        return new Workspace(files.with(edited), surroundings(), new SqlPlanner());
    }

    /** Errors first, each with its line. They follow an edit by a moment. */
    public ObservableValue<List<Finding>> findingsProperty() {
        return findings.property();
    }

    public List<Finding> findings() {
        return findings.property().getValue();
    }

    /** Whether the findings have yet to follow the last edit. */
    public boolean isChecking() {
        return findings.isBusy();
    }

    /** Takes what Check model found, in place of what it found before. */
    public void checked(List<Finding> found) {
        findings.checked(found, files(), resolved());
    }

    /** Takes the failures of the examples, in place of those before. */
    void tested(List<Finding> failures) {
        findings.tested(failures, files());
    }

    /** The changes that are under review, which the canvases mark. */
    public ObjectProperty<List<ModelChange>> changesProperty() {
        return changes;
    }

    /** Takes the columns that a look at sources or stored tables has found. */
    public void discover(Map<CardId, List<TypedColumn>> columns) {
        if (!discovered.entrySet().containsAll(columns.entrySet())) {
            discovered.putAll(columns);
            resolve();
        }
    }

    void forgetColumns(List<CardId> sources) {
        if (discovered.keySet().removeAll(Set.copyOf(sources))) {
            resolve();
        }
    }

    /** Gives {@code ${NAME}} a value that stays in memory. */
    public void setVariable(String name, String value) {
        variables.put(name, value);
        resolve();
    }

    /** Empty for the project's own connections. */
    public ObjectProperty<Optional<Name>> environmentProperty() {
        return environment;
    }

    /** Changes when a connection comes to mean another database: by an edit, a variable or the environment. */
    public ObservableValue<List<ConnectionSettings>> databasesProperty() {
        return databases;
    }

    public DatabaseCatalogs catalogs() {
        return catalogs;
    }

    /** The file whose tab is in front. */
    public ObservableValue<Optional<Path>> activeFileProperty() {
        return activeFile;
    }

    public Optional<Path> activeFile() {
        return activeFile.get();
    }

    /** Brings a file's tab to the front, and selects its model. */
    public void activate(Optional<Path> file) {
        if (!file.equals(activeFile())) {
            activeFile.set(file);
            select(file.filter(path -> project().model(path).isPresent())
                    .map(Selection::ofModel)
                    .orElseGet(Selection.OfProject::new));
        }
    }

    public Selection selection() {
        return selection.get();
    }

    public ObservableValue<Selection> selectionProperty() {
        return selection;
    }

    /** Selecting cards of a model brings its tab to the front. */
    public void select(Selection chosen) {
        if (chosen instanceof Selection.Cards cards
                && project().model(cards.file()).isPresent()) {
            activeFile.set(Optional.of(cards.file()));
        } else if (chosen instanceof Selection.OfWire wire) {
            activeFile.set(Optional.of(wire.file()));
        }
        if (!chosen.equals(selection())) {
            selection.set(chosen);
        }
    }

    /** Selects the object at this place, and then asks the window to bring its card and its field into view. */
    public void reveal(Place place) {
        if (project().unreadable().contains(place.file())) {
            activate(Optional.of(place.file()));
        } else {
            select(Selection.at(place));
        }
        List.copyOf(revealers).forEach(revealer -> revealer.accept(place));
    }

    public void onReveal(Consumer<Place> revealer) {
        revealers.add(revealer);
    }

    /** How the last run went for each card, by the id that the card has in its own file. */
    public ObservableMap<CardId, CardRun> runs() {
        return runs;
    }

    /** The label is what Undo calls the edit, such as "Add hub". */
    public void edit(String label, UnaryOperator<Project> change) {
        edit(label, null, change);
    }

    /** Edits that follow each other with an equal {@code run}, such as the keystrokes in one field, are one step. */
    public void edit(String label, @Nullable Object run, UnaryOperator<Project> change) {
        editFiles(label, run, present -> present.with(keepingUnreadText(change.apply(present.project()))));
    }

    /** A file that doesn't parse has no model to edit, and one made afresh would take the place of its text. */
    private Project keepingUnreadText(Project edited) {
        for (Path file : project().unreadable()) {
            if (file.equals(Project.SETTINGS_FILE)
                    ? !edited.settings().equals(project().settings())
                    : edited.model(file).isPresent()) {
                throw new RefusedEdit(file + " has a fault. Mend its text first.");
            }
        }
        return edited;
    }

    /** What the project would be after an edit, which isn't made. */
    ResolvedProject rehearse(Runnable edit) {
        rehearsed = files;
        try {
            edit.run();
            return ProjectResolver.resolve(requireNonNull(rehearsed).project(), surroundings());
        } finally {
            rehearsed = null;
        }
    }

    public void editFiles(String label, @Nullable Object run, UnaryOperator<ProjectFiles> change) {
        ProjectFiles next = change.apply(files());
        if (rehearsed != null) {
            rehearsed = next;
        } else if (!next.changedSince(files()).isEmpty()) {
            history.record(new EditHistory.Step(label, files(), selection()), run);
            show(next);
        }
    }

    /** The next edit is a step of its own, whatever its run. */
    public void endRun() {
        history.endRun();
    }

    /** Makes an edit, and tells the user if it is refused. */
    public boolean attempt(Runnable edit) {
        try {
            edit.run();
            return true;
        } catch (RefusedEdit refusal) {
            tell(BackgroundWork.describe(refusal));
            return false;
        }
    }

    public void undo() {
        history.undo(files(), selection()).ifPresent(this::restore);
    }

    public void redo() {
        history.redo(files(), selection()).ifPresent(this::restore);
    }

    public Optional<String> undoLabel() {
        return history.undoLabel();
    }

    public Optional<String> redoLabel() {
        return history.redoLabel();
    }

    public ReadOnlyBooleanProperty dirtyProperty() {
        return dirty;
    }

    /** Completes on the UI thread: with false, after telling the user why, if the files could not be written. */
    public CompletableFuture<Boolean> save() {
        history.endRun();
        lastSave = lastSave.thenCompose(earlier -> write(files(), saved()));
        return lastSave;
    }

    /** Goes on only if the files could be written. */
    public void save(Runnable then) {
        lastSave = save().thenApply(written -> {
                    if (written) {
                        then.run();
                    }
                    return written;
                })
                .exceptionally(failure -> {
                    tell(BackgroundWork.describe(failure));
                    return false;
                });
    }

    /** Takes these files for what is now on disk, and goes on with {@code merged}. */
    public void reload(ProjectFiles onDisk, ProjectFiles merged) {
        saved.set(onDisk);
        editFiles("Reload", null, present -> merged);
        dirty.set(!files().changedSince(onDisk).isEmpty());
    }

    /** Shows a short message that needs no answer. */
    public void tell(String message) {
        notices.accept(message);
    }

    public OpenQueries readers() {
        return readers;
    }

    public BackgroundWork background() {
        return background;
    }

    /** For work on the project's own files, which must not overtake a save. */
    BackgroundWork disk() {
        return disk;
    }

    @Override
    public void close() {
        readers.giveWay();
        background.close();
        disk.close();
    }

    private CompletableFuture<Boolean> write(ProjectFiles next, ProjectFiles onDisk) {
        CompletableFuture<Boolean> outcome = new CompletableFuture<>();
        disk.run(
                () -> {
                    next.save(onDisk);
                    return next;
                },
                written -> {
                    saved.set(written);
                    dirty.set(!files().changedSince(written).isEmpty());
                    outcome.complete(true);
                },
                failure -> {
                    tell(BackgroundWork.describe(failure));
                    outcome.complete(false);
                });
        return outcome;
    }

    private void restore(EditHistory.Step step) {
        show(step.files());
        select(step.selection());
    }

    private void show(ProjectFiles next) {
        findings.forgetEdited(project(), next.project());
        files = next;
        dirty.set(!next.changedSince(saved()).isEmpty());
        resolve();
    }

    private void resolve() {
        resolved = ProjectResolver.resolve(project(), surroundings());
        List<ConnectionSettings> now = databasesOf(resolved);
        if (!now.equals(databases.get())) {
            forgetAllBut(now);
            resolved = ProjectResolver.resolve(project(), surroundings());
            databases.set(now);
        }
        findings.refresh(files, resolved);
        revision.set(revision.get() + 1);
    }

    /** What one database has said doesn't hold for the next. */
    private void forgetAllBut(List<ConnectionSettings> connections) {
        List<Name> changed = Named.names(
                databases.get().stream().filter(not(connections::contains)).toList());
        Predicate<CardId> isOutdated = id -> resolved.card(id)
                .flatMap(card -> card instanceof ResolvedSource source
                        ? source.connection()
                        : Optional.of(card.home().connection()))
                .filter(changed::contains)
                .isPresent();
        discovered.keySet().removeIf(isOutdated);
        runs.keySet()
                .removeIf(card -> resolved.model(card.file())
                        .filter(model -> changed.contains(model.home().connection()))
                        .isPresent());
        changed.forEach(catalogs::forget);
    }

    private static List<ConnectionSettings> databasesOf(ResolvedProject project) {
        return project.connections().stream()
                .map(connection -> connection.settings().withDescription(""))
                .toList();
    }
}
