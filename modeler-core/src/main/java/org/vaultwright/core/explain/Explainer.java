package org.vaultwright.core.explain;

import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.check.ModelChecks;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.IdentityMapTable;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.Timeline;
import org.vaultwright.core.resolver.ProjectResolver;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.SqlCheck;
import org.vaultwright.core.run.inspect.ModelJob;

/**
 * Answers questions about a Business Vault from the model as it stands, saved or not. It only reads,
 * and throws a {@link Failure} where it can't answer.
 */
public final class Explainer {
    private final Function<Path, ModelJob> jobs;

    /** {@code jobs} gives the job for one model file. */
    public Explainer(Function<Path, ModelJob> jobs) {
        this.jobs = jobs;
    }

    /** The history of one key of an SCD2 table. The key is its business key's parts, or its hash key. */
    public Explanation explain(CardId table, List<String> key) {
        return ask(table, Scd2Table.class, (inquiry, found) -> inquiry.explain(found, key));
    }

    /** The keys of an SCD2 table with the most versions. */
    public List<OftenChangedKey> busyKeys(CardId table, int limit) {
        return ask(table, Scd2Table.class, (inquiry, found) -> inquiry.busyKeys(found, limit));
    }

    /** How many keys of an SCD2 table have another history than under the saved model. It reads all their rows. */
    public EditImpact impact(CardId table, Project saved) {
        return ask(
                table, Scd2Table.class, (inquiry, edited) -> inquiry.impact(earlier(edited, saved, inquiry), edited));
    }

    /** The keys of an SCD2 table whose history differs from that under an earlier version, or else from the stored one. */
    public HistoryChange changedKeys(CardId table, @Nullable Project version, int limit) {
        try {
            return ask(
                    table,
                    Scd2Table.class,
                    (inquiry, edited) -> inquiry.changedKeys(
                            version == null ? null : earlier(edited, version, inquiry), edited, limit));
        } catch (Failure failure) {
            String reason = failure.findings().stream()
                    .filter(Finding::isError)
                    .map(Finding::message)
                    .findFirst()
                    .orElse(failure.getMessage());
            return new HistoryChange(table, 0, 0, List.of(), reason);
        }
    }

    private static @Nullable Scd2Table earlier(Scd2Table edited, Project version, ExplanationReader inquiry) {
        ResolvedProject before =
                ProjectResolver.resolve(version, inquiry.request().project().surroundings());
        return edited.card().names().stream()
                .flatMap(name -> sound(before, new CardId(edited.home().file(), name), Scd2Table.class).stream())
                .reduce((older, newer) -> newer)
                .orElse(null);
    }

    /** What an identity map holds; nothing before it is built. */
    public IdentityReport identities(CardId map, int limit) {
        return ask(map, IdentityMapTable.class, (inquiry, found) -> inquiry.identities(found, limit));
    }

    private <T extends Table, A> A ask(CardId id, Class<T> kind, BiFunction<ExplanationReader, T, A> question) {
        ModelJob job = jobs.apply(id.file());
        try (ModelJob.Look look = job.lookAtTables()) {
            ResolvedProject project = look.project();
            job.refuseErrors(Stream.concat(look.findings().stream(), faultsOf(project, id).stream())
                    .toList());
            T table = project.card(id)
                    .filter(kind::isInstance)
                    .map(kind::cast)
                    .orElseThrow(() ->
                            new Failure("%s has no %s %s that can be read. If it has errors, mend them first."
                                    .formatted(
                                            id.file(),
                                            (kind == Scd2Table.class ? CardKind.SCD2 : CardKind.IDENTITY_MAP).label(),
                                            id.key())));
            PlanRequest request = new PlanRequest(
                    project,
                    List.of(project.model(id.file()).orElseThrow()),
                    UpdateOptions.DEFAULT,
                    new Moment(LocalDateTime.now(ZoneOffset.UTC)),
                    look.inspection());
            try (Databases databases = Databases.reading(project, job.cancellation())) {
                return question.apply(
                        new ExplanationReader(databases, job.planner().questions(request), request), table);
            }
        }
    }

    private static <T extends Table> Optional<T> sound(ResolvedProject project, CardId id, Class<T> kind) {
        return project.card(id)
                .filter(kind::isInstance)
                .map(kind::cast)
                .filter(table -> faultsOf(project, id).isEmpty());
    }

    /** An error in another card doesn't stand in the way: a model on the canvas is seldom finished. */
    private static List<Finding> faultsOf(ResolvedProject project, CardId id) {
        List<ResolvedModel> model = project.model(id.file()).stream().toList();
        Stream<Finding> own = ModelChecks.of(project, model).stream()
                .filter(Finding::isError)
                .filter(finding -> finding.place().file().equals(Project.SETTINGS_FILE)
                        || (finding.place().file().equals(id.file())
                                && finding.place().card().map(id.key()::equals).orElse(true)));
        // Its queries hold its own calculations and the source queries among its inputs.
        Stream<Finding> inSql = project.card(id).stream()
                .flatMap(card -> Stream.concat(
                        Stream.of(card),
                        card instanceof Scd2Table table
                                ? table.timeline().inputs().stream().map(Timeline.Input::history)
                                : Stream.empty()))
                .flatMap(card -> SqlCheck.of(project, card).stream());
        return Stream.concat(own, inSql).toList();
    }
}
