package org.vaultwright.app.cli;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.run.inspect.Preview;
import org.vaultwright.core.run.update.TableChange;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "preview",
        description = "Show the steps of an update and their SQL. Nothing is written.",
        footer = {"  vaultwright preview retail.hbv --table customer_360", "  vaultwright preview --rows"})
final class PreviewCommand extends TargetCommand {
    @Spec
    CommandSpec spec;

    @Option(names = "--engine", paramLabel = "NAME", description = "Write the SQL for this engine, connected or not.")
    @Nullable
    Name engine;

    @Option(names = "--rows", description = "Also say what each table would gain and lose, by a trial on copies.")
    boolean rows;

    @Mixin
    LoadOptions options;

    record Result(
            boolean ok,
            boolean assumesEmpty,
            List<FindingPrinter.Entry> findings,
            List<StepEntry> steps,
            @Nullable List<Change> tables) {}

    record StepEntry(
            String model,
            int number,
            String phase,
            int wave,
            String title,
            @Nullable String object,
            String connection,
            List<Integer> after,
            List<String> sql) {}

    record Change(String model, String table, long before, long gained, long lost) {}

    @Override
    boolean run() {
        if (rows && engine != null) {
            throw new ParameterException(
                    spec.commandLine(),
                    "--rows tries the plan on the project's own connections, so it can't go with --engine.");
        }
        Workspace workspace = workspace();
        Preview preview = workspace.preview(targets, options.chosen(), engine);
        warn(preview.findings());
        List<Change> changes = rows
                ? workspace.previewRows(targets, options.chosen()).stream()
                        .map(PreviewCommand::change)
                        .toList()
                : null;
        if (json) {
            List<StepEntry> steps =
                    preview.plan().steps().stream().map(PreviewCommand::entry).toList();
            JsonPrinter.print(
                    out(),
                    new Result(true, preview.assumesEmpty(), FindingPrinter.json(preview.findings()), steps, changes));
            return true;
        }
        if (preview.assumesEmpty()) {
            out().println("-- No database was looked at, so this plan assumes an empty one.\n");
        }
        preview.plan().steps().forEach(this::print);
        if (changes != null) {
            print(out(), changes);
        }
        return true;
    }

    static void print(PrintWriter out, List<Change> changes) {
        TextTable table = new TextTable(out, List.of("model", "table", "rows now", "would gain", "would lose"));
        changes.forEach(each -> table.add(List.of(
                each.model(),
                each.table(),
                Wording.number(each.before()),
                Wording.number(each.gained()),
                Wording.number(each.lost()))));
        table.flush();
    }

    private void print(Step step) {
        String after = step.after().isEmpty()
                ? ""
                : step.after().stream().map(id -> "#" + id.number()).collect(joining(" ", ", after ", ""));
        out().println(Terminal.printable("-- %s #%d: %s (%s, on %s%s)"
                .formatted(
                        JsonPrinter.file(step.id().model()),
                        step.id().number(),
                        step.title(),
                        EnumSpelling.of(step.phase()) + (step.wave() == Step.FIRST_WAVE ? "" : ", wave " + step.wave()),
                        step.connection(),
                        after)));
        if (step.action() instanceof StepAction.Probe probe) {
            out().println(Terminal.printable(
                    "-- " + (probe instanceof StepAction.Guard ? "Any row stops the run: " : "Any row is reported: ")
                            + probe.message()));
        } else if (step.action() instanceof StepAction.Copy copy) {
            out().println(Terminal.printable(
                    "-- The rows of this query on " + copy.from() + " are copied into " + copy.into() + "."));
        } else if (step.action() instanceof StepAction.Extract extract) {
            out().println(Terminal.printable(
                    "-- The rows of this query on " + extract.rows().connection() + " are brought into "
                            + extract.into() + ", in the embedded engine."));
        }
        step.action().sql().forEach(sql -> out().println(sql + ";\n"));
    }

    private static StepEntry entry(Step step) {
        return new StepEntry(
                JsonPrinter.file(step.id().model()),
                step.id().number(),
                EnumSpelling.of(step.phase()),
                step.wave(),
                step.title(),
                JsonPrinter.object(step),
                step.connection().text(),
                step.after().stream().map(Step.Id::number).toList(),
                step.action().sql());
    }

    static Change change(TableChange change) {
        return new Change(
                JsonPrinter.file(change.table().file()),
                change.table().key().text(),
                change.before(),
                change.gained(),
                change.lost());
    }
}
