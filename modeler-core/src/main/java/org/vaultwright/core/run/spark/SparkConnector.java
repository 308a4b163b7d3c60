package org.vaultwright.core.run.spark;

import static java.util.Map.entry;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.ConnectionSetting;
import org.vaultwright.core.run.Connector;
import org.vaultwright.core.run.EngineBackend;
import org.vaultwright.core.sql.SqlSyntax;

/** Spark with Delta Lake, reached through its Thrift server. */
public final class SparkConnector implements Connector {
    public static final int DEFAULT_PORT = 10_000;

    /** What the SQL takes for granted, whatever the cluster's own settings say. */
    public static final Map<String, String> SESSION = Map.ofEntries(
            entry("spark.sql.session.timeZone", "UTC"),
            entry("spark.sql.ansi.enabled", "true"),
            // Otherwise SQL that was written for another engine would silently get a text where it names a column.
            entry("spark.sql.ansi.doubleQuotedIdentifiers", "true"),
            entry("spark.sql.caseSensitive", "false"),
            entry("spark.sql.scripting.enabled", "true"),
            entry("spark.sql.parser.escapedStringLiterals", "false"),
            entry("spark.sql.parser.quotedRegexColumnNames", "false"),
            // Otherwise ${x} is replaced even within a literal.
            entry("spark.sql.variable.substitute", "false"),
            entry("spark.sql.sources.default", "delta"),
            entry("spark.sql.sources.partitionOverwriteMode", "static"),
            entry("spark.sql.files.ignoreMissingFiles", "false"),
            entry("spark.sql.files.ignoreCorruptFiles", "false"),
            // A time of any year must come back as it was.
            entry("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED"),
            entry("spark.sql.parquet.int96RebaseModeInWrite", "CORRECTED"),
            entry("spark.sql.legacy.timeParserPolicy", "CORRECTED"),
            // With the server's default, Delta fails on the minimum or the maximum of a date.
            entry("spark.sql.datetime.java8API.enabled", "false"),
            entry("spark.sql.cteRecursionLevelLimit", "-1"),
            entry("spark.sql.cteRecursionRowLimit", "-1"));

    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d+){3}|\\[?::1]?");

    /** They run any Java method, call out, read a secret, or name another function by a text. */
    static final Pattern COMMANDS = Pattern.compile(
            "((try_)?reflect|java_method|identifier|(try_)?secret|http_request|remote_query|ai_\\w+)\\(");

    @Override
    public Name engine() {
        return Name.of("spark");
    }

    @Override
    public String label() {
        return "Spark";
    }

    @Override
    public List<Parameter> settings() {
        return List.of(
                Parameter.required(ConnectionSetting.HOST),
                Parameter.optional(ConnectionSetting.PORT, String.valueOf(DEFAULT_PORT)),
                Parameter.optional(ConnectionSetting.CATALOG, ""),
                Parameter.optional(ConnectionSetting.HTTP_PATH, ""),
                Parameter.optional(ConnectionSetting.USER, ""),
                Parameter.optional(ConnectionSetting.PASSWORD, ""),
                Parameter.optional(ConnectionSetting.STAGING_FOLDER, ""));
    }

    @Override
    public SqlSyntax syntax() {
        return SqlSyntax.RAW_LITERALS;
    }

    @Override
    public Pattern commands() {
        return COMMANDS;
    }

    @Override
    public List<String> faults(ConnectionSettings settings) {
        List<String> faults = new ArrayList<>(Connector.addressFaults(settings));
        if (!settings.stagingFolder().matches("|/[\\w./ =@+-]*")) {
            faults.add(
                    "Its stagingFolder must be an absolute path, such as /mnt/share/uploads, under which this machine and the whole cluster see the same folder.");
        }
        if (settings.properties().stream().anyMatch(each -> each.key().equals("initFile"))) {
            faults.add("Its property initFile would run statements even in a check or a preview. Remove it.");
        }
        return faults;
    }

    @Override
    public EngineBackend open(Opening opening) {
        return new SparkBackend(new SparkThriftServer(opening.settings()));
    }

    /** How Hive's driver is to reach the server, less all secrets. */
    public static Map<String, String> driverSettings(ConnectionSettings settings) {
        Map<String, String> values = new TreeMap<>();
        // The protocol sends a password as it is.
        if (!settings.password().isEmpty() && !LOOPBACK.matcher(settings.host()).matches()) {
            values.put("ssl", "true");
        }
        if (!settings.httpPath().isEmpty()) {
            values.put("transportMode", "http");
            values.put("httpPath", settings.httpPath());
        }
        settings.properties().stream()
                .filter(each -> !each.isSecret() && !each.key().startsWith("spark."))
                .forEach(each -> values.put(each.key(), each.value()));
        return values;
    }

    @Override
    public Optional<Lock> lock(ConnectionSettings settings, Set<Name> schemas) throws SQLException {
        return SparkLease.take(new SparkThriftServer(settings), schemas);
    }
}
