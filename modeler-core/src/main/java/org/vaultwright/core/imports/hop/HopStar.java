package org.vaultwright.core.imports.hop;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.DimensionKey;
import org.vaultwright.core.model.DimensionalModel;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.Materialize;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Named;
import org.vaultwright.core.model.Pick;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.resolve.HubTable;
import org.vaultwright.core.resolve.KeyedTable;
import org.vaultwright.core.resolve.LinkTable;
import org.vaultwright.core.resolve.ResolvedBusiness;
import org.vaultwright.core.resolve.ResolvedModel;
import org.vaultwright.core.resolve.ResolvedVault;
import org.vaultwright.core.resolve.Scd2Table;
import org.vaultwright.core.resolve.Table;

/**
 * Makes one dimensional model of Hop's that share dimensions. Hop fills each table from a query of the user's. Here it
 * is derived from the vault, so a dimension's hub is found by its natural keys and each column by its name.
 */
final class HopStar {
    private static final String REBUILT =
            "It is now derived from the vault by the names of its columns, with keys and standard columns of Vaultwright's. Its SQL isn't carried over: see whether that filtered or computed anything.";

    private final List<HopTable> tables;
    private final ResolvedVault vault;
    private final List<Scd2Table> merged;
    private final HopCanvas canvas;
    private final Map<Name, Dimension> dimensions = new HashMap<>();

    /** {@code upstream} is the Business Vault or the vault that it reads. */
    HopStar(List<HopModel> models, ResolvedModel upstream) {
        this.tables = models.stream().flatMap(model -> model.tables().stream()).toList();
        this.vault = upstream instanceof ResolvedBusiness business
                ? requireNonNull(business.vault())
                : (ResolvedVault) upstream;
        this.merged = upstream.all(Scd2Table.class);
        this.canvas = new HopCanvas(models);
    }

    /** How many of a model's tables the queries of these models name. */
    static long mentions(List<HopModel> models, ResolvedModel upstream) {
        return Stream.concat(Stream.of(upstream), upstream.upstream().stream())
                .flatMap(model -> model.tables().stream())
                .filter(each -> models.stream()
                        .flatMap(model -> model.tables().stream())
                        .anyMatch(table -> names(table, each)))
                .count();
    }

    DimensionalModel model() {
        tables.stream().filter(table -> table.is("DIMENSION")).forEach(this::dimension);
        for (HopTable table : tables) {
            if (table.is("FACT", "FACTLESS_FACT")) {
                fact(table);
            } else if (table.is("DIMENSION_ALIAS")) {
                table.remark("An alias needs no card here: facts name the dimension itself.");
                table.node().skipAll();
            } else if (!table.is("DIMENSION")) {
                canvas.leaveOut(table, table.unknownType());
            }
        }
        return (DimensionalModel) canvas.drawn(DimensionalModel.BLANK.withMaterialize(Materialize.TABLE));
    }

    private void dimension(HopTable table) {
        HopNode node = table.node();
        Set<Name> keys = node.items("natural_keys").stream()
                .map(key -> Name.of(key.text("fieldName")))
                .collect(toSet());
        Optional<HubTable> hub = namedFirst(table, vault.all(HubTable.class))
                .filter(each -> Set.copyOf(Named.names(each.businessKeys())).equals(keys))
                .findFirst();
        if (hub.isEmpty()) {
            canvas.leaveOut(table, "no hub has its natural keys as business keys");
            return;
        }
        List<HopNode> attributes = node.items("attributes");
        boolean keepsHistory = node.text("scdType").equals("TYPE2")
                || attributes.stream()
                        .anyMatch(each -> each.child("scdUpdatePolicy").peek().equals("TYPE2"));
        List<Table> holders = holders(table, hub.get(), attributes);
        List<Pick> picks = new ArrayList<>();
        for (HopNode each : attributes) {
            each.expect("scdUpdatePolicy", "TYPE1", "TYPE2");
            boolean current =
                    keepsHistory && each.child("scdUpdatePolicy").peek().equals("TYPE1");
            pick(table, each, holders).ifPresent(pick -> picks.add(pick.withCurrent(current)));
        }
        Dimension dimension = Dimension.BLANK
                .withHub(hub.get().name())
                .withKey(table.name().without("dim_", "d_").plus("_key"))
                .withType(keepsHistory ? 2 : 1)
                .withAttributes(picks);
        dimensions.put(table.name(), dimension.withName(table.name()));
        add(table, dimension);
    }

    /** A dimension reads one SCD2 table or else satellites: whichever has more of its attributes. */
    private List<Table> holders(HopTable table, HubTable hub, List<HopNode> attributes) {
        Stream<List<Table>> histories = namedFirst(table, merged)
                .filter(each -> each.timeline().parent().id().equals(hub.id()))
                .map(List::<Table>of);
        Comparator<List<Table>> best = Comparator.<List<Table>>comparingLong(holders -> attributes.stream()
                        .filter(each -> holder(each, holders).isPresent())
                        .count())
                .thenComparing(holders -> holders.stream().anyMatch(each -> names(table, each)));
        return Stream.concat(Stream.of(satellites(table, hub)), histories)
                .max(best)
                .orElseThrow();
    }

