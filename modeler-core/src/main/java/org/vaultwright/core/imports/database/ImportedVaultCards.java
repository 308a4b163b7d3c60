package org.vaultwright.core.imports.database;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.imports.ImportRemarks;
import org.vaultwright.core.model.Attribute;
import org.vaultwright.core.model.Hashing;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Reference;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.StandardColumns;
import org.vaultwright.core.model.TableCard;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.SatelliteTable;

/** The cards for a schema's tables. A vault that is continued has only those whose keys the recipe gives. */
final class ImportedVaultCards {
    /** Tools that end a version by an update keep it in such a column. Here a view derives it. */
    static final Pattern END_DATE =
            Pattern.compile("(^|_)(ledts|load_?end_?(ts|dts?|date|time|timestamp|date_?time))$");

    /** automate-dv stores it with each version, and never takes it for a change. */
    private static final Name EFFECTIVE_FROM = Name.of("effective_from");

    /** {@code hashes} are its columns that hold hash keys, and {@code keys} those that such keys are made of. */
    record Taken(FoundTable table, TableCard card, List<FoundColumn> hashes, List<FoundColumn> keys) {}

    private final FoundSchema schema;
    private final VaultTableClassifier anatomy;
    private final boolean continued;
    private final ImportRemarks remarks;
    private final HashRecipeSearch search;
    private final HashRecipeSearch.Fit fit;
    private final Map<Name, Taken> taken = new LinkedHashMap<>();

    ImportedVaultCards(FoundSchema schema, VaultTableClassifier anatomy, boolean continued, ImportRemarks remarks) {
        this.schema = schema;
        this.anatomy = anatomy;
        this.continued = continued;
        this.remarks = remarks;
        this.search = new HashRecipeSearch(schema, anatomy);
        this.fit = search.best();
        anatomy.hubs().forEach(this::hub);
        anatomy.links().forEach(this::link);
        anatomy.satellites().forEach(this::satellite);
        anatomy.references().forEach(this::reference);
    }

    Hashing hashing() {
        return fit.hashing();
    }

    List<Taken> taken() {
        return List.copyOf(taken.values());
    }

    private void hub(FoundTable table) {
        HashRecipeSearch.HubKey key =
                fit.hubs().getOrDefault(table.name(), new HashRecipeSearch.HubKey(anatomy.payload(table), false));
        if (isKnown(table, fit.hubs().containsKey(table.name()))) {
            anatomy.payload(table).stream()
                    .filter(not(key.columns()::contains))
                    .forEach(column -> remarks.add(
                            table.name() + "." + column.name(),
                            "It is no part of the key, so the model leaves it out."));
            Hub hub = Hub.BLANK
                    .withHashKey(stated(table))
                    .withKeyNames(Named.names(key.columns()))
                    .withCaseSensitive(key.caseSensitive());
            take(table, hub, List.of(table.key()), key.columns());
        }
    }

    private void link(VaultTableClassifier.FoundLink found) {
        FoundTable table = found.table();
        HashRecipeSearch.LinkKey key =
                fit.links().getOrDefault(table.name(), new HashRecipeSearch.LinkKey(found.ends(), List.of()));
        if (found.ends().stream().allMatch(end -> isTaken(table, end.hub()))
                && isKnown(table, fit.links().containsKey(table.name()))) {
            Link link = Link.BLANK
                    .withHashKey(stated(table))
                    .withEnds(key.ends().stream()
                            .map(end ->
                                    new Link.End(end.column().name(), end.hub().name()))
                            .toList())
                    .withDependentKeyNames(Named.names(key.dependentKeys()))
                    .withAttributes(
                            attributes(search.others(found).stream().filter(not(key.dependentKeys()::contains))));
            Stream<FoundColumn> ends = key.ends().stream().map(VaultTableClassifier.End::column);
            take(table, link, Stream.concat(Stream.of(table.key()), ends).toList(), key.dependentKeys());
        }
    }

