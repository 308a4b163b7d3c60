package org.vaultwright.core.resolved;

import java.util.List;
import org.vaultwright.core.model.Calculation;

/** A column and the user's expression for it. */
public record CalculatedColumn(Column column, String sql) {
    public static List<CalculatedColumn> all(List<Calculation> calculations) {
        return calculations.stream()
                .map(each -> new CalculatedColumn(
                        Column.of(each.name(), each.type(), Column.Role.CALCULATION)
                                .describedAs(each.description()),
                        each.sql()))
                .toList();
    }

    public static List<Column> columns(List<CalculatedColumn> all) {
        return all.stream().map(CalculatedColumn::column).toList();
    }
}
