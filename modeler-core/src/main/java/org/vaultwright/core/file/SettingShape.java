package org.vaultwright.core.file;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import org.vaultwright.core.model.shape.Keyed;
import org.vaultwright.core.model.value.Point;

/** How values of one of the model's types are written. */
sealed interface SettingShape
        permits ScalarShape, RecordShape, SettingShape.Listed, SettingShape.ByName, SettingShape.Position {
    /** A sequence. */
    record Listed(SettingShape element) implements SettingShape {}

    /** A mapping, each element under its first component. */
    record ByName(RecordShape element) implements SettingShape {}

    /** {@code [x, y]}. */
    record Position() implements SettingShape {}

    static SettingShape of(RecordComponent component) {
        if (component.getGenericType() instanceof ParameterizedType list) {
            Class<?> element = (Class<?>) list.getActualTypeArguments()[0];
            return component.isAnnotationPresent(Keyed.class)
                    ? new ByName(new RecordShape(element, true))
                    : new Listed(of(element));
        }
        return of(component.getType());
    }

    private static SettingShape of(Class<?> type) {
        if (type == Point.class) {
            return new Position();
        }
        return ScalarShape.of(type).map(SettingShape.class::cast).orElseGet(() -> new RecordShape(type, false));
    }
}
