package org.vaultwright.core.edit;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.model.BusinessModel;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SourceCalendar;
import org.vaultwright.core.model.TableCard;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.project.ProjectSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** Renames after which every reference follows, in every file. {@code saved} is the project as it was last saved. */
public final class Renames {
    private Renames() {}

    /** A saved table gets a {@code formerly}, so that it keeps its rows. */
    public static Project card(Project project, Project saved, Path file, Name layoutKey, Name to) {
        Optional<SourceCalendar> calendar = project.settings().calendars().stream()
                .filter(each -> each.layoutKey().equals(layoutKey))
                .findFirst();
        if (calendar.isPresent()) {
            return calendar(project, calendar.get().name(), to);
        }
        RelatedModels family = new RelatedModels(project, file);
        Card card = family.card(layoutKey);
        CardKind kind = card.cardKind();
        NewNames.vet(card.name(), to, family.taken().contains(kind.layoutKey(to)) ? List.of(to) : List.of());
        if (layoutKey.equals(card.name())) {
            family.requireReadersReadable();
        }
        List<Card> savedCards = savedCards(saved, family);
        Card renamed = card instanceof TableCard table
                ? withHistory(table, to, savedCards, family.model().cards())
                : card.renamed(to);
        Model model = family.model().withCards(ListCopies.where(family.model().cards(), card::equals, old -> renamed));
        CardChange change = new CardChange(kind, card.name(), to);
        Project changed = kind != CardKind.NOTE
                ? new RelatedModels(project.withModel(file, model), file).changeReferences(card, change::in)
                : project.withModel(file, change.in(model));
        if (kind == CardKind.SOURCE) {
            return EnvironmentChange.source(changed, file, card.name(), to);
        }
        return card instanceof Hub old && renamed instanceof Hub hub
                ? withEndsFollowing(changed, file, old, hub, savedCards)
                : changed;
    }

    /** An attribute, a key or a link's end. It goes on reading the same source column, and a saved one gets a {@code formerly}. */
    public static Project attribute(Project project, Project saved, Path file, Name table, Name from, Name to) {
        RelatedModels family = new RelatedModels(project, file);
        Card card = family.card(table);
        List<Name> savedNames = card instanceof TableCard stored ? stored.names() : List.of();
        List<FormerNames> before = savedCards(saved, family).stream()
                .filter(old -> savedNames.contains(old.layoutKey()))
                .flatMap(old -> FormerNames.ofColumns(old).stream())
                .toList();
        Project changed = column(project, file, table, from, to);
        RelatedModels after = new RelatedModels(changed, file);
        List<FormerNames> present = FormerNames.ofColumns(card);
        List<Name> formerly = present.stream()
                .filter(old -> old.name().equals(from))
                .findFirst()
                .map(old -> old.formerlyWhenRenamed(to, before, present))
                .orElse(List.of());
        return changed.withModel(
                file,
                after.model()
                        .withCard(FormerNames.changed(
                                after.card(table), each -> each.name().equals(to) ? formerly : each.formerly())));
    }

    /** Any column that a card names, with no {@code formerly}. */
    public static Project column(Project project, Path file, Name table, Name from, Name to) {
        RelatedModels family = new RelatedModels(project, file);
        List<Name> columns = ColumnChange.columnsOf(family.card(table));
        if (!columns.contains(from)) {
            throw new RefusedEdit(table + " has no column '" + from + "' to rename.");
        }
        NewNames.vet(from, to, columns);
        family.requireReadersReadable();
        RelatedModels after = new RelatedModels(new ColumnChange(file, table, from, to).in(project), file);
        Card card = ColumnChange.withAttributes(
                after.card(table),
                attribute -> attribute.name().equals(from)
                        ? attribute
                                .withName(to)
                                .withFrom(attribute.sourceColumn().equals(to) ? null : attribute.sourceColumn())
                        : attribute);
        return after.project().withModel(file, after.model().withCard(card));
    }

    /** A column that a source declares or derives. A file may spell its columns in any way. */
    public static Project sourceColumn(Project project, Path file, Name source, Name from, Name to) {
        RelatedModels family = new RelatedModels(project, file);
        Source card = (Source) family.card(CardKind.SOURCE.layoutKey(source));
        List<Name> derived = Named.names(card.derived());
        List<Name> taken = Stream.concat(Named.names(card.columns()).stream(), derived.stream())
                .toList();
        if (derived.contains(from) || taken.contains(to)) {
            NewNames.vet(from, to, taken);
        }
        // Another vault's source of that name is another source.
        SourceColumnChange change = new SourceColumnChange((VaultModel) family.withUsedKeys(), source, from, to);
        return family.change(
                (path, model) -> model instanceof VaultModel && !path.equals(file) ? model : change.in(model));
    }

