package org.vaultwright.core.run.snowflake;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.ConnectionSetting;
import org.vaultwright.core.run.Connector;
import org.vaultwright.core.run.EngineBackend;
import org.vaultwright.core.run.Session;
import org.vaultwright.core.sql.SqlSyntax;

/** Snowflake, signed in to with a key pair, a token, the browser or a password. */
public final class SnowflakeConnector implements Connector {
    private static final Pattern ADDRESS = Pattern.compile("[\\w.-]*");
    private static final Pattern COMMANDS = Pattern.compile("system\\$.*|identifier\\(|nextval|getnextval\\(");

    @Override
    public Name engine() {
        return Name.of("snowflake");
    }

    @Override
    public String label() {
        return "Snowflake";
    }

    @Override
    public List<Parameter> settings() {
        return List.of(
                Parameter.required(ConnectionSetting.ACCOUNT),
                Parameter.required(ConnectionSetting.DATABASE),
                Parameter.optional(ConnectionSetting.WAREHOUSE, ""),
                Parameter.optional(ConnectionSetting.ROLE, ""),
                Parameter.required(ConnectionSetting.USER),
                Parameter.optional(ConnectionSetting.PRIVATE_KEY_FILE, ""),
                Parameter.optional(ConnectionSetting.PRIVATE_KEY_PASSWORD, ""),
                Parameter.optional(ConnectionSetting.TOKEN, ""),
                Parameter.optional(ConnectionSetting.PASSWORD, ""),
                Parameter.optional(ConnectionSetting.AUTHENTICATOR, ""),
                Parameter.optional(ConnectionSetting.HOST, ""),
                Parameter.optional(ConnectionSetting.PORT, "443"));
    }

    @Override
    public SqlSyntax syntax() {
        return SqlSyntax.BACKSLASH_ESCAPES;
    }

    @Override
    public Pattern commands() {
        return COMMANDS;
    }

    @Override
    public List<String> faults(ConnectionSettings settings) {
        List<String> faults = new ArrayList<>();
        if (!ADDRESS.matcher(settings.account() + settings.host()).matches()
                || settings.account().contains("snowflakecomputing")) {
            faults.add("Its account must be the identifier alone, such as acme-eu1, and its host a name alone.");
        }
        Connector.portFault(settings).ifPresent(faults::add);
        if (Stream.of(settings.privateKeyFile(), settings.token(), settings.password(), settings.authenticator())
                .allMatch(String::isEmpty)) {
            faults.add("Give it a privateKeyFile, a token, or 'authenticator: externalbrowser'.");
        }
        return faults;
    }

    /** It is no error, since a programmatic access token may be given as the password. */
    @Override
    public List<String> doubts(ConnectionSettings settings) {
        boolean passwordAlone = !settings.password().isEmpty()
                && Stream.of(settings.privateKeyFile(), settings.token(), settings.authenticator())
                        .allMatch(String::isEmpty);
        return passwordAlone
                ? List.of(
                        "Snowflake has ended sign-in with a password alone. Give it a privateKeyFile, a token, or 'authenticator: externalbrowser'.")
                : List.of();
    }

    @Override
    public EngineBackend open(Opening opening) {
        return new SnowflakeBackend(opening.settings());
    }

    @Override
    public Optional<Lock> lock(ConnectionSettings settings, Set<Name> schemas) throws SQLException {
        SnowflakeBackend backend = new SnowflakeBackend(settings);
        return new SnowflakeLease(new Session(backend.connect(), backend, new Cancellation())).take(schemas);
    }
}
