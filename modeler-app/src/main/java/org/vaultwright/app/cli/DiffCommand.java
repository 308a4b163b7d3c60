package org.vaultwright.app.cli;

import java.nio.file.Files;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.text.ChangeWording;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.diff.GitRevision;
import org.vaultwright.core.explain.BusinessKey;
import org.vaultwright.core.explain.HistoryChange;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.ModelPaths;
import org.vaultwright.core.plan.ModelChange;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "diff",
        description = "Say what has changed in the models, and what the next update does about it.",
        footer = {"  vaultwright diff --env prod --rows", "  vaultwright diff --against origin/main --markdown"})
final class DiffCommand extends TargetCommand {
    @Option(
            names = "--against",
            paramLabel = "REVISION|FOLDER",
            description = "Compare with a git revision or another copy of the project, and not with the database.")
    @Nullable
    String against;

    @Option(names = "--rows", description = "Also count the keys whose history would differ, and name a few.")
    boolean rows;

    @Option(names = "--markdown", description = "Print a table for a pull request.")
    boolean markdown;

    record Result(boolean ok, List<Change> changes, List<History> histories) {}

    record Change(
            String effect,
            String file,
            String object,
            @Nullable String column,
            String change,
            List<String> downstream) {}

    record History(String model, String table, long changedKeys, long keys, List<String> examples, String obstacle) {}

    @Override
    boolean run() {
        Workspace workspace = workspace();
        ProjectFiles earlier = against == null ? null : earlier(against);
        List<ModelChange> changes = workspace.diff(targets, earlier);
        List<HistoryChange> histories = rows ? workspace.histories(changes, earlier) : List.of();
        boolean ok = changes.stream().noneMatch(change -> change.effect() == ModelChange.Effect.REFUSED);
        if (json) {
            JsonPrinter.print(
                    out(),
                    new Result(
                            ok,
                            changes.stream().map(DiffCommand::entry).toList(),
                            histories.stream().map(DiffCommand::entry).toList()));
        } else if (changes.isEmpty()) {
            out().println("No changes.");
        } else if (markdown) {
            printMarkdown(changes, histories);
        } else {
            changes.forEach(change -> out().println(Terminal.printable("%-8s  %s: %s"
                    .formatted(
                            EnumSpelling.of(change.effect()),
                            JsonPrinter.file(change.place().file()),
                            ChangeWording.withDownstream(change)))));
            histories.forEach(history -> out().println(Terminal.printable(ChangeWording.of(history))));
            out().println(ChangeWording.summary(changes));
        }
        return ok;
    }

    private ProjectFiles earlier(String named) {
        return ModelPaths.from(Project.SETTINGS_FILE, named)
                .map(this::path)
                .filter(folder -> Files.isRegularFile(folder.resolve(Project.SETTINGS_FILE)))
                .map(ProjectFiles::read)
                .orElseGet(() -> GitRevision.read(root(), named));
    }

    private void printMarkdown(List<ModelChange> changes, List<HistoryChange> histories) {
        out().println("**" + ChangeWording.summary(changes) + "**\n");
        out().println("| next update | file | change | downstream |\n|---|---|---|---|");
        for (ModelChange change : changes) {
            String effect = EnumSpelling.of(change.effect());
            out().println("| %s | %s | %s | %s |"
                    .formatted(
                            change.effect().compareTo(ModelChange.Effect.BREAKING) < 0 ? effect : "**" + effect + "**",
                            asText(JsonPrinter.file(change.place().file())),
                            asText(ChangeWording.of(change)),
                            asText(Wording.listed(change.downstream()))));
        }
        histories.forEach(history -> out().println("\n" + asText(ChangeWording.of(history))));
    }

    /** Nothing from a model or a key may become markup. An underscore inside a word is none. */
    private static String asText(String text) {
        return Terminal.printable(text)
                .replaceAll("[\\\\`*\\[\\]<>|&~#$@]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])", "\\\\$0");
    }

    private static Change entry(ModelChange change) {
        return new Change(
                EnumSpelling.of(change.effect()),
                JsonPrinter.file(change.place().file()),
                change.object(),
                change.column() == null ? null : change.column().text(),
                change.what(),
                change.downstream());
    }

    private static History entry(HistoryChange history) {
        return new History(
                JsonPrinter.file(history.table().file()),
                history.table().key().text(),
                history.changedKeys(),
                history.keys(),
                history.examples().stream().map(BusinessKey::label).toList(),
                history.obstacle());
    }
}
