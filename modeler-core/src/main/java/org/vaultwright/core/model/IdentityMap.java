package org.vaultwright.core.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Turns the chains of a same-as link into durable keys.
 *
 * @param since {@link #ALWAYS}, {@link #LOAD_DATE}, or a column of a satellite of the link
 */
@RecordBuilder
public record IdentityMap(
        Name name,
        String description,
        @Nullable Name hub,
        @Nullable Name link,
        @Nullable Name master,
        @Nullable Name duplicate,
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
