package org.vaultwright.core.edit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.vaultwright.core.model.Attribute;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.StandardColumns;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** Gives a source's columns a place in its satellite. */
public final class NewColumns {
    private NewColumns() {}

    /**
     * The vault with these columns as attributes of the source's first descriptive satellite, or of a new one on the first
     * table that it feeds. Empty if it feeds neither a hub nor a link.
     */
    public static Optional<VaultModel> stored(VaultModel vault, Name source, List<Name> columns) {
        return vault.satellites().stream()
                .filter(satellite -> source.equals(satellite.source())
                        && !satellite.attributes().isEmpty())
                .findFirst()
                .or(() -> firstFed(vault, source)
                        .map(parent -> Satellite.BLANK
                                .withParent(parent)
                                .withSource(source)
                                .withName(NewNames.claim(
                                        Name.of("sat_" + KeyGuesses.singular(source)),
                                        vault.cards().stream()
                                                .map(Card::layoutKey)
                                                .collect(Collectors.toCollection(HashSet::new))))))
                .map(satellite -> (VaultModel) vault.withCard(addedTo(satellite, columns, vault)));
    }

    /** A column whose name the satellite can't have gets another. */
    static Satellite addedTo(Satellite satellite, List<Name> columns, VaultModel vault) {
        StandardColumns standard = vault.columns();
        Set<Name> taken = new HashSet<>(List.of(
                standard.loadDate(),
                standard.recordSource(),
                standard.hashDiff(),
                StandardColumns.RUN_ID,
                requireNonNull(satellite.parent()).without("hub_", "lnk_").plus("_hk"),
                Name.of("load_end_ts"),
                Name.of("is_current")));
        Stream.of(satellite.attributes(), satellite.extras()).map(Named::names).forEach(taken::addAll);
        List<Attribute> attributes = new ArrayList<>(satellite.attributes());
        for (Name column : columns) {
            Name name = NewNames.claim(NewNames.identifier(column), taken);
            attributes.add(Attribute.of(name).withFrom(name.equals(column) ? null : column));
        }
        return satellite.withAttributes(List.copyOf(attributes));
    }

    private static Optional<Name> firstFed(VaultModel vault, Name source) {
        return Stream.concat(
                        vault.hubs().stream()
                                .filter(hub -> hub.feeds().stream()
                                        .anyMatch(feed -> feed.source().equals(source)))
                                .map(Hub::name),
                        vault.links().stream()
                                .filter(link -> link.feeds().stream()
                                        .anyMatch(feed -> feed.source().equals(source)))
                                .map(Link::name))
                .findFirst();
    }
}
