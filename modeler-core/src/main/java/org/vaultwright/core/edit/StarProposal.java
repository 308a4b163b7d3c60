package org.vaultwright.core.edit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.model.DataType;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.DimensionKey;
import org.vaultwright.core.model.DimensionalModel;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Named;
import org.vaultwright.core.model.Pick;
import org.vaultwright.core.model.Project;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.resolve.Column;
import org.vaultwright.core.resolve.HubTable;
import org.vaultwright.core.resolve.KeyedTable;
import org.vaultwright.core.resolve.LinkTable;
import org.vaultwright.core.resolve.ResolvedProject;
import org.vaultwright.core.resolve.SatelliteTable;
import org.vaultwright.core.resolve.Scd2Table;
import org.vaultwright.core.resolve.Surroundings;
import org.vaultwright.core.resolve.Table;

/** Drafts a fact from a link, and a dimension for each of its hubs that has none yet. */
public final class StarProposal {
    private static final List<Name> OF_VERSIONS = Name.listOf("version", "valid_from", "valid_to", "is_current");

    private record Proposed(Pick pick, Name name, DataType type) {}

    private final List<Table> below;
    private final Set<Name> taken;
    private DimensionalModel model;

    private StarProposal(DimensionalModel model, List<Table> below, Set<Name> taken) {
        this.model = model;
        this.below = below;
        this.taken = taken;
    }

    public static Project propose(Project project, Path file, Name link) {
        Family family = new Family(project, file);
        if (!(family.model() instanceof DimensionalModel model)) {
            throw new RefusedEdit("A star belongs in an .hdm model, and " + file + " is none.");
        }
        ResolvedProject resolved = ResolvedProject.of(project, new Surroundings(Path.of(""), null, Map.of(), Map.of()));
        List<Table> below = resolved.model(file).orElseThrow().upstream().stream()
                .<Table>flatMap(read -> read.tables().stream())
                .toList();
        if (!(Named.find(below, link).orElse(null) instanceof LinkTable grain)) {
            throw new RefusedEdit(file + " reads no vault with a link '" + link + "'.");
        }
        StarProposal proposal = new StarProposal(model, below, family.taken());
        proposal.addFact(grain);
        return project.withModel(file, proposal.model);
    }

    private void addFact(LinkTable link) {
        Set<Name> columns = new HashSet<>(List.of(link.hashKey().name()));
        List<Name> keyNames = link.ends().stream()
                .map(end -> NewNames.claim(Name.of(end.name().text().replaceFirst("(?i)_hk$", "") + "_key"), columns))
                .toList();
        List<Proposed> measures =
                picks(Stream.concat(Stream.of(link), satellitesOf(link)).toList(), columns);
        Name when = measures.stream()
                .filter(measure -> measure.type().isTime())
                .map(Proposed::name)
                .findFirst()
                .orElse(null);
        List<DimensionKey> keys = new ArrayList<>();
        for (LinkTable.End end : link.ends()) {
            Dimension dimension = dimensionOf(end.hub());
            keys.add(DimensionKey.BLANK
                    .withName(keyNames.get(keys.size()))
                    .withDimension(dimension.name())
                    .withAt(dimension.type() == 2 ? when : null)
                    .withEnd(link.endsOn(end.hub()).size() > 1 ? end.name() : null));
        }
        model = model.withFacts(Lists.plus(
                model.facts(),
                Fact.BLANK
                        .withName(NewNames.claim(Name.of("fact_" + link.name().without("lnk_")), taken))
                        .withGrain(link.name())
                        .withMeasures(measures.stream().map(Proposed::pick).toList())
                        .withDimensions(List.copyOf(keys))));
    }

    /** From the hub's SCD2 table, with its versions, if it has one; else the latest of its satellites. */
    private Dimension dimensionOf(HubTable hub) {
        Optional<Dimension> known = model.dimensions().stream()
                .filter(dimension -> hub.name().equals(dimension.hub()))
                .findFirst();
        if (known.isPresent()) {
            return known.get();
        }
        Name name = NewNames.claim(Name.of("dim_" + hub.name().without("hub_")), taken);
        Set<Name> columns = new HashSet<>(OF_VERSIONS);
        columns.addAll(Named.names(hub.businessKeys()));
        columns.add(name.without("dim_").plus("_key"));
        Optional<Table> history = below.stream()
                .filter(table -> table instanceof Scd2Table scd2
                        && scd2.timeline().parent().id().equals(hub.id()))
                .findFirst();
        List<Proposed> attributes =
                picks(history.map(List::of).orElseGet(() -> satellitesOf(hub).toList()), columns);
        Dimension dimension = Dimension.BLANK
                .withName(name)
                .withHub(hub.name())
                .withType(history.isPresent() ? 2 : 1)
                .withAttributes(attributes.stream().map(Proposed::pick).toList());
        model = model.withDimensions(Lists.plus(model.dimensions(), dimension));
        return dimension;
    }

    private Stream<Table> satellitesOf(KeyedTable parent) {
        return below.stream()
                .filter(table -> table instanceof SatelliteTable satellite
                        && satellite.kind() == Satellite.Kind.STANDARD
                        && satellite.parent().id().equals(parent.id()));
    }

    private static List<Proposed> picks(List<Table> tables, Set<Name> taken) {
        List<Proposed> picks = new ArrayList<>();
        for (Table table : tables) {
            for (Column column : table.columns()) {
                if (column.role() == Column.Role.ATTRIBUTE
                        || column.role() == Column.Role.CALCULATION
                        || (table instanceof LinkTable && column.role() == Column.Role.KEY)) {
                    Name name = NewNames.claim(
                            taken.contains(column.name())
                                    ? table.name().without("sat_").plus("_" + column.name())
                                    : column.name(),
                            taken);
                    Pick pick = Pick.BLANK
                            .withFrom(table.name().plus("." + column.name()))
                            .withName(name.equals(column.name()) ? null : name);
                    picks.add(new Proposed(pick, name, column.type()));
                }
            }
        }
        return picks;
    }
}
