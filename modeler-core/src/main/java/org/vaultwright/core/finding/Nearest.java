package org.vaultwright.core.finding;

import static java.util.Comparator.comparing;

import java.util.Collection;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.vaultwright.core.model.Name;

/** Finds what a mistyped name was meant to be. */
public final class Nearest {
    private Nearest() {}

    /** The known name that is fewest edits away, if it is near enough to be a slip. */
    public static Optional<Name> to(Name typed, Collection<Name> known) {
        LevenshteinDistance slip =
                new LevenshteinDistance(Math.max(1, typed.folded().length() / 3));
        return known.stream()
                .filter(name -> slip.apply(typed.folded(), name.folded()) >= 0)
                .min(comparing(name -> slip.apply(typed.folded(), name.folded())));
    }
}
