package org.vaultwright.core.edit;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.vaultwright.core.model.Mapping;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.Scd2Input;
import org.vaultwright.core.model.value.ColumnRef;
import org.vaultwright.core.model.value.Name;

/** Maps the attributes that an SCD2 table doesn't map yet, pairing those with like names. It changes no mapping. */
public final class MappingSuggestions {
    private static final Map<String, String> ABBREVIATIONS = Map.of(
            "addr",
            "address",
            "no",
            "number",
            "nr",
            "number",
            "num",
            "number",
            "tel",
            "phone",
            "telephone",
            "phone",
            "dt",
            "date",
            "amt",
            "amount",
            "qty",
            "quantity",
            "desc",
            "description");

    /** Last words that add nothing: an email address is an email. */
    private static final List<String> FILLERS = List.of("address", "number", "text", "value");

    /** The columns that feed one target. */
    private record Target(List<Mapping> existing, List<ColumnRef> suggested) {
        Stream<ColumnRef> columns() {
            return Stream.concat(
                    existing.stream()
                            .flatMap(mapping -> ColumnRef.parse(mapping.from().text()).stream()),
                    suggested.stream());
        }

        boolean takes(ColumnRef column, BiPredicate<String, String> alike) {
            return columns().noneMatch(other -> other.table().equals(column.table()))
                    && Stream.concat(
                                    existing.stream().map(Mapping::target),
                                    columns().map(ColumnRef::column))
                            .anyMatch(name -> alike.test(meaning(name), meaning(column.column())));
        }
    }

    private MappingSuggestions() {}

    /** Looks at the inputs for which attributes are given, in the table's order. */
    public static Scd2 suggest(Scd2 table, Map<Name, List<Name>> attributes) {
        List<Target> targets = new ArrayList<>();
        table.mappings().stream()
                .collect(Collectors.groupingBy(Mapping::target, LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(mappings -> targets.add(new Target(mappings, new ArrayList<>())));
        Set<ColumnRef> mapped = targets.stream().flatMap(Target::columns).collect(Collectors.toSet());
        for (Scd2Input input : table.inputs()) {
            List<ColumnRef> open = attributes.getOrDefault(input.name(), List.of()).stream()
                    .map(attribute -> new ColumnRef(input.name(), attribute))
                    .filter(not(mapped::contains))
                    .toList();
            // Equal names pair first, so that a merely like one can't take their place.
            open = unpaired(open, targets, String::equals);
            open = unpaired(
                    open,
                    targets,
                    (one, other) -> FILLERS.stream()
                            .anyMatch(filler -> one.equals(other + filler) || other.equals(one + filler)));
            open.forEach(column -> targets.add(new Target(List.of(), new ArrayList<>(List.of(column)))));
        }
        Set<Name> taken = new HashSet<>(ColumnChange.columnsOf(table));
        List<Mapping> mappings = new ArrayList<>(table.mappings());
        targets.forEach(target -> mappings.addAll(rows(target, taken)));
        return table.withMappings(List.copyOf(mappings));
    }

    private static List<ColumnRef> unpaired(
            List<ColumnRef> columns, List<Target> targets, BiPredicate<String, String> alike) {
        List<ColumnRef> rest = new ArrayList<>();
        for (ColumnRef column : columns) {
            targets.stream()
                    .filter(target -> target.takes(column, alike))
                    .findFirst()
                    .map(Target::suggested)
                    .orElse(rest)
                    .add(column);
        }
        return rest;
    }

    /** A shared new target is ranked in the inputs' order. An old one gets ranks only if it has them, since partial ranks are refused. */
    private static List<Mapping> rows(Target target, Set<Name> taken) {
        boolean isNew = target.existing().isEmpty();
        Name name = isNew
                ? NewNames.claim(
                        target.columns()
                                .map(ColumnRef::column)
                                .min(comparing(column -> column.text().length()))
                                .orElseThrow(),
                        taken)
                : target.existing().get(0).target();
        int rank = target.existing().stream()
                .map(Mapping::rank)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(0);
        boolean isRanked = isNew ? target.suggested().size() > 1 : rank > 0;
        List<Mapping> rows = new ArrayList<>();
        for (ColumnRef column : target.suggested()) {
            rank++;
            rows.add(Mapping.BLANK
                    .withTarget(name)
                    .withFrom(Name.of(column.toString()))
                    .withRank(isRanked ? rank : null));
        }
        return rows;
    }

    private static String meaning(Name name) {
        return NewNames.words(name).stream()
                .map(word -> ABBREVIATIONS.getOrDefault(word, word))
                .collect(joining());
    }
}
