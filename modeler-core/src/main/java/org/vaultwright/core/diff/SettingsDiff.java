package org.vaultwright.core.diff;

import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.groupingBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.vaultwright.core.file.SettingChanges;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Diagram;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.Note;
import org.vaultwright.core.model.TableCard;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.ModelChange;
import org.vaultwright.core.resolved.CardId;

/** Adds to the changes of the tables the settings that have changed, which only two versions of the files can tell. */
final class SettingsDiff {
    private final Project before;
    private final Project after;
    private final List<ModelChange> ofTables;
    private final Map<Optional<CardId>, List<ModelChange>> byCard;

    SettingsDiff(Project before, Project after, List<ModelChange> ofTables) {
        this.before = before;
        this.after = after;
        this.ofTables = ofTables;
        this.byCard = ofTables.stream().collect(groupingBy(ModelChange::card));
    }

    /** File by file, and card by card. */
    List<ModelChange> of(List<Path> targets) {
        List<ModelChange> changes =
                new ArrayList<>(settings(Place.of(Project.SETTINGS_FILE), before.settings(), after.settings()));
        for (Path file : targets) {
            Model model = after.model(file).orElseThrow();
            Optional<Model> old = before.model(file);
            old.ifPresent(
                    earlier -> changes.addAll(settings(Place.of(file), withoutCards(earlier), withoutCards(model))));
            Map<Name, Card> earlier = new HashMap<>();
            old.map(Model::cards).orElse(List.of()).forEach(card -> earlier.put(card.layoutKey(), card));
            for (Card card : model.cards()) {
                List<Name> names = card instanceof TableCard table ? table.names() : List.of(card.layoutKey());
                Optional<Card> namesake = names.stream()
                        .flatMap(name -> Stream.ofNullable(earlier.remove(name)))
                        .reduce((older, newer) -> newer);
                changes.addAll(ofCard(file, namesake, card));
            }
            earlier.values().stream()
                    .filter(not(Note.class::isInstance))
                    .sorted(comparing(Card::name))
                    .forEach(card -> changes.add(removed(Place.of(file, card))));
        }
        if (targets.size() == after.files().size()) {
            before.files().stream()
                    .filter(file -> after.model(file.path()).isEmpty())
                    .forEach(file -> changes.add(removed(Place.of(file.path()))));
        }
        ofTables.stream()
                .filter(change -> change.kind() == ModelChange.Kind.ERROR && !changes.contains(change))
                .forEach(changes::add);
        return changes;
    }

    private List<ModelChange> ofCard(Path file, Optional<Card> old, Card card) {
        Place place = Place.of(file, card);
        List<ModelChange> own = byCard.getOrDefault(Optional.of(CardId.of(file, card)), List.of());
        Predicate<ModelChange.Kind> has = kind -> own.stream().anyMatch(change -> change.kind() == kind);
        if (card instanceof Note || has.test(ModelChange.Kind.NEW) || has.test(ModelChange.Kind.ERROR)) {
            return own;
        }
        if (old.filter(earlier -> earlier.cardKind() == card.cardKind()).isEmpty()) {
            return own.isEmpty()
                    ? List.of(ModelChange.of(place, ModelChange.Kind.NEW, "is new", ModelChange.Effect.SAFE))
                    : own;
        }
        boolean isRebuilt = !(after.model(file).orElseThrow() instanceof VaultModel)
                && (has.test(ModelChange.Kind.DEFINITION) || has.test(ModelChange.Kind.COLUMN));
        List<ModelChange> stated = SettingChanges.between(old.get().renamed(card.name()), card).stream()
                .filter(setting -> !(setting.addsOrRemoves() && has.test(ModelChange.Kind.COLUMN)))
                .filter(setting -> !(setting.key().equals("formerly") && has.test(ModelChange.Kind.RENAMED)))
                .map(setting -> ModelChange.of(
                        place,
                        ModelChange.Kind.SETTING,
                        setting.text(),
                        isRebuilt ? ModelChange.Effect.REBUILD : ModelChange.Effect.SAFE))
                .toList();
        return Stream.concat(
                        own.stream().filter(change -> stated.isEmpty() || change.kind() != ModelChange.Kind.DEFINITION),
                        stated.stream())
                .toList();
    }

    /** What they do to tables stands in those tables' own lines. */
    private static List<ModelChange> settings(Place place, Object old, Object now) {
        return SettingChanges.between(old, now).stream()
                .map(setting ->
                        ModelChange.of(place, ModelChange.Kind.SETTING, setting.text(), ModelChange.Effect.SAFE))
                .toList();
    }

    private static Model withoutCards(Model model) {
        return model.withCards(List.of()).drawnAs(Diagram.BLANK);
    }

    private static ModelChange removed(Place place) {
        return ModelChange.of(
                place,
                ModelChange.Kind.REMOVED,
                "is removed. What it has loaded stays in the database",
                ModelChange.Effect.SAFE);
    }
}
