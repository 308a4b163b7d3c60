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

    PlainIdentityMap(RandomModel.IdMap settings) {
        this.settings = settings;
    }

    Map<String, Entry> entries() {
        return entries;
    }

    void update(VaultRows vault, LocalDateTime now) {
        Set<String> keys = new HashSet<>(entries.keySet());
        Map<String, Edge> follows = new HashMap<>();
        Comparator<Edge> newest = comparing(Edge::since).thenComparing(Edge::master, Comparator.reverseOrder());
        for (Match match : vault.matches()) {
            Optional<VaultRows.Flag> active = VaultRows.latest(vault.effectivity(), match.key(), LocalDateTime.MAX);
            if (active.map(VaultRows.Flag::value).orElse(true)) {
                keys.addAll(List.of(match.duplicate(), match.master()));
                Edge edge = new Edge(
                        match.duplicate(),
                        match.master(),
                        active.map(VaultRows.Flag::loaded).orElse(match.loaded()));
                follows.merge(match.duplicate(), edge, (one, other) -> newest.compare(one, other) > 0 ? one : other);
            }
        }
        keys.forEach(key -> breakCycle(key, follows));

        Map<String, Entry> next = new HashMap<>();
        for (String key : keys) {
            List<String> chain = chain(key, follows);
            String master = end(key, follows);
            Optional<String> nearest = chain.stream()
                    .filter(entries::containsKey)
                    .findFirst()
                    .map(each -> entries.get(each).durable());
            Optional<String> earliest = entries.keySet().stream()
                    .filter(each -> end(each, follows).equals(master))
                    .map(entries::get)
                    .min(comparing(Entry::assigned).thenComparing(Entry::durable))
                    .map(Entry::durable);
            String durable = settings.frozen() ? nearest.or(() -> earliest).orElse(master) : master;
            next.put(
                    key,
                    new Entry(
                            durable,
                            master,
                            from(key, vault),
                            entries.containsKey(key) ? entries.get(key).assigned() : now));
        }
        entries = next;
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
