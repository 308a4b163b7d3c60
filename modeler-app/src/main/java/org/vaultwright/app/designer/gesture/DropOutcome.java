package org.vaultwright.app.designer.gesture;

import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;

/** What letting go at some spot would do, or why it would do nothing. */
public sealed interface DropOutcome {
    /** The words to show beside the pointer. */
    String text();

    /**
     * A change of the project.
     *
     * @param text also what Undo calls it
     * @param added the layout keys of the cards that it brings onto the canvas
     * @param changed those of the cards that it adds or changes
     */
    record Edit(String text, UnaryOperator<Project> change, List<Name> added, List<Name> changed)
            implements DropOutcome {
        public Edit(String text, UnaryOperator<Project> change, List<Name> added) {
            this(text, change, added, added);
        }

        /** Adds a card to the model, or replaces the one of its name. */
        static Edit putting(String text, ModelCards modelCards, Card card) {
            List<Name> added =
                    modelCards.canvasCard(card.layoutKey()).isPresent() ? List.of() : List.of(card.layoutKey());
            return new Edit(
                    text,
                    project -> project.withModel(
                            modelCards.file(), modelCards.model().withCard(card)),
                    added,
                    List.of(card.layoutKey()));
        }
    }

    record Refusal(String text) implements DropOutcome {
        static Refusal of(String reason, @Nullable Object... values) {
            return new Refusal(String.format(Locale.ROOT, reason, values));
        }
    }
}
