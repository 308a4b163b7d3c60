package org.vaultwright.core.run.snowflake;

import java.sql.SQLException;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.Lease;
import org.vaultwright.core.run.Session;

/** A table of one row. Updates of a table take turns. */
final class SnowflakeLease extends Lease {
    private static final int DOES_NOT_EXIST = 2003;

    SnowflakeLease(Session session) {
        super(session);
    }

    @Override
    protected boolean claim(Name schema) throws SQLException {
        String claim =
                "update %s set holder = '%s', renewed_at = sysdate() where holder is null or renewed_at < dateadd(second, -%s, sysdate())"
                        .formatted(table(schema), holder, TERM.toSeconds());
        try {
            return session.execute(claim) > 0;
        } catch (SQLException e) {
            if (e.getErrorCode() != DOES_NOT_EXIST) {
                throw e;
            }
            // Asking for a schema that exists still takes the right to create one.
            if (String.valueOf(e.getMessage()).contains("Schema '")) {
                session.execute("create schema if not exists " + SnowflakeBackend.quoted(schema));
            }
            session.execute(
                    "create table if not exists %s as select cast(null as text) as holder, sysdate() as renewed_at"
                            .formatted(table(schema)));
            return session.execute(claim) > 0;
        }
    }

    @Override
    protected boolean renew(Name schema) throws SQLException {
        return session.execute(
                        "update %s set renewed_at = sysdate() where holder = '%s'".formatted(table(schema), holder))
                > 0;
    }

    @Override
    protected void release(Name schema) throws SQLException {
        session.execute("update %s set holder = null where holder = '%s'".formatted(table(schema), holder));
    }

    private static String table(Name schema) {
        return SnowflakeBackend.quoted(schema) + ".vw_lock";
    }
}
