package org.vaultwright.core.check;

import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.ResolvedBusiness;
import org.vaultwright.core.resolved.ResolvedConnection;
import org.vaultwright.core.resolved.ResolvedDimensional;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolver.ExampleResolver;

/** Every rule that can be checked without a database or a source. */
public final class ModelChecks {
    private static final List<Check<ResolvedProject>> RULES = List.of(
            new GroupCheck(),
            new CalendarCheck(),
            new NameClashCheck(),
            new UsesCheck(),
            new UnreadSatelliteCheck(),
            models(ResolvedModel.class, new NameCheck()),
            models(
                    ResolvedModel.class,
                    (model, found) -> model.model()
                            .examples()
                            .forEach(example -> new ExampleResolver(model, example, found).resolve())),
            models(ResolvedVault.class, new SourceCheck()),
            models(ResolvedVault.class, new SourceRuleCheck()),
            new KeyCheck(),
            models(ResolvedVault.class, new SatelliteCheck()),
            models(ResolvedVault.class, new SnapshotCheck()),
            models(ResolvedVault.class, new PersonalCheck()),
            models(ResolvedVault.class, new PastDeliveriesCheck()),
            models(ResolvedBusiness.class, new Scd2InputCheck()),
            models(ResolvedBusiness.class, new FunctionalTimestampCheck()),
            models(ResolvedBusiness.class, new SurvivorshipCheck()),
            models(ResolvedBusiness.class, new PitCheck()),
            models(ResolvedDimensional.class, new DimensionCheck()),
            models(ResolvedDimensional.class, new FactCheck()));

    private ModelChecks() {}

    /** The findings that bear on any model of the project. */
    public static List<Finding> of(ResolvedProject project) {
        return of(project, project.models());
    }

    /** The findings that bear on these models: their own, those of what they read, and those of their connections. */
    public static List<Finding> of(ResolvedProject project, List<ResolvedModel> targets) {
        Set<Path> files = Stream.concat(
                        Stream.of(Project.SETTINGS_FILE), withUpstream(targets).map(ResolvedModel::file))
                .collect(toSet());
        Stream<Finding> inFiles = Stream.concat(
                        project.findings().stream(), RULES.stream().flatMap(rule -> rule.on(project)))
                .filter(finding -> files.contains(finding.place().file()));
        Stream<Finding> inConnections =
                connectionsOf(project, targets).stream().flatMap(connection -> connection.findings().stream());
        return Stream.of(inFiles, inConnections, outsideEnvironment(project, targets))
                .flatMap(findings -> findings)
                .distinct()
                .toList();
    }

    /** The connections that an update of these models opens. */
    public static List<ResolvedConnection> connectionsOf(ResolvedProject project, List<ResolvedModel> targets) {
        Stream<Name> ofModels = withUpstream(targets).map(model -> model.home().connection());
        Stream<Name> ofSources = targets.stream()
                .flatMap(model -> model.all(ResolvedSource.class).stream())
                .flatMap(source -> source.connection().stream());
        return Stream.concat(ofModels, ofSources)
                .distinct()
                .flatMap(name -> project.connection(name).stream())
                .toList();
    }

    private static Stream<ResolvedModel> withUpstream(List<ResolvedModel> targets) {
        return targets.stream().flatMap(model -> model.withUpstream().stream());
    }

    /** A run in one environment must never write to another's database. */
    private static Stream<Finding> outsideEnvironment(ResolvedProject project, List<ResolvedModel> targets) {
        Name environment = project.surroundings().environment();
        return Named.find(project.project().settings().environments(), environment).stream()
                .flatMap(chosen -> targets.stream()
                        .filter(ResolvedModel::isLoaded)
                        .flatMap(model -> project.connection(model.home().connection()).stream())
                        .filter(ResolvedConnection::outsideEnvironment)
                        .map(connection -> Finding.error(
                                "PR005",
                                Place.of(Project.SETTINGS_FILE)
                                        .at("environments")
                                        .at(chosen.name()),
                                "The environment %s doesn't name the connection %s, which the run writes to. Add it there.",
                                chosen.name(),
                                connection.name())));
    }

    private static <M> Check<ResolvedProject> models(Class<M> kind, Check<M> check) {
        return (project, found) -> project.models().stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .forEach(model -> check.examine(model, found));
    }
}
