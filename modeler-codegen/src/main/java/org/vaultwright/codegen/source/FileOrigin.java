package org.vaultwright.codegen.source;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.CsvOptions;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.FileScan.Layout;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.source.DatePattern;
import org.vaultwright.core.source.FileKind;
import org.vaultwright.core.source.ReaderSql;
import org.vaultwright.core.source.Respelling;

/** Rows from files, in the SQL of the file reader. */
final class FileOrigin implements RowOrigin {
    private final ResolvedSource source;
    private final ResolvedSource.InFiles location;
    private final @Nullable SourceShape shape;
    private final Dialect dialect;
    private final List<Name> used;
    private final List<TypedColumn> declared;
    private final List<FileScan> scans;

    /** The columns that stay text, and that a scan may store as numbers which are no key. */
    private final List<Name> numberKeys;

    FileOrigin(ResolvedSource source, ResolvedSource.InFiles location, @Nullable SourceShape shape, Dialect dialect) {
        this.source = source;
        this.location = location;
        this.shape = shape;
        this.dialect = dialect;
        this.used = RowOrigin.used(source, shape == null ? List.of() : shape.columns());
        this.declared = source.delivered().stream()
                .map(ResolvedSource.Need::column)
                .filter(column -> !column.type().equals(DataType.TEXT))
                .toList();
        this.scans = shape == null
                ? List.of()
                : shape.scans().stream()
                        .filter(scan -> !scan.layout().header().isEmpty())
                        .toList();
        this.numberKeys = texts().filter(column -> scans.stream()
                        .anyMatch(scan ->
                                !scan.isOpen() && scan.layout().numberKeys().contains(column)))
                .toList();
    }

    private Stream<Name> texts() {
        return source.delivered().stream()
                .map(ResolvedSource.Need::column)
                .filter(column -> column.type().equals(DataType.TEXT))
                .map(TypedColumn::name);
    }

    @Override
    public List<Vetted> read(ChainedQuery stages, boolean isArchived) {
        stages.start(
                "delivered",
                shape == null
                        ? unseen(isArchived)
                        : Sql.unionAll(scans.stream()
                                .map(scan -> respelled(scan, fields(scan, isArchived)))
                                .toList()),
                used.stream().map(this::column).toList());
        Map<String, String> typed = new LinkedHashMap<>();
        List<Vetted> vetted = new ArrayList<>();
        for (TypedColumn column : declared) {
            String name = column(column.name());
            boolean respelled =
                    scans.stream().anyMatch(scan -> scan.layout().notations().containsKey(column.name()));
            typed.put(name, new TypeConversion(dialect).fromText(name, column.type(), respelled));
            String text = RowOrigin.asDelivered(vetted.size());
            vetted.add(new Vetted(
                    column.name(),
                    text,
                    "coalesce(trim(" + text + "), '') <> ''",
                    TypeConversion.isNot(column.type(), advice(column.type()))));
        }
        for (Name key : numberKeys) {
            String text = RowOrigin.asDelivered(vetted.size());
            typed.put(column(key), "case when " + text + " is null then " + column(key) + " end");
            vetted.add(Vetted.of(key, text, TypeConversion.isNoKey("have it delivered as an integer or as text")));
        }
        stages.set("typed", typed);
        if (scans.stream().anyMatch(scan -> scan.layout().mayHoldNul())) {
            vetNul(stages, vetted);
        }
        return vetted;
    }

    private void vetNul(ChainedQuery stages, List<Vetted> vetted) {
        Map<String, String> found = new LinkedHashMap<>();
        Map<String, String> cleared = new LinkedHashMap<>();
        texts().forEach(column -> {
            String text = RowOrigin.asDelivered(vetted.size());
            found.put(
                    text,
                    "case when "
                            + dialect.isBeyondOtherEngines(column(column), DataType.TEXT)
                                    .orElseThrow() + " then " + column(column) + " end");
            cleared.put(column(column), "case when " + text + " is null then " + column(column) + " end");
            vetted.add(Vetted.of(
                    column,
                    text,
                    TypeConversion.holdsNul("to drop it on purpose, read a derived column such as replace(" + column
                            + ", chr(0), '')")));
        });
        stages.set("searched", found);
        stages.set("cleared", cleared);
    }

