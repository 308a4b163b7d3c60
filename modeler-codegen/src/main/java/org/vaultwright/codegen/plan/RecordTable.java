package org.vaultwright.codegen.plan;

import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.LoadedDelivery;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.RecordedCorrection;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.Column;

/** A table of fixed columns in which all the vaults of a schema keep a record. */
public record RecordTable(Name name, List<Column> columns) {
    public static final RecordTable DELIVERIES = of(
            LoadedDelivery.TABLE.text(),
            "run_id integer, delivery_no integer, model text, source text, name text, checksum text, row_count integer,"
                    + " rejected_count integer, first_load_ts timestamp, last_load_ts timestamp, ends_in_line_end boolean,"
                    + " is_archived boolean, is_left_out boolean");

    public static final RecordTable REJECTS =
            of("vw_rejects", "run_id integer, source text, table_name text, reason text, row_data text");

    /** Rows that were loaded before an edit of their source, and would be late under it. */
    public static final RecordTable EXCUSED =
            of("vw_excused", "run_id integer, table_name text, row_key text, row_place text");

    public static final RecordTable CORRECTIONS =
            of(RecordedCorrection.TABLE.text(), "run_id integer, kind text, detail text, returned_to integer");

    public static final RecordTable ERASED = of(
            SchemaState.ERASED.text(),
            "run_id integer, hub text, hash_key text, erased_at timestamp, reason text, lifted_at timestamp");

    private static RecordTable of(String name, String columns) {
        return new RecordTable(
                Name.of(name),
                Stream.of(columns.split(", ", -1))
                        .map(column -> column.split(" ", 2))
                        .map(parts -> Column.of(
                                Name.of(parts[0]), DataType.parse(parts[1]).orElseThrow(), Column.Role.ATTRIBUTE))
                        .toList());
    }

    /** Adds the step that creates it, unless it exists or this run creates it already. Gives its name in SQL. */
    public String in(ModelPlanning planning) {
        if (!planning.ownership().claimed().contains(name)
                && planning.ownership().lacksRecordTable(name, columns)) {
            StepAction create = new StepAction.Execute(planning.dialect().createTable(planning.table(name), columns));
            planning.add(Phase.DEFINE, "Create " + name, null, create, List.of());
        }
        return planning.table(name);
    }
}
