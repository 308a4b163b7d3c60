package org.vaultwright.codegen.vault;

import java.util.List;
import java.util.Optional;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.VaultTable;

/** Fills the slots that the patterns for one table share. */
public record VaultTableSql(ModelPlanning planning, VaultTable table) {

    public Dialect dialect() {
        return planning.dialect();
    }

    public HashKeys keys() {
        return new HashKeys(dialect(), table.conventions().hashing(), planning::upper);
    }

    /** Knows {table}, {load_ts}, {record_source}, {run} and {ghost}, and {key} where there is a hash key. Rows are read from {table} and written to {target}, which differ in a restatement. */
    public Sql of(String pattern) {
        Sql sql = Sql.of(pattern)
                .with("table", planning.stored(table.name()))
                .with("target", planning.table(table))
                .with("load_ts", name(table.conventions().loadDate()))
                .with("record_source", name(table.conventions().recordSource()))
                .with("run", planning.run().id())
                .with("ghost", keys().ghost());
        hashKey().ifPresent(key -> sql.with("key", name(key)));
        return sql;
    }

    /** Tables with a hash key have a ghost row and a run number too. */
    public Optional<Column> hashKey() {
        if (table instanceof SatelliteTable satellite) {
            return Optional.of(satellite.hashKey());
        }
        return table instanceof HubOrLink keyed ? Optional.of(keyed.hashKey()) : Optional.empty();
    }

    public String name(Named column) {
        return dialect().name(column.name());
    }

    public List<String> names(List<? extends Named> columns) {
        return columns.stream().map(this::name).toList();
    }
}
