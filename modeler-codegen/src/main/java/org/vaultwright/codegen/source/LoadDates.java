package org.vaultwright.codegen.source;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.resolved.ResolvedSource;

/** When a source's rows were delivered, in the SQL of the model's connection. */
record LoadDates(
        ModelPlanning planning,
        ResolvedSource source,
        @Nullable SourceShape shape) {
    /** A row's fault, with that of a load date in the future. */
    String fault() {
        if (!source.isDated()) {
            return DeliveryQuery.FAULT;
        }
        Dialect dialect = planning.dialect();
        TypedColumn column = source.loadDate();
        return Sql.of("""
                coalesce({fault}, case when {loadDate} > {latest}
                  then {subject} || {shown} || {advice} end)
                """)
                .with("fault", DeliveryQuery.FAULT)
                .with("loadDate", DeliveryQuery.LOAD_TS)
                .with("latest", latest())
                .with(
                        "subject",
                        dialect.text(
                                "the load date " + (column == null ? "in the file's name" : column.name()) + " is "))
                .with("shown", "left(" + dialect.asText(DeliveryQuery.LOAD_TS, DataType.TIMESTAMP) + ", 19)")
                .with(
                        "advice",
                        dialect.text(
                                ", more than a day after the run time: correct it, or load it when its day has come"))
                .toString();
    }

    /** Those that the files' names give, as SQL. */
    List<String> ofFiles() {
        return Stream.ofNullable(shape)
                .flatMap(seen -> seen.scanned().stream())
                .flatMap(file -> Stream.ofNullable(file.date()))
                .distinct()
                .sorted()
                .map(planning.dialect()::timestamp)
                .toList();
    }

    String latest() {
        return planning.run().time() + " + interval '1 day'";
    }
}
