package org.vaultwright.core.run.inspect;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.CorrectionQueries;
import org.vaultwright.core.plan.DeliveriesAtHand;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.Inspection;
import org.vaultwright.core.plan.LoadedDelivery;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.plan.RecordedCorrection;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.Rows;
import org.vaultwright.core.source.Extractor;

/** Settles the load dates that a restatement covers. */
final class RestatedPeriod {
    /** The load dates of a delivery that no run has loaded as it is now. */
    private record Unread(String name, Moment first, Moment last) {}

    private final Correction.Restate asked;
    private final CorrectionQueries queries;
    private final Databases databases;
    private final Inspection inspection;
    private final ResolvedVault vault;
    private final ResolvedSource source;
    private final DeliveriesAtHand deliveries;

    RestatedPeriod(PlanRequest request, Correction.Restate asked, CorrectionQueries queries, Databases databases) {
        this.asked = asked;
        this.queries = queries;
        this.databases = databases;
        this.inspection = request.inspection();
        this.vault = request.correctedVault();
        this.source = vault.source(asked.source());
        this.deliveries = DeliveriesAtHand.of(vault, source, inspection, asked.without());
    }

    Correction.Restate settled() {
        asked.without().forEach(this::requireKnown);
        Optional<Moment> firstLeftOut =
                earliest(deliveries.leavingOut().stream().map(LoadedDelivery::first));
        Moment given = asked.from();
        if (given != null && firstLeftOut.filter(first -> first.isBefore(given)).isPresent()) {
            throw new Failure(
                    "A delivery that is to be left out has rows of %s, before --from. Give that time, or none."
                            .formatted(firstLeftOut.get()));
        }
        if (given != null) {
            return asked.withFrom(reachingBack(given));
        }
        Optional<Moment> firstStored = firstStored();
        List<Unread> past = unreadInThePast();
        if (firstLeftOut.isEmpty()
                && firstStored.filter(first -> isBackfill(past, first)).isPresent()) {
            return asked.withBackfillsUntil(firstStored.get());
        }
        Stream<@Nullable Moment> changes = Stream.concat(past.stream().map(Unread::first), firstLeftOut.stream());
        return asked.withFrom(earliest(Stream.concat(changes, replacedDates(past)))
                .map(this::reachingBack)
                .orElse(null));
    }

    private void requireKnown(String word) {
        if (deliveries.recorded().stream().noneMatch(delivery -> DeliveriesAtHand.names(word, delivery))
                && deliveries.files().stream().noneMatch(file -> DeliveriesAtHand.names(word, file.label()))) {
            throw new Failure(
                    "'%s' is neither a file of %s nor a run that is in effect and has recorded a delivery of it. %s lists them."
                            .formatted(word, source.name(), LoadedDelivery.TABLE));
        }
        if (asked.table() != null) {
            throw new Failure("--without leaves a delivery out of all tables, so it can't go with --table.");
        }
    }

    /** With all later deliveries at hand, loading them again is exact, and needs no seam. */
    private boolean isBackfill(List<Unread> past, Moment firstStored) {
        boolean allAtHand = deliveries.inDoubt().isEmpty()
                && deliveries.recorded().stream()
                        .anyMatch(delivery -> delivery.first() != null && !firstStored.isBefore(delivery.first()));
        return !past.isEmpty()
                && !allAtHand
                && past.stream().allMatch(unread -> unread.last().isBefore(firstStored))
                && replacedDates(past).findAny().isEmpty();
    }

    /** Where a corrected file's earlier version began. One that is dated by a column may have lost all its rows. */
    private Stream<@Nullable Moment> replacedDates(List<Unread> past) {
        Set<String> names = past.stream().map(Unread::name).collect(toSet());
        Map<String, LoadedDelivery> latest = new HashMap<>();
        deliveries.recorded().stream()
                .filter(delivery -> names.contains(delivery.name()) && !delivery.isLeftOut())
                .forEach(delivery -> latest.put(delivery.name(), delivery));
        return latest.values().stream().map(LoadedDelivery::first);
    }

    private List<Unread> unreadInThePast() {
        List<Unread> unread = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (FileScan.DataFile file : deliveries.unread()) {
            names.add(file.label());
            Optional.ofNullable(file.date()).ifPresent(date -> unread.add(new Unread(file.label(), date, date)));
        }
        if (source.connection().isEmpty() && !names.isEmpty()) {
            datesByColumn(source, "")
                    .filter(each -> names.contains(each.name()))
                    .forEach(unread::add);
        }
        vault.historyOf(source)
                .ifPresent(history -> datesByColumn(history, DeliveriesAtHand.HISTORY)
                        .filter(each -> history.connection().isPresent()
                                ? deliveries.recorded().stream()
                                        .noneMatch(delivery -> delivery.name().equals(each.name()))
                                : names.contains(each.name()))
                        .forEach(unread::add));
        Optional<Moment> newest = Stream.concat(
                        deliveries.recorded().stream().map(LoadedDelivery::last),
                        inspection.of(source).stream()
                                .map(shape -> shape.memory().loadedThrough()))
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder());
        return unread.stream()
                .filter(each -> each.name().startsWith(DeliveriesAtHand.HISTORY)
                        || newest.filter(date -> !date.isBefore(each.first())).isPresent())
                .toList();
    }

    private Stream<Unread> datesByColumn(ResolvedSource dated, String prefix) {
        return queries.datesOfDeliveries(dated).stream()
                .flatMap(question -> new Extractor(databases).answer(question).rows().stream())
                .filter(row -> row.get(1) != null)
                .map(row -> new Unread(
                        prefix + row.get(0),
                        Moment.parse(Rows.text(row, 1)).orElseThrow(),
                        Moment.parse(Rows.text(row, 2)).orElseThrow()));
    }

    private Optional<Moment> firstStored() {
        return queries.firstLoadDate(source).stream()
                .flatMap(query -> databases.of(vault.home().connection()).query(query).firstColumn().stream())
                .flatMap(text -> Moment.parse(text).stream())
                .findFirst();
    }

    /**
     * With an {@code orderBy}, a delivery that came late had its versions stored after the newer ones. They would go with
     * those, so it is loaded again too.
     */
    private Moment reachingBack(Moment from) {
        if (source.orderBy() == null) {
            return from;
        }
        Set<Long> restatements = new SchemaReader(databases.of(vault.home().connection()), vault.home())
                .corrections().stream().map(RecordedCorrection::run).collect(toSet());
        List<LoadedDelivery> loaded = deliveries.recorded().stream()
                .filter(not(LoadedDelivery::isLeftOut))
                .toList();
        long firstRun = loaded.stream()
                .filter(delivery -> delivery.reaches(from))
                .mapToLong(LoadedDelivery::run)
                .min()
                .orElse(Long.MAX_VALUE);
        return earliest(loaded.stream()
                        .filter(delivery -> delivery.run() > firstRun && !restatements.contains(delivery.run()))
                        .map(LoadedDelivery::first))
                .filter(first -> first.isBefore(from))
                .map(this::reachingBack)
                .orElse(from);
    }

    private static Optional<Moment> earliest(Stream<@Nullable Moment> dates) {
        return dates.filter(Objects::nonNull).min(Comparator.naturalOrder());
    }
}
