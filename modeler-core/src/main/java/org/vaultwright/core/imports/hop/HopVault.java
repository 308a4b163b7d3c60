package org.vaultwright.core.imports.hop;

import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.edit.NewNames;
import org.vaultwright.core.model.Attribute;
import org.vaultwright.core.model.Hashing;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Reference;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.StandardColumns;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.value.ColumnRef;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** Makes a Data Vault of one of Hop's models, or of several that use each other's tables in a circle. */
final class HopVault {
    private final HopModel first;
    private final List<HopTable> tables;
    private final HopConnections connections;
    private final HopSources sources;
    private final HopKeys keys;
    private final HopCanvas canvas;
    private final boolean external;
    private final Map<ColumnRef, DataType> numericKeys = new HashMap<>();

    HopVault(List<HopModel> models, List<HopModel> used, HopConnections connections, HopSources sources) {
        this.first = models.get(0);
        this.tables = models.stream().flatMap(model -> model.tables().stream()).toList();
        this.connections = connections;
        this.sources = sources;
        this.keys = new HopKeys(
                Stream.concat(tables.stream(), used.stream().flatMap(model -> model.tables().stream()))
                        .toList(),
                sources);
        this.canvas = new HopCanvas(models);
        this.external = !tables.isEmpty()
                && tables.stream()
                        .filter(not(HopKeys::isAlias))
                        .allMatch(table ->
                                table.node().child("integrationMode").peek().startsWith("EXTERNAL"));
    }

    boolean knows(String label) {
        return keys.table(label).isPresent();
    }

    /** The name here of the table that Hop knows by this label. */
    Name nameOf(String label) {
        return keys.table(label).map(HopTable::name).orElseGet(() -> HopNode.identifier(label));
    }

    /** The business keys and dependent keys that were numbers in Hop, once the {@link #model} is made. */
    Map<ColumnRef, DataType> numericKeys() {
        return numericKeys;
    }

    VaultModel model() {
        tables.forEach(this::add);
        sources.all().forEach(canvas::add);
        HopNode settings = first.settings();
        Name connection = connections.writtenBy(first);
        if (external) {
            connections.readFrom(connection.text());
            first.remarks().add("Another tool loads this vault. Set 'schema' to the one that holds its tables.");
        } else {
            first.remarks()
                    .add(
                            "Keys are hashed by Vaultwright's recipe, so they differ from Hop's and the history is loaded anew, into a schema of its own. Each table has one ghost row, and text has no length.");
        }
        boolean isMd5 = settings.child("hashAlgorithm").peek().equalsIgnoreCase("MD5");
        settings.expect("hashAlgorithm", "MD5", "SHA256", "SHA-256");
        return (VaultModel) canvas.drawn(VaultModel.BLANK
                .withConnection(connection)
                .withExternal(external)
                .withHashing(Hashing.BLANK.withDigest(isMd5 ? Hashing.Algorithm.MD5 : Hashing.Algorithm.SHA256))
                .withColumns(StandardColumns.BLANK
                        .withLoadDate(
                                requireNonNullElse(settings.name("loadDateField"), StandardColumns.BLANK.loadDate()))
                        .withRecordSource(requireNonNullElse(
                                settings.name("recordSourceField"), StandardColumns.BLANK.recordSource()))));
    }

    private void add(HopTable table) {
        HopNode node = table.node();
        node.expect(
                "integrationMode",
                "HOP_MANAGED",
                external ? node.child("integrationMode").peek() : "");
        switch (table.type()) {
            case "HUB" -> canvas.add(table, hub(table));
            case "LINK" -> canvas.add(table, link(table));
            case "SATELLITE" -> satellite(table);
            case "REFERENCE" -> canvas.add(table, reference(table));
            default -> {
                if (HopKeys.isAlias(table) && keys.table(table.label()).isPresent()) {
                    HopTable real = keys.table(table.label()).orElseThrow();
                    if (tables.contains(real)) {
                        table.remark("An alias needs no card here: links and satellites name the table itself.");
                    } else {
                        canvas.place(
                                table.model(),
                                node,
                                real.name(),
                                HopKeys.businessKeys(real).size());
                    }
                    node.skipAll();
                } else {
                    canvas.leaveOut(
                            table,
                            HopKeys.isAlias(table) ? "the table that it stands for is missing" : table.unknownType());
                }
            }
        }
    }

