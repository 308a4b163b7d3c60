package org.vaultwright.core.run.postgresql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.Connector;

/** Advisory locks on an idle session of their own, which the server frees when the session ends. */
record PostgreSqlLock(Connection session) implements Connector.Lock {
    private static final int SECONDS_TO_ANSWER = 30;

    static Optional<Connector.Lock> take(Connection session, Set<Name> schemas) throws SQLException {
        // The short wait gives the server time to notice that the last holder has just died.
        try (Statement statement = session.createStatement();
                PreparedStatement lock = session.prepareStatement(
                        "select pg_advisory_lock(('x' || left(md5('vaultwright ' || ?), 16))::bit(64)::bigint)")) {
            statement.execute("set lock_timeout = '500ms'; set idle_session_timeout = 0");
            for (Name schema : new TreeSet<>(schemas)) {
                lock.setString(1, schema.folded());
                lock.execute();
            }
            return Optional.of(new PostgreSqlLock(session));
        } catch (SQLException e) {
            session.close();
            if (PostgreSqlLockQueue.NOT_AVAILABLE.equals(e.getSQLState())) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    public synchronized boolean isHeld() {
        try {
            return session.isValid(SECONDS_TO_ANSWER);
        } catch (SQLException e) {
            return false;
        }
    }

    @Override
    @SuppressWarnings("EmptyCatch")
    public void close() {
        try (session;
                Statement statement = session.createStatement()) {
            statement.execute("select pg_advisory_unlock_all()");
        } catch (SQLException e) {
            // The session is gone already, and the locks with it.
        }
    }
}
