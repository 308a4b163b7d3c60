package org.vaultwright.core.edit;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.DeclaredKeys;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.source.SourceEvidence;
import org.vaultwright.core.source.SourceProfile;
import org.vaultwright.core.source.SourceProfile.ColumnProfile;

/** Reads off the names, counts and values of sources' columns which of them are keys, and of what. */
final class KeyGuesses {
    /** Of a column's values, this share must be found among a source's keys. Some may be mistyped, or gone. */
    private static final double SHARE_FOUND = 0.9;

    private static final Set<String> SURE_SUFFIXES = Set.of("id", "key", "uuid");
    private static final Set<String> LIKELY_SUFFIXES = Set.of("no", "nr", "num", "number", "code");
    private static final Set<String> BOOKKEEPING =
            Set.of("batch", "run", "load", "extract", "job", "row", "record", "etl");
    private static final Pattern POSITION =
            Pattern.compile("(.*_)?(line|seq|sequence|position|pos)(_(no|nr|num|number))?");

    private final Map<Name, KeyRole> own = new HashMap<>();

    /** By the column that holds their keys, for all but a bare {@code id}. */
    private final Map<String, String> things = new HashMap<>();

    private final List<SourceEvidence> sources;

    /** {@code known} has what the rows of some sources are about, where that needs no guess. */
    KeyGuesses(List<Hub> hubs, List<SourceEvidence> sources, Map<Name, KeyRole> known) {
        this.sources = sources;
        own.putAll(known);
        hubs.stream()
                .filter(hub -> hub.keyNames().size() == 1)
                .forEach(hub -> know(hub.keyNames().get(0), thingOf(hub)));
        for (SourceProfile profile : sources.stream()
                .filter(source -> source.keys().equals(DeclaredKeys.NONE))
                .map(SourceEvidence::profile)
                .toList()) {
            ownColumn(profile).ifPresent(column -> {
                String stem = stem(column).orElse("");
                String thing = things.getOrDefault(snake(column), stem.isEmpty() ? subjectOf(profile) : stem);
                own.put(profile.source(), new KeyRole(column, thing, thing));
                know(column, thing);
            });
        }
    }

    static String thingOf(Hub hub) {
        return hub.name().without("hub_").folded();
    }

    /** What one row of the source is: {@code customer} for {@code Customers}. */
    static String subjectOf(SourceProfile profile) {
        return singular(profile.source());
    }

    static String singular(Name table) {
        return snake(table).replaceFirst("ies$", "y").replaceFirst("(?<=ss|x|ch|sh)es$|(?<![siu])s$", "");
    }

    Optional<KeyRole> ownKey(Name source) {
        return Optional.ofNullable(own.get(source));
    }

    /** The keys of the other things that its rows name, in the columns that aren't accounted for. */
    List<KeyRole> otherKeys(SourceEvidence source, List<Name> taken) {
        return candidates(source.profile())
                .map(ColumnProfile::name)
                .filter(not(taken::contains))
                .flatMap(column ->
                        byName(column)
                                .or(() -> byValues(source, column))
                                .or(() -> ofUnknownThing(source, column))
                                .stream())
                .toList();
    }

    /** What a foreign key calls the thing that it points to. */
    static String roleOf(Name column, Name referenced, String thing) {
        String name = snake(column);
        return name.equals(snake(referenced))
                ? thing
                : stem(column).filter(not(String::isEmpty)).orElse(name);
    }

    /** Columns such as {@code line_no}, which tell apart the rows of one relationship. */
    static List<Name> positions(SourceProfile profile) {
        return profile.columns().stream()
                .filter(column -> mayBeKey(column) && isPosition(column.name()))
                .map(ColumnProfile::name)
                .toList();
    }

    private void know(Name column, String thing) {
        if (!stem(column).equals(Optional.of(""))) {
            things.putIfAbsent(snake(column), thing);
        }
        things.putIfAbsent(thing + "_id", thing);
    }

    private Optional<KeyRole> byName(Name column) {
        String name = snake(column);
        return things.keySet().stream()
                .filter(known -> name.equals(known) || name.endsWith("_" + known))
                .max(comparing(String::length))
                .map(things::get)
                .or(() -> stem(column).filter(things::containsValue))
                .map(thing -> named(column, thing));
    }

