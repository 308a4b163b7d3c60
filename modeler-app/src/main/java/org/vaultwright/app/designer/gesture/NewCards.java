package org.vaultwright.app.designer.gesture;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.vaultwright.app.designer.gesture.DropOutcome.Edit;
import org.vaultwright.app.diagram.CanvasCard;
import org.vaultwright.app.diagram.CanvasPoint;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.core.edit.NewNames;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.model.BusinessModel;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.DimensionalModel;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.IdentityMap;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SourceCalendar;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.project.ProjectSettings;
import org.vaultwright.core.model.value.ModelPaths;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** New cards on a canvas. */
public final class NewCards {
    private NewCards() {}

    /** The kinds of card that a model of this layer can be given. */
    public static List<CardKind> palette(Layer layer) {
        return switch (layer) {
            case VAULT ->
                List.of(
                        CardKind.SOURCE,
                        CardKind.HUB,
                        CardKind.LINK,
                        CardKind.SATELLITE,
                        CardKind.REFERENCE,
                        CardKind.SNAPSHOT,
                        CardKind.NOTE);
            case BUSINESS ->
                List.of(
                        CardKind.SCD2,
                        CardKind.PIT,
                        CardKind.BRIDGE,
                        CardKind.SQL_TABLE,
                        CardKind.SOURCE_QUERY,
                        CardKind.IDENTITY_MAP,
                        CardKind.CALENDAR,
                        CardKind.NOTE);
            case DIMENSIONAL -> List.of(CardKind.DIMENSION, CardKind.FACT, CardKind.NOTE);
        };
    }

    /** What menus call the adding of a card. */
    public static String label(CardKind kind) {
        return "Add " + (kind == CardKind.PIT ? "PIT" : kind.label());
    }

    /** A new card that reads those of the given cards which it can. */
    public static Edit card(ModelCards modelCards, CardKind kind, List<CanvasCard> reading) {
        if (kind == CardKind.SATELLITE && reading.size() == 1 && reading.get(0).card() instanceof Source source) {
            return new NewSatellites(modelCards).of(source);
        }
        // A link that is named after one hub would have that hub's hash key twice.
        int words = kind == CardKind.LINK ? 2 : 1;
        String subject = Stream.concat(
                        reading.stream()
                                .flatMap(canvasCard -> Wiring.subjectOf(canvasCard).stream())
                                .map(CardDrafts::subject),
                        Stream.of("new"))
                .limit(words)
                .collect(joining("_"));
        Card empty = kind.blank(CardDrafts.fresh(modelCards, kind, draftName(kind, subject)));
        Card blank = empty instanceof IdentityMap map
                        && reading.size() == 1
                        && reading.get(0).kind() == CardKind.SCD2
                ? Wiring.subjectOf(reading.get(0))
                        .map(hub -> new SameAsWiring(modelCards).withHub(map, hub))
                        .orElse(map)
                : empty;
        UnaryOperator<Project> change = project -> {
            Project changed = blank instanceof SourceCalendar calendar
                    ? withCalendar(project, modelCards, calendar)
                    : project.withModel(modelCards.file(), modelCards.model().withCard(blank));
            for (CanvasCard read : kind == CardKind.HUB ? List.<CanvasCard>of() : reading) {
                changed = wired(changed, modelCards, read.key(), blank.layoutKey());
            }
            return changed;
        };
        return new Edit(label(kind), change, List.of(blank.layoutKey()));
    }

    public static Edit dateDimension(ModelCards modelCards) {
        Name name = CardDrafts.fresh(modelCards, CardKind.DIMENSION, "dim_date");
        return Edit.putting(
                "Add date dimension", modelCards, Dimension.BLANK.withName(name).withKind(Dimension.Kind.DATE));
    }

    public static Edit sameAsLink(ModelCards modelCards, Hub hub) {
        return Edit.putting("Add same-as link", modelCards, new SameAsWiring(modelCards).linkOn(hub.name()));
    }

