package org.vaultwright.app.designer.window;

import java.util.List;
import java.util.function.UnaryOperator;
import org.vaultwright.app.designer.gesture.CardDrafts;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.project.Environment;
import org.vaultwright.core.model.project.ModelGroup;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.project.ProjectSettings;
import org.vaultwright.core.model.value.ModelPaths;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.run.Connectors;

/** Adds to the project's settings, and selects what it added for the inspector to fill in. */
record SettingsEdits(ProjectSession session) {
    void addConnection() {
        Name name = fresh("database", session.project().settings().connections());
        ConnectionSettings added = ConnectionSettings.BLANK
                .withName(name)
                .withEngine(Connectors.DEFAULT.engine().text());
        add(
                "Add connection",
                "connections",
                name,
                settings -> settings.withConnections(CardDrafts.plus(settings.connections(), added)));
    }

    void addEnvironment() {
        Name name = fresh("production", session.project().settings().environments());
        add(
                "Add environment",
                "environments",
                name,
                settings -> settings.withEnvironments(
                        CardDrafts.plus(settings.environments(), Environment.BLANK.withName(name))));
    }

    void addGroup() {
        Name name = fresh("group", session.project().settings().groups());
        List<String> models = ModelTabs.filesOf(session).stream()
                .filter(path -> Layer.of(path).isPresent())
                .map(path -> ModelPaths.between(Project.SETTINGS_FILE, path))
                .toList();
        add(
                "Add group",
                "groups",
                name,
                settings -> settings.withGroups(CardDrafts.plus(settings.groups(), new ModelGroup(name, "", models))));
    }

    private void add(String label, String section, Name name, UnaryOperator<ProjectSettings> change) {
        session.attempt(() -> {
            session.edit(label, project -> project.withSettings(change.apply(project.settings())));
            session.reveal(Place.of(Project.SETTINGS_FILE).at(section).at(name));
        });
    }

    private static Name fresh(String wanted, List<? extends Named> others) {
        return CardDrafts.fresh(wanted, Named.names(others)::contains);
    }
}
