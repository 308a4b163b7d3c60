package org.vaultwright.core.resolved;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SqlText;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;

/**
 * A source with the columns that the model takes from it.
 *
 * @param needs every column that is declared, named by a setting or read by a table, derived ones
 *     included; each once
 */
@RecordBuilder
public record ResolvedSource(
        ModelLocation home,
        Source card,
        Location location,
        List<Need> needs,
        @Nullable TypedColumn loadDate,
        @Nullable TypedColumn orderBy,
        @Nullable TypedColumn recordSource)
        implements ResolvedCard, ResolvedSourceBuilder.With {
    public sealed interface Location {}

    /**
     * Files that a pattern names.
     *
     * @param folder the absolute folder of the model file, which is never part of the pattern
     * @param pattern a path or a glob, with variables filled in
     */
    public record InFiles(Path folder, String pattern) implements Location {}

    /** The table's name as the user wrote it, with variables filled in. */
    public record InTable(Name connection, String table) implements Location {}

    public record InQuery(Name connection) implements Location {}

    /** A column, and the first place that asks for it. */
    public record Need(TypedColumn column, Place place) implements Named {
        @Override
        public Name name() {
            return column.name();
        }
    }

    /** The needs that the file or table itself must have. */
    public List<Need> delivered() {
        return needs.stream()
                .filter(need -> Named.find(card.derived(), need.name()).isEmpty())
                .toList();
    }

    /** Whether the model or one of the source's expressions reads this column of the file or table. */
    public boolean reads(Name column) {
        return Named.find(delivered(), column).isPresent()
                || card.expressions().anyMatch(sql -> SqlText.names(sql, column));
    }

    public Optional<Name> connection() {
        if (location instanceof InTable table) {
            return Optional.of(table.connection());
        }
        return location instanceof InQuery query ? Optional.of(query.connection()) : Optional.empty();
    }

    /** Those of its columns from which a table's column is filled. */
    public Stream<Name> columnsFilling(Column column) {
        return column.origins().stream()
                .filter(origin -> origin.card().equals(id()))
                .map(Column.Origin::column);
    }

    /** The record source of a row that doesn't bring its own. */
    public String fixedRecordSource() {
        return card.recordSource().value().isEmpty()
                ? name().text()
                : card.recordSource().value();
    }

    /** Whether its rows bring their own load date, so that a delivery can repeat the past. */
    public boolean isDated() {
        return loadDate != null || !card.loadDate().fileName().isEmpty();
    }

    public boolean isFull() {
        return card.delivery() == Source.Delivery.FULL;
    }

    public boolean marksDeletions() {
        return !card.deletion().isBlank();
    }

    @Override
    public List<Column> columns() {
        return needs.stream().map(Need::column).map(Column::attribute).toList();
    }

    @Override
    public List<Table> reads() {
        return List.of();
    }
}
