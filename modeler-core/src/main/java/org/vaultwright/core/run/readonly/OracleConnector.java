package org.vaultwright.core.run.readonly;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.Connector;
import org.vaultwright.core.run.EngineBackend;
import org.vaultwright.core.sql.SqlSyntax;

/** Oracle Database, by the name of its service. */
public final class OracleConnector extends ReadOnlyConnector {
    private static final Pattern COMMANDS = Pattern.compile(
            "utl_(http|tcp|smtp|mail|inaddr|file)|dbms_(ldap|xmlgen|xmlquery|sql|scheduler|pipe)|(httpuritype|bfilename)\\(|nextval");

    @Override
    public Name engine() {
        return Name.of("oracle");
    }

    @Override
    public String label() {
        return "Oracle";
    }

    @Override
    public List<Parameter> settings() {
        return serverSettings("1521");
    }

    @Override
    public SqlSyntax syntax() {
        return SqlSyntax.ORACLE;
    }

    @Override
    public Pattern commands() {
        return COMMANDS;
    }

    @Override
    public List<String> faults(ConnectionSettings settings) {
        return settings.database().matches("[\\w.$#-]+")
                ? super.faults(settings)
                : List.of("Its database must be the name of a service alone, such as FREEPDB1.");
    }

    @Override
    Set<String> systemSchemas() {
        return Set.of(
                "sys",
                "system",
                "xdb",
                "mdsys",
                "ctxsys",
                "wmsys",
                "olapsys",
                "ordsys",
                "orddata",
                "lbacsys",
                "dvsys",
                "gsmadmin_internal");
    }

    /** With fast application notification, the driver would also connect to a cluster's notification service. */
    @Override
    Connection connect(ConnectionSettings settings) throws SQLException {
        Properties properties = properties(
                settings,
                Map.of("oracle.net.CONNECT_TIMEOUT", "20000", "oracle.jdbc.timezoneAsRegion", "false"),
                Map.of("oracle.jdbc.fanEnabled", "false"));
        return prepared(
                new oracle.jdbc.OracleDriver()
                        .connect(
                                "jdbc:oracle:thin:@//" + Connector.address(settings) + "/" + settings.database(),
                                properties),
                "alter session set time_zone = '+00:00'");
    }

    /** A DATE has a time of day. A NUMBER without bounds, and a FLOAT, have the scale -127. */
    @Override
    ValueType valueType(EngineBackend.EngineType type) {
        return switch (type.name()) {
            case "NUMBER", "FLOAT" -> ValueType.integerOrDecimal(type.precision(), type.scale());
            case "BINARY_FLOAT" -> ValueType.SINGLE;
            case "BINARY_DOUBLE" -> ValueType.DOUBLE;
            case "DATE" -> ValueType.TIMESTAMP;
            case "TIMESTAMP WITH TIME ZONE", "TIMESTAMP WITH LOCAL TIME ZONE" -> ValueType.ZONED_TIMESTAMP;
            default -> ValueType.standard(type);
        };
    }
}
