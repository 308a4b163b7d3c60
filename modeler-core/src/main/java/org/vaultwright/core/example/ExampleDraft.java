package org.vaultwright.core.example;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.explain.BusinessKey;
import org.vaultwright.core.explain.Explanation;
import org.vaultwright.core.explain.InputHistory;
import org.vaultwright.core.model.Example;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.ValueText;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.IdentityMapTable;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Timeline;
import org.vaultwright.core.resolved.VaultTable;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.Rows;

/**
 * Makes an example of one key's history. Keys and values are replaced, and those that were equal stay equal, so the rules
 * decide as they did. Only truth values, and the times at which rows were loaded and took effect, are the real ones.
 */
public final class ExampleDraft {
    private static final LocalDate FIRST_DAY = LocalDate.of(2000, 1, 1);

    private final Scd2Table table;
    private final Explanation history;
    private final Map<String, Integer> keyNumbers = new HashMap<>();
    private final Map<String, Integer> valueNumbers = new HashMap<>();
    private final Map<Name, List<Example.Row>> given = new LinkedHashMap<>();

    public ExampleDraft(Scd2Table table, Explanation history) {
        this.table = table;
        this.history = history;
    }

    /**
     * Throws a {@link Failure} where the example wouldn't have the key's versions.
     *
     * @param run runs an example of the table's model
     */
    public Example named(Name name, Function<Example, ExampleResult> run) {
        history.lanes()
                .forEach(lane ->
                        add(Named.find(table.timeline().inputs(), lane.input()).orElseThrow(), lane));
        Optional.ofNullable(table.timeline().identityMap()).ifPresent(this::addMatches);
        Example example = Example.BLANK
                .withName(name)
                .withTable(table.name())
                .withGiven(given.entrySet().stream()
                        .map(rows -> new Example.Given(rows.getKey(), rows.getValue()))
                        .toList());
        // While it expects nothing, each of its rows is unexpected.
        ExampleResult built = run.apply(example);
        if (!built.error().isEmpty()) {
            throw new Failure("No example can be made of this key. " + built.error());
        }
        if (built.unexpected().size()
                != history.versions().size() + history.beforeMapping().size()) {
            throw new Failure(
                    "With its values replaced, this key would have another history. Write the example in the model's Examples tab.");
        }
        int from = built.columns().indexOf(table.span().from().name());
        return example.withExpect(built.unexpected().stream()
                .sorted(comparing(row -> Rows.text(row, from)))
                .map(row -> expected(built.columns(), row))
                .toList());
    }

    private void add(Timeline.Input input, InputHistory lane) {
        if (!(input.history() instanceof SatelliteTable satellite)) {
            throw new Failure(
                    "%s is a source query, whose rows an example can't give. Write the example in the model's Examples tab."
                            .formatted(input.name()));
        }
        for (InputHistory.Row row : lane.rows()) {
            Map<Name, String> values = new LinkedHashMap<>(
                    Map.of(satellite.loadDate().name(), row.loaded().toString()));
            values.putIfAbsent(input.effective().name(), row.effective().toString());
            for (InputHistory.Cell cell : row.cells()) {
                DataType type = Named.find(satellite.columns(), cell.column())
                        .orElseThrow()
                        .type();
                Optional.ofNullable(cell.value())
                        .ifPresent(value -> values.computeIfAbsent(cell.column(), column -> standIn(value, type)));
            }
            addRow(satellite, keyCells(row.key()), values);
        }
        for (InputHistory.Deletion deletion : lane.deletions()) {
            SatelliteTable status = requireNonNull(input.deletedBy());
            BiConsumer<Moment, String> change = (at, isDeleted) -> addRow(
                    status,
                    keyCells(deletion.key()),
                    new TreeMap<>(Map.of(
                            status.loadDate().name(), at.toString(), SatelliteTable.IS_DELETED.name(), isDeleted)));
            change.accept(deletion.from(), "true");
            Optional.ofNullable(deletion.to()).ifPresent(back -> change.accept(back, "false"));
        }
    }

