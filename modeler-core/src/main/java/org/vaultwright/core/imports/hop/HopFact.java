package org.vaultwright.core.imports.hop;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.vaultwright.core.edit.LinkPath;
import org.vaultwright.core.model.Calculation;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.DimensionKey;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.PickedColumn;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.value.ColumnRef;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.ReferenceTable;
import org.vaultwright.core.resolved.Table;

/** Makes a fact of one of Hop's: finds its grain by its measures, and then its dates and the ways to its dimensions. */
final class HopFact {
    private final HopTable table;
    private final HopQuery query;
    private final HopStar star;
    private final HubOrLink grain;
    private final List<Table> holders;
    private final List<PickedColumn> measures = new ArrayList<>();
    private final List<Calculation> calculations = new ArrayList<>();

    private HopFact(HopTable table, HopStar star, HubOrLink grain) {
        this.table = table;
        this.query = HopQuery.of(table);
        this.star = star;
        this.grain = grain;
        this.holders = holders(star, query, grain, true);
    }

    /** Empty if no hub or link fits. */
    static Optional<Fact> of(HopTable table, HopStar star) {
        HopQuery query = HopQuery.of(table);
        List<Name> fields =
                fields(table, star).stream().map(HopStar::sourceField).toList();
        List<Name> hubs = roles(table).stream()
                .flatMap(role -> star.dimensionOf(table, role).map(Dimension::hub).stream())
                .toList();
        Function<List<Table>, Long> held = holders -> fields.stream()
                .filter(field -> query.column(field, holders).isPresent())
                .count();
        Function<HubOrLink, Long> heldItself = grain -> held.apply(holders(star, query, grain, false));
        // A link without any of the measures will do if it joins the dimensions, as a factless fact's or a bridge's
        // does.
        boolean isFactless = table.node().items("measures").isEmpty();
        Predicate<HubOrLink> joinsThem = grain -> isFactless
                && grain instanceof LinkTable link
                && (query.names(link)
                        || (hubs.size() > 1
                                && link.ends().stream()
                                        .map(end -> end.hub().name())
                                        .toList()
                                        .containsAll(hubs)));
        return query.namedFirst(star.vault().all(HubOrLink.class))
                .filter(grain -> heldItself.apply(grain) > 0 || joinsThem.test(grain))
                .max(comparing((HubOrLink grain) -> held.apply(holders(star, query, grain, true)))
                        .thenComparing(heldItself))
                .map(grain -> new HopFact(table, star, grain).card());
    }

    /** Its measures, and what stands beside them here: its degenerate dimensions, and the flags of its junk dimensions. */
    private static List<HopNode> fields(HopTable table, HopStar star) {
        HopNode node = table.node();
        List<HopNode> fields = new ArrayList<>(node.items("measures"));
        fields.addAll(node.items("degenerate_dimensions"));
        node.items("junk_dimension_roles")
                .forEach(role -> star.named(table, role.text("junkDimensionTableName"))
                        .ifPresent(junk -> fields.addAll(junk.node().items("key_fields"))));
        if (!node.text("weightField").isEmpty()) {
            HopNode weight = new HopNode("measure");
            weight.add("fieldName").append(node.text("weightField"));
            fields.add(weight);
        }
        return fields;
    }

    private static List<HopNode> roles(HopTable table) {
        return Stream.concat(
                        table.node().items("dimension_roles").stream(), table.node().items("dimension_refs").stream())
                .toList();
    }

    /** The grain's satellites and a link's own columns; with its headers, the hubs on its ends and their satellites too. */
    private static List<Table> holders(HopStar star, HopQuery query, HubOrLink grain, boolean withHeaders) {
        List<HubOrLink> parents = new ArrayList<>(List.of(grain));
        if (withHeaders && grain instanceof LinkTable link) {
            link.ends().stream()
                    .map(LinkTable.End::hub)
                    .filter(hub -> link.endsOn(hub).size() == 1)
                    .forEach(parents::add);
        }
        return parents.stream()
                .flatMap(parent -> Stream.<Table>concat(
                        query.namedFirst(star.vault().satellitesOf(parent))
                                .filter(each -> each.kind() == Satellite.Kind.STANDARD),
                        Stream.of(parent).filter(each -> withHeaders || each instanceof LinkTable)))
                .toList();
    }

    private Fact card() {
        HopNode node = table.node();
        fields(table, star).forEach(field -> HopStar.pick(table, field, holders).ifPresent(this::addMeasure));
        node.items("measures").forEach(measure -> measure.expect("additive", "Y"));
        node.items("junk_dimension_roles").forEach(HopNode::skipAll);
        node.items("range_dimension_roles").forEach(this::addBands);
        node.skip("grain_keys");
        Optional<Name> lookupDate =
                time(Name.of(node.child("dimensionLookupDateField").peek()));
        lookupDate.ifPresent(found -> node.skip("dimensionLookupDateField"));
        List<DimensionKey> keys = new ArrayList<>();
        for (HopNode role : roles(table)) {
            String label = role.text("dimensionTableName");
            Name column = HopNode.identifier(role.text("foreignKeyColumn", label + "_key"));
            star.dimensionOf(table, role)
                    .flatMap(dimension -> key(role, dimension, column, lookupDate)
                            .map(key -> key.withDimension(dimension.name())
                                    .withName(
                                            column.equals(grain.hashKey().name()) || hasMeasure(column)
                                                    ? requireNonNull(dimension.key())
                                                    : column)))
                    .ifPresentOrElse(
                            keys::add,
                            () -> table.remark("Its key " + column + " is left out, since " + label
                                    + " is, or since no one path or column leads there."));
            role.skipAll();
        }
        return Fact.BLANK
                .withGrain(grain.name())
                .withMeasures(measures)
                .withDimensions(keys)
                .withCalculations(calculations);
    }

