package org.vaultwright.app.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.vaultwright.core.file.JsonSchema;
import org.vaultwright.core.run.Failure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "schema",
        description = "Write the JSON Schemas of the files, by which other editors complete and check them.",
        footer = "  vaultwright schema --out .schemas")
final class SchemaCommand implements Callable<Integer> {
    @ParentCommand
    Cli cli;

    @Option(names = "--out", required = true, paramLabel = "FOLDER", description = "Where to write them.")
    Path folder;

    @Override
    public Integer call() {
        try {
            Path absolute = Files.createDirectories(cli.terminal().folder().resolve(folder));
            for (Map.Entry<String, String> schema : JsonSchema.all().entrySet()) {
                cli.terminal().out().println(Files.writeString(absolute.resolve(schema.getKey()), schema.getValue()));
            }
            return Cli.DONE;
        } catch (IOException e) {
            throw new Failure("The schemas can't be written to " + folder + ": " + e);
        }
    }
}
