package org.vaultwright.codegen.business;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.vaultwright.codegen.business.RandomModel.In;
import org.vaultwright.codegen.business.RandomModel.Offer;
import org.vaultwright.codegen.business.VaultRows.Row;

/** The rules of an SCD2 table, asked afresh for every key on every day. */
record PlainTimeline(
        RandomModel model, RandomModel.History table, VaultRows vault, Map<String, PlainIdentityMap.Entry> map) {
    private static final int DAYS = 30;

    List<String> versions() {
        return vault.hub().keySet().stream()
                .flatMap(key -> versions(key).stream())
                .toList();
    }

    List<String> versions(String key) {
        List<String> versions = new ArrayList<>();
        Optional<String> values = Optional.empty();
        String opened = "";
        for (int number = 0; number < DAYS; number++) {
            LocalDateTime day = RandomDeliveries.day(number);
            Optional<String> now = values(key, day);
            if (!now.equals(values)) {
                if (values.isPresent()) {
                    versions.add(opened + " | " + day.toLocalDate());
                }
                opened = String.join(
                        " | ",
                        key,
                        now.orElse(""),
                        recordSource(key, day),
                        day.toLocalDate().toString());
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
                .filter(row -> !input.deletable()
                        || !VaultRows.latest(vault.flags().get(input.source()), row.key(), at)
                                .map(VaultRows.Flag::value)
                                .orElse(false))
                .max(comparing((Row row) -> effective(input, row))
                        .thenComparing(Row::loaded)
                        .thenComparing(row -> row.key().equals(key))
                        .thenComparing(Row::key, Comparator.reverseOrder()));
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
