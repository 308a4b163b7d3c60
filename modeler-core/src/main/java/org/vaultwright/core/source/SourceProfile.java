package org.vaultwright.core.source;

import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;

/** What a look at a source's rows shows of it. */
public record SourceProfile(Name source, long rows, List<ColumnProfile> columns) {
    /** A file source with the proposed types added to those that it declares. A database states its own. */
    public Source declaredOn(Source card) {
        Stream<TypedColumn> proposed = columns.stream()
                .filter(column -> !card.file().isEmpty() && !column.type().equals(DataType.TEXT))
                .filter(column -> Named.find(card.typedColumns(), column.name()).isEmpty())
                .filter(column -> Named.find(card.derived(), column.name()).isEmpty())
                .map(column -> TypedColumn.of(column.name(), column.type()));
        return card.declaring(proposed.toList());
    }

    /**
     * One column.
     *
     * @param name as the source spells it
     * @param type the narrowest that reads every value without loss
     */
    public record ColumnProfile(Name name, DataType type, long nulls, long distinct) implements Named {}
}
