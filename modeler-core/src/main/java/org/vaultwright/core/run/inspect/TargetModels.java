package org.vaultwright.core.run.inspect;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.NearestName;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.project.ModelGraph;
import org.vaultwright.core.model.project.ModelGroup;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.ModelPaths;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.LoadSelection;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.run.Failure;

/**
 * The model files that a command is for.
 *
 * @param files layer by layer, and within a layer each after those that it uses
 * @param named those that were named outright, and not through a group
 */
public record TargetModels(List<Path> files, Set<Path> named) {
    private static final int MOST_NAMES_LISTED = 20;

    /** Each word is a model file, relative to the project's folder or the working one, or a group. None means all. */
    public static TargetModels of(Project project, Path root, List<String> words) {
        List<Path> known = Stream.concat(
                        project.files().stream().map(Project.ModelFile::path), project.unreadable().stream())
                .filter(path -> Layer.of(path).isPresent())
                .toList();
        List<Path> files = new ArrayList<>(words.isEmpty() ? known : List.of());
        Set<Path> named = new HashSet<>();
        for (String word : words) {
            Optional<Path> file = meanings(root, word).filter(known::contains).findFirst();
            Optional<ModelGroup> group = Named.find(project.settings().groups(), Name.of(word));
            if (file.isPresent()) {
                files.add(file.get());
                named.add(file.get());
            } else if (group.isPresent()) {
                group.get().models().stream()
                        .flatMap(text -> ModelPaths.from(Project.SETTINGS_FILE, text).stream())
                        .filter(known::contains)
                        .forEach(files::add);
            } else if (!project.unreadable().contains(Project.SETTINGS_FILE)) {
                Stream<Name> paths =
                        known.stream().map(path -> Name.of(ModelPaths.between(Project.SETTINGS_FILE, path)));
                throw unknown(
                        "model file or group",
                        Name.of(word),
                        Stream.concat(paths, Named.names(project.settings().groups()).stream())
                                .toList());
            }
        }
        return new TargetModels(new ModelGraph(project).inRunOrder(files), named);
    }

    private static Stream<Path> meanings(Path root, String word) {
        return ModelPaths.from(Project.SETTINGS_FILE, word).stream()
                .flatMap(path -> Stream.of(
                        path.toAbsolutePath().normalize(), root.resolve(path).normalize()))
                .filter(path -> path.startsWith(root))
                .map(root::relativize);
    }

    public List<ResolvedModel> in(ResolvedProject project) {
        return files.stream().flatMap(file -> project.model(file).stream()).toList();
    }

    /** Refuses options that don't fit these models. */
    public void admit(ResolvedProject project, UpdateOptions options) {
        Optional<Path> vault = files.stream()
                .filter(file -> named.contains(file) && Layer.of(file).orElseThrow() == Layer.VAULT)
                .findFirst();
        if (options.rebuild() && vault.isPresent()) {
            throw new Failure(
                    "%s is a Data Vault, whose history is never rebuilt. Name only derived models with --rebuild."
                            .formatted(vault.get()));
        }
        List<ResolvedModel> loaded =
                in(project).stream().filter(ResolvedModel::isLoaded).toList();
        require("table to load", options.table(), loaded.stream().flatMap(model -> model.tables().stream()));
        require(
                "source to load",
                options.source(),
                loaded.stream().flatMap(model -> model.all(ResolvedSource.class).stream()));
        LoadSelection selection = LoadSelection.of(loaded, options);
        if (!selection.isWhole() && loaded.stream().noneMatch(selection::touches)) {
            throw new Failure("The source %s feeds no table%s."
                    .formatted(options.source(), options.table() == null ? "" : " that " + options.table() + " needs"));
        }
    }

    /** Throws if a name is given, and is none of these. */
    public static void require(String kind, @Nullable Name name, Stream<? extends Named> among) {
        List<Name> known = among.map(Named::name).toList();
        if (name != null && !known.contains(name)) {
            throw unknown(kind + " by the name", name, known);
        }
    }

    private static Failure unknown(String kind, Name typed, List<Name> known) {
        String hint = NearestName.hint(typed, known, MOST_NAMES_LISTED).orElse("There is none to choose from.");
        return new Failure("There is no %s '%s'. %s".formatted(kind, typed, hint));
    }
}
