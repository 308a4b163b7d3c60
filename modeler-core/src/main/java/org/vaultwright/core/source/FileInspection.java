package org.vaultwright.core.source;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.function.IOSupplier;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.FileScan.Layout;
import org.vaultwright.core.plan.LoadedSourceTraits;
import org.vaultwright.core.plan.SpellingRules;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Failure;

/**
 * Finds out how a source's files can be scanned. Regular CSV and Parquet are scanned where they lie;
 * everything else goes through a prepared copy.
 */
final class FileInspection {
    /** Up to this many bytes, one thread reads plain files fast enough to count their rows. */
    private static final long NUMBERED_BYTES = 16_000_000;

    private final ResolvedSource source;
    private final Database reader;
    private final ScratchFolder scratch;
    private final SpellingRules rules;
    private final FileSurvey survey;
    private final Map<Path, DelimitedFile> delimited = new HashMap<>();

    /** How the files are scanned, and what they and earlier ones have proved of their notations. */
    record Result(List<FileScan> scans, List<LoadedSourceTraits.Proof> proofs) {}

    FileInspection(ResolvedSource source, SpellingRules rules, Database reader, ScratchFolder scratch) {
        this.rules = rules;
        this.source = source;
        this.reader = reader;
        this.scratch = scratch;
        this.survey = new FileSurvey(reader, source);
    }

    /** The files before any is looked into, so that one which changes while it is read doesn't pass for loaded. */
    static List<FileScan.DataFile> listed(List<SourceFile> files) {
        return files.stream()
                .map(file -> reading(file, () -> {
                    FileScan.FileState state = FileScan.FileState.of(file.path());
                    return new FileScan.DataFile(
                            file.path(), file.label(), file.date(), 0, file.checksum(), file.endsInLineEnd(), state);
                }))
                .toList();
    }

    /** Of the {@link #listed} files, but for the loaded ones. */
    Result inspect(
            List<FileScan.DataFile> listed, Set<FileScan.DataFile> loaded, List<LoadedSourceTraits.Proof> earlier) {
        Map<Path, FileScan.DataFile> byPath = listed.stream().collect(toMap(FileScan.DataFile::path, file -> file));
        List<ExaminedFile> opened = listed.stream()
                .filter(not(loaded::contains))
                .map(this::file)
                .map(file -> reading(file, () -> open(file)))
                .toList();
        List<FileSurvey.Result> surveyed = ExaminedFile.byLayout(opened).stream()
                .flatMap(alike -> surveyed(alike).stream())
                .toList();
        NotationResolver notations = new NotationResolver(reader, source, earlier, surveyed);
        boolean small = listed.stream().mapToLong(file -> file.state().size()).sum() <= NUMBERED_BYTES;
        List<ExaminedFile> examined = notations.decide().stream()
                .sorted(comparing(file -> file.file().path()))
                .map(file -> small ? file : unnumberedIfPlain(file))
                .toList();
        List<FileScan> scans = ExaminedFile.byLayout(examined).stream()
                .map(alike -> new FileScan(
                        alike.get(0).layout(),
                        alike.stream()
                                .map(each -> scanned(
                                        each,
                                        requireNonNull(byPath.get(each.file().path()))))
                                .toList()))
                .toList();
        return new Result(scans, notations.latestProofs());
    }

    /** A copy is of the file that was looked at only if that stayed as it was meanwhile. */
    private static FileScan.DataFile scanned(ExaminedFile examined, FileScan.DataFile listed) {
        SourceFile file = examined.file();
        if (!listed.state().isStillThatOf(file.path())) {
            throw file.fault("SO005", "changed while it was read. Run again once it is complete.");
        }
        FileScan.FileState state = examined.scanned().equals(file.path())
                ? listed.state()
                : reading(file, () -> FileScan.FileState.of(examined.scanned()));
        return new FileScan.DataFile(
                examined.scanned(),
                listed.label(),
                listed.date(),
                examined.rows(),
                listed.checksum(),
                listed.endsInLineEnd(),
                state);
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

    private ExaminedFile open(SourceFile file) throws IOException {
        file.requireFitForNesting();
        return switch (file.kind()) {
            case JSON -> {
                Optional<ExaminedFile> asItIs = new JsonLines(file, rules, scratch).asItIs();
                yield asItIs.isPresent() ? asItIs.get() : new JsonFile(file, rules).prepared(scratch);
            }
            case WORKBOOK -> new WorkbookFile(file, rules).prepared(scratch);
            case PARQUET -> new ParquetFile(file, rules, reader).examined(scratch);
            case DELIMITED -> {
                Optional<DelimitedFile> text = DelimitedFile.of(file);
                if (text.isEmpty()) {
                    yield ExaminedFile.blank(file);
                }
                delimited.put(file.path(), text.get());
                Optional<ExaminedFile> asItIs = text.get().asItIs();
                yield asItIs.isPresent() ? asItIs.get() : text.get().prepared(scratch);
            }
        };
    }

    private List<FileSurvey.Result> surveyed(List<ExaminedFile> alike) {
        if (alike.get(0).layout().header().isEmpty()) {
            return alike.stream().map(FileSurvey.Result::withoutRows).toList();
        }
        return attempt(alike, false)
                .map(results -> results.stream().map(result -> result.regular() ? result : prepared(result.examined())))
                .orElseGet(() -> alike.stream().map(this::surveyedAlone))
                .toList();
    }

    private FileSurvey.Result surveyedAlone(ExaminedFile file) {
        if (!file.layout().format().isUsersText()) {
            return reading(file.file(), () -> survey.of(List.of(file), true).get(0));
        }
        return attempt(List.of(file), true)
                .map(results -> results.get(0))
                .filter(FileSurvey.Result::regular)
                .orElseGet(() -> prepared(file));
    }

    /** Empty if the reader gives up. A closer look then finds a way, or better words than the reader's. */
    private Optional<List<FileSurvey.Result>> attempt(List<ExaminedFile> files, boolean serially) {
        try {
            return Optional.of(survey.of(files, serially));
        } catch (Failure givenUp) {
            return Optional.empty();
        }
    }

    private FileSurvey.Result prepared(ExaminedFile irregular) {
        SourceFile file = irregular.file();
        return surveyedAlone(reading(
                file,
                () -> file.kind() == FileKind.JSON
                        ? new JsonFile(file, rules).prepared(scratch)
                        : requireNonNull(delimited.get(file.path())).prepared(scratch)));
    }

    private static ExaminedFile unnumberedIfPlain(ExaminedFile file) {
        Layout layout = file.layout();
        return layout.format().isUsersText() && layout.notations().isEmpty()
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
