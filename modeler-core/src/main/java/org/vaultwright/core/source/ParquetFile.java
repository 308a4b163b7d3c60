package org.vaultwright.core.source;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.FileScan.Layout;
import org.vaultwright.core.plan.SpellingRules;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Rows;

/** A Parquet file. It is scanned where it lies, unless the reader would change one of the values that are read. */
record ParquetFile(SourceFile file, SpellingRules rules, Database reader) {
    private static final Pattern FRACTIONAL = Pattern.compile("DOUBLE|FLOAT|DECIMAL.*");

    /** A column or a part of one, as the file itself declares it. */
    private record Part(int column, boolean isWhole, String physicalType, String logicalType, long precision) {}

    ExaminedFile examined(ScratchFolder scratch) throws IOException {
        List<List<@Nullable String>> columns = described(file.path());
        List<Name> header = new HeaderRow(
                        new FileRow(
                                0,
                                columns.stream()
                                        .map(column -> Rows.text(column, 0))
                                        .toList()),
                        0)
                .columns(file);
        Map<Integer, ParquetNanoseconds.Storage> nanoseconds = new TreeMap<>();
        Set<Name> roots = new NestedRows(rules).roots();
        Set<Name> withNestedNanoseconds = new HashSet<>();
        for (Part part : parts()) {
            Name column = header.get(part.column());
            if (file.source().reads(column) || roots.contains(column)) {
                requireReadable(part, column);
                Optional<ParquetNanoseconds.Storage> storage =
                        ParquetNanoseconds.Storage.of(part.physicalType(), part.logicalType());
                if (storage.isPresent() && part.isWhole()) {
                    nanoseconds.put(part.column(), storage.get());
                } else if (storage.isPresent()) {
                    withNestedNanoseconds.add(column);
                }
            }
        }
        Path scanned = nanoseconds.isEmpty()
                ? file.path()
                : new ParquetNanoseconds(reader, scratch, header.size(), nanoseconds).inFull(file.path());
        if (!file.source().card().unnests()) {
            return examined(scanned, header, columns, FileScan.Numbering.DATA_ROW);
        }
        ParquetPaths.Flattened flat = new ParquetPaths(file, reader, scanned, header, withNestedNanoseconds)
                .into(scratch.newFile(".parquet"));
        return examined(
                flat.path(),
                flat.header(),
                described(flat.path()),
                file.source().card().each().isEmpty() ? FileScan.Numbering.DATA_ROW : FileScan.Numbering.NONE);
    }

    private ExaminedFile examined(
            Path scanned, List<Name> header, List<List<@Nullable String>> columns, FileScan.Numbering numbering) {
        List<String> types = (scanned.equals(file.path()) ? columns : described(scanned))
                .stream().map(column -> Rows.text(column, 1)).toList();
        Set<Name> numberKeys = namesOf(header, types, FRACTIONAL.asMatchPredicate())
                .filter(rules::makesKey)
                .collect(toSet());
        // The reader casts all files of a scan to the types of the first, so only equal types may share one.
        Layout layout = Layout.of(FileScan.Format.PARQUET, "", header, numbering)
                .withSchema(columns.stream().map(column -> column.get(0)).toList() + " " + types)
                .withNumberKeys(numberKeys);
        return ExaminedFile.of(file, scanned, layout)
                .withTypedColumns(namesOf(header, types, not("VARCHAR"::equals)).collect(toSet()));
    }

    private void requireReadable(Part part, Name column) {
        if (part.precision() > DataType.MAX_PRECISION) {
            throw file.fault(
                    "SO008",
                    "stores %s as a decimal of %d digits, and %d is the most that can be read. Have it written as a smaller decimal or as text."
                            .formatted(column, part.precision(), DataType.MAX_PRECISION));
        }
    }

    private static Stream<Name> namesOf(List<Name> header, List<String> types, Predicate<String> chosen) {
        return IntStream.range(0, header.size())
                .filter(index -> chosen.test(types.get(index)))
                .mapToObj(header::get);
    }

    /** The name and the reader's type of each column. */
    private List<List<@Nullable String>> described(Path path) {
        return reader.query(
                        "select column_name, column_type from (describe from " + ReaderSql.parquet(List.of(path)) + ")")
                .rows();
    }

    /** The schema is a tree that is written depth first, below one root. */
    private List<Part> parts() {
        List<List<@Nullable String>> nodes = reader.query(
                        "select num_children, coalesce(type, ''), coalesce(logical_type, ''), precision from parquet_schema("
                                + ReaderSql.text(ReaderSql.withoutWildcards(file.path())) + ")")
                .rows();
        List<Part> parts = new ArrayList<>();
        int column = -1;
        long unread = 0;
        for (List<@Nullable String> node : nodes.subList(1, nodes.size())) {
            boolean isWhole = unread == 0;
            column += isWhole ? 1 : 0;
            unread += Rows.number(node, 0) - (isWhole ? 0 : 1);
            parts.add(new Part(column, isWhole, Rows.text(node, 1), Rows.text(node, 2), Rows.number(node, 3)));
        }
        return parts;
    }
}
