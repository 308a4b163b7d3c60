package org.vaultwright.app.designer.gesture;

import static java.util.Comparator.comparing;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.model.BusinessModel;
import org.vaultwright.core.model.DimensionalModel;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.ModelPaths;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** The first content of a model file. */
public final class NewModels {
    private NewModels() {}

    /** The project's path for a name as it was typed, with or without its extension. */
    public static Path pathOf(String typed, Layer layer) {
        String name = typed.strip();
        boolean hasExtension = name.toLowerCase(Locale.ROOT).endsWith(layer.extension());
        return ModelPaths.from(Project.SETTINGS_FILE, hasExtension ? name : name + layer.extension())
                .filter(path -> !name.isEmpty())
                .orElseThrow(() -> new RefusedEdit("Give the file a name, such as sales" + layer.extension() + "."));
    }

    /** The models that one of this layer can read, the nearest layer first. */
    public static List<Path> readable(Project project, Layer layer) {
        return project.files().stream()
                .filter(file -> file.model().layer().compareTo(layer) < 0)
                .sorted(comparing(file -> file.model().layer(), Comparator.reverseOrder()))
                .map(Project.ModelFile::path)
                .toList();
    }

    public static Project add(Project project, Path file, Layer layer, Optional<Path> reads) {
        if (Stream.concat(project.files().stream().map(Project.ModelFile::path), project.unreadable().stream())
                .anyMatch(path -> path.toString().equalsIgnoreCase(file.toString()))) {
            throw new RefusedEdit(file + " exists already. Choose another name.");
        }
        String read = reads.map(path -> ModelPaths.between(file, path)).orElse("");
        Model model = switch (layer) {
            case VAULT -> VaultModel.BLANK.withConnection(connection(project, "dv"));
            case BUSINESS ->
                BusinessModel.BLANK
                        .withVault(read.isEmpty() ? List.of() : List.of(read))
                        .withConnection(connection(project, "bv"));
            case DIMENSIONAL ->
                reads.flatMap(Layer::of).equals(Optional.of(Layer.VAULT))
                        ? DimensionalModel.BLANK.withVault(read)
                        : DimensionalModel.BLANK.withBusinessVault(read);
        };
        return project.withModel(file, model);
    }

    private static @Nullable Name connection(Project project, String usual) {
        List<Name> names = Named.names(project.settings().connections());
        return names.contains(Name.of(usual))
                ? Name.of(usual)
                : names.stream().findFirst().orElse(null);
    }
}
