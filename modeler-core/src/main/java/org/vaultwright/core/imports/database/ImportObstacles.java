package org.vaultwright.core.imports.database;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.core.model.Hashing;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.StandardColumns;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.EngineBackend;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.Rows;

/** What keeps tables from being read or loaded as they are. A {@link TableConversion} does away with all of it. */
record ImportObstacles(FoundSchema schema, StandardColumns standard, Hashing hashing) {

    List<String> toReading(ImportedVaultCards.Taken taken) {
        FoundTable table = taken.table();
        Database database = schema.database();
        List<String> found = new ArrayList<>();
        if (taken.hashes().stream().anyMatch(FoundColumn::holdsBytes)) {
            found.add("its hash keys are bytes, not text");
        }
        try {
            database.describe("select %s from %s"
                    .formatted(
                            Named.names(table.columns()).stream()
                                    .map(database::name)
                                    .collect(joining(", ")),
                            database.table(schema.name(), table.name())));
        } catch (Failure notFound) {
            found.add("it has a name that unquoted SQL doesn't find");
        }
        return found;
    }

    List<String> toLoading(ImportedVaultCards.Taken taken) {
        FoundTable table = taken.table();
        List<String> found = toReading(taken);
        if (taken.hashes().stream()
                .flatMap(column -> table.values(column).stream())
                .anyMatch(key -> key.matches(".*[A-F].*"))) {
            found.add("its hash keys are in upper case");
        }
        if (hashing.preset() != Hashing.Preset.DATAVAULT4DBT
                && taken.hashes().stream()
                        .anyMatch(column -> schema.any("select 1 from %s where replace(lower(%s), 'f', '') = ''"
                                .formatted(table.sql(), column.text())))) {
            found.add("it has a second ghost key");
        }
        List<Name> constrained = constrained(table);
        for (FoundColumn column : table.columns()) {
            boolean isHash = taken.hashes().contains(column) || table.hashDiff().equals(Optional.of(column));
            boolean mustBeText =
                    isHash || taken.keys().contains(column) || column.name().equals(standard.recordSource());
            boolean hasWrongType = mustBeText ? !DataType.TEXT.equals(column.type()) : column.type() == null;
            if ((hasWrongType || (column.narrow() && !isHash))
                    && !(column.holdsBytes() && taken.hashes().contains(column))) {
                found.add(column.name() + " is stored as " + column.stored());
            } else if (column.is(ImportedVaultCards.END_DATE)) {
                found.add(column.name() + " ends its versions, and would no longer be kept up");
            } else if (column.name().equals(StandardColumns.RUN_ID) && !schema.isOurs()) {
                found.add("it has a run_id of its own");
            } else if (constrained.contains(column.name()) && !taken.hashes().contains(column)) {
                found.add(column.name() + " refuses NULL, or cuts a time short of microseconds");
            }
        }
        if (taken.card() instanceof Satellite && !schema.isOurs()) {
            Stream.of("_history", "_current")
                    .map(table.name()::plus)
                    .filter(schema::has)
                    .forEach(view -> found.add("its view would replace " + view));
        }
        return found;
    }

    private List<Name> constrained(FoundTable table) {
        EngineBackend backend = schema.database().backend();
        return schema
                .database()
                .query("""
                        select column_name, lower(data_type) like 'timestamp%%' and coalesce(datetime_precision, 6) < 6, is_nullable = 'NO'
                        from information_schema.columns
                        where table_schema = %s and table_name = %s""".formatted(backend.literal(backend.stored(schema.name())), backend.literal(table.label())))
                .rows()
                .stream()
                .filter(row -> Boolean.parseBoolean(row.get(1))
                        || (Boolean.parseBoolean(row.get(2))
                                && !List.of(standard.loadDate(), standard.recordSource())
                                        .contains(Name.of(Rows.text(row, 0)))))
                .map(row -> Name.of(Rows.text(row, 0)))
                .toList();
    }
}
