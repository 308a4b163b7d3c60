package org.vaultwright.core.model;

import static org.vaultwright.core.model.CardKind.DIMENSION;
import static org.vaultwright.core.model.CardKind.LINK;
import static org.vaultwright.core.model.ReferenceRole.KEY;
import static org.vaultwright.core.model.ReferenceRole.VALUES;
import static org.vaultwright.core.model.Refers.Form.PATH_STEP;
import static org.vaultwright.core.model.Refers.WhenGone.TAKES_ITS_ITEM;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.shape.Shorthand;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.PathStep;

/**
 * A fact's column that points at a dimension.
 *
 * @param at the measure that gives the day, or says which version; else the latest one
 * @param via the {@link PathStep}s that lead from the fact's grain to the dimension's hub
 * @param end the last link's column that holds the dimension's hub, where several do
 * @param on the measures that hold the keys of a reference table
 */
@RecordBuilder
public record DimensionKey(
        Name name,

        @Refers(to = DIMENSION, whenGone = TAKES_ITS_ITEM, wire = VALUES) @Shorthand
        Name dimension,

        @Nullable Name at,
        @Refers(to = LINK, as = PATH_STEP, wire = KEY) List<Name> via,
        @Nullable Name end,
        List<Name> on,
        String description)
        implements Named, DimensionKeyBuilder.With {
    public static final DimensionKey BLANK =
            new DimensionKey(Name.EMPTY, Name.EMPTY, null, List.of(), null, List.of(), "");

    /** The link whose column {@link #end} names. */
    public @Nullable Name lastLink(Fact fact) {
        return via.isEmpty()
                ? fact.grain()
                : PathStep.of(via.get(via.size() - 1)).link();
    }
}
