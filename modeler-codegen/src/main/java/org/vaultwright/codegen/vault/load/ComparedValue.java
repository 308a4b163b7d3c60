package org.vaultwright.codegen.vault.load;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.vault.define.ChangePoint;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.resolved.LoadedColumn;
import org.vaultwright.core.resolved.SatelliteTable;

/**
 * A value that tells two rows of a key apart.
 *
 * @param label an SQL literal that names it in a message, or NULL
 * @param form makes a column's value comparable
 * @param since rows from before this may never have had the value
 * @param isAsDelivered whether a version from before that holds it as its row did, if it holds it at all
 */
record ComparedValue(
        String label, String column, UnaryOperator<String> form, Optional<ChangePoint> since, boolean isAsDelivered) {

    static final ComparedValue GONE = unnamed("vw_gone", Optional.empty());

    static ComparedValue unnamed(String column, Optional<ChangePoint> since) {
        return new ComparedValue("null", column, UnaryOperator.identity(), since, false);
    }

    static List<ComparedValue> exactly(TableLoad load, List<LoadedColumn> fields) {
        return fields.stream()
                .map(field -> of(load, field, UnaryOperator.identity()))
                .toList();
    }

    /** A satellite's attributes, as its {@code compare} reads them. */
    static List<ComparedValue> attributes(TableLoad load, SatelliteTable satellite) {
        Dialect dialect = load.dialect();
        boolean normalized = satellite.card().compare() == Satellite.Compare.NORMALIZED;
        return satellite.attributes().stream()
                .map(field -> of(
                        load,
                        field,
                        normalized && field.column().type().equals(DataType.TEXT)
                                ? text -> dialect.trim(load.planning().upper(text))
                                : UnaryOperator.identity()))
                .toList();
    }

    /** The label of the first value that meets a condition: a text that is NULL if none does. */
    static String firstOf(List<ComparedValue> values, Function<ComparedValue, String> condition) {
        return values.stream()
                .map(value -> "when " + condition.apply(value) + " then " + (value.isNamed() ? value.label() : "''"))
                .collect(joining("\n  ", "case\n  ", "\nend"));
    }

    /** {@code row} is a table's alias with its dot, or nothing. */
    String of(String row) {
        return form.apply(row + column);
    }

    /** Whether it differs from its value in another row. {@code other} is a window function around {@code %s}. */
    String differs(String row, String other) {
        return of(row) + " is distinct from " + other.replace("%s", of(row));
    }

    boolean isNamed() {
        return !label.equals("null");
    }

    private static ComparedValue of(TableLoad load, LoadedColumn field, UnaryOperator<String> form) {
        return new ComparedValue(
                load.dialect().text(field.name().text()),
                load.sql().name(field),
                form,
                load.definition().since(field.name()),
                !load.definition().wasWidenedToText(field.column()));
    }
}
