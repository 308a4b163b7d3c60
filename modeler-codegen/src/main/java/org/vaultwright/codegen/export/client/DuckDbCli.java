package org.vaultwright.codegen.export.client;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FilenameUtils;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Plan;

/** The {@code duckdb} program. It has the file to itself while it runs, which is lock enough. */
final class DuckDbCli extends EngineCli {
    DuckDbCli(ConnectionSettings settings) {
        super(settings);
    }

    @Override
    Name engine() {
        return Name.of("duckdb");
    }

    @Override
    public String command(boolean readOnly) {
        String program = "duckdb -bail -init /dev/null ";
        if (settings.name().equals(Plan.FILE_READER)) {
            return program + ":memory:";
        }
        return program
                + (readOnly ? "-readonly " : "")
                + (settings.file().isEmpty() ? "\"${DUCKDB_FILE:?}\"" : word(settings.file()));
    }

    @Override
    public List<String> session() {
        return List.of("set TimeZone = 'UTC'", "set Calendar = 'gregorian'");
    }

    @Override
    public String givingTime() {
        return "set variable vw_run_time = '%s'";
    }

    @Override
    public String givenTime() {
        return dialect.cast("getvariable('vw_run_time')", DataType.TEXT);
    }

    @Override
    String failing(String text) {
        return "error(" + text + ")";
    }

    @Override
    public Optional<String> unloading(String query, String file) {
        return Optional.of("copy (\n%s\n) to %s (format csv, header true);".formatted(query, dialect.text(file)));
    }

    @Override
    public Optional<String> loading(String table, String file) {
        return Optional.of("copy %s from %s\n  (format csv, header true, auto_detect false, allow_quoted_nulls false);"
                .formatted(table, dialect.text(file)));
    }

    @Override
    public Map<String, Object> dbtOutput() {
        return Map.of("type", "duckdb", "path", orVariable(settings.file(), "DUCKDB_FILE"));
    }

    @Override
    public String namespace() {
        return "duckdb://" + FilenameUtils.separatorsToUnix(settings.file());
    }

    @Override
    public String database() {
        return FilenameUtils.getBaseName(settings.file());
    }
}
