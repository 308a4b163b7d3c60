package org.vaultwright.core.model.value;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.vaultwright.core.model.shape.Shorthand;

@RecordBuilder
public record TypedColumn(Name name, @Shorthand DataType type, String description)
        implements Named, TypedColumnBuilder.With {
    public static final TypedColumn BLANK = of(Name.EMPTY, DataType.TEXT);

    public static TypedColumn of(Name name, DataType type) {
        return new TypedColumn(name, type, "");
    }
}