    private void fact(HopTable table) {
        HopNode node = table.node();
        List<HopNode> fields = Stream.concat(
                        node.items("measures").stream(), node.items("degenerate_dimensions").stream())
                .toList();
        Optional<KeyedTable> grain = namedFirst(table, vault.all(KeyedTable.class))
                .filter(each -> fields.isEmpty()
                        ? each instanceof LinkTable && names(table, each)
                        : held(table, each, fields) > 0)
                .max(Comparator.comparingLong(each -> held(table, each, fields)));
        if (grain.isEmpty()) {
            canvas.leaveOut(table, "no hub or link has a satellite with its measures");
            return;
        }
        List<Table> holders = satellites(table, grain.get());
        List<Pick> measures = new ArrayList<>();
        fields.forEach(field -> pick(table, field, holders).ifPresent(measures::add));
        node.items("measures").forEach(measure -> measure.expect("additive", "Y"));
        Name at = Name.of(node.child("dimensionLookupDateField").peek());
        Optional<Pick> date = holder(at, holders)
                .map(holder -> Pick.BLANK.withFrom(holder.name().plus("." + at)));
        date.ifPresent(found -> node.skip("dimensionLookupDateField"));
        date.filter(not(measures::contains)).ifPresent(measures::add);
        List<DimensionKey> keys = new ArrayList<>();
        for (HopNode role : node.items("dimension_roles")) {
            String label = role.text("dimensionTableName");
            Optional<Dimension> dimension = HopTable.find(table.model().tables(), label)
                    .map(found -> HopTable.nameOf(tables, found.node().text("referencedDimensionName", label)))
                    .map(dimensions::get);
            Name column = HopNode.identifier(role.text("foreignKeyColumn", label + "_key"));
            dimension
                    .flatMap(found -> route(table, grain.get(), requireNonNull(found.hub()), column)
                            .map(key -> key.withName(
                                            column.equals(grain.get().hashKey().name())
                                                    ? requireNonNull(found.key())
                                                    : column)
                                    .withDimension(found.name())
                                    .withAt(found.type() == 2 && date.isPresent() ? at : null)))
                    .ifPresentOrElse(
                            keys::add,
                            () -> table.remark("Its key " + column + " is left out, since " + label
                                    + " is, or since no single link leads there."));
            role.skipAll();
        }
        add(
                table,
                Fact.BLANK.withGrain(grain.get().name()).withMeasures(measures).withDimensions(keys));
    }

    /** Directly from the grain, or else across the one link that leads there. */
    private Optional<DimensionKey> route(HopTable table, KeyedTable grain, Name hub, Name column) {
        List<Name> near = grain instanceof LinkTable link
                ? link.ends().stream().map(end -> end.hub().name()).toList()
                : List.of(grain.name());
        if (near.contains(hub)) {
            return Collections.frequency(near, hub) == 1
                    ? Optional.of(DimensionKey.BLANK)
                    : Named.find(((LinkTable) grain).ends(), column).map(end -> DimensionKey.BLANK.withEnd(end.name()));
        }
        List<LinkTable> ways = vault.all(LinkTable.class).stream()
                .filter(link -> link.ends().stream()
                                        .filter(end -> end.hub().name().equals(hub))
                                        .count()
                                == 1
                        && link.ends().stream()
                                        .filter(end -> near.contains(end.hub().name()))
                                        .count()
                                == 1)
                .toList();
        return namedFirst(table, ways)
                .filter(link -> ways.size() == 1 || names(table, link))
                .findFirst()
                .map(link -> DimensionKey.BLANK.withVia(List.of(link.name())));
    }

    private void add(HopTable table, Card card) {
        table.node().skip("sourceSql", "sourceType", "sourceConnection");
        table.remark(REBUILT);
        canvas.add(table, card);
    }

    private long held(HopTable table, KeyedTable parent, List<HopNode> fields) {
        return fields.stream()
                .filter(field -> holder(field, satellites(table, parent)).isPresent())
                .count();
    }

    private List<Table> satellites(HopTable table, KeyedTable parent) {
        return namedFirst(table, vault.satellitesOf(parent))
                .filter(each -> each.kind() == Satellite.Kind.STANDARD)
                .map(Table.class::cast)
                .toList();
    }

    private static Optional<Pick> pick(HopTable table, HopNode field, List<Table> holders) {
        Name name = HopNode.identifier(field.text("fieldName"));
        Optional<Pick> pick = holder(field, holders)
                .map(holder -> new Pick(
                        column(field).equals(name) ? null : name,
                        holder.name().plus("." + column(field)),
                        List.of(),
                        false,
                        field.text("description")));
        if (pick.isEmpty()) {
            table.remark("Its column " + name + " is left out: no table that it can read has one of that name.");
        }
        return pick;
    }

    private static Name column(HopNode field) {
        return HopNode.identifier(field.text("sourceFieldName", field.text("fieldName")));
    }

    private static Optional<Table> holder(HopNode field, List<Table> holders) {
        return holder(column(field), holders);
    }

    private static Optional<Table> holder(Name column, List<Table> holders) {
        return holders.stream()
                .filter(each -> Named.find(each.columns(), column).isPresent())
                .findFirst();
    }

    /** Those that the table's query names come first. */
    private static <T extends Table> Stream<T> namedFirst(HopTable table, List<T> candidates) {
        return candidates.stream().sorted(comparing(each -> !names(table, each)));
    }

    private static boolean names(HopTable table, Table other) {
        return Pattern.compile("(?i)\\b" + Pattern.quote(other.name().text()) + "\\b")
                .matcher(table.node().child("sourceSql").peek())
                .find();
    }
}
