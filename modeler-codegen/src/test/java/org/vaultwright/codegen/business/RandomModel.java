package org.vaultwright.codegen.business;

import static java.util.stream.Collectors.joining;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A Business Vault drawn at random, over the vault of {@link RandomDeliveries}. */
record RandomModel(List<Window> windows, List<IdMap> maps, List<History> tables, List<Snapshots> pits) {
    static final List<String> SOURCES = List.of("a", "b", "c");

    record Window(String system, LocalDateTime from, LocalDateTime to) {}

    record IdMap(String name, String since, String unmapped, boolean frozen) {}

    record In(String source, boolean functional, boolean windowed, boolean deletable) {}

    record Offer(In input, String column, boolean applies) {}

    /** Ranks follow the order of the offers. */
    record Goal(String name, boolean ranked, List<Offer> offers) {}

    record History(String name, List<In> inputs, List<Goal> targets, Optional<IdMap> map) {}

    record Snapshots(String name, boolean weekly, boolean atStart, int horizon) {}

    static RandomModel draw(Random random) {
        List<Window> windows = new ArrayList<>();
        for (String system : SOURCES) {
            int edge = random.nextInt(3);
            for (int count = 1 + random.nextInt(2); count > 0; count--) {
                int end = edge + 2 + random.nextInt(6);
                windows.add(new Window(system, RandomDeliveries.day(edge), RandomDeliveries.day(end)));
                edge = end + random.nextInt(3);
            }
        }
        List<IdMap> maps = Stream.of("self", "quarantine", pick(random, List.of("self", "drop")))
                .map(policy -> new IdMap(
                        "idm_" + random.nextInt(1_000_000),
                        pick(random, List.of("always", "load-date", "sat_match.since")),
                        policy,
                        random.nextInt(3) > 0))
                .toList();
        List<History> tables = IntStream.range(0, 6)
                .mapToObj(number -> history(
                        "history_" + number,
                        number < 2 ? Optional.empty() : Optional.of(maps.get((number + 1) % 3)),
                        random))
                .toList();
        Snapshots pit = new Snapshots("pit", random.nextInt(3) == 0, random.nextBoolean(), random.nextInt(3));
        return new RandomModel(windows, maps, tables, List.of(pit));
    }

    private static History history(String name, Optional<IdMap> map, Random random) {
        List<String> sources = new ArrayList<>(SOURCES);
        Collections.shuffle(sources, random);
        List<In> inputs = sources.stream()
                .limit(pick(random, List.of(1, 2, 3, 3)))
                .map(source -> new In(source, random.nextInt(4) > 0, random.nextInt(3) == 0, random.nextBoolean()))
                .toList();
        List<Goal> targets = new ArrayList<>();
        for (String target : List.of("p", "q")) {
            List<Offer> offers = new ArrayList<>();
            inputs.forEach(input ->
                    List.of("x", "y").forEach(column -> offers.add(new Offer(input, column, random.nextInt(3) == 0))));
            Collections.shuffle(offers, random);
            targets.add(new Goal(
                    target,
                    random.nextBoolean(),
                    offers.stream().limit(1 + random.nextInt(4)).toList()));
        }
        return new History(name, inputs, targets, map);
    }

    static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    String calendar() {
        return windows.stream()
                .map(window -> "    - {system: %s, from: %s, to: %s}\n"
                        .formatted(
                                window.system(),
                                window.from().toLocalDate(),
                                window.to().toLocalDate()))
                .collect(joining("", "calendars:\n  cutover:\n", ""));
    }

    String yaml(String vault, String schema) {
        StringBuilder yaml = new StringBuilder(
                "format: 1\nvault: " + vault + "\nconnection: bv\nschema: " + schema + "\nidentityMaps:\n");
        maps.forEach(map -> yaml.append(
                "  %s: {hub: hub_c, link: sal, master: master_hk, duplicate: duplicate_hk, since: %s, unmapped: %s, frozen: %s}\n"
                        .formatted(map.name(), map.since(), map.unmapped(), map.frozen())));
        yaml.append("pits:\n");
        pits.forEach(pit -> yaml.append(
                "  %s: {parent: hub_c, satellites: [sat_a, sat_b], cadence: %s, anchor: %s, horizonDays: %s}\n"
                        .formatted(
                                pit.name(),
                                pit.weekly() ? "weekly" : "daily",
                                pit.atStart() ? "start" : "end",
                                pit.horizon())));
        yaml.append("scd2:\n");
        tables.forEach(table -> yaml.append(yaml(table)));
        return yaml.toString();
    }

    private static String yaml(History table) {
        StringBuilder yaml = new StringBuilder("  " + table.name() + ":\n    calendar: cutover\n");
        table.map().ifPresent(map -> yaml.append("    identityMap: " + map.name() + "\n"));
        yaml.append("    inputs:\n");
        for (In input : table.inputs()) {
            yaml.append("      sat_%1$s: {indicator: %1$s%2$s%3$s%4$s}\n"
                    .formatted(
                            input.source(),
                            input.functional() ? ", functionalTimestamp: changed" : "",
                            input.windowed() ? ", system: " + input.source() : "",
                            input.deletable() ? ", deletedBy: status_" + input.source() : ""));
        }
        yaml.append("    mappings:\n");
        for (Goal target : table.targets()) {
            for (Offer offer : target.offers()) {
                yaml.append("      - {target: %s, from: sat_%s.%s, nulls: %s%s}\n"
                        .formatted(
                                target.name(),
                                offer.input().source(),
                                offer.column(),
                                offer.applies() ? "apply" : "inherit",
                                target.ranked() ? ", rank: " + (target.offers().indexOf(offer) + 1) : ""));
            }
        }
        return yaml.toString();
    }
}
