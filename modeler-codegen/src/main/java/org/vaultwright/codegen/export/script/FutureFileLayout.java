package org.vaultwright.codegen.export.script;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.core.model.CsvOptions;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.FileScan.Notation;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.plan.SpellingRules;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.source.FileKind;
import org.vaultwright.core.source.PlainSpelling;
import org.vaultwright.core.source.SourceExpressions;

/** Says how a source's files of later days are read, going by today's. Refuses what needs an inspection every time. */
record FutureFileLayout(
        ResolvedSource source, ResolvedSource.InFiles location, SourceShape today, SpellingRules rules) {
    private static final Set<DataType.Kind> NUMBERS =
            Set.of(DataType.Kind.INTEGER, DataType.Kind.DECIMAL, DataType.Kind.DOUBLE);

    /** Its one scan lists no files. */
    SourceShape shape() {
        List<FileScan.Layout> layouts = today.scans().stream()
                .map(FileScan::layout)
                .filter(layout -> !layout.header().isEmpty())
                .toList();
        refuseIf(
                layouts.isEmpty(),
                "has no file with columns that could show how later ones are laid out",
                "Put one in its place");
        refuseIf(
                kind() == FileKind.WORKBOOK,
                "reads a workbook, which only Vaultwright can",
                "Have it delivered as CSV");
        refuseIf(
                kind() == FileKind.DELIMITED
                        && layouts.stream().anyMatch(layout -> layout.format() != FileScan.Format.DELIMITED),
                "has a file that isn't regular, uncompressed UTF-8 with its header on the first line, or has values of several lines without csv.quote",
                "Have it delivered in that form");
        refuseIf(
                kind() != FileKind.JSON
                        && layouts.stream()
                                .anyMatch(layout -> !layout.header().containsAll(Named.names(source.delivered()))),
                "has older files without a column that it has gained",
                "Move those files away once they are loaded");
        refuseIf(
                layouts.stream().map(FileScan.Layout::delimiter).distinct().count() > 1,
                "has files with different delimiters",
                "Give each kind a source of its own");
        refuseIf(
                source.card().allowEmpty()
                        && !source.card().loadDate().fileName().isEmpty(),
                "dates an empty delivery by its file's name, and a script sees only rows",
                "Take the load date from elsewhere, or remove allowEmpty");
        refuseIf(
                kind() != FileKind.DELIMITED && csv().decimalMark().equals(","),
                "has a decimal comma in a file that isn't CSV",
                "Convert the column in 'derived'");
        Map<Name, Notation> notations = new HashMap<>();
        source.delivered()
                .forEach(
                        need -> notation(need.column(), layouts).ifPresent(found -> notations.put(need.name(), found)));
        FileScan.Layout layout = FileScan.Layout.of(
                FileScan.Format.DELIMITED, layouts.get(0).delimiter(), header(layouts), FileScan.Numbering.NONE);
        FileScan.Layout later = layout.withNotations(notations)
                .withQuote(csv().quoteInUse())
                .withMayHoldNul(true)
                .withNumberKeys(layout.header().stream().filter(rules::makesKey).collect(toSet()));
        return today.withScans(List.of(new FileScan(later, List.of())))
                .withLoaded(List.of())
                .withMemory(today.memory().withProofs(List.of()));
    }

    /** A rejected row is kept with all the columns that today's files share. */
    private List<Name> header(List<FileScan.Layout> layouts) {
        boolean rejects = source.card().badRows() == Source.BadRows.REJECT;
        return Named.names(today.columns()).stream()
                .filter(name -> Named.find(source.delivered(), name).isPresent()
                        || SourceExpressions.read(source.card(), name)
                        || (rejects
                                && layouts.stream()
                                        .allMatch(layout -> layout.header().contains(name))))
                .toList();
    }

    /** What today's values merely prove needn't hold tomorrow. Without a notation, only plain values are read. */
    private Optional<Notation> notation(TypedColumn column, List<FileScan.Layout> layouts) {
        Set<Notation> proved = layouts.stream()
                .flatMap(layout -> Stream.ofNullable(layout.notations().get(column.name())))
                .collect(toSet());
        String fault = "spells " + column.name() + " in a way that had to be read off its values";
        if (column.type().isTime()) {
            refuseIf(
                    proved.stream().anyMatch(not(Notation.EVIDENT::equals))
                            || hasProved(Notation.MONTH_FIRST_WITH_DOTS),
                    fault,
                    "Set csv.dateFormat");
            return Optional.of(Notation.EVIDENT);
        }
        if (!NUMBERS.contains(column.type().kind())) {
            return Optional.empty();
        }
        if (proved.isEmpty() && csv().decimalMark().isEmpty()) {
            boolean isInDoubt = hasProved(Notation.DECIMAL_COMMA)
                    || (kind() == FileKind.DELIMITED
                            && PlainSpelling.doubtsLonePoint(
                                    column.type(), layouts.get(0).delimiter()));
            return Optional.of(Notation.UNKNOWN_MARK).filter(notation -> isInDoubt);
        }
        refuseIf(
                csv().decimalMark().isEmpty()
                        && (kind() == FileKind.DELIMITED || proved.contains(Notation.DECIMAL_COMMA)),
                fault,
                "Set csv.decimalMark");
        return Optional.of(csv().decimalMark().equals(",") ? Notation.DECIMAL_COMMA : Notation.DECIMAL_POINT);
    }

    private boolean hasProved(Notation notation) {
        return today.memory().proofs().stream().anyMatch(proof -> proof.notation() == notation);
    }

    private FileKind kind() {
        return FileKind.of(location.pattern());
    }

    private CsvOptions csv() {
        return source.card().csv();
    }

    private void refuseIf(boolean condition, String fault, String advice) {
        if (condition) {
            throw RepeatablePlan.refusal(
                    "the source " + source.name() + " of " + source.home().file() + " " + fault, advice);
        }
    }
}
