package org.vaultwright.core.run;

import java.util.function.BiFunction;
import java.util.function.Function;
import org.vaultwright.core.model.project.ConnectionSettings;

/** The settings that a connection can have. Each engine takes some of them. */
public enum ConnectionSetting {
    FILE("file", "File", ConnectionSettings::file, ConnectionSettings::withFile),
    URL("url", "URL", ConnectionSettings::url, ConnectionSettings::withUrl),
    DRIVER("driver", "Driver's jar", ConnectionSettings::driver, ConnectionSettings::withDriver),
    HOST("host", "Host", ConnectionSettings::host, ConnectionSettings::withHost),
    PORT("port", "Port", ConnectionSettings::port, ConnectionSettings::withPort),
    ACCOUNT("account", "Account", ConnectionSettings::account, ConnectionSettings::withAccount),
    DATABASE("database", "Database", ConnectionSettings::database, ConnectionSettings::withDatabase),
    CATALOG("catalog", "Catalog", ConnectionSettings::catalog, ConnectionSettings::withCatalog),
    HTTP_PATH("httpPath", "HTTP path", ConnectionSettings::httpPath, ConnectionSettings::withHttpPath),
    WAREHOUSE("warehouse", "Warehouse", ConnectionSettings::warehouse, ConnectionSettings::withWarehouse),
    ROLE("role", "Role", ConnectionSettings::role, ConnectionSettings::withRole),
    USER("user", "User", ConnectionSettings::user, ConnectionSettings::withUser),
    PASSWORD("password", "Password", ConnectionSettings::password, ConnectionSettings::withPassword),
    PRIVATE_KEY_FILE(
            "privateKeyFile",
            "Private key file",
            ConnectionSettings::privateKeyFile,
            ConnectionSettings::withPrivateKeyFile),
    PRIVATE_KEY_PASSWORD(
            "privateKeyPassword",
            "Key password",
            ConnectionSettings::privateKeyPassword,
            ConnectionSettings::withPrivateKeyPassword),
    TOKEN("token", "Token", ConnectionSettings::token, ConnectionSettings::withToken),
    CLIENT_ID("clientId", "Client ID", ConnectionSettings::clientId, ConnectionSettings::withClientId),
    CLIENT_SECRET(
            "clientSecret", "Client secret", ConnectionSettings::clientSecret, ConnectionSettings::withClientSecret),
    AUTHENTICATOR(
            "authenticator", "Authenticator", ConnectionSettings::authenticator, ConnectionSettings::withAuthenticator),
    STAGING_FOLDER(
            "stagingFolder",
            "Staging folder",
            ConnectionSettings::stagingFolder,
            ConnectionSettings::withStagingFolder);

    private final String key;
    private final String label;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Function<ConnectionSettings, String> getter;

    @SuppressWarnings("ImmutableEnumChecker")
    private final BiFunction<ConnectionSettings, String, ConnectionSettings> setter;

    ConnectionSetting(
            String key,
            String label,
            Function<ConnectionSettings, String> getter,
            BiFunction<ConnectionSettings, String, ConnectionSettings> setter) {
        this.key = key;
        this.label = label;
        this.getter = getter;
        this.setter = setter;
    }

    /** Its key in the project file. */
    public String key() {
        return key;
    }

    public String label() {
        return label;
    }

    public boolean isSecret() {
        return this == PASSWORD || this == PRIVATE_KEY_PASSWORD || this == TOKEN || this == CLIENT_SECRET;
    }

    public String of(ConnectionSettings settings) {
        return getter.apply(settings);
    }

    public ConnectionSettings set(ConnectionSettings settings, String value) {
        return setter.apply(settings, value);
    }
}
