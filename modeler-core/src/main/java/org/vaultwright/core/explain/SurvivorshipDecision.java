package org.vaultwright.core.explain;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Name;

/**
 * How one target got its value at one moment.
 *
 * @param claims one for each mapping, in rank order
 */
public record SurvivorshipDecision(Name target, @Nullable String value, List<OfferedValue> claims) {
    /** None where no input had a value to give. */
    public Optional<OfferedValue> winner() {
        return claims.stream()
                .filter(claim -> claim.outcome() == OfferedValue.Outcome.WON)
                .findFirst();
    }

    /** The reasons in words: those of the inputs that were passed over, the winner's, then the others'. */
    public String sentence() {
        return claims.stream()
                .sorted(comparing(SurvivorshipDecision::placeInSentence))
                .map(claim -> claim.label() + " " + reason(claim) + ".")
                .collect(joining(" "));
    }

    /** What completes a sentence about one of the claims. */
    public String reason(OfferedValue claim) {
        return switch (claim.outcome()) {
            case WON -> victory(claim);
            case NULL -> "is NULL, so the next input is asked";
            case NO_ROW_YET -> "has no row yet";
            case OUTSIDE_WINDOW -> "has no row inside its window";
            case UNMAPPED -> "has only rows that the identity map leaves out";
            case DELETED -> "marks the key deleted";
            case CLOSED_WINDOW -> "is outside its window, so an input with an open window comes first";
            case RANK -> "comes later by rank";
            case OLDER -> "has an older row";
            case LISTED_LATER -> "has a row just as new, but is listed later";
        };
    }

    private String victory(OfferedValue claim) {
        if (claims.size() == 1) {
            return "is the only input mapped to it";
        }
        if (claim.value() == null) {
            return "is NULL, and its mapping lets a NULL win";
        }
        return claim.rank() == null ? "has the newest value" : "is the first with a value";
    }

    private static int placeInSentence(OfferedValue claim) {
        if (claim.outcome() == OfferedValue.Outcome.WON) {
            return 1;
        }
        return claim.outcome().wasBeaten() ? 2 : 0;
    }
}
