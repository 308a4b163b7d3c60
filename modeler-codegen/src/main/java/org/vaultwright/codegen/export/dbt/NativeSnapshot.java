package org.vaultwright.codegen.export.dbt;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.export.Jinja;
import org.vaultwright.codegen.export.Template;
import org.vaultwright.codegen.source.DeliveryQuery;
import org.vaultwright.core.model.Snapshot;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.resolved.LoadedColumn;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.SnapshotTable;

/**
 * A snapshot in dbt's own kind. That takes one version of a key in a run, dates it by the clock and adds columns, so
 * it can't stand in for ours: it is written beside it, for whoever would rather go on with dbt's.
 */
record NativeSnapshot(SnapshotTable table, ResolvedSource source, Dialect dialect) {
    String text(String name, String staging) {
        List<String> columns = new ArrayList<>();
        Stream.concat(table.uniqueKey().stream(), table.attributes().stream())
                .forEach(field -> columns.add(staged(field.from()) + " as " + dialect.name(field.name())));
        List<String> latestFirst =
                new ArrayList<>(source.isDated() ? List.of(DeliveryQuery.LOAD_TS + " desc") : List.of());
        String strategy = "strategy='check',\n    check_cols=" + names(table.checked());
        TypedColumn updatedAt = table.updatedAt();
        if (updatedAt != null) {
            columns.add(staged(updatedAt) + " as vw_updated_at");
            latestFirst.add(0, staged(updatedAt) + " desc");
            strategy = (table.card().strategy() == Snapshot.Strategy.CHECK ? strategy : "strategy='timestamp'")
                    + ",\n    updated_at='vw_updated_at'";
        }
        Stream.ofNullable(source.orderBy()).forEach(order -> latestFirst.add(staged(order) + " desc"));
        return Template.of(NativeSnapshot.class, "snapshot.sql")
                .with("name", name)
                .with("schema", Jinja.string(dialect.stored(table.home().schema())))
                .with("key", names(table.uniqueKey()))
                .with("strategy", strategy)
                .with("hardDeletes", EnumSpelling.of(table.card().hardDeletes()).replace('-', '_'))
                .with("columns", String.join(",\n  ", columns))
                .with(
                        "partition",
                        table.uniqueKey().stream()
                                .map(field -> staged(field.from()))
                                .collect(joining(", ")))
                .with(
                        "order",
                        latestFirst.isEmpty()
                                ? staged(table.uniqueKey().get(0).from())
                                : String.join(", ", latestFirst))
                .with("alive", source.marksDeletions() ? " and not " + DeliveryQuery.DELETED : "")
                .with("staging", staging)
                .with(
                        "latestDelivery",
                        source.isFull() && source.isDated()
                                ? "    and vw_load_ts = (select max(vw_load_ts) from {{ ref('" + staging + "') }})"
                                : "")
                .toString();
    }

    private String staged(TypedColumn column) {
        return DeliveryQuery.column(source, column.name(), dialect);
    }

    private String names(List<LoadedColumn> fields) {
        return fields.stream()
                .map(field -> Jinja.string(dialect.name(field.name())))
                .collect(joining(", ", "[", "]"));
    }
}
