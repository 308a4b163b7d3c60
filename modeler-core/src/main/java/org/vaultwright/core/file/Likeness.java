package org.vaultwright.core.file;

import static java.util.Comparator.comparing;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.vaultwright.core.model.Name;

/** Ranks texts by how few edits part them. */
final class Likeness {
    private Likeness() {}

    static <T> Optional<T> closest(String text, List<T> candidates, Function<T, String> spelling) {
        LevenshteinDistance edits = LevenshteinDistance.getDefaultInstance();
        return candidates.stream()
                .min(comparing(each -> edits.apply(
                        Name.of(text).folded(), Name.of(spelling.apply(each)).folded())));
    }
}
