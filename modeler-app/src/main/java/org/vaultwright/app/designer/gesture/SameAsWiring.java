package org.vaultwright.app.designer.gesture;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.vaultwright.app.designer.gesture.DropOutcome.Edit;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.IdentityMap;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.value.Name;

/** Same-as links, and the identity maps that take their hub and their roles from them. */
public record SameAsWiring(ModelCards modelCards) {
    /** The master is the end that is called so, or else the first. Empty unless the link has two ends on one hub. */
    public static Optional<IdentityMap> withLink(IdentityMap map, Link link) {
        return link.ends().stream()
                .sorted(comparing(end -> !end.name().folded().contains("master")))
                .collect(groupingBy(Link.End::hub, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(ends -> ends.size() > 1)
                .findFirst()
                .map(ends -> map.withHub(ends.get(0).hub())
                        .withLink(link.name())
                        .withMaster(ends.get(0).name())
                        .withDuplicate(ends.get(1).name()));
    }

    /** A hub brings its same-as link with it, if it has one. */
    public IdentityMap withHub(IdentityMap map, Name hub) {
        return modelCards.linkable().stream()
                .flatMap(canvasCard ->
                        canvasCard.card() instanceof Link link ? withLink(map, link).stream() : Stream.empty())
                .filter(each -> hub.equals(each.hub()))
                .findFirst()
                .orElseGet(
                        () -> map.withHub(hub).withLink(null).withMaster(null).withDuplicate(null));
    }

    /** For a map whose hub has none: adds a same-as link to that hub's vault, and gives it to the map. */
    public Optional<Edit> missingLink(IdentityMap map) {
        return modelCards
                .inReach(map.hub())
                .filter(hub -> hub.kind() == CardKind.HUB
                        && map.link() == null
                        && withHub(map, hub.name()).link() == null)
                .map(hub -> {
                    Link link = linkOn(hub.name());
                    Path vault = hub.id().file();
                    return new Edit(
                            "Make " + link.name() + " in " + vault,
                            project -> project.withModel(
                                            vault,
                                            project.model(vault).orElseThrow().withCard(link))
                                    .withModel(
                                            modelCards.file(),
                                            modelCards
                                                    .model()
                                                    .withCard(
                                                            withLink(map, link).orElseThrow())),
                            List.of(),
                            List.of(map.name()));
                });
    }

    /** A link between two keys of one hub, of which the first is the one that stays. */
    Link linkOn(Name hub) {
        return Link.BLANK
                .withName(CardDrafts.fresh(modelCards, CardKind.LINK, "sal_" + CardDrafts.subject(hub)))
                .withEnds(List.of(new Link.End(Name.of("master_hk"), hub), new Link.End(Name.of("duplicate_hk"), hub)));
    }
}
