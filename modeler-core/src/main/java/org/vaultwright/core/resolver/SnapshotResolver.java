package org.vaultwright.core.resolver;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Attribute;
import org.vaultwright.core.model.Snapshot;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.LoadedColumn;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.SnapshotTable;
import org.vaultwright.core.resolved.ValidityColumns;
import org.vaultwright.core.resolved.VaultConventions;

/** Resolves a snapshot, whose attributes may be whatever its source turns out to have. */
record SnapshotResolver(LoadedColumnResolver fields, Snapshot card) {
    SnapshotTable resolve(VaultConventions conventions) {
        ResolverScope scope = fields.scope();
        Place place = scope.place(card);
        ValidityColumns span = ValidityColumns.of(card.validity());
        List<LoadedColumn> key = fields.all(card.uniqueKey(), "uniqueKey", Column.Role.KEY);
        List<LoadedColumn> attributes = fields.all(
                card.attributes().isEmpty() ? otherColumns(span) : card.attributes(),
                "attributes",
                Column.Role.ATTRIBUTE);
        List<LoadedColumn> checked = card.checkColumns().isEmpty()
                ? checkedByDefault(attributes)
                : scope.lookups()
                        .findAll(card.checkColumns(), place.at("checkColumns"), "attribute", attributes, List.of());
        Name updatedAt = card.updatedAt();
        TypedColumn updated = updatedAt == null
                ? null
                : fields.sources().stream()
                        .findFirst()
                        .map(source -> source.take(updatedAt, place.at("updatedAt")))
                        .orElse(null);
        return new SnapshotTable(
                scope.home(),
                conventions,
                card,
                Named.names(fields.sources()),
                key,
                attributes,
                checked,
                updated,
                span,
                card.hardDeletes() == Snapshot.HardDeletes.NEW_RECORD);
    }

    /** Under the check strategy, a new {@code updatedAt} alone is no change. */
    private List<LoadedColumn> checkedByDefault(List<LoadedColumn> attributes) {
        ResolverScope scope = fields.scope();
        List<LoadedColumn> excepted = scope.lookups()
                .findAll(
                        card.exceptColumns(),
                        scope.place(card).at("exceptColumns"),
                        "attribute",
                        attributes,
                        List.of());
        return attributes.stream()
                .filter(not(excepted::contains))
                .filter(attribute -> card.strategy() == Snapshot.Strategy.TIMESTAMP
                        || !attribute.from().name().equals(card.updatedAt()))
                .toList();
    }

    private List<Attribute> otherColumns(ValidityColumns span) {
        Set<Name> leftOut = new HashSet<>();
        card.uniqueKey().forEach(key -> leftOut.addAll(List.of(key.name(), key.sourceColumn())));
        List<Name> columns = new ArrayList<>();
        boolean seen = false;
        for (SourceColumns source : fields.sources()) {
            Source settings = source.card();
            Stream.of(
                            settings.loadDate().column(),
                            settings.orderBy(),
                            settings.recordSource().column())
                    .filter(Objects::nonNull)
                    .forEach(leftOut::add);
            seen = !fields.scope().discovered(settings).isEmpty();
            columns.addAll(source.known());
        }
        List<Attribute> attributes = new ArrayList<>(columns.stream()
                .filter(not(leftOut::contains))
                .map(LoadedColumnResolver::implied)
                .toList());
        if (!seen) {
            // With no delivery to look at, the table's own columns say what the source had.
            leftOut.addAll(List.of(span.from().name(), span.to().name(), SatelliteTable.IS_DELETED.name()));
            leftOut.addAll(Named.names(attributes));
            Stream.of(Named.names(fields.scope().discovered(card)), card.checkColumns(), card.exceptColumns())
                    .flatMap(List::stream)
                    .distinct()
                    .filter(not(leftOut::contains))
                    .forEach(name -> attributes.add(Attribute.of(name)));
        }
        return attributes;
    }
}
