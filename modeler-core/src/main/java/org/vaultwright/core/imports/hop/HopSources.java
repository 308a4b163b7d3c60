package org.vaultwright.core.imports.hop;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.vaultwright.core.edit.NewNames;
import org.vaultwright.core.imports.ImportDestination;
import org.vaultwright.core.imports.ImportRemarks;
import org.vaultwright.core.model.Calculation;
import org.vaultwright.core.model.CsvOptions;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;

/** The sources of one vault, made from Hop's catalog as its tables ask for them. */
final class HopSources {
    private static final Pattern ISO_FORMAT = Pattern.compile("(yyyy-MM-dd.*)?");

    private final HopProject project;
    private final HopConnections connections;
    private final Path holder;
    private final ImportRemarks remarks;
    private final Map<String, Source> sources = new LinkedHashMap<>();
    private final Set<Name> taken = new HashSet<>();

    /** {@code holder} is the absolute path of the model that is written. */
    HopSources(HopProject project, HopConnections connections, Path holder, ImportRemarks remarks) {
        this.project = project;
        this.connections = connections;
        this.holder = holder;
        this.remarks = remarks.on("Source catalog");
    }

    Name named(String label) {
        return sources.computeIfAbsent(label, this::source).name();
    }

    List<Source> all() {
        return List.copyOf(sources.values());
    }

    List<Name> columnsOf(String label) {
        return project.source(label).stream()
                .flatMap(entry -> entry.child("dvSource").items("fields").stream())
                .map(field -> Name.of(field.text("name")))
                .toList();
    }

    /** The type of a column, as the catalog states it. */
    DataType typeOf(String label, Name column) {
        return project.source(label).stream()
                .flatMap(entry -> entry.child("dvSource").items("fields").stream())
                .filter(field -> column.equals(Name.of(field.text("name"))))
                .map(field -> HopTypes.of(field, "hopType"))
                .findFirst()
                .orElse(DataType.TEXT);
    }

    /** Adds a column that joins others, and gives its name. */
    Name joined(String label, Name wanted, List<Name> parts, String delimiter) {
        named(label);
        Source source = requireNonNull(sources.get(label));
        String sql = parts.stream()
                .map(part -> "cast("
                        + (part.isIdentifier() ? part : "\"" + part.text().replace("\"", "\"\"") + "\"") + " as text)")
                .collect(joining(delimiter.isEmpty() ? " || " : " || '" + delimiter.replace("'", "''") + "' || "));
        Optional<Calculation> known =
                source.derived().stream().filter(each -> each.sql().equals(sql)).findFirst();
        if (known.isPresent()) {
            return known.get().name();
        }
        Set<Name> columns = new HashSet<>(columnsOf(label));
        columns.addAll(Named.names(source.derived()));
        Calculation added =
                Calculation.BLANK.withName(NewNames.claim(wanted, columns)).withSql(sql);
        sources.put(
                label,
                source.withDerived(Stream.concat(source.derived().stream(), Stream.of(added))
                        .toList()));
        return added.name();
    }

    private Source source(String label) {
        Source named = Source.BLANK.withName(NewNames.claim(HopNode.identifier(label), taken));
        Optional<HopNode> found = project.source(label);
        if (found.isEmpty()) {
            remarks.add(
                    label, "It isn't in a catalog that is kept as files. Give the source its file, table or query.");
            return named;
        }
        HopNode entry = found.get();
        HopNode feed = entry.child("dvSource");
        String column = feed.text("sourceIndicatorField");
        Source source = named.withDescription(entry.text("description"))
                .withRecordSource(
                        column.isEmpty()
                                ? new Source.RecordSource(feed.text("sourceIndicator", label), null)
                                : new Source.RecordSource("", Name.of(column)))
                .withDelivery(
                        feed.text("deliveryType").equals("FULL_SNAPSHOT")
                                ? Source.Delivery.FULL
                                : Source.Delivery.DELTA);
        String type = feed.text("sourceType");
        source = switch (type) {
            case "DATABASE", "" -> inTable(source, entry.child("physicalTable"), feed);
            case "CSV", "PARQUET" ->
                typed(source, label, feed).withFile(files(label, entry.child("physicalFile"), feed));
            default -> {
                remarks.add(label, "A source of the type " + type + " can't be read. Give it a file, table or query.");
                yield typed(source, label, feed);
            }
        };
        source = source.withOptional(!entry.child("physicalFile").flag("required", true));
        entry.skip("namespace", "type", "origin");
        feed.items("fields").forEach(field -> field.skip("sourceDataType", "primaryKeyPosition"));
        entry.listUnread(text -> remarks.add(label, text));
        return source;
    }

