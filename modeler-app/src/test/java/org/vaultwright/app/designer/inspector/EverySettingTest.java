package org.vaultwright.app.designer.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javafx.scene.Node;
import org.junit.jupiter.api.Test;
import org.vaultwright.app.designer.inspector.form.FieldView;
import org.vaultwright.core.file.ExampleRowText;
import org.vaultwright.core.file.SettingHelp;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Diagram;
import org.vaultwright.core.model.Example;
import org.vaultwright.core.model.KeyColumns;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.Personal;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.project.ProjectSettings;
import org.vaultwright.core.model.shape.Inline;
import org.vaultwright.core.model.shape.Keyed;
import org.vaultwright.core.model.shape.Shorthand;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.OpenEnd;
import org.vaultwright.core.model.value.Periods;

/** Holds the inspector to the model: a component that is added to any record fails here until it has a field. */
class EverySettingTest extends InspectorTestBase {
    /** The canvas edits the diagram. */
    private static final Set<Class<?>> NOT_SETTINGS = Set.of(Diagram.class);

    private static final Map<Class<?>, Object> VALUES = Map.of(
            String.class,
            "x",
            Name.class,
            Name.of("x"),
            boolean.class,
            true,
            int.class,
            2,
            Integer.class,
            2,
            double.class,
            0.25,
            LocalDate.class,
            LocalDate.of(2024, 1, 1),
            Moment.class,
            Moment.parse("2024-01-01").orElseThrow(),
            OpenEnd.class,
            OpenEnd.NULL,
            DataType.class,
            DataType.DATE);

    private final List<Place> places = new ArrayList<>();

    @Test
    void everySettingOfEveryRecordHasAField() throws IOException, ReflectiveOperationException {
        openEmpty();
        Project project = new Project(
                (ProjectSettings) filled(ProjectSettings.class, Place.of(Project.SETTINGS_FILE), false),
                List.of(),
                List.of());
        for (Layer layer : Layer.values()) {
            Path file = Path.of("all" + layer.extension());
            project = project.withModel(file, (Model) filled(layer.blank().getClass(), Place.of(file), false));
        }
        Project full = project;
        interact(() -> session.edit("Set everything", unused -> full));

        assertThat(places).hasSizeGreaterThan(300);
        assertThat(places).filteredOn(place -> !fx(() -> isEdited(place))).isEmpty();
        assertThat(places)
                .as("settings without a row in docs/files.md")
                .filteredOn(place -> SettingHelp.at(place).isEmpty())
                .isEmpty();
    }

    private boolean isEdited(Place place) {
        session.reveal(place);
        Node focused = stage.getScene().getFocusOwner();
        return focused != null
                && Stream.iterate(focused, Objects::nonNull, Node::getParent)
                        .filter(FieldView.class::isInstance)
                        .limit(1)
                        .anyMatch(view -> ((FieldView) view).place().equals(place));
    }

    /** The parts of a link's key aren't typed: each has its fields from the start. */
    private Object key(Class<?> owner, RecordComponent component, Place place) {
        if (owner != KeyColumns.class) {
            places.add(place.at(component.getName()));
        }
        String key = place.keys().get(place.keys().size() - 1);
        return component.getType() == Name.class ? Name.of(key) : key;
    }

    /** A value with everything set, whose places are noted as a file would have them. */
    private Object filled(Type type, Place place, boolean keyed) throws ReflectiveOperationException {
        if (type instanceof ParameterizedType list) {
            return List.of(filled(
                    list.getActualTypeArguments()[0], keyed ? place.at("x" + places.size()) : place.at(0), keyed));
        }
        Class<?> kind = (Class<?>) type;
        if (NOT_SETTINGS.contains(kind)) {
            return kind.getField("BLANK").get(null);
        }
        if (kind == Example.Row.class) {
            // A row is typed as one text.
            places.add(place);
            return ExampleRowText.parse("id: 1");
        }
        if (kind == Periods.class) {
            places.add(place);
            return Periods.ALL;
        }

        if (kind == Personal.Subject.class) {
            places.add(place);
            return new Personal.Subject(Name.of("x"));
        }
        if (kind.isEnum() || VALUES.containsKey(kind)) {
            places.add(place);
            return kind.isEnum()
                    ? kind.getEnumConstants()[kind.getEnumConstants().length > 1 ? 1 : 0]
                    : VALUES.get(kind);
        }
        List<Object> values = new ArrayList<>();
        for (RecordComponent component : kind.getRecordComponents()) {
            if (keyed && values.isEmpty()) {
                values.add(key(kind, component, place));
                continue;
            }
            boolean isList = component.getType() == List.class;
            boolean keyless = component.isAnnotationPresent(Inline.class)
                    || (isList && component.isAnnotationPresent(Shorthand.class));
            // A satellite's keys have one of two shapes, and the other is that of a hub's feed.
            values.add(
                    component.getName().equals("ofHub")
                            ? List.of()
                            : filled(
                                    component.getGenericType(),
                                    keyless ? place : place.at(component.getName()),
                                    component.isAnnotationPresent(Keyed.class)));
        }
        Class<?>[] types = Stream.of(kind.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        return kind.getConstructor(types).newInstance(values.toArray());
    }
}
