package org.vaultwright.core.run.postgresql;

import static java.util.stream.Collectors.joining;

import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.core.Parser;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.StoredType;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.DatabaseAccess;
import org.vaultwright.core.run.EngineBackend;
import org.vaultwright.core.run.ResultColumn;
import org.vaultwright.core.run.ResultSpellings;
import org.vaultwright.core.run.Rows;
import org.vaultwright.core.run.Session;
import org.vaultwright.core.sql.SqlCode;

record PostgreSqlBackend(ConnectionSettings settings, DatabaseAccess access, PostgreSqlLockQueue queue)
        implements EngineBackend {
    private static final int COPY_CHARACTERS = 256_000;
    private static final String SYNTAX_ERROR = "42601";
    private static final String CONNECTION_ERRORS = "08";

    /**
     * Estimates through a chain of windows often say one row, and a nested loop chosen for that is
     * quadratic. What an administrator has set for the role, the database or the connection stands.
     */
    private static final String TUNING = """
            select set_config(name, case name when 'work_mem' then '128MB' else 'off' end, false) from pg_settings
            where source in ('default', 'configuration file', 'command line')
              and (name = 'enable_nestloop' or name = 'work_mem' and pg_size_bytes(current_setting('work_mem')) < pg_size_bytes('128MB'))""";

    @Override
    public Connection connect() throws SQLException {
        Connection session = PostgreSqlConnector.connect(settings);
        queue.enter(session);
        try (Statement statement = session.createStatement()) {
            if (access != DatabaseAccess.SEALED) {
                statement.execute(TUNING);
            }
            if (access.isReadOnly()) {
                statement.execute("set default_transaction_read_only = on");
            }
        }
        return session;
    }

    @Override
    public Optional<LockQueue> lockQueue() {
        return Optional.of(queue);
    }

    @Override
    public Optional<String> replicatedWithoutIdentityQuery(Name schema) {
        return Optional.of("""
                select c.relname from pg_publication_tables p
                join pg_namespace s on s.nspname = p.schemaname
                join pg_class c on c.relnamespace = s.oid and c.relname = p.tablename
                where s.nspname = %s and c.relreplident = 'd'
                  and not exists (select from pg_index i where i.indrelid = c.oid and i.indisprimary)""".formatted(literal(stored(schema))));
    }

    @Override
    public int parallelism() {
        return 4;
    }

    @Override
    public String hex(String bytes) {
        return "encode(" + bytes + ", 'hex')";
    }

    @Override
    public ResultColumn column(String label, EngineType type) {
        return switch (type.name()) {
            case "text", "varchar", "bpchar", "name" -> new ResultColumn(label, DataType.TEXT, true);
            case "int2", "int4", "int8", "smallserial", "serial", "bigserial" ->
                new ResultColumn(label, DataType.INTEGER, true);
            case "numeric" ->
                DataType.parse("decimal(" + type.precision() + "," + type.scale() + ")")
                        .map(decimal -> new ResultColumn(label, decimal, true))
                        .orElseGet(() -> new ResultColumn(label, DataType.DECIMAL, false));
            case "float4" -> new ResultColumn(label, DataType.DOUBLE, StoredType.Fit.SINGLE_PRECISION);
            case "float8" -> new ResultColumn(label, DataType.DOUBLE, true);
            case "bool" -> new ResultColumn(label, DataType.BOOLEAN, true);
            case "date" -> new ResultColumn(label, DataType.DATE, true);
            case "timestamp", "timestamptz" -> new ResultColumn(label, DataType.TIMESTAMP, true);
            default -> new ResultColumn(label, null, false);
        };
    }

    @Override
    public ValueReader reader(EngineType type) {
        return switch (type.name()) {
            case "bool" -> ValueReader.respelling(printed -> String.valueOf(printed.equals("t")));
            case "float4", "float8" ->
                ValueReader.respelling(printed -> Double.valueOf(printed).toString());
            case "timestamp" -> ValueReader.respelling(ResultSpellings::timestamp);
            case "timestamptz" ->
                ValueReader.respelling(printed -> ResultSpellings.timestamp(printed.replace("+00", "")));
            default -> ResultSet::getString;
        };
    }

    @Override
    public Loader load(Connection session, String table, List<String> columns) throws SQLException {
        CopyIn copy = session.unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("copy %s (%s) from stdin (format csv)".formatted(table, String.join(", ", columns)));
        StringBuilder lines = new StringBuilder();
        return new Loader() {
            @Override
            public void add(List<@Nullable String> row) throws SQLException {
                ResultSpellings.appendCsv(lines, row);
                if (lines.length() > COPY_CHARACTERS) {
                    send();
                }
            }

            @Override
            public void finish() throws SQLException {
                send();
                copy.endCopy();
            }

            @Override
            public void close() throws SQLException {
                if (copy.isActive()) {
                    copy.cancelCopy();
                }
            }

            private void send() throws SQLException {
                byte[] bytes = lines.toString().getBytes(StandardCharsets.UTF_8);
                copy.writeToCopy(bytes, 0, bytes.length);
                lines.setLength(0);
            }
        };
    }

    /** A second statement could end the transaction that keeps the first from writing. */
    @Override
    public void admit(String sql) throws SQLException {
        if (access != DatabaseAccess.WRITE && statementCount(sql) > 1) {
            throw new SQLException(ONLY_QUERIES);
        }
    }

    /** The driver splits a text at its semicolons, so it counts the statements. */
    private static long statementCount(String sql) throws SQLException {
        return Parser.parseJdbcSql(sql, true, false, true, false, false).stream()
                .filter(part -> !SqlCode.of(part.nativeSql).tokens().isEmpty())
                .count();
    }

    /** Only a query can be a cursor, and declaring one also fixes the transaction as read-only. */
    @Override
    public void requireQuery(Connection session, String sql) throws SQLException {
        if (statementCount(sql) != 1) {
            throw new SQLException(ONLY_QUERIES);
        }
        try (Statement statement = session.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute("declare vw_query no scroll cursor for " + sql);
        } catch (SQLException e) {
            throw SYNTAX_ERROR.equals(e.getSQLState()) ? new SQLException(cause(e) + "\n" + ONLY_QUERIES, e) : e;
        }
    }

    /** The system's own catalog, since the standard one hides the tables on which the user has no rights. */
    @Override
    public Rows columns(Session session, Name schema) throws SQLException {
        return session.query("""
                select c.relname, c.relkind = 'v', a.attname, t.typname,
                  information_schema._pg_numeric_precision(t.oid, a.atttypmod),
                  information_schema._pg_numeric_scale(t.oid, a.atttypmod)
                from pg_class c
                join pg_namespace s on s.oid = c.relnamespace
                join pg_attribute a on a.attrelid = c.oid and a.attnum > 0 and not a.attisdropped
                join pg_type t on t.oid = a.atttypid
                where s.nspname = %s and c.relkind in ('r', 'p', 'v', 'm', 'f')
                order by c.relname, a.attnum""".formatted(literal(stored(schema))));
    }

    @Override
    public String schemasQuery() {
        return "select nspname from pg_namespace";
    }

    @Override
    public Optional<String> dependentsQuery(Name schema) {
        return Optional.of("""
                with recursive reader(relation, id) as (
                  select c.relname, c.oid from pg_class c join pg_namespace s on s.oid = c.relnamespace
                  where s.nspname = %s and c.relkind in ('r', 'p', 'v')
                  union
                  select reader.relation, r.ev_class from reader
                  join pg_depend d on d.refobjid = reader.id and d.refclassid = 'pg_class'::regclass
                    and d.classid = 'pg_rewrite'::regclass
                  join pg_rewrite r on r.oid = d.objid)
                select reader.relation, s.nspname, c.relname
                from reader join pg_class c on c.oid = reader.id join pg_namespace s on s.oid = c.relnamespace
                where not (s.nspname = %<s and c.relname = reader.relation)
                order by 1, 2, 3""".formatted(literal(stored(schema))));
    }

    @Override
    public List<String> obstacles(Database database, Name schema, List<Name> tables, boolean toWrite) {
        return database.query("""
                with wanted(name, writes) as (values (%s, %s)),
                home as (select s.oid, w.* from wanted w left join pg_namespace s on s.nspname = w.name)
                select 'The server is older than PostgreSQL 15. Use a newer one.' from home
                where writes and current_setting('server_version_num')::int < 150000
                union all
                select 'The server is a read-only standby. Connect to the primary.' from home
                where writes and pg_is_in_recovery()
                union all
                select 'Hash keys need a UTF8 database on a server built with ICU. Create one.' from home
                where writes and (current_setting('server_encoding') <> 'UTF8'
                  or not exists (select from pg_collation where collname = 'und-x-icu'))
                union all
                select format('The schema %%I is missing. Create it, or: grant create on database %%I to %%I',
                  name, current_database(), current_user) from home
                where writes and oid is null and not has_database_privilege(current_database(), 'create')
                union all
                select format('A right is missing: grant %%s on schema %%I to %%I', need, name, current_user)
                from home, unnest(array['usage', 'create']) as need
                where (writes or need = 'usage') and not has_schema_privilege(oid, need)
                union all
                select format('A right is missing: grant %%s on %%s to %%I',
                  need, string_agg(format('%%I.%%I', name, relname), ', ' order by relname), current_user)
                from home join pg_class c on c.relnamespace = home.oid, unnest(array['select', 'insert', 'update']) as need
                where relname = any (string_to_array(%s, ',') || array['vw_runs', 'vw_facts'])
                  and (need = 'select' or writes and relkind <> 'v' and (need = 'insert' or relname = 'vw_runs'))
                  and not has_table_privilege(c.oid, need)
                group by need""".formatted(
                                literal(stored(schema)),
                                toWrite,
                                literal(tables.stream().map(this::stored).collect(joining(",")))))
                .firstColumn();
    }

    @Override
    public void shadow(Database database, String schema, String shadow, List<String> tables) {
        database.execute("create schema " + shadow);
        for (String table : tables) {
            String copy = shadow + "." + table;
            String original = schema + "." + table;
            database.execute(List.of(
                    "create unlogged table %s (like %s including indexes)".formatted(copy, original),
                    "insert into %s select * from %s".formatted(copy, original),
                    "analyze " + copy));
        }
    }

    @Override
    public String cause(SQLException error) {
        ServerErrorMessage said = error instanceof PSQLException server ? server.getServerErrorMessage() : null;
        if (said != null) {
            return Stream.of(said.getMessage(), said.getDetail(), said.getHint())
                    .filter(Objects::nonNull)
                    .collect(joining("\n"));
        }
        return String.valueOf(error.getSQLState()).startsWith(CONNECTION_ERRORS)
                ? "The connection %s was lost. Try again when the server can be reached.".formatted(settings.name())
                : EngineBackend.super.cause(error);
    }

    /** A trial is one transaction that is never committed. */
    @Override
    public void keep(Connection session) throws SQLException {
        if (access != DatabaseAccess.TRIAL) {
            session.commit();
        }
    }
}
