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
import org.vaultwright.core.model.DataType;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.source.SourceProfile;
import org.vaultwright.core.source.SourceProfile.ColumnProfile;

/** Reads off the names and counts of sources' columns which of them are keys, and of what. */
final class KeyGuesses {
    /**
     * A column that identifies a thing, such as a customer.
     *
     * @param role what the column calls it, as in {@code billed_customer}
     */
    record KeyGuess(Name column, String thing, String role) {}

    private static final Set<String> SURE_SUFFIXES = Set.of("id", "key", "uuid");
    private static final Set<String> LIKELY_SUFFIXES = Set.of("no", "nr", "num", "number", "code");
    private static final Set<String> BOOKKEEPING =
            Set.of("batch", "run", "load", "extract", "job", "row", "record", "etl");
    private static final Pattern POSITION =
            Pattern.compile("(.*_)?(line|seq|sequence|position|pos)(_(no|nr|num|number))?");

    private final Map<Name, KeyGuess> own = new HashMap<>();

    /** By the column that holds their keys, for all but a bare {@code id}. */
    private final Map<String, String> things = new HashMap<>();

    private final List<ForeignKey> declared;

    KeyGuesses(List<Hub> hubs, List<SourceProfile> profiles, List<ForeignKey> declared) {
        this.declared = declared;
        hubs.stream()
                .filter(hub -> hub.businessKeys().size() == 1)
                .forEach(hub -> know(hub.businessKeys().get(0), thingOf(hub)));
        for (SourceProfile profile : profiles) {
            ownColumn(profile).ifPresent(column -> {
                String stem = stem(column).orElse("");
                String thing = things.getOrDefault(snake(column), stem.isEmpty() ? subjectOf(profile) : stem);
                own.put(profile.source(), new KeyGuess(column, thing, thing));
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

    private static String singular(Name table) {
        return snake(table).replaceFirst("ies$", "y").replaceFirst("(?<=ss|x|ch|sh)es$|(?<![siu])s$", "");
    }

    /** The source's own key, if it has one, and then the keys of the other things that its rows name. */
    List<KeyGuess> of(SourceProfile profile) {
        Optional<KeyGuess> first = Optional.ofNullable(own.get(profile.source()));
        Stream<KeyGuess> others = candidates(profile)
                .map(ColumnProfile::name)
                .filter(column ->
                        first.filter(key -> key.column().equals(column)).isEmpty())
                .flatMap(column -> declared(profile.source(), column).or(() -> foreign(column)).stream());
        return Stream.concat(first.stream(), others).toList();
    }

    boolean hasOwnKey(SourceProfile profile) {
        return own.containsKey(profile.source());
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

    /** Only where the other table is known to be about one thing, which one with a key of several columns isn't. */
    private Optional<KeyGuess> declared(Name source, Name column) {
        return declared.stream()
                .filter(key -> key.source().equals(source) && key.column().equals(column))
                .map(key -> Optional.ofNullable(own.get(key.table()))
                        .map(KeyGuess::thing)
                        .orElse(singular(key.table())))
                .filter(things::containsValue)
                .findFirst()
                .map(thing -> new KeyGuess(
                        column,
                        thing,
                        thing.equals(things.get(snake(column)))
                                ? thing
                                : stem(column).filter(not(String::isEmpty)).orElse(snake(column))));
    }

    private Optional<KeyGuess> foreign(Name column) {
        String name = snake(column);
        Optional<String> role = stem(column).filter(not(String::isEmpty));
        boolean isSure = SURE_SUFFIXES.stream().anyMatch(suffix -> name.endsWith("_" + suffix));
        return things.keySet().stream()
                .filter(known -> name.equals(known) || name.endsWith("_" + known))
                .max(comparing(String::length))
                .map(things::get)
                .or(() -> role.filter(stem -> isSure || things.containsValue(stem)))
                .map(thing -> new KeyGuess(
                        column,
                        thing,
                        name.equals(thing + "_id") || things.containsKey(name) ? thing : role.orElse(name)));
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
