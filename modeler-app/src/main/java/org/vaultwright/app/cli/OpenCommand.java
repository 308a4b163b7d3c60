package org.vaultwright.app.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.Designer;
import org.vaultwright.core.file.ProjectFiles;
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
        Designer.open(named.or(() -> ProjectFiles.findRoot(terminal().folder())).orElse(null), environment);
        return true;
    }

    @Override
    boolean isStoppable() {
        return false;
    }
}
