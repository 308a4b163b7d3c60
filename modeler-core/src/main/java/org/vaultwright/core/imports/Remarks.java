package org.vaultwright.core.imports;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Collects an import's remarks. Objects of one origin of which the same is said share a remark. */
public final class Remarks {
    private record Saying(String origin, String text) {}

    private final Map<Saying, Set<String>> said;
    private final String origin;

    public Remarks() {
        this(new LinkedHashMap<>(), "");
    }

    private Remarks(Map<Saying, Set<String>> said, String origin) {
        this.said = said;
        this.origin = origin;
    }

    /** The same collection, for remarks on this file or schema. */
    public Remarks on(String other) {
        return new Remarks(said, other);
    }

    public void add(String text) {
        objects(text);
    }

    public void add(Object object, String text) {
        objects(text).add(object.toString());
    }

    public List<Imported.Remark> list() {
        return said.entrySet().stream()
                .map(entry -> new Imported.Remark(
                        entry.getKey().origin(),
                        List.copyOf(entry.getValue()),
                        entry.getKey().text()))
                .toList();
    }

    private Set<String> objects(String text) {
        return said.computeIfAbsent(new Saying(origin, text), saying -> new LinkedHashSet<>());
    }
}
