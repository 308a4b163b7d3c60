package org.vaultwright.core.file;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.shape.Inline;
import org.vaultwright.core.model.shape.RecordComponents;
import org.vaultwright.core.model.shape.Shorthand;

/** The settings of one of the model's records, read off its components. */
final class RecordShape implements SettingShape {
    /** A key of the file, and the way to its value through any inlined records. */
    record Setting(String key, SettingShape shape, boolean isShorthand, List<RecordComponent> path) {
        @Nullable
        Object of(Object owner) {
            Object value = owner;
            for (RecordComponent step : path) {
                value = RecordComponents.value(requireNonNull(value), step);
            }
            return value;
        }
    }

    private static final Map<Class<?>, RecordShape> OF_FILES = new ConcurrentHashMap<>();

    private final Object blank;
    private final List<Setting> components;
    private final List<Setting> settings;
    private final List<Setting> shorthands;

    /** @param keyed whether its first component is written as its key, and so is no setting */
    RecordShape(Class<?> type, boolean keyed) {
        blank = RecordComponents.blank(type);
        components = settingsOf(type, List.of());
        settings = components.subList(keyed ? 1 : 0, components.size());
        shorthands = settings.stream().filter(Setting::isShorthand).toList();
    }

    static RecordShape ofFile(Class<?> type) {
        return OF_FILES.computeIfAbsent(type, unseen -> new RecordShape(unseen, false));
    }

    private static List<Setting> settingsOf(Class<?> type, List<RecordComponent> way) {
        List<Setting> all = new ArrayList<>();
        for (RecordComponent component : RecordComponents.of(type)) {
            List<RecordComponent> path =
                    Stream.concat(way.stream(), Stream.of(component)).toList();
            if (component.isAnnotationPresent(Inline.class)) {
                all.addAll(settingsOf(component.getType(), path));
            } else {
                all.add(new Setting(
                        component.getName(),
                        SettingShape.of(component),
                        component.isAnnotationPresent(Shorthand.class),
                        path));
            }
        }
        return all;
    }

    Object blank() {
        return blank;
    }

    /** The component under whose value a keyed element is written. */
    Setting key() {
        return components.get(0);
    }

    List<Setting> settings() {
        return settings;
    }

    List<Setting> shorthands() {
        return shorthands;
    }

    /** A record of nothing but shorthands is never written with their keys. */
    boolean hasLongForm() {
        return shorthands.size() < settings.size();
    }

    /** The record with these values by key, and the blank's for the rest. */
    Object build(Map<String, Object> values) {
        return values.isEmpty() ? blank : build(blank, values);
    }

    private static Object build(Object blank, Map<String, Object> values) {
        Creator creator = Creator.OF.get(blank.getClass());
        List<@Nullable Object> arguments = new ArrayList<>();
        for (RecordComponent component : creator.components()) {
            Object fallback = RecordComponents.value(blank, component);
            arguments.add(
                    component.isAnnotationPresent(Inline.class)
                            ? build(requireNonNull(fallback), values)
                            : values.getOrDefault(component.getName(), fallback));
        }
        try {
            return creator.constructor().newInstance(arguments.toArray());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Kept for each class, since looking these up costs more than using them. */
    private record Creator(List<RecordComponent> components, Constructor<?> constructor) {
        static final ClassValue<Creator> OF = new ClassValue<>() {
            @Override
            protected Creator computeValue(Class<?> type) {
                List<RecordComponent> components = RecordComponents.of(type);
                try {
                    return new Creator(
                            components,
                            type.getConstructor(components.stream()
                                    .map(RecordComponent::getType)
                                    .toArray(Class<?>[]::new)));
                } catch (NoSuchMethodException e) {
                    throw new IllegalStateException(e);
                }
            }
        };
    }
}
