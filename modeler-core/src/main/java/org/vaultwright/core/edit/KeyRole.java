package org.vaultwright.core.edit;

import java.util.List;
import org.vaultwright.core.model.value.Name;

/**
 * Columns of a source that identify a thing, such as a customer.
 *
 * @param columns in the order of the hub's business keys
 * @param role what the source calls the thing, as in {@code billed_customer}
 */
record KeyRole(List<Name> columns, String thing, String role) {
    KeyRole(Name column, String thing, String role) {
        this(List.of(column), thing, role);
    }
}
