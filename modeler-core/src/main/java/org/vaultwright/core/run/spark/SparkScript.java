package org.vaultwright.core.run.spark;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.run.Session;

/**
 * Statements that go to the server as one, to spare the round trips. They still take effect one by one. Only those of
 * Spark's own grammar may be among them, which rules out much of Delta's and so all that a user has written.
 */
final class SparkScript {
    private final List<String> statements = new ArrayList<>();

    static boolean takes(Statement statement) {
        return statement instanceof Statement.Creation || statement instanceof Statement.Temporary;
    }

    void add(Statement statement) {
        statements.add(statement.sql());
    }

    /** Sends those that have been added since it last did. */
    void send(Session session) throws SQLException {
        if (statements.size() == 1) {
            session.execute(statements.get(0));
        } else if (statements.size() > 1) {
            // A statement may end in a comment.
            session.execute("begin\n" + String.join("\n;\n", statements) + "\n;\nend");
        }
        statements.clear();
    }
}
