package org.vaultwright.core.model.value;

import org.jspecify.annotations.Nullable;

/** An item of {@code via}: a link, or {@code link.end} where the path could leave it by several ends. */
public record PathStep(Name link, @Nullable Name end) {
    public static PathStep of(Name text) {
        return ColumnRef.parse(text.text())
                .map(named -> new PathStep(named.table(), named.column()))
                .orElseGet(() -> new PathStep(text, null));
    }

    /** As a file spells it. */
    public Name text() {
        return end == null ? link : link.plus("." + end);
    }
}
