package org.vaultwright.core.source;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SourceColumn;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.NestedPath;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Failure;

/**
 * Has the reader write a Parquet file again, with a column for each path and a row for each element of an array.
 *
 * @param inexact the columns with a nested time that the reader would cut to microseconds
 */
record ParquetPaths(SourceFile file, Database reader, Path scanned, List<Name> header, Set<Name> inexact) {
    private static final String ELEMENT = "vw_element";

    record Flattened(Path path, List<Name> header) {}

    /** A path that the file's schema lacks gives no column, and is then missing like any other. */
    Flattened into(Path copy) {
        Source card = file.source().card();
        List<Name> each = NestedPath.steps(card.each());
        String rows = rows(each);
        Map<Name, String> values = new LinkedHashMap<>();
        header.stream()
                .filter(column -> !column.equals(Name.EMPTY)
                        && Named.find(card.nestedColumns(), column).isEmpty())
                .forEach(column ->
                        values.put(column, value(List.of(column), each).orElseThrow()));
        for (SourceColumn column : card.nestedColumns()) {
            List<Name> steps = NestedPath.steps(column.path());
            value(steps, each)
                    .ifPresent(value -> typeOf(value, rows).ifPresent(type -> {
                        if (type.startsWith("TIMESTAMP") && inexact.contains(steps.get(0))) {
                            throw file.fault(
                                    "SO008",
                                    "stores " + column.path()
                                            + " beside times in nanoseconds, which can't be read exactly where they are nested. Have them written in microseconds.");
                        }
                        values.put(column.name(), type.equals("JSON") ? value + " ->> '$'" : value);
                    }));
        }
        List<String> items = new ArrayList<>();
        values.values().forEach(value -> items.add("(" + value + ") as " + ReaderSql.field(items.size())));
        reader.execute("copy (select " + String.join(", ", items) + " from " + rows + ") to "
                + ReaderSql.text(copy.toString()) + " (format parquet)");
        return new Flattened(copy, List.copyOf(values.keySet()));
    }

    private String rows(List<Name> each) {
        String whole = ReaderSql.scan(
                FileScan.Layout.of(FileScan.Format.PARQUET, "", header, FileScan.Numbering.NONE), List.of(scanned));
        if (each.isEmpty()) {
            return whole;
        }
        String array = value(each, List.of())
                .filter(value ->
                        typeOf(value, whole).filter(type -> type.endsWith("]")).isPresent())
                .orElseThrow(() -> file.fault(
                        "SO015", "has no array under " + file.source().card().each() + ". Name an array in 'each'."));
        return "(select *, unnest(if(len(%1$s) > 0, %1$s, [null])) as %2$s from %3$s)".formatted(array, ELEMENT, whole);
    }

    private Optional<String> value(List<Name> steps, List<Name> each) {
        boolean isInElement = !each.isEmpty() && Collections.indexOfSubList(steps, each) == 0;
        if (!isInElement && (steps.isEmpty() || !header.contains(steps.get(0)))) {
            return Optional.empty();
        }
        return Optional.of(steps.stream()
                .skip(isInElement ? each.size() : 1)
                .map(step -> "[" + ReaderSql.text(step.text()) + "]")
                .collect(joining("", isInElement ? ELEMENT : ReaderSql.field(header.indexOf(steps.get(0))), "")));
    }

    /** Empty if the schema has no such field. */
    private Optional<String> typeOf(String value, String rows) {
        try {
            return Optional.of(reader.query("select column_type from (describe select " + value + " from " + rows + ")")
                    .firstColumn()
                    .get(0));
        } catch (Failure noSuchField) {
            return Optional.empty();
        }
    }
}
