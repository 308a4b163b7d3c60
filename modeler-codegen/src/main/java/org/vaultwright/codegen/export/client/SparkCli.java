package org.vaultwright.codegen.export.client;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.vaultwright.codegen.export.Jinja;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.Connector;
import org.vaultwright.core.run.Connectors;
import org.vaultwright.core.run.spark.SparkConnector;

/** Spark's {@code beeline}. It reads a password from the file that {@code SPARK_PASSWORD_FILE} names. */
class SparkCli extends EngineCli {

    SparkCli(ConnectionSettings settings) {
        super(settings);
    }

    @Override
    Name engine() {
        return Name.of("spark");
    }

    @Override
    public String command(boolean readOnly) {
        String url = settings.host().isEmpty() ? "\"${SPARK_URL:?}\"" : word(url());
        return "beeline --silent=true --force=false --outputformat=tsv2 --showHeader=false -u " + url
                + (settings.user().isEmpty() ? "" : " -n " + word(settings.user()))
                + " ${SPARK_PASSWORD_FILE:+-w \"$SPARK_PASSWORD_FILE\"} -f /dev/stdin";
    }

    private String url() {
        return SparkConnector.driverSettings(settings).entrySet().stream()
                .map(each -> ";" + each.getKey() + "=" + each.getValue())
                .collect(
                        joining("", "jdbc:hive2://" + Connector.address(Connectors.withFallbacks(settings)) + "/", ""));
    }

    @Override
    public List<String> limits() {
        return List.of("On %s a script takes no lock and has no transactions: see that two runs never overlap."
                .formatted(Connectors.named(engine()).orElseThrow().label()));
    }

    @Override
    public List<String> session() {
        return Stream.concat(
                        sessionSettings().stream(),
                        Stream.of(settings.catalog())
                                .filter(not(String::isEmpty))
                                .map(name -> "set catalog " + dialect.quoted(name)))
                .toList();
    }

    List<String> sessionSettings() {
        return new TreeMap<>(SparkConnector.SESSION)
                .entrySet().stream()
                        .map(each -> "set " + each.getKey() + " = " + each.getValue())
                        .toList();
    }

    @Override
    public String givingTime() {
        return "declare or replace variable vw_run_time string default '%s'";
    }

    @Override
    public String givenTime() {
        return "system.session.vw_run_time";
    }

    /** The engine works out an aggregate's columns before it asks {@code having}. */
    @Override
    String failing(String text) {
        return "case when count(*) > 0 then raise_error(" + text + ") end";
    }

    @Override
    public boolean hasTransactions() {
        return false;
    }

    @Override
    public boolean hasInformationSchema() {
        return false;
    }

    @Override
    public Optional<String> unloading(String query, String file) {
        return Optional.empty();
    }

    @Override
    public Optional<String> loading(String table, String file) {
        return Optional.empty();
    }

    @Override
    public Map<String, Object> dbtOutput() {
        Map<String, Object> output = new TreeMap<>(Map.of(
                "type",
                "spark",
                "method",
                "thrift",
                "host",
                orVariable(settings.host(), "SPARK_HOST"),
                "port",
                NumberUtils.toInt(settings.port(), SparkConnector.DEFAULT_PORT)));
        if (!settings.user().isEmpty()) {
            output.put("user", Jinja.text(settings.user()));
        }
        if (!settings.password().isEmpty()) {
            output.putAll(Map.of(
                    "auth", "CUSTOM",
                    "password", orVariable("", "DBT_ENV_SECRET_PASSWORD"),
                    "use_ssl", SparkConnector.driverSettings(settings).containsKey("ssl")));
        }
        return output;
    }

    @Override
    public boolean takesScripts() {
        return false;
    }

    @Override
    public List<String> dbtStorage() {
        return List.of("file_format='delta'");
    }

    @Override
    public String namespace() {
        return "hive://" + Connector.address(Connectors.withFallbacks(settings));
    }

    @Override
    public String database() {
        return settings.catalog().isEmpty() ? "spark_catalog" : settings.catalog();
    }
}
