package org.vaultwright.core;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.diff.ProjectDiff;
import org.vaultwright.core.example.ExampleResult;
import org.vaultwright.core.example.ExampleRunner;
import org.vaultwright.core.explain.Explainer;
import org.vaultwright.core.explain.HistoryChange;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.project.ProjectSettings;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.ModelChange;
import org.vaultwright.core.plan.Planner;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ModelLocation;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolver.ProjectResolver;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.DatabaseAccess;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.RowSink;
import org.vaultwright.core.run.browse.ColumnProfile;
import org.vaultwright.core.run.browse.ListedTable;
import org.vaultwright.core.run.browse.RelationBrowser;
import org.vaultwright.core.run.inspect.CheckResult;
import org.vaultwright.core.run.inspect.LoggedRun;
import org.vaultwright.core.run.inspect.ModelJob;
import org.vaultwright.core.run.inspect.PastRun;
import org.vaultwright.core.run.inspect.Preview;
import org.vaultwright.core.run.inspect.Previewer;
import org.vaultwright.core.run.inspect.RunHistory;
import org.vaultwright.core.run.inspect.SchemaReader;
import org.vaultwright.core.run.inspect.StoredTables;
import org.vaultwright.core.run.inspect.TableBrowser;
import org.vaultwright.core.run.inspect.TargetModels;
import org.vaultwright.core.run.inspect.VaultHistory;
import org.vaultwright.core.run.update.Corrector;
import org.vaultwright.core.run.update.RunEvent;
import org.vaultwright.core.run.update.RunReport;
import org.vaultwright.core.run.update.ShadowRun;
import org.vaultwright.core.run.update.TableChange;
import org.vaultwright.core.run.update.Updater;
import org.vaultwright.core.source.SourceEvidence;
import org.vaultwright.core.source.SourceSample;
import org.vaultwright.core.source.SourceSampler;

/**
 * A project at work: all that the command line and the designer do to a database goes through here.
 * It is immutable, and holds no database open between calls.
 *
 * <p>A target is a model file or a group; none means all models. Whatever keeps a call from its result
 * is thrown as a {@link Failure}, with the findings behind it.
 */
public final class Workspace {
    private static final int PAST_RUNS = 200;
    private static final int KEYS_TO_LOOK_AT = 5;

    private final ProjectFiles files;
    private final RunContext surroundings;
    private final Planner planner;
    private final Cancellation cancellation;

    /** The files needn't be saved. */
    public Workspace(ProjectFiles files, RunContext surroundings, Planner planner) {
        this(files, surroundings, planner, new Cancellation());
    }

    private Workspace(ProjectFiles files, RunContext surroundings, Planner planner, Cancellation cancellation) {
        this.files = files;
        this.surroundings = surroundings;
        this.planner = planner;
        this.cancellation = cancellation;
    }

    /** The same workspace, whose calls this can stop. */
    public Workspace under(Cancellation stopper) {
        return new Workspace(files, surroundings, planner, stopper);
    }

    public ResolvedProject resolved() {
        return ProjectResolver.resolve(files.project(), surroundings);
    }

    /** Every finding at once. Unless offline, it opens the connections and reads the sources' columns. */
    public CheckResult check(List<String> targets, boolean offline) {
        return offline ? job(targets).checkOffline() : job(targets).check();
    }

    /** The models with all their columns, for an export that writes to no database. */
    public CheckResult describe(List<String> targets) {
        return job(targets).describe();
    }

    /** The plan of an update, for the connections' own engines or for another one. */
    public Preview preview(List<String> targets, UpdateOptions options, @Nullable Name engine) {
        return new Previewer(job(targets)).preview(options, engine);
    }

    /** What each table would gain and lose. */
    public List<TableChange> previewRows(List<String> targets, UpdateOptions options) {
        return new ShadowRun(job(targets)).run(options).changes();
    }

    /** Throws if the run can't begin. Once it has, its failures are in the report. */
    public RunReport update(List<String> targets, UpdateOptions options, Consumer<RunEvent> listener) {
        return new Updater(job(targets), listener).update(options);
    }

