package org.vaultwright.core.model.shape;

import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and replaces the components of any record, for what a sealed family of records shares. */
public final class RecordComponents {
    /** Kept for each class, since looking them up costs more than reading them. */
    private static final ClassValue<List<RecordComponent>> COMPONENTS = new ClassValue<>() {
        @Override
        protected List<RecordComponent> computeValue(Class<?> type) {
            List<RecordComponent> components = List.of(type.getRecordComponents());
            // They are public already. This spares each of an edit's many calls the access check.
            components.forEach(component -> component.getAccessor().setAccessible(true));
            return components;
        }
    };

    private RecordComponents() {}

    public static List<RecordComponent> of(Class<?> type) {
        return COMPONENTS.get(type);
    }

    public static Stream<@Nullable Object> values(Record owner) {
        return of(owner.getClass()).stream().map(component -> value(owner, component));
    }

    public static RecordComponent named(Object owner, String component) {
        return of(owner.getClass()).stream()
                .filter(each -> each.getName().equals(component))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(owner.getClass() + " has no component " + component));
    }

    public static @Nullable Object value(Object owner, RecordComponent component) {
        try {
            return component.getAccessor().invoke(owner);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    @SuppressWarnings("unchecked") // The copy is of the original's own class.
    public static <T> T with(T original, String component, @Nullable Object value) {
        List<RecordComponent> components = of(original.getClass());
        String replaced = named(original, component).getName();
        Object[] values = components.stream()
                .map(each -> each.getName().equals(replaced) ? value : value(original, each))
                .toArray();
        try {
            Class<?>[] types = components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new);
            return (T) original.getClass().getConstructor(types).newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The record of this type with every setting at its default. */
    public static Object blank(Class<?> type) {
        try {
            return type.getField("BLANK").get(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(type + " is neither a known scalar nor a record with a BLANK", e);
        }
    }
}
