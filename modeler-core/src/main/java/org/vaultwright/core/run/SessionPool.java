package org.vaultwright.core.run;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.project.Project;

/** The sessions of one database. Each unit of work has one to itself, and is one transaction. */
final class SessionPool implements AutoCloseable {
    interface Work<T> {
        T on(Connection session) throws SQLException;
    }

    private final Connector.Opening opening;
    private final EngineBackend backend;
    private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();

    SessionPool(Connector.Opening opening) {
        this.opening = opening;
        try {
            this.backend = Connectors.of(opening.settings()).open(opening);
        } catch (SQLException e) {
            throw unreachable(opening.settings(), e);
        }
    }

    static Failure unreachable(ConnectionSettings settings, SQLException error) {
        String cause =
                SecretMask.hidden(String.valueOf(error.getMessage()), settings).strip();
        return new Failure("The connection %s can't be opened: %s%s See its settings in %s."
                .formatted(settings.name(), cause, cause.endsWith(".") ? "" : ".", Project.SETTINGS_FILE));
    }

    EngineBackend backend() {
        return backend;
    }

    /** The work must give a result. */
    <T> T transaction(Work<T> work) {
        return attempt(work).orElseGet(() -> {
            try (Connection observer = backend.connect()) {
                return new LockWait(backend.lockQueue().orElseThrow(), opening).repeat(() -> attempt(work), observer);
            } catch (SQLException e) {
                throw unreachable(opening.settings(), e);
            }
        });
    }

    /** Empty if it gave up its place in the queue for a lock. */
    private <T> Optional<T> attempt(Work<T> work) {
        Connection session = take();
        boolean kept = false;
        try {
            T result = work.on(session);
            if (backend.hasTransactions()) {
                end(session);
            }
            kept = true;
            idle.push(session);
            return Optional.of(result);
        } catch (SQLException e) {
            // A trial is one transaction, so all that it had done is gone.
            if (opening.access() != DatabaseAccess.TRIAL
                    && backend.lockQueue().filter(queue -> queue.isTimeout(e)).isPresent()) {
                return Optional.empty();
            }
            throw new Failure(SecretMask.hidden(backend.cause(e), opening.settings()));
        } finally {
            if (!kept) {
                discard(session);
            }
        }
    }

    private void end(Connection session) throws SQLException {
        // A rollback also undoes whatever a query has set for its session.
        if (opening.access().isReadOnly()) {
            session.rollback();
        } else {
            backend.keep(session);
        }
    }

    private Connection take() {
        Connection session = idle.poll();
        if (session != null) {
            return session;
        }
        try {
            session = backend.connect();
            session.setAutoCommit(!backend.hasTransactions());
            return session;
        } catch (SQLException e) {
            throw unreachable(opening.settings(), e);
        }
    }

    @SuppressWarnings("EmptyCatch")
    private void discard(Connection session) {
        try (session) {
            if (backend.hasTransactions()) {
                session.rollback();
            }
        } catch (SQLException e) {
            // A session that can't say goodbye is gone already, and its transaction with it.
        }
    }

    /** Ends the idle sessions, if they might miss what another connection is about to write. */
    void expectWritesByOthers() {
        if (!backend.sharesCommitsAtOnce()) {
            discardIdle();
        }
    }

    private void discardIdle() {
        for (Connection session = idle.poll(); session != null; session = idle.poll()) {
            discard(session);
        }
    }

    @Override
    public void close() {
        discardIdle();
        try {
            backend.close();
        } catch (SQLException e) {
            throw new Failure(SecretMask.hidden(backend.cause(e), opening.settings()));
        }
    }
}
