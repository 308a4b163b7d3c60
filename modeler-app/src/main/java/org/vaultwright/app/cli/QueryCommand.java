package org.vaultwright.app.cli;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.model.value.Name;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "query",
        description = "Run SQL that only reads, and print its rows.",
        footer = {
            "  vaultwright query \"select count(*) from raw_vault.hub_customer\"",
            "  vaultwright query --connection bv --csv \"select * from marts.dim_customer\""
        })
final class QueryCommand extends Subcommand {
    private static final Pattern OPTION = Pattern.compile("--?\\S*");

    @Spec
    CommandSpec spec;

    @Parameters(arity = "1..*", paramLabel = "SQL", description = "One query each.")
    List<String> statements;

    @Option(names = "--connection", paramLabel = "NAME", description = "By default the project's first.")
    @Nullable
    Name connection;

    @Option(
            names = "--csv",
            description = "Print CSV. A text that a spreadsheet would run as a formula gets a ' before it.")
    boolean csv;

    @Option(names = "--exact", description = "With --csv, leave such texts as they are.")
    boolean exact;

    @Override
    boolean run() throws IOException {
        statements.stream()
                .filter(OPTION.asMatchPredicate())
                .findFirst()
                .ifPresent(word -> refuse("Unknown option: '" + word + "'"));
        if ((csv && json) || (exact && !csv)) {
            refuse(csv ? "Choose one of --csv and --json." : "--exact goes with --csv.");
        }
        Workspace workspace = workspace();
        try (ResultPrinter printer = json
                ? new ResultPrinter.AsJson(out())
                : csv ? new ResultPrinter.AsCsv(out(), exact) : new ResultPrinter.AsTable(out())) {
            workspace.query(connection, statements, printer);
        }
        return true;
    }

    private void refuse(String message) {
        throw new ParameterException(spec.commandLine(), message);
    }
}
