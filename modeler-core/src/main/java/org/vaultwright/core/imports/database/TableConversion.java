package org.vaultwright.core.imports.database;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.core.model.Hashing;
import org.vaultwright.core.model.StandardColumns;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Failure;

/**
 * Gives another tool's tables our types and plain names in a schema of their own, and leaves the originals as they are.
 *
 * @param copies whether it makes tables that can be loaded further, and not views
 */
record TableConversion(FoundSchema from, Name into, StandardColumns standard, Hashing hashing, boolean copies) {

    /** Makes all of them or, on an engine whose DDL is transactional, none. */
    void run(List<ImportedVaultCards.Taken> tables) {
        Database database = from.database();
        if (!database.columns(into).rows().isEmpty()) {
            throw new Failure("The schema " + into + " holds tables already. Convert into one that is new or empty.");
        }
        Stream<String> creations = tables.stream()
                .map(taken -> "create %s %s as select %s from %s%s"
                        .formatted(
                                copies ? "table" : "view",
                                database.table(into, taken.table().name()),
                                taken.table().columns().stream()
                                        .filter(column -> !column.is(ImportedVaultCards.END_DATE))
                                        .map(column -> value(taken, column) + " as " + database.name(name(column)))
                                        .collect(joining(", ")),
                                taken.table().sql(),
                                // The first update adds our own ghost.
                                taken.hashes().isEmpty()
                                        ? ""
                                        : " where " + isReal(taken.table().key())));
        database.execute(Stream.concat(Stream.of("create schema if not exists " + database.name(into)), creations)
                .toList());
    }

    private static Name name(FoundColumn column) {
        return column.name().equals(StandardColumns.RUN_ID) ? Name.of("former_run_id") : column.name();
    }

    private String value(ImportedVaultCards.Taken taken, FoundColumn column) {
        if (taken.hashes().contains(column)) {
            return "case when %s then lower(%s) else '%s' end"
                    .formatted(isReal(column), column.text(), hashing.ghostKey());
        }
        DataType type = column.type();
        if (type == null
                || type.equals(DataType.TEXT)
                || taken.keys().contains(column)
                || column.name().equals(standard.recordSource())) {
            return column.text();
        }
        if (type.isTime() && (type.equals(DataType.TIMESTAMP) || column.name().equals(standard.loadDate()))) {
            return column.exact() ? "cast(" + column.sql() + " as timestamp)" : column.sql();
        }
        if (type.equals(DataType.DOUBLE) && column.narrow()) {
            // By way of its text, so that 1.1 stays 1.1.
            return "cast(" + column.text() + " as double precision)";
        }
        return type.equals(DataType.INTEGER) && column.exact() ? "cast(" + column.sql() + " as bigint)" : column.sql();
    }

    private static String isReal(FoundColumn key) {
        return FoundTable.isReal(key.text());
    }
}
