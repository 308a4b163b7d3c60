package org.vaultwright.core.resolved;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.value.Name;

public sealed interface ResolvedModel permits ResolvedVault, ResolvedBusiness, ResolvedDimensional {
    ModelLocation home();

    Model model();

    /** Its own tables, each after those that it reads. */
    List<? extends Table> tables();

    /** Its own cards that resolved: the tables, and the sources or source queries. */
    List<ResolvedCard> cards();

    /** The tables of other models that stand on its canvas: those listed as linked, and all that its cards read. */
    List<Table> linked();

    /** The models that it reads or uses, directly or not, the nearest first. */
    List<ResolvedModel> upstream();

    List<ResolvedCardTest> tests();

    default Path file() {
        return home().file();
    }

    default <T> List<T> all(Class<T> type) {
        return TableLists.ofType(type, cards());
    }

    /** Its own card or a linked one. */
    default Optional<ResolvedCard> card(Name layoutKey) {
        return Stream.concat(cards().stream(), linked().stream())
                .filter(each -> each.card().layoutKey().equals(layoutKey))
                .findFirst();
    }

    /** It and the models that it reads. */
    default List<ResolvedModel> withUpstream() {
        return Stream.concat(Stream.of(this), upstream().stream()).toList();
    }

    /** These models and all that they read, each once. */
    static List<ResolvedModel> withUpstream(List<? extends ResolvedModel> models) {
        Set<Path> seen = new HashSet<>();
        return Stream.<ResolvedModel>concat(
                        models.stream(), models.stream().flatMap(model -> model.upstream().stream()))
                .filter(model -> seen.add(model.file()))
                .toList();
    }

    /** The models of its own layer among those that it reads. */
    default List<ResolvedModel> used() {
        return upstream().stream()
                .filter(other -> other.model().layer() == model().layer())
                .toList();
    }

    /** False for an external vault, which is only ever read. */
    default boolean isLoaded() {
        return !(model() instanceof VaultModel vault && vault.external());
    }
}
