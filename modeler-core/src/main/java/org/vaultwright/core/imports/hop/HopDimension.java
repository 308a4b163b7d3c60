package org.vaultwright.core.imports.hop;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.vaultwright.core.model.Calculation;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.PickedColumn;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.DateDimension;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.ReferenceTable;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Table;

/** Finds what one of Hop's dimensions is of, by its natural keys: a hub, a reference table, or the days. */
record HopDimension(HopTable table, ResolvedVault vault, List<Scd2Table> merged) {
    /** The columns of Hop's own date dimension that have other names here, as calculations. */
    private static final List<Calculation> DAY_COLUMNS = List.of(
            new Calculation(Name.of("full_date"), DataType.DATE, "calendar_date", ""),
            new Calculation(Name.of("day_of_week"), DataType.INTEGER, "weekday", ""),
            new Calculation(Name.of("day_of_month"), DataType.INTEGER, "day", ""),
            new Calculation(Name.of("day_of_year"), DataType.INTEGER, "date_part('doy', calendar_date)", ""),
            new Calculation(Name.of("week_of_year"), DataType.INTEGER, "iso_week", ""));

    /** {@code isLookedUpByDay} if a fact cuts a time to a date key for it. */
    Optional<Dimension> card(boolean isLookedUpByDay) {
        List<Name> keys = table.node().items("natural_keys").stream()
                .map(key -> HopNode.identifier(key.text("fieldName")))
                .toList();
        if (keys.size() == 1 && (isLookedUpByDay || keys.get(0).equals(Name.of("date_key")))) {
            return Optional.of(ofDays(keys.get(0)));
        }
        Predicate<List<? extends Named>> areItsKeys =
                columns -> Set.copyOf(Named.names(columns)).equals(Set.copyOf(keys));
        return query().namedFirst(vault.all(HubTable.class))
                .filter(hub -> areItsKeys.test(hub.businessKeys()))
                .findFirst()
                .map(this::ofHub)
                .or(() -> query().namedFirst(vault.all(ReferenceTable.class))
                        .filter(reference -> areItsKeys.test(reference.keys()))
                        .findFirst()
                        .map(reference -> Dimension.BLANK
                                .withReference(reference.name())
                                .withAttributes(picks(List.of(reference), false))))
                .map(dimension ->
                        dimension.withKey(table.name().without("dim_", "d_").plus("_key")));
    }

    private Dimension ofDays(Name key) {
        List<Column> own = Stream.of(DateDimension.DayColumn.values())
                .map(DateDimension.DayColumn::column)
                .toList();
        List<Calculation> calculations = new ArrayList<>();
        for (HopNode attribute : attributes()) {
            Name name = HopNode.identifier(attribute.text("fieldName"));
            attribute.skipAll();
            Named.find(DAY_COLUMNS, name).ifPresent(calculations::add);
            if (Named.find(DAY_COLUMNS, name).isEmpty() && Named.find(own, name).isEmpty()) {
                table.remark("Its column " + name + " is left out. Add it as a calculation.");
            }
        }
        table.node().skip("scdType", "sourcePipelineFile", "sourcePipelineTransform", "sourcePipelineRunConfiguration");
        table.remark(
                "It is now a date dimension, with a row for each day of the facts' years unless you set 'from' and 'to'. Weeks are ISO's, and Monday is day 1.");
        return Dimension.BLANK.withKind(Dimension.Kind.DATE).withKey(key).withCalculations(calculations);
    }

    private Dimension ofHub(HubTable hub) {
        boolean keepsHistory = table.node().text("scdType").equals("TYPE2")
                || attributes().stream().anyMatch(each -> policyOf(each).equals("TYPE2"));
        return Dimension.BLANK
                .withHub(hub.name())
                .withType(keepsHistory ? 2 : 1)
                .withAttributes(picks(holders(hub), keepsHistory));
    }

    /** A dimension reads one SCD2 table or else satellites: whichever has more of its attributes. */
    private List<? extends Table> holders(HubTable hub) {
        List<SatelliteTable> satellites = query().namedFirst(vault.satellitesOf(hub))
                .filter(each -> each.kind() == Satellite.Kind.STANDARD)
                .toList();
        Stream<List<? extends Table>> histories = query().namedFirst(merged)
                .filter(each -> each.timeline().parent().id().equals(hub.id()))
                .map(List::of);
        Comparator<List<? extends Table>> best = Comparator.<List<? extends Table>>comparingLong(holders ->
                        attributes().stream()
                                .filter(each -> query().column(HopStar.sourceField(each), holders)
                                        .isPresent())
                                .count())
                .thenComparing(holders -> holders.stream().anyMatch(query()::names));
        return Stream.concat(Stream.of(satellites), histories).max(best).orElseThrow();
    }

    private List<PickedColumn> picks(List<? extends Table> holders, boolean keepsHistory) {
        List<PickedColumn> picks = new ArrayList<>();
        for (HopNode attribute : attributes()) {
            attribute.expect(
                    "scdUpdatePolicy", "TYPE1", "TYPE1_PUNCH_THROUGH", "TYPE3_CURRENT", keepsHistory ? "TYPE2" : "");
            boolean isOverwritten = policyOf(attribute).startsWith("TYPE1")
                    || policyOf(attribute).startsWith("TYPE3");
            HopStar.pick(table, attribute, holders)
                    .ifPresent(pick -> picks.add(pick.withCurrent(keepsHistory && isOverwritten)));
        }
        return picks;
    }

    private static String policyOf(HopNode attribute) {
        return attribute.child("scdUpdatePolicy").peek();
    }

    private List<HopNode> attributes() {
        return table.node().items("attributes");
    }

    private HopQuery query() {
        return HopQuery.of(table);
    }
}
