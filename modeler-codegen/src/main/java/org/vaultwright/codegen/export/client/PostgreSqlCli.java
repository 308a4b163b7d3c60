package org.vaultwright.codegen.export.client;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.vaultwright.codegen.export.Jinja;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.StepAction;

/** PostgreSQL's {@code psql}. It finds its password in {@code PGPASSWORD} or {@code ~/.pgpass}. */
final class PostgreSqlCli extends EngineCli {
    /** The driver's properties that the client knows too. */
    private static final List<String> PROPERTIES = List.of("sslmode", "sslrootcert", "sslcert", "sslkey");

    PostgreSqlCli(ConnectionSettings settings) {
        super(settings);
    }

    @Override
    Name engine() {
        return Name.of("postgresql");
    }

    @Override
    public String command(boolean readOnly) {
        Map<String, String> variables = new LinkedHashMap<>();
        // A connection that was moved to this engine has no settings, and leaves all to the environment.
        variables.put("host", settings.database().isEmpty() ? "" : host());
        variables.put("port", settings.port());
        variables.put("database", settings.database());
        variables.put("user", settings.user());
        variables.putAll(properties());
        return variables.entrySet().stream()
                        .filter(variable -> !variable.getValue().isEmpty())
                        .map(variable -> "PG%s=%s "
                                .formatted(variable.getKey().toUpperCase(Locale.ROOT), word(variable.getValue())))
                        .collect(joining())
                + "psql --no-psqlrc --quiet --set ON_ERROR_STOP=1 --file -";
    }

    private String host() {
        return settings.host().isEmpty() ? "localhost" : settings.host();
    }

    private Map<String, String> properties() {
        Map<String, String> known = new TreeMap<>();
        settings.properties().stream()
                .filter(each -> PROPERTIES.contains(each.key()))
                .forEach(each -> known.put(each.key(), each.value()));
        return known;
    }

    @Override
    public List<String> limits() {
        return settings.properties().stream()
                .filter(each -> !PROPERTIES.contains(each.key()))
                .map(each -> "The property %s of the connection %s is for the JDBC driver, and is left out."
                        .formatted(each.key(), settings.name()))
                .toList();
    }

    @Override
    public List<String> session() {
        return List.of(
                "set client_encoding = 'UTF8'",
                "set client_min_messages = warning",
                "set standard_conforming_strings = on",
                "set timezone = 'UTC'",
                "set datestyle = 'ISO'",
                "set extra_float_digits = 3",
                "set jit = off",
                "set enable_nestloop = off",
                "set work_mem = '128MB'");
    }

    @Override
    public String givingTime() {
        return "set vaultwright.run_time = '%s'";
    }

    @Override
    public String givenTime() {
        return "current_setting('vaultwright.run_time', true)";
    }

    @Override
    public Optional<StepAction.Guard> lock(Name schema) {
        return Optional.of(new StepAction.Guard(
                "select %s as locked_schema\nwhere not pg_try_advisory_lock(('x' || left(md5('vaultwright ' || %<s), 16))::bit(64)::bigint)"
                        .formatted(dialect.text(schema.folded())),
                "Another update of this schema is running.",
                "Wait until it has ended."));
    }

    @Override
    public String probing(StepAction.Probe probe) {
        String body = Sql.of("""
                #variable_conflict use_column
                declare
                  vw_said text := (
                    {query});
                begin
                  if vw_said is not null then raise {level} '%', vw_said; end if;
                end
                """)
                .with("query", saying(probe, said -> said))
                .with("level", probe instanceof StepAction.Guard ? "exception" : "warning")
                .toString();
        String tag = Stream.iterate("$vw", start -> start + "_")
                .map(start -> start + "$")
                .filter(not(body::contains))
                .findFirst()
                .orElseThrow();
        return "do " + tag + "\n" + body + " " + tag;
    }

    @Override
    public Optional<String> unloading(String query, String file) {
        return Optional.of("copy (\n%s\n) to stdout (format csv, header true) \\g %s".formatted(query, file));
    }

    @Override
    public Optional<String> loading(String table, String file) {
        return Optional.of(
                "\\copy %s from %s (format csv, header true)\nanalyze %1$s;".formatted(table, dialect.text(file)));
    }

    @Override
    public Map<String, Object> dbtOutput() {
        Map<String, Object> output = new HashMap<>(Map.of(
                "type",
                "postgres",
                "host",
                settings.host().isEmpty() ? "{{ env_var('PGHOST', 'localhost') }}" : settings.host(),
                "port",
                settings.port().matches("\\d{1,5}")
                        ? Integer.valueOf(settings.port())
                        : "{{ env_var('PGPORT', '5432') | as_number }}",
                "dbname",
                orVariable(settings.database(), "PGDATABASE"),
                "user",
                orVariable(settings.user(), "PGUSER"),
                "password",
                "{{ env_var('PGPASSWORD', '') }}"));
        properties().forEach((key, value) -> output.put(key, Jinja.text(value)));
        return output;
    }

    @Override
    public String namespace() {
        return "postgres://%s:%s".formatted(host(), settings.port().isEmpty() ? "5432" : settings.port());
    }
}
