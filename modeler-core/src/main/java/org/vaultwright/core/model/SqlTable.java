package org.vaultwright.core.model;

import static org.vaultwright.core.model.ReferenceRole.VALUES;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.vaultwright.core.model.shape.Inline;
import org.vaultwright.core.model.value.Name;

@RecordBuilder
public record SqlTable(
        Name name,
        String description,
        Materialize materialize,
        @Refers(wire = VALUES) String sql,
        @Inline TableOptions options)
        implements TableCard, SqlTableBuilder.With {
    public static final SqlTable BLANK = new SqlTable(Name.EMPTY, "", Materialize.VIEW, "", TableOptions.BLANK);

    @Override
    public CardKind cardKind() {
        return CardKind.SQL_TABLE;
    }
}
