package org.vaultwright.core.resolved;

import java.time.LocalDateTime;
import java.util.Optional;
import org.vaultwright.core.model.Hashing;
import org.vaultwright.core.model.StandardColumns;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Moment;

/** What all the tables of one vault share. */
public record VaultConventions(Hashing hashing, StandardColumns names, boolean external) {
    /** The load date of a ghost row. */
    public static final Moment GHOST_DATE = new Moment(LocalDateTime.of(1900, 1, 1, 0, 0));

    /** The record source of a row that no source delivered. */
    public static final String SYSTEM = "SYSTEM";

    public Column loadDate() {
        return Column.of(names.loadDate(), DataType.TIMESTAMP, Column.Role.LOAD_DATE);
    }

    public Column recordSource() {
        return Column.of(names.recordSource(), DataType.TEXT, Column.Role.RECORD_SOURCE);
    }

    /** An external vault has none. */
    public Optional<Column> runId() {
        return external
                ? Optional.empty()
                : Optional.of(Column.of(StandardColumns.RUN_ID, DataType.INTEGER, Column.Role.RUN_ID));
    }

    /** Whether a key of nothing but f stands for "no key" too, beside that of nothing but zeros. */
    public boolean hasTwoGhosts() {
        return external || hashing.preset() == Hashing.Preset.DATAVAULT4DBT;
    }
}
