package org.vaultwright.core.model;

import static org.vaultwright.core.model.CardKind.HUB;
import static org.vaultwright.core.model.CardKind.SOURCE;
import static org.vaultwright.core.model.ReferenceRole.FEED;
import static org.vaultwright.core.model.ReferenceRole.KEY;
import static org.vaultwright.core.model.Refers.WhenGone.TAKES_ITS_ITEM;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.shape.Inline;
import org.vaultwright.core.model.shape.Keyed;
import org.vaultwright.core.model.shape.Shorthand;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

@RecordBuilder
public record Link(
        Name name,
        String description,
        @Nullable Name hashKey,
        @Keyed List<End> ends,
        List<KeyName> dependentKeys,
        List<Attribute> attributes,
        List<Feed> feeds,
        @Inline TableOptions options)
        implements TableCard, LinkBuilder.With {
    public static final Link BLANK =
            new Link(Name.EMPTY, "", null, List.of(), List.of(), List.of(), List.of(), TableOptions.BLANK);

    /** A column that holds the hash key of a hub. Its earlier names are oldest first. */
    public record End(
            Name name,

            @Refers(to = HUB, whenGone = TAKES_ITS_ITEM, wire = KEY) @Shorthand
            Name hub,

            List<Name> formerly)
            implements Named {
        public static final End BLANK = new End(Name.EMPTY, Name.EMPTY);

        public End(Name name, Name hub) {
            this(name, hub, List.of());
        }
    }

    public record Feed(
            @Refers(to = SOURCE, whenGone = TAKES_ITS_ITEM, wire = FEED) @Shorthand
            Name source,

            @Keyed List<KeyColumns> keys,
            String description) {
        public static final Feed BLANK = new Feed(Name.EMPTY, List.of(), "");
    }

    @Override
    public CardKind cardKind() {
        return CardKind.LINK;
    }

    public List<Name> dependentKeyNames() {
        return Named.names(dependentKeys);
    }

    public Link withDependentKeyNames(List<Name> names) {
        return withDependentKeys(KeyName.listOf(names, dependentKeys));
    }

    public boolean hasEnd(Name column, Name hub) {
        return Named.find(ends, column).filter(end -> end.hub().equals(hub)).isPresent();
    }
}
