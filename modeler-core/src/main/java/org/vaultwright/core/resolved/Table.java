package org.vaultwright.core.resolved;

import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.core.model.TableCard;
import org.vaultwright.core.model.value.Name;

/** A table or view that an update keeps. */
public sealed interface Table extends ResolvedCard
        permits VaultTable, CalculatedTable, IdentityMapTable, PitTable, BridgeTable, ResolvedSqlTable {
    @Override
    TableCard card();

    /** Whether the model has it kept as a view. */
    default boolean isView() {
        return false;
    }

    /** The views and side tables that come with it. */
    default List<Name> companions() {
        return List.of();
    }

    /** Its own name and those of its companions. */
    default List<Name> relations() {
        return Stream.concat(Stream.of(name()), companions().stream()).toList();
    }

    /** All that it lays claim to in its schema. Former names count, since two tables can't continue one history. */
    default List<Name> claimedNames() {
        return Stream.concat(relations().stream(), card().options().formerly().stream())
                .distinct()
                .toList();
    }
}
