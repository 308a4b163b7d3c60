package org.vaultwright.codegen.export.script;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.vaultwright.codegen.export.Export;
import org.vaultwright.codegen.export.FileNames;
import org.vaultwright.codegen.export.client.EngineCli;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;

/**
 * The rows that must cross from the file reader or from another database. Each side's own client writes and
 * reads them as CSV, so a file means the same on every engine.
 */
public final class CsvTransfers {
    private final RepeatablePlan plan;
    private final Map<Step.Id, String> files = new HashMap<>();
    private final Map<Name, ScriptText> readers = new LinkedHashMap<>();

    public CsvTransfers(RepeatablePlan plan) {
        this.plan = plan;
        FileNames names = new FileNames();
        for (ScriptedRun run : plan.runs()) {
            for (Step step : run.steps()) {
                if (step.action() instanceof StepAction.Copy copy) {
                    files.put(step.id(), names.of(requireNonNull(step.card())) + ".csv");
                    unload(step, copy);
                }
            }
        }
    }

    private void unload(Step step, StepAction.Copy copy) {
        EngineCli client = EngineCli.of(plan.project(), copy.from());
        Name source =
                plan.project().card(requireNonNull(step.card())).orElseThrow().name();
        String lines = client.unloading(copy.query(), file(step))
                .orElseThrow(() -> RepeatablePlan.refusal(
                        "the source %s lies on the connection %s, whose client can't hand its rows on exactly"
                                .formatted(source, copy.from()),
                        "Bring its rows into the vault's database"));
        readers.computeIfAbsent(
                        copy.from(),
                        from -> ScriptText.starting(
                                client, "Writes sources' typed rows to CSV files in the working folder."))
                .lines("Read " + source, lines);
    }

    public boolean isEmpty() {
        return readers.isEmpty();
    }

    /** The lines that load the rows of a copying step. */
    public String loading(Step step, String table) {
        return plan.client()
                .loading(table, file(step))
                .orElseThrow(() -> RepeatablePlan.refusal(
                        "the source %s lies outside the vault's database, whose client can't send it a file"
                                .formatted(plan.project()
                                        .card(requireNonNull(step.card()))
                                        .orElseThrow()
                                        .name()),
                        "Read its rows there with a 'table' or a 'query'"));
    }

    /** Adds a script for each reader, and gives the shell's lines that run them. {@code folder} is empty, or ends in a slash. */
    public String export(Export export, String folder, String prefix) {
        FileNames names = new FileNames();
        List<String> commands = new ArrayList<>();
        readers.forEach((connection, script) -> {
            EngineCli client = EngineCli.of(plan.project(), connection);
            String file = prefix
                    + names.of(connection.equals(Plan.FILE_READER) ? Name.of("files") : connection.plus("-tables"))
                    + ".sql";
            export.add(folder + file, script.toString());
            client.limits().forEach(export::note);
            commands.add(client.command(true) + " < \"$here/" + file + "\"");
        });
        return String.join("\n", commands);
    }

    private String file(Step step) {
        return requireNonNull(files.get(step.id()));
    }
}
