package org.vaultwright.core.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.shape.Shorthand;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/**
 * A descriptive column.
 *
 * @param from the source's column, where it has another name
 * @param type for an external vault, which has no source to take the type from
 */
@RecordBuilder
public record Attribute(
        @Shorthand Name name,
        @Nullable Name from,
        @Nullable DataType type,
        List<Name> formerly,
        Personal personal,
        String description)
        implements Named, AttributeBuilder.With {
    public static final Attribute BLANK = of(Name.EMPTY);

    public static Attribute of(Name name) {
        return new Attribute(name, null, null, List.of(), Personal.BLANK, "");
    }

    public Name sourceColumn() {
        return from == null ? name : from;
    }
}
