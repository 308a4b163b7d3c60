package org.vaultwright.app.designer.window;

import static java.util.function.Predicate.not;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.app.designer.session.DatabaseCatalogs;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.window.TreeEntry.Section;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.project.ProjectSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ResolvedBusiness;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.run.browse.ListedColumn;
import org.vaultwright.core.run.browse.ListedTable;

/** The lines of the project tree, and which of its parts are open. */
final class ProjectTreeEntries {
    private final ProjectSession session;
    private final Runnable changed;
    private final Set<Section> closed = EnumSet.noneOf(Section.class);
    /** The connections and tables that are open, and the schemas that are shut: each as its entry is while closed. */
    private final Set<TreeEntry> toggled = new HashSet<>();

    ProjectTreeEntries(ProjectSession session, Runnable changed) {
        this.session = session;
        this.changed = changed;
        session.catalogs().revisionProperty().addListener((property, before, now) -> changed.run());
        // Another database isn't asked until the user opens it: its settings may be half typed.
        session.databasesProperty()
                .addListener((property, before, now) -> before.stream()
                        .filter(not(now::contains))
                        .forEach(connection -> toggled.remove(
                                new TreeEntry.OfConnection(connection.name().text(), false))));
    }

    List<TreeEntry> entries() {
        Project project = session.project();
        ProjectSettings settings = project.settings();
        Optional<ResolvedModel> front = session.activeFile().flatMap(session.resolved()::model);
        boolean takesCalendars =
                front.filter(ResolvedBusiness.class::isInstance).isPresent();
        List<TreeEntry> all = new ArrayList<>();
        add(
                all,
                Section.PROJECT,
                ModelTabs.filesOf(session).stream()
                        .map(path -> new TreeEntry.ModelFile(
                                path, project.unreadable().contains(path))));
        add(
                all,
                Section.LINKED_VAULT,
                front.stream()
                        .flatMap(reader -> reader.upstream().stream()
                                .flatMap(model -> model.model().cards().stream()
                                        .filter(card -> ModelCards.isUsable(
                                                reader.model().layer(), card))
                                        .map(card -> entry(model.file(), card, true)))));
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
                        .map(group -> new TreeEntry.OfGroup(group.name().text())));
        add(
                all,
                Section.CONNECTIONS,
                Stream.concat(
                        Named.names(settings.connections()).stream().flatMap(this::connection),
                        settings.environments().stream()
                                .map(environment -> new TreeEntry.OfEnvironment(
                                        environment.name().text()))));
        return all;
    }

    void toggle(Section section) {
        if (!closed.remove(section)) {
            closed.add(section);
        }
        changed.run();
    }

    /** Opening a connection or a table asks its database what it holds. */
    void toggle(TreeEntry entry) {
        TreeEntry shut = entry instanceof TreeEntry.Schema schema
                ? new TreeEntry.Schema(schema.connection(), schema.text(), false)
                : entry instanceof TreeEntry.StoredTable table
                        ? new TreeEntry.StoredTable(table.connection(), table.table(), false)
                        : new TreeEntry.OfConnection(entry.text(), false);
        if (!toggled.remove(shut)) {
            toggled.add(shut);
        } else if (shut instanceof TreeEntry.OfConnection) {
            session.catalogs().refresh(Name.of(entry.text()));
        }
        changed.run();
    }

    List<ListedTable> tablesOf(TreeEntry.Schema schema) {
        return session.catalogs().tables(schema.connection()).found().stream()
                .filter(table -> table.schema().equals(schema.text()))
                .toList();
    }

    private Stream<TreeEntry> connection(Name name) {
        if (!toggled.contains(new TreeEntry.OfConnection(name.text(), false))) {
            return Stream.of(new TreeEntry.OfConnection(name.text(), false));
        }
        DatabaseCatalogs.Answer<ListedTable> tables = session.catalogs().tables(name);
        return branch(
                new TreeEntry.OfConnection(name.text(), true),
                tables,
                tables.found().stream().map(ListedTable::schema).distinct().flatMap(schema -> schema(name, schema)));
    }

    private Stream<TreeEntry> schema(Name connection, String name) {
        TreeEntry.Schema schema = new TreeEntry.Schema(
                connection, name, !toggled.contains(new TreeEntry.Schema(connection, name, false)));
        return Stream.concat(
                Stream.of(schema),
                tablesOf(schema).stream().filter(table -> schema.open()).flatMap(table -> table(connection, table)));
    }

    private Stream<TreeEntry> table(Name connection, ListedTable table) {
        if (!toggled.contains(new TreeEntry.StoredTable(connection, table, false))) {
            return Stream.of(new TreeEntry.StoredTable(connection, table, false));
        }
        DatabaseCatalogs.Answer<ListedColumn> columns = session.catalogs().columns(connection, table);
        return branch(
                new TreeEntry.StoredTable(connection, table, true),
                columns,
                columns.found().stream().map(TreeEntry.StoredColumn::new));
    }

    private static Stream<TreeEntry> branch(
            TreeEntry head, DatabaseCatalogs.Answer<?> answer, Stream<TreeEntry> parts) {
        return Stream.concat(
                Stream.of(head), answer.found().isEmpty() ? Stream.of(new TreeEntry.Remark(answer.remark())) : parts);
    }

    private void add(List<TreeEntry> all, Section section, Stream<? extends TreeEntry> entries) {
        List<? extends TreeEntry> lines = entries.toList();
        if (!lines.isEmpty() || section == Section.PROJECT || section == Section.CONNECTIONS) {
            all.add(new TreeEntry.Heading(section, !closed.contains(section)));
            all.addAll(closed.contains(section) ? List.of() : lines);
        }
    }

    private static Stream<TreeEntry> cards(ResolvedModel model, Class<? extends Card> kind, boolean linkable) {
        return model.model().cards().stream().filter(kind::isInstance).map(card -> entry(model.file(), card, linkable));
    }

    private static TreeEntry entry(Path file, Card card, boolean linkable) {
        return new TreeEntry.OfCard(card.name().text(), card.cardKind(), CardId.of(file, card), linkable);
    }
}
