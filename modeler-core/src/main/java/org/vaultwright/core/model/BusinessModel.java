package org.vaultwright.core.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.shape.Inline;
import org.vaultwright.core.model.shape.Keyed;
import org.vaultwright.core.model.value.Name;

/** The content of an {@code .hbv}. */
@RecordBuilder
public record BusinessModel(
        String description,
        List<String> vault,
        @Nullable Name connection,
        String schema,
        List<String> uses,
        Defaults defaults,
        List<Name> linked,
        @Keyed List<SourceQuery> sourceQueries,
        @Keyed List<IdentityMap> identityMaps,
        @Keyed List<Scd2> scd2,
        @Keyed List<Pit> pits,
        @Keyed List<Bridge> bridges,
        @Keyed List<SqlTable> sqlTables,
        @Keyed List<DataTest> tests,
        @Keyed List<Example> examples,
        @Inline Diagram diagram)
        implements Model, BusinessModelBuilder.With {
    public static final BusinessModel BLANK = new BusinessModel(
            "",
            List.of(),
            null,
            "business_vault",
            List.of(),
            Defaults.BLANK,
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            Diagram.BLANK);

    /** What its SCD2 tables take unless they say otherwise. */
    public record Defaults(
            @Nullable Name functionalTimestamp, @Inline Validity validity) {
        public static final Defaults BLANK = new Defaults(null, Validity.BLANK);
    }

    @Override
    public Layer layer() {
        return Layer.BUSINESS;
    }

    @Override
    public List<Card> cards() {
        return CardLists.all(List.of(sourceQueries, identityMaps, scd2, pits, bridges, sqlTables, diagram.notes()));
    }

    @Override
    public BusinessModel withCards(List<Card> cards) {
        return withSourceQueries(CardLists.only(SourceQuery.class, cards))
                .withIdentityMaps(CardLists.only(IdentityMap.class, cards))
                .withScd2(CardLists.only(Scd2.class, cards))
                .withPits(CardLists.only(Pit.class, cards))
                .withBridges(CardLists.only(Bridge.class, cards))
                .withSqlTables(CardLists.only(SqlTable.class, cards))
                .withDiagram(diagram.withNotes(CardLists.only(Note.class, cards)));
    }

    @Override
    public List<String> basis() {
        return vault;
    }
}
