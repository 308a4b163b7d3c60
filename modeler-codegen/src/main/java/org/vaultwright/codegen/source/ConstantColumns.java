package org.vaultwright.codegen.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.resolved.ResolvedSource;

/** The standard columns that all rows of a source share. They are neither copied nor staged, but added where rows are read. */
record ConstantColumns(
        ModelPlanning planning,
        ResolvedSource source,
        @Nullable SourceShape shape) {

    /** The name of the one delivery that is read, unless there may be several. */
    static Optional<String> deliveryName(ResolvedSource source, @Nullable SourceShape shape) {
        if (source.location() instanceof ResolvedSource.InTable table) {
            return Optional.of(table.table());
        }
        if (source.location() instanceof ResolvedSource.InQuery) {
            return Optional.of("the query of " + source.name());
        }
        return shape == null || shape.scanned().size() != 1
                ? Optional.empty()
                : Optional.of(shape.scanned().get(0).label());
    }
    /** As items of a select list, in the SQL of the model's connection. */
    List<String> items() {
        List<String> items = new ArrayList<>();
        if (!source.isDated()) {
            items.add(ChainedQuery.as(planning.run().time(), DeliveryQuery.LOAD_TS));
        }
        if (source.recordSource() == null) {
            items.add(text(source.fixedRecordSource(), DeliveryQuery.RECORD_SOURCE));
        }
        if (!source.marksDeletions()) {
            items.add(ChainedQuery.as("false", DeliveryQuery.DELETED));
        }
        deliveryName(source, shape).ifPresent(name -> {
            items.add(text(name, DeliveryQuery.NAME));
            source.connection().ifPresent(connection -> items.add(text(name, DeliveryQuery.PLACE)));
        });
        return items;
    }

    private String text(String value, String column) {
        Dialect dialect = planning.dialect();
        return ChainedQuery.as(dialect.cast(dialect.text(value), DataType.TEXT), column);
    }
}
