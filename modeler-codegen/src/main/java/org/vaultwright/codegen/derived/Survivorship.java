package org.vaultwright.codegen.derived;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.vaultwright.core.model.Mapping;
import org.vaultwright.core.resolved.Timeline.Candidate;
import org.vaultwright.core.resolved.Timeline.Target;

/** Which of a target's candidates wins at a moment. Its value and its explanation are one choice. */
record Survivorship(TimelineColumns columns, Target target) {
    String value() {
        return target.isShared()
                ? choice(candidate -> columns.offer(target, candidate))
                : columns.offer(target, target.candidates().get(0));
    }

    /** The winner's place among the candidates, from 1; NULL where there is none. */
    String winner() {
        return choice(candidate -> String.valueOf(TimelineColumns.position(target, candidate)));
    }

    /** Those whose window is open are asked first, and then the others. */
    private String choice(Function<Candidate, String> result) {
        List<Candidate> windowed = target.candidates().stream()
                .filter(candidate -> candidate.input().system() != null)
                .toList();
        return Stream.concat(
                        round(target.candidates(), this::claimsWhileOpen, result),
                        round(windowed, this::claims, result))
                .collect(joining("\n     ", "case ", " end"));
    }

    private Stream<String> round(
            List<Candidate> candidates, Function<Candidate, String> claims, Function<Candidate, String> result) {
        return IntStream.range(0, candidates.size()).mapToObj(index -> {
            Candidate candidate = candidates.get(index);
            List<Candidate> rivals = target.isRanked() ? List.of() : candidates.subList(index + 1, candidates.size());
            return "when " + claims.apply(candidate)
                    + rivals.stream()
                            .map(rival -> "\n       and not (" + claims.apply(rival) + " and "
                                    + columns.since(rival.input()) + " > " + columns.since(candidate.input()) + ")")
                            .collect(joining())
                    + " then " + result.apply(candidate);
        });
    }

    private String claimsWhileOpen(Candidate candidate) {
        return candidate.input().system() == null
                ? claims(candidate)
                : columns.isOpen(candidate.input()) + " and " + claims(candidate);
    }

    private String claims(Candidate candidate) {
        boolean nullCounts = candidate.nulls() == Mapping.Nulls.APPLY || !target.isShared();
        return (nullCounts ? columns.since(candidate.input()) : columns.offer(target, candidate)) + " is not null";
    }
}
