package org.vaultwright.app.diagram;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.BusinessModel;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.DimensionalModel;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SourceCalendar;
import org.vaultwright.core.model.TableCard;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.QualifiedNames;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ResolvedBusiness;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedDimensional;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.resolver.ProjectResolver;

/** The cards on one model's canvas, finished or not, and the wires between them. */
public final class ModelCards {
    private final Path file;
    private final Project project;
    private final Model model;
    private final @Nullable ResolvedVault vault;
    private final RunContext surroundings;
    private final Map<Name, CanvasCard> canvasCards = new LinkedHashMap<>();
    private final Map<Name, CanvasCard> linkable = new LinkedHashMap<>();
    private final List<Wire> wires;

    private ModelCards(ResolvedProject project, ResolvedModel resolved) {
        file = resolved.file();
        this.project = project.project();
        model = resolved.model();
        List<ResolvedModel> upstream = resolved.upstream();
        vault = resolved instanceof ResolvedBusiness business
                ? business.vault()
                : resolved instanceof ResolvedDimensional star ? star.vaults() : null;
        surroundings = project.surroundings();
        canvasCardsOf(resolved, false).forEach(canvasCard -> canvasCards.putIfAbsent(canvasCard.key(), canvasCard));
        upstream.stream()
                .flatMap(below -> canvasCardsOf(below, true))
                .filter(canvasCard -> isUsable(model.layer(), canvasCard.card()))
                .map(this::withoutOthersFeeds)
                .forEach(canvasCard -> linkable.putIfAbsent(canvasCard.key(), canvasCard));
        if (model.layer() == Layer.BUSINESS) {
            for (SourceCalendar calendar : project.project().settings().calendars()) {
                linkable.put(
                        calendar.layoutKey(),
                        new CanvasCard(calendar, CardId.of(Project.SETTINGS_FILE, calendar), false, null));
            }
        }
        Map<Name, Name> tableOfView = tablesOfViews(project);
        linkable.values().stream()
                .filter(canvasCard -> !canvasCards.containsKey(canvasCard.key()))
                .forEach(canvasCard ->
                        tableOfView.put(QualifiedNames.of(canvasCard.id().file(), canvasCard.key()), canvasCard.key()));
        List<Wire> own = wiresInto(canvasCards.values(), tableOfView).toList();
        Stream.of(
                        listedAsLinked(model).stream(),
                        Named.names(resolved.linked()).stream(),
                        own.stream().map(Wire::from),
                        Named.names(model.diagram().layout()).stream().filter(this::isCalendar))
                .flatMap(keys -> keys)
                .flatMap(key -> Stream.ofNullable(linkable.get(key)))
                .forEach(canvasCard -> canvasCards.putIfAbsent(canvasCard.key(), canvasCard));
        wires = wiresInto(canvasCards.values(), tableOfView)
                .filter(wire -> canvasCards.containsKey(wire.from()))
                .distinct()
                .toList();
    }

    /** Empty if the project has no readable model in that file. */
    public static Optional<ModelCards> of(ResolvedProject project, Path file) {
        return project.model(file).map(model -> new ModelCards(project, model));
    }

    public static List<Name> listedAsLinked(Model model) {
        if (model instanceof BusinessModel business) {
            return business.linked();
        }
        return model instanceof DimensionalModel dimensional ? dimensional.linked() : List.of();
    }

    public Path file() {
        return file;
    }

    /** The project's absolute folder. */
    public Path root() {
        return surroundings.root();
    }

    /** The same model's cards in an edited project. */
    public ModelCards in(Project edited) {
        return of(ProjectResolver.resolve(edited, surroundings), file).orElseThrow();
    }

    public Project project() {
        return project;
    }

    public Model model() {
        return model;
    }

    public List<CanvasCard> canvasCards() {
        return List.copyOf(canvasCards.values());
    }

    public Optional<CanvasCard> canvasCard(Name key) {
        return Optional.ofNullable(canvasCards.get(key));
    }

    public List<CanvasCard> canvasCards(Collection<Name> keys) {
        return keys.stream().flatMap(key -> canvasCard(key).stream()).toList();
    }

    /** The tables of the models that this one reads, and the calendars: all that may be brought onto its canvas. */
    public List<CanvasCard> linkable() {
        return List.copyOf(linkable.values());
    }

