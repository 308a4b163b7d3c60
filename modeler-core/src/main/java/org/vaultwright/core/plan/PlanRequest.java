package org.vaultwright.core.plan;

import java.util.List;
import org.vaultwright.core.model.Moment;
import org.vaultwright.core.resolve.ResolvedModel;
import org.vaultwright.core.resolve.ResolvedProject;

/**
 * All that a plan depends on.
 *
 * @param targets free of errors, in the order in which they run
 */
public record PlanRequest(
        ResolvedProject project,
        List<ResolvedModel> targets,
        UpdateOptions options,
        Moment runTime,
        Inspection inspection) {}
