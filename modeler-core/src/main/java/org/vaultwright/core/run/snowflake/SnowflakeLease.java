package org.vaultwright.core.run.snowflake;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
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
import org.vaultwright.core.model.Name;
import org.vaultwright.core.run.Connector;

/**
 * The engine has no lock that ends with a session, so each schema has a one-row table that names its
 * holder. The holder keeps renewing it, and it lapses if that stops. Updates of a table take turns.
 */
final class SnowflakeLease implements Connector.Lock {
    private static final Duration TERM = Duration.ofMinutes(2);
    private static final Duration RENEWAL = Duration.ofSeconds(20);
    private static final int DOES_NOT_EXIST = 2003;

    private final Connection session;
    private final String holder = UUID.randomUUID().toString();
    private final List<String> tables = new ArrayList<>();
    private final ScheduledExecutorService heartbeat = Executors.newSingleThreadScheduledExecutor();
    private volatile long renewed = System.nanoTime();

    private SnowflakeLease(Connection session) {
        this.session = session;
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    static Optional<Connector.Lock> take(Connection session, Set<Name> schemas) throws SQLException {
        SnowflakeLease lease = new SnowflakeLease(session);
        boolean taken = false;
        try {
            for (Name schema : new TreeSet<>(schemas)) {
                if (!lease.take(SnowflakeBackend.quoted(schema))) {
                    return Optional.empty();
                }
            }
            lease.heartbeat.scheduleWithFixedDelay(
                    lease::renew, RENEWAL.toSeconds(), RENEWAL.toSeconds(), TimeUnit.SECONDS);
            taken = true;
            return Optional.of(lease);
        } finally {
            if (!taken) {
                lease.close();
            }
        }
    }

    private boolean take(String schema) throws SQLException {
        String table = schema + ".vw_lock";
        String claim =
                "update %s set holder = '%s', renewed_at = sysdate() where holder is null or renewed_at < dateadd(second, -%s, sysdate())"
                        .formatted(table, holder, TERM.toSeconds());
        tables.add(table);
        try {
            return execute(claim) > 0;
        } catch (SQLException e) {
            if (e.getErrorCode() != DOES_NOT_EXIST) {
                throw e;
            }
            // Asking for a schema that exists still takes the right to create one.
            if (String.valueOf(e.getMessage()).contains("Schema '")) {
                execute("create schema if not exists " + schema);
            }
            execute("create table if not exists %s as select cast(null as text) as holder, sysdate() as renewed_at"
                    .formatted(table));
            return execute(claim) > 0;
        }
    }

    @SuppressWarnings("EmptyCatch")
    private void renew() {
        long asked = System.nanoTime();
        try {
            for (String table : tables) {
                if (execute("update %s set renewed_at = sysdate() where holder = '%s'".formatted(table, holder)) == 0) {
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

    @Override
    @SuppressWarnings("EmptyCatch")
    public void close() {
        heartbeat.shutdown();
        try (session) {
            for (String table : tables) {
                execute("update %s set holder = null where holder = '%s'".formatted(table, holder));
            }
        } catch (SQLException e) {
            // It lapses by itself.
        }
    }

    private long execute(String sql) throws SQLException {
        try (Statement statement = session.createStatement()) {
            return statement.executeLargeUpdate(sql);
        }
    }
}