    private Hub hub(HopTable table) {
        List<Name> businessKeys = HopKeys.businessKeys(table);
        table.node()
                .all("businessKeys")
                .forEach(key -> noteType(table, key, labels(Stream.of(key.child("recordSourceName")))));
        Stream<HopNode> feeds = Stream.concat(
                table.node().items("recordSources").stream(),
                table.node().all("businessKeys").stream().map(key -> key.child("recordSourceName")));
        HopNode settings = table.model().settings();
        settings.expect("hashContentCasing", "UPPER", "LOWER", "NONE");
        return Hub.BLANK
                .withHashKey(stated(HopKeys.hashKey(table), table))
                .withKeyNames(businessKeys)
                .withCaseSensitive(settings.child("hashContentCasing").peek().equals("NONE"))
                .withFeeds(labels(feeds).stream()
                        .map(source -> new Hub.Feed(
                                sources.named(source), unless(businessKeys, keys.ofHub(table, source)), ""))
                        .toList());
    }

    private Link link(HopTable table) {
        HopNode node = table.node();
        node.skip("hasDescriptiveAttributes", "linkSatelliteNames");
        List<String> feeds = labels(Stream.concat(
                node.items("linkHubSources").stream().map(feed -> feed.child("source")),
                node.all("recordSource").stream()));
        node.items("dependentChildKeys").forEach(key -> noteType(table, key, feeds));
        return Link.BLANK
                .withHashKey(stated(HopKeys.hashKey(table), table))
                .withEnds(keys.ends(table).stream()
                        .map(end -> new Link.End(end.column(), end.hub().name()))
                        .toList())
                .withDependentKeyNames(node.items("dependentChildKeys").stream()
                        .map(key -> HopNode.identifier(key.text("name")))
                        .toList())
                .withFeeds(feeds.stream()
                        .map(source -> new Link.Feed(sources.named(source), keys.ofLink(table, source), ""))
                        .toList());
    }

    /** A key that states no type has that of its source's column. */
    private void noteType(HopTable table, HopNode key, List<String> feeds) {
        Name name = HopNode.identifier(key.text("name"));
        Name column = Name.of(
                key.child("sourceFieldName").peek().isEmpty()
                        ? key.text("name")
                        : key.child("sourceFieldName").peek());
        DataType stated = HopTypes.of(key, "dataType");
        DataType type =
                key.text("dataType").isEmpty() && !feeds.isEmpty() ? sources.typeOf(feeds.get(0), column) : stated;
        if (type.isNumber()) {
            numericKeys.put(new ColumnRef(table.name(), name), type);
            table.model()
                    .remarks()
                    .add(
                            table.name() + "." + name,
                            "This key was a number and is now text, in which 10 comes before 9. Cast it in any SQL that sorts it, compares it or takes its max.");
        }
    }

    private void satellite(HopTable table) {
        HopNode node = table.node();
        String parentLabel = node.text("hub", node.text("link"));
        Optional<HopTable> parent = keys.table(parentLabel);
        Optional<String> source =
                labels(node.all("recordSource").stream()).stream().findFirst();
        Satellite keyed = Satellite.BLANK
                .withParent(nameOf(parentLabel))
                .withSource(source.map(sources::named).orElse(null));
        if (parent.isPresent() && parent.get().is("HUB") && source.isPresent()) {
            List<Name> columns = keys.ofSatellite(table, parent.get(), source.get());
            List<Name> businessKeys = HopKeys.businessKeys(parent.get());
            boolean isUsual = columns.equals(businessKeys)
                    && keys.ofHub(parent.get(), source.get()).equals(businessKeys);
            keyed = keyed.withKeys(new Satellite.Keys(isUsual ? List.of() : columns, List.of()));
        }
        // The feeds of another model's link are that model's, so the satellite states the keys itself.
        if (parent.isPresent() && parent.get().is("LINK") && source.isPresent() && !tables.contains(parent.get())) {
            keyed = keyed.withKeys(new Satellite.Keys(List.of(), keys.ofLink(parent.get(), source.get())));
        }
        Map<Name, Name> renamed = parent.map(link -> mappedOnLink(link, table)).orElseGet(HashMap::new);
        Name activeKey = node.name("drivingKey");
        List<Attribute> attributes = new ArrayList<>();
        List<Attribute> extras = new ArrayList<>();
        for (HopNode each : node.all("attributes")) {
            (each.flag("includeInChangeDataCapture", true) ? attributes : extras).add(attribute(each, renamed));
        }
        if (attributes.isEmpty() && extras.isEmpty() && source.isPresent()) {
            attributes.addAll(allFields(table, source.get(), keyed, parent));
        }
        if (activeKey != null) {
            Name from = renamed.getOrDefault(
                    activeKey, Name.of(node.text("drivingKeySourceField", node.text("drivingKey"))));
            node.skip("drivingKeySourceField");
            attributes.removeIf(
                    each -> each.name().equals(activeKey) || each.name().equals(from));
            attributes.add(0, Attribute.of(activeKey).withFrom(from.equals(activeKey) || external ? null : from));
            table.remark(
                    "A key's rows are now a set: each delivery must bring all of them, and a change stores all of them.");
        }
        canvas.add(
                table,
                keyed.withAttributes(attributes)
                        .withExtras(extras)
                        .withKind(activeKey == null ? Satellite.Kind.STANDARD : Satellite.Kind.MULTI_ACTIVE)
                        .withActiveKeys(Stream.ofNullable(activeKey).toList()));
        if (node.flag("statusTrackingEnabled", false) && !external) {
            Name name = requireNonNullElse(
                    node.name("statusTableName"), Name.of("sts_" + table.name().without("sat_")));
            canvas.add(keyed.withName(name).withKind(Satellite.Kind.STATUS));
            table.remark("Its status is tracked by the satellite " + name + ", in the column is_deleted.");
        }
        node.skip("statusTableName", "statusFieldName", "activeStatusValue", "deletedStatusValue");
    }

