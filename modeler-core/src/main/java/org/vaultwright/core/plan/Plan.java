package org.vaultwright.core.plan;

import java.nio.file.Path;
import java.util.List;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.Name;

/** Everything that a run will do, as plain data. The preview shows it and the update runs it. */
public record Plan(List<ModelPlan> models) {
    /** Names the embedded engine that reads files for a vault on a server. */
    public static final Name FILE_READER = Name.of("vw_files");

    /**
     * The steps of one model. Models run one after another, and one is skipped if a model that it
     * reads has failed.
     *
     * @param findings what the planner has against the model on its database as that is
     */
    public record ModelPlan(Path file, List<Path> reads, List<Step> steps, List<Finding> findings) {}

    public List<Finding> findings() {
        return models.stream().flatMap(model -> model.findings().stream()).toList();
    }

    public List<Step> steps() {
        return models.stream().flatMap(model -> model.steps().stream()).toList();
    }
}
