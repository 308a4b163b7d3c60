package org.vaultwright.core.model.project;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.value.ModelPaths;

/** Which of a project's models read which, going by their files alone. Paths that lead nowhere are left out. */
public record ModelGraph(Project project) {
    /** The file and all that it reads or uses, directly or not, the nearest first. */
    public List<Path> withUpstream(Path file) {
        List<Path> found = new ArrayList<>(List.of(file));
        for (int next = 0; next < found.size(); next++) {
            named(found.get(next), Model::uses).filter(not(found::contains)).forEachOrdered(found::add);
            named(found.get(next), Model::basis).filter(not(found::contains)).forEachOrdered(found::add);
        }
        return found;
    }

    /** Layer by layer, each after those that it uses, and otherwise as listed. */
    public List<Path> inRunOrder(List<Path> files) {
        Set<Path> entered = new HashSet<>();
        List<Path> ordered = new ArrayList<>();
        files.forEach(file -> visit(file, entered, ordered));
        return ordered.stream()
                .filter(files::contains)
                .sorted(comparing(file -> Layer.of(file).orElseThrow()))
                .toList();
    }

    private void visit(Path file, Set<Path> entered, List<Path> ordered) {
        if (entered.add(file)) {
            named(file, Model::uses).forEachOrdered(used -> visit(used, entered, ordered));
            ordered.add(file);
        }
    }

    private Stream<Path> named(Path file, Function<Model, List<String>> setting) {
        return project.model(file).map(setting).orElse(List.of()).stream()
                .flatMap(text -> ModelPaths.from(file, text).stream())
                .distinct();
    }
}
