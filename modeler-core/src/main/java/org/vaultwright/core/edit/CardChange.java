package org.vaultwright.core.edit;

import static org.vaultwright.core.edit.ListCopies.each;
import static org.vaultwright.core.model.CardKind.SATELLITE;
import static org.vaultwright.core.model.CardKind.SCD2;

import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.BusinessModel;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.CardReference;
import org.vaultwright.core.model.Diagram;
import org.vaultwright.core.model.DimensionalModel;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.Refers;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.TableCard;
import org.vaultwright.core.model.shape.RecordComponents;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.RefMarks;

/**
 * Carries one card's new name, or its removal, to every setting of a model that names it.
 *
 * @param to null if the card goes
 */
record CardChange(CardKind kind, Name from, @Nullable Name to) {
    private static final Map<CardKind, List<String>> VIEW_SUFFIXES = Map.of(
            SATELLITE,
            List.of("_current", "_history"),
            CardKind.SNAPSHOT,
            List.of("_current"),
            SCD2,
            List.of("_quarantine"));

    Model in(Model model) {
        Model changed = followed(model.withCards(each(model.cards(), this::withoutSystems)))
                .orElseThrow();
        changed = changed.drawnAs(diagram(changed.diagram()));
        if (changed instanceof BusinessModel business) {
            return business.withLinked(keys(business.linked()));
        }
        return changed instanceof DimensionalModel marts ? marts.withLinked(keys(marts.linked())) : changed;
    }

    /** The same where the model writes the card's name in this way. */
    Model in(UnaryOperator<Name> written, Model model) {
        return new CardChange(kind, written.apply(from), to == null ? null : written.apply(to)).in(model);
    }

    Card in(Card card) {
        return followed(withoutSystems(card)).orElseThrow();
    }

    /** The record with all that {@link Refers} to the card changed. Empty if it goes with that card. */
    private <T> Optional<T> followed(T owner) {
        T changed = owner;
        for (RecordComponent component : CardReference.referringIn(owner)) {
            Refers declaration = component.getAnnotation(Refers.class);
            Object value = RecordComponents.value(owner, component);
            Object next = value instanceof List<?> items
                    ? items.stream()
                            .flatMap(item -> followed(item, declaration).stream())
                            .toList()
                    : Optional.ofNullable(value)
                            .flatMap(one -> followed(one, declaration))
                            .orElse(null);
            if (value != null
                    && next == null
                    && declaration != null
                    && declaration.whenGone() == Refers.WhenGone.TAKES_ITS_ITEM) {
                return Optional.empty();
            }
            changed = RecordComponents.with(changed, component.getName(), next);
        }
        return Optional.of(changed);
    }

    private Optional<?> followed(Object value, @Nullable Refers declaration) {
        if (declaration == null) {
            return followed(value);
        }
        return value instanceof Name name ? followed(name, declaration) : Optional.of(sql((String) value));
    }

    private Optional<Name> followed(Name value, Refers declaration) {
        boolean mayName = declaration.to().length == 0
                ? isTable()
                : List.of(declaration.to()).contains(kind);
        if (!mayName || !CardReference.cardIn(value, declaration).equals(Optional.of(from))) {
            return Optional.of(value);
        }
        if (to == null) {
            return Optional.of(value).filter(kept -> declaration.whenGone() == Refers.WhenGone.STAYS);
        }
        return Optional.of(to.plus(value.text().substring(from.text().length())));
    }

    private boolean isTable() {
        return kind.blank(from) instanceof TableCard;
    }

    /** The systems of an SCD2 table's inputs are those of its calendar. */
    private Card withoutSystems(Card card) {
        return to == null && kind == CardKind.CALENDAR && card instanceof Scd2 table && from.equals(table.calendar())
                ? table.withInputs(each(table.inputs(), input -> input.withSystem(null)))
                : card;
    }

    private Diagram diagram(Diagram diagram) {
        // A card's new name may have been placed once, by a card that is long gone.
        List<Diagram.Placement> placed = ListCopies.without(
                diagram.layout(),
                old -> to != null && !to.equals(from) && old.name().equals(kind.layoutKey(to)));
        return diagram.withLayout(placed.stream()
                        .flatMap(old -> key(old.name()).map(key -> new Diagram.Placement(key, old.at())).stream())
                        .toList())
                .withSubjectAreas(
                        each(diagram.subjectAreas(), area -> new Diagram.SubjectArea(area.name(), keys(area.cards()))))
                .withFolded(keys(diagram.folded()));
    }

    private String sql(String sql) {
        Map<Name, Name> relations = new HashMap<>();
        if (to != null && kind.layoutKey(from).equals(from)) {
            relations.put(from, to);
            for (String suffix : VIEW_SUFFIXES.getOrDefault(kind, List.of())) {
                relations.put(from.plus(suffix), to.plus(suffix));
            }
        }
        return RefMarks.in(sql).stream().anyMatch(relations::containsKey)
                ? RefMarks.replace(sql, name -> RefMarks.to(relations.getOrDefault(name, name)))
                : sql;
    }

    private List<Name> keys(List<Name> layoutKeys) {
        return layoutKeys.stream().flatMap(key -> key(key).stream()).toList();
    }

    private Optional<Name> key(Name layoutKey) {
        return layoutKey.equals(kind.layoutKey(from))
                ? Optional.ofNullable(to).map(kind::layoutKey)
                : Optional.of(layoutKey);
    }
}
