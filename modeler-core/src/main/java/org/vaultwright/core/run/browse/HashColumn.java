package org.vaultwright.core.run.browse;

import static java.util.Comparator.comparing;

import java.util.List;
import java.util.Optional;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.DimensionTable;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.Table;

/** A table's column that holds the hash keys of a hub or a link. */
public record HashColumn(Table table, Name name, HubOrLink owner) {
    public static List<HashColumn> of(ResolvedProject project, Table table) {
        return table.columns().stream()
                .flatMap(column ->
                        ownerOf(project, table, column)
                                .map(owner -> new HashColumn(table, column.name(), owner))
                                .stream())
                .toList();
    }

    /** The columns of other tables that hold the same keys, their hub's or link's own first. */
    public List<HashColumn> relatives(ResolvedProject project) {
        return project.tables().stream()
                .filter(other -> !other.id().equals(table.id()))
                .flatMap(other -> of(project, other).stream())
                .filter(other -> other.owner.id().equals(owner.id()))
                .sorted(comparing(other -> !other.table.id().equals(owner.id())))
                .toList();
    }

    /** A dimension's key may be a number or a version's hash, so the trail ends there. */
    private static Optional<HubOrLink> ownerOf(ResolvedProject project, ResolvedCard table, Column column) {
        if (table instanceof DimensionTable
                || (column.role() != Column.Role.HASH_KEY && column.role() != Column.Role.FOREIGN_HASH)) {
            return Optional.empty();
        } else if (table instanceof HubOrLink keyed && keyed.hashKey().name().equals(column.name())) {
            return Optional.of(keyed);
        }
        return column.origins().stream()
                .findFirst()
                .flatMap(origin -> project.card(origin.card())
                        .flatMap(from -> Named.find(from.columns(), origin.column())
                                .flatMap(held -> ownerOf(project, from, held))));
    }
}
