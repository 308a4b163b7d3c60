package org.vaultwright.core.model;

import static org.vaultwright.core.model.CardKind.LINK;
import static org.vaultwright.core.model.ReferenceRole.KEY;
import static org.vaultwright.core.model.Refers.WhenGone.TAKES_ITS_ITEM;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.vaultwright.core.model.shape.Inline;
import org.vaultwright.core.model.shape.Keyed;
import org.vaultwright.core.model.shape.Shorthand;
import org.vaultwright.core.model.value.Name;

@RecordBuilder
public record Bridge(
        Name name,
        String description,
        List<Hop> links,
        @Inline TableOptions options) implements TableCard, BridgeBuilder.With {
    public static final Bridge BLANK = new Bridge(Name.EMPTY, "", List.of(), TableOptions.BLANK);

    /** A link, joined as stated or else on the ends whose names it shares with the links before it. */
    public record Hop(
            @Refers(to = LINK, whenGone = TAKES_ITS_ITEM, wire = KEY) @Shorthand
            Name link,

            @Keyed List<Join> join) {
        public static final Hop BLANK = new Hop(Name.EMPTY, List.of());
    }

    public record Join(Name end, @Shorthand Name earlier) {
        public static final Join BLANK = new Join(Name.EMPTY, Name.EMPTY);
    }

    @Override
    public CardKind cardKind() {
        return CardKind.BRIDGE;
    }
}
