package org.vaultwright.app.cli;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.run.update.Corrector;
import org.vaultwright.core.run.update.RunReport;
import picocli.CommandLine.Option;

/** What {@code undo}, {@code restate} and {@code erase} share: say what would change, ask, and then do it. */
abstract class CorrectionCommand extends Subcommand {
    @Option(
            names = "--now",
            paramLabel = "TIME",
            order = 80,
            description = "The run time, such as 2024-03-01T08:00:00; in UTC unless it has an offset.")
    @Nullable
    Moment now;

    @Option(
            names = "--yes",
            order = 81,
            description = "Do it without asking. Without it, and without a terminal to ask at, nothing is changed.")
    boolean yes;

    record Tried(boolean ok, String message, List<PreviewCommand.Change> tables, List<FindingPrinter.Entry> findings) {}

    abstract Correction correction(Workspace workspace) throws IOException;

    /** What is left to say once it is done. */
    String afterword() {
        return "";
    }

    @Override
    final boolean run() throws IOException {
        Workspace workspace = workspace();
        Correction correction = correction(workspace);
        Corrector.Trial trial = null;
        // A restatement can be refused by its rows, and only a trial finds that out without taking a run number.
        if (!yes || correction instanceof Correction.Restate) {
            trial = workspace.corrector(correction, now).tryOut();
            if (!json) {
                print(trial);
            }
            if (!yes && !isConfirmed(trial)) {
                return false;
            }
        }
        RunReport report;
        try (ProgressPrinter progress = new ProgressPrinter(terminal())) {
            report = workspace.corrector(correction, now).run(trial, progress);
        }
        boolean succeeded = new ReportPrinter(this).print(report, "correction");
        if (succeeded && !afterword().isEmpty()) {
            (json ? terminal().err() : out()).println(afterword());
        }
        return succeeded;
    }

    private void print(Corrector.Trial trial) {
        out().println(Terminal.printable(trial.correction().title()) + ":");
        PreviewCommand.print(
                out(), trial.changes().stream().map(PreviewCommand::change).toList());
        out().flush();
    }

    private boolean isConfirmed(Corrector.Trial trial) {
        warn(trial.notes());
        if (!json && terminal().confirms("Go ahead? Type yes: ")) {
            return true;
        }
        String message = "Nothing was changed. Give --yes to do it.";
        terminal().err().println(message);
        if (json) {
            JsonPrinter.print(
                    out(),
                    new Tried(
                            false,
                            message,
                            trial.changes().stream().map(PreviewCommand::change).toList(),
                            FindingPrinter.json(trial.notes())));
        }
        return false;
    }
}
