package org.vaultwright.core.run.spark;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.vaultwright.core.run.Rows;
import org.vaultwright.core.run.Session;
import org.vaultwright.core.sql.SqlCode;
import org.vaultwright.core.sql.SqlSyntax;

/** A Delta table, whose every change is a numbered version. */
record SparkTable(String schema, String name) {
    /** More than the commits that a server adds by itself after a write, such as compacting. */
    private static final int COMMITS_READ = 5;

    private static final Pattern ROWS_WRITTEN = Pattern.compile("\"numOutputRows\":\"(\\d+)\"");

    /** Empty unless the statement writes the rows of a table that it names with its schema. */
    static Optional<SparkTable> writtenBy(String sql) {
        List<String> parts = SqlCode.of(sql, SqlSyntax.RAW_LITERALS).writtenTable();
        return parts.size() == 2 ? Optional.of(new SparkTable(parts.get(0), parts.get(1))) : Optional.empty();
    }

    /**
     * Steps that run side by side write the same records, such as {@code vw_facts}. They write different tables of the
     * model, and different ones of the form {@code vw_<purpose>_<table>}.
     */
    boolean isShared() {
        return name.matches("vw_[a-z]+");
    }

    String sql() {
        return SparkText.quoted(schema) + "." + SparkText.quoted(name);
    }

    long version(Session session) throws SQLException {
        return Rows.number(
                session.query("describe history " + sql() + " limit 1").rows().get(0), 0);
    }

    /** An insert tells its number of rows only there. One of no rows may leave no version. */
    long rowsInsertedAfter(Session session, long version) throws SQLException {
        Rows history = session.query("describe history " + sql() + " limit " + COMMITS_READ);
        int operation = history.columns().indexOf("operation");
        int metrics = history.columns().indexOf("operationMetrics");
        return history.rows().stream()
                .filter(commit -> Rows.number(commit, 0) > version && "WRITE".equals(commit.get(operation)))
                .flatMap(commit -> ROWS_WRITTEN
                        .matcher(String.valueOf(commit.get(metrics)))
                        .results())
                .mapToLong(rows -> Long.parseLong(rows.group(1)))
                .sum();
    }

    /** A write that began before this and is still under way can no longer commit, since the table's settings have changed. */
    void returnTo(Session session, long version) throws SQLException {
        session.execute(
                "alter table %s set tblproperties ('vaultwright.fence' = '%s')".formatted(sql(), UUID.randomUUID()));
        session.execute("restore table %s to version as of %s".formatted(sql(), version));
    }
}
