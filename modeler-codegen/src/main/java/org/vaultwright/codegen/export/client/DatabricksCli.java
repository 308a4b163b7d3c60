package org.vaultwright.codegen.export.client;

import java.util.List;
import java.util.Map;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.Name;

/** {@code dbsqlcli}, which takes its token from {@code DBSQLCLI_ACCESS_TOKEN}. */
final class DatabricksCli extends SparkCli {

    DatabricksCli(ConnectionSettings settings) {
        super(settings);
    }

    @Override
    Name engine() {
        return Name.of("databricks");
    }

    @Override
    public String command(boolean readOnly) {
        return "dbsqlcli"
                + (settings.host().isEmpty()
                        ? ""
                        : " --hostname " + word(settings.host()) + " --http-path " + word(settings.httpPath()))
                + " -e /dev/stdin";
    }

    @Override
    List<String> sessionSettings() {
        return List.of("set time zone 'UTC'", "set ansi_mode = true", "set legacy_time_parser_policy = CORRECTED");
    }

    @Override
    public Map<String, Object> dbtOutput() {
        return Map.of(
                "type", "databricks",
                "host", orVariable(settings.host(), "DATABRICKS_HOST"),
                "http_path", orVariable(settings.httpPath(), "DATABRICKS_HTTP_PATH"),
                "catalog", orVariable(settings.catalog(), "DATABRICKS_CATALOG"),
                "token", orVariable("", "DBT_ENV_SECRET_TOKEN"));
    }

    @Override
    public String namespace() {
        return "unitycatalog://" + settings.host();
    }
}