    /** A card that is on the canvas, or may be brought onto it. */
    public Optional<CanvasCard> inReach(@Nullable Name key) {
        return key == null ? Optional.empty() : canvasCard(key).or(() -> Optional.ofNullable(linkable.get(key)));
    }

    /** The vault below the model. */
    public Optional<ResolvedVault> vault() {
        return Optional.ofNullable(vault);
    }

    /** A star is shown without its Linked cards until they are asked for. */
    public boolean isStar() {
        return model instanceof DimensionalModel star && !star.facts().isEmpty();
    }

    public List<Wire> wires() {
        return wires;
    }

    /** The columns that a card lists, folded or not. */
    public List<Name> columnsShown(CanvasCard canvasCard) {
        return CardRows.of(canvasCard, this).stream()
                .flatMap(row -> row.column().stream())
                .toList();
    }

    /** The columns that a source is known to have, with the types under which they are loaded. */
    public List<TypedColumn> columnsOf(Source source) {
        Map<Name, TypedColumn> columns = new LinkedHashMap<>();
        for (TypedColumn seen : seenIn(source)) {
            columns.put(seen.name(), source.file().isEmpty() ? seen : seen.withType(DataType.TEXT));
        }
        source.typedColumns().forEach(declared -> columns.put(declared.name(), declared));
        canvasCard(source.layoutKey())
                .map(CanvasCard::columns)
                .orElse(List.of())
                .forEach(needed -> columns.put(needed.name(), TypedColumn.of(needed.name(), needed.type())));
        missingFrom(source).forEach(columns::remove);
        return List.copyOf(columns.values());
    }

    /** The columns that the model asks of a source, and that a look at it didn't find. */
    public List<Name> missingFrom(Source source) {
        return canvasCard(source.layoutKey()).map(CanvasCard::columns).orElse(List.of()).stream()
                .map(Column::name)
                .filter(column -> lacks(source, column))
                .toList();
    }

    /** False while the source hasn't been looked at. */
    public boolean lacks(Source source, Name column) {
        return isSeen(source)
                && Named.find(seenIn(source), column).isEmpty()
                && Named.find(source.derived(), column).isEmpty();
    }

    public boolean isSeen(Source source) {
        return !seenIn(source).isEmpty();
    }

    private List<TypedColumn> seenIn(Source source) {
        return surroundings.discovered().getOrDefault(CardId.of(file, source), List.of());
    }

    /** Of a model of its own layer, a vault may use only hubs and links, and a mart only dimensions. */
    public static boolean isUsable(Layer reader, Card card) {
        return reader == Layer.VAULT
                ? card instanceof Hub || card instanceof Link
                : card instanceof TableCard && !(card instanceof Fact);
    }

    /** A used card's feeds name its own model's sources, which may be called like this one's. */
    private CanvasCard withoutOthersFeeds(CanvasCard canvasCard) {
        Card card = canvasCard.card() instanceof Hub hub
                ? hub.withFeeds(List.of())
                : canvasCard.card() instanceof Link link ? link.withFeeds(List.of()) : canvasCard.card();
        return model.layer() == Layer.VAULT
                ? new CanvasCard(card, canvasCard.id(), true, canvasCard.resolved())
                : canvasCard;
    }

    private boolean isCalendar(Name key) {
        CanvasCard canvasCard = linkable.get(key);
        return canvasCard != null && canvasCard.kind() == CardKind.CALENDAR;
    }

    private static Stream<Wire> wiresInto(Collection<CanvasCard> all, Map<Name, Name> tableOfView) {
        return all.stream()
                .flatMap(canvasCard -> Wire.into(canvasCard.card()).stream())
                .map(wire -> wire.startingAt(tableOfView.getOrDefault(wire.from(), wire.from())));
    }

    private static Map<Name, Name> tablesOfViews(ResolvedProject project) {
        Map<Name, Name> owners = new HashMap<>();
        project.tables().forEach(table -> table.companions().forEach(view -> owners.put(view, table.name())));
        return owners;
    }

    private static Stream<CanvasCard> canvasCardsOf(ResolvedModel model, boolean linked) {
        Map<Name, ResolvedCard> resolved = new HashMap<>();
        model.cards().forEach(card -> resolved.putIfAbsent(card.card().layoutKey(), card));
        return model.model().cards().stream()
                .map(card ->
                        new CanvasCard(card, CardId.of(model.file(), card), linked, resolved.get(card.layoutKey())));
    }
}
