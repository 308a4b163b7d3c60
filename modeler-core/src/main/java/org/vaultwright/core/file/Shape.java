package org.vaultwright.core.file;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import org.vaultwright.core.model.Keyed;
import org.vaultwright.core.model.Point;

/** How values of one of the model's types are written. */
sealed interface Shape permits ScalarShape, RecordShape, Shape.Listed, Shape.ByName, Shape.Position {
    /** A sequence. */
    record Listed(Shape element) implements Shape {}

    /** A mapping, each element under its first component. */
    record ByName(RecordShape element) implements Shape {}

    /** {@code [x, y]}. */
    record Position() implements Shape {}

    static Shape of(RecordComponent component) {
        if (component.getGenericType() instanceof ParameterizedType list) {
            Class<?> element = (Class<?>) list.getActualTypeArguments()[0];
            return component.isAnnotationPresent(Keyed.class)
                    ? new ByName(new RecordShape(element, true))
                    : new Listed(of(element));
        }
        return of(component.getType());
    }

    private static Shape of(Class<?> type) {
        if (type == Point.class) {
            return new Position();
        }
        return ScalarShape.of(type).map(Shape.class::cast).orElseGet(() -> new RecordShape(type, false));
    }
}
