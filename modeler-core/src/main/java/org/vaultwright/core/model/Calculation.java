package org.vaultwright.core.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.vaultwright.core.model.shape.Shorthand;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** A column that an SQL expression computes from the others in its row. */
@RecordBuilder
public record Calculation(
        Name name, DataType type, @Shorthand String sql, String description) implements Named, CalculationBuilder.With {
    public static final Calculation BLANK = new Calculation(Name.EMPTY, DataType.TEXT, "", "");
}
