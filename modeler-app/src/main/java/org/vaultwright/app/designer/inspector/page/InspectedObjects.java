package org.vaultwright.app.designer.inspector.page;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.vaultwright.app.designer.inspector.editor.LinkedView;
import org.vaultwright.app.designer.inspector.form.FormField;
import org.vaultwright.app.designer.inspector.form.FormFields;
import org.vaultwright.app.designer.inspector.form.PlainSettings;
import org.vaultwright.app.designer.inspector.form.SettingAccess;
import org.vaultwright.app.designer.inspector.live.PendingScd2Edit;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.session.Selection;
import org.vaultwright.app.diagram.KindLook;
import org.vaultwright.app.diagram.ThemeColour;
import org.vaultwright.app.diagram.Wire;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.edit.Renames;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Bridge;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.IdentityMap;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.Pit;
import org.vaultwright.core.model.Reference;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.Snapshot;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SourceCalendar;
import org.vaultwright.core.model.SourceQuery;
import org.vaultwright.core.model.SqlTable;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.project.ProjectSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CardId;

/** Finds what a selection means in the project, and the pages that describe it. */
public record InspectedObjects(ProjectSession session, PendingScd2Edit whatIf, Supplier<List<Path>> fileChooser) {
    /** Each card's edit rewrites the file, so more would keep the window waiting. */
    private static final int MOST_EDITED = 100;

    public InspectedObject selected() {
        Selection selection = session.selection();
        ProjectPages pages = new ProjectPages(session);
        Optional<InspectedObject> subject = Optional.empty();
        Optional<Path> faulty = faultyFile();
        if (faulty.isPresent()) {
            subject = faulty.map(this::unreadable);
        } else if (selection instanceof Selection.OfWire chosen) {
            subject = wire(chosen);
        } else if (selection instanceof Selection.Cards cards) {
            subject = cards.keys().size() > 1
                    ? Optional.of(several(cards))
                    : selection.card().flatMap(this::card).or(() -> model(cards));
        } else if (selection instanceof Selection.OfConnection chosen) {
            subject = NamedListItem.in(
                            session, ProjectPages.connections(settings()), chosen.name(), Selection.OfConnection::new)
                    .map(entry -> entry.subject(
                            "Connection",
                            ThemeColour.NEUTRAL,
                            entry.removable("connection", pages::connection),
                            to -> session.edit(
                                    "Rename connection", project -> Renames.connection(project, entry.name(), to))));
        } else if (selection instanceof Selection.OfEnvironment chosen) {
            subject = NamedListItem.in(
                            session, ProjectPages.environments(settings()), chosen.name(), Selection.OfEnvironment::new)
                    .map(entry -> entry.subject(
                            "Environment",
                            ThemeColour.NEUTRAL,
                            entry.removable("environment", pages::environment),
                            to -> {
                                boolean inUse =
                                        session.environmentProperty().get().equals(Optional.of(entry.name()));
                                entry.slot().change(old -> old.withName(to));
                                if (inUse) {
                                    session.environmentProperty().set(Optional.of(to));
                                }
                            }));
        } else if (selection instanceof Selection.OfGroup chosen) {
            subject = NamedListItem.in(session, ProjectPages.groups(settings()), chosen.name(), Selection.OfGroup::new)
                    .map(entry -> entry.subject(
                            "Group",
                            ThemeColour.NEUTRAL,
                            entry.removable("group", pages::group),
                            to -> entry.slot().change(old -> old.withName(to))));
        }
        InspectedObject found = subject.orElseGet(this::project);
        return new InspectedObject(
                found.kind(),
                found.ink(),
                found.title(),
                found.name(),
                found.place(),
                found.pages(),
                () -> faulty.equals(faultyFile()) && found.current().getAsBoolean());
    }

    /** The file that would be edited here, if it doesn't parse. */
    private Optional<Path> faultyFile() {
        Selection selection = session.selection();
        Optional<Path> file = selection instanceof Selection.Cards || selection instanceof Selection.OfWire
                ? session.activeFile()
                : Optional.of(Project.SETTINGS_FILE);
        return file.filter(session.project().unreadable()::contains);
    }

    /** It has no fields, since the file has nothing to hold what would be typed into them. */
    private InspectedObject unreadable(Path file) {
        InspectorTab page = InspectorTab.of(
                "General",
                FormFields.remark(
                        settings(),
                        () ->
                                "Its text has a fault, so its settings can't be edited here. They come back once that is mended."),
                FormFields.action(
                        "Go to the fault",
                        settings(),
                        drafts -> session.reveal(session.files().findings().stream()
                                .map(Finding::place)
                                .filter(place -> place.file().equals(file))
                                .findFirst()
                                .orElse(Place.of(file)))));
        return fixed("File", ThemeColour.DANGER, file::toString, Place.of(file), List.of(page), () -> true);
    }

