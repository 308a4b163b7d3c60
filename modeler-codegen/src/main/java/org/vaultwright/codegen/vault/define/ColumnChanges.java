package org.vaultwright.codegen.vault.define;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.plan.SchemaState.StoredColumn;
import org.vaultwright.core.resolved.Column;

/**
 * What it takes to give a stored table the columns that the model asks for.
 *
 * @param additions statements that no view minds
 * @param alterations renames and wider types
 *
 * @param mismatches columns whose stored type can't be widened to the model's
 * @param missing columns that aren't there under any name
 */
record ColumnChanges(
        List<String> additions, List<String> alterations, List<TypeMismatch> mismatches, List<Column> missing) {

    /** Where it {@code isWidening}, the model's type holds every stored value, and only the engine stands in the way. */
    record TypeMismatch(Column column, @Nullable DataType stored, boolean isWidening) {

        @Override
        public String toString() {
            return "%s is stored as %s, and the model makes it %s"
                    .formatted(
                            column.name(),
                            stored == null ? "a type that Vaultwright doesn't have" : stored,
                            column.type());
        }
    }

    /** {@code asText} gives the SQL of a column's values as text, where it may become that. */
    static ColumnChanges of(
            Dialect dialect,
            String table,
            List<Column> wanted,
            Function<Column, Optional<StoredColumn>> stored,
            BiFunction<Column, DataType, Optional<String>> asText) {

        ColumnChanges changes =
                new ColumnChanges(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Column column : wanted) {
            stored.apply(column).ifPresentOrElse(found -> changes.alter(dialect, table, found, column, asText), () -> {
                changes.missing.add(column);
                changes.additions.add("alter table " + table + " add column " + dialect.definition(column));
            });
        }
        return changes;
    }

    private void alter(
            Dialect dialect,
            String table,
            StoredColumn stored,
            Column column,
            BiFunction<Column, DataType, Optional<String>> asText) {
        if (!stored.name().equals(column.name())) {
            alterations.addAll(dialect.renameColumn(table, stored.name(), column.name()));
        }
        DataType type = stored.type();
        if (dialect.reported(column.type()).equals(type)) {
            return;
        }
        Optional<String> text = type == null ? Optional.empty() : asText.apply(column, type);
        boolean widens = type != null && (text.isPresent() || column.type().holds(type));
        if (type != null && widens && dialect.canWiden(type, column.type())) {
            alterations.addAll(text.map(values -> dialect.widenToText(table, column.name(), values))
                    .orElseGet(() -> dialect.widen(table, column.name(), column.type())));
        } else {
            mismatches.add(new TypeMismatch(column, type, widens));
        }
    }
}