    @Override
    public String column(Name name) {
        Name spelled = shape == null
                ? name
                : Named.find(shape.columns(), name).map(TypedColumn::name).orElse(name);
        Name own = Name.of(RowOrigin.apart(spelled.text().strip()));
        return own.isIdentifier() ? dialect.name(own) : dialect.quoted(own.text());
    }

    @Override
    public String typed(TypedColumn column) {
        return column(column.name());
    }

    private static String advice(DataType type) {
        String spelling = type.isTime() ? "csv.dateFormat or " : "csv.decimalMark or ";
        return "correct the value or the column's type, or set " + (type.equals(DataType.BOOLEAN) ? "" : spelling)
                + "csv.nullValues"
                + (type.equals(DataType.BOOLEAN)
                        ? ""
                        : "; to cut it on purpose, leave it undeclared and convert it in a derived column");
    }

    private String respelled(FileScan scan, String fields) {
        Map<String, Respelling> columns = new LinkedHashMap<>();
        for (TypedColumn column : declared) {
            FileScan.Notation notation = scan.layout().notations().get(column.name());
            if (notation != null) {
                String name = column(column.name());
                columns.put(name, Respelling.of(name, notation, source.card().csv()));
            }
        }
        return columns.isEmpty()
                ? fields
                : replacing(columns, Respelling::second, replacing(columns, Respelling::first, fields));
    }

    private static String replacing(Map<String, Respelling> columns, Function<Respelling, String> step, String query) {
        List<String> items = new ArrayList<>();
        columns.forEach((name, respelling) -> items.add(step.apply(respelling) + " as " + name));
        return Sql.of("""
                select {items}
                from (
                  {query}
                )
                """)
                .with("items", ChainedQuery.replacing(items))
                .with("query", query)
                .toString();
    }

    private String fields(FileScan scan, boolean isArchived) {
        Layout layout = scan.layout();
        Function<Name, String> value =
                name -> ReaderSql.value(layout, name, source.card().csv());
        List<String> items = new ArrayList<>();
        used.forEach(name -> items.add(value.apply(name) + " as " + column(name)));
        items.addAll(textsAsDelivered(value));
        for (Name key : numberKeys) {
            String unfit = layout.numberKeys().contains(key)
                    ? new TypeConversion(dialect).isNoExactNumber(value.apply(key))
                    : "false";
            items.add(ChainedQuery.as(
                    "case when " + unfit + " then " + value.apply(key) + " end",
                    RowOrigin.asDelivered(declared.size() + numberKeys.indexOf(key))));
        }
        items.add(ChainedQuery.as(scan.isOpen() ? PatternScan.FILE : place(scan), DeliveryQuery.PLACE));
        items.add(ChainedQuery.as(scan.isOpen() ? PatternScan.FILE : label(scan), DeliveryQuery.NAME));
        if (isDatedByName()) {
            List<String> dates = scan.files().stream()
                    .map(file -> dialect.timestamp(requireNonNull(file.date())))
                    .toList();
            items.add(ChainedQuery.as(scan.isOpen() ? dateIn(PatternScan.FILE) : ofFile(dates), DeliveryQuery.LOAD_TS));
        }
        if (source.card().badRows() == Source.BadRows.REJECT) {
            items.add(ChainedQuery.as(rowData(layout), DeliveryQuery.ROW_DATA));
        }
        if (isArchived) {
            List<Name> kept = layout.header().stream()
                    .filter(name -> RowOrigin.isKeptInArchive(source, name))
                    .distinct()
                    .toList();
            items.add(ChainedQuery.as(
                    dialect.jsonObject(
                            kept.stream().map(Name::text).toList(),
                            kept.stream()
                                    .map(name -> ReaderSql.value(layout, name, CsvOptions.BLANK))
                                    .toList()),
                    DeliveryQuery.ARCHIVED));
        }

        String from = scan.isOpen()
                ? new PatternScan(source, location, layout, dialect).relation()
                : ReaderSql.numberedScan(scan);
        return ChainedQuery.select(items, from) + "\nwhere " + ReaderSql.hasValue(layout);
    }

    private List<String> textsAsDelivered(Function<Name, String> value) {
        return IntStream.range(0, declared.size())
                .mapToObj(
                        index -> ChainedQuery.as(value.apply(declared.get(index).name()), RowOrigin.asDelivered(index)))
                .toList();
    }

