package org.vaultwright.core.model;

import static org.vaultwright.core.model.CardKind.HUB;
import static org.vaultwright.core.model.CardKind.LINK;
import static org.vaultwright.core.model.CardKind.SATELLITE;
import static org.vaultwright.core.model.ReferenceRole.KEY;
import static org.vaultwright.core.model.Refers.Form.COLUMN;
import static org.vaultwright.core.model.Refers.WhenGone.STAYS;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.shape.Inline;
import org.vaultwright.core.model.value.Name;

/**
 * Turns the chains of a same-as link into durable keys.
 *
 * @param since {@link #ALWAYS}, {@link #LOAD_DATE}, or a column of a satellite of the link
 */
@RecordBuilder
public record IdentityMap(
        Name name,
        String description,
        @Refers(to = HUB, wire = KEY) @Nullable Name hub,
        @Refers(to = LINK, wire = KEY) @Nullable Name link,
        @Nullable Name master,
        @Nullable Name duplicate,

        @Refers(to = SATELLITE, as = COLUMN, whenGone = STAYS)
        Name since,

        Unmapped unmapped,
        boolean frozen,
        @Inline TableOptions options)
        implements TableCard, IdentityMapBuilder.With {
    public static final Name ALWAYS = Name.of("always");
    public static final Name LOAD_DATE = Name.of("load-date");
    public static final IdentityMap BLANK =
            new IdentityMap(Name.EMPTY, "", null, null, null, null, ALWAYS, Unmapped.SELF, true, TableOptions.BLANK);

    public enum Unmapped {
        SELF,
        QUARANTINE,
        DROP
    }

    @Override
    public CardKind cardKind() {
        return CardKind.IDENTITY_MAP;
    }
}
