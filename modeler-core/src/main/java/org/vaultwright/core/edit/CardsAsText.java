package org.vaultwright.core.edit;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.vaultwright.core.file.ModelText;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Diagram;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.TableCard;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** Cards as the text of a small model file, which can be pasted into another window, an editor or a message. */
public final class CardsAsText {

    public record Pasted(Project project, List<Name> layoutKeys) {}

    private CardsAsText() {}

    public static String copy(Model model, Collection<Name> layoutKeys) {
        List<Card> cards = model.cards().stream()
                .filter(card -> layoutKeys.contains(card.layoutKey()))
                .toList();
        return ModelText.of(model.layer()
                .blank()
                .drawnAs(Diagram.BLANK.withLayout(placementsOf(cards, model)))
                .withCards(cards));
    }

    /** A card whose name is taken gets a fresh one, and the pasted cards go on naming each other. */
    public static Pasted paste(Project project, Path file, String yaml) {
        RelatedModels family = new RelatedModels(project, file);
        Model target = family.model();
        Model pasted = ModelText.read(target.layer(), yaml)
                .filter(read -> !read.cards().isEmpty())
                .orElseThrow(() -> new RefusedEdit("The clipboard holds no cards that fit a "
                        + target.layer().extension() + " model."));
        pasted = withFreshNames(pasted, family.taken());

        List<Diagram.Placement> placements = placementsOf(pasted.cards(), pasted);
        List<Diagram.Placement> others = ListCopies.without(
                target.diagram().layout(),
                old -> Named.find(placements, old.name()).isPresent());
        Model merged = target.drawnAs(target.diagram()
                        .withLayout(Stream.concat(others.stream(), placements.stream())
                                .toList()))
                .withCards(Stream.concat(target.cards().stream(), pasted.cards().stream())
                        .toList());
        return new Pasted(
                project.withModel(file, merged),
                pasted.cards().stream().map(Card::layoutKey).toList());
    }

    private static Model withFreshNames(Model pasted, Set<Name> taken) {
        List<Card> clashing = pasted.cards().stream()
                .filter(card -> taken.contains(card.layoutKey()))
                .toList();
        pasted.cards().forEach(card -> taken.add(card.layoutKey()));
        Model model = pasted;
        for (Card card : clashing) {
            Name key = NewNames.claim(card.layoutKey().plus("_copy"), taken);
            Name name = card.name()
                    .plus(key.text().substring(card.layoutKey().text().length()));
            model = model.withCards(ListCopies.where(
                    model.cards(),
                    each -> each.layoutKey().equals(card.layoutKey()),
                    each -> withoutHistory(each).renamed(name)));
            model = new CardChange(card.cardKind(), card.name(), name).in(model);
        }
        return model;
    }

    /** A copy must not claim the original's rows. */
    private static Card withoutHistory(Card card) {
        Card plain = ColumnChange.withAttributes(card, attribute -> attribute.withFormerly(List.of()));
        return plain instanceof TableCard table ? table.storedAs(table.options().withFormerly(List.of())) : plain;
    }

    private static List<Diagram.Placement> placementsOf(List<Card> cards, Model model) {
        Set<Name> keys = cards.stream().map(Card::layoutKey).collect(Collectors.toSet());
        return model.diagram().layout().stream()
                .filter(placement -> keys.contains(placement.name()))
                .toList();
    }
}
