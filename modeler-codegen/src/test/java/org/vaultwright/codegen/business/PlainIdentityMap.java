package org.vaultwright.codegen.business;

import static java.util.Comparator.comparing;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.codegen.business.VaultRows.Match;

/** The rules of an identity map, key by key. */
final class PlainIdentityMap {
    record Entry(String durable, String master, LocalDateTime from, LocalDateTime assigned) {}

    private record Edge(String duplicate, String master, LocalDateTime since) {}

    private final RandomModel.IdMap settings;
    private Map<String, Entry> entries = Map.of();

    /** The durable keys that each key has lost, the first first. */
    private final Map<String, List<String>> lost = new HashMap<>();

    PlainIdentityMap(RandomModel.IdMap settings) {
        this.settings = settings;
    }

    Map<String, Entry> entries() {
        return entries;
    }

    void update(VaultRows vault, LocalDateTime now) {
        Set<String> keys = new HashSet<>(entries.keySet());
        Map<String, Edge> follows = new HashMap<>();
        Map<String, Set<String>> connected = new HashMap<>();
        Comparator<Edge> newest = comparing(Edge::since).thenComparing(Edge::master, Comparator.reverseOrder());
        for (Match match : vault.matches()) {
            Optional<VaultRows.Flag> active = VaultRows.latest(vault.effectivity(), match.key(), LocalDateTime.MAX);
            if (active.map(VaultRows.Flag::value).orElse(true)) {
                keys.addAll(List.of(match.duplicate(), match.master()));
                Set<String> both = new HashSet<>(connected.getOrDefault(match.duplicate(), Set.of(match.duplicate())));
                both.addAll(connected.getOrDefault(match.master(), Set.of(match.master())));
                both.forEach(key -> connected.put(key, both));
                Edge edge = new Edge(
                        match.duplicate(),
                        match.master(),
                        active.map(VaultRows.Flag::loaded).orElse(match.loaded()));
                follows.merge(match.duplicate(), edge, (one, other) -> newest.compare(one, other) > 0 ? one : other);
            }
        }
        keys.forEach(key -> breakCycle(key, follows));

        Map<String, Entry> held = held(connected);
        Map<String, Entry> next = new HashMap<>();
        for (String key : keys) {
            List<String> chain = chain(key, follows);
            String master = end(key, follows);
            Optional<String> nearest = chain.stream()
                    .filter(held::containsKey)
                    .findFirst()
                    .map(each -> held.get(each).durable());
            Optional<String> earliest = held.keySet().stream()
                    .filter(each -> end(each, follows).equals(master))
                    .map(held::get)
                    .min(comparing(Entry::assigned).thenComparing(Entry::durable))
                    .map(Entry::durable);
            String durable = settings.frozen() ? nearest.or(() -> earliest).orElse(master) : master;
            Entry before = entries.get(key);
            boolean stays =
                    before != null && (!settings.frozen() || before.durable().equals(durable));
            next.put(key, new Entry(durable, master, from(key, vault), stays ? before.assigned() : now));
        }
        entries = next;
        lost.values()
                .forEach(durables ->
                        durables.replaceAll(durable -> next.get(durable).durable()));
    }

    /** The keys that keep their durable keys, or take lost ones back. The others' losses are noted. */
    private Map<String, Entry> held(Map<String, Set<String>> connected) {
        Map<String, String> holds = new HashMap<>();
        entries.forEach((key, entry) -> {
            Set<String> reach = connected.getOrDefault(key, Set.of(key));
            List<String> former = lost.computeIfAbsent(key, unknown -> new ArrayList<>());
            Stream.concat(former.stream(), Stream.of(entry.durable()))
                    .filter(reach::contains)
                    .findFirst()
                    .ifPresent(durable -> holds.put(key, durable));
            former.removeIf(reach::contains);
            if (settings.frozen() && !reach.contains(entry.durable())) {
                former.add(entry.durable());
            }
        });
        Map<String, Entry> held = new HashMap<>();
        for (String key : holds.keySet()) {
            String durable = key;
            while (settings.frozen() && !holds.get(durable).equals(durable)) {
                durable = holds.get(durable);
            }
            Entry entry = entries.get(key);
            held.put(key, new Entry(durable, entry.master(), entry.from(), entry.assigned()));
        }
        return held;
    }

    private LocalDateTime from(String key, VaultRows vault) {
        if (settings.since().equals("always")) {
            return LocalDateTime.of(1900, 1, 1, 0, 0);
        }
        return vault.matches().stream()
                .filter(match -> match.duplicate().equals(key) || match.master().equals(key))
                .flatMap(match -> {
                    List<LocalDateTime> stated = vault.since().stream()
                            .filter(since -> since.key().equals(match.key())
                                    && !settings.since().equals("load-date"))
                            .map(since -> since.value().orElse(match.loaded()))
                            .toList();
                    return stated.isEmpty() ? Stream.of(match.loaded()) : stated.stream();
                })
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    private static void breakCycle(String key, Map<String, Edge> follows) {
        List<String> chain = chain(key, follows);
        Edge back = follows.get(chain.get(chain.size() - 1));
        if (back != null) {
            Edge oldest = chain.subList(chain.indexOf(back.master()), chain.size()).stream()
                    .map(follows::get)
                    .min(comparing(Edge::since).thenComparing(Edge::duplicate))
                    .orElseThrow();
            follows.remove(oldest.duplicate());
        }
    }

    private static String end(String key, Map<String, Edge> follows) {
        List<String> chain = chain(key, follows);
        return chain.get(chain.size() - 1);
    }

    private static List<String> chain(String key, Map<String, Edge> follows) {
        List<String> chain = new ArrayList<>(List.of(key));
        for (Edge edge = follows.get(key);
                edge != null && !chain.contains(edge.master());
                edge = follows.get(edge.master())) {
            chain.add(edge.master());
        }
        return chain;
    }
}
