package org.vaultwright.core.source;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.CsvOptions;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.FileScan.Notation;
import org.vaultwright.core.plan.LoadedSourceTraits.Proof;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.VaultConventions;
import org.vaultwright.core.run.Database;

/**
 * Decides how each file spells its dates and numbers. A column's own values decide first, then the file's other
 * columns, and then the source's latest proof, which may be from an earlier run.
 */
final class NotationResolver {
    private final ResolvedSource source;
    private final CsvOptions options;

    /** Those of earlier runs, and then those of today's files in their order. */
    private final List<Proof> proofs;

    private final List<FileSurvey.Result> files;

    /** Files of one date have no order, so where they disagree none of them is the latest. */
    private final Map<Occasion, Set<Notation>> provedAt = new HashMap<>();

    private record Occasion(Moment date, String subject) {}

    NotationResolver(Database reader, ResolvedSource source, List<Proof> earlier, List<FileSurvey.Result> surveyed) {
        this.source = source;
        this.options = source.card().csv();
        this.proofs = new ArrayList<>(earlier);
        this.files = withEvidence(reader, surveyed).stream()
                .sorted(comparing((FileSurvey.Result file) -> dateOf(file.examined()))
                        .thenComparing(file -> file.examined().file().path()))
                .toList();
        files.forEach(file -> file.evidence()
                .forEach(found -> found.proof()
                        .ifPresent(
                                provedAt.computeIfAbsent(
                                        new Occasion(dateOf(file.examined()), found.subject()),
                                        unknown -> new HashSet<>())::add)));
    }

    /** The files, each with the notations of its columns. */
    List<ExaminedFile> decide() {
        List<ExaminedFile> decided = new ArrayList<>();
        for (FileSurvey.Result file : files) {
            proofsIn(file).forEach(proofs::add);
            decided.add(decide(file));
        }
        return decided;
    }

    /** What later runs should remember, once the files are decided. A proof that is repeated keeps its first date. */
    List<Proof> latestProofs() {
        Map<String, Proof> latest = new TreeMap<>();
        proofs.stream()
                .sorted(comparing(Proof::since))
                .forEachOrdered(proof -> latest.merge(
                        proof.subject(),
                        proof,
                        (older, newer) -> older.notation() == newer.notation() ? older : newer));
        return List.copyOf(latest.values());
    }

    private List<FileSurvey.Result> withEvidence(Database reader, List<FileSurvey.Result> surveyed) {
        IdentityHashMap<ExaminedFile, List<NotationEvidence>> evidence = new IdentityHashMap<>();
        surveyed.forEach(file -> evidence.put(file.examined(), new ArrayList<>(file.evidence())));
        for (TypedColumn column : FileSurvey.spelledColumns(source)) {
            List<ExaminedFile> respelled = surveyed.stream()
                    .filter(file -> file.respelled().contains(column) && !isDeclared(column))
                    .map(FileSurvey.Result::examined)
                    .toList();
            for (List<ExaminedFile> alike : ExaminedFile.byLayout(respelled)) {
                NotationEvidence.in(alike, column, options, reader)
                        .forEach((position, found) -> requireNonNull(evidence.get(alike.get(position)))
                                .addAll(found));
            }
        }
        return surveyed.stream()
                .map(file -> new FileSurvey.Result(
                        file.examined(),
                        file.regular(),
                        file.respelled(),
                        requireNonNull(evidence.get(file.examined())).stream()
                                .filter(found -> !file.examined()
                                                .typedColumns()
                                                .contains(found.column().name())
                                        && !isDeclared(found.column()))
                                .toList()))
                .toList();
    }

    /** What a file proves as a whole. Where numbers are stored as such, their point says nothing of its texts. */
    private Stream<Proof> proofsIn(FileSurvey.Result file) {
        boolean isText = file.examined().file().kind() == FileKind.DELIMITED;
        return file.evidence().stream()
                .map(NotationEvidence::subject)
                .distinct()
                .flatMap(subject -> {
                    List<NotationEvidence> all = file.evidence().stream()
                            .filter(found -> found.subject().equals(subject))
                            .toList();
                    List<Notation> proved = all.stream()
                            .flatMap(found -> found.proof().stream())
                            .filter(notation -> isText || notation != Notation.DECIMAL_POINT)
                            .distinct()
                            .toList();
                    return proved.size() == 1 && all.stream().noneMatch(NotationEvidence::isContradictory)
                            ? Stream.of(new Proof(subject, proved.get(0), dateOf(file.examined())))
                            : Stream.empty();
                });
    }

    private ExaminedFile decide(FileSurvey.Result file) {
        Map<Name, Notation> notations = new HashMap<>();
        for (TypedColumn column : FileSurvey.spelledColumns(source)) {
            Notation notation = notationOf(file, column);
            if (file.respelled().contains(column) || (notation == Notation.DECIMAL_COMMA && !isDeclared(column))) {
                notations.put(column.name(), notation);
            }
        }
        return file.examined().withLayout(file.examined().layout().withNotations(Map.copyOf(notations)));
    }

