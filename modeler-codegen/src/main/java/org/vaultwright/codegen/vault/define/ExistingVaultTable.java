package org.vaultwright.codegen.vault.define;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.SchemaState.StoredColumn;
import org.vaultwright.core.plan.SchemaState.StoredTable;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.SnapshotTable;
import org.vaultwright.core.resolved.VaultTable;

/** A table of the model as the database holds it, under its name or a former one. */
public final class ExistingVaultTable {
    private final SchemaState state;
    private final VaultTable table;
    private final @Nullable StoredTable stored;

    public ExistingVaultTable(SchemaState state, VaultTable table) {
        this.state = state;
        this.table = table;
        this.stored = latestFirst(table.name(), table.card().options().formerly())
                .flatMap(name -> state.table(name).stream())
                .findFirst()
                .orElse(null);
    }

    static Stream<Name> latestFirst(Name name, List<Name> formerly) {
        List<Name> names = new ArrayList<>(formerly);
        names.add(name);
        Collections.reverse(names);
        return names.stream();
    }

    /** The table as it is loaded and read. A snapshot that has ever stored deletions as rows goes on flagging them. */
    public VaultTable withKeptColumns() {
        return table instanceof SnapshotTable snapshot
                        && Named.find(snapshot.columns(), SatelliteTable.IS_DELETED.name())
                                .isEmpty()
                        && column(SatelliteTable.IS_DELETED)
                                .filter(flag -> DataType.BOOLEAN.equals(flag.type()))
                                .isPresent()
                ? snapshot.withDeletionFlag()
                : table;
    }

    Optional<StoredTable> stored() {
        return Optional.ofNullable(stored);
    }

    /** The former name that it still has. */
    Optional<Name> oldName() {
        return stored().map(StoredTable::name).filter(name -> !name.equals(table.name()));
    }

    /** The column that holds this one's values, under its name or a former one. */
    Optional<StoredColumn> column(Column column) {
        return stored().flatMap(found -> latestFirst(column.name(), column.formerly())
                .flatMap(name -> Named.find(found.columns(), name).stream())
                .findFirst());
    }

    /** Facts of a table that is gone don't count. Those of one that is half renamed stand under either name. */
    public Optional<String> fact(Name fact) {
        return stored().flatMap(found -> state.fact(found.name(), fact).or(() -> state.fact(table.name(), fact)));
    }
}
