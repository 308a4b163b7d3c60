package org.vaultwright.app.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.imports.ImportDestination;
import org.vaultwright.core.imports.ImportResult;
import org.vaultwright.core.imports.SourcesImport;
import org.vaultwright.core.imports.database.DatabaseImport;
import org.vaultwright.core.imports.hop.HopImport;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.run.Failure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "import",
        description = "Make models from Apache Hop's, from a vault's tables, or from sources.",
        footer = {
            "  vaultwright import hop ~/hop/edw --out edw",
            "  vaultwright import database raw_vault --connection dv",
            "  vaultwright import database old.db raw_vault --continue --out edw",
            "  vaultwright import sources data/ --out shop",
            "  vaultwright import sources 'public.*' --connection erp"
        })
final class ImportCommand extends Subcommand {

    enum Kind {
        HOP,
        DATABASE("--connection", "--continue", "--into", "--load-date", "--record-source"),
        SOURCES("--connection", "--model");

        @SuppressWarnings("ImmutableEnumChecker")
        private final List<String> options;

        Kind(String... options) {
            this.options = List.of(options);
        }
    }

    record Result(boolean ok, String project, List<String> models, List<ImportResult.Remark> remarks) {}

    @Spec
    CommandSpec spec;

    @Parameters(index = "0", paramLabel = "KIND", description = "One of hop, database and sources.")
    Kind kind;

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "PATH",
            description = {
                "hop: model files, or folders that hold some.",
                "database: a schema, after the file of an embedded database if the project has no connection to it.",
                "sources: files, folders or patterns; with --connection, tables or patterns of them."
            })
    List<String> paths;

    @Option(names = "--out", paramLabel = "DIR", description = "The folder of the project to make or to add to.")
    @Nullable
    Path out;

    @Option(names = "--connection", paramLabel = "NAME", description = "Where the schema or the tables are.")
    @Nullable
    Name connection;

    @Option(names = "--continue", description = "database: load the vault from now on. Without it, it is only read.")
    boolean continued;

    @Option(names = "--into", paramLabel = "SCHEMA", description = "database: convert the tables into this new schema.")
    @Nullable
    Name into;

    @Option(
            names = "--load-date",
            paramLabel = "COLUMN",
            description = "database: the column that holds the load date.")
    @Nullable
    Name loadDate;

    @Option(
            names = "--record-source",
            paramLabel = "COLUMN",
            description = "database: the column that holds the record source.")
    @Nullable
    Name recordSource;

    @Option(
            names = "--model",
            paramLabel = "FILE",
            description = "sources: the .hdv to add to, from the project's folder.")
    @Nullable
    Path model;

    @Override
    boolean run() throws IOException {
        Stream.of(Kind.values())
                .flatMap(other -> other.options.stream())
                .filter(option -> !kind.options.contains(option)
                        && spec.commandLine().getParseResult().hasMatchedOption(option))
                .findFirst()
                .ifPresent(option -> {
                    throw misuse(option + " doesn't apply to 'import " + EnumSpelling.of(kind) + "'.");
                });
        ImportResult imported = kind == Kind.HOP ? hop() : added();
        List<String> models = imported.models().stream().map(JsonPrinter::file).toList();
        Path root = imported.files().root();
        if (json) {
            JsonPrinter.print(out(), new Result(true, root.toString(), models, imported.remarks()));
        } else {
            out().println(imported.remarks().isEmpty() ? "" : imported.report());
            out().println("Wrote " + String.join(", ", models) + " in " + root
                    + ". In that folder, run 'vaultwright check' or 'vaultwright open'.");
        }
        return true;
    }

    private ImportResult hop() throws IOException {
        List<Path> given = paths.stream().map(each -> path(Path.of(each))).toList();
        Path folder = Stream.of(out, project)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(Path.of(HopImport.folderName(given.get(0))));
        return HopImport.write(given, path(folder));
    }

    /** To the project that is named or that lies around the working folder, or else to a new one there. */
    private ImportResult added() throws IOException {
        boolean hasProject =
                project != null || ProjectFiles.findRoot(terminal().folder()).isPresent();
        ProjectFiles before = ImportDestination.in(
                out != null ? path(out) : hasProject ? root() : terminal().folder());
        RunContext surroundings = RunContext.at(before.root()).in(environment);
        ImportResult imported = kind == Kind.DATABASE ? database(before, surroundings) : sources(before, surroundings);
        imported.files().save(before);
        return imported;
    }

    private ImportResult database(ProjectFiles before, RunContext surroundings) {
        if (paths.size() > 2 || (paths.size() == 2 && connection != null)) {
            throw misuse("Name one schema, and either --connection or the database's file before it.");
        }
        if (paths.size() == 1 && Files.isRegularFile(path(Path.of(paths.get(0))))) {
            throw misuse("Name the vault's schema after the database's file.");
        }
        ProjectFiles files = before;
        Name chosen = connection;
        if (paths.size() == 2) {
            ConnectionSettings embedded = ImportDestination.connectionTo(before, path(Path.of(paths.get(0))));
            files = before.with(ImportDestination.connected(before.project(), embedded));
            chosen = embedded.name();
        }
        if (chosen == null) {
            chosen = Named.names(files.project().settings().connections()).stream()
                    .findFirst()
                    .orElseThrow(() -> new Failure("There is no connection to read from. Add one to "
                            + Project.SETTINGS_FILE + ", or name a database's file before the schema."));
        }
        Name schema = Name.of(paths.get(paths.size() - 1));
        return DatabaseImport.read(
                files,
                surroundings,
                new DatabaseImport.Request(chosen, schema, continued, into, loadDate, recordSource),
                cancellation());
    }

    private ImportResult sources(ProjectFiles before, RunContext surroundings) throws IOException {
        SourcesImport sources = new SourcesImport(before, model == null ? null : model.normalize());
        for (String each : paths) {
            if (connection == null) {
                sources.addFiles(path(Path.of(each)));
            } else {
                sources.addTables(connection, each, surroundings, cancellation());
            }
        }
        return sources.propose(surroundings, cancellation());
    }

    private ParameterException misuse(String message) {
        return new ParameterException(spec.commandLine(), message);
    }
}
