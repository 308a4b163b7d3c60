package org.vaultwright.core.run.spark;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.vaultwright.core.run.Rows;
import org.vaultwright.core.run.Session;

/**
 * Makes one transaction of writes to several tables. Before the first, a view {@code vw_open_step_…} in each of their schemas
 * lists the tables with their versions. Dropping one of these views is the commit. Whoever finds them all returns the
 * tables to those versions. A view is made and dropped at once, and in a fraction of the time of a table's row.
 */
record SparkJournal(String view, Map<SparkTable, Long> versions) {

    private static final String PREFIX = "vw_open_step_";

    /** One that lists no table yet, and so has no view. */
    static SparkJournal blank() {
        return new SparkJournal(PREFIX + UUID.randomUUID().toString().replace("-", ""), Map.of());
    }

    /** The same with these tables too, at their present versions. */
    SparkJournal with(Session session, List<SparkTable> tables) throws SQLException {
        Map<SparkTable, Long> all = new LinkedHashMap<>(versions);
        for (SparkTable table : tables) {
            if (!all.containsKey(table)) {
                all.put(table, table.version(session));
            }
        }
        return new SparkJournal(view, all);
    }

    /** Takes back what a run that died has left open in a schema. Of a step that had committed or hadn't begun, it only tidies up. */
    static void rollBackAllIn(Session session, String schema) throws SQLException {
        SparkCatalog catalog = new SparkCatalog(session);
        for (String view : catalog.views(schema)) {
            if (view.startsWith(PREFIX)) {
                SparkJournal journal = read(session, schema, view);
                if (journal.isOpen(catalog)) {
                    journal.rollBack(session);
                } else {
                    session.execute("drop view " + journal.viewIn(schema));
                }
            }
        }
    }

    private static SparkJournal read(Session session, String schema, String view) throws SQLException {
        Map<SparkTable, Long> versions = new LinkedHashMap<>();
        session.plainRows("select * from " + SparkText.quoted(schema) + "." + SparkText.quoted(view))
                .rows()
                .forEach(
                        row -> versions.put(new SparkTable(Rows.text(row, 0), Rows.text(row, 1)), Rows.number(row, 2)));
        return new SparkJournal(view, versions);
    }

    private boolean isOpen(SparkCatalog catalog) throws SQLException {
        for (String schema : schemas()) {
            if (!catalog.views(schema).contains(view)) {
                return false;
            }
        }
        return true;
    }

    /** Takes the place of an earlier state of itself. New views come first, so that it is open all the while. */
    void open(Session session, SparkJournal earlier) throws SQLException {
        String rows = versions.entrySet().stream()
                .map(each -> "(%s, %s, %s)"
                        .formatted(
                                SparkText.literal(each.getKey().schema()),
                                SparkText.literal(each.getKey().name()),
                                each.getValue()))
                .collect(joining(", "));
        String query = " as select * from values " + rows + " as written (table_schema, table_name, version)";
        for (String schema : schemas()) {
            if (!earlier.schemas().contains(schema)) {
                session.execute("create view " + viewIn(schema) + query);
            }
        }
        for (String schema : earlier.schemas()) {
            session.execute("alter view " + viewIn(schema) + query);
        }
    }

    void commit(Session session) throws SQLException {
        for (String schema : schemas()) {
            session.execute("drop view if exists " + viewIn(schema));
        }
    }

    /** It can be repeated after a failure. */
    void rollBack(Session session) throws SQLException {
        for (Map.Entry<SparkTable, Long> written : versions.entrySet()) {
            written.getKey().returnTo(session, written.getValue());
        }
        commit(session);
    }

    private List<String> schemas() {
        return versions.keySet().stream().map(SparkTable::schema).distinct().toList();
    }

    private String viewIn(String schema) {
        return SparkText.quoted(schema) + "." + SparkText.quoted(view);
    }
}
