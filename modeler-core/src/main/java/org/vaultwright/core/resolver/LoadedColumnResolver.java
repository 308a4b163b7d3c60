package org.vaultwright.core.resolver;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Attribute;
import org.vaultwright.core.model.TableCard;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.LoadedColumn;
import org.vaultwright.core.resolved.NameLookups;

/** Turns the attributes of one vault table into columns, typed by the sources that fill them. */
record LoadedColumnResolver(ResolverScope scope, TableCard owner, List<SourceColumns> sources) {
    List<LoadedColumn> all(List<Attribute> attributes, String setting, Column.Role role) {
        return NameLookups.each(
                attributes,
                scope.place(owner).at(setting),
                (attribute, place) -> Optional.of(one(attribute, place, role)));
    }

    LoadedColumn one(Attribute attribute, Place place, Column.Role role) {
        DataType stored = Named.find(scope.discovered(owner), attribute.name())
                .map(TypedColumn::type)
                .orElse(DataType.TEXT);
        if (attribute.type() != null && !sources.isEmpty()) {
            scope.lookups()
                    .add(Finding.error(
                            "DV006",
                            place.at("type"),
                            "%s.%s takes its type from its source. Declare it under the source's 'columns'.",
                            owner.name(),
                            attribute.name()));
        }
        List<TypedColumn> delivered = sources.stream()
                .map(source -> source.take(attribute.sourceColumn(), place, stored))
                .toList();
        TypedColumn from = delivered.stream()
                .findFirst()
                .orElseGet(
                        () -> TypedColumn.of(attribute.sourceColumn(), requireNonNullElse(attribute.type(), stored)));
        DataType type = from.type();
        for (TypedColumn other : delivered) {
            Optional<DataType> wider = type.widenedFor(other.type());
            if (wider.isEmpty() && sources.stream().noneMatch(SourceColumns::isUnseen)) {
                scope.lookups()
                        .add(Finding.error(
                                "DV007",
                                place,
                                "The feeds of %s give %s as both %s and %s. Declare one type in all their sources.",
                                owner.name(),
                                attribute.name(),
                                type,
                                other.type()));
            }
            type = wider.orElse(type);
        }
        List<Column.Origin> origins = sources.stream()
                .map(source -> new Column.Origin(scope.id(source.card()), attribute.sourceColumn()))
                .toList();
        String description = attribute.description().isEmpty() ? from.description() : attribute.description();
        return new LoadedColumn(
                new Column(attribute.name(), type, role, description, origins, attribute.formerly()), from);
    }

    /** An attribute for a source column that the model doesn't name itself. */
    static Attribute implied(Name column) {
        Name name = Name.of(column.text().strip().replaceAll("[^A-Za-z0-9_]+", "_"));
        return Attribute.of(name).withFrom(column);
    }
}