    /** The one Data Vault that a target names. With no target, it is the project's only one. */
    public Path vault(List<String> targets) {
        List<Path> vaults = TargetModels.of(files.project(), files.root(), targets).files().stream()
                .filter(file -> Layer.of(file).orElseThrow() == Layer.VAULT)
                .toList();
        if (vaults.size() != 1) {
            throw new Failure(
                    vaults.isEmpty()
                            ? "A correction is for a Data Vault. Name an .hdv file."
                            : "Name the Data Vault to correct: one of " + vaults + ".");
        }
        return vaults.get(0);
    }

    /** Tries or makes a correction, at this run time or else the clock's. */
    public Corrector corrector(Correction correction, @Nullable Moment now) {
        TargetModels models = new TargetModels(Corrector.modelsOf(withSoundSettings(), correction), Set.of());
        return new Corrector(
                new ModelJob(files, surroundings, planner, models, cancellation),
                UpdateOptions.DEFAULT.withNow(now).withCorrection(correction));
    }

    /** A vault's runs, with their deliveries and corrections. */
    public VaultHistory history(Path vault) {
        return reading((project, databases) -> {
            ModelLocation home = model(project, vault).home();
            return VaultHistory.of(new SchemaReader(databases.of(home.connection()), home));
        });
    }

    /** Tests the loaded data. Each step is one test, and all of them run. */
    public RunReport verify(List<String> targets, Consumer<RunEvent> listener) {
        return new Updater(job(targets), listener).verify();
    }

    /** How the models differ from an earlier version of the files, or without one from what their databases hold. */
    public List<ModelChange> diff(List<String> targets, @Nullable ProjectFiles earlier) {
        ProjectDiff diff = new ProjectDiff(job(targets));
        return earlier == null ? diff.againstDatabase() : diff.against(earlier);
    }

    /** Whose history would differ in each SCD2 table that a {@link #diff} has found changed. It reads all their rows. */
    public List<HistoryChange> histories(List<ModelChange> changes, @Nullable ProjectFiles earlier) {
        return changes.stream()
                .filter(ModelChange::mayChangeHistory)
                .flatMap(change -> change.card().stream())
                .distinct()
                .map(table ->
                        explainer().changedKeys(table, earlier == null ? null : earlier.project(), KEYS_TO_LOOK_AT))
                .toList();
    }

    /** Runs the models' examples in scratch databases: on the environment's engines if one is chosen, else embedded. */
    public List<ExampleResult> test(List<String> targets) {
        return new ExampleRunner(job(targets), surroundings.environment() == null).all();
    }

    /** Runs a user's queries, which can change nothing. With no connection named, it is the project's first. */
    public void query(@Nullable Name connection, List<String> statements, RowSink sink) {
        ResolvedProject project = withSoundSettings();
        Name chosen = Stream.concat(Stream.ofNullable(connection), Named.names(project.connections()).stream())
                .findFirst()
                .orElseThrow(
                        () -> new Failure("The project has no connection. Add one to " + Project.SETTINGS_FILE + "."));
        try (Databases databases = Databases.opening(project, DatabaseAccess.SEALED, List.of(chosen), cancellation)) {
            statements.forEach(sql -> databases.of(chosen).streamUntrusted(sql, sink));
        }
    }

    /** Tells how the histories of a Business Vault come about. */
    public Explainer explainer() {
        return new Explainer(file -> new ModelJob(
                files, surroundings, planner, new TargetModels(List.of(file), Set.of(file)), cancellation));
    }

    /** Answers a question on the rows of a table or a source. The listing lasts no longer than the question. */
    public <T> T listing(CardId id, Function<RelationBrowser, T> question) {
        return reading((project, databases) -> project.card(id).orElse(null) instanceof Table table
                ? question.apply(new StoredTables(project, databases).rows(table))
                : new SourceSampler(project, cancellation).browse(source(project, id), question));
    }

