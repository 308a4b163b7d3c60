package org.vaultwright.core.example;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.value.Name;

/**
 * How an example went.
 *
 * @param error why it couldn't be run; empty if it was
 * @param missing the rows that are expected and aren't there, in the {@code columns}
 */
public record ExampleResult(
        Place place,
        String error,
        List<Name> columns,
        List<List<@Nullable String>> missing,
        List<List<@Nullable String>> unexpected) {
    private static final int ROWS_IN_A_FINDING = 3;

    static ExampleResult broken(Place place, String error) {
        return new ExampleResult(place, error, List.of(), List.of(), List.of());
    }

    public Name name() {
        return place.object().orElseThrow();
    }

    public boolean passed() {
        return error.isEmpty() && missing.isEmpty() && unexpected.isEmpty();
    }

    /** Empty if it passed. */
    public Optional<Finding> finding() {
        return Optional.of(Finding.warning(
                        "MO031",
                        place,
                        "The example %s fails.%s%s%s",
                        name(),
                        error.isEmpty() ? "" : " " + error,
                        listed("Missing", missing),
                        listed("Unexpected", unexpected)))
                .filter(finding -> !passed());
    }

    private String listed(String word, List<List<@Nullable String>> rows) {
        return rows.isEmpty()
                ? ""
                : rows.stream()
                        .limit(ROWS_IN_A_FINDING)
                        .map(row -> IntStream.range(0, columns.size())
                                .mapToObj(
                                        index -> columns.get(index) + ": " + requireNonNullElse(row.get(index), "NULL"))
                                .collect(joining(", ", "{", "}")))
                        .collect(joining(
                                ", ", " " + word + ": ", rows.size() > ROWS_IN_A_FINDING ? " and others." : "."));
    }
}
