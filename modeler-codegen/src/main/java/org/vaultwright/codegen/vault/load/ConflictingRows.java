package org.vaultwright.codegen.vault.load;

import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.staging.RowProblem;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.resolved.LoadedColumn;

/**
 * Brings the rows of one key at one moment down to one, and finds the conflicts among them. The step {@code vetted}
 * adds {@code vw_problem} and {@code vw_column} to the rows' own columns.
 *
 * @param position the columns that name the key and the moment
 * @param preference picks one of several rows that count as equal
 */
record ConflictingRows(List<String> position, List<ComparedValue> values, List<String> preference) {

    /** The lowest text or value first, column by column. */
    static List<String> lowest(TableLoad load, List<LoadedColumn> fields) {
        Dialect dialect = load.dialect();
        Stream<String> values = fields.stream().map(field -> {
            String name = load.sql().name(field);
            return (field.column().type().equals(DataType.TEXT) ? dialect.byCodePoint(name) : name) + " nulls first";
        });
        return Stream.concat(values, Stream.of(dialect.byCodePoint("vw_record_source") + " nulls first"))
                .toList();
    }

    void addTo(With steps, String from) {
        String partition = "partition by " + String.join(", ", position);
        String inOrder = "over (" + partition + " order by " + String.join(", ", preference) + ")";
        steps.step(
                "copies",
                "Rows of one key at one moment, each beside the one before",
                Sql.of("""
                select r.*,
                  row_number() {in_order} as vw_copy,
                  {differing} as vw_differing
                from {from} r
                """)
                        .with("in_order", inOrder)
                        .with(
                                "differing",
                                values.isEmpty()
                                        ? "nullif('', '')"
                                        : ComparedValue.firstOf(
                                                values, value -> value.differs("", "first_value(%s) " + inOrder)))
                        .with("from", from));
        steps.step(
                "vetted",
                "One of them stands for all. If any two differ, all are in conflict",
                Sql.of("""
                select c.*,
                  case when vw_conflict is not null then {conflict} end as vw_problem,
                  nullif(vw_conflict, '') as vw_column
                from (select c.*, max(vw_differing) over ({partition}) as vw_conflict from copies c) c
                where vw_copy = 1
                """).with("conflict", RowProblem.CONFLICT.literal()).with("partition", partition));
    }
}
