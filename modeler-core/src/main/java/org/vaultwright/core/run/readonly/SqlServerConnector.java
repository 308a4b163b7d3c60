package org.vaultwright.core.run.readonly;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.Connector;
import org.vaultwright.core.run.Connectors;
import org.vaultwright.core.run.EngineBackend;
import org.vaultwright.core.sql.SqlSyntax;

/** Microsoft SQL Server. Its driver streams a result by default. */
public final class SqlServerConnector extends ReadOnlyConnector {
    private static final Pattern COMMANDS = Pattern.compile(
            "(openrowset|opendatasource|openquery|fn_get_audit_file|fn_trace_gettable|fn_xe_file_target_read_file)\\(");

    @Override
    public Name engine() {
        return Name.of("sqlserver");
    }

    @Override
    public String label() {
        return "SQL Server";
    }

    @Override
    public List<Parameter> settings() {
        return serverSettings("1433");
    }

    @Override
    public SqlSyntax syntax() {
        return SqlSyntax.SQL_SERVER;
    }

    @Override
    public Pattern commands() {
        return COMMANDS;
    }

    @Override
    public String namespace(ConnectionSettings settings) {
        return "mssql://" + Connector.address(Connectors.withFallbacks(settings));
    }

    /** The server's name is a property, since the driver's URL can't hold an IPv6 address. */
    @Override
    Connection connect(ConnectionSettings settings) throws SQLException {
        return new com.microsoft.sqlserver.jdbc.SQLServerDriver()
                .connect(
                        "jdbc:sqlserver://",
                        properties(
                                settings,
                                Map.of("applicationName", "Vaultwright", "loginTimeout", "20"),
                                Map.of(
                                        "serverName",
                                        StringUtils.strip(settings.host(), "[]"),
                                        "portNumber",
                                        settings.port(),
                                        "databaseName",
                                        settings.database(),
                                        "responseBuffering",
                                        "adaptive")));
    }

    @Override
    ValueType valueType(EngineBackend.EngineType type) {
        return switch (type.name()) {
            case "bigint" -> ValueType.INTEGER;
            case "datetimeoffset" -> ValueType.ZONED_TIMESTAMP;
            case "geometry", "geography" -> ValueType.BYTES;
            default -> ValueType.standard(type);
        };
    }
}
