package org.vaultwright.codegen.vault.ledger;

import java.util.List;
import java.util.function.Function;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.vault.RowText;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.resolved.LoadedColumn;

/**
 * The key of a reference or a snapshot as one text, so that it joins by plain equality even where a part is NULL.
 * A key of one column that is NULL stays NULL.
 */
public record NaturalKey(Dialect dialect, List<LoadedColumn> fields) {
    /** {@code row} is the alias of the table with its dot, or nothing. */
    public String stored(String row) {
        return of(field -> row + dialect.name(field.name()));
    }

    public List<String> columns() {
        return fields.stream().map(field -> dialect.name(field.name())).toList();
    }

    /** Of the columns that a function gives for its parts. */
    public String of(Function<LoadedColumn, String> column) {
        // A date is spelled as a timestamp, so that the noted keys still match after the column is widened.
        List<RowText.Value> values = fields.stream()
                .map(field -> field.column().type().equals(DataType.DATE)
                        ? new RowText.Value(dialect.cast(column.apply(field), DataType.TIMESTAMP), DataType.TIMESTAMP)
                        : new RowText.Value(column.apply(field), field.column().type()))
                .toList();
        return dialect.byCodePoint(
                values.size() == 1
                        ? dialect.asText(values.get(0).sql(), values.get(0).type())
                        : "(" + new RowText(dialect).of(values) + ")");
    }
}
