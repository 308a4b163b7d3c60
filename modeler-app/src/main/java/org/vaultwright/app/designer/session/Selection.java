package org.vaultwright.app.designer.session;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.vaultwright.app.diagram.Wire;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CardId;

/** What the inspector shows. */
public sealed interface Selection {

    /**
     * Cards on the canvas of one file, by their layout keys; with none, the model itself. A calendar that was chosen
     * in the project tree stands in the settings file.
     */
    record Cards(Path file, List<Name> keys) implements Selection {}

    record OfWire(Path file, Wire wire) implements Selection {}

    record OfProject() implements Selection {}

    record OfConnection(Name name) implements Selection {}

    record OfEnvironment(Name name) implements Selection {}

    record OfGroup(Name name) implements Selection {}

    static Selection of(CardId card) {
        return new Cards(card.file(), List.of(card.key()));
    }

    static Selection ofModel(Path file) {
        return new Cards(file, List.of());
    }

    /** The object in which a place lies. */
    static Selection at(Place place) {
        Optional<Name> card = place.card();
        if (card.isPresent() || !place.file().equals(Project.SETTINGS_FILE)) {
            return new Cards(place.file(), card.stream().toList());
        }
        return place.object()
                .<Selection>map(name -> switch (place.keys().get(0)) {
                    case "connections" -> new OfConnection(name);
                    case "environments" -> new OfEnvironment(name);
                    case "groups" -> new OfGroup(name);
                    default -> new OfProject();
                })
                .orElseGet(OfProject::new);
    }

    /** The one selected card, if exactly one is. */
    default Optional<CardId> card() {
        return this instanceof Cards cards && cards.keys().size() == 1
                ? Optional.of(new CardId(cards.file(), cards.keys().get(0)))
                : Optional.empty();
    }

    /** Whether a change of this card is what the user is making: it is selected, or states the selected wire. */
    default boolean edits(CardId card) {
        return keysIn(card.file()).contains(card.key())
                || wireIn(card.file())
                        .filter(wire -> wire.to().equals(card.key()))
                        .isPresent();
    }

    default Optional<Wire> wireIn(Path file) {
        return this instanceof OfWire chosen && chosen.file().equals(file)
                ? Optional.of(chosen.wire())
                : Optional.empty();
    }

    /** The selected cards on the canvas of this file. */
    default List<Name> keysIn(Path file) {
        return this instanceof Cards cards && cards.file().equals(file) ? cards.keys() : List.of();
    }
}
