package org.vaultwright.app.designer.gesture;

import static java.util.function.Predicate.not;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.diagram.CanvasCard;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.ResolvedProject;

/** Finds tables and columns by a part of their names. */
public final class TableSearch {
    /** A card, or one of its columns. */
    public record Hit(CanvasCard canvasCard, @Nullable Name column) {
        public Name name() {
            return column == null ? canvasCard.name() : column;
        }
    }

    private TableSearch() {}

    /** Whole names first, then names that start so; tables before columns. */
    public static List<Hit> find(ResolvedProject project, String typed, int limit) {
        String wanted = Name.of(typed).folded();
        return project.models().stream()
                .flatMap(model -> ModelCards.of(project, model.file()).stream())
                .flatMap(modelCards -> modelCards.canvasCards().stream()
                        .filter(not(CanvasCard::linked))
                        .flatMap(canvasCard -> hits(modelCards, canvasCard)))
                .filter(hit -> !wanted.isEmpty() && hit.name().folded().contains(wanted))
                .sorted(Comparator.<Hit, Boolean>comparing(
                                hit -> !hit.name().folded().equals(wanted))
                        .thenComparing(hit -> hit.column() != null)
                        .thenComparing(hit -> !hit.name().folded().startsWith(wanted)))
                .limit(limit)
                .toList();
    }

    private static Stream<Hit> hits(ModelCards modelCards, CanvasCard canvasCard) {
        List<Name> columns = Named.names(
                canvasCard.card() instanceof Source source ? modelCards.columnsOf(source) : canvasCard.columns());
        return Stream.concat(
                Stream.of(new Hit(canvasCard, null)), columns.stream().map(column -> new Hit(canvasCard, column)));
    }
}
