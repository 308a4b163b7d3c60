package org.vaultwright.core.run.spark;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.ConnectionSetting;
import org.vaultwright.core.run.Connector;
import org.vaultwright.core.run.EngineBackend;
import org.vaultwright.core.sql.SqlSyntax;

/** A SQL warehouse or a cluster of Databricks, signed in to with a token or as a service principal. */
public final class DatabricksConnector implements Connector {

    @Override
    public Name engine() {
        return Name.of("databricks");
    }

    @Override
    public String label() {
        return "Databricks";
    }

    @Override
    public List<Parameter> settings() {
        return List.of(
                Parameter.required(ConnectionSetting.HOST),
                Parameter.optional(ConnectionSetting.PORT, "443"),
                Parameter.required(ConnectionSetting.HTTP_PATH),
                Parameter.required(ConnectionSetting.CATALOG),
                Parameter.optional(ConnectionSetting.TOKEN, ""),
                Parameter.optional(ConnectionSetting.CLIENT_ID, ""),
                Parameter.optional(ConnectionSetting.CLIENT_SECRET, ""),
                Parameter.optional(ConnectionSetting.STAGING_FOLDER, ""));
    }

    @Override
    public SqlSyntax syntax() {
        return SqlSyntax.RAW_LITERALS;
    }

    @Override
    public Pattern commands() {
        return SparkConnector.COMMANDS;
    }

    @Override
    public List<String> faults(ConnectionSettings settings) {
        List<String> faults = new ArrayList<>(Connector.addressFaults(settings));
        if (!settings.httpPath().matches("[\\w/.?=-]+")) {
            faults.add(
                    "Its httpPath must be as the warehouse's connection details show it, such as /sql/1.0/warehouses/0123456789abcdef.");
        }
        boolean isPrincipal = !settings.clientId().isEmpty();
        if (settings.token().isEmpty() != isPrincipal || settings.clientSecret().isEmpty() == isPrincipal) {
            faults.add("Give it either a token, or a clientId and a clientSecret.");
        }
        if (!settings.stagingFolder().matches("|/Volumes(/[\\w.-]+){3,}/?")) {
            faults.add("Its stagingFolder must lie in a volume, such as /Volumes/main/landing/uploads.");
        }
        return faults;
    }

    @Override
    public EngineBackend open(Opening opening) {
        return new SparkBackend(new DatabricksWorkspace(opening.settings()));
    }

    @Override
    public Optional<Lock> lock(ConnectionSettings settings, Set<Name> schemas) throws SQLException {
        return SparkLease.take(new DatabricksWorkspace(settings), schemas);
    }
}
