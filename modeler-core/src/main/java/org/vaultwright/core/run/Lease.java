package org.vaultwright.core.run;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.vaultwright.core.model.value.Name;

/**
 * For an engine without a lock that ends with a session: each schema has a {@code vw_lock} that names its holder. The holder
 * keeps renewing it, and it lapses if that stops.
 */
public abstract class Lease implements Connector.Lock {
    protected static final Duration TERM = Duration.ofMinutes(2);
    private static final Duration RENEWAL = Duration.ofSeconds(20);

    protected final Session session;
    protected final String holder = UUID.randomUUID().toString();
    private final List<Name> claimed = new ArrayList<>();
    private final ScheduledExecutorService heartbeat = Executors.newSingleThreadScheduledExecutor();
    private volatile long renewed = System.nanoTime();

    /** It closes the session when it ends. */
    protected Lease(Session session) {
        this.session = session;
    }

    /** False if someone else has it. It makes the schema if that is missing. */
    protected abstract boolean claim(Name schema) throws SQLException;

    /** False if it has passed to someone else. */
    protected abstract boolean renew(Name schema) throws SQLException;

    /** Leaves it alone if someone else has it. */
    protected abstract void release(Name schema) throws SQLException;

    /** Takes back what a holder who died has left half done. */
    protected void mend(Name schema) throws SQLException {}

    @SuppressWarnings("FutureReturnValueIgnored")
    public Optional<Connector.Lock> take(Set<Name> schemas) throws SQLException {
        boolean taken = false;
        try {
            for (Name schema : new TreeSet<>(schemas)) {
                claimed.add(schema);
                if (!claim(schema)) {
                    return Optional.empty();
                }
            }
            heartbeat.scheduleWithFixedDelay(
                    this::renewAll, RENEWAL.toSeconds(), RENEWAL.toSeconds(), TimeUnit.SECONDS);
            for (Name schema : claimed) {
                mend(schema);
            }
            taken = true;
            return Optional.of(this);
        } finally {
            if (!taken) {
                close();
            }
        }
    }

    @SuppressWarnings("EmptyCatch")
    private synchronized void renewAll() {
        long asked = System.nanoTime();
        try {
            for (Name schema : claimed) {
                if (!renew(schema)) {
                    return;
                }
            }
            renewed = asked;
        } catch (SQLException e) {
            // The next beat tries again. If none gets through, the lease counts as lost.
        }
    }

    @Override
    public boolean isHeld() {
        return System.nanoTime() - renewed < TERM.minus(RENEWAL).toNanos();
    }

    /** It waits for a renewal that is under way. */
    @Override
    @SuppressWarnings("EmptyCatch")
    public synchronized void close() {
        heartbeat.shutdown();
        try (Connection unused = session.connection()) {
            for (Name schema : claimed) {
                release(schema);
            }
        } catch (SQLException e) {
            // It lapses by itself.
        }
    }
}
