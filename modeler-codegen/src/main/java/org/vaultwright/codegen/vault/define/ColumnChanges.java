package org.vaultwright.codegen.vault.define;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.core.model.DataType;
import org.vaultwright.core.plan.SchemaState.StoredColumn;
import org.vaultwright.core.resolve.Column;

/**
 * What it takes to give a stored table the columns that the model asks for.
 *
 * @param additions statements that no view minds
 * @param alterations renames and wider types
 *
 * @param misfits columns whose stored type can't be widened to the model's
 * @param missing columns that aren't there under any name
 */
record ColumnChanges(List<String> additions, List<String> alterations, List<Misfit> misfits, List<Column> missing) {

    record Misfit(Column column, @Nullable DataType stored) {
        /** Whether the model's type holds every stored value, so that only the engine stands in the way. */
        boolean isWidening() {
            return stored != null && column.type().holds(stored);
        }

        @Override
        public String toString() {
            return "%s is stored as %s, and the model makes it %s"
                    .formatted(
                            column.name(),
                            stored == null ? "a type that Vaultwright doesn't have" : stored,
                            column.type());
        }
    }

    static ColumnChanges of(
            Dialect dialect, String table, List<Column> wanted, Function<Column, Optional<StoredColumn>> stored) {
        ColumnChanges changes =
                new ColumnChanges(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Column column : wanted) {
            stored.apply(column).ifPresentOrElse(found -> changes.alter(dialect, table, found, column), () -> {
                changes.missing.add(column);
                changes.additions.add("alter table " + table + " add column " + dialect.definition(column));
            });
        }
        return changes;
    }

    private void alter(Dialect dialect, String table, StoredColumn stored, Column column) {
        if (!stored.name().equals(column.name())) {
            alterations.add("alter table %s rename column %s to %s"
                    .formatted(table, dialect.name(stored.name()), dialect.name(column.name())));
        }
        DataType type = stored.type();
        if (dialect.reported(column.type()).equals(type)) {
            return;
        }
        if (type != null && column.type().holds(type) && dialect.canWiden(type, column.type())) {
            alterations.addAll(dialect.widen(table, column.name(), column.type()));
        } else {
            misfits.add(new Misfit(column, type));
        }
    }
}
