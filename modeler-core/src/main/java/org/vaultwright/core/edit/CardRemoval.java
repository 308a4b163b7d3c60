package org.vaultwright.core.edit;

import java.nio.file.Path;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Predicate;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SourceCalendar;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.project.ProjectSettings;
import org.vaultwright.core.model.value.ModelPaths;
import org.vaultwright.core.model.value.Name;

/** Removes things together with the references to them. Tables stay in the database. */
public final class CardRemoval {
    private CardRemoval() {}

    /**
     * A Linked card or a calendar leaves only this model, and a calendar leaves the project with its last model. With
     * {@link Project#SETTINGS_FILE}, a calendar leaves them all.
     */
    public static Project cards(Project project, Path file, Collection<Name> layoutKeys) {
        Project changed = project;
        for (Name key : layoutKeys) {
            Project before = changed;
            changed = before.settings().calendars().stream()
                    .filter(calendar -> calendar.layoutKey().equals(key))
                    .findFirst()
                    .map(calendar -> calendar(before, file, calendar))
                    .orElseGet(() -> card(before, file, key));
        }
        return changed;
    }

    /** Mappings, attributes and measures that take their values from these columns go with them. */
    public static Project columns(Project project, Path file, Name layoutKey, Collection<Name> columns) {
        return new ColumnRemoval(new RelatedModels(project, file).card(layoutKey), columns).in(project, file);
    }

    /** The reader without the settings that name another card. Its SQL stays as it is. */
    public static Card references(Card reader, Card read) {
        return new CardChange(read.cardKind(), read.name(), null).in(reader);
    }

    /** The models that read it keep its path, so that the check says what they lack. */
    public static Project file(Project project, Path file) {
        ProjectSettings settings = project.settings();
        Predicate<String> namesIt =
                text -> ModelPaths.from(Project.SETTINGS_FILE, text).equals(Optional.of(file));
        return new Project(
                settings.withGroups(ListCopies.each(
                        settings.groups(), group -> group.withModels(ListCopies.without(group.models(), namesIt)))),
                ListCopies.without(project.files(), each -> each.path().equals(file)),
                ListCopies.without(project.unreadable(), file::equals));
    }

    private static Project card(Project project, Path file, Name key) {
        RelatedModels family = new RelatedModels(project, file);
        Model model = family.model();
        Optional<Card> own = model.card(key);
        if (own.isEmpty()) {
            // A name that leads nowhere has no kind, and any table's will clear it from the canvas.
            CardKind kind = family.upstream().stream()
                    .flatMap(path -> project.model(path).flatMap(read -> read.card(key)).stream())
                    .map(Card::cardKind)
                    .findFirst()
                    .orElse(CardKind.REFERENCE);
            return project.withModel(file, new CardChange(kind, key, null).in(model));
        }
        Card card = own.get();
        Model rest = model.withCards(ListCopies.without(model.cards(), card::equals));
        rest = card instanceof Hub && rest instanceof VaultModel vault ? withoutKeysOfEnds(vault, card.name()) : rest;
        CardChange change = new CardChange(card.cardKind(), card.name(), null);
        Project changed = card.cardKind() != CardKind.NOTE
                ? new RelatedModels(project.withModel(file, rest), file).changeReferences(card, change::in)
                : project.withModel(file, change.in(rest));
        return card instanceof Source ? EnvironmentChange.source(changed, file, card.name(), null) : changed;
    }

    private static VaultModel withoutKeysOfEnds(VaultModel vault, Name hub) {
        VaultModel changed = vault;
        for (Link link : vault.links()) {
            changed = ColumnRemoval.withoutKeyParts(changed, link.name(), name -> link.hasEnd(name, hub));
        }
        return changed;
    }

    private static Project calendar(Project project, Path file, SourceCalendar calendar) {
        CardChange change = new CardChange(CardKind.CALENDAR, calendar.name(), null);
        Project changed = RelatedModels.changeAll(
                project,
                (path, model) -> path.equals(file) || file.equals(Project.SETTINGS_FILE) ? change.in(model) : model);
        boolean isStillUsed = changed.files().stream()
                .anyMatch(each -> !change.in(each.model()).equals(each.model()));
        ProjectSettings settings = project.settings();
        return isStillUsed
                ? changed
                : changed.withSettings(
                        settings.withCalendars(ListCopies.without(settings.calendars(), calendar::equals)));
    }
}
