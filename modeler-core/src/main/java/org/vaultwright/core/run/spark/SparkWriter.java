package org.vaultwright.core.run.spark;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.run.RowCounts;
import org.vaultwright.core.run.Session;

/**
 * Carries out the statements of a step where only a single one is atomic. Writes that follow each other stand or fall
 * together, as a {@link SparkTransaction}. DDL can't be taken back, so it commits what came before it.
 */
final class SparkWriter {
    /** Tables that a step has left half written would be returned to their versions with all that came after. */
    private final AtomicBoolean isHalfWritten = new AtomicBoolean();

    private final Lock turn = new ReentrantLock();

    List<RowCounts> run(Session session, List<Statement> statements, Runnable beforeCommit) throws SQLException {
        if (!statements.stream().allMatch(SparkScript::takes)) {
            return runLasting(session, statements, beforeCommit);
        }
        SparkScript script = new SparkScript();
        boolean roundsAreDone = false;
        for (Statement statement : statements) {
            if (!(statement instanceof Statement.Round round)) {
                roundsAreDone = false;
            } else if (!roundsAreDone) {
                script.send(session);
                roundsAreDone =
                        session.plainRows(round.pending() + " limit 1").rows().isEmpty();
            }
            if (!roundsAreDone) {
                script.add(statement);
            }
        }
        script.send(session);
        return Collections.nCopies(statements.size(), RowCounts.NONE);
    }

    private List<RowCounts> runLasting(Session session, List<Statement> statements, Runnable beforeCommit)
            throws SQLException {
        List<RowCounts> counts = new ArrayList<>();
        List<Statement> writes = new ArrayList<>();
        for (Statement statement : statements) {
            if (statement instanceof Statement.Temporary
                    || SparkTransaction.tableOf(statement).isPresent()) {
                writes.add(statement);
            } else {
                counts.addAll(together(session, writes, beforeCommit));
                writes.clear();
                session.execute(statement.sql());
                counts.add(RowCounts.NONE);
            }
        }
        counts.addAll(together(session, writes, beforeCommit));
        return counts;
    }

    private List<RowCounts> together(Session session, List<Statement> writes, Runnable beforeCommit)
            throws SQLException {
        return new SparkTransaction(session, turn, isHalfWritten, beforeCommit).run(writes);
    }
}
