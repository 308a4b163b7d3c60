package org.vaultwright.core.run.readonly;

import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.ConnectionSetting;
import org.vaultwright.core.run.EngineBackend;
import org.vaultwright.core.sql.SqlSyntax;

/** A SQLite file. Any of its columns can hold any value, so all are vetted. */
public final class SqliteConnector extends ReadOnlyConnector {
    private static final Pattern COMMANDS = Pattern.compile("(load_extension|fts3_tokenizer)\\(");

    /** The mode 1 only reads, and creates no file. */
    private static final Map<String, String> FIXED = Map.of("open_mode", "1", "enable_load_extension", "false");

    @Override
    public Name engine() {
        return Name.of("sqlite");
    }

    @Override
    public String label() {
        return "SQLite";
    }

    @Override
    public List<Parameter> settings() {
        return List.of(Parameter.required(ConnectionSetting.FILE));
    }

    @Override
    public SqlSyntax syntax() {
        return SqlSyntax.SQLITE;
    }

    @Override
    public Pattern commands() {
        return COMMANDS;
    }

    @Override
    public List<String> faults(ConnectionSettings settings) {
        return List.of();
    }

    @Override
    public String namespace(ConnectionSettings settings) {
        return "sqlite://" + settings.file();
    }

    @Override
    Connection connect(ConnectionSettings settings) throws SQLException {
        Path file = Path.of(settings.file());
        if (!Files.isRegularFile(file)) {
            throw new SQLException("There is no file " + file);
        }
        // Opening alone doesn't notice a file that is no database.
        return prepared(
                new org.sqlite.JDBC()
                        .connect(
                                "jdbc:sqlite:" + file.toUri(),
                                properties(settings, Map.of("busy_timeout", "30000"), FIXED)),
                "pragma schema_version");
    }

    @Override
    ValueType valueType(EngineBackend.EngineType type) {
        return new ValueType(meantBy(type), false, SqliteConnector::asStored);
    }

    /** The declared type is a word of the table's author. A query's computed column has none, and is text. */
    private static DataType meantBy(EngineBackend.EngineType type) {
        return switch (type.name().strip()) {
            case "INT", "INTEGER", "TINYINT", "SMALLINT", "MEDIUMINT", "BIGINT", "UNSIGNED BIG INT", "INT2", "INT8" ->
                DataType.INTEGER;
            case "REAL", "FLOAT", "DOUBLE", "DOUBLE PRECISION" -> DataType.DOUBLE;
            case "DECIMAL" -> ValueType.decimal(type.precision(), type.scale()).type();
            case "NUMERIC" ->
                type.precision() > 0
                        ? ValueType.decimal(type.precision(), type.scale()).type()
                        : DataType.TEXT;
            case "BOOL", "BOOLEAN" -> DataType.BOOLEAN;
            case "DATE" -> DataType.DATE;
            case "DATETIME", "TIMESTAMP" -> DataType.TIMESTAMP;
            default -> DataType.TEXT;
        };
    }

    /** The engine's own text of a REAL has only 15 digits. */
    private static @Nullable String asStored(ResultSet row, int column) throws SQLException {
        Object value = row.getObject(column);
        if (value instanceof Double number && Double.isFinite(number)) {
            BigDecimal exact = BigDecimal.valueOf(number).stripTrailingZeros();
            return Math.abs(exact.scale()) > DataType.MAX_PRECISION ? number.toString() : exact.toPlainString();
        }
        return value instanceof byte[] bytes ? ValueType.hex(bytes) : value == null ? null : value.toString();
    }
}
