package org.vaultwright.core.imports.hop;

import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.edit.NewNames;
import org.vaultwright.core.model.Bridge;
import org.vaultwright.core.model.BusinessModel;
import org.vaultwright.core.model.Calculation;
import org.vaultwright.core.model.CalendarWindow;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.IdentityMap;
import org.vaultwright.core.model.Pit;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.SourceCalendar;
import org.vaultwright.core.model.SourceQuery;
import org.vaultwright.core.model.SqlText;
import org.vaultwright.core.model.StandardColumns;
import org.vaultwright.core.model.Validity;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.OpenEnd;
import org.vaultwright.core.model.value.TypedColumn;

/** Makes a Business Vault. Its calendars go to the project, where they are shared. */
final class HopBusiness {
    private final HopModel hop;
    private final VaultModel vault;
    private final Function<String, Name> inVault;
    /** The tables of the Business Vaults that it uses, by all that Hop may call them. */
    private final Map<Name, Card> used;

    private final List<SourceCalendar> calendars;
    private final List<HopTable> tables;
    private final HopCanvas canvas;
    private final HopSql sql;
    private final Map<Name, Name> calendarNames = new HashMap<>();

    HopBusiness(
            HopModel hop,
            VaultModel vault,
            Function<String, Name> inVault,
            Map<Name, Card> used,
            List<SourceCalendar> calendars) {
        this.used = used;
        this.hop = hop;
        this.vault = vault;
        this.inVault = inVault;
        this.calendars = calendars;
        this.tables = hop.tables();
        this.canvas = new HopCanvas(List.of(hop));
        Stream<Name> others = Stream.concat(
                Stream.concat(vault.cards().stream(), used.values().stream()).map(Card::name),
                tables.stream()
                        .filter(table -> table.is("SCD2", "PIT", "BRIDGE", "IDENTITY_MAP"))
                        .map(HopTable::name));
        this.sql = new HopSql(tables.stream().filter(HopBusiness::isSql).toList(), others.toList(), this::nameOf);
    }

    BusinessModel model() {
        tables.stream().filter(table -> table.is("SOURCE_CALENDAR")).forEach(this::calendar);
        tables.stream().filter(table -> !table.is("SOURCE_CALENDAR")).forEach(this::add);
        List<Name> linked = new ArrayList<>();
        for (HopNode reference : hop.root().items("dv_references")) {
            vault.card(inVault.apply(reference.text("dvTableName")))
                    .ifPresentOrElse(
                            card -> {
                                linked.add(card.name());
                                canvas.place(hop, reference, card.name(), HopCanvas.rows(card));
                            },
                            () -> hop.remarks()
                                    .add(
                                            reference.text("dvTableName"),
                                            "It isn't in the model's vault, so it has no Linked card."));
            reference.skip("dvTableType", "xloc", "yloc");
        }
        for (HopNode reference : hop.root().items("bv_references")) {
            Optional.ofNullable(used.get(Name.of(reference.text("bvTableName"))))
                    .ifPresentOrElse(
                            card -> {
                                linked.add(card.name());
                                canvas.place(hop, reference, card.name(), HopCanvas.rows(card));
                            },
                            () -> hop.remarks()
                                    .add(
                                            reference.text("bvTableName"),
                                            "Its own model has no such table here, so it has no Linked card."));
            reference.skipAll();
        }
        return (BusinessModel) canvas.drawn(BusinessModel.BLANK
                .withDefaults(defaults())
                .withLinked(linked.stream().distinct().toList()));
    }

    static List<String> derivatives(HopTable table, String type) {
        List<HopNode> all = table.node().items("derivatives");
        // Hop lists the hubs too, which follow from the satellites and links.
        all.stream().filter(each -> each.text("dvTableType").equals("HUB")).forEach(HopNode::skipAll);
        return all.stream()
                .filter(each -> each.text("dvTableType").equals(type))
                .map(each -> each.text("dvTableName"))
                .toList();
    }

    private static boolean isSql(HopTable table) {
        return table.is("BUSINESS_TABLE", "BRIDGE")
                && !table.node().text("sqlQuery").isEmpty();
    }

    private Name nameOf(String label) {
        Name name = HopTable.find(tables, label)
                .map(HopTable::name)
                .or(() -> Optional.ofNullable(used.get(Name.of(label))).map(Card::name))
                .orElseGet(() -> inVault.apply(label));
        return calendarNames.getOrDefault(name, name);
    }

