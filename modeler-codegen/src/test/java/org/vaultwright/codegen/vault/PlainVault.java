package org.vaultwright.codegen.vault;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.OpenEnd;

/** The rules of history, row by row and with no thought of speed. It is given one delivery at a time, in order. */
final class PlainVault {

    /** {@code n} orders the rows, and tells when one was updated. */
    record Row(String a, String b, int n, boolean deleted, String v) {
        String key() {
            return a + " | " + b;
        }

        LocalDateTime updatedAt() {
            return LocalDateTime.of(2023, 1, 1, 0, 0, 30).plusMinutes(n);
        }
    }

    private record Version(LocalDateTime at, boolean gone, boolean stated, String value) {}

    private final boolean ordered;
    private final boolean full;
    private final Map<String, Map<String, List<Version>>> tables = new HashMap<>();
    private final Set<Integer> read = new HashSet<>();

    PlainVault(boolean ordered, boolean full) {
        this.ordered = ordered;
        this.full = full;
    }

    /** A row whose {@code n} was read before is its key's latest, delivered again. */
    void load(LocalDateTime date, List<Row> delivery) {
        List<Row> rows = delivery.stream().sorted(comparing(Row::n)).toList();
        List<Row> live = rows.stream().filter(row -> !row.deleted()).toList();
        live.forEach(row -> change("standard", row.key(), date, row.v()));
        live.forEach(row -> add("tracking", row.key(), new Version(date, false, true, "")));
        live.stream()
                .collect(groupingBy(
                        Row::a,
                        Collectors.mapping(row -> row.b() + " | " + row.v(), Collectors.toCollection(TreeSet::new))))
                .forEach((a, set) -> change("multi", a, date, String.join(";", set)));
        List.copyOf(versions("multi").keySet()).stream()
                .filter(a -> live.stream().noneMatch(row -> row.a().equals(a)))
                .filter(a -> full || rows.stream().anyMatch(row -> row.a().equals(a)))
                .forEach(a -> end("multi", a, date));
        for (Row row :
                rows.stream().filter(row -> !ordered || !read.contains(row.n())).toList()) {
            if (!row.deleted()) {
                change("members", row.key(), date, row.v());
            } else if (last("members", row.key()) != null) {
                end("members", row.key(), date);
            }
        }
        presence("status", date, rows, row -> true);
        effectivity(date, rows, live);
        snapshots(date, rows);
        rows.forEach(row -> read.add(row.n()));
    }

    /** Key, load date, and the value or the flag of each version. */
    List<String> history(String table) {
        List<String> rows = new ArrayList<>();
        versions(table)
                .forEach((key, versions) -> versions.forEach(version -> {
                    String value = switch (table) {
                        case "status" -> String.valueOf(version.gone());
                        case "effectivity" -> String.valueOf(!version.gone());
                        default -> version.value();
                    };
                    rows.add(key + " | " + new Moment(version.at()) + " | " + value);
                }));
        return rows;
    }

    /** Key, start and end of each set, with each of its members. */
    List<String> sets() {
        return intervals("multi", false).stream()
                .flatMap(row -> {
                    String[] parts = row.split(" \\| ", 4);
                    return Stream.of(parts[3].split(";", -1))
                            .map(member -> String.join(" | ", parts[0], parts[1], parts[2], member));
                })
                .toList();
    }

    /** The same where each row changes one member. */
    List<String> setsOfMembers() {
        List<String> rows = new ArrayList<>();
        versions("members").forEach((member, own) -> {
            String a = member.substring(0, member.indexOf(" | "));
            TreeSet<LocalDateTime> moments = versions("members").entrySet().stream()
                    .filter(other -> other.getKey().startsWith(a + " | "))
                    .flatMap(other -> other.getValue().stream().map(Version::at))
                    .collect(Collectors.toCollection(TreeSet::new));
            moments.forEach(at -> own.stream()
                    .filter(version -> !version.at().isAfter(at))
                    .reduce((earlier, later) -> later)
                    .filter(version -> !version.gone())
                    .ifPresent(version -> rows.add("%s | %s | %s%s | %s"
                            .formatted(
                                    a,
                                    new Moment(at),
                                    at.equals(moments.last()) ? OpenEnd.DEFAULT : new Moment(moments.higher(at)),
                                    member.substring(a.length()),
                                    version.value()))));
        });
        return rows;
    }