    private String label(FileScan scan) {
        return ofFile(
                scan.files().stream().map(each -> dialect.text(each.label())).toList());
    }

    private String place(FileScan scan) {
        String file = label(scan);
        return switch (scan.layout().numbering()) {
            case NONE -> file;
            case LINE ->
                file + " || ', line ' || "
                        + rowNumber(scan, scan.layout().format() == FileScan.Format.JSON_LINES ? 0 : 1);
            case DATA_ROW -> file + " || ', data row ' || " + rowNumber(scan, 0);
            case ROW -> file + " || ', row ' || " + rowNumber(scan, 1);
        };
    }

    private static String rowNumber(FileScan scan, int headerRows) {
        List<String> offsets = new ArrayList<>();
        long offset = headerRows;
        for (FileScan.DataFile file : scan.files()) {
            offsets.add(String.valueOf(offset));
            offset -= file.rows();
        }
        return switch (scan.layout().format()) {
            case PREPARED -> ReaderSql.POSITION;
            case PARQUET -> "(file_row_number + 1)";
            case DELIMITED, JSON_LINES -> "(ordinality + " + ofFile(offsets) + ")";
        };
    }

    /** Of a value for each file of the scan, that of the row's. */
    private static String ofFile(List<String> values) {
        return values.size() == 1 ? values.get(0) : ReaderSql.list(values.stream()) + "[" + ReaderSql.FILE_NUMBER + "]";
    }

    private String rowData(Layout layout) {
        List<Name> header = layout.header();
        return "cast(json_object("
                + Sql.list(IntStream.range(0, header.size()).mapToObj(index -> {
                    String label = header.get(index).equals(Name.EMPTY)
                            ? "field " + (index + 1)
                            : header.get(index).text();
                    return dialect.text(label) + ", " + ReaderSql.value(layout, index, CsvOptions.BLANK);
                }))
                + ") as text)";
    }

    /** With no look at the files, they are taken to be plainly spelled, with their header on top. */
    private String unseen(boolean isArchived) {
        List<String> items = new ArrayList<>(List.of("cast(columns(*) as text)"));
        items.addAll(textsAsDelivered(name -> dialect.cast(column(name), DataType.TEXT)));
        items.add(ChainedQuery.as("parse_filename(filename)", DeliveryQuery.PLACE));
        items.add(ChainedQuery.as("parse_filename(filename)", DeliveryQuery.NAME));
        if (isDatedByName()) {
            items.add(ChainedQuery.as(dateIn("parse_filename(filename)"), DeliveryQuery.LOAD_TS));
        }
        if (source.card().badRows() == Source.BadRows.REJECT) {
            items.add(ChainedQuery.as(dialect.rowAsJson("delivered"), DeliveryQuery.ROW_DATA));
        }
        if (isArchived) {
            items.add(ChainedQuery.as(dialect.rowAsJson("delivered"), DeliveryQuery.ARCHIVED));
        }
        String files = dialect.text(
                Path.of(location.pattern().replaceAll("[*?:\\x00]", "_")).isAbsolute()
                        ? location.pattern()
                        : ReaderSql.withoutWildcards(location.folder()) + "/" + location.pattern());
        String from = switch (FileKind.of(location.pattern())) {
            case PARQUET -> "read_parquet(" + files + ", union_by_name = true)";
            case JSON -> "read_json(" + files + ", union_by_name = true)";
            case DELIMITED, WORKBOOK ->
                "read_csv(" + files + ", header = true, all_varchar = true, union_by_name = true)";
        };
        return "-- The files were not looked at; an update spells out their layout.\n"
                + ChainedQuery.select(items, from + " as delivered");
    }

    private String dateIn(String fileName) {
        return DatePattern.parse(source.card().loadDate().fileName())
                .map(pattern -> "strptime(regexp_extract(" + fileName + ", " + dialect.text(pattern.regex()) + "), "
                        + dialect.text(pattern.format()) + ")")
                .orElse(dialect.nullOf(DataType.TIMESTAMP));
    }

    private boolean isDatedByName() {
        return !source.card().loadDate().fileName().isEmpty();
    }
}
