package org.vaultwright.core.resolver;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.project.Environment;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.project.SourceLocation;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.QualifiedNames;
import org.vaultwright.core.resolved.NameLookups;

/** The other places that environments give to sources. */
final class EnvironmentSources {
    private EnvironmentSources() {}

    /** Where the chosen environment finds a source. An entry that names its model goes before one that doesn't. */
    static Optional<SourceLocation> of(ResolverScope scope, Source source) {
        return Named.find(
                        scope.project().settings().environments(),
                        scope.surroundings().environment())
                .stream()
                .flatMap(environment -> environment.sources().stream())
                .filter(location -> location.isOf(scope.home().file(), source.name()))
                .max(comparing(location -> location.name().text().length()));
    }

    /** An entry with a mistyped name would leave a test run reading the real source. */
    static void vet(Project project, NameLookups lookups) {
        List<Name> known = project.files().stream()
                .flatMap(file -> file.model() instanceof VaultModel vault
                        ? vault.sources().stream()
                                .flatMap(source ->
                                        Stream.of(source.name(), QualifiedNames.of(file.path(), source.name())))
                        : Stream.empty())
                .toList();
        for (Environment environment : project.settings().environments()) {
            for (SourceLocation location : environment.sources()) {
                Place place = Place.of(Project.SETTINGS_FILE)
                        .at("environments")
                        .at(environment.name())
                        .at("sources")
                        .at(location.name());
                if (!known.contains(location.name()) && project.unreadable().isEmpty()) {
                    lookups.unknown(location.name(), place, "source", known);
                }
                if (Stream.of(location.file(), location.table(), location.query())
                                .filter(not(String::isBlank))
                                .count()
                        != 1) {
                    lookups.add(Finding.error(
                            "PR007",
                            place,
                            "The source %s of the environment %s needs exactly one of 'file', 'table' and 'query'.",
                            location.name(),
                            environment.name()));
                }
            }
        }
    }
}
