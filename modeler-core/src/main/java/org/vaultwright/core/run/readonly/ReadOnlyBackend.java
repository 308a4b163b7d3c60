package org.vaultwright.core.run.readonly;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.SqlText;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.EngineBackend;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.ResultColumn;
import org.vaultwright.core.run.Rows;
import org.vaultwright.core.run.Session;
import org.vaultwright.core.run.SqlCheck;

/** An opened database that is only read. Its driver says how names are spelled, and which tables there are. */
final class ReadOnlyBackend implements EngineBackend {
    private final ReadOnlyConnector connector;
    private final ConnectionSettings settings;
    private final String quote;
    private final UnaryOperator<String> folding;

    ReadOnlyBackend(ReadOnlyConnector connector, ConnectionSettings settings) throws SQLException {
        this.connector = connector;
        this.settings = settings;
        try (Connection session = connector.connect(settings)) {
            DatabaseMetaData driver = session.getMetaData();
            quote = driver.getIdentifierQuoteString().strip();
            folding = driver.storesUpperCaseIdentifiers()
                    ? name -> name.toUpperCase(Locale.ROOT)
                    : driver.storesLowerCaseIdentifiers() ? name -> name.toLowerCase(Locale.ROOT) : name -> name;
        }
    }

    @Override
    public Connection connect() throws SQLException {
        return connector.connect(settings);
    }

    /** No query is the same in every dialect, and a session that opens has been answered. */
    @Override
    public List<String> greeting() {
        return List.of();
    }

    @Override
    public String withoutRows(String query) {
        return "select * from (\n" + query + "\n) described where 1 = 0";
    }

    @Override
    public String quoted(String label) {
        return quote + label.replace(quote, quote + quote) + quote;
    }

    @Override
    public String stored(Name name) {
        return folding.apply(name.text());
    }

    @Override
    public Rows tables(Session reading) throws SQLException {
        Connection session = reading.connection();
        List<List<@Nullable String>> tables = new ArrayList<>();
        try (ResultSet listed = session.getMetaData()
                .getTables(session.getCatalog(), null, "%", new String[] {"TABLE", "BASE TABLE", "VIEW"})) {
            while (listed.next()) {
                String schema = requireNonNullElse(listed.getString("TABLE_SCHEM"), "");
                if (!connector.systemSchemas().contains(schema.toLowerCase(Locale.ROOT))) {
                    tables.add(List.of(
                            schema,
                            listed.getString("TABLE_NAME"),
                            String.valueOf(listed.getString("TABLE_TYPE").equals("VIEW"))));
                }
            }
        }
        tables.sort(comparing((List<@Nullable String> table) -> Rows.text(table, 0))
                .thenComparing(table -> Rows.text(table, 1)));
        return new Rows(List.of("schema", "name", "is_view"), tables);
    }

    @Override
    public int parallelism() {
        return 1;
    }

    @Override
    public ResultColumn column(String label, EngineType type) {
        ValueType values = connector.valueType(type);
        return new ResultColumn(label, values.type(), values.exact());
    }

    @Override
    public ValueReader reader(EngineType type) {
        return connector.valueType(type).reader();
    }

    /** What the engine takes for a table in brackets is one query, and nothing else. */
    @Override
    public void requireQuery(Connection session, String sql) throws SQLException {
        if (!SqlCheck.isHarmless(sql, connector)) {
            throw new SQLException(ONLY_QUERIES);
        }
        try (Statement statement = session.createStatement()) {
            statement.execute(withoutRows(SqlText.unterminated(sql)));
        } catch (SQLException e) {
            throw new SQLException(e.getMessage() + "\n" + ONLY_QUERIES, e);
        }
    }

    @Override
    public Loader load(Connection session, String table, List<String> columns) throws SQLException {
        throw new SQLException(ReadOnlyConnector.ONLY_READ);
    }

    @Override
    public List<String> obstacles(Database database, Name schema, List<Name> tables, boolean toWrite) {
        return List.of(ReadOnlyConnector.ONLY_READ);
    }

    @Override
    public void shadow(Database database, String schema, String shadow, List<String> tables) {
        throw new Failure(ReadOnlyConnector.ONLY_READ);
    }
}