    public static Project connection(Project project, Name from, Name to) {
        ProjectSettings settings = project.settings();
        NewNames.vet(from, to, Named.names(settings.connections()));
        RelatedModels.requireReadable(project, path -> true);
        UnaryOperator<List<ConnectionSettings>> rename =
                all -> ListCopies.named(all, from, connection -> connection.withName(to));
        Project changed = project.withSettings(settings.withConnections(rename.apply(settings.connections()))
                .withEnvironments(ListCopies.each(
                        settings.environments(),
                        environment -> environment
                                .withConnections(rename.apply(environment.connections()))
                                .withSources(ListCopies.where(
                                        environment.sources(),
                                        source -> from.equals(source.connection()),
                                        source -> source.withConnection(to))))));
        return RelatedModels.changeAll(changed, (path, model) -> {
            if (model instanceof VaultModel vault) {
                return vault.withConnection(from.equals(vault.connection()) ? to : vault.connection())
                        .withSources(ListCopies.where(
                                vault.sources(),
                                source -> from.equals(source.connection()),
                                source -> source.withConnection(to)));
            }
            return model instanceof BusinessModel business && from.equals(business.connection())
                    ? business.withConnection(to)
                    : model;
        });
    }

    /** Renames or moves a model file. The paths that it holds go on naming the same files. */
    public static Project file(Project project, Path from, Path to) {
        return new FileMove(from, to.normalize()).in(project);
    }

    private static Project calendar(Project project, Name from, Name to) {
        ProjectSettings settings = project.settings();
        NewNames.vet(from, to, Named.names(settings.calendars()));
        RelatedModels.requireReadable(project, path -> Layer.of(path).equals(Optional.of(Layer.BUSINESS)));
        CardChange change = new CardChange(CardKind.CALENDAR, from, to);
        return RelatedModels.changeAll(project, (path, model) -> change.in(model))
                .withSettings(settings.withCalendars(
                        ListCopies.named(settings.calendars(), from, calendar -> calendar.withName(to))));
    }

    private static Card withHistory(TableCard table, Name to, List<Card> saved, List<Card> present) {
        List<Name> formerly =
                history(table).formerlyWhenRenamed(to, tableHistories(saved, table), tableHistories(present, table));
        Card renamed = table.storedAs(table.options().withFormerly(formerly)).renamed(to);
        // A return to the first name takes it out of `formerly`, from where the default hash key came.
        boolean losesKey =
                !formerly.isEmpty() && !table.defaultHashKey().equals(((TableCard) renamed).defaultHashKey());
        if (losesKey && renamed instanceof Hub hub && hub.hashKey() == null) {
            return hub.withHashKey(table.defaultHashKey());
        }
        return losesKey && renamed instanceof Link link && link.hashKey() == null
                ? link.withHashKey(table.defaultHashKey())
                : renamed;
    }

    /** A new hub's hash key follows its name, and so do the ends of new links that were named after that key. */
    private static Project withEndsFollowing(Project project, Path file, Hub old, Hub hub, List<Card> saved) {
        Name from = old.defaultHashKey();
        Name to = hub.defaultHashKey();
        Project changed = project;
        for (Card card :
                hub.hashKey() == null ? new RelatedModels(project, file).model().cards() : List.<Card>of()) {
            if (card instanceof Link link
                    && link.hasEnd(from, hub.name())
                    && !ColumnChange.columnsOf(link).contains(to)
                    && link.options().formerly().isEmpty()
                    && Named.find(saved, link.name()).isEmpty()) {
                changed = column(changed, file, link.name(), from, to);
            }
        }
        return changed;
    }

    /** The file itself may have been renamed since it was saved. */
    private static List<Card> savedCards(Project saved, RelatedModels family) {
        return saved.model(family.file())
                .map(Model::cards)
                .orElseGet(() -> saved.files().stream()
                        .filter(old -> family.project().model(old.path()).isEmpty())
                        .flatMap(old -> old.model().cards().stream())
                        .toList());
    }

    private static List<FormerNames> tableHistories(List<Card> cards, TableCard like) {
        return cards.stream()
                .filter(card -> card.cardKind() == like.cardKind())
                .map(card -> history((TableCard) card))
                .toList();
    }

    private static FormerNames history(TableCard table) {
        return new FormerNames(table.name(), table.options().formerly());
    }
}
