package org.vaultwright.core.source;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOSupplier;
import org.vaultwright.core.model.DataType;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.TypedColumn;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.FileScan.Layout;
import org.vaultwright.core.resolve.ResolvedSource;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.ResultColumn;

/**
 * Finds out how a source's files can be scanned. Regular CSV and Parquet are scanned where they lie;
 * everything else goes through a prepared copy.
 */
final class FileInspection {
    /** Up to this many bytes, one thread reads plain files fast enough to count their rows. */
    private static final long NUMBERED_BYTES = 16_000_000;

    private final ResolvedSource source;
    private final Database reader;
    private final Scratch scratch;
    private final Survey survey;
    private final Map<Path, DelimitedFile> delimited = new HashMap<>();

    FileInspection(ResolvedSource source, Database reader, Scratch scratch) {
        this.source = source;
        this.reader = reader;
        this.scratch = scratch;
        this.survey = new Survey(reader, source);
    }

    /** The files before any is looked into, so that one which changes while it is read doesn't pass for loaded. */
    static List<FileScan.DataFile> listed(List<SourceFile> files) {
        return files.stream()
                .map(file -> new FileScan.DataFile(
                        file.path(),
                        file.label(),
                        file.date(),
                        0,
                        file.source().isDated() ? reading(file, file::checksum) : ""))
                .toList();
    }

    /** Of the {@link #listed} files, but for the loaded ones. */
    List<FileScan> scans(List<FileScan.DataFile> listed, Set<FileScan.DataFile> loaded) {
        Map<Path, String> checksums = new HashMap<>();
        listed.forEach(file -> checksums.put(file.path(), file.checksum()));
        List<Examined> opened = listed.stream()
                .filter(not(loaded::contains))
                .map(this::file)
                .map(file -> reading(file, () -> open(file)))
                .toList();
        List<Survey.Result> surveyed = Examined.byLayout(opened).stream()
                .flatMap(alike -> surveyed(alike).stream())
                .toList();
        List<Examined> examined = withNotations(surveyed);
        boolean small = listed.stream()
                        .map(this::file)
                        .mapToLong(file -> reading(file, () -> Files.size(file.path())))
                        .sum()
                <= NUMBERED_BYTES;
        return Examined.byLayout(
                        small
                                ? examined
                                : examined.stream()
                                        .map(FileInspection::unnumberedIfPlain)
                                        .toList())
                .stream()
                .map(alike -> new FileScan(
                        alike.get(0).layout(),
                        alike.stream()
                                .map(each -> new FileScan.DataFile(
                                        each.scanned(),
                                        each.file().label(),
                                        each.file().date(),
                                        each.rows(),
                                        requireNonNull(checksums.get(each.file().path()))))
                                .toList()))
                .toList();
    }

    List<Name> header(SourceFile file) {
        return reading(
                file,
                () -> file.kind() == FileKind.DELIMITED
                        ? DelimitedFile.of(file)
                                .map(text -> text.header().columns(file))
                                .orElse(List.of())
                        : open(file).layout().header());
    }

    private SourceFile file(FileScan.DataFile listed) {
        return new SourceFile(source, listed.path(), listed.label());
    }

    private Examined open(SourceFile file) throws IOException {
        return switch (file.kind()) {
            case JSON -> new JsonFile(file).prepared(scratch);
            case WORKBOOK -> new WorkbookFile(file).prepared(scratch);
            case PARQUET -> parquet(file);
            case DELIMITED -> {
                Optional<DelimitedFile> text = DelimitedFile.of(file);
                if (text.isEmpty()) {
                    yield Examined.blank(file);
                }
                delimited.put(file.path(), text.get());
                Optional<Examined> asItIs = text.get().asItIs();
                yield asItIs.isPresent() ? asItIs.get() : text.get().prepared(scratch);
            }
        };
    }

