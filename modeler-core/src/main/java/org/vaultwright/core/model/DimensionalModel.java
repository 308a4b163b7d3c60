package org.vaultwright.core.model;

import static java.util.function.Predicate.not;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.core.model.shape.Inline;
import org.vaultwright.core.model.shape.Keyed;
import org.vaultwright.core.model.value.Name;

/** The content of an {@code .hdm}. It reads either {@code businessVault} or {@code vault}. */
@RecordBuilder
public record DimensionalModel(
        String description,
        String businessVault,
        String vault,
        String schema,
        List<String> uses,
        Materialize materialize,
        SurrogateKeys surrogateKeys,
        List<Name> linked,
        @Keyed List<Dimension> dimensions,
        @Keyed List<Fact> facts,
        @Keyed List<DataTest> tests,
        @Keyed List<Example> examples,
        @Inline Diagram diagram)
        implements Model, DimensionalModelBuilder.With {
    public static final DimensionalModel BLANK = new DimensionalModel(
            "",
            "",
            "",
            "marts",
            List.of(),
            Materialize.VIEW,
            SurrogateKeys.HASH,
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            Diagram.BLANK);

    public enum SurrogateKeys {
        HASH,
        SEQUENCE
    }

    @Override
    public Layer layer() {
        return Layer.DIMENSIONAL;
    }

    @Override
    public List<Card> cards() {
        return CardLists.all(List.of(dimensions, facts, diagram.notes()));
    }

    @Override
    public DimensionalModel withCards(List<Card> cards) {
        return withDimensions(CardLists.only(Dimension.class, cards))
                .withFacts(CardLists.only(Fact.class, cards))
                .withDiagram(diagram.withNotes(CardLists.only(Note.class, cards)));
    }

    @Override
    public List<String> basis() {
        return Stream.of(businessVault, vault)
                .filter(not(String::isEmpty))
                .limit(1)
                .toList();
    }
}
