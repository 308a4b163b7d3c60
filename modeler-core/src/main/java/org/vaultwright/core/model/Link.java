package org.vaultwright.core.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

@RecordBuilder
public record Link(
        Name name,
        String description,
        @Nullable Name hashKey,
        @Keyed List<End> ends,
        List<Name> dependentKeys,
        List<Attribute> attributes,
        List<Feed> feeds,
        @Inline TableOptions options)
        implements TableCard, LinkBuilder.With {
    public static final Link BLANK =
            new Link(Name.EMPTY, "", null, List.of(), List.of(), List.of(), List.of(), TableOptions.BLANK);

    /** A column that holds the hash key of a hub. */
    public record End(Name name, @Shorthand Name hub) implements Named {
        public static final End BLANK = new End(Name.EMPTY, Name.EMPTY);
    }

    public record Feed(@Shorthand Name source, @Keyed List<KeyColumns> keys, String description) {
        public static final Feed BLANK = new Feed(Name.EMPTY, List.of(), "");
    }

    @Override
    public CardKind cardKind() {
        return CardKind.LINK;
    }
}