    public List<ColumnProfile> profile(CardId card) {
        return resolved().card(card).orElse(null) instanceof Table table
                ? stored(tables -> tables.profile(table))
                : listing(card, RelationBrowser::profile);
    }

    /** Answers a question on the project's own tables. */
    public <T> T stored(Function<StoredTables, T> question) {
        return reading((project, databases) -> question.apply(new StoredTables(project, databases)));
    }

    /** Answers a question on whatever the connections can see. */
    public <T> T browsing(Function<TableBrowser, T> question) {
        return reading((project, databases) -> question.apply(new TableBrowser(databases)));
    }

    /** A source's first rows, and a profile with the types that its values suggest. */
    public SourceSample sample(CardId source, int rows) {
        ResolvedProject project = withSoundSettings();
        return new SourceSampler(project, cancellation).sample(source(project, source), rows);
    }

    /** What a vault for these sources is proposed from. */
    public List<SourceEvidence> evidence(List<CardId> sources) {
        ResolvedProject project = withSoundSettings();
        return TableBrowser.evidenceOf(
                project, sources.stream().map(id -> source(project, id)).toList(), cancellation);
    }

    /** A source's columns. It is quicker than a sample. */
    public List<TypedColumn> columns(CardId source) {
        ResolvedProject project = withSoundSettings();
        return new SourceSampler(project, cancellation).columns(source(project, source));
    }

    public List<ListedTable> tables(Name connection) {
        return browsing(browser -> browser.tables(connection));
    }

    /** A model's latest runs, the newest first. */
    public List<PastRun> runs(Path model) {
        return reading((project, databases) -> {
            ModelLocation home = model(project, model).home();
            return new SchemaReader(databases.of(home.connection()), home).runs(PAST_RUNS);
        });
    }

    /** What a question finds in the record of each of these models, the run that started last first. */
    public List<LoggedRun> loggedRuns(List<String> targets, Function<RunHistory, List<LoggedRun>> question) {
        return reading((project, databases) -> job(targets).targets().in(project).stream()
                .filter(model -> model.isLoaded()
                        && project.connection(model.home().connection()).isPresent())
                .flatMap(model ->
                        question.apply(new RunHistory(databases.of(model.home().connection()), model.home())).stream())
                .sorted(Comparator.<LoggedRun, Moment>comparing(
                                logged -> logged.run().started())
                        .reversed())
                .toList());
    }

    /** Throws unless a connection with these settings, as a file would hold them, can be opened. */
    public void testConnection(ConnectionSettings settings) {
        Project alone = new Project(ProjectSettings.BLANK.withConnections(List.of(settings)), List.of(), List.of());
        try (Databases databases =
                Databases.reading(ProjectResolver.resolve(alone, surroundings.in(null)), cancellation)) {
            databases.of(settings.name()).reach();
        }
    }

    private static ResolvedSource source(ResolvedProject project, CardId id) {
        if (project.card(id).orElse(null) instanceof ResolvedSource source) {
            return source;
        }
        throw new Failure("%s has no rows to show. If it has errors, mend them first.".formatted(id.key()));
    }

    private static ResolvedModel model(ResolvedProject project, Path file) {
        return project.model(file).orElseThrow(() -> new Failure(file + " can't be read. Mend it first."));
    }

    private <T> T reading(BiFunction<ResolvedProject, Databases, T> work) {
        ResolvedProject project = withSoundSettings();
        try (Databases databases = Databases.reading(project, cancellation)) {
            return work.apply(project, databases);
        }
    }

    /** With a mistyped environment, another database than the one meant would answer. */
    private ResolvedProject withSoundSettings() {
        ResolvedProject project = resolved();
        job(List.of())
                .refuseErrors(Stream.concat(files.findings().stream(), project.findings().stream())
                        .filter(finding -> finding.place().file().equals(Project.SETTINGS_FILE))
                        .toList());
        return project;
    }

    private ModelJob job(List<String> targets) {
        return new ModelJob(
                files, surroundings, planner, TargetModels.of(files.project(), files.root(), targets), cancellation);
    }
}