    private InspectedObject project() {
        SettingAccess<ProjectSettings> settings = settings();
        return fixed(
                "Project",
                ThemeColour.NEUTRAL,
                () -> settings.get().name(),
                settings.place(),
                new ProjectPages(session).project(settings),
                () -> true);
    }

    /** What it means, and the fields of its reader that state it. */
    private Optional<InspectedObject> wire(Selection.OfWire chosen) {
        Wire wire = chosen.wire();
        return card(new CardId(chosen.file(), wire.to())).map(reader -> {
            Place setting = reader.place().get().at(wire.setting().get(0));
            Stream<FormField> stating = reader.pages().stream()
                    .flatMap(page -> page.fields().stream())
                    .filter(field -> field.covers().test(setting));
            FormField meaning = FormFields.remark(
                    settings(),
                    () -> session.selection().wireIn(chosen.file()).orElse(wire).meaning()
                            + ". Drag it to take its nearer end to another card, or press Delete.");
            return new InspectedObject(
                    "Wire",
                    ThemeColour.ACCENT,
                    () -> wire.from().without("sources.", "calendars.") + " → " + wire.to(),
                    Optional.empty(),
                    reader.place(),
                    List.of(new InspectorTab(
                            "General",
                            Stream.concat(Stream.of(meaning), stating).toList())),
                    () -> session.selection()
                            .wireIn(chosen.file())
                            .filter(wire::isStatedLike)
                            .isPresent());
        });
    }

    private Optional<InspectedObject> model(Selection.Cards cards) {
        Path file = cards.file();
        return session.project()
                .model(file)
                .map(model -> fixed(
                        model.layer().label(),
                        KindLook.of(model.layer()).ink(),
                        file::toString,
                        Place.of(file),
                        new ModelPages(new ReferableNames(session, file)).pages(modelSlot(file)),
                        () -> session.project().model(file).isPresent()
                                && session.selection()
                                        .card()
                                        .flatMap(this::card)
                                        .isEmpty()));
    }

    private InspectedObject several(Selection.Cards cards) {
        Place place = Place.of(cards.file()).at("selection");
        List<InspectedObject> own = cards.keys().stream()
                .flatMap(key -> ownCard(new CardId(cards.file(), key)).stream())
                .limit(MOST_EDITED + 1)
                .toList();
        List<FormField> shared =
                own.isEmpty() || own.size() > MOST_EDITED ? List.of() : new MultiSelectionFields(own).fields(place);
        FormField advice = FormFields.remark(
                settings(),
                () -> shared.isEmpty()
                        ? "Select up to " + MOST_EDITED
                                + " of this model's own cards to edit the settings that they share."
                        : "What you set here is set on "
                                + Wording.listed(own.stream()
                                        .map(card -> card.title().get())
                                        .toList()) + ".");
        return fixed(
                "Selection",
                ThemeColour.NEUTRAL,
                () -> cards.keys().size() + " cards",
                place,
                List.of(new InspectorTab(
                        "General",
                        Stream.concat(Stream.of(advice), shared.stream()).toList())),
                () -> true);
    }

    private Optional<InspectedObject> card(CardId id) {
        return calendar(id).or(() -> ownCard(id)).or(() -> linkedCard(id));
    }

    private Optional<InspectedObject> calendar(CardId id) {
        return session.project().settings().calendars().stream()
                .filter(calendar -> calendar.layoutKey().equals(id.key()))
                .findFirst()
                .flatMap(calendar -> NamedListItem.in(
                        session,
                        ProjectPages.calendars(settings()),
                        calendar.name(),
                        name -> selecting(id, calendar, name)))
                .map(entry -> cardSubject(id, entry, slot -> new CalendarPages(session, slot).pages(whatIf)));
    }

    private Optional<InspectedObject> ownCard(CardId id) {
        return session.project()
                .model(id.file())
                .flatMap(model -> model.card(id.key()))
                .flatMap(card -> {
                    Predicate<Card> alike = other -> other.cardKind() == card.cardKind();
                    SettingAccess<List<Card>> cards = modelSlot(id.file())
                            .at(
                                    card.cardKind().section(),
                                    model ->
                                            model.cards().stream().filter(alike).toList(),
                                    (model, edited) -> model.withCards(Stream.concat(
                                                    model.cards().stream().filter(alike.negate()), edited.stream())
                                            .toList()));
                    return NamedListItem.in(session, cards, card.name(), name -> selecting(id, card, name))
                            .map(entry -> cardSubject(
                                    id,
                                    entry,
                                    slot -> completed(pages(slot, new ReferableNames(session, id.file())), slot)));
                });
    }