    private Examined parquet(SourceFile file) {
        List<ResultColumn> columns = reader.describe("from " + ReaderSql.parquet(List.of(file.path())));
        List<Name> header = new Header(
                        new FileRow(0, columns.stream().map(ResultColumn::label).toList()), 0)
                .columns(file);
        Set<Name> typed = IntStream.range(0, header.size())
                .filter(index -> !DataType.TEXT.equals(columns.get(index).type()))
                .mapToObj(header::get)
                .collect(Collectors.toSet());
        // The reader casts all files of a scan to the types of the first, so only equal types may share one.
        String types = reader.query("select column_name || ' ' || column_type from (describe from "
                        + ReaderSql.parquet(List.of(file.path())) + ")")
                .firstColumn()
                .toString();
        return Examined.of(
                        file,
                        file.path(),
                        Layout.of(FileScan.Format.PARQUET, "", header, FileScan.Numbering.DATA_ROW)
                                .withSchema(types))
                .withTypedColumns(typed);
    }

    private List<Survey.Result> surveyed(List<Examined> alike) {
        if (alike.get(0).layout().header().isEmpty()) {
            return alike.stream()
                    .map(file -> new Survey.Result(file, true, List.of()))
                    .toList();
        }
        return attempt(alike, false)
                .map(results -> results.stream().map(result -> result.regular() ? result : prepared(result.examined())))
                .orElseGet(() -> alike.stream().map(this::surveyedAlone))
                .toList();
    }

    private Survey.Result surveyedAlone(Examined file) {
        if (file.layout().format() != FileScan.Format.DELIMITED) {
            return reading(file.file(), () -> survey.of(List.of(file), true).get(0));
        }
        return attempt(List.of(file), true)
                .map(results -> results.get(0))
                .filter(Survey.Result::regular)
                .orElseGet(() -> prepared(file));
    }

    /** Empty if the reader gives up. A closer look then finds a way, or better words than the reader's. */
    private Optional<List<Survey.Result>> attempt(List<Examined> files, boolean serially) {
        try {
            return Optional.of(survey.of(files, serially));
        } catch (Failure givenUp) {
            return Optional.empty();
        }
    }

    private Survey.Result prepared(Examined irregular) {
        DelimitedFile text = requireNonNull(delimited.get(irregular.file().path()));
        return surveyedAlone(reading(irregular.file(), () -> text.prepared(scratch)));
    }

    private List<Examined> withNotations(List<Survey.Result> surveyed) {
        Map<Path, Examined> files = new TreeMap<>();
        surveyed.forEach(result -> files.put(result.examined().file().path(), result.examined()));
        for (TypedColumn column : Survey.spelledColumns(source)) {
            List<Examined> respelled = surveyed.stream()
                    .filter(result -> result.respelled().contains(column))
                    .map(result ->
                            requireNonNull(files.get(result.examined().file().path())))
                    .toList();
            Examined.byLayout(respelled).stream()
                    .flatMap(alike -> new Notations(reader, source).of(alike, column).stream())
                    .forEach(file -> files.put(file.file().path(), file));
        }
        return List.copyOf(files.values());
    }

    private static Examined unnumberedIfPlain(Examined file) {
        Layout layout = file.layout();
        return layout.format() == FileScan.Format.DELIMITED
                        && layout.notations().isEmpty()
                ? file.withLayout(layout.withNumbering(FileScan.Numbering.NONE))
                : file;
    }

    /** Does something with a file, and names the file if it fails. */
    private static <T> T reading(SourceFile file, IOSupplier<T> work) {
        try {
            try {
                return work.get();
            } catch (UncheckedIOException e) {
                throw e.getCause();
            }
        } catch (CharacterCodingException e) {
            throw reading(file, file::wrongEncoding);
        } catch (AccessDeniedException e) {
            throw file.fault("SO005", "can't be read, for want of permission on " + e.getFile() + ".");
        } catch (IOException | Failure e) {
            throw file.fault("SO005", "can't be read: " + e.getMessage());
        }
    }
}
