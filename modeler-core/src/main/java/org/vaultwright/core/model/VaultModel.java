package org.vaultwright.core.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.shape.Inline;
import org.vaultwright.core.model.shape.Keyed;
import org.vaultwright.core.model.value.Name;

/** The content of an {@code .hdv}. */
@RecordBuilder
public record VaultModel(
        String description,
        @Nullable Name connection,
        String schema,
        List<String> uses,
        boolean external,
        boolean continued,
        Hashing hashing,
        StandardColumns columns,
        @Keyed List<Source> sources,
        @Keyed List<Hub> hubs,
        @Keyed List<Link> links,
        @Keyed List<Satellite> satellites,
        @Keyed List<Reference> references,
        @Keyed List<Snapshot> snapshots,
        @Keyed List<DataTest> tests,
        @Inline Diagram diagram)
        implements Model, VaultModelBuilder.With {
    public static final VaultModel BLANK = new VaultModel(
            "",
            null,
            "raw_vault",
            List.of(),
            false,
            false,
            Hashing.BLANK,
            StandardColumns.BLANK,
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            Diagram.BLANK);

    @Override
    public Layer layer() {
        return Layer.VAULT;
    }

    @Override
    public List<Card> cards() {
        return CardLists.all(List.of(sources, hubs, links, satellites, references, snapshots, diagram.notes()));
    }

    @Override
    public VaultModel withCards(List<Card> cards) {
        return withSources(CardLists.only(Source.class, cards))
                .withHubs(CardLists.only(Hub.class, cards))
                .withLinks(CardLists.only(Link.class, cards))
                .withSatellites(CardLists.only(Satellite.class, cards))
                .withReferences(CardLists.only(Reference.class, cards))
                .withSnapshots(CardLists.only(Snapshot.class, cards))
                .withDiagram(diagram.withNotes(CardLists.only(Note.class, cards)));
    }

    @Override
    public List<String> basis() {
        return List.of();
    }

    @Override
    public List<Example> examples() {
        return List.of();
    }
}