    private Optional<InspectedObject> linkedCard(CardId id) {
        return session.resolved().card(id).map(table -> {
            KindLook look = KindLook.of(table.card().cardKind());
            InspectorTab page = InspectorTab.of(
                    "General", FormFields.display("Columns", settings(), () -> new LinkedView(session, id)));
            return fixed(
                    "Linked " + look.word(),
                    look.ink(),
                    table.name()::text,
                    table.place(),
                    List.of(page),
                    () -> session.resolved().card(id).isPresent());
        });
    }

    private <C extends Card> InspectedObject cardSubject(
            CardId id, NamedListItem<C> entry, Function<SettingAccess<C>, List<InspectorTab>> pages) {
        KindLook look = KindLook.of(entry.slot().get().cardKind());
        return entry.subject(
                look.word(),
                look.ink(),
                pages,
                to -> session.edit(
                        "Rename " + entry.name(),
                        project -> Renames.card(
                                project,
                                session.saved().project(),
                                id.file(),
                                entry.slot().get().layoutKey(),
                                to)));
    }

    private List<InspectorTab> pages(SettingAccess<Card> card, ReferableNames choices) {
        VaultPages vault = new VaultPages(choices);
        BusinessPages business = new BusinessPages(choices);
        return switch (card.get().cardKind()) {
            case SOURCE -> new SourcePages(choices, as(card, Source.class)).pages(fileChooser);
            case HUB -> vault.hub(as(card, Hub.class));
            case LINK -> vault.link(as(card, Link.class));
            case SATELLITE -> vault.satellite(as(card, Satellite.class));
            case REFERENCE -> vault.reference(as(card, Reference.class));
            case SNAPSHOT -> vault.snapshot(as(card, Snapshot.class));
            case SOURCE_QUERY -> business.sourceQuery(as(card, SourceQuery.class));
            case IDENTITY_MAP -> business.identityMap(as(card, IdentityMap.class));
            case SCD2 -> new Scd2Pages(choices, as(card, Scd2.class)).pages(whatIf);
            case PIT -> business.pit(as(card, Pit.class));
            case BRIDGE -> business.bridge(as(card, Bridge.class));
            case SQL_TABLE -> business.sqlTable(as(card, SqlTable.class));
            case DIMENSION -> new StarPages(choices).dimension(as(card, Dimension.class));
            case FACT -> new StarPages(choices).fact(as(card, Fact.class));
            case CALENDAR -> new CalendarPages(session, as(card, SourceCalendar.class)).pages(whatIf);
            case NOTE ->
                List.of(InspectorTab.of(
                        "General",
                        FormFields.prose("Text", card.at("description", Card::description, Card::describedAs), 12)));
        };
    }

    /** A plain setting that no page places comes at the end of the first. */
    private static List<InspectorTab> completed(List<InspectorTab> pages, SettingAccess<Card> card) {
        List<FormField> placed =
                pages.stream().flatMap(page -> page.fields().stream()).toList();
        InspectorTab first = new InspectorTab(
                pages.get(0).title(),
                Stream.concat(pages.get(0).fields().stream(), PlainSettings.missingFrom(placed, card).stream())
                        .toList());
        return Stream.concat(Stream.of(first), pages.stream().skip(1)).toList();
    }

    private static <C extends Card> SettingAccess<C> as(SettingAccess<Card> card, Class<C> kind) {
        return card.inline(kind::cast, (old, edited) -> edited);
    }

    private static Selection selecting(CardId near, Card card, Name name) {
        return Selection.of(new CardId(near.file(), card.cardKind().layoutKey(name)));
    }

    /** A subject that lasts while the selection stays as it is now. */
    private InspectedObject fixed(
            String kind,
            ThemeColour ink,
            Supplier<String> title,
            Place place,
            List<InspectorTab> pages,
            BooleanSupplier exists) {
        Selection selection = session.selection();
        return new InspectedObject(
                kind,
                ink,
                title,
                Optional.empty(),
                () -> place,
                pages,
                () -> session.selection().equals(selection) && exists.getAsBoolean());
    }

    private SettingAccess<ProjectSettings> settings() {
        return new SettingAccess<>(
                () -> Place.of(Project.SETTINGS_FILE),
                () -> session.project().settings(),
                (settings, run) ->
                        session.edit("Edit project settings", run, project -> project.withSettings(settings)));
    }

    private SettingAccess<Model> modelSlot(Path file) {
        return new SettingAccess<>(
                () -> Place.of(file),
                SettingAccess.lasting(() -> session.project().model(file)),
                (model, run) -> {
                    String edited = session.selection()
                            .card()
                            .map(card -> card.key().text())
                            .orElse(file.toString());
                    session.edit(
                            "Edit " + edited,
                            run,
                            project -> project.model(file).isPresent()
                                            || project.unreadable().contains(file)
                                    ? project.withModel(file, model)
                                    : project);
                });
    }
}
