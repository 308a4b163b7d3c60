package org.vaultwright.core.run.update;

import static java.util.function.Predicate.not;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.plan.LoadSelection;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.TableLists;
import org.vaultwright.core.run.Failure;

/** What must hold of the stored tables and the run time before a plan may run. */
final class RunPreconditions {
    private static final Duration FURTHEST_AHEAD = Duration.ofDays(1);

    private RunPreconditions() {}

    static List<Finding> forUpdate(PlanRequest request) {
        Moment time = request.runTime();
        if (time.time().isAfter(LocalDateTime.now(ZoneOffset.UTC).plus(FURTHEST_AHEAD))) {
            throw new Failure("The run time %s is more than a day ahead of the clock. Correct --now.".formatted(time));
        }
        LoadSelection selection = LoadSelection.of(request.targets(), request.options());
        Stream<Table> inputs = tables(request).stream()
                .flatMap(table -> table.reads().stream())
                .filter(not(selection::has));
        return missing(request, inputs).toList();
    }

    static List<Finding> runTimesGoBack(PlanRequest request) {
        return request.targets().stream()
                .flatMap(model -> runTimeGoesBack(request, model))
                .toList();
    }

    static Stream<Finding> runTimeGoesBack(PlanRequest request, ResolvedModel model) {
        return Stream.ofNullable(request.inspection().of(model.home()).lastRunTime())
                .filter(request.runTime()::isBefore)
                .map(last -> Finding.error(
                        "CO022",
                        Place.of(model.file()),
                        "The run time %s is earlier than this model's last run, at %s. History only moves forward: choose a later time.",
                        request.runTime(),
                        last));
    }

    static List<Finding> forVerify(PlanRequest request) {
        List<Table> own = request.targets().stream()
                .<Table>flatMap(model -> model.tables().stream())
                .toList();
        return missing(request, TableLists.withUpstream(own).stream()).toList();
    }

    /** The tables that the request loads. */
    static List<Table> tables(PlanRequest request) {
        LoadSelection selection = LoadSelection.of(request.targets(), request.options());
        return request.targets().stream()
                .<Table>flatMap(model -> model.tables().stream())
                .filter(selection::has)
                .toList();
    }

    private static Stream<Finding> missing(PlanRequest request, Stream<Table> needed) {
        return TableLists.distinct(needed).stream()
                .filter(table -> request.inspection()
                        .of(table.home())
                        .table(table.name())
                        .isEmpty())
                .map(table -> Finding.error(
                        "CO021",
                        table.place(),
                        "The connection %s has no table %s.%s. %s",
                        table.home().connection(),
                        table.home().schema(),
                        table.name(),
                        request.project()
                                        .model(table.home().file())
                                        .filter(ResolvedModel::isLoaded)
                                        .isPresent()
                                ? "Update " + table.home().file() + " first."
                                : "Let the tool that loads this vault create it, or correct the name."));
    }
}
