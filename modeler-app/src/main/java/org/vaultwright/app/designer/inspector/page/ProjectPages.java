package org.vaultwright.app.designer.inspector.page;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.Hyperlink;
import org.vaultwright.app.designer.inspector.form.Editor;
import org.vaultwright.app.designer.inspector.form.Field;
import org.vaultwright.app.designer.inspector.form.Fields;
import org.vaultwright.app.designer.inspector.form.Listing;
import org.vaultwright.app.designer.inspector.form.Slot;
import org.vaultwright.app.designer.session.Selection;
import org.vaultwright.app.designer.session.Session;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.ConnectionSettings;
import org.vaultwright.core.model.Environment;
import org.vaultwright.core.model.Group;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Named;
import org.vaultwright.core.model.Project;
import org.vaultwright.core.model.ProjectSettings;
import org.vaultwright.core.model.SourceCalendar;
import org.vaultwright.core.resolve.CardId;

/** The fields of {@code vaultwright.yaml}. */
record ProjectPages(Session session) {
    List<Page> project(Slot<ProjectSettings> settings) {
        Page general = Page.of(
                "General",
                Fields.text("Name", settings.at("name", ProjectSettings::name, ProjectSettings::withName)),
                CommonFields.description(settings, ProjectSettings::description, ProjectSettings::withDescription),
                index(connections(settings), "connection", ConnectionFields::created, Selection.OfConnection::new)
                        .field("Connections"),
                index(environments(settings), "environment", Environment.BLANK::withName, Selection.OfEnvironment::new)
                        .field("Environments"),
                index(groups(settings), "group", Group.BLANK::withName, Selection.OfGroup::new)
                        .field("Groups"),
                index(
                                calendars(settings),
                                "calendar",
                                SourceCalendar.BLANK::withName,
                                name -> Selection.of(
                                        new CardId(Project.SETTINGS_FILE, CardKind.CALENDAR.layoutKey(name))))
                        .field("Calendars"));
        return List.of(general);
    }

    static Slot<List<ConnectionSettings>> connections(Slot<ProjectSettings> settings) {
        return settings.at("connections", ProjectSettings::connections, ProjectSettings::withConnections);
    }

    static Slot<List<Environment>> environments(Slot<ProjectSettings> settings) {
        return settings.at("environments", ProjectSettings::environments, ProjectSettings::withEnvironments);
    }

    static Slot<List<Group>> groups(Slot<ProjectSettings> settings) {
        return settings.at("groups", ProjectSettings::groups, ProjectSettings::withGroups);
    }

    static Slot<List<SourceCalendar>> calendars(Slot<ProjectSettings> settings) {
        return settings.at("calendars", ProjectSettings::calendars, ProjectSettings::withCalendars);
    }

    Page connection(Slot<ConnectionSettings> connection) {
        return new Page("General", new ConnectionFields(session, connection, Optional::empty).fields());
    }

    Page environment(Slot<Environment> environment) {
        Supplier<List<Name>> known =
                () -> Named.names(session.project().settings().connections());
        return Page.of(
                "General",
                Fields.remark(
                        environment,
                        () ->
                                "These take the place of the project's connections of the same names. Name all that an update writes to."),
                Listing.keyed(
                                environment.at("connections", Environment::connections, Environment::withConnections),
                                "connection",
                                ConnectionFields::created)
                        .offering(known, connection -> connection.name().text())
                        .line(each -> List.of(Fields.name(
                                        "Connection",
                                        each.at("name", ConnectionSettings::name, ConnectionSettings::withName))
                                .offering(known)))
                        .details(each -> new ConnectionFields(
                                        session,
                                        each,
                                        () -> Optional.of(environment.get().name()))
                                .fields())
                        .unfolded()
                        .field(""),
                CommonFields.description(environment, Environment::description, Environment::withDescription));
    }

    Page group(Slot<Group> group) {
        Supplier<List<String>> files = () -> new Choices(session, Project.SETTINGS_FILE).files(Layer.values());
        return Page.of(
                "General",
                Listing.of(group.inline(Group::models, Group::withModels), "model", path -> path)
                        .offering(files, path -> path)
                        .line(path -> List.of(Fields.text("Model", path).offering(files)))
                        .field("Models that are updated together")
                        .withCovers(inShorthand(group)),
                CommonFields.description(group, Group::description, Group::withDescription));
    }

    /** The places of a list that a file writes in place of its owner, whose own name and description lie beside it. */
    static Predicate<Place> inShorthand(Slot<?> owner) {
        return place -> Field.lies(place, owner.place())
                && Stream.of("name", "description")
                        .noneMatch(key -> Field.lies(place, owner.place().at(key)));
    }

    /** A list of links to objects that have an inspector of their own. */
    private <E extends Named> Listing<E> index(
            Slot<List<E>> list, String noun, Function<Name, E> creator, Function<Name, Selection> selection) {
        return Listing.keyed(list, noun, creator)
                .line(each -> List.of(Fields.display(noun, each, () -> {
                    Hyperlink link = new Hyperlink();
                    link.setMnemonicParsing(false);
                    link.setOnAction(
                            event -> session.select(selection.apply(each.get().name())));
                    return Editor.of(link, () -> link.setText(each.get().name().text()));
                })));
    }
}
