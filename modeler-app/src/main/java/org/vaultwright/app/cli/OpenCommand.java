package org.vaultwright.app.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.Designer;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.run.Failure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "open",
        description = "Open the designer.",
        footer = {"  vaultwright open shop", "  vaultwright open shop/retail.hbv"})
final class OpenCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "PATH", description = "A project's folder or a model file.")
    @Nullable
    Path given;

    @Override
    boolean run() {
        Optional<Path> named = Optional.ofNullable(given)
                .or(() -> Optional.ofNullable(project))
                .map(this::path);
        if (named.filter(Files::notExists).isPresent()) {
            throw new Failure(named.get() + " doesn't exist. Name a project's folder or a model file.");
        }
        Optional<Path> root = ProjectFiles.findRoot(named.orElse(terminal().folder()));
        if (environment != null) {
            requireEnvironment(environment, root);
        }
        Designer.open(named.or(() -> root).orElse(null), environment);
        return true;
    }

    /** The window would use the project's own connections in its place. */
    private static void requireEnvironment(Name wanted, Optional<Path> root) {
        Project opened = root.map(folder -> ProjectFiles.read(folder).project())
                .orElseThrow(() -> new Failure("--env needs a project. Name its folder."));
        if (opened.unreadable().contains(Project.SETTINGS_FILE)) {
            throw new Failure(Project.SETTINGS_FILE + " can't be read. Open the project without --env to mend it.");
        }
        List<Name> known = Named.names(opened.settings().environments());
        if (!known.contains(wanted)) {
            throw new Failure("There is no environment '%s'. The project has %s."
                    .formatted(wanted, known.isEmpty() ? "none" : known));
        }
    }

    @Override
    boolean isStoppable() {
        return false;
    }
}
