package org.vaultwright.core.finding;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.value.Name;

/**
 * A spot in one of the project's files.
 *
 * @param keys the way down from the top of the file: mapping keys, and positions from 0 in sequences
 */
public record Place(Path file, List<String> keys) {
    public static Place of(Path file) {
        return new Place(file, List.of());
    }

    public static Place of(Path file, Card card) {
        return of(file).at(card.cardKind().section()).at(card.name());
    }

    public Place at(String key) {
        // Reading a file comes here for every value, so no stream.
        String[] longer = keys.toArray(new String[keys.size() + 1]);
        longer[keys.size()] = key;
        return new Place(file, List.of(longer));
    }

    public Place at(Name key) {
        return at(key.text());
    }

    public Place at(int position) {
        return at(String.valueOf(position));
    }

    /** The name of the table, source, connection or other object in which it lies. */
    public Optional<Name> object() {
        return keys.stream().skip(1).findFirst().map(Name::of);
    }

    /** The layout key of the card on which it lies. */
    public Optional<Name> card() {
        return object().flatMap(name -> Stream.of(CardKind.values())
                .filter(kind -> kind.section().equals(keys.get(0)))
                .findFirst()
                .map(kind -> kind.layoutKey(name)));
    }
}