    /** Only where the values are those of one thing's keys, and of no other's. */
    private Optional<KeyRole> byValues(SourceEvidence source, Name column) {
        Set<String> values = source.values().getOrDefault(column, Set.of());
        List<String> holders = sources.stream()
                .flatMap(other -> ownKey(other.source())
                        .filter(key -> key.columns().size() == 1
                                && holds(other, key.columns().get(0), values))
                        .stream())
                .map(KeyRole::thing)
                .distinct()
                .toList();
        return holders.size() == 1 ? Optional.of(named(column, holders.get(0))) : Optional.empty();
    }

    /** Of a long source only the first keys are at hand, and as many fewer can be found. */
    private static boolean holds(SourceEvidence source, Name key, Set<String> values) {
        long found = values.stream()
                .filter(source.values().getOrDefault(key, Set.of())::contains)
                .count();
        double atHand = Math.min(
                1, (double) SourceEvidence.ROWS_COMPARED / source.profile().rows());
        return found > 1 && found >= SHARE_FOUND * atHand * values.size();
    }

    /** A table that declares keys would have declared this one too. */
    private Optional<KeyRole> ofUnknownThing(SourceEvidence source, Name column) {
        boolean isSure = source.keys().equals(DeclaredKeys.NONE)
                && SURE_SUFFIXES.stream().anyMatch(suffix -> snake(column).endsWith("_" + suffix));
        return stem(column).filter(stem -> isSure && !stem.isEmpty()).map(thing -> named(column, thing));
    }

    private KeyRole named(Name column, String thing) {
        String name = snake(column);
        return new KeyRole(
                column,
                thing,
                name.equals(thing + "_id") || things.containsKey(name)
                        ? thing
                        : stem(column).filter(not(String::isEmpty)).orElse(name));
    }

    /** A key named after the source needn't be unique, since the source may hold several deliveries. */
    private static Optional<Name> ownColumn(SourceProfile profile) {
        String subject = "_" + subjectOf(profile);
        Predicate<ColumnProfile> unique = column -> column.nulls() == 0 && column.distinct() == profile.rows();
        return candidates(profile)
                .filter(column -> stem(column.name())
                        .filter(stem -> !stem.isEmpty() && subject.endsWith("_" + stem))
                        .isPresent())
                .findFirst()
                .or(() -> candidates(profile)
                        .filter(column -> snake(column.name()).equals("id"))
                        .findFirst())
                .or(() -> candidates(profile)
                        .filter(unique)
                        .filter(column -> stem(column.name()).isPresent())
                        .findFirst())
                .or(() -> candidates(profile).limit(1).filter(unique).findFirst())
                .map(ColumnProfile::name);
    }

    private static Stream<ColumnProfile> candidates(SourceProfile profile) {
        return profile.columns().stream()
                .filter(column -> mayBeKey(column)
                        && !isPosition(column.name())
                        && stem(column.name()).filter(BOOKKEEPING::contains).isEmpty());
    }

    private static boolean mayBeKey(ColumnProfile column) {
        return column.type().equals(DataType.TEXT)
                || column.type().equals(DataType.INTEGER)
                || (column.type().kind() == DataType.Kind.DECIMAL
                        && column.type().scale() == 0);
    }

    private static boolean isPosition(Name column) {
        return POSITION.matcher(snake(column)).matches();
    }

    /** {@code customer} for {@code CustomerID}; empty text for {@code id}; nothing if it isn't named like a key. */
    private static Optional<String> stem(Name column) {
        String name = snake(column);
        int last = name.lastIndexOf('_');
        String suffix = name.substring(last + 1);
        return SURE_SUFFIXES.contains(suffix) || LIKELY_SUFFIXES.contains(suffix)
                ? Optional.of(name.substring(0, Math.max(0, last)))
                : Optional.empty();
    }

    private static String snake(Name name) {
        return NewNames.identifier(Name.of(String.join("_", NewNames.words(name))))
                .folded();
    }
}
