package org.vaultwright.app.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.vaultwright.core.file.JsonSchema;
import org.vaultwright.core.run.Failure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "schema",
        description = "Write the JSON Schemas of the files, by which other editors complete and check them.",
        footer = "  vaultwright schema --out .schemas")
final class SchemaCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Option(names = "--out", required = true, paramLabel = "FOLDER", description = "Where to write them.")
    Path folder;

    @Override
    public Integer call() {
        try {
            Files.createDirectories(folder);
            for (Map.Entry<String, String> schema : JsonSchema.all().entrySet()) {
                spec.commandLine()
                        .getOut()
                        .println(Files.writeString(folder.resolve(schema.getKey()), schema.getValue()));
            }
            return Cli.DONE;
        } catch (IOException e) {
            throw new Failure("The schemas can't be written to " + folder + ": " + e);
        }
    }
}
