package org.vaultwright.core.run.inspect;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Inspection;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.ResolvedConnection;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.run.ConnectionSettingsCheck;
import org.vaultwright.core.run.Connectors;
import org.vaultwright.core.run.Failure;

/** Plans an update for a reader. A database or a source that can't be reached is only worth a warning here. */
public record Previewer(ModelJob job) {
    public Preview preview(UpdateOptions options, @Nullable Name engine) {
        if (engine != null && Connectors.named(engine).isEmpty()) {
            throw new Failure("There is no engine '%s'. Choose one of %s.".formatted(engine, Connectors.choices()));
        }
        try (ModelJob.Look look = job.look(options)) {
            ResolvedProject project = engine == null ? look.project() : on(engine, look.project());
            boolean moved = !project.connections().equals(look.project().connections());
            Inspection inspection =
                    moved ? new Inspection(Map.of(), look.inspection().sources()) : job.withPasts(look);
            Set<Finding> ofConnections = look.project().connections().stream()
                    .filter(connection ->
                            Connectors.reaching(connection.engine()).isPresent())
                    .flatMap(connection -> ConnectionSettingsCheck.errors(connection).stream())
                    .collect(toSet());
            List<Finding> findings = Stream.concat(
                            job.inFiles(look.project()).stream()
                                    .map(finding -> ofConnections.contains(finding) ? asWarning(finding) : finding),
                            look.findings().stream().map(Previewer::asWarning))
                    .toList();
            ModelJob.Planned planned = job.plan(project, inspection, findings, options, job.planner()::update);
            boolean assumesEmpty = planned.request().targets().stream()
                    .anyMatch(model -> !inspection.schemas().containsKey(model.home()));
            return new Preview(planned.request(), planned.plan(), planned.findings(), assumesEmpty);
        }
    }

    /** The project as it would be if the databases that hold its models were of this engine. */
    public static ResolvedProject on(Name engine, ResolvedProject project) {
        List<ResolvedConnection> homes = project.models().stream()
                .flatMap(model -> project.connection(model.home().connection()).stream())
                .filter(connection -> !connection.engine().equals(engine)
                        && Connectors.readOnly(project, connection.name()).isEmpty())
                .toList();
        List<ResolvedConnection> connections = project.connections().stream()
                .map(each -> homes.stream().noneMatch(each::isSameDatabaseAs)
                        ? each
                        : new ResolvedConnection(
                                each.settings().withEngine(engine.text()),
                                each.place(),
                                each.outsideEnvironment(),
                                each.findings()))
                .toList();
        return new ResolvedProject(
                project.project(), project.surroundings(), connections, project.models(), project.findings());
    }

    private static Finding asWarning(Finding finding) {
        return new Finding(
                Finding.Severity.WARNING,
                finding.code(),
                finding.place(),
                finding.line(),
                finding.message(),
                finding.suggestion());
    }
}