    private Notation notationOf(FileSurvey.Result file, TypedColumn column) {
        List<NotationEvidence> own = file.evidence().stream()
                .filter(found -> found.column().equals(column))
                .toList();
        List<NotationEvidence> open = own.stream()
                .filter(found -> found.open() != null || found.usual() != null)
                .toList();
        List<Notation> readings =
                open.stream().map(found -> reading(file, found)).distinct().toList();
        if (!column.type().isTime()) {
            boolean isComma = options.decimalMark().equals(",")
                    && !file.examined().typedColumns().contains(column.name());
            return readings.stream()
                    .findFirst()
                    .or(() -> own.stream()
                            .flatMap(found -> found.proof().stream())
                            .findFirst())
                    .orElse(isComma ? Notation.DECIMAL_COMMA : Notation.DECIMAL_POINT);
        }
        if (open.isEmpty()) {
            boolean dotsMonthFirst =
                    own.stream().anyMatch(found -> found.proof().equals(Optional.of(Notation.MONTH_FIRST_WITH_DOTS)));
            return dotsMonthFirst ? Notation.MONTH_FIRST_WITH_DOTS : Notation.EVIDENT;
        }
        return oneOrder(file, open);
    }

    /** A column has one order for slashes and dashes, and dots are month first only together with those. */
    private Notation oneOrder(FileSurvey.Result file, List<NotationEvidence> open) {
        List<Notation> orders = open.stream()
                .map(found -> Map.entry(found.subject(), reading(file, found)))
                .filter(order -> !order.equals(Map.entry(".", Notation.DAY_FIRST)))
                .map(Map.Entry::getValue)
                .distinct()
                .toList();
        if (orders.size() > 1 && orders.contains(Notation.DAY_FIRST)) {
            throw ambiguous(file, open.get(0));
        }
        return orders.stream().max(Comparator.naturalOrder()).orElse(Notation.EVIDENT);
    }

    /** How to read the values that have two readings. */
    private Notation reading(FileSurvey.Result file, NotationEvidence found) {
        if (found.isContradictory()) {
            throw ambiguous(file, found);
        }
        boolean othersDisagree = provedAt.getOrDefault(new Occasion(dateOf(file.examined()), found.subject()), Set.of())
                        .size()
                > 1;
        return found.proof()
                .or(() -> ownProof(file, found.subject()))
                .or(() -> othersDisagree ? Optional.empty() : latestProof(found.subject(), dateOf(file.examined())))
                .or(() -> usualReading(file.examined(), found))
                .or(() -> othersDisagree ? Optional.empty() : laterProof(found.subject()))
                .orElseThrow(() -> ambiguous(file, found));
    }

    private Optional<Notation> ownProof(FileSurvey.Result file, String subject) {
        return proofsIn(file)
                .filter(proof -> proof.subject().equals(subject))
                .findFirst()
                .map(Proof::notation);
    }

    private Optional<Notation> latestProof(String subject, Moment asOf) {
        return proofs.stream()
                .filter(proof -> proof.subject().equals(subject) && !asOf.isBefore(proof.since()))
                .sorted(comparing(Proof::since))
                .reduce((older, newer) -> newer)
                .map(Proof::notation);
    }

    /** It comes last, since a file that has been loaded must be read in the same way once newer ones have come. */
    private Optional<Notation> laterProof(String subject) {
        return Stream.concat(files.stream().flatMap(this::proofsIn), proofs.stream())
                .filter(proof -> proof.subject().equals(subject))
                .findFirst()
                .map(Proof::notation);
    }

    private static Optional<Notation> usualReading(ExaminedFile file, NotationEvidence found) {
        if (found.open() != null) {
            return Optional.empty();
        }
        DataType type = found.column().type();
        if (type.isTime()) {
            return Optional.of(Notation.DAY_FIRST);
        }
        return PlainSpelling.doubtsLonePoint(type, file.delimiter())
                ? Optional.empty()
                : Optional.of(Notation.DECIMAL_POINT);
    }

    private boolean isDeclared(TypedColumn column) {
        return !(column.type().isTime() ? options.dateFormat() : options.decimalMark()).isEmpty();
    }

    private static Moment dateOf(ExaminedFile file) {
        return requireNonNullElse(file.file().date(), VaultConventions.GHOST_DATE);
    }

    private UnreadableSource ambiguous(FileSurvey.Result file, NotationEvidence found) {
        boolean isTime = found.column().type().isTime();
        String option = isTime ? "dateFormat" : "decimalMark";
        return new UnreadableSource(Finding.error(
                "SO006",
                source.place().at("csv").at(option),
                "In %s, the column %s has '%s', which can be read in two ways, and %s. Say which on the source %s, with csv: {%s: %s}.",
                file.examined().file().label(),
                found.column().name(),
                found.open() == null ? found.usual() : found.open(),
                found.isContradictory()
                        ? "both '" + found.first() + "' and '" + found.second() + "'"
                        : "no other value settles it",
                source.name(),
                option,
                isTime
                        ? "dd/MM/yyyy} or {dateFormat: MM/dd/yyyy".replace("/", found.subject())
                        : "\".\"} or {decimalMark: \",\""));
    }
}
