package org.vaultwright.core.resolved;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.NearestName;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.Refers;
import org.vaultwright.core.model.shape.RecordComponents;
import org.vaultwright.core.model.value.ColumnRef;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.QualifiedNames;
import org.vaultwright.core.model.value.RefMarks;

/** Looks names up, and keeps a finding for each one that leads nowhere. */
public final class NameLookups {
    private static final int MOST_NAMES_LISTED = 8;

    private final List<Finding> findings = new ArrayList<>();

    public void add(Finding finding) {
        findings.add(finding);
    }

    public List<Finding> findings() {
        return findings.stream().distinct().toList();
    }

    public <T extends Named> Optional<T> find(@Nullable Name name, Place place, String what, Collection<T> known) {
        return find(name, place, what, known, List.of());
    }

    /**
     * Finds what a setting names.
     *
     * @param declared cards that exist even if they did not resolve; they have findings of their own
     */
    public <T extends Named> Optional<T> find(
            @Nullable Name name, Place place, String what, Collection<T> known, Collection<? extends Named> declared) {
        if (name == null || name.equals(Name.EMPTY)) {
            missing(place, what);
            return Optional.empty();
        }
        Optional<T> found = meant(name, place, known);
        if (found.isEmpty() && Named.find(declared, name).isEmpty()) {
            unknown(name, place, what, Named.names(known));
        }
        return found;
    }

    /** Finds the card that one of a record's settings {@link Refers} to. {@code place} is the record's. */
    public <T extends Named> Optional<T> referred(Record owner, String setting, Place place, Collection<T> known) {
        return referred(owner, setting, place, known, List.of());
    }

    public <T extends Named> Optional<T> referred(
            Record owner, String setting, Place place, Collection<T> known, Collection<? extends Named> declared) {
        RecordComponent component = RecordComponents.named(owner, setting);
        String what = Stream.of(component.getAnnotation(Refers.class).to())
                .map(CardKind::label)
                .collect(joining(" or "));
        return find((Name) RecordComponents.value(owner, component), place.at(setting), what, known, declared);
    }

    /** As {@link #find}, for a setting that may be left out. */
    public <T extends Named> Optional<T> findIfSet(
            @Nullable Name name, Place place, String what, Collection<T> known, Collection<? extends Named> declared) {
        return name == null ? Optional.empty() : find(name, place, what, known, declared);
    }

    /** Finds each name of a sequence. */
    public <T extends Named> List<T> findAll(
            List<Name> names, Place place, String what, Collection<T> known, Collection<? extends Named> declared) {
        return each(names, place, (name, at) -> find(name, at, what, known, declared));
    }

    /** Resolves each element of a sequence at its own place, and keeps those that resolve. */
    public static <E, T> List<T> each(List<E> elements, Place place, BiFunction<E, Place, Optional<T>> resolve) {
        return IntStream.range(0, elements.size())
                .mapToObj(i -> resolve.apply(elements.get(i), place.at(i)))
                .flatMap(Optional::stream)
                .toList();
    }

    public record Found<T>(T owner, Column column) {}

    /** Finds what {@code table.column} names. */
    public <T extends Named> Optional<Found<T>> column(
            Name text,
            Place place,
            String what,
            List<T> owners,
            Function<T, List<Column>> columns,
            Collection<? extends Named> declared) {
        Optional<ColumnRef> ref = ColumnRef.parse(text.text());
        Optional<T> owner = ref.flatMap(named -> meant(named.table(), place, owners));
        Optional<Found<T>> found = owner.flatMap(table ->
                Named.find(columns.apply(table), ref.orElseThrow().column()).map(column -> new Found<>(table, column)));
        if (ref.isEmpty()) {
            add(Finding.error(
                    "MO003",
                    place,
                    "%s names the column '%s' without its table. Write it as table.column.",
                    subject(place),
                    text));
        } else if (found.isEmpty()
                && (owner.isPresent() || Named.find(declared, ref.get().table()).isEmpty())) {
            unknown(
                    text,
                    place,
                    what,
                    owner.map(List::of).orElse(owners).stream()
                            .flatMap(table -> columns.apply(table).stream()
                                    .map(column -> table.name().plus("." + column.name())))
                            .toList());
        }
        return found;
    }

