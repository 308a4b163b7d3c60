package org.vaultwright.core.edit;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.vaultwright.core.check.ModelChecks;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.resolver.ProjectResolver;

/** Lets the resolver and the checks judge an edit. */
final class Soundness {
    private Soundness() {}

    static ResolvedProject resolved(Project project) {
        return ProjectResolver.resolve(
                project, new RunContext(Path.of("").toAbsolutePath(), null, Map.of("DESK_PASSWORD", "-"), Map.of()));
    }

    static List<String> errors(Project project) {
        return ModelChecks.of(resolved(project)).stream()
                .filter(Finding::isError)
                .map(Finding::message)
                .toList();
    }
}
