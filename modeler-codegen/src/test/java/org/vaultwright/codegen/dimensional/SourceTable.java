package org.vaultwright.codegen.dimensional;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A table of a source system that a test changes at random, and delivers whole or as a feed of changes. */
final class SourceTable {
    private final String header;
    private final Map<String, List<String>> live = new TreeMap<>();
    private final Map<String, List<String>> deleted = new TreeMap<>();
    private Set<List<String>> delivered = Set.of();
    private final int identifying;

    /** A feed reports a row as deleted when no row has its first {@code identifying} values any more. */
    SourceTable(String header, int identifying) {
        this.header = header;
        this.identifying = identifying;
    }

    /** By their primary keys. */
    Map<String, List<String>> rows() {
        return live;
    }

    void put(String key, String... row) {
        live.put(key, List.of(row));
        deleted.remove(key);
    }

    /** Deletes some rows, and brings some of the deleted ones back as they were. */
    void deleteAndRestore(SplittableRandom random) {
        List<String> returning =
                deleted.keySet().stream().filter(key -> random.nextInt(3) == 0).toList();
        List.copyOf(live.keySet()).stream()
                .filter(key -> random.nextInt(7) == 0)
                .forEach(key -> deleted.put(key, live.remove(key)));
        returning.forEach(key -> live.put(key, deleted.remove(key)));
    }

    String whole() {
        return csv(live.values().stream().map(row -> line(row, "U")));
    }

    /** What has changed since this was last asked. */
    String changes() {
        Set<List<String>> before = delivered;
        delivered = Set.copyOf(live.values());
        Set<List<String>> present =
                delivered.stream().map(row -> row.subList(0, identifying)).collect(toSet());
        return csv(Stream.concat(
                delivered.stream().filter(not(before::contains)).map(row -> line(row, "U")),
                before.stream()
                        .filter(row -> !present.contains(row.subList(0, identifying)))
                        .map(row -> line(row, "D"))));
    }

    private static String line(List<String> row, String operation) {
        return String.join(",", row) + "," + operation + "\n";
    }

    private String csv(Stream<String> lines) {
        return header + ",op\n" + lines.sorted().collect(joining());
    }
}
