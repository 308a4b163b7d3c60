package org.vaultwright.codegen.vault.define;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.GhostKeys;
import org.vaultwright.codegen.vault.VaultTableSql;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.VaultConventions;

/** The one row of a hub, link or satellite that stands for "no key". */
public record GhostRow(VaultTableSql sql) {
    private static final String NO_VALUE = "null";

    /** One statement that creates the table with it, on an engine that has a use for that. */
    Optional<Statement> withItsTable() {
        List<Column> columns = sql.table().columns();
        return sql.hashKey()
                .flatMap(key -> sql.dialect()
                        .createTableWith(
                                sql.planning().table(sql.table()),
                                columns,
                                columns.stream().map(this::value).toList()));
    }

    private String value(Column column) {
        return switch (column.role()) {
            case HASH_KEY, FOREIGN_HASH -> sql.keys().ghost();
            case LOAD_DATE -> sql.dialect().timestamp(VaultConventions.GHOST_DATE);
            case RECORD_SOURCE -> sql.dialect().text(VaultConventions.SYSTEM);
            case RUN_ID -> "0";
            default -> NO_VALUE;
        };
    }

    /** It can be repeated. */
    List<Statement> insert() {
        if (sql.hashKey().isEmpty()) {
            return List.of();
        }
        List<Column> filled = sql.table().columns().stream()
                .filter(column -> !value(column).equals(NO_VALUE))
                .toList();
        return List.of(Statement.of(about("""
                -- The ghost row
                insert into {target} ({columns})
                select {values}
                from (select count(*) as ghosts from {target} where {key} = {ghost}) held
                where ghosts = 0
                """)
                .with("columns", Sql.list(sql.names(filled)))
                .with("values", Sql.list(filled.stream().map(this::value)))
                .toString()));
    }

    /** Makes an unclaimed table ours: the right ghost, and a run number on the rows that another tool wrote. */
    public List<Statement> claim() {
        if (sql.hashKey().isEmpty()) {
            return List.of();
        }
        List<Statement> statements = new ArrayList<>();
        statements.add(Statement.of(about("""
                -- A ghost from an earlier recipe, which nothing refers to
                delete from {target}
                where run_id = 0 and {load_ts} = {date} and {record_source} = {system} and {key} <> {ghost}
                """).toString()));
        statements.add(Statement.of(about("""
                -- Rows that another tool wrote are new to the later layers
                update {target} set run_id = case when {real} then {run} else 0 end
                where run_id is null
                """).toString()));
        statements.addAll(insert());
        return statements;
    }

    private Sql about(String pattern) {
        return sql.of(pattern)
                .with("date", sql.dialect().timestamp(VaultConventions.GHOST_DATE))
                .with(
                        "real",
                        GhostKeys.isReal(
                                sql.table().conventions(),
                                sql.name(sql.hashKey().orElseThrow())))
                .with("system", sql.dialect().text(VaultConventions.SYSTEM));
    }
}
