package org.vaultwright.codegen.business;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.vaultwright.codegen.business.RandomModel.In;
import org.vaultwright.codegen.business.RandomModel.Offer;
import org.vaultwright.codegen.business.VaultRows.Row;
import org.vaultwright.core.model.value.Moment;

/** The rules of an SCD2 table, asked afresh for every key at every moment. */
record PlainTimeline(
        RandomModel model, RandomModel.History table, VaultRows vault, Map<String, PlainIdentityMap.Entry> map) {
    private static final int DAYS = 16;
    private static final int MOST_STATUSES = 8;

    List<String> versions() {
        return vault.hub().keySet().stream()
                .flatMap(key -> versions(key).stream())
                .toList();
    }

    List<String> versions(String key) {
        List<String> versions = new ArrayList<>();
        Optional<String> values = Optional.empty();
        String opened = "";
        for (LocalDateTime day : moments()) {
            Optional<String> now = values(key, day);
            if (!now.equals(values)) {
                if (values.isPresent()) {
                    versions.add(opened + " | " + new Moment(day));
                }
                opened = String.join(" | ", key, now.orElse(""), recordSource(key, day), new Moment(day).toString());
                values = now;
            }
        }
        if (values.isPresent()) {
            versions.add(opened + " | 9999-12-31 23:59:59");
        }
        return versions;
    }

    List<String> quarantined() {
        return table.inputs().stream()
                .flatMap(input -> vault.satellites().get(input.source()).stream()
                        .filter(row ->
                                isOpen(input, effective(input, row)) && !isMapped(row.key(), effective(input, row)))
                        .map(row -> row.key() + " | sat_" + input.source() + " | "
                                + effective(input, row).toLocalDate() + " | "
                                + row.loaded().toLocalDate()))
                .toList();
    }

    private Optional<String> values(String key, LocalDateTime at) {
        if (table.inputs().stream().allMatch(input -> speaker(input, key, at).isEmpty())) {
            return Optional.empty();
        }
        return Optional.of(table.targets().stream()
                .map(target -> value(target, key, at).orElse("NULL"))
                .collect(joining(" | ")));
    }

    private Optional<String> value(RandomModel.Goal target, String key, LocalDateTime at) {
        List<Offer> offers = new ArrayList<>(target.offers());
        offers.removeIf(offer -> speaker(offer.input(), key, at).isEmpty());
        if (!target.ranked()) {
            offers.sort(comparing((Offer offer) -> effective(
                            offer.input(), speaker(offer.input(), key, at).orElseThrow()))
                    .reversed());
        }
        offers.sort(comparing(offer -> !isOpen(offer.input(), at)));
        for (Offer offer : offers) {
            Row row = speaker(offer.input(), key, at).orElseThrow();
            Optional<String> value = offer.column().equals("x") ? row.x() : row.y();
            if (value.isPresent() || offer.applies()) {
                return value;
            }
        }
        return Optional.empty();
    }

    private String recordSource(String key, LocalDateTime at) {
        String named = table.inputs().stream()
                .filter(input -> speaker(input, key, at)
                        .filter(row -> effective(input, row).equals(at))
                        .isPresent())
                .map(In::source)
                .collect(joining(","));
        return named.isEmpty() ? "SYSTEM" : named;
    }

    private Optional<Row> speaker(In input, String key, LocalDateTime at) {
        return vault.satellites().get(input.source()).stream()
                .filter(row -> !effective(input, row).isAfter(at) && isOpen(input, effective(input, row)))
                .filter(row -> owner(row.key(), effective(input, row), at).equals(Optional.of(key)))
                .filter(row -> !input.deletable() || !isDeleted(input, row.key(), at))
                .max(comparing((Row row) -> effective(input, row))
                        .thenComparing(Row::loaded)
                        .thenComparing(row -> row.key().equals(key))
                        .thenComparing(Row::key, Comparator.reverseOrder()));
    }

    /** Every midnight, and the microseconds after one to which a status can be put off. */
    private static List<LocalDateTime> moments() {
        return IntStream.range(0, DAYS)
                .mapToObj(RandomDeliveries::day)
                .flatMap(day -> IntStream.range(0, MOST_STATUSES).mapToObj(count -> day.plus(count, ChronoUnit.MICROS)))
                .toList();
    }

    private boolean isDeleted(In input, String key, LocalDateTime at) {
        List<VaultRows.Flag> statuses = vault.flags().get(input.source()).stream()
                .filter(status -> status.key().equals(key))
                .sorted(comparing(VaultRows.Flag::loaded))
                .toList();
        boolean deleted = false;
        LocalDateTime previous = LocalDateTime.MIN;
        for (VaultRows.Flag status : statuses) {
            Stream<LocalDateTime> earlierRows = vault.satellites().get(input.source()).stream()
                    .filter(row -> status.value()
                            && row.key().equals(key)
                            && row.loaded().isBefore(status.loaded()))
                    .map(row -> effective(input, row));
            LocalDateTime earliest = Stream.concat(Stream.of(previous), earlierRows)
                    .max(Comparator.naturalOrder())
                    .orElseThrow()
                    .plus(1, ChronoUnit.MICROS);
            LocalDateTime own =
                    status.changed().filter(changed -> input.functional()).orElse(status.loaded());
            previous = own.isBefore(earliest) ? earliest : own;
            if (previous.isAfter(at)) {
                break;
            }
            deleted = status.value();
        }
        return deleted;
    }

    private Optional<String> owner(String raw, LocalDateTime effective, LocalDateTime at) {
        if (table.map().map(settings -> settings.unmapped().equals("self")).orElse(true)) {
            return Optional.of(isMapped(raw, at) ? map.get(raw).durable() : raw);
        }
        return isMapped(raw, effective) ? Optional.of(map.get(raw).durable()) : Optional.empty();
    }

    private boolean isMapped(String raw, LocalDateTime at) {
        return map.containsKey(raw) && !at.isBefore(map.get(raw).from());
    }

    private boolean isOpen(In input, LocalDateTime at) {
        return !input.windowed()
                || model.windows().stream()
                        .anyMatch(window -> window.system().equals(input.source())
                                && !at.isBefore(window.from())
                                && at.isBefore(window.to()));
    }

    private static LocalDateTime effective(In input, Row row) {
        return row.changed().filter(changed -> input.functional()).orElse(row.loaded());
    }
}
