package org.vaultwright.core.resolved;

import static java.util.Objects.requireNonNullElse;

import org.vaultwright.core.model.Validity;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.OpenEnd;

/** The two columns that bound a version, and what ends one that is still open. */
public record ValidityColumns(Column from, Column to, OpenEnd openEnd) {
    public static final ValidityColumns DEFAULT = of(Validity.BLANK);

    public static ValidityColumns of(Validity validity) {
        return new ValidityColumns(
                Column.of(
                        requireNonNullElse(validity.validFrom(), Name.of("valid_from")),
                        DataType.TIMESTAMP,
                        Column.Role.VALID_FROM),
                Column.of(
                        requireNonNullElse(validity.validTo(), Name.of("valid_to")),
                        DataType.TIMESTAMP,
                        Column.Role.VALID_TO),
                requireNonNullElse(validity.openEnd(), OpenEnd.DEFAULT));
    }
}