    private void addMatches(IdentityMapTable map) {
        LinkTable link = map.sameAs().link();
        Map<Name, String> since = history.beforeMapping().stream()
                .flatMap(version -> Stream.ofNullable(version.to()))
                .max(Comparator.naturalOrder())
                .map(merged -> Map.of(link.conventions().loadDate().name(), merged.toString()))
                .orElse(Map.of());
        history.lanes().stream()
                .flatMap(lane -> lane.rows().stream())
                .map(InputHistory.Row::key)
                .distinct()
                .filter(not(history.durable()::equals))
                .forEach(duplicate -> addRow(
                        link,
                        List.of(
                                new Example.Cell(map.master().name(), parts(history.durable())),
                                new Example.Cell(map.duplicate().name(), parts(duplicate))),
                        since));
    }

    private void addRow(VaultTable of, List<Example.Cell> key, Map<Name, String> values) {
        Stream<Example.Cell> cells =
                values.entrySet().stream().map(value -> new Example.Cell(value.getKey(), List.of(value.getValue())));
        Example.Row row = new Example.Row(Stream.concat(key.stream(), cells).toList());
        List<Example.Row> rows = given.computeIfAbsent(of.name(), name -> new ArrayList<>());
        // Two inputs may share a status satellite.
        if (!rows.contains(row)) {
            rows.add(row);
        }
    }

    private List<Example.Cell> keyCells(BusinessKey key) {
        Iterator<String> parts = parts(key).iterator();
        BiFunction<Name, Integer, Example.Cell> take = (name, count) ->
                new Example.Cell(name, Stream.generate(parts::next).limit(count).toList());
        List<Example.Cell> cells = new ArrayList<>();
        if (table.timeline().parent() instanceof LinkTable link) {
            link.ends()
                    .forEach(end -> cells.add(
                            take.apply(end.name(), end.hub().businessKeys().size())));
            link.dependentKeys().forEach(column -> cells.add(take.apply(column.name(), 1)));
        } else {
            ((HubTable) table.timeline().parent())
                    .businessKeys()
                    .forEach(column -> cells.add(take.apply(column.name(), 1)));
        }
        return cells;
    }

    private List<String> parts(BusinessKey key) {
        if (key.parts().isEmpty()) {
            throw new Failure("The vault has no business key for " + key.hash() + ", so an example can't name it.");
        }
        return key.parts().stream()
                .map(part -> part.isEmpty() ? "" : String.valueOf(numberOf(part, keyNumbers)))
                .toList();
    }

    private String standIn(String value, DataType type) {
        if (type.equals(DataType.BOOLEAN) || value.isEmpty()) {
            return value;
        }
        int number = numberOf(value, valueNumbers);
        // Text may be cast by a calculation, so it keeps its look.
        DataType look = type.equals(DataType.TEXT) ? ValueText.typeOf(List.of(value)) : type;
        if (look.isTime()) {
            return FIRST_DAY.plusDays(number).toString();
        }
        return look.isNumber()
                ? String.valueOf(number)
                : value.contains("@") ? "person" + number + "@example.com" : "value" + number;
    }

    private static int numberOf(String text, Map<String, Integer> numbers) {
        numbers.putIfAbsent(text, numbers.size() + 1);
        return requireNonNull(numbers.get(text));
    }

    /** All but the record source, and a hash key that business keys or nothing can stand for. */
    private Example.Row expected(List<Name> columns, List<@Nullable String> row) {
        boolean needsHash = table.businessKeys().isEmpty() && table.timeline().parent() instanceof HubTable;
        return new Example.Row(IntStream.range(0, columns.size())
                .filter(index -> row.get(index) != null
                        && !columns.get(index).equals(table.recordSource().name()))
                .filter(index ->
                        needsHash || !columns.get(index).equals(table.hashKey().name()))
                .mapToObj(index -> new Example.Cell(columns.get(index), List.of(Rows.text(row, index))))
                .toList());
    }
}
