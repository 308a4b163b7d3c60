package org.vaultwright.core.edit;

import static java.util.Comparator.comparing;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.DimensionKey;
import org.vaultwright.core.model.DimensionalModel;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.PickedColumn;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.ResolvedDimensional;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.TableLists;

/** Drafts a fact from a link, with its header's dates, and a dimension for its days and for each hub that it can reach. */
public final class StarProposal {
    private static final List<Name> OF_DIMENSIONS =
            Name.listOf("version", "valid_from", "valid_to", "is_current", "is_deleted");

    private final ResolvedVault vault;
    private final List<Table> below;
    private final Set<Name> taken;
    private DimensionalModel model;

    private StarProposal(ResolvedDimensional star, Set<Name> taken) {
        this.vault = star.vault();
        this.below = star.upstream().stream()
                .<Table>flatMap(read -> read.tables().stream())
                .toList();
        this.taken = taken;
        this.model = star.model();
    }

    /** The types that {@code resolved} has discovered tell which of a database's columns are dates. */
    public static Project propose(ResolvedProject resolved, Path file, Name link) {
        if (!(resolved.model(file).orElse(null) instanceof ResolvedDimensional star)) {
            throw new RefusedEdit("A star belongs in an .hdm model, and " + file + " is none.");
        }
        LinkTable grain = star.upstream().stream()
                .flatMap(read -> Named.find(read.all(LinkTable.class), link).stream())
                .findFirst()
                .orElseThrow(() -> new RefusedEdit(file + " reads no vault with a link '" + link + "'."));
        StarProposal proposal = new StarProposal(star, new RelatedModels(resolved.project(), file).taken());
        proposal.addFact(grain);
        return resolved.project().withModel(file, proposal.model);
    }

    /** The ways from a grain on which each row has one key, as far as the vault tells. */
    public static List<LinkPath> pathsFrom(ResolvedVault vault, HubOrLink grain) {
        return LinkPath.from(
                vault,
                grain,
                (link, near) -> subjectOf(vault, link)
                        .or(() -> listedFirst(vault, link))
                        .filter(subject -> subject.name().equals(near.name()))
                        .isPresent());
    }

    /** The end that has one row of the link at a time: its driving key, or the hub that the link's source describes. */
    private static Optional<LinkTable.End> subjectOf(ResolvedVault vault, LinkTable link) {
        Stream<LinkTable.End> driving = vault.satellitesOf(link).stream()
                .filter(satellite -> satellite.drivingKey().size() == 1)
                .map(satellite -> satellite.drivingKey().get(0));
        Stream<LinkTable.End> described = link.ends().stream()
                .filter(end -> describing(vault, end.hub())
                        .anyMatch(satellite -> link.sources().containsAll(satellite.sources())));
        Stream<LinkTable.End> fed = link.ends().stream()
                .filter(end -> end.hub().card().feeds().stream()
                        .anyMatch(feed -> link.sources().contains(feed.source())));
        return Stream.of(driving, described, fed)
                .flatMap(ends -> ends)
                .findFirst()
                .filter(end ->
                        link.dependentKeys().isEmpty() && link.endsOn(end.hub()).size() == 1);
    }

    /** A link that has values of its own mostly joins many to many. A bare one mostly begins with its subject. */
    private static Optional<LinkTable.End> listedFirst(ResolvedVault vault, LinkTable link) {
        boolean isBare = link.dependentKeys().isEmpty()
                && link.attributes().isEmpty()
                && describing(vault, link).findAny().isEmpty();
        return link.ends().stream().findFirst().filter(end -> isBare);
    }

    private static Stream<SatelliteTable> describing(ResolvedVault vault, HubOrLink parent) {
        return vault.satellitesOf(parent).stream().filter(satellite -> satellite.kind() == Satellite.Kind.STANDARD);
    }

    private void addFact(LinkTable link) {
        Set<Name> columns = new HashSet<>(List.of(link.hashKey().name()));
        List<LinkPath> paths = pathsFrom(vault, link);
        List<Offer> offers =
                new ArrayList<>(offers(Stream.concat(Stream.of(link), describing(vault, link)), List.of()));
        Optional<LinkTable.End> subject = subjectOf(vault, link);
        Optional<LinkTable.End> header = subject.or(() -> headerOf(link, paths, offers));
        header.map(LinkTable.End::hub).ifPresent(hub -> {
            offers.addAll(offers(Stream.of(hub), List.of()));
            // An order's amounts would be counted once for each of its lines.
            ofHeader(hub, paths).stream()
                    .filter(offer -> subject.isPresent() || offer.isDate())
                    .forEach(offers::add);
        });
        List<PickedColumn> measures =
                offers.stream().map(offer -> offer.pick(columns)).toList();
        List<Name> dates = IntStream.range(0, offers.size())
                .filter(index -> offers.get(index).isDate())
                .mapToObj(index -> measures.get(index).columnName())
                .toList();
        List<DimensionKey> keys = new ArrayList<>();
        for (LinkPath path : paths) {
            boolean isUsedUp = header.filter(end -> end.name().equals(path.end().name()) && path.staysAt(link))
                            .isPresent()
                    && offers.containsAll(offers(describing(vault, path.hub()), List.of()));
            if (!isUsedUp) {
                Dimension dimension = dimensionOf(path.hub());
                keys.add(path.asKey(link)
                        .withName(NewNames.claim(
                                Name.of(path.end().name().text().replaceFirst("(?i)_hk$", "") + "_key"), columns))
                        .withDimension(dimension.name())
                        .withAt(dimension.type() == 2 && !dates.isEmpty() ? dates.get(0) : null));
            }
        }
        dates.forEach(date -> keys.add(DimensionKey.BLANK
                .withName(NewNames.claim(dates.size() == 1 ? Name.of("date_key") : date.plus("_key"), columns))
                .withDimension(days().name())
                .withAt(date)));
        model = model.withFacts(ListCopies.plus(
                model.facts(),
                Fact.BLANK
                        .withName(NewNames.claim(Name.of("fact_" + link.name().without("lnk_")), taken))
                        .withGrain(link.name())
                        .withMeasures(measures)
                        .withDimensions(List.copyOf(keys))));
    }

