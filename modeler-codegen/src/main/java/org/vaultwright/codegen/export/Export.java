package org.vaultwright.codegen.export;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The files of one export, and what its user must know of it. */
public final class Export {
    private final Map<String, String> files = new TreeMap<>();
    private final Set<String> notes = new LinkedHashSet<>();

    /** {@code path} is relative, with forward slashes. */
    public Export add(String path, String text) {
        if (files.put(path, text.stripTrailing() + "\n") != null) {
            throw new IllegalStateException(path + " is exported twice");
        }
        return this;
    }

    /** Names something that the export leaves out, or does in another way than an update. */
    public void note(String sentence) {
        notes.add(sentence);
    }

    public Map<String, String> files() {
        return Collections.unmodifiableMap(files);
    }

    /** The notes as a section of a README, or nothing. */
    public String notesAsList() {
        return notes.isEmpty() ? "" : notes.stream().collect(joining("\n- ", "\n## In this export\n\n- ", ""));
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }
}
