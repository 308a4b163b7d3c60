package org.vaultwright.app.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.export.ExportFormat;
import org.vaultwright.app.export.Exporter;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.model.value.Name;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "export",
        description =
                "Write the models as SQL scripts, a dbt project, a documentation site, lineage events or pictures.",
        footer = {
            "  vaultwright export docs --out site",
            "  vaultwright export sql nightly --env prod --out scripts",
            "  vaultwright export dbt --out dbt"
        })
final class ExportCommand extends Subcommand {
    @Spec
    CommandSpec spec;

    @Parameters(index = "0", paramLabel = "FORMAT", description = "sql, dbt, docs, openlineage or svg.")
    ExportFormat format;

    @Parameters(index = "1..*", paramLabel = "TARGET", description = "A model file or a group. By default all models.")
    List<String> targets = new ArrayList<>();

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "The folder to write to. Only an earlier export's own files are replaced.")
    Path folder;

    @Option(
            names = "--engine",
            paramLabel = "NAME",
            description = "For sql and dbt: write for this engine, connected or not.")
    @Nullable
    Name engine;

    @Option(names = "--offline", description = "For docs and openlineage: open no connection and read no source.")
    boolean offline;

    record Result(
            boolean ok, String folder, List<String> files, List<String> notes, List<FindingPrinter.Entry> findings) {}

    @Override
    boolean run() {
        if (engine != null && !format.loads()) {
            throw new ParameterException(spec.commandLine(), "--engine goes only with sql and dbt.");
        }
        if (offline && format.loads()) {
            throw new ParameterException(
                    spec.commandLine(),
                    "--offline can't go with sql or dbt, which are written from the sources' columns.");
        }
        Exporter.Result result = new Exporter(format, targets, engine, offline).writeTo(path(folder), workspace());
        warn(result.findings());
        result.notes().forEach(note -> terminal().err().println("Note: " + Terminal.printable(note)));
        if (json) {
            JsonPrinter.print(
                    out(),
                    new Result(
                            true,
                            path(folder).toString(),
                            result.files(),
                            result.notes(),
                            FindingPrinter.json(result.findings())));
        } else {
            out().println("Wrote %s to %s."
                    .formatted(Wording.count(result.files().size(), "file"), path(folder)));
        }
        return true;
    }
}
