package org.vaultwright.core.edit;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.project.ModelGraph;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.QualifiedNames;

/** A model file and the files that read it or that it reads. Their cards share one set of names. */
record RelatedModels(Project project, Path file) {
    Model model() {
        return project.model(file).orElseThrow(() -> new RefusedEdit(file + " is not a model that can be edited."));
    }

    Card card(Name layoutKey) {
        return model().card(layoutKey).orElseThrow(() -> new RefusedEdit(file + " has no card '" + layoutKey + "'."));
    }

    /** The file and those that it reads, nearest first. */
    List<Path> upstream() {
        return new ModelGraph(project).withUpstream(file);
    }

    /** The layout keys that a new card of this file can't have. */
    Set<Name> taken() {
        List<Path> upstream = upstream();
        return project.files().stream()
                .filter(each -> upstream.contains(each.path()) || isReadBy(each.path()))
                .flatMap(each -> each.model().cards().stream()
                        .filter(card ->
                                each.path().equals(file) || card.layoutKey().equals(card.name())))
                .map(Card::layoutKey)
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** Changes this model and all that read it. */
    Project change(BiFunction<Path, Model, Model> change) {
        return changeAll(project, (path, model) -> isReadBy(path) ? change.apply(path, model) : model);
    }

    /** The model and, if it is a vault, the hubs and links that it uses. Their feeds are left out, being another's. */
    Model withUsedKeys() {
        Stream<Card> used = upstream().stream()
                .skip(1)
                .flatMap(path -> project.model(path).stream())
                .flatMap(other -> other.cards().stream())
                .flatMap(card -> card instanceof Hub hub
                        ? Stream.of(hub.withFeeds(List.of()))
                        : card instanceof Link link ? Stream.of(link.withFeeds(List.of())) : Stream.empty());
        return model().withCards(Stream.concat(model().cards().stream(), used).toList());
    }

    /**
     * Carries a change of one of its cards to all that name the card, plainly or as {@code model.card}.
     *
     * @param change takes the way in which a name is written
     */
    Project changeReferences(Card card, BiFunction<UnaryOperator<Name>, Model, Model> change) {
        return change((path, model) -> {
            boolean hasNamesake =
                    !path.equals(file) && model.card(card.layoutKey()).isPresent();
            Model changed = hasNamesake ? model : change.apply(name -> name, model);
            return path.equals(file) ? changed : change.apply(name -> QualifiedNames.of(file, name), changed);
        });
    }

    /** A file that can't be read may hold references, and they would be left behind. */
    void requireReadersReadable() {
        Layer layer = model().layer();
        requireReadable(
                project,
                path -> Layer.of(path)
                        .filter(other -> other.compareTo(layer) >= 0)
                        .isPresent());
    }

    static void requireReadable(Project project, Predicate<Path> mayRefer) {
        project.unreadable().stream().filter(mayRefer).findFirst().ifPresent(path -> {
            throw new RefusedEdit(path + " can't be read, so its references can't follow. Mend that file first.");
        });
    }

    static Project changeAll(Project project, BiFunction<Path, Model, Model> change) {
        return project.withFiles(ListCopies.each(
                project.files(), each -> new Project.ModelFile(each.path(), change.apply(each.path(), each.model()))));
    }

    private boolean isReadBy(Path other) {
        return new RelatedModels(project, other).upstream().contains(file);
    }
}