    private BusinessModel.Defaults defaults() {
        HopNode settings = hop.settings();
        settings.expect("loadDateFieldFallback", vault.columns().loadDate().text());
        Optional<OpenEnd> end = OpenEnd.parse(settings.child("openEndSentinel").peek());
        end.ifPresent(understood -> settings.skip("openEndSentinel"));
        return new BusinessModel.Defaults(
                settings.name("functionalTimestampField"),
                new Validity(
                        settings.name("validFromField"),
                        settings.name("validToField"),
                        end.filter(not(OpenEnd.DEFAULT::equals)).orElse(null)));
    }

    private void add(HopTable table) {
        if (isSql(table)) {
            sql.add(table, canvas);
            return;
        }
        switch (table.type()) {
            case "SCD2" -> canvas.add(table, withLoadDate(new HopScd2(table, this::nameOf).card()));
            case "PIT" -> canvas.add(table, pit(table));
            case "IDENTITY_MAP" -> canvas.add(table, identityMap(table));
            case "SOURCE_QUERY" -> canvas.add(table, sourceQuery(table));
            case "BRIDGE" -> canvas.add(table, bridge(table));
            default -> canvas.leaveOut(table, table.unknownType());
        }
    }

    /** Hop's table also has the column that dated its versions, which the user's SQL may read. */
    private Scd2 withLoadDate(Scd2 card) {
        Name loadDate = vault.columns().loadDate();
        BusinessModel.Defaults defaults = defaults();
        Name dating = requireNonNullElse(
                card.functionalTimestamp(), requireNonNullElse(defaults.functionalTimestamp(), loadDate));
        Name from =
                requireNonNullElse(card.validity().orElse(defaults.validity()).validFrom(), Name.of("valid_from"));
        boolean isTaken = from.equals(loadDate)
                || card.mappings().stream().anyMatch(mapping -> mapping.target().equals(loadDate))
                || Named.find(card.calculations(), loadDate).isPresent();
        if (!dating.equals(loadDate) || isTaken) {
            return card;
        }
        Calculation dated = new Calculation(loadDate, DataType.TIMESTAMP, from.text(), "");
        return card.withCalculations(
                Stream.concat(Stream.of(dated), card.calculations().stream()).toList());
    }

    private Pit pit(HopTable table) {
        HopNode node = table.node();
        Pit usual = Pit.BLANK;
        String end = node.text("rangeEnd", "NOW_MINUS_HORIZON");
        int horizon = NumberUtils.toInt(node.text("horizonDays"), usual.horizonDays());
        boolean fixedStart = node.child("rangeStart").peek().equals("FIXED_DATE");
        node.expect("rangeStart", "FIXED_DATE", "EARLIEST_PARTICIPATING_SATELLITE_LOAD");
        return usual.withParent(derivatives(table, "HUB").stream()
                        .findFirst()
                        .map(inVault)
                        .orElse(null))
                .withSatellites(
                        derivatives(table, "SATELLITE").stream().map(inVault).toList())
                .withCadence(choice(node, "cadence", usual.cadence()))
                .withAnchor(node.text("snapshotAnchor").startsWith("START") ? Pit.Anchor.START : Pit.Anchor.END)
                .withHorizonDays(end.equals("NOW_MINUS_HORIZON") ? horizon : 0)
                .withStart(day(table, "rangeStartFixed", fixedStart))
                .withEnd(day(table, "rangeEndFixed", end.equals("FIXED_DATE")))
                .withSnapshotDate(requireNonNullElse(node.name("snapshotDateField"), usual.snapshotDate()))
                .withPointerSuffix(node.text("satellitePointerSuffix", usual.pointerSuffix()));
    }

    private Bridge bridge(HopTable table) {
        List<String> links = derivatives(table, "LINK");
        links.stream()
                .skip(1)
                .forEach(link -> table.remark("Hop loaded it from its first link alone, so " + link + " is left out."));
        return Bridge.BLANK.withLinks(links.stream()
                .limit(1)
                .map(link -> new Bridge.Hop(inVault.apply(link), List.of()))
                .toList());
    }

    private IdentityMap identityMap(HopTable table) {
        HopNode node = table.node();
        node.expect("mapMode", "generated");
        String satellite = node.text("effectivitySatelliteName");
        Name from = satellite.isEmpty() ? null : node.name("effectivityFromField");
        table.remark("Durable keys are assigned anew, so they differ from Hop's.");
        return IdentityMap.BLANK
                .withHub(inVault.apply(node.text("parentHubName")))
                .withLink(inVault.apply(node.text("sameAsLinkName")))
                .withMaster(node.name("masterHashField"))
                .withDuplicate(node.name("duplicateHashField"))
                .withSince(
                        from == null
                                ? IdentityMap.ALWAYS
                                : inVault.apply(satellite).plus("." + from))
                .withUnmapped(choice(node, "unmappedPolicy", IdentityMap.BLANK.unmapped()));
    }

