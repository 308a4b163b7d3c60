package org.vaultwright.codegen.export.client;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.vaultwright.codegen.export.Jinja;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.Name;

/** Snowflake's {@code snow}. It signs in by the connection of the same name in its own configuration. */
final class SnowflakeCli extends EngineCli {
    SnowflakeCli(ConnectionSettings settings) {
        super(settings);
    }

    @Override
    Name engine() {
        return Name.of("snowflake");
    }

    @Override
    public String command(boolean readOnly) {
        return "snow sql --stdin --enable-templating NONE --connection "
                + word(settings.name().text())
                + option("account", settings.account())
                + option("database", settings.database())
                + option("warehouse", settings.warehouse())
                + option("role", settings.role());
    }

    private static String option(String name, String value) {
        return value.isEmpty() ? "" : " --" + name + " " + word(value);
    }

    @Override
    public List<String> limits() {
        return List.of("On Snowflake no lock is taken: see that two runs never overlap.");
    }

    @Override
    public List<String> session() {
        return List.of("""
                alter session set timezone = 'UTC', week_start = 1, autocommit = true, default_null_ordering = 'LAST',
                  quoted_identifiers_ignore_case = false, date_input_format = 'AUTO', timestamp_input_format = 'AUTO',
                  date_output_format = 'YYYY-MM-DD', timestamp_ntz_output_format = 'YYYY-MM-DD HH24:MI:SS.FF9',
                  timestamp_ltz_output_format = 'YYYY-MM-DD HH24:MI:SS.FF9',
                  timestamp_tz_output_format = 'YYYY-MM-DD HH24:MI:SS.FF9TZH:TZM'""");
    }

    @Override
    public String givingTime() {
        return "set vw_run_time = '%s'";
    }

    @Override
    public String givenTime() {
        return "getvariable('VW_RUN_TIME')";
    }

    @Override
    public Optional<String> unloading(String query, String file) {
        return Optional.empty();
    }

    /** Through the table's own stage, which goes with the table. */
    @Override
    public Optional<String> loading(String table, String file) {
        int name = table.lastIndexOf('.') + 1;
        return Optional.of(
                """
                put %s @%s%%%s;
                copy into %s file_format = (type = csv skip_header = 1 field_optionally_enclosed_by = '"'
                  escape_unenclosed_field = none null_if = () empty_field_as_null = true);""".formatted(dialect.text("file://" + file), table.substring(0, name), table.substring(name), table));
    }

    @Override
    public Map<String, Object> dbtOutput() {
        Map<String, Object> output = new HashMap<>(Map.of(
                "type", "snowflake",
                "account", orVariable(settings.account(), "SNOWFLAKE_ACCOUNT"),
                "user", orVariable(settings.user(), "SNOWFLAKE_USER"),
                "database", orVariable(database(), "SNOWFLAKE_DATABASE"),
                "warehouse", orVariable(settings.warehouse(), "SNOWFLAKE_WAREHOUSE")));
        output.putAll(dbtSignIn());
        Map.of("role", settings.role(), "host", settings.host()).forEach((key, value) -> {
            if (!value.isEmpty()) {
                output.put(key, Jinja.text(value));
            }
        });
        if (settings.port().matches("\\d{1,5}")) {
            output.put("port", Integer.valueOf(settings.port()));
        }
        return output;
    }

    /** In the same way as the connection, with each secret left to a variable. */
    private Map<String, String> dbtSignIn() {
        Map<String, String> keys = new HashMap<>();
        if (!settings.authenticator().isEmpty()) {
            keys.put("authenticator", Jinja.text(settings.authenticator()));
        }
        if (!settings.token().isEmpty()) {
            // Snowflake takes a programmatic access token in the place of a password, and so every adapter can pass
            // one.
            boolean isOauth = settings.authenticator().equalsIgnoreCase("oauth");
            keys.keySet().removeIf(key -> !isOauth);
            keys.put(isOauth ? "token" : "password", orVariable("", "DBT_ENV_SECRET_TOKEN"));
        } else if (!settings.password().isEmpty()) {
            keys.put("password", orVariable("", "DBT_ENV_SECRET_PASSWORD"));
        } else if (!settings.privateKeyFile().isEmpty() || keys.isEmpty()) {
            keys.put("private_key_path", orVariable(settings.privateKeyFile(), "SNOWFLAKE_KEY"));
            keys.put("private_key_passphrase", "{{ env_var('DBT_ENV_SECRET_KEY_PASSWORD', '') }}");
        }
        return keys;
    }

    @Override
    public String namespace() {
        return "snowflake://" + settings.account();
    }

    @Override
    public String database() {
        return settings.database().toUpperCase(Locale.ROOT);
    }
}
