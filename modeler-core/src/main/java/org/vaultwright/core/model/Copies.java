package org.vaultwright.core.model;

import java.lang.reflect.RecordComponent;
import java.util.stream.Stream;

/** Withers for the components that a sealed family of records shares, which generated ones can't implement. */
final class Copies {
    private Copies() {}

    @SuppressWarnings("unchecked") // The copy is of the original's own class.
    static <T> T with(T original, String component, Object value) {
        RecordComponent[] components = original.getClass().getRecordComponents();
        Object[] values = new Object[components.length];
        try {
            for (int i = 0; i < values.length; i++) {
                values[i] = components[i].getName().equals(component)
                        ? value
                        : components[i].getAccessor().invoke(original);
            }
            Class<?>[] types =
                    Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
            return (T) original.getClass().getConstructor(types).newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
