package org.vaultwright.app.cli;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.example.ExampleResult;
import org.vaultwright.core.model.value.Name;
import picocli.CommandLine.Command;

@Command(
        name = "test",
        description = "Run the models' examples in a scratch database. It needs no source and no secret.",
        footer = {"  vaultwright test", "  vaultwright test retail.hbv --env ci"})
final class TestCommand extends TargetCommand {
    record Result(boolean ok, List<Entry> examples) {}

    record Entry(
            String model,
            String example,
            boolean passed,
            String error,
            List<String> columns,
            List<List<@Nullable String>> missing,
            List<List<@Nullable String>> unexpected) {}

    @Override
    boolean run() {
        List<ExampleResult> results = workspace().test(targets);
        List<ExampleResult> failed =
                results.stream().filter(not(ExampleResult::passed)).toList();
        if (json) {
            JsonPrinter.print(
                    out(),
                    new Result(
                            failed.isEmpty(),
                            results.stream().map(TestCommand::entry).toList()));
        } else {
            failed.forEach(this::print);
            out().println(
                            results.isEmpty()
                                    ? "The models have no examples."
                                    : "%s of %s passed."
                                            .formatted(
                                                    Wording.number(results.size() - failed.size()),
                                                    Wording.count(results.size(), "example")));
        }
        return failed.isEmpty();
    }

    private void print(ExampleResult result) {
        out().println(Terminal.printable("%s: %s failed. %s"
                        .formatted(JsonPrinter.file(result.place().file()), result.name(), result.error()))
                .strip());
        if (result.error().isEmpty()) {
            TextTable table = new TextTable(
                    out(),
                    Stream.concat(Stream.of("row"), result.columns().stream().map(Name::text))
                            .toList());
            result.missing().forEach(row -> table.add(marked("missing", row)));
            result.unexpected().forEach(row -> table.add(marked("unexpected", row)));
            table.flush();
        }
        out().println();
    }

    private static List<@Nullable String> marked(String word, List<@Nullable String> row) {
        List<@Nullable String> cells = new ArrayList<>(row);
        cells.add(0, word);
        return cells;
    }

    private static Entry entry(ExampleResult result) {
        return new Entry(
                JsonPrinter.file(result.place().file()),
                result.name().text(),
                result.passed(),
                result.error(),
                result.columns().stream().map(Name::text).toList(),
                result.missing(),
                result.unexpected());
    }
}
