package org.vaultwright.app.designer.window;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.app.designer.session.Background;
import org.vaultwright.app.designer.session.Session;
import org.vaultwright.app.designer.window.Entry.Section;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Named;
import org.vaultwright.core.model.Project;
import org.vaultwright.core.model.ProjectSettings;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.TableCard;
import org.vaultwright.core.resolve.CardId;
import org.vaultwright.core.resolve.ResolvedBusiness;
import org.vaultwright.core.resolve.ResolvedModel;

/** The lines of the project tree, and which of its parts are open. */
final class Outline {
    private final Session session;
    private final Runnable changed;
    private final Set<Section> closed = EnumSet.noneOf(Section.class);
    private final Map<Name, List<Entry>> tables = new HashMap<>();

    Outline(Session session, Runnable changed) {
        this.session = session;
        this.changed = changed;
        session.environmentProperty().addListener((property, before, now) -> {
            tables.clear();
            changed.run();
        });
    }

    List<Entry> entries() {
        Project project = session.project();
        ProjectSettings settings = project.settings();
        Optional<ResolvedModel> front = session.activeFile().flatMap(session.resolved()::model);
        boolean takesCalendars =
                front.filter(ResolvedBusiness.class::isInstance).isPresent();
        List<Entry> all = new ArrayList<>();
        add(
                all,
                Section.PROJECT,
                ModelTabs.filesOf(session).stream()
                        .map(path ->
                                new Entry.ModelFile(path, project.unreadable().contains(path))));
        add(
                all,
                Section.LINKED_VAULT,
                front.stream()
                        .flatMap(model -> model.upstream().stream())
                        .flatMap(model -> cards(model, TableCard.class, true)));
        add(
                all,
                Section.SOURCES,
                session.resolved().models().stream().flatMap(model -> cards(model, Source.class, false)));
        add(
                all,
                Section.CALENDARS,
                settings.calendars().stream().map(calendar -> entry(Project.SETTINGS_FILE, calendar, takesCalendars)));
        add(
                all,
                Section.GROUPS,
                settings.groups().stream()
                        .map(group -> new Entry.OfGroup(group.name().text())));
        add(
                all,
                Section.CONNECTIONS,
                Stream.concat(
                        Named.names(settings.connections()).stream().flatMap(this::connection),
                        settings.environments().stream()
                                .map(environment -> new Entry.OfEnvironment(
                                        environment.name().text()))));
        return all;
    }

    void toggle(Section section) {
        if (!closed.remove(section)) {
            closed.add(section);
        }
        changed.run();
    }

    /** Opening a connection asks its database for its tables. */
    void toggle(Name connection) {
        if (tables.remove(connection) == null) {
            tables.put(connection, List.of(new Entry.Remark("Reading…")));
            Optional<Name> environment = session.environmentProperty().get();
            Workspace workspace = session.workspace();
            session.background()
                    .run(
                            () -> workspace.tables(connection).stream()
                                    .<Entry>map(table -> new Entry.StoredTable(
                                            connection,
                                            table.schema() + "." + table.name() + (table.isView() ? " (view)" : ""),
                                            table.sql()))
                                    .toList(),
                            found -> list(
                                    environment,
                                    connection,
                                    found.isEmpty() ? List.of(new Entry.Remark("No tables")) : found),
                            failure -> {
                                list(environment, connection, List.of(new Entry.Remark("Can't be read")));
                                session.tell(Background.describe(failure));
                            });
        }
        changed.run();
    }

    private void list(Optional<Name> environment, Name connection, List<Entry> found) {
        if (environment.equals(session.environmentProperty().get())) {
            tables.replace(connection, found);
            changed.run();
        }
    }

    private Stream<Entry> connection(Name name) {
        return Stream.concat(
                Stream.of(new Entry.OfConnection(name.text(), tables.containsKey(name))),
                tables.getOrDefault(name, List.of()).stream());
    }

    private void add(List<Entry> all, Section section, Stream<? extends Entry> entries) {
        List<? extends Entry> lines = entries.toList();
        if (!lines.isEmpty() || section == Section.PROJECT || section == Section.CONNECTIONS) {
            all.add(new Entry.Heading(section, !closed.contains(section)));
            all.addAll(closed.contains(section) ? List.of() : lines);
        }
    }

    private static Stream<Entry> cards(ResolvedModel model, Class<? extends Card> kind, boolean linkable) {
        return model.model().cards().stream().filter(kind::isInstance).map(card -> entry(model.file(), card, linkable));
    }

    private static Entry entry(Path file, Card card, boolean linkable) {
        return new Entry.OfCard(card.name().text(), card.cardKind(), CardId.of(file, card), linkable);
    }
}
