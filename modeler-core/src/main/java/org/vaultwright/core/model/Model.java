package org.vaultwright.core.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.vaultwright.core.model.shape.RecordComponents;
import org.vaultwright.core.model.value.Name;

/** The content of a model file. */
public sealed interface Model permits VaultModel, BusinessModel, DimensionalModel {
    Layer layer();

    String description();

    String schema();

    /** The paths of the models of its own layer whose tables it may use. */
    List<String> uses();

    /** The paths of the models of a lower layer that it reads. */
    List<String> basis();

    List<DataTest> tests();

    /** A vault has none. */
    List<Example> examples();

    Diagram diagram();

    /** Its own cards, kind by kind. */
    List<Card> cards();

    default Model describedAs(String description) {
        return RecordComponents.with(this, "description", description);
    }

    default Model inSchema(String schema) {
        return RecordComponents.with(this, "schema", schema);
    }

    default Model using(List<String> uses) {
        return RecordComponents.with(this, "uses", uses);
    }

    default Model testedBy(List<DataTest> tests) {
        return RecordComponents.with(this, "tests", tests);
    }

    default Model shownBy(List<Example> examples) {
        return examples.equals(examples()) ? this : RecordComponents.with(this, "examples", examples);
    }

    default Model drawnAs(Diagram diagram) {
        return RecordComponents.with(this, "diagram", diagram);
    }

    /** The model with exactly these cards, of which it takes the kinds that it can hold. */
    Model withCards(List<Card> cards);

    default Optional<Card> card(Name layoutKey) {
        return cards().stream()
                .filter(card -> card.layoutKey().equals(layoutKey))
                .findFirst();
    }

    /** Replaces the card with the same layout key, or adds this one. */
    default Model withCard(Card card) {
        List<Card> cards = new ArrayList<>(cards());
        card(card.layoutKey()).ifPresentOrElse(old -> cards.set(cards.indexOf(old), card), () -> cards.add(card));
        return withCards(cards);
    }
}
