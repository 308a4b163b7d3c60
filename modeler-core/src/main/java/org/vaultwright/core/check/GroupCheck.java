package org.vaultwright.core.check;

import java.util.function.Consumer;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.project.ModelGroup;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.ModelPaths;
import org.vaultwright.core.resolved.ResolvedProject;

/** A group lists model files that exist. */
final class GroupCheck implements Check<ResolvedProject> {
    @Override
    public void examine(ResolvedProject resolved, Consumer<Finding> found) {
        Project project = resolved.project();
        for (ModelGroup group : project.settings().groups()) {
            for (String file : group.models()) {
                if (ModelPaths.from(Project.SETTINGS_FILE, file)
                        .filter(path -> project.model(path).isPresent()
                                || project.unreadable().contains(path))
                        .isEmpty()) {
                    Place place = Place.of(Project.SETTINGS_FILE)
                            .at("groups")
                            .at(group.name())
                            .at(group.models().indexOf(file));
                    found.accept(Finding.error(
                            "PR006",
                            place,
                            "The group %s lists %s, and the project has no such model. Correct the path or remove it.",
                            group.name(),
                            file));
                }
            }
        }
    }
}
