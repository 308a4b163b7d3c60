package org.vaultwright.core.example;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.Example;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.ResolvedExample;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolver.ExampleResolver;
import org.vaultwright.core.resolver.Variables;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.DatabaseAccess;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.inspect.CheckResult;
import org.vaultwright.core.run.inspect.ModelJob;
import org.vaultwright.core.run.update.ShadowRun;

/** Runs each example in a database of its own, all of which is discarded. */
public record ExampleRunner(ModelJob job, boolean isEmbedded) {
    /** Throws if the models have errors. */
    public List<ExampleResult> all() {
        CheckResult checked = isEmbedded ? job.checkOffline() : job.checkFiles();
        // Where a source lies doesn't matter here.
        job.refuseErrors(checked.findings().stream()
                .filter(finding -> finding.place().card().isEmpty() || !Variables.isNeededOnlyToConnect(finding))
                .toList());
        ResolvedProject real = checked.project();
        Map<Name, ResolvedProject> scratch = new HashMap<>();
        List<ExampleResult> results = new ArrayList<>();
        for (ResolvedModel model : job.targets().in(real)) {
            if (!model.model().examples().isEmpty()) {
                ResolvedProject project = scratch.computeIfAbsent(
                        model.home().connection(),
                        connection -> isEmbedded ? ScratchProject.embedded(real) : ScratchProject.on(connection, real));
                ResolvedModel moved = project.model(model.file()).orElseThrow();
                List<Example> examples = model.model().examples();
                // On a server, two examples would wait for each other's schemas.
                results.addAll((isEmbedded ? examples.parallelStream() : examples.stream())
                        .map(example -> run(project, moved, example))
                        .toList());
            }
        }
        return results;
    }

    private ExampleResult run(ResolvedProject project, ResolvedModel model, Example card) {
        List<Finding> faults = new ArrayList<>();
        Optional<ResolvedExample> resolved = new ExampleResolver(model, card, faults::add).resolve();
        if (resolved.isEmpty()) {
            return ExampleResult.broken(
                    ExampleResolver.placeOf(model.file(), card), faults.get(0).message());
        }
        ResolvedExample example = resolved.get();
        Name connection = model.home().connection();
        List<Table> tables = example.tables();
        List<Name> written = Stream.concat(
                        Stream.of(connection),
                        tables.stream().map(table -> table.home().connection()))
                .distinct()
                .toList();
        try (Databases databases = Databases.opening(project, DatabaseAccess.TRIAL, written, job.cancellation())) {
            Database database = databases.of(connection);
            tables.stream()
                    .map(table -> database.name(table.home().schema()))
                    .distinct()
                    .forEach(schema -> database.backend().shadow(database, schema, schema, List.of()));
            try {
                return ShadowRun.run(job.planner().example(project, example), databases, job.cancellation())
                        .map(failure -> ExampleResult.broken(example.place(), failure))
                        .orElseGet(() -> new ExpectedRows(example, database).compare());
            } catch (Failure failure) {
                job.cancellation().check();
                return ExampleResult.broken(example.place(), failure.getMessage());
            }
        }
    }
}
