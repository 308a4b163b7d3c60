package org.vaultwright.core.run.inspect;

import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.vaultwright.core.check.ModelChecks;
import org.vaultwright.core.check.RootFindings;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Inspection;
import org.vaultwright.core.plan.LoadSelection;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.plan.Planner;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.FactTable;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.resolved.SnapshotTable;
import org.vaultwright.core.resolver.ProjectResolver;
import org.vaultwright.core.resolver.Variables;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.ConnectionSettingsCheck;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.SqlCheck;
import org.vaultwright.core.run.WidthCheck;
import org.vaultwright.core.source.SourceInspector;

/** A command at work on some models: what it checks, looks at and plans before anything runs. */
public record ModelJob(
        ProjectFiles files, RunContext surroundings, Planner planner, TargetModels targets, Cancellation cancellation) {
    /** A plan with all that it was made from. The findings are warnings. */
    public record Planned(PlanRequest request, Plan plan, List<Finding> findings) {}

    /** What a look found. Its sources' scratch files last until it is closed. */
    public record Look(
            ResolvedProject project, Inspection inspection, List<Finding> findings, SourceInspector inspector)
            implements AutoCloseable {
        @Override
        public void close() {
            inspector.close();
        }
    }

    public ResolvedProject resolved() {
        return ProjectResolver.resolve(files.project(), surroundings);
    }

    /** All that can be found without a database or a source. */
    public CheckResult checkFiles() {
        ResolvedProject project = resolved();
        return new CheckResult(project, located(inFiles(project).stream()));
    }

    /** The same for a machine that lacks the variables with which connections are opened and sources found. */
    public CheckResult checkOffline() {
        CheckResult all = checkFiles();
        return new CheckResult(
                all.project(),
                all.findings().stream()
                        .filter(not(Variables::isNeededOnlyToConnect))
                        .toList());
    }

    /** The models with the columns that their sources and tables turn out to have. It asks for no right but to read. */
    public CheckResult describe() {
        try (Look look = look(UpdateOptions.DEFAULT, selection -> selection)) {
            Stream<Finding> found = look.findings().stream().filter(not(ProjectInspector::isAboutWriting));
            return new CheckResult(look.project(), located(Stream.concat(inFiles(look.project()).stream(), found)));
        }
    }

    public CheckResult check() {
        try (Look look = look(UpdateOptions.DEFAULT)) {
            List<Finding> findings = new ArrayList<>(inFiles(look.project()));
            findings.addAll(look.findings());
            if (findings.stream().noneMatch(Finding::isError)) {
                findings.addAll(planner.update(request(look.project(), UpdateOptions.DEFAULT, look.inspection()))
                        .findings());
            }
            return new CheckResult(look.project(), located(findings.stream()));
        }
    }

    /** It holds no database open afterwards. */
    public Look look(UpdateOptions options) {
        return look(options, selection -> selection);
    }

    /** The same, less the files that the update won't read, and {@link #withPasts}. */
    public Look lookForUpdate(UpdateOptions options) {
        if (options.correction() != null) {
            return look(options);
        }
        Look look = look(options, selection -> selection, true);
        try {
            return new Look(look.project(), withPasts(look), look.findings(), look.inspector());
        } catch (RuntimeException e) {
            look.close();
            throw e;
        }
    }

    /** What a look found, and what tells an update which rows it needn't read. */
    Inspection withPasts(Look look) {
        if (look.findings().stream().anyMatch(Finding::isError)) {
            return look.inspection();
        }
        try (Databases databases = Databases.reading(look.project(), cancellation)) {
            Inspection inspection = new LoadedRowsProbe(look.project(), look.inspection(), planner, databases).added();
            cancellation.check();
            return inspection;
        }
    }

    Look look(UpdateOptions options, UnaryOperator<LoadSelection> narrowing) {
        return look(options, narrowing, false);
    }

    private Look look(UpdateOptions options, UnaryOperator<LoadSelection> narrowing, boolean sparing) {
        ResolvedProject project = resolved();
        try (Databases databases = Databases.reading(project, cancellation)) {
            SourceInspector inspector = new SourceInspector(project, databases, cancellation);
            try {
                LoadSelection selection = narrowing.apply(LoadSelection.of(targets.in(project), options));
                ProjectInspector.Result found = new ProjectInspector(project, planner, databases, cancellation, options)
                        .of(targets, selection, inspector, sparing);
                List<Finding> findings = Stream.concat(found.findings().stream(), inDrafts(found, selection, databases))
                        .toList();
                return new Look(found.project(), found.inspection(), findings, inspector);
            } catch (RuntimeException e) {
                inspector.close();
                throw e;
            }
        }
    }

    /** Until the rest is sound, a column that seems to be missing may only be unresolved. */
    private Stream<Finding> inDrafts(ProjectInspector.Result found, LoadSelection selection, Databases databases) {
        ResolvedProject project = found.project();
        List<Finding> faults = Stream.of(
                        found.findings(), project.findings(), SqlCheck.of(project, targets.in(project)))
                .flatMap(List::stream)
                .filter(Finding::isError)
                .toList();
        List<Finding> slips = targets.in(project).stream()
                .filter(model ->
                        faults.isEmpty() && found.inspection().schemas().containsKey(model.home()))
                .filter(model -> model.upstream().stream()
                        .allMatch(below -> !(below instanceof ResolvedVault vault) || vault.typesKnown()))
                .flatMap(model -> planner.drafts(project, model).stream())
                .filter(draft -> selection.has(draft.card()))
                .flatMap(draft -> UserSqlCompileCheck.of(draft, databases, cancellation).stream())
                .toList();
        return slips.isEmpty() || inFiles(project).stream().anyMatch(Finding::isError)
                ? Stream.empty()
                : slips.stream();
    }

    /** Looks at the stored tables alone, and asks for no right but to read them. */
    public Look lookAtTables() {
        return look(UpdateOptions.DEFAULT, selection -> new LoadSelection(Set.of(), false));
    }

    /** The same, and at the sources with which facts are reconciled. */
    public Look lookForVerify() {
        Set<CardId> sources = targets.in(resolved()).stream()
                .flatMap(model -> model.all(FactTable.class).stream())
                .flatMap(fact -> fact.totals().stream())
                .map(total -> total.source().id())
                .collect(toSet());
        return look(UpdateOptions.DEFAULT, selection -> new LoadSelection(sources, false));
    }

    /** The stored tables, and the sources that decide their columns: tables, queries, and a snapshot's that it takes whole. */
    public Look lookForDiff() {
        Set<CardId> sources = new HashSet<>();
        for (ResolvedModel model : ResolvedModel.withUpstream(targets.in(resolved()))) {
            List<Name> takenWhole = model.all(SnapshotTable.class).stream()
                    .filter(snapshot -> snapshot.card().attributes().isEmpty())
                    .flatMap(snapshot -> snapshot.sources().stream())
                    .toList();
            model.all(ResolvedSource.class).stream()
                    .filter(source -> source.connection().isPresent() || takenWhole.contains(source.name()))
                    .forEach(source -> sources.add(source.id()));
        }
        return look(UpdateOptions.DEFAULT, selection -> new LoadSelection(sources, false));
    }

    /** Throws unless the models, and all that the look found, are free of errors. */
    public Planned plan(Look look, UpdateOptions options, Function<PlanRequest, Plan> planning) {
        List<Finding> found = Stream.concat(inFiles(look.project()).stream(), look.findings().stream())
                .toList();
        if (options.correction() == null) {
            return plan(look.project(), look.inspection(), found, options, planning);
        }
        refuseErrors(found);
        PlanRequest settled;
        try (Databases databases = Databases.reading(look.project(), cancellation)) {
            settled = new CorrectionScope(request(look.project(), options, look.inspection()), planner, databases)
                    .settled();
        }
        return plan(look.project(), settled.inspection(), found, settled.options(), planning);
    }

    Planned plan(
            ResolvedProject project,
            Inspection inspection,
            List<Finding> found,
            UpdateOptions options,
            Function<PlanRequest, Plan> planning) {
        refuseErrors(found);
        targets.admit(project, options);
        PlanRequest request = request(project, options, inspection);
        Plan plan = planning.apply(request);
        List<Finding> findings = located(Stream.concat(found.stream(), plan.findings().stream()));
        refuseErrors(findings);
        return new Planned(request, plan, findings);
    }

    public void refuseErrors(List<Finding> findings) {
        List<Finding> all = located(findings.stream());
        long errors = all.stream().filter(Finding::isError).count();
        if (errors > 0) {
            throw new Failure(
                    "Nothing was done: there %s to mend first."
                            .formatted(errors == 1 ? "is 1 error" : "are " + errors + " errors"),
                    all);
        }
    }

    private PlanRequest request(ResolvedProject project, UpdateOptions options, Inspection inspection) {
        Moment time = requireNonNullElse(options.now(), new Moment(LocalDateTime.now(ZoneOffset.UTC)));
        return new PlanRequest(project, targets.in(project), options, time, inspection);
    }

    /** All that is wrong with the files of the models, and with those that they read. */
    public List<Finding> inFiles(ResolvedProject project) {
        List<ResolvedModel> models = targets.in(project);
        // A model that reads an unreadable one doesn't know which file that is.
        boolean cutOff = models.stream()
                .anyMatch(model -> !(model instanceof ResolvedVault)
                        && model.upstream().stream().noneMatch(ResolvedVault.class::isInstance));
        Stream<Finding> unreadable = files.findings().stream()
                .filter(finding -> cutOff
                        || Layer.of(finding.place().file()).isEmpty()
                        || targets.files().contains(finding.place().file()));
        Stream<Finding> settings = ModelChecks.connectionsOf(project, models).stream()
                .flatMap(connection -> ConnectionSettingsCheck.of(connection).stream());
        Stream<Finding> engines =
                models.stream().flatMap(model -> model.tables().stream()).flatMap(ConnectionSettingsCheck::afterCreate);
        List<Finding> all = Stream.of(
                        unreadable,
                        ModelChecks.of(project, models).stream(),
                        settings,
                        engines,
                        models.stream().flatMap(model -> ConnectionSettingsCheck.home(project, model)),
                        models.stream().flatMap(model -> WidthCheck.of(project, model)),
                        SqlCheck.of(project, models).stream())
                .flatMap(findings -> findings)
                .toList();
        return RootFindings.among(all, project);
    }

    /** With their lines, in the order of the files. */
    public List<Finding> located(Stream<Finding> findings) {
        return findings.map(finding -> finding.line() == 0 ? finding.atLine(files.lineOf(finding.place())) : finding)
                .distinct()
                .sorted(Comparator.<Finding, Path>comparing(
                                finding -> finding.place().file())
                        .thenComparingInt(Finding::line))
                .toList();
    }
}
