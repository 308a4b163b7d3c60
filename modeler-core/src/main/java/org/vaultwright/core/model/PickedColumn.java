package org.vaultwright.core.model;

import static java.util.Objects.requireNonNullElse;
import static org.vaultwright.core.model.CardKind.HUB;
import static org.vaultwright.core.model.CardKind.LINK;
import static org.vaultwright.core.model.CardKind.REFERENCE;
import static org.vaultwright.core.model.CardKind.SATELLITE;
import static org.vaultwright.core.model.CardKind.SCD2;
import static org.vaultwright.core.model.ReferenceRole.KEY;
import static org.vaultwright.core.model.ReferenceRole.VALUES;
import static org.vaultwright.core.model.Refers.Form.COLUMN;
import static org.vaultwright.core.model.Refers.Form.PATH_STEP;
import static org.vaultwright.core.model.Refers.WhenGone.TAKES_ITS_ITEM;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.shape.Shorthand;
import org.vaultwright.core.model.value.ColumnRef;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.PathStep;

/**
 * A dimension's attribute or a fact's measure.
 *
 * @param name its name, where that isn't the column's own
 * @param from {@code table.column}
 * @param via the {@link PathStep}s that lead from a fact's grain to what that table is about
 * @param current shows today's value on every version of a type 2 dimension
 */
@RecordBuilder
public record PickedColumn(
        @Nullable Name name,

        @Refers(
                to = {HUB, LINK, SATELLITE, SCD2, REFERENCE},
                as = COLUMN,
                whenGone = TAKES_ITS_ITEM,
                wire = VALUES)
        @Shorthand
        Name from,

        @Refers(to = LINK, as = PATH_STEP, wire = KEY) List<Name> via,
        boolean current,
        String description)
        implements PickedColumnBuilder.With {
    public static final PickedColumn BLANK = new PickedColumn(null, Name.EMPTY, List.of(), false, "");

    /** What the dimension or the fact calls it. */
    public Name columnName() {
        return requireNonNullElse(
                name, ColumnRef.parse(from.text()).map(ColumnRef::column).orElse(from));
    }
}