    private Source inTable(Source source, HopNode table, HopNode feed) {
        // A database states its own types.
        feed.items("fields").forEach(field -> field.skip("name", "hopType", "length", "precision"));
        String name = Stream.of(table.text("schemaName"), table.text("tableName"))
                .filter(not(String::isEmpty))
                .collect(joining("."));
        return source.withTable(project.withFallbacks(name))
                .withConnection(connections.readFrom(table.text("databaseMetaName", "source")));
    }

    private Source typed(Source source, String label, HopNode feed) {
        List<TypedColumn> columns = new ArrayList<>();
        Set<String> dateFormats = new TreeSet<>();
        Set<String> decimalMarks = new TreeSet<>();
        for (HopNode field : feed.items("fields")) {
            TypedColumn column = new TypedColumn(
                    Name.of(field.text("name")), HopTypes.of(field, "hopType"), field.text("description"));
            HopNode spelling = field.child("inputOptions").child("csv");
            if (column.type().isTime()) {
                dateFormats.add(ISO_FORMAT.matcher(spelling.text("format")).matches() ? "" : spelling.text("format"));
            } else if (!spelling.text("decimalSymbol").isEmpty()) {
                decimalMarks.add(spelling.text("decimalSymbol"));
            }
            if (!column.equals(TypedColumn.of(column.name(), DataType.TEXT))
                    && Named.find(columns, column.name()).isEmpty()) {
                columns.add(column);
            }
        }
        HopNode csv = feed.child("csvFormat");
        csv.skip("fileFormat", "inputTransform");
        csv.expect("enclosure", "\"");
        csv.expect("headerPresent", "true");
        csv.expect("headerLines", "1");
        return source.declaring(columns)
                .withCsv(CsvOptions.BLANK
                        .withDelimiter(csv.verbatim("delimiter"))
                        .withEncoding(csv.text("encoding", CsvOptions.BLANK.encoding()))
                        .withDateFormat(shared(label, dateFormats, "date formats"))
                        .withDecimalMark(shared(label, decimalMarks, "decimal marks")));
    }

    private String shared(String label, Set<String> spellings, String what) {
        if (spellings.size() > 1) {
            remarks.add(
                    label,
                    "Its columns have different " + what
                            + ", and a source has one. Each is now read off the values, and an unclear one stops the load.");
        }
        return spellings.size() == 1 ? spellings.iterator().next() : "";
    }

    private String files(String label, HopNode files, HopNode feed) {
        String single = feed.child("csvFormat").text("singleFilename");
        if (!single.isEmpty()) {
            return path(single);
        }
        String mask = files.text("includeFileMask");
        Optional<String> pattern = FileMask.asPattern(mask);
        if (pattern.isEmpty()) {
            remarks.add(
                    label,
                    "No pattern with * and ? picks the same files as " + mask + " in " + files.text("folder")
                            + ". Give the source its file.");
            return "";
        }
        if (FileMask.asPattern(files.child("excludeFileMask").peek())
                .filter(other -> FileMask.areApart(pattern.get(), other))
                .isPresent()) {
            files.skip("excludeFileMask");
        }
        String folder = path(files.text("folder"));
        return (folder.isEmpty() ? "" : folder + "/")
                + (files.flag("includeSubfolders", false) ? "**/" : "")
                + pattern.get();
    }

    private String path(String text) {
        return project.dependsOnEnvironment(text)
                ? project.withFallbacks(text)
                : ImportDestination.pathFrom(holder, project.path(text, project.home()));
    }
}
