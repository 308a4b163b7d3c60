package org.vaultwright.core.finding;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.vaultwright.core.model.value.Name;

/** Finds what a mistyped name was meant to be. */
public final class NearestName {
    private NearestName() {}

    /** The known name that is fewest edits away, if it is near enough to be a slip. */
    public static Optional<Name> to(Name typed, Collection<Name> known) {
        LevenshteinDistance slip =
                new LevenshteinDistance(Math.max(1, typed.folded().length() / 3));
        return known.stream()
                .filter(name -> slip.apply(typed.folded(), name.folded()) >= 0)
                .min(comparing(name -> slip.apply(typed.folded(), name.folded())));
    }

    /** The candidate whose spelling is fewest edits away, however many those are. */
    public static <T> Optional<T> among(String text, List<T> candidates, Function<T, String> spelling) {
        LevenshteinDistance edits = LevenshteinDistance.getDefaultInstance();
        return candidates.stream()
                .min(comparing(each -> edits.apply(
                        Name.of(text).folded(), Name.of(spelling.apply(each)).folded())));
    }

    /** A sentence that offers the nearest name, or else the first few. Empty if none is known. */
    public static Optional<String> hint(Name typed, List<Name> known, int mostListed) {
        if (known.isEmpty()) {
            return Optional.empty();
        }
        String choices = known.stream()
                .limit(mostListed)
                .map(Name::text)
                .collect(joining(", ", "Choose from ", known.size() > mostListed ? " and others." : "."));
        return Optional.of(
                to(typed, known).map(near -> "Did you mean " + near + "?").orElse(choices));
    }
}
