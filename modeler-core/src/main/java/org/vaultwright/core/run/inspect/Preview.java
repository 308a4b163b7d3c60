package org.vaultwright.core.run.inspect;

import java.util.List;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.resolved.ResolvedProject;

/**
 * What an update would run.
 *
 * @param findings warnings only
 * @param assumesEmpty whether it was planned without a look at a database, as if that held nothing
 */
public record Preview(PlanRequest request, Plan plan, List<Finding> findings, boolean assumesEmpty) {
    public ResolvedProject project() {
        return request.project();
    }
}
