package org.vaultwright.codegen.source;

import java.util.ArrayList;
import java.util.List;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.Planning;
import org.vaultwright.core.model.DataType;
import org.vaultwright.core.resolve.ResolvedSource;

/** The standard columns that all rows of a source share. They are neither copied nor staged, but added where rows are read. */
record Constants(Planning planning, ResolvedSource source) {
    /** As items of a select list, in the SQL of the model's connection. */
    List<String> items() {
        List<String> items = new ArrayList<>();
        if (!source.isDated()) {
            items.add(Stages.as(planning.run().time(), Delivery.LOAD_TS));
        }
        if (source.recordSource() == null) {
            items.add(text(source.fixedRecordSource(), Delivery.RECORD_SOURCE));
        }
        if (!source.marksDeletions()) {
            items.add(Stages.as("false", Delivery.DELETED));
        }
        if (source.location() instanceof ResolvedSource.InTable table) {
            items.add(text(table.table(), Delivery.PLACE));
        } else if (source.location() instanceof ResolvedSource.InQuery) {
            items.add(text("the query of " + source.name(), Delivery.PLACE));
        }
        return items;
    }

    private String text(String value, String column) {
        Dialect dialect = planning.dialect();
        return Stages.as(dialect.cast(dialect.text(value), DataType.TEXT), column);
    }
}
