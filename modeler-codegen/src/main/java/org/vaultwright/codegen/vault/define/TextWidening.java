package org.vaultwright.codegen.vault.define;

import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.VaultTable;

/** Turns a loaded column into text, spelled as its source is most likely to deliver the same values from now on. */
record TextWidening(ModelPlanning planning, VaultTable table) {
    /** The SQL of the stored values as text. Empty unless the model asks for that, and the history survives it. */
    Optional<String> of(Column column, DataType stored) {
        if (!column.type().equals(DataType.TEXT) || stored.equals(DataType.TEXT) || !canBeText(column, stored)) {
            return Optional.empty();
        }
        Dialect dialect = planning.dialect();
        String value = dialect.name(column.name());
        boolean isFromFiles = sources().allMatch(source -> source.connection().isEmpty());
        if (stored.equals(DataType.DOUBLE)) {
            return Optional.of(dialect.doubleInFull(value));
        } else if (isFromFiles && stored.equals(DataType.TIMESTAMP)) {
            return Optional.of("replace(" + dialect.asText(value, stored) + ", '.000000', '')");
        }
        // A file that needed decimal(10,2) mostly writes both places.
        boolean hasPlaces = isFromFiles
                && stored.scale() > 0
                && stored.scale() < stored.precision()
                && !stored.equals(DataType.DECIMAL);
        return Optional.of(hasPlaces ? dialect.cast(value, DataType.TEXT) : dialect.asText(value, stored));
    }

    /** As text, 10 would sort before 9, and a key that is spelled in another way would be another key. */
    private boolean canBeText(Column column, DataType stored) {
        boolean orders = sources()
                .anyMatch(source -> source.columnsFilling(column)
                        .anyMatch(from -> from.equals(source.card().orderBy())));
        // The columns of a table that this run hasn't looked at are only taken for text.
        boolean isKnown = sources()
                .allMatch(source -> source.connection().isEmpty()
                        || planning.request().inspection().of(source).isPresent());
        return isKnown
                && !orders
                && switch (column.role()) {
                    case ATTRIBUTE, EXTRA -> true;
                    case KEY ->
                        stored.equals(DataType.INTEGER)
                                || stored.equals(DataType.DATE)
                                || stored.equals(DataType.BOOLEAN);
                    default -> false;
                };
    }

    private Stream<ResolvedSource> sources() {
        return planning.model().all(ResolvedSource.class).stream()
                .filter(source -> table.sources().contains(source.name()));
    }
}