    /** Brings tables of the models below, or calendars, onto the canvas. */
    public static Edit linked(ModelCards modelCards, List<CanvasCard> canvasCards) {
        List<CanvasCard> absent = canvasCards.stream()
                .filter(canvasCard -> modelCards.canvasCard(canvasCard.key()).isEmpty())
                .toList();
        List<Name> listed = CardDrafts.plusAll(
                ModelCards.listedAsLinked(modelCards.model()),
                absent.stream().filter(CanvasCard::linked).map(CanvasCard::name).toList());
        Model linking = modelCards.model() instanceof BusinessModel business
                ? business.withLinked(listed)
                : modelCards.model() instanceof DimensionalModel dimensional
                        ? dimensional.withLinked(listed)
                        : modelCards.model();
        List<Name> calendars = absent.stream()
                .filter(not(CanvasCard::linked))
                .map(CanvasCard::key)
                .toList();
        Model model = calendars.stream().reduce(linking, NewCards::showing, (one, other) -> other);
        return new Edit(
                "Add Linked card",
                project -> project.withModel(modelCards.file(), model),
                absent.stream().map(CanvasCard::key).toList());
    }

    /** A source that reads this file, named after it. The path is absolute. */
    public static Source ofFile(ModelCards modelCards, Path file, Collection<Source> alsoNew) {
        Path holder = modelCards.root().resolve(modelCards.file());
        String path = Objects.equals(file.getRoot(), holder.getRoot())
                ? ModelPaths.between(holder, file)
                : file.toString().replace('\\', '/');
        return named(modelCards, file.getFileName().toString().replaceFirst("(\\.\\w+)+$", ""), alsoNew)
                .withFile(path);
    }

    public static Source ofTable(ModelCards modelCards, Name connection, String table, Collection<Source> alsoNew) {
        boolean isOwn = modelCards.model() instanceof VaultModel vault && connection.equals(vault.connection());
        return named(modelCards, table.substring(table.lastIndexOf('.') + 1), alsoNew)
                .withTable(table)
                .withConnection(isOwn ? null : connection);
    }

    public static Edit sources(Path file, List<Source> sources) {
        UnaryOperator<Project> change = project -> {
            if (!(project.model(file).orElse(null) instanceof VaultModel vault)) {
                throw new RefusedEdit("Sources belong in an .hdv model.");
            }
            return project.withModel(file, vault.withSources(CardDrafts.plusAll(vault.sources(), sources)));
        };
        return new Edit(
                sources.size() == 1 ? "Add source" : "Add sources",
                change,
                sources.stream().map(Card::layoutKey).toList());
    }

    private static Source named(ModelCards modelCards, String wanted, Collection<Source> alsoNew) {
        return Source.BLANK.withName(CardDrafts.fresh(
                NewNames.identifier(Name.of(wanted)).text(),
                name -> modelCards.canvasCard(CardKind.SOURCE.layoutKey(name)).isPresent()
                        || Named.find(alsoNew, name).isPresent()));
    }

    private static Project wired(Project project, ModelCards before, Name read, Name added) {
        ModelCards modelCards = before.in(project);
        return modelCards
                .canvasCard(read)
                .flatMap(old -> modelCards
                        .canvasCard(added)
                        .flatMap(fresh -> fresh.kind() == CardKind.CALENDAR
                                        || (fresh.kind() == CardKind.IDENTITY_MAP && old.kind() == CardKind.SCD2)
                                ? Wiring.reading(modelCards, fresh, old)
                                : Wiring.reading(modelCards, old, fresh)))
                .map(outcome -> outcome instanceof Edit edit ? edit.change().apply(project) : project)
                .orElse(project);
    }

    private static Project withCalendar(Project project, ModelCards modelCards, SourceCalendar calendar) {
        ProjectSettings settings = project.settings();
        return project.withSettings(settings.withCalendars(CardDrafts.plus(settings.calendars(), calendar)))
                .withModel(modelCards.file(), showing(modelCards.model(), calendar.layoutKey()));
    }

    /** A calendar that no table uses stands on a canvas only by having a place there. */
    private static Model showing(Model model, Name calendar) {
        return DiagramEdits.placed(model, Map.of(calendar, CanvasPoint.ORIGIN));
    }

    private static String draftName(CardKind kind, String subject) {
        return switch (kind) {
            case SOURCE -> "new_source";
            case HUB -> "hub_new";
            case LINK -> "lnk_" + subject;
            case SATELLITE -> "sat_" + subject;
            case REFERENCE -> "ref_" + subject;
            case SNAPSHOT -> subject + "_snapshot";
            case SOURCE_QUERY -> "q_" + subject;
            case IDENTITY_MAP -> "idm_" + subject;
            case SCD2 -> subject + "_scd2";
            case PIT -> "pit_" + subject;
            case BRIDGE -> "br_" + subject;
            case SQL_TABLE -> subject + "_view";
            case DIMENSION -> "dim_" + subject;
            case FACT -> "fact_" + subject;
            case CALENDAR -> "calendar";
            case NOTE -> "note";
        };
    }
}