    private void satellite(VaultTableClassifier.FoundSatellite found) {
        FoundTable table = found.table();
        if (!isTaken(table, found.parent())) {
            return;
        }
        Taken parent = requireNonNull(taken.get(found.parent().name()));
        List<FoundColumn> payload = anatomy.payload(table).stream()
                .filter(column -> !column.is(END_DATE))
                .toList();
        if (continued && Named.names(payload).stream().anyMatch(Named.names(parent.hashes())::contains)) {
            remarks.add(
                    table.name(),
                    "Left out: it ends relationships by dates of its own, and an effectivity satellite here has is_active. Add one under another name.");
            return;
        }
        Satellite satellite =
                Satellite.BLANK.withParent(found.parent().name()).withKind(kind(table, payload, parent.card()));
        if (satellite.kind() == Satellite.Kind.STANDARD || satellite.kind() == Satellite.Kind.MULTI_ACTIVE) {
            Predicate<FoundColumn> isExtra =
                    column -> continued && column.name().equals(EFFECTIVE_FROM);
            satellite = satellite
                    .withAttributes(attributes(payload.stream().filter(not(isExtra))))
                    .withExtras(attributes(payload.stream().filter(isExtra)))
                    .withHashDiff(table.hashDiff()
                            .filter(column -> continued)
                            .map(FoundColumn::name)
                            .orElse(null));
        }
        take(table, satellite, List.of(table.key()), List.of());
    }

    private Satellite.Kind kind(FoundTable table, List<FoundColumn> payload, TableCard parent) {
        List<Name> flags =
                payload.size() == 1 && DataType.BOOLEAN.equals(payload.get(0).type())
                        ? Named.names(payload)
                        : List.of();
        if (flags.contains(SatelliteTable.IS_DELETED.name())) {
            return Satellite.Kind.STATUS;
        }
        if (flags.contains(SatelliteTable.IS_ACTIVE.name()) && parent instanceof Link) {
            return Satellite.Kind.EFFECTIVITY;
        }
        if (payload.isEmpty()) {
            return Satellite.Kind.RECORD_TRACKING;
        }
        FoundColumn loadDate =
                Named.find(table.columns(), anatomy.standard().loadDate()).orElseThrow();
        boolean isSet = table.isCalled("ma|ms|msat|mas") || !schema.isUnique(table, List.of(table.key(), loadDate));
        if (isSet) {
            remarks.add(
                    table.name(),
                    "By its name, or since a key has several rows at one load date, it is taken for multi-active.");
        }
        return isSet ? Satellite.Kind.MULTI_ACTIVE : Satellite.Kind.STANDARD;
    }

    private void reference(FoundTable table) {
        List<FoundColumn> payload = anatomy.payload(table);
        remarks.add(
                table.name(),
                "It has no hash key, so it is taken for a reference table whose key is its first column.");
        Reference reference = Reference.BLANK
                .withKeys(attributes(payload.stream().limit(1)))
                .withAttributes(attributes(payload.stream().skip(1)));
        take(table, reference, List.of(), List.of());
    }

    private boolean isKnown(FoundTable table, boolean explained) {
        if (!explained) {
            remarks.add(
                    table.name(),
                    continued
                            ? "Left out: no known recipe gives its hash keys, so a load would add each key a second time."
                            : "No known recipe gives its hash keys. It can be read, but not continued.");
        }
        return explained || !continued;
    }

    private boolean isTaken(FoundTable table, FoundTable needed) {
        if (!taken.containsKey(needed.name())) {
            remarks.add(table.name(), "Left out, since " + needed.name() + " is.");
        }
        return taken.containsKey(needed.name());
    }

    private void take(FoundTable table, TableCard card, List<FoundColumn> hashes, List<FoundColumn> keys) {
        taken.put(table.name(), new Taken(table, (TableCard) card.renamed(table.name()), hashes, keys));
    }

    /** In a vault that is loaded here, the sources give the types. */
    private List<Attribute> attributes(Stream<FoundColumn> columns) {
        return columns.map(column -> Attribute.of(column.name())
                        .withType(continued || DataType.TEXT.equals(column.type()) ? null : column.type()))
                .toList();
    }

    private static @Nullable Name stated(FoundTable table) {
        return table.key().name().equals(StandardColumns.hashKeyOf(table.name()))
                ? null
                : table.key().name();
    }
}