    List<String> latest(String table) {
        return versions(table).keySet().stream()
                .map(key -> key + " | " + new Moment(last(table, key).at()) + " | "
                        + last(table, key).value())
                .toList();
    }

    /** Key, interval and value of each version; with {@code newRecords} also of the deletions, and the flag. */
    List<String> intervals(String table, boolean newRecords) {
        List<String> rows = new ArrayList<>();
        versions(table).forEach((key, versions) -> {
            for (int i = 0; i < versions.size(); i++) {
                Version version = versions.get(i);
                Object end =
                        i + 1 < versions.size() ? new Moment(versions.get(i + 1).at()) : OpenEnd.DEFAULT;
                if (newRecords || !version.gone()) {
                    rows.add("%s | %s | %s | %s%s"
                            .formatted(
                                    key,
                                    new Moment(version.at()),
                                    end,
                                    version.value(),
                                    newRecords ? " | " + version.gone() : ""));
                }
            }
        });
        return rows;
    }

    private void effectivity(LocalDateTime date, List<Row> rows, List<Row> live) {
        Predicate<Row> leads =
                row -> !ordered || live.stream().noneMatch(other -> other.a().equals(row.a()) && other.n() > row.n());
        presence("effectivity", date, rows, leads);
        for (String key : List.copyOf(versions("effectivity").keySet())) {
            List<Row> leading = live.stream()
                    .filter(leads)
                    .filter(row -> key.startsWith(row.a() + " |"))
                    .toList();
            if (!leading.isEmpty()
                    && leading.stream().noneMatch(row -> row.key().equals(key))) {
                end("effectivity", key, date);
            }
        }
    }

    private void presence(String table, LocalDateTime date, List<Row> rows, Predicate<Row> mayReturn) {
        for (Row row : rows) {
            Version last = last(table, row.key());
            boolean old = ordered && read.contains(row.n());
            if (last == null || (last.gone() != row.deleted() && (!old || (!last.stated() && mayReturn.test(row))))) {
                add(table, row.key(), new Version(date, row.deleted(), true, ""));
            }
        }
        endAllBut(table, date, rows);
    }

    private void snapshots(LocalDateTime date, List<Row> rows) {
        List<Row> highest = rows.stream()
                .filter(row -> !row.deleted()
                        && rows.stream().noneMatch(other -> other.key().equals(row.key()) && other.n() > row.n()))
                .toList();
        highest.forEach(row -> change("checked", row.key(), date, row.v()));
        endAllBut("checked", date, highest);
        List<Row> live = rows.stream().filter(row -> !row.deleted()).toList();
        for (Row row : live) {
            Version last = last("stamped", row.key());
            boolean returns = last != null && last.gone();
            if (returns || !read.contains(row.n())) {
                add("stamped", row.key(), new Version(returns ? date : row.updatedAt(), false, true, row.v()));
            }
        }
        endAllBut("stamped", date, live);
    }

    private void change(String table, String key, LocalDateTime date, String value) {
        Version last = last(table, key);
        if (last == null || last.gone() || !last.value().equals(value)) {
            add(table, key, new Version(date, false, true, value));
        }
    }

    private void endAllBut(String table, LocalDateTime date, List<Row> present) {
        for (String key : List.copyOf(versions(table).keySet())) {
            if (full && present.stream().noneMatch(row -> row.key().equals(key))) {
                end(table, key, date);
            }
        }
    }

    private void end(String table, String key, LocalDateTime date) {
        Version last = last(table, key);
        if (!last.gone()) {
            add(table, key, new Version(date, true, false, last.value()));
        }
    }

    private void add(String table, String key, Version version) {
        Version last = last(table, key);
        LocalDateTime at = last == null || version.at().isAfter(last.at())
                ? version.at()
                : last.at().plus(1, ChronoUnit.MICROS);
        versions(table)
                .computeIfAbsent(key, fresh -> new ArrayList<>())
                .add(new Version(at, version.gone(), version.stated(), version.value()));
    }

    private @Nullable Version last(String table, String key) {
        List<Version> versions = versions(table).get(key);
        return versions == null ? null : versions.get(versions.size() - 1);
    }

    private Map<String, List<Version>> versions(String table) {
        return tables.computeIfAbsent(table, fresh -> new HashMap<>());
    }
}
