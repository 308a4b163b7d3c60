package org.vaultwright.app.designer.gesture;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.vaultwright.app.designer.gesture.DropOutcome.Edit;
import org.vaultwright.app.diagram.CanvasCard;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.app.diagram.Wire;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.model.Attribute;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.TableOptions;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.Column;

/** Drafts satellites from columns. */
record NewSatellites(ModelCards modelCards) {
    private static final String LABEL = "Add satellite";

    /** With the columns that nothing reads yet. */
    Edit of(Source source) {
        Stream<Name> read = modelCards.canvasCards().stream()
                .flatMap(canvasCard -> canvasCard.columns().stream())
                .flatMap(column -> column.origins().stream())
                .filter(origin -> origin.card().key().equals(source.layoutKey()))
                .map(Column.Origin::column);
        Stream<Name> bookkeeping =
                Arrays.asList(
                                source.loadDate().column(),
                                source.orderBy(),
                                source.recordSource().column())
                        .stream()
                        .filter(Objects::nonNull);
        Stream<Name> keys = parentOf(source).stream().flatMap(parent -> modelCards.columnsShown(parent).stream());
        Set<Name> taken =
                Stream.of(read, bookkeeping, keys).flatMap(names -> names).collect(toSet());
        return of(
                source,
                Named.names(modelCards.columnsOf(source)).stream()
                        .filter(not(taken::contains))
                        .toList());
    }

    Edit of(Source source, List<Name> columns) {
        return Edit.putting(LABEL, modelCards, draft(source, parentOf(source), columns));
    }

    Edit on(CanvasCard parent, Source source, List<Name> columns) {
        return Edit.putting(
                "Add a satellite with " + Wording.listed(columns),
                modelCards,
                draft(source, Optional.of(parent), columns));
    }

    /** The new one has the parent, the source and the keys of the old, and none of its history. */
    Edit splitFrom(Satellite old, List<Name> columns) {
        UnaryOperator<List<Attribute>> chosen = attributes -> attributes.stream()
                .filter(attribute ->
                        columns.contains(attribute.name()) || old.activeKeys().contains(attribute.name()))
                .map(attribute -> attribute.withFormerly(List.of()))
                .toList();
        return Edit.putting(
                LABEL,
                modelCards,
                old.withName(CardDrafts.fresh(modelCards, CardKind.SATELLITE, old.name() + "_" + columns.get(0)))
                        .withDescription("")
                        .withOptions(TableOptions.BLANK)
                        .withAttributes(chosen.apply(old.attributes()))
                        .withExtras(chosen.apply(old.extras())));
    }

    /** Whether the source feeds a hub or a link, or has columns named like all of a hub's keys. */
    boolean hasKeyOf(Source source, CanvasCard parent) {
        return feeds(source, parent)
                || (parent.card() instanceof Hub hub
                        && !hub.keyNames().isEmpty()
                        && Named.names(modelCards.columnsOf(source)).containsAll(hub.keyNames()));
    }

    /** What the source is about: the hub that it is named after, else the link that it feeds, else any hub whose key it has. */
    private Optional<CanvasCard> parentOf(Source source) {
        return modelCards.canvasCards().stream()
                .filter(canvasCard -> canvasCard.kind() == CardKind.HUB || canvasCard.kind() == CardKind.LINK)
                .filter(canvasCard -> hasKeyOf(source, canvasCard))
                .min(Comparator.<CanvasCard, Boolean>comparing(
                                canvasCard -> !(canvasCard.kind() == CardKind.HUB && isNamedAfter(source, canvasCard)))
                        .thenComparing(canvasCard -> !(canvasCard.card() instanceof Link link
                                && link.ends().stream()
                                                .map(Link.End::hub)
                                                .distinct()
                                                .count()
                                        > 1))
                        .thenComparing(canvasCard -> !feeds(source, canvasCard))
                        .thenComparing(canvasCard -> canvasCard.kind() != CardKind.HUB));
    }

    private boolean feeds(Source source, CanvasCard table) {
        return Wire.into(table.card()).stream().anyMatch(wire -> wire.from().equals(source.layoutKey()));
    }

    private static boolean isNamedAfter(Source source, CanvasCard table) {
        return source.name()
                .folded()
                .matches("(.*_)?"
                        + Pattern.quote(
                                Name.of(CardDrafts.subject(table.name())).folded()) + "(e?s)?");
    }

    private Satellite draft(Source source, Optional<CanvasCard> parent, List<Name> columns) {
        String name = parent.map(canvasCard -> CardDrafts.subject(canvasCard.name())
                        + (isNamedAfter(source, canvasCard) ? "" : "_" + source.name()))
                .orElse(source.name().text());
        return Satellite.BLANK
                .withName(CardDrafts.fresh(modelCards, CardKind.SATELLITE, "sat_" + name))
                .withParent(parent.map(CanvasCard::name).orElse(null))
                .withSource(source.name())
                .withAttributes(CardDrafts.withColumns(List.of(), columns));
    }
}
