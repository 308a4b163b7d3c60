package org.vaultwright.core.check;

import java.util.function.Consumer;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Finding;

/** One family of rules. */
@FunctionalInterface
interface Check<T> {
    void examine(T subject, Consumer<Finding> found);

    default Stream<Finding> on(T subject) {
        Stream.Builder<Finding> findings = Stream.builder();
        examine(subject, findings);
        return findings.build();
    }
}
