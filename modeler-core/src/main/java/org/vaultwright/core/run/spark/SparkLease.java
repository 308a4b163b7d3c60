package org.vaultwright.core.run.spark;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.Connector;
import org.vaultwright.core.run.Lease;
import org.vaultwright.core.run.Rows;
import org.vaultwright.core.run.Session;

/**
 * A view of one row, since changing a table's row takes over a second. Of several who create it or rename it at once, the
 * metastore lets one succeed. Its queries read {@code values}, which takes no executor, so that it is renewed in time
 * however long a load keeps them all busy.
 */
final class SparkLease extends Lease {
    private static final String VIEW = "vw_lock";
    private static final String NOW = "unix_seconds(current_timestamp())";

    /** Its times are seconds by the server's clock, since those of two clients may differ. */
    private record Claim(String holder, long renewedAt, long seenAt) {
        boolean hasLapsed() {
            return renewedAt < seenAt - TERM.toSeconds();
        }
    }

    /** The lapsed leases that were moved out of the way. While they are there, nobody else can take over from their holders. */
    private final Map<Name, String> lapsed = new HashMap<>();

    private SparkLease(Session session) {
        super(session);
    }

    static Optional<Connector.Lock> take(SparkServer server, Set<Name> schemas) throws SQLException {
        Session session = new Session(server.connectForConstants(), new SparkBackend(server), new Cancellation());
        try {
            return new SparkLease(session).take(schemas);
        } catch (SQLException e) {
            throw new SQLException(SparkText.cause(e), e);
        }
    }

    @Override
    protected boolean claim(Name schema) throws SQLException {
        if (create(schema)) {
            return true;
        }
        Optional<Claim> other = present(schema).filter(Claim::hasLapsed);
        if (other.isEmpty()) {
            return false;
        }
        String aside = view(schema) + "_" + other.get().holder().replaceAll("\\W", "");
        if (!succeeds("alter view " + view(schema) + " rename to " + aside)) {
            return false;
        }
        lapsed.put(schema, aside);
        return create(schema);
    }

    @Override
    protected boolean renew(Name schema) throws SQLException {
        Optional<Claim> ours = ours(schema);
        return ours.isPresent()
                && succeeds(
                        "alter view " + view(schema) + " as " + row(ours.get().seenAt()));
    }

    @Override
    protected void release(Name schema) throws SQLException {
        if (ours(schema).isPresent()) {
            session.execute("drop view " + view(schema));
        }
        if (lapsed.containsKey(schema)) {
            session.execute("drop view " + lapsed.get(schema));
        }
    }

    @Override
    protected void mend(Name schema) throws SQLException {
        SparkJournal.rollBackAllIn(session, schema.folded());
    }

    private boolean create(Name schema) throws SQLException {
        String creation =
                "create view " + view(schema) + " as " + row(session.number("select " + NOW + " from values (0)"));
        try {
            return succeeds(creation);
        } catch (SQLException e) {
            // Asking for a schema that exists still takes the right to create one.
            if (!SparkText.isOneOf(e, "SCHEMA_NOT_FOUND")) {
                throw e;
            }
            session.execute("create schema if not exists " + SparkText.quoted(schema.folded()));
            return succeeds(creation);
        }
    }

    /** False if someone else was quicker. */
    private boolean succeeds(String change) throws SQLException {
        try {
            session.execute(change);
            return true;
        } catch (SQLException e) {
            if (SparkText.isOneOf(
                    e, "TABLE_OR_VIEW_ALREADY_EXISTS", "VIEW_ALREADY_EXISTS", "TABLE_OR_VIEW_NOT_FOUND")) {
                return false;
            }
            throw e;
        }
    }

    /** Empty once it may have lapsed, since someone could then take it between the look and a change. */
    private Optional<Claim> ours(Name schema) throws SQLException {
        return isHeld() ? present(schema).filter(claim -> claim.holder().equals(holder)) : Optional.empty();
    }

    private Optional<Claim> present(Name schema) throws SQLException {
        try {
            List<@Nullable String> row = session.plainRows(
                            "select holder, renewed_at, %s from %s".formatted(NOW, view(schema)))
                    .rows()
                    .get(0);
            return Optional.of(new Claim(Rows.text(row, 0), Rows.number(row, 1), Rows.number(row, 2)));
        } catch (SQLException e) {
            if (SparkText.isOneOf(e, "TABLE_OR_VIEW_NOT_FOUND")) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private String row(long now) {
        return "select * from values ('%s', %sL) as lease (holder, renewed_at)".formatted(holder, now);
    }

    private static String view(Name schema) {
        return SparkText.quoted(schema.folded()) + "." + VIEW;
    }
}
