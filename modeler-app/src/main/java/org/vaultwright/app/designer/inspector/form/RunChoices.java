package org.vaultwright.app.designer.inspector.form;

import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.ModelPaths;
import org.vaultwright.core.run.Connector;
import org.vaultwright.core.run.Connectors;

/** The lists from which an update, a plan or an export takes its models and its engine. */
public final class RunChoices {
    private RunChoices() {}

    /** A group or a model file, or with neither all models. */
    public static ComboBox<Optional<String>> target(String id, Project project) {
        return optional(
                DropDowns.of(id, "Models", target -> target.orElse("All models")),
                Stream.concat(
                        project.settings().groups().stream()
                                .map(group -> group.name().text()),
                        project.files().stream().map(file -> ModelPaths.between(Project.SETTINGS_FILE, file.path()))));
    }

    /** An engine, or under the words {@code own} those of the connections. */
    public static ComboBox<Optional<Connector>> engine(String id, String own) {
        return optional(
                DropDowns.of(
                        id, "Engine", engine -> engine.map(Connector::label).orElse(own)),
                Connectors.all().stream());
    }

    private static <T> ComboBox<Optional<T>> optional(ComboBox<Optional<T>> box, Stream<T> choices) {
        box.getItems().add(Optional.empty());
        choices.map(Optional::of).forEach(box.getItems()::add);
        box.setValue(Optional.empty());
        return box;
    }
}
