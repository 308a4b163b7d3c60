package org.vaultwright.app.designer.gesture;

import static java.util.function.Predicate.not;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.vaultwright.app.diagram.CanvasCard;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.app.diagram.Wire;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.check.ModelChecks;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ResolvedProject;

/**
 * What an edit does to a card or a file that it wasn't aimed at.
 *
 * @param card empty where it is the file as a whole
 */
public record EditSideEffect(Path file, Optional<Card> card, List<String> effects) {
    /** What an edit breaks, but for the cards that are {@code meant}, which the user is editing. */
    public static List<EditSideEffect> between(ResolvedProject before, ResolvedProject after, Predicate<CardId> meant) {
        List<Finding> known = ModelChecks.of(before);
        List<Finding> errors = ModelChecks.of(after).stream()
                .filter(error -> error.isError()
                        && known.stream().noneMatch(old -> old.message().equals(error.message())))
                .toList();
        List<EditSideEffect> all = new ArrayList<>();
        for (Project.ModelFile file : after.project().files()) {
            Map<Name, CanvasCard> old = canvasCardsOf(before, file.path());
            int listed = all.size();
            for (CanvasCard canvasCard : canvasCardsOf(after, file.path()).values()) {
                CanvasCard was = old.get(canvasCard.key());
                if (was != null && canvasCard.id().file().equals(file.path()) && !meant.test(canvasCard.id())) {
                    note(
                            all,
                            file.path(),
                            Optional.of(canvasCard.card()),
                            effects(was, canvasCard, messages(errors, file.path(), Optional.of(canvasCard.key()))));
                }
            }
            note(all, file.path(), Optional.empty(), messages(errors, file.path(), Optional.empty()));
            if (all.size() == listed
                    && old.keySet().stream().noneMatch(key -> meant.test(new CardId(file.path(), key)))
                    && !before.project().model(file.path()).equals(Optional.of(file.model()))) {
                note(all, file.path(), Optional.empty(), List.of("No longer shows it."));
            }
        }
        Stream<String> calendars = before.project().settings().calendars().stream()
                .filter(calendar -> Named.find(after.project().settings().calendars(), calendar.name())
                        .isEmpty())
                .map(calendar -> "Loses the calendar " + calendar.name() + " with its windows.");
        note(
                all,
                Project.SETTINGS_FILE,
                Optional.empty(),
                Stream.concat(calendars, messages(errors, Project.SETTINGS_FILE, Optional.empty()).stream())
                        .toList());
        after.project()
                .unreadable()
                .forEach(file -> note(all, file, Optional.empty(), List.of("Can't be read, and may go on naming it.")));
        return all;
    }

    private static List<String> effects(CanvasCard was, CanvasCard is, List<String> errors) {
        List<Name> read = Wire.into(is.card()).stream().map(Wire::from).toList();
        List<Name> unread = Wire.into(was.card()).stream()
                .map(Wire::from)
                .filter(not(read::contains))
                .distinct()
                .toList();
        // A source's columns are those that the model asks for, and it loses none when fewer are asked for.
        List<Name> lost = is.resolved() == null || is.kind() == CardKind.SOURCE
                ? List.of()
                : Named.names(was.columns()).stream()
                        .filter(not(Named.names(is.columns())::contains))
                        .toList();
        List<String> effects = new ArrayList<>();
        if (!unread.isEmpty()) {
            effects.add("No longer reads "
                    + Wording.listed(unread.stream()
                            .map(key -> key.without("sources.", "calendars."))
                            .toList()) + ".");
        }
        if (!lost.isEmpty()) {
            effects.add("Loses " + Wording.listed(lost) + ".");
        }
        if (effects.isEmpty() && !was.card().equals(is.card())) {
            effects.add("Loses the settings that name it.");
        }
        if (was.resolved() != null && is.resolved() == null) {
            effects.add("Can't be built until it is mended.");
        } else {
            effects.addAll(errors);
        }
        return effects;
    }

    private static List<String> messages(List<Finding> errors, Path file, Optional<Name> card) {
        return errors.stream()
                .filter(error -> error.place().file().equals(file)
                        && error.place().card().equals(card))
                .map(Finding::message)
                .toList();
    }

    private static Map<Name, CanvasCard> canvasCardsOf(ResolvedProject project, Path file) {
        Map<Name, CanvasCard> canvasCards = new LinkedHashMap<>();
        ModelCards.of(project, file)
                .ifPresent(modelCards ->
                        modelCards.canvasCards().forEach(canvasCard -> canvasCards.put(canvasCard.key(), canvasCard)));
        return canvasCards;
    }

    private static void note(List<EditSideEffect> all, Path file, Optional<Card> card, List<String> effects) {
        if (!effects.isEmpty()) {
            all.add(new EditSideEffect(file, card, effects));
        }
    }
}