    private SourceQuery sourceQuery(HopTable table) {
        HopNode node = table.node();
        node.expect("connectionName", String.valueOf(vault.connection()));
        Name parent = parentOf(table);
        Name hashKey = Named.find(vault.hubs(), parent).map(Hub::hashKey).orElse(StandardColumns.hashKeyOf(parent));
        Name loadDate = vault.columns().loadDate();
        String key = node.text("hashKeyField", hashKey.text());
        String date = node.text("functionalTimestampField", node.text("loadDateField", loadDate.text()));
        node.skip("hubHashKeyField");
        List<TypedColumn> columns = node.items("columns").stream()
                .map(column -> TypedColumn.of(Name.of(column.text("name")), HopTypes.of(column, "dataType")))
                .filter(column -> !List.of(hashKey, loadDate, Name.of(key)).contains(column.name()))
                .toList();
        String from = node.text("sourceKind").equalsIgnoreCase("SQL")
                ? "(\n" + SqlText.unterminated(sql.sql(table)) + "\n) as delivered"
                : Stream.of(node.text("schemaName"), node.text("tableName"))
                        .filter(not(String::isEmpty))
                        .collect(joining("."));
        table.remark(
                "It must return the new hash keys. If it reads Hop's tables, read the vault's with ref() instead.");
        return SourceQuery.BLANK
                .withParent(parent.equals(Name.EMPTY) ? null : parent)
                .withColumns(columns)
                .withSql("select %s as %s, %s as %s%s\nfrom %s"
                        .formatted(
                                key,
                                hashKey,
                                date,
                                loadDate,
                                columns.stream()
                                        .map(column -> ", " + column.name())
                                        .collect(joining()),
                                from));
    }

    /** Its own setting, or else the hub of an SCD2 table that reads it. */
    private Name parentOf(HopTable query) {
        Stream<HopTable> readers = tables.stream()
                .filter(table -> table.node().items("source_query_refs").stream()
                        .anyMatch(each -> each.child("sourceQueryName").peek().equalsIgnoreCase(query.label())));
        return Stream.concat(Stream.of(query), readers)
                .flatMap(table -> Stream.concat(
                        Stream.of(table.node().text("parentHubName")), derivatives(table, "HUB").stream()))
                .filter(not(String::isEmpty))
                .findFirst()
                .map(inVault)
                .orElse(Name.EMPTY);
    }

    private void calendar(HopTable table) {
        List<CalendarWindow> windows = new ArrayList<>();
        for (HopNode entry : table.node().items("entries")) {
            windows.add(new CalendarWindow(
                    HopNode.identifier(entry.text("sourceId")),
                    moment(table, entry, "effectiveFrom"),
                    moment(table, entry, "effectiveTo"),
                    ""));
        }
        SourceCalendar calendar = new SourceCalendar(table.name(), table.description(), windows);
        if (!calendars.contains(calendar)) {
            calendar = calendar.withName(NewNames.claim(table.name(), new HashSet<>(Named.names(calendars))));
            calendars.add(calendar);
        }
        calendarNames.put(table.name(), calendar.name());
        canvas.place(hop, table.node(), calendar.layoutKey(), windows.size());
    }

    private static @Nullable LocalDate day(HopTable table, String tag, boolean counts) {
        table.node().skip(tag);
        Moment moment = counts ? moment(table, table.node(), tag) : null;
        return moment == null ? null : moment.time().toLocalDate();
    }

    private static @Nullable Moment moment(HopTable table, HopNode node, String tag) {
        Optional<Moment> moment = Moment.parse(node.text(tag));
        if (moment.isEmpty() && !node.text(tag).isEmpty()) {
            table.remark("Its " + tag + " " + node.text(tag) + " is no date, and is left open.");
        }
        return moment.orElse(null);
    }

    /** One that isn't known here stays unread. */
    private static <E extends Enum<E>> E choice(HopNode node, String tag, E usual) {
        E chosen = EnumUtils.getEnumIgnoreCase(
                usual.getDeclaringClass(), node.child(tag).peek(), usual);
        node.expect(tag, chosen.name());
        return chosen;
    }
}
