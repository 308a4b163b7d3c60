package org.vaultwright.core.edit;

import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.project.ProjectSettings;
import org.vaultwright.core.model.project.SourceLocation;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.QualifiedNames;

/** Carries a source's new name, or its removal, to the environments that give it another place. */
final class EnvironmentChange {
    private EnvironmentChange() {}

    /** {@code project} has the change already, and {@code to} is null if the source has gone. */
    static Project source(Project project, Path file, Name from, @Nullable Name to) {
        boolean hasNamesake = project.files().stream()
                .anyMatch(other -> !other.path().equals(file)
                        && other.model().card(CardKind.SOURCE.layoutKey(from)).isPresent());
        Function<SourceLocation, Stream<SourceLocation>> follow = location -> {
            if (!location.isOf(file, from)) {
                return Stream.of(location);
            }
            boolean isPlain = location.name().equals(from);
            Stream<SourceLocation> renamed = Stream.ofNullable(to)
                    .map(name -> location.withName(isPlain ? name : QualifiedNames.of(file, name)));
            return isPlain && hasNamesake && !from.equals(to) ? Stream.concat(Stream.of(location), renamed) : renamed;
        };
        return changing(project, follow);
    }

    /** Follows a model file to its new name. */
    static Project model(Project project, Path from, Path to) {
        return changing(project, location -> {
            Name source = QualifiedNames.bare(location.name());
            return Stream.of(
                    location.name().equals(QualifiedNames.of(from, source))
                            ? location.withName(QualifiedNames.of(to, source))
                            : location);
        });
    }

    private static Project changing(Project project, Function<SourceLocation, Stream<SourceLocation>> follow) {
        ProjectSettings settings = project.settings();
        return project.withSettings(settings.withEnvironments(ListCopies.each(
                settings.environments(),
                environment -> environment.withSources(
                        environment.sources().stream().flatMap(follow).toList()))));
    }
}
