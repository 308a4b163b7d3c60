package org.vaultwright.core.edit;

import static java.util.Comparator.comparingInt;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.value.DeclaredKeys;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.source.SourceEvidence;
import org.vaultwright.core.source.TableName;

/** Reads off the keys that tables declare what the rows of each are about, and what they point to. */
final class DeclaredRoles {
    private final VaultModel model;
    private final List<SourceEvidence> sources;

    DeclaredRoles(VaultModel model, List<SourceEvidence> sources) {
        this.model = model;
        this.sources = sources;
    }

    /** By source. A relationship, and a detail of another table's rows, have no key of their own. */
    Map<Name, KeyRole> ownKeys() {
        Map<Name, KeyRole> keys = new HashMap<>();
        sources.forEach(source -> ownKey(source, Set.of()).ifPresent(key -> keys.put(source.source(), key)));
        return keys;
    }

    /** Its foreign keys in the order of their columns, less those to other columns than a hub's business keys. */
    List<KeyRole> foreignKeys(SourceEvidence source) {
        List<Name> columns = Named.names(source.profile().columns());
        return source.keys().foreign().stream()
                .sorted(comparingInt(key -> columns.indexOf(key.columns().get(0))))
                .flatMap(key -> pointedAt(source, key, Set.of()).stream())
                .distinct()
                .toList();
    }

    /** @param visited the sources on the way here, since tables can extend each other in a circle */
    private Optional<KeyRole> ownKey(SourceEvidence source, Set<Name> visited) {
        List<Name> primary = source.keys().primary();
        List<DeclaredKeys.Foreign> identifying = source.keys().foreign().stream()
                .filter(key -> primary.containsAll(key.columns()))
                .toList();
        Set<Name> way =
                Stream.concat(visited.stream(), Stream.of(source.source())).collect(toSet());
        // A table whose whole key is another's only says more about that one's rows.
        Optional<KeyRole> extended = identifying.stream()
                .filter(key -> key.columns().size() == primary.size() && !visited.contains(source.source()))
                .flatMap(key -> pointedAt(source, key, way).stream())
                .findFirst();
        if (extended.isPresent() || primary.isEmpty() || (!identifying.isEmpty() && !isPointedAt(source))) {
            return extended.map(key -> new KeyRole(key.columns(), key.thing(), key.thing()));
        }
        String thing = KeyGuesses.subjectOf(source.profile());
        return Optional.of(new KeyRole(primary, thing, thing));
    }

    private Optional<KeyRole> pointedAt(SourceEvidence from, DeclaredKeys.Foreign key, Set<Name> visited) {
        Optional<Source> target = model.sources().stream()
                .filter(candidate -> names(from, key, candidate))
                .findFirst();
        List<KeyRole> known =
                target.stream().flatMap(source -> keysOf(source, visited)).toList();
        String table = KeyGuesses.singular(key.table());
        return (known.isEmpty() ? Stream.of(new KeyRole(key.referenced(), table, table)) : known.stream())
                .filter(own -> Set.copyOf(own.columns()).equals(Set.copyOf(key.referenced())))
                .findFirst()
                .map(own -> new KeyRole(key.columnsFor(own.columns()), own.thing(), roleOf(key, own.thing())));
    }

    private static String roleOf(DeclaredKeys.Foreign key, String thing) {
        if (key.columns().size() == 1) {
            return KeyGuesses.roleOf(key.columns().get(0), key.referenced().get(0), thing);
        }
        // What is left of ship_from_country once the words of the key's own columns are taken out.
        List<String> plain = key.referenced().stream()
                .flatMap(column -> NewNames.words(column).stream())
                .toList();
        return key.columns().stream()
                .map(column -> NewNames.words(column).stream()
                        .filter(not(plain::contains))
                        .collect(joining("_")))
                .filter(not(String::isEmpty))
                .map(role -> NewNames.identifier(Name.of(role)).folded())
                .findFirst()
                .orElse(thing);
    }

    /** Those of the hubs that it feeds already, or else the one that it is about to feed. */
    private Stream<KeyRole> keysOf(Source source, Set<Name> visited) {
        List<KeyRole> fed = model.hubs().stream()
                .flatMap(hub -> hub.feeds().stream()
                        .filter(feed -> feed.source().equals(source.name()))
                        .map(feed -> new KeyRole(
                                feed.keys().isEmpty() ? hub.keyNames() : feed.keys(),
                                KeyGuesses.thingOf(hub),
                                KeyGuesses.thingOf(hub))))
                .toList();
        return fed.isEmpty()
                ? sources.stream()
                        .filter(each -> each.source().equals(source.name()))
                        .flatMap(each -> ownKey(each, visited).stream())
                : fed.stream();
    }

    private boolean isPointedAt(SourceEvidence target) {
        return Named.find(model.sources(), target.source())
                .filter(card -> sources.stream()
                        .anyMatch(from -> from.keys().foreign().stream().anyMatch(key -> names(from, key, card))))
                .isPresent();
    }

    private boolean names(SourceEvidence from, DeclaredKeys.Foreign key, Source target) {
        return TableName.means(target.table(), key.schema(), key.table())
                && Named.find(model.sources(), from.source())
                        .filter(card -> Objects.equals(card.connection(), target.connection()))
                        .isPresent();
    }
}
