package org.vaultwright.core.check;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Calculation;
import org.vaultwright.core.model.CsvOptions;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.NestedPath;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;

/** A source's settings fit together. */
final class SourceCheck implements Check<ResolvedVault> {
    @Override
    public void examine(ResolvedVault vault, Consumer<Finding> found) {
        Set<Name> used = vault.tables().stream()
                .flatMap(table -> table.sources().stream())
                .collect(toSet());
        for (ResolvedSource source : vault.sources()) {
            location(source, found);
            dates(source, found);
            ordering(source, found);
            nesting(source, found);
            Source card = source.card();
            if (!(card.maxDeletes() >= 0 && card.maxDeletes() <= 1)) {
                found.accept(Finding.error(
                        "DV016",
                        source.place().at("maxDeletes"),
                        "maxDeletes of %s is a share of its keys. Give a number from 0 to 1.",
                        card.name()));
            }
            for (Calculation derived : card.derived()) {
                if (derived.sql().isBlank()
                        || Named.find(card.columns(), derived.name()).isPresent()) {
                    found.accept(Finding.error(
                            "DV017",
                            source.place().at("derived").at(derived.name()),
                            "The derived column %s.%s needs 'sql', and a name that is not under 'columns' too.",
                            card.name(),
                            derived.name()));
                }
            }
            if (!used.contains(card.name())
                    && vault.sources().stream()
                            .noneMatch(main -> card.name().equals(main.card().history()))) {
                found.accept(Finding.warning(
                        "DV018",
                        source.place(),
                        "No table reads the source %s. Name it in a feed or a satellite.",
                        card.name()));
            }
        }
    }

    private static void location(ResolvedSource source, Consumer<Finding> found) {
        Source card = source.card();
        if (Stream.of(card.file(), card.table(), card.query())
                        .filter(not(String::isBlank))
                        .count()
                != 1) {
            found.accept(Finding.error(
                    "DV010",
                    source.place(),
                    "The source %s needs exactly one of 'file', 'table' and 'query'.",
                    card.name()));
            return;
        }
        boolean fileSettings = !card.loadDate().fileName().isEmpty()
                || !card.sheet().isEmpty()
                || card.optional()
                || !card.csv().equals(CsvOptions.BLANK);
        if (source.connection().isPresent() && fileSettings) {
            found.accept(Finding.error(
                    "DV011",
                    source.place(),
                    "%s reads a database, and 'csv', 'sheet', 'optional' and 'fileName' are for files. Remove them.",
                    card.name()));
        }
        if (source.connection().isEmpty() && card.connection() != null) {
            found.accept(Finding.error(
                    "DV011",
                    source.place().at("connection"),
                    "%s reads files, which need no connection. Remove it.",
                    card.name()));
        }
    }

    private static void nesting(ResolvedSource source, Consumer<Finding> found) {
        Source card = source.card();
        path(card, card.each(), source.place().at("each"), found);
        card.columns()
                .forEach(column -> path(
                        card,
                        column.path(),
                        source.place().at("columns").at(column.name()).at("path"),
                        found));
        if (card.cdc() != null && (source.connection().isPresent() || source.isFull())) {
            found.accept(Finding.error(
                    "DV011",
                    source.place().at("cdc"),
                    "%s is a change feed, which comes in JSON files and is never a full delivery. Remove 'cdc', or the setting that says otherwise.",
                    card.name()));
        }
    }

    private static void path(Source card, String path, Place place, Consumer<Finding> found) {
        if (!path.isEmpty() && !NestedPath.isValid(path)) {
            found.accept(Finding.error(
                    "DV009",
                    place,
                    "'%s' in the source %s is no path. Write names parted by points, such as ship_to.city. A name with other signs takes double quotes, and an array is read with 'each'.",
                    path,
                    card.name()));
        }
    }

    private static void dates(ResolvedSource source, Consumer<Finding> found) {
        TypedColumn loadDate = source.loadDate();
        Source card = source.card();
        if (loadDate != null && !loadDate.type().isTime()) {
            found.accept(Finding.error(
                    "DV012",
                    source.place().at("loadDate"),
                    "The load date %s.%s is declared as %s. Make it a timestamp or a date.",
                    card.name(),
                    loadDate.name(),
                    loadDate.type()));
        }
        boolean twoDates = loadDate != null && !card.loadDate().fileName().isEmpty();
        boolean twoOrigins =
                source.recordSource() != null && !card.recordSource().value().isEmpty();
        if (twoDates || twoOrigins) {
            String setting = twoDates ? "loadDate" : "recordSource";
            found.accept(Finding.error(
                    "DV013",
                    source.place().at(setting),
                    "%s gives its %s in two ways. Keep one.",
                    card.name(),
                    setting));
        }
    }

    private static void ordering(ResolvedSource source, Consumer<Finding> found) {
        Source card = source.card();
        if (card.dedupe().by().isEmpty() != (card.dedupe().keepHighest() == null)) {
            found.accept(Finding.error(
                    "DV014",
                    source.place().at("dedupe"),
                    "The dedupe of %s needs both 'by' and 'keepHighest'.",
                    card.name()));
        }
        declared(source, card.orderBy(), source.place().at("orderBy"), found);
        declared(
                source, card.dedupe().keepHighest(), source.place().at("dedupe").at("keepHighest"), found);
    }

    /** As text, 10 would sort before 9. */
    private static void declared(ResolvedSource source, @Nullable Name column, Place place, Consumer<Finding> found) {
        Source card = source.card();
        boolean typed = Named.find(card.typedColumns(), column).isPresent()
                || Named.find(card.derived(), column).isPresent()
                || Named.find(source.needs(), column)
                        .filter(need -> need.column().type().isTime())
                        .isPresent();
        if (column != null && !typed && source.connection().isEmpty()) {
            found.accept(Finding.error(
                    "DV015",
                    place,
                    "%s orders its rows by %s, whose type isn't declared. Add it under 'columns', such as {%2$s: integer}.",
                    card.name(),
                    column));
        }
    }
}
