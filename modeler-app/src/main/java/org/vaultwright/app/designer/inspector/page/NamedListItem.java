package org.vaultwright.app.designer.inspector.page;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.vaultwright.app.designer.inspector.form.FormField;
import org.vaultwright.app.designer.inspector.form.FormFields;
import org.vaultwright.app.designer.inspector.form.SettingAccess;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.session.Selection;
import org.vaultwright.app.diagram.ThemeColour;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** A named object in one of the project's lists. It is followed through a rename, so its editors stay as they are. */
final class NamedListItem<E extends Named> {
    private final ProjectSession session;
    private final SettingAccess<List<E>> list;
    private final Function<Name, Selection> selection;
    private Name name;
    private E value;
    private Project readFrom;

    private NamedListItem(
            ProjectSession session, SettingAccess<List<E>> list, E value, Function<Name, Selection> selection) {
        this.session = session;
        this.list = list;
        this.selection = selection;
        this.value = value;
        name = value.name();
        readFrom = session.project();
    }

    static <E extends Named> Optional<NamedListItem<E>> in(
            ProjectSession session, SettingAccess<List<E>> list, Name name, Function<Name, Selection> selection) {
        return Named.find(list.get(), name).map(value -> new NamedListItem<>(session, list, value, selection));
    }

    Name name() {
        return name;
    }

    SettingAccess<E> slot() {
        return new SettingAccess<>(
                () -> list.place().at(name),
                this::read,
                (edited, run) -> list.set(
                        list.get().stream()
                                .map(each -> each.name().equals(name) ? edited : each)
                                .toList(),
                        run));
    }

    InspectedObject subject(
            String kind, ThemeColour ink, Function<SettingAccess<E>, List<InspectorTab>> pages, Consumer<Name> rename) {
        SettingAccess<E> slot = slot();
        SettingAccess<Name> title =
                new SettingAccess<>(() -> slot.place().at("name"), () -> read().name(), (to, run) -> {
                    boolean selected = isSelected();
                    rename.accept(to);
                    name = to;
                    value = Named.find(list.get(), to).orElse(value);
                    if (selected) {
                        session.select(selection.apply(to));
                    }
                });
        return new InspectedObject(
                kind,
                ink,
                () -> read().name().text(),
                Optional.of(FormFields.name("Name", title)),
                slot::place,
                pages.apply(slot),
                () -> isSelected() && Named.find(list.get(), name).isPresent());
    }

    /** For an object that has no card, and so no Delete on a canvas. */
    Function<SettingAccess<E>, List<InspectorTab>> removable(
            String noun, Function<SettingAccess<E>, InspectorTab> page) {
        Runnable remove = () -> list.change(
                all -> all.stream().filter(each -> !each.name().equals(name)).toList());
        FormField button = FormFields.action(
                        "Remove this " + noun,
                        list,
                        drafts -> drafts.deletion()
                                .delete(name.text(), remove, () -> session.select(new Selection.OfProject())))
                .withStyleClass("removal");
        return slot -> List.of(new InspectorTab(
                "General",
                Stream.concat(page.apply(slot).fields().stream(), Stream.of(button))
                        .toList()));
    }

    private boolean isSelected() {
        return session.selection().equals(selection.apply(name));
    }

    /** Every field asks on every refresh, so the search is made once for each state of the project. */
    @SuppressWarnings("ReferenceEquality")
    private E read() {
        if (readFrom != session.project()) {
            readFrom = session.project();
            value = Named.find(list.get(), name).orElse(value);
        }
        return value;
    }
}
