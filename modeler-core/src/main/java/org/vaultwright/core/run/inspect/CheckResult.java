package org.vaultwright.core.run.inspect;

import java.util.List;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.resolved.ResolvedProject;

/** {@code project} knows the columns that were found in the sources and in the stored tables. */
public record CheckResult(ResolvedProject project, List<Finding> findings) {
    public boolean hasErrors() {
        return findings.stream().anyMatch(Finding::isError);
    }
}
