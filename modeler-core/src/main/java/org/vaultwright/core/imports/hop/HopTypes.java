package org.vaultwright.core.imports.hop;

import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.math.NumberUtils;
import org.vaultwright.core.model.value.DataType;

/** Hop's value types, which its files give by name or by number. */
final class HopTypes {
    private HopTypes() {}

    static DataType of(HopNode column, String tag) {
        int length = NumberUtils.toInt(column.text("length"), -1);
        int scale = NumberUtils.toInt(column.text("precision"), -1);
        // Hop's own DDL puts the decimals on top of the length.
        Optional<DataType> sized = DataType.parse("decimal(" + (length + scale) + "," + scale + ")")
                .filter(type -> length > 0);
        return switch (column.text(tag).toLowerCase(Locale.ROOT)) {
            case "1", "number" -> sized.orElse(DataType.DOUBLE);
            case "6", "bignumber" -> sized.orElse(DataType.DECIMAL);
            case "5", "integer" -> DataType.INTEGER;
            case "4", "boolean" -> DataType.BOOLEAN;
            // Hop's Date has a time of day.
            case "3", "date", "9", "timestamp" -> DataType.TIMESTAMP;
            default -> DataType.TEXT;
        };
    }
}
