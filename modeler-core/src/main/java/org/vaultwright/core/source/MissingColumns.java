package org.vaultwright.core.source;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.partitioningBy;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.FileScan.DataFile;
import org.vaultwright.core.plan.FileScan.Layout;
import org.vaultwright.core.plan.FileScan.Notation;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.run.Database;

/**
 * Decides what it means that a file lacks a column which the model reads. It is NULL in files from before the source
 * had it, and where JSON leaves out empty fields. Anywhere else NULLs would overwrite good values, so it is an error.
 */
final class MissingColumns {
    /** A file with the first and the last load date that it brings. It has none if it has no dated row. */
    private record Delivered(DataFile file, List<Name> header, List<Moment> dates) {
        boolean isJson() {
            return FileKind.of(file.label()) == FileKind.JSON;
        }
    }

    private final ResolvedSource source;
    private final SourceShape shape;
    private final Database reader;
    private final List<FileScan> scans;

    MissingColumns(ResolvedSource source, SourceShape shape, Database reader) {
        this.source = source;
        this.shape = shape;
        this.reader = reader;
        this.scans = shape.scans().stream()
                .filter(scan -> !scan.layout().header().isEmpty())
                .toList();
    }

    /** Throws for the errors, and gives the warnings. */
    List<Finding> check() {
        List<Name> lacking = Stream.concat(
                        Named.names(source.delivered()).stream(),
                        Named.names(shape.columns()).stream()
                                .filter(column -> SourceExpressions.read(source.card(), column)))
                .distinct()
                .filter(column ->
                        scans.stream().anyMatch(scan -> !scan.layout().header().contains(column)))
                .toList();
        List<Delivered> files = lacking.isEmpty()
                ? List.of()
                : scans.stream().flatMap(this::filesOf).toList();
        List<Finding> findings = lacking.stream()
                .flatMap(column -> judge(column, files).stream())
                .toList();
        if (findings.stream().anyMatch(Finding::isError)) {
            throw new UnreadableSource(findings, List.of());
        }
        return findings;
    }

    private Optional<Finding> judge(Name column, List<Delivered> files) {
        Map<Boolean, List<Delivered>> byPresence =
                files.stream().collect(partitioningBy(file -> file.header().contains(column)));
        List<Delivered> having = byPresence.getOrDefault(true, List.of());
        List<Delivered> lacking = byPresence.getOrDefault(false, List.of());
        boolean isDeclared = Named.find(source.card().columns(), column).isPresent();
        Place place = Named.find(source.delivered(), column)
                .map(ResolvedSource.Need::place)
                .orElse(source.place());
        for (Delivered file : lacking) {
            if (file.isJson() ? !isDeclared && having.isEmpty() : !predates(column, file, having)) {
                Finding missing = new SourceColumnCheck(source, file.file().label())
                        .missing(
                                column,
                                place,
                                file.header().stream()
                                        .filter(not(Name.EMPTY::equals))
                                        .toList());
                String hint = file.isJson()
                        ? " If the field is only left out where it is empty, declare it under 'columns'."
                        : "";
                return Optional.of(Finding.error(missing.code(), place, "%s%s", missing.message(), hint));
            }
        }
        return having.isEmpty()
                ? Optional.of(Finding.warning(
                        "SO014",
                        place,
                        "No object in %s has the field %s of the source %s, so it is NULL throughout.",
                        lacking.get(0).file().label(),
                        column,
                        source.name()))
                : Optional.empty();
    }

    /** The files that have the column may be gone by now, so what the vault has loaded of it counts too. */
    private boolean predates(Name column, Delivered file, List<Delivered> having) {
        Moment loadedThrough = shape.memory().loadedThrough();
        boolean wasLoaded = shape.memory().loadedColumns().contains(column);
        return source.isDated()
                && !having.isEmpty()
                && !column.equals(source.card().loadDate().column())
                && file.dates().stream()
                        .allMatch(date -> having.stream()
                                        .flatMap(other -> other.dates().stream())
                                        .allMatch(date::isBefore)
                                && !(wasLoaded && loadedThrough != null && loadedThrough.isBefore(date)));
    }

    private Stream<Delivered> filesOf(FileScan scan) {
        return scan.files().stream()
                .map(file -> new Delivered(
                        file,
                        scan.layout().header(),
                        file.date() == null ? datesIn(scan.layout(), file) : List.of(file.date())));
    }

    private List<Moment> datesIn(Layout layout, DataFile file) {
        Name column = source.card().loadDate().column();
        if (column == null || !layout.header().contains(column)) {
            return List.of();
        }
        Respelling plain = Respelling.of(
                "spelled",
                layout.notations().getOrDefault(column, Notation.EVIDENT),
                source.card().csv());
        String query = """
                select unnest([min(moment), max(moment)])
                from (select try_cast(%s as timestamp) as moment from (select %s as spelled from (select distinct %s as spelled from %s)))""".formatted(
                        plain.second(),
                        plain.first(),
                        ReaderSql.value(layout, column, source.card().csv()),
                        ReaderSql.scan(layout, List.of(file.path())));
        return reader.query(query).firstColumn().stream()
                .flatMap(text -> Moment.parse(text).stream())
                .toList();
    }
}
