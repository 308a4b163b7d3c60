package org.vaultwright.core.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.vaultwright.core.model.shape.Shorthand;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** A query that must return no row. */
@RecordBuilder
public record DataTest(
        Name name, String description, @Refers @Shorthand String sql) implements Named, DataTestBuilder.With {
    public static final DataTest BLANK = new DataTest(Name.EMPTY, "", "");
}