    /** The vault stores a key as text, so one that was a number becomes one again by a calculation. */
    private void addMeasure(PickedColumn pick) {
        Optional<DataType> number = ColumnRef.parse(pick.from().text()).flatMap(star::numberTypeOf);
        Name text = pick.columnName().plus("_text");
        measures.add(number.isPresent() ? pick.withName(text) : pick);
        number.ifPresent(
                type -> calculations.add(new Calculation(pick.columnName(), type, text.text(), pick.description())));
    }

    private Optional<DimensionKey> key(HopNode role, Dimension dimension, Name column, Optional<Name> lookupDate) {
        Name field = HopNode.identifier(role.text("sourceFieldName"));
        if (dimension.isOfDays()) {
            return time(field).map(DimensionKey.BLANK::withAt);
        }
        if (dimension.isOfReference()) {
            List<Name> keys = Named.names(Named.find(star.vault().all(ReferenceTable.class), dimension.reference())
                    .orElseThrow()
                    .keys());
            List<Name> fields =
                    keys.size() == 1 && !role.text("sourceFieldName").isEmpty() ? List.of(field) : keys;
            List<Name> on = fields.stream()
                    .flatMap(each -> measure(each, any -> true).stream())
                    .toList();
            return Optional.of(DimensionKey.BLANK.withOn(on)).filter(key -> on.size() == keys.size());
        }
        return path(requireNonNull(dimension.hub()), List.of(column, field))
                .map(path -> path.asKey(grain).withAt(dimension.type() == 2 ? lookupDate.orElse(null) : null));
    }

    /** The only shortest one; or of several, that whose links the query names, or whose end is called like the role. */
    private Optional<LinkPath> path(Name hub, List<Name> roleNames) {
        List<LinkPath> paths = LinkPath.from(star.vault(), grain, (link, end) -> true).stream()
                .filter(path -> path.hub().name().equals(hub))
                .toList();
        Predicate<LinkPath> isQueried = path -> path.steps().stream()
                .allMatch(step -> Named.find(star.vault().tables(), step.link())
                        .filter(query::names)
                        .isPresent());
        return Stream.<Predicate<LinkPath>>of(
                        path -> true,
                        isQueried,
                        path -> roleNames.contains(path.end().name()))
                .map(test -> paths.stream().filter(test).toList())
                .filter(left -> left.size() == 1)
                .map(left -> left.get(0))
                .findFirst();
    }

    /** A range dimension stores no rows in Hop either: it labels a measure by the first band that holds it. */
    private void addBands(HopNode role) {
        Name target = HopNode.identifier(role.text("targetFieldName"));
        Optional<HopNode> range = star.named(table, role.text("rangeDimensionTableName"))
                .map(HopTable::node)
                .filter(node -> !node.items("bands").isEmpty()
                        && node.items("bands").stream()
                                .flatMap(band -> Stream.of(band.text("lowerBound"), band.text("upperBound")))
                                .allMatch(bound -> bound.isEmpty() || NumberUtils.isParsable(bound)));
        Optional<Name> measure = measure(HopNode.identifier(role.text("sourceFieldName")), any -> true);
        if (range.isEmpty() || measure.isEmpty()) {
            table.remark("Its column " + target + " is left out: its measure or its bands can't be found.");
            return;
        }
        String cases = range.get().items("bands").stream()
                .map(band -> " when " + measure.get()
                        + (band.text("lowerBound").isEmpty() ? " is not null" : " >= " + band.text("lowerBound"))
                        + (band.text("upperBound").isEmpty()
                                ? ""
                                : " and " + measure.get() + " < " + band.text("upperBound"))
                        + " then " + literal(band.text("label")))
                .collect(joining());
        String otherwise = literal(range.get().text("fallBackLabel", "unknown"));
        calculations.add(Calculation.BLANK.withName(target).withSql("case" + cases + " else " + otherwise + " end"));
    }

    private static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    private Optional<Name> time(Name field) {
        return measure(
                field,
                column -> column.role() != Column.Role.KEY && star.vault().mayBeTime(column.type()));
    }

    /** The measure that holds a field of its query. One is added if Hop only looked something up by that field. */
    private Optional<Name> measure(Name field, Predicate<Column> fits) {
        return query.column(field, holders)
                .filter(held -> fits.test(held.column()))
                .map(held -> {
                    if (!hasMeasure(field) && Named.find(calculations, field).isEmpty()) {
                        measures.add(PickedColumn.BLANK
                                .withFrom(held.qualified())
                                .withName(held.column().name().equals(field) ? null : field));
                    }
                    return field;
                });
    }

    private boolean hasMeasure(Name name) {
        return measures.stream().map(PickedColumn::columnName).anyMatch(name::equals);
    }
}
