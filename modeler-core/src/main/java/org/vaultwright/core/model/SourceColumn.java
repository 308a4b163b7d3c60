package org.vaultwright.core.model;

import static java.util.Objects.requireNonNullElse;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.shape.Shorthand;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;

/**
 * What a source says of one of its columns: its type, and the rules for its values.
 *
 * @param type null where it isn't stated
 * @param path where its value lies within nested ones; empty for a column that is delivered under its name
 * @param values all that it may hold besides NULL; none for any
 */
@RecordBuilder
public record SourceColumn(
        Name name,
        @Shorthand @Nullable DataType type,
        String path,
        boolean required,
        List<String> values,
        String description)
        implements Named, SourceColumnBuilder.With {
    public static final SourceColumn BLANK = new SourceColumn(Name.EMPTY, null, "", false, List.of(), "");

    public static SourceColumn of(Name name, DataType type) {
        return BLANK.withName(name).withType(type);
    }

    static SourceColumn of(TypedColumn column) {
        return of(column.name(), column.type()).withDescription(column.description());
    }

    /** A column that is listed is text unless it says otherwise. One that is listed for its rules keeps the type that it has. */
    public Optional<TypedColumn> typed() {
        return type == null && path.isEmpty() && (required || !values.isEmpty())
                ? Optional.empty()
                : Optional.of(new TypedColumn(name, typeInFile(), description));
    }

    public DataType typeInFile() {
        return requireNonNullElse(type, DataType.TEXT);
    }
}