    /** The end with dates that the link's rows are lines of. Any one sign of that would fit a customer or a product too. */
    private Optional<LinkTable.End> headerOf(LinkTable link, List<LinkPath> paths, List<Offer> own) {
        return link.ends().stream()
                .filter(end -> Stream.of(
                                        !link.dependentKeys().isEmpty(),
                                        own.stream().noneMatch(Offer::isDate),
                                        linksFrom(end.hub(), paths).findAny().isPresent())
                                .filter(Boolean::booleanValue)
                                .count()
                        > 1)
                .filter(end -> link.endsOn(end.hub()).size() == 1
                        && ofHeader(end.hub(), paths).stream().anyMatch(Offer::isDate))
                .min(comparing(end -> linksFrom(end.hub(), paths).findAny().isEmpty()));
    }

    /** What describes a header: its own satellites, and those of the links that lead on from it. */
    private List<Offer> ofHeader(HubTable hub, List<LinkPath> paths) {
        List<Offer> offers = new ArrayList<>(offers(describing(vault, hub), List.of()));
        linksFrom(hub, paths).forEach(link -> offers.addAll(offers(describing(vault, link), List.of(link.name()))));
        return offers;
    }

    private Stream<LinkTable> linksFrom(HubTable hub, List<LinkPath> paths) {
        return vault.all(LinkTable.class).stream()
                .filter(link -> !link.endsOn(hub).isEmpty()
                        && paths.stream().anyMatch(path -> path.via().equals(List.of(link.name()))));
    }

    private Dimension days() {
        return known(Dimension::isOfDays)
                .orElseGet(() -> added(Dimension.BLANK
                        .withName(NewNames.claim(Name.of("dim_date"), taken))
                        .withKind(Dimension.Kind.DATE)));
    }

    /** From the hub's SCD2 table, with its versions, if it has one; else the latest of its satellites. */
    private Dimension dimensionOf(HubTable hub) {
        return known(dimension -> hub.name().equals(dimension.hub())).orElseGet(() -> {
            Name name = NewNames.claim(Name.of("dim_" + hub.name().without("hub_")), taken);
            Set<Name> columns = new HashSet<>(OF_DIMENSIONS);
            columns.addAll(Named.names(hub.businessKeys()));
            columns.add(name.without("dim_").plus("_key"));
            Optional<Scd2Table> history = TableLists.ofType(Scd2Table.class, below).stream()
                    .filter(table -> table.timeline().parent().id().equals(hub.id()))
                    .findFirst();
            List<Offer> attributes = offers(history.isPresent() ? history.stream() : describing(vault, hub), List.of());
            return added(Dimension.BLANK
                    .withName(name)
                    .withHub(hub.name())
                    .withType(history.isPresent() ? 2 : 1)
                    .withAttributes(attributes.stream()
                            .map(offer -> offer.pick(columns))
                            .toList()));
        });
    }

    private Optional<Dimension> known(Predicate<Dimension> fits) {
        return model.dimensions().stream().filter(fits).findFirst();
    }

    private Dimension added(Dimension dimension) {
        model = model.withDimensions(ListCopies.plus(model.dimensions(), dimension));
        return dimension;
    }

    private static List<Offer> offers(Stream<? extends Table> tables, List<Name> via) {
        return tables.flatMap(table -> table.columns().stream()
                        .filter(column -> column.role() == Column.Role.ATTRIBUTE
                                || column.role() == Column.Role.CALCULATION
                                || (table instanceof HubOrLink && column.role() == Column.Role.KEY))
                        .map(column -> new Offer(table.name(), column, via)))
                .toList();
    }

    /** A column that a fact or a dimension could show. */
    private record Offer(Name table, Column column, List<Name> via) {
        boolean isDate() {
            return column.type().isTime();
        }

        /** Claims its name, with its table's in front if that is taken. */
        PickedColumn pick(Set<Name> taken) {
            Name name = NewNames.claim(
                    taken.contains(column.name())
                            ? table.without("sat_", "hub_").plus("_" + column.name())
                            : column.name(),
                    taken);
            return PickedColumn.BLANK
                    .withFrom(table.plus("." + column.name()))
                    .withVia(via)
                    .withName(name.equals(column.name()) ? null : name);
        }
    }
}
