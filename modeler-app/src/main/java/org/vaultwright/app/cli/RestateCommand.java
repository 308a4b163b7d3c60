package org.vaultwright.app.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Correction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "restate",
        description = "Load a source's deliveries again, in the order of their load dates.",
        footer = {
            "  vaultwright restate --source orders",
            "  vaultwright restate --source orders --without orders_20240302.csv",
            "  vaultwright restate --source orders --from 2024-03-01 --table sat_order"
        })
final class RestateCommand extends CorrectionCommand {
    @Parameters(paramLabel = "TARGET", arity = "0..1", description = "A Data Vault. By default the project's only one.")
    List<String> target = new ArrayList<>();

    @Option(
            names = "--source",
            paramLabel = "NAME",
            required = true,
            description = "The source whose tables are restated.")
    Name source = Name.EMPTY;

    @Option(names = "--table", paramLabel = "NAME", description = "Only this one of them, with its hubs and links.")
    @Nullable
    Name table;

    @Option(
            names = "--from",
            paramLabel = "TIME",
            description =
                    "The first load date. By default that of the earliest delivery that is late, changed or left out.")
    @Nullable
    Moment from;

    @Option(
            names = "--without",
            paramLabel = "RUN|FILE",
            description = "Leave a run's delivery, or a file, out for good. It can be repeated.")
    List<String> without = new ArrayList<>();

    @Option(names = "--drop-missing", description = "Go on without the loaded deliveries that are no longer at hand.")
    boolean dropMissing;

    @Override
    Correction correction(Workspace workspace) {
        return new Correction.Restate(workspace.vault(target), source, table, from, without, dropMissing, null);
    }
}
