package org.vaultwright.core.file;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.file.YamlContent.Entries;
import org.vaultwright.core.file.YamlContent.Entry;
import org.vaultwright.core.file.YamlContent.Items;
import org.vaultwright.core.model.value.Name;

/**
 * What becomes of the items of one written collection: which stay, move, change, go and come.
 *
 * @param written the items as they stand, a sequence's without keys
 * @param wanted the items to be, in order
 * @param areSettings a setting that goes leaves its comments behind; an object takes its own along
 */
record ItemChanges(List<YamlTree.Spot> written, List<Change> wanted, boolean areSettings) {
    static final int NEW = -1;

    /**
     * @param from its position among the written items, or {@link #NEW}
     * @param before null for a default
     * @param after null for a default that the author spelled out, which stays
     */
    record Change(
            int from,
            @Nullable String key,
            @Nullable YamlContent before,
            @Nullable YamlContent after) {}

    /** Empty if the node can't say the new content in its present form. */
    static Optional<ItemChanges> of(YamlNode node, @Nullable YamlContent before, YamlContent after) {
        if (node instanceof YamlNode.Sequence sequence
                && before != null
                && before.shortest() instanceof Items old
                && after.shortest() instanceof Items wanted) {
            List<YamlTree.Spot> written = sequence.items().stream()
                    .map(item -> new YamlTree.Spot(null, item))
                    .toList();
            int[] from = align(old.items(), wanted.items());
            return usable(
                    written,
                    IntStream.range(0, from.length)
                            .mapToObj(at -> new Change(
                                    from[at],
                                    null,
                                    from[at] == NEW ? null : old.items().get(from[at]),
                                    wanted.items().get(at)))
                            .toList(),
                    false);
        }
        if (node instanceof YamlNode.Pairs pairs
                && after instanceof Entries wanted
                && pairs.written().stream().noneMatch(YamlNode.Pair::isMerge)) {
            List<YamlTree.Spot> written = pairs.written().stream()
                    .map(pair -> new YamlTree.Spot(pair.key(), pair.value()))
                    .toList();
            Entries old = before instanceof Entries entries ? entries : Entries.NONE;
            return usable(
                    written,
                    wanted.areNames() ? names(old.entries(), wanted.entries()) : settings(pairs.written(), old, wanted),
                    !wanted.areNames());
        }
        return Optional.empty();
    }

    private static Optional<ItemChanges> usable(List<YamlTree.Spot> written, List<Change> wanted, boolean areSettings) {
        return written.isEmpty() || wanted.isEmpty()
                ? Optional.empty()
                : Optional.of(new ItemChanges(written, wanted, areSettings));
    }

    /** Whether each written item stays. */
    boolean[] staying() {
        boolean[] stays = new boolean[written.size()];
        wanted.stream().filter(change -> change.from() != NEW).forEach(change -> stays[change.from()] = true);
        return stays;
    }

    private static List<Change> names(List<Entry> old, List<Entry> wanted) {
        int[] from = align(
                old.stream().map(entry -> Name.of(entry.key())).toList(),
                wanted.stream().map(entry -> Name.of(entry.key())).toList());
        return IntStream.range(0, from.length)
                .mapToObj(at -> new Change(
                        from[at],
                        wanted.get(at).key(),
                        from[at] == NEW ? null : old.get(from[at]).value(),
                        wanted.get(at).value()))
                .toList();
    }

    /** Settings keep the author's order, and a new one follows the one that comes before it in its record. */
    private static List<Change> settings(List<YamlNode.Pair> written, Entries old, Entries wanted) {
        List<Change> changes = new ArrayList<>();
        for (int at = 0; at < written.size(); at++) {
            String key = written.get(at).key().text();
            if (wanted.get(key) != null || old.get(key) == null) {
                changes.add(new Change(at, key, old.get(key), wanted.get(key)));
            }
        }
        int next = 0;
        for (Entry entry : wanted.entries()) {
            int present = changes.stream().map(Change::key).toList().indexOf(entry.key());
            if (present < 0) {
                changes.add(next, new Change(NEW, entry.key(), null, entry.value()));
            }
            next = (present < 0 ? next : present) + 1;
        }
        return changes;
    }

    /** For each wanted item, the old one that equals it, or else the one whose place it takes: that is a rename or an edit. */
    private static <T> int[] align(List<T> old, List<T> wanted) {
        Map<T, Deque<Integer>> unclaimed = new HashMap<>();
        for (int at = 0; at < old.size(); at++) {
            unclaimed.computeIfAbsent(old.get(at), item -> new ArrayDeque<>()).add(at);
        }
        int[] from = new int[wanted.size()];
        boolean[] claimed = new boolean[old.size()];
        for (int at = 0; at < from.length; at++) {
            Deque<Integer> equal = unclaimed.get(wanted.get(at));
            from[at] = equal == null || equal.isEmpty() ? NEW : equal.remove();
            if (from[at] != NEW) {
                claimed[from[at]] = true;
            }
        }
        int next = 0;
        for (int at = 0; at < from.length; at++) {
            if (from[at] == NEW && next < claimed.length && !claimed[next]) {
                from[at] = next;
                claimed[next] = true;
            }
            next = from[at] == NEW ? next : from[at] + 1;
        }
        return from;
    }
}
