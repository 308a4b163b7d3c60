package org.vaultwright.app.designer.inspector.page;

import static org.vaultwright.app.designer.inspector.form.PlainSettings.setting;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.control.Hyperlink;
import org.vaultwright.app.designer.inspector.form.FieldEditor;
import org.vaultwright.app.designer.inspector.form.FormField;
import org.vaultwright.app.designer.inspector.form.FormFields;
import org.vaultwright.app.designer.inspector.form.ListField;
import org.vaultwright.app.designer.inspector.form.SettingAccess;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.session.Selection;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SourceCalendar;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.project.Environment;
import org.vaultwright.core.model.project.ModelGroup;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.project.ProjectSettings;
import org.vaultwright.core.model.project.SourceLocation;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.CardId;

/** The fields of {@code vaultwright.yaml}. */
record ProjectPages(ProjectSession session) {
    List<InspectorTab> project(SettingAccess<ProjectSettings> settings) {
        InspectorTab general = InspectorTab.of(
                "General",
                setting(settings, "name"),
                CommonFields.description(settings),
                index(connections(settings), "connection", ConnectionFields::created, Selection.OfConnection::new)
                        .field("Connections"),
                index(environments(settings), "environment", Environment.BLANK::withName, Selection.OfEnvironment::new)
                        .field("Environments"),
                index(groups(settings), "group", ModelGroup.BLANK::withName, Selection.OfGroup::new)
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

    static SettingAccess<List<ConnectionSettings>> connections(SettingAccess<ProjectSettings> settings) {
        return settings.at("connections", ProjectSettings::connections);
    }

    static SettingAccess<List<Environment>> environments(SettingAccess<ProjectSettings> settings) {
        return settings.at("environments", ProjectSettings::environments);
    }

    static SettingAccess<List<ModelGroup>> groups(SettingAccess<ProjectSettings> settings) {
        return settings.at("groups", ProjectSettings::groups);
    }

    static SettingAccess<List<SourceCalendar>> calendars(SettingAccess<ProjectSettings> settings) {
        return settings.at("calendars", ProjectSettings::calendars);
    }

    InspectorTab connection(SettingAccess<ConnectionSettings> connection) {
        return new InspectorTab("General", new ConnectionFields(session, connection, Optional::empty).fields());
    }

    InspectorTab environment(SettingAccess<Environment> environment) {
        Supplier<List<Name>> known =
                () -> Named.names(session.project().settings().connections());
        return InspectorTab.of(
                "General",
                FormFields.remark(
                        environment,
                        () ->
                                "These take the place of the project's connections of the same names. Name all that an update writes to."),
                ListField.keyed(
                                environment.at("connections", Environment::connections),
                                "connection",
                                ConnectionFields::created)
                        .offering(known, connection -> connection.name().text())
                        .line(each ->
                                List.of(setting(each, "name", "Connection").offering(known)))
                        .details(each -> new ConnectionFields(
                                        session,
                                        each,
                                        () -> Optional.of(environment.get().name()))
                                .fields())
                        .unfolded()
                        .field(""),
                sources(environment.at("sources", Environment::sources)),
                CommonFields.description(environment));
    }

    private FormField sources(SettingAccess<List<SourceLocation>> locations) {
        Supplier<List<Name>> known = () -> session.project().files().stream()
                .flatMap(file -> file.model().cards().stream())
                .filter(Source.class::isInstance)
                .map(Card::name)
                .toList();
        return ListField.keyed(locations, "source", SourceLocation.BLANK::withName)
                .offering(known, location -> location.name().text())
                .line(each -> List.of(setting(each, "name", "Source").offering(known)))
                .details(each -> List.of(
                        setting(each, "file").prompting("fixtures/crm.csv"),
                        setting(each, "table", "Or table"),
                        setting(each, "query", "Or query"),
                        setting(each, "connection")
                                .offering(() ->
                                        Named.names(session.project().settings().connections()))
                                .prompting("the source's")
                                .when(() -> each.get().file().isEmpty())))
                .unfolded()
                .field("Sources that lie elsewhere");
    }

    InspectorTab group(SettingAccess<ModelGroup> group) {
        Supplier<List<String>> files = () -> new ReferableNames(session, Project.SETTINGS_FILE).files(Layer.values());
        return InspectorTab.of(
                "General",
                ListField.of(group.inline(ModelGroup::models, ModelGroup::withModels), "model", path -> path)
                        .offering(files, path -> path)
                        .line(path -> List.of(FormFields.text("Model", path).offering(files)))
                        .field("Models that are updated together")
                        .withCovers(inShorthand(group)),
                CommonFields.description(group));
    }

    /** The places of a list that a file writes in place of its owner, whose own name and description lie beside it. */
    static Predicate<Place> inShorthand(SettingAccess<?> owner) {
        return place -> FormField.lies(place, owner.place())
                && Stream.of("name", "description")
                        .noneMatch(key -> FormField.lies(place, owner.place().at(key)));
    }

    /** A list of links to objects that have an inspector of their own. */
    private <E extends Named> ListField<E> index(
            SettingAccess<List<E>> list, String noun, Function<Name, E> creator, Function<Name, Selection> selection) {
        return ListField.keyed(list, noun, creator)
                .line(each -> List.of(FormFields.display(noun, each, () -> {
                    Hyperlink link = new Hyperlink();
                    link.setMnemonicParsing(false);
                    link.setOnAction(
                            event -> session.select(selection.apply(each.get().name())));
                    return FieldEditor.of(
                            link, () -> link.setText(each.get().name().text()));
                })));
    }
}