    /** Hop gives a satellite without attributes every field that isn't a key. */
    private List<Attribute> allFields(HopTable table, String source, Satellite keyed, Optional<HopTable> parent) {
        Set<Name> used = new HashSet<>(keyed.keys().ofHub());
        parent.ifPresent(found -> {
            used.addAll(HopKeys.businessKeys(found));
            keys.ends(found).forEach(end -> used.addAll(HopKeys.businessKeys(end.hub())));
            keys.ofLink(found, source).forEach(key -> used.addAll(key.columns()));
            found.node().items("dependentChildKeys").forEach(key -> used.add(Name.of(key.text("name"))));
        });
        Named.find(sources.all(), keyed.source())
                .map(found -> found.recordSource().column())
                .ifPresent(used::add);
        table.remark("It listed no attributes, so it has the other fields of its source.");
        return sources.columnsOf(source).stream()
                .filter(not(used::contains))
                .map(column -> attribute(column, column))
                .toList();
    }

    /** A link says in which fields the sources bring its satellites' attributes. */
    private static Map<Name, Name> mappedOnLink(HopTable link, HopTable satellite) {
        Map<Name, Name> fields = new HashMap<>();
        for (HopNode feed : link.node().items("linkSatelliteSources")) {
            for (HopNode mapping : feed.items("satelliteSourceKeyFields")) {
                if (mapping.text("satelliteName").equalsIgnoreCase(satellite.label())
                        && feed.text("source").equalsIgnoreCase(satellite.node().text("recordSource"))) {
                    mapping.items("attributeSources")
                            .forEach(each -> fields.put(
                                    Name.of(each.text("attributeField")),
                                    Name.of(each.text("sourceFieldName", each.text("attributeField")))));
                    mapping.items("drivingKeySources")
                            .forEach(each -> fields.put(
                                    Name.of(each.text("drivingKey")),
                                    Name.of(each.text("sourceField", each.text("drivingKey")))));
                }
            }
        }
        return fields;
    }

    private Reference reference(HopTable table) {
        HopNode node = table.node();
        List<String> feeds = labels(node.items("recordSources").stream());
        feeds.stream()
                .skip(1)
                .forEach(feed -> table.remark("A reference table has one source, so " + feed + " is left out."));
        Set<Name> seen = new HashSet<>();
        node.all("naturalKeys").forEach(key -> key.skip("recordSourceName"));
        return Reference.BLANK
                .withSource(feeds.stream().findFirst().map(sources::named).orElse(null))
                .withKeys(node.all("naturalKeys").stream()
                        .map(key -> attribute(key, Map.of()))
                        .filter(key -> seen.add(key.name()))
                        .toList())
                .withAttributes(node.all("attributes").stream()
                        .map(each -> attribute(each, Map.of()))
                        .toList());
    }

    private Attribute attribute(HopNode node, Map<Name, Name> renamed) {
        Name name = Name.of(node.text("name"));
        DataType type = HopTypes.of(node, "dataType");
        return attribute(name, renamed.getOrDefault(name, Name.of(node.text("sourceFieldName", name.text()))))
                .withType(external ? type : null)
                .withDescription(node.text("description"));
    }

    private Attribute attribute(Name spelled, Name column) {
        Name name = NewNames.identifier(spelled);
        return Attribute.of(name).withFrom(external || column.equals(name) ? null : column);
    }

    /** An external vault has no sources. */
    private List<String> labels(Stream<HopNode> sourceNames) {
        List<String> labels = sourceNames
                .map(HopNode::text)
                .filter(not(String::isEmpty))
                .distinct()
                .toList();
        return external ? List.of() : labels;
    }

    private static @Nullable Name stated(Name hashKey, HopTable table) {
        return hashKey.equals(StandardColumns.hashKeyOf(table.name())) ? null : hashKey;
    }

    private static List<Name> unless(List<Name> usual, List<Name> columns) {
        return columns.equals(usual) ? List.of() : columns;
    }
}
