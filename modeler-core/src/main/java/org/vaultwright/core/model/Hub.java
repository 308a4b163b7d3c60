package org.vaultwright.core.model;

import static org.vaultwright.core.model.CardKind.SOURCE;
import static org.vaultwright.core.model.ReferenceRole.FEED;
import static org.vaultwright.core.model.Refers.WhenGone.TAKES_ITS_ITEM;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.shape.Inline;
import org.vaultwright.core.model.shape.Shorthand;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

@RecordBuilder
public record Hub(
        Name name,
        String description,
        @Nullable Name hashKey,
        List<KeyName> businessKeys,
        boolean caseSensitive,
        boolean personal,
        List<Feed> feeds,
        @Inline TableOptions options)
        implements TableCard, HubBuilder.With {
    public static final Hub BLANK =
            new Hub(Name.EMPTY, "", null, List.of(), false, false, List.of(), TableOptions.BLANK);

    /** A source that brings keys, in these columns or else in ones named like the business keys. */
    public record Feed(
            @Refers(to = SOURCE, whenGone = TAKES_ITS_ITEM, wire = FEED) @Shorthand
            Name source,

            List<Name> keys,
            String description) {
        public static final Feed BLANK = new Feed(Name.EMPTY, List.of(), "");
    }

    @Override
    public CardKind cardKind() {
        return CardKind.HUB;
    }

    public List<Name> keyNames() {
        return Named.names(businessKeys);
    }

    public Hub withKeyNames(List<Name> names) {
        return withBusinessKeys(KeyName.listOf(names, businessKeys));
    }
}
