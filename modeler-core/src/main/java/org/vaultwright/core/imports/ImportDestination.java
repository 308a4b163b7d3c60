package org.vaultwright.core.imports;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.vaultwright.core.edit.NewNames;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.project.ProjectSettings;
import org.vaultwright.core.model.value.ModelPaths;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.resolver.ProjectResolver;
import org.vaultwright.core.run.Connectors;
import org.vaultwright.core.run.Failure;

/** The project that an import adds to. */
public final class ImportDestination {
    private static final String DATABASE = "warehouse." + Connectors.DEFAULT.engine();

    private ImportDestination() {}

    /** A connection to the embedded database of a new project. */
    public static ConnectionSettings embedded(Name name) {
        return ConnectionSettings.BLANK
                .withName(name)
                .withEngine(Connectors.DEFAULT.engine().text())
                .withFile(DATABASE);
    }

    /** The project in this folder, or one without files where the folder holds none. */
    public static ProjectFiles in(Path folder) {
        if (!Files.exists(folder.resolve(Project.SETTINGS_FILE))) {
            return ProjectFiles.empty(folder);
        }
        ProjectFiles files = ProjectFiles.read(folder);
        if (!files.project().unreadable().isEmpty()) {
            throw new Failure("Some of the project's files can't be read. Mend them first.", files.findings());
        }
        return files;
    }

    /** With a mistyped environment, another database than the one meant would be read. */
    public static ResolvedProject resolved(ProjectFiles files, RunContext surroundings) {
        ResolvedProject project = ProjectResolver.resolve(files.project(), surroundings);
        List<Finding> errors = Stream.concat(files.findings().stream(), project.findings().stream())
                .filter(finding -> finding.isError() && finding.place().file().equals(Project.SETTINGS_FILE))
                .toList();
        if (!errors.isEmpty()) {
            throw new Failure("Mend " + Project.SETTINGS_FILE + " first.", errors);
        }
        return project;
    }

    /** The project's connection to an embedded database's file, or a new one. */
    public static ConnectionSettings connectionTo(ProjectFiles files, Path database) {
        if (!Files.isRegularFile(database)) {
            throw new Failure("There is no file " + database + ".");
        }
        String file = pathFrom(files.root().resolve(Project.SETTINGS_FILE), database);
        List<ConnectionSettings> present = files.project().settings().connections();
        return present.stream()
                .filter(connection -> connection.file().equals(file))
                .findFirst()
                .orElseGet(() -> embedded(NewNames.claim(Name.of("dv"), new HashSet<>(Named.names(present))))
                        .withFile(file));
    }

    /** The project with this among its connections. */
    public static Project connected(Project project, ConnectionSettings connection) {
        ProjectSettings settings = project.settings();
        return project.withSettings(
                settings.withConnections(Stream.concat(settings.connections().stream(), Stream.of(connection))
                        .distinct()
                        .toList()));
    }

    /** How a project's file names a path outside it: from where it lies, unless they share no folder. */
    public static String pathFrom(Path holder, Path target) {
        boolean related = Objects.equals(holder.getRoot(), target.getRoot())
                && target.getNameCount() > 0
                && holder.getName(0).equals(target.getName(0));
        return related ? ModelPaths.between(holder, target) : target.toString().replace('\\', '/');
    }
}
