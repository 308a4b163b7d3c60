package org.vaultwright.core.run.spark;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.stream.Stream;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.run.RowCounts;
import org.vaultwright.core.run.Rows;
import org.vaultwright.core.run.Session;
import org.vaultwright.core.sql.SqlCode;
import org.vaultwright.core.sql.SqlSyntax;

/**
 * Writes that stand or fall together, under a {@link SparkJournal}. Those to the model's tables go on beside other steps.
 * From the first to a shared table until the commit it has the turn, since a rollback returns such a table whole.
 */
final class SparkTransaction {

    private final Session session;
    private final Lock turn;
    private final AtomicBoolean isHalfWritten;
    private final Runnable beforeCommit;

    private final Set<SparkTable> written = new HashSet<>();
    private SparkJournal journal = SparkJournal.blank();

    /** {@code isHalfWritten} tells all of a run's transactions that one has neither committed nor been taken back. */
    SparkTransaction(Session session, Lock turn, AtomicBoolean isHalfWritten, Runnable beforeCommit) {
        this.session = session;
        this.turn = turn;
        this.isHalfWritten = isHalfWritten;
        this.beforeCommit = beforeCommit;
    }

    static Optional<SparkTable> tableOf(Statement statement) {
        return statement instanceof Statement.Temporary ? Optional.empty() : SparkTable.writtenBy(statement.sql());
    }

    List<RowCounts> run(List<Statement> writes) throws SQLException {
        boolean needsJournal = tablesOf(writes).count() > 1;
        List<Statement> own = writes.stream()
                .takeWhile(write -> tableOf(write).filter(SparkTable::isShared).isEmpty())
                .toList();
        List<Statement> shared = writes.subList(own.size(), writes.size());
        boolean hasTurn = false;
        try {
            List<RowCounts> counts = new ArrayList<>(write(own, needsJournal));
            if (!shared.isEmpty()) {
                turn.lock();
                hasTurn = true;
                counts.addAll(write(shared, needsJournal));
            }
            beforeCommit.run();
            commit();
            return counts;
        } catch (SQLException | RuntimeException e) {
            rollBack(e);
            throw e;
        } finally {
            if (hasTurn) {
                turn.unlock();
            }
        }
    }

    private List<RowCounts> write(List<Statement> writes, boolean needsJournal) throws SQLException {
        if (isHalfWritten.get()) {
            throw new SQLException("An earlier step couldn't be taken back. The next update does that first.");
        }
        beforeCommit.run();
        if (needsJournal && tablesOf(writes).findAny().isPresent()) {
            SparkJournal earlier = journal;
            journal = earlier.with(session, tablesOf(writes).toList());
            journal.open(session.uncancellable(), earlier);
        }
        List<RowCounts> counts = new ArrayList<>();
        for (Statement write : writes) {
            counts.add(counted(write));
            tableOf(write).ifPresent(written::add);
        }
        return counts;
    }

    /** If this fails, it isn't known whether the step has committed, so only the next run may decide. */
    private void commit() throws SQLException {
        SparkJournal open = journal;
        journal = SparkJournal.blank();
        try {
            open.commit(session.uncancellable());
        } catch (SQLException e) {
            isHalfWritten.set(true);
            throw e;
        }
    }

    private void rollBack(Exception reason) {
        try {
            if (!journal.versions().isEmpty()) {
                // Without the lock, another run may be at work on these tables, and takes this step back itself.
                beforeCommit.run();
                journal.rollBack(session.uncancellable());
            }
        } catch (SQLException | RuntimeException e) {
            isHalfWritten.set(true);
            reason.addSuppressed(e);
        }
    }

    private RowCounts counted(Statement write) throws SQLException {
        Statement.Effect effect = write.effect();
        boolean inserts = SqlCode.of(write.sql(), SqlSyntax.RAW_LITERALS).at(0).is("insert");
        if (inserts && (effect == Statement.Effect.ADDS || effect == Statement.Effect.REPLACES)) {
            return insert(write, tableOf(write).orElseThrow());
        }
        if (effect == Statement.Effect.REPLACES) {
            Rows merged = session.plainRows(write.sql());
            return new RowCounts(number(merged, "num_inserted_rows"), 0, number(merged, "num_deleted_rows"));
        }
        return RowCounts.of(effect, session.execute(write.sql()));
    }

    private RowCounts insert(Statement insert, SparkTable table) throws SQLException {
        Long known = written.contains(table) ? null : journal.versions().get(table);
        long before = known == null ? table.version(session) : known;
        long replaced = insert.effect() == Statement.Effect.REPLACES
                ? session.number("select count(*) from " + table.sql())
                : 0;
        session.execute(insert.sql());
        return new RowCounts(table.rowsInsertedAfter(session, before), 0, replaced);
    }

    private static long number(Rows result, String column) {
        return Rows.number(result.rows().get(0), result.columns().indexOf(column));
    }

    private static Stream<SparkTable> tablesOf(List<Statement> writes) {
        return writes.stream().flatMap(write -> tableOf(write).stream());
    }
}
