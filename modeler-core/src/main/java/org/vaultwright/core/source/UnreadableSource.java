package org.vaultwright.core.source;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.Name;

/** A source can't be read as it is defined. The message names the cause, the place and what to do. */
final class UnreadableSource extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<Finding> findings;
    private final transient List<Name> columnsSeen;

    UnreadableSource(Finding finding) {
        this(List.of(finding), List.of());
    }

    UnreadableSource(List<Finding> findings, List<Name> columnsSeen) {
        super(findings.stream().map(Finding::message).collect(joining("\n")));
        this.findings = findings;
        this.columnsSeen = columnsSeen;
    }

    List<Finding> findings() {
        return findings;
    }

    /** The source's columns, if the look at it got that far. */
    List<Name> columnsSeen() {
        return columnsSeen;
    }
}