    /** Finds the relations that a user's query names. */
    public Optional<UserSql> sql(
            String text, Place place, List<RefTarget> known, Collection<? extends Named> declared) {
        if (text.isBlank()) {
            missing(place, "query");
            return Optional.empty();
        }
        List<Name> names = RefMarks.in(text);
        List<RefTarget> refs = new ArrayList<>();
        for (Name name : names) {
            meant(name, place, known).ifPresentOrElse(refs::add, () -> {
                if (Named.find(declared, name).isEmpty()) {
                    add(Finding.error(
                            "MO004",
                            place,
                            "%s reads ref('%s'), and there is no such table or view. %s",
                            subject(place),
                            name,
                            hint(name, Named.names(known))));
                }
            });
        }
        return refs.size() == names.size() ? Optional.of(new UserSql(text, refs)) : Optional.empty();
    }

    public List<ResolvedCardTest> tests(
            Path file, Model model, List<RefTarget> known, Collection<? extends Named> declared) {
        return model.tests().stream()
                .flatMap(test -> sql(test.sql(), Place.of(file).at("tests").at(test.name()), known, declared)
                        .map(sql -> new ResolvedCardTest(test.name(), sql))
                        .stream())
                .toList();
    }

    public void missing(Place place, String what) {
        String setting = place.keys().stream()
                .filter(key -> !key.chars().allMatch(Character::isDigit))
                .reduce("", (first, last) -> last);
        add(Finding.error("MO001", place, "%s has no %s. Set '%s'.", subject(place), what, setting));
    }

    public void unknown(Name name, Place place, String what, List<Name> known) {
        Finding finding = Finding.error(
                "MO002",
                place,
                "%s names '%s', and there is no such %s. %s",
                subject(place),
                name,
                what,
                hint(name, known));
        add(finding.suggestingNearest(name, known));
    }

    /** A table of the model itself goes before others of its name. Among those, only {@code model.table} can choose. */
    private <T extends Named> Optional<T> meant(Name name, Place place, Collection<T> known) {
        Optional<T> first = Named.find(known, name);
        if (first.isEmpty()) {
            Name bare = QualifiedNames.bare(name);
            return known.stream()
                    .filter(each -> each.name().equals(bare))
                    .filter(each -> fileOf(each)
                            .filter(file -> QualifiedNames.of(file, bare).equals(name))
                            .isPresent())
                    .findFirst();
        }
        Optional<Path> home = fileOf(first.get()).filter(not(place.file()::equals));
        if (home.isEmpty()) {
            return first;
        }
        Map<Path, T> namesakes = new LinkedHashMap<>();
        for (T each : known) {
            if (each.name().equals(name)) {
                namesakes.putIfAbsent(fileOf(each).orElseThrow(), each);
            }
        }
        if (namesakes.containsKey(place.file())) {
            return Optional.of(namesakes.get(place.file()));
        }
        namesakes.keySet().removeIf(file -> !Layer.of(file).equals(Layer.of(home.get())));
        if (namesakes.size() > 1) {
            add(Finding.error(
                    "MO008",
                    place,
                    "%s names '%s', which several models have. Write %s.",
                    subject(place),
                    name,
                    namesakes.keySet().stream()
                            .map(file -> QualifiedNames.of(file, name).text())
                            .collect(joining(" or "))));
        }
        return first;
    }

    private static Optional<Path> fileOf(Named named) {
        Named card = named instanceof RefTarget relation
                ? relation.table()
                : named instanceof Timeline.Input input ? input.history() : named;
        return card instanceof ResolvedCard found ? Optional.of(found.home().file()) : Optional.empty();
    }

    private static String hint(Name name, List<Name> known) {
        return NearestName.hint(name, known, MOST_NAMES_LISTED).orElse("Add one first.");
    }

    private static String subject(Place place) {
        boolean ofTheModel = place.keys().size() < 2
                || List.of("linked", "defaults", "uses", "vault")
                        .contains(place.keys().get(0));
        return ofTheModel ? "The model" : place.keys().get(1);
    }
}
