package org.vaultwright.core.resolved;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.Attribute;
import org.vaultwright.core.model.Personal;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.PathStep;
import org.vaultwright.core.model.value.TypedColumn;

/** What a vault marks as {@code personal}, with the faults of those marks. */
public final class PersonalData {
    private final ResolvedVault vault;
    private final List<PersonalColumns> marks = new ArrayList<>();
    private final NameLookups lookups = new NameLookups();

    public PersonalData(ResolvedVault vault) {
        this.vault = vault;
        for (VaultTable table : vault.ownAndShared(VaultTable.class)) {
            if (table instanceof HubTable hub && hub.card().personal()) {
                marks.add(new PersonalColumns(hub, hub.businessKeys(), hub, new PersonalColumns.OwnKey()));
            } else if (table instanceof LinkTable link && link.home().equals(vault.home())) {
                add(link, Personal.BLANK, link.card().attributes());
            } else if (table instanceof SatelliteTable satellite) {
                Satellite card = satellite.card();
                add(
                        satellite,
                        card.personal(),
                        Stream.concat(card.attributes().stream(), card.extras().stream())
                                .toList());
            } else if (table instanceof ReferenceTable reference) {
                add(reference, reference.card().personal(), reference.card().attributes());
                refuseOnKeys(reference, reference.card().keys());
            } else if (table instanceof SnapshotTable snapshot) {
                add(snapshot, snapshot.card().personal(), storedAttributes(snapshot));
                refuseOnKeys(snapshot, snapshot.card().uniqueKey());
            }
        }
    }

    public List<PersonalColumns> marks() {
        return List.copyOf(marks);
    }

    public List<Finding> findings() {
        return lookups.findings();
    }

    /** The hub whose persons a column describes, if it is marked. */
    public Optional<HubTable> subjectOf(Table table, Name column) {
        return marks.stream()
                .filter(mark -> mark.table().id().equals(table.id())
                        && Named.find(mark.columns(), column).isPresent())
                .map(PersonalColumns::hub)
                .findFirst();
    }

    /** A snapshot that lists no attributes stores all of its source's. */
    private static List<Attribute> storedAttributes(SnapshotTable snapshot) {
        return snapshot.attributes().stream()
                .map(field ->
                        Named.find(snapshot.card().attributes(), field.name()).orElse(Attribute.of(field.name())))
                .toList();
    }

    private void add(VaultTable table, Personal ofTable, List<Attribute> attributes) {
        Map<Personal, List<Column>> byMark = new LinkedHashMap<>();
        for (Attribute attribute : attributes) {
            Personal mark = attribute.personal().isMarked() ? attribute.personal() : ofTable;
            Optional<Column> column =
                    Named.find(table.columns(), attribute.name()).filter(found -> mark.isMarked());
            if (column.isPresent() && !placesItsRow(table, column.get())) {
                byMark.computeIfAbsent(mark, unknown -> new ArrayList<>()).add(column.get());
            } else if (column.isPresent() && attribute.personal().isMarked()) {
                refuse(
                        table,
                        "%s.%s dates or orders its rows, and can't be erased. Remove its 'personal'.",
                        table.name(),
                        attribute.name());
            }
        }
        byMark.forEach((mark, columns) -> hubOf(table, mark)
                .ifPresent(hub -> route(table, hub, mark.via())
                        .ifPresent(route -> marks.add(new PersonalColumns(table, columns, hub, route)))));
    }

    private boolean placesItsRow(VaultTable table, Column column) {
        TypedColumn updatedAt = table instanceof SnapshotTable snapshot ? snapshot.updatedAt() : null;
        return table.sources().stream()
                .map(vault::source)
                .anyMatch(source -> Stream.of(source.loadDate(), source.orderBy(), source.recordSource(), updatedAt)
                        .filter(Objects::nonNull)
                        .anyMatch(placing -> source.columnsFilling(column).anyMatch(placing.name()::equals)));
    }

    private void refuseOnKeys(VaultTable table, List<Attribute> keys) {
        keys.stream()
                .filter(key -> key.personal().isMarked())
                .forEach(key -> refuse(
                        table,
                        "%s.%s is a key, without which its rows couldn't be told apart. Keep a personal key in a hub.",
                        table.name(),
                        key.name()));
    }

    private Optional<HubTable> hubOf(VaultTable table, Personal mark) {
        if (!mark.hub().equals(Personal.Subject.PARENT)) {
            return lookups.find(mark.hub().name(), table.place().at("personal"), "hub", visible(HubTable.class));
        }
        if (table instanceof SatelliteTable satellite && satellite.parent() instanceof HubTable hub) {
            return Optional.of(hub);
        }
        refuse(
                table,
                "%s has no parent hub for 'personal: true' to mean. Name the hub of the persons that it describes.",
                table.name());
        return Optional.empty();
    }

    private Optional<PersonalColumns.Route> route(VaultTable table, HubTable hub, @Nullable Name via) {
        Optional<HubOrLink> subject = TableLists.subjectOf(table);
        if (subject.isEmpty()) {
            List<LoadedColumn> key =
                    table instanceof SnapshotTable snapshot ? snapshot.uniqueKey() : ((ReferenceTable) table).keys();
            if (key.size() == hub.businessKeys().size()) {
                return Optional.of(new PersonalColumns.BusinessKey(key));
            }
            refuse(
                    table,
                    "The key of %s must be the business key of %s, which is %s, for its rows to be erased with that hub's.",
                    table.name(),
                    hub.name(),
                    Named.names(hub.businessKeys()));
            return Optional.empty();
        }
        if (subject.get().id().equals(hub.id()) && via == null) {
            return Optional.of(new PersonalColumns.OwnKey());
        }
        List<PersonalColumns.LinkEnd> ways = waysFrom(subject.get(), hub);
        List<PersonalColumns.LinkEnd> chosen = ways.stream()
                .filter(way -> via == null
                        || List.of(way.link().name(), way.end().name(), spelled(way))
                                .contains(via))
                .toList();
        if (ways.isEmpty()) {
            refuse(
                    table,
                    "%s is marked as describing %s, but no link leads there from %s.",
                    table.name(),
                    hub.name(),
                    subject.get().name());
        } else if (chosen.size() != 1) {
            refuse(
                    table,
                    "%s must say which way leads to the person: write personal: {hub: %s, via: ...} with one of %s.",
                    table.name(),
                    hub.name(),
                    ways.stream().map(PersonalData::spelled).toList());
        }
        return chosen.size() == 1 ? Optional.of(chosen.get(0)) : Optional.empty();
    }

    private List<PersonalColumns.LinkEnd> waysFrom(HubOrLink subject, HubTable hub) {
        Stream<LinkTable> links = subject instanceof HubTable parent
                ? visible(LinkTable.class).stream()
                        .filter(link -> !link.endsOn(parent).isEmpty())
                : Stream.of((LinkTable) subject);
        return links.flatMap(link -> link.endsOn(hub).stream().map(end -> new PersonalColumns.LinkEnd(link, end)))
                .toList();
    }

    private <T> List<T> visible(Class<T> kind) {
        return Stream.concat(vault.all(kind).stream(), TableLists.ofType(kind, vault.linked()).stream())
                .toList();
    }

    private static Name spelled(PersonalColumns.LinkEnd way) {
        return new PathStep(way.link().name(), way.end().name()).text();
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void refuse(VaultTable table, String message, Object... values) {
        lookups.add(Finding.error("DV070", table.place(), message, values));
    }
}
