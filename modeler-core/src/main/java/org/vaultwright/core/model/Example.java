package org.vaultwright.core.model;

import static org.vaultwright.core.model.CardKind.HUB;
import static org.vaultwright.core.model.CardKind.LINK;
import static org.vaultwright.core.model.CardKind.REFERENCE;
import static org.vaultwright.core.model.CardKind.SATELLITE;
import static org.vaultwright.core.model.CardKind.SNAPSHOT;
import static org.vaultwright.core.model.Refers.WhenGone.TAKES_ITS_ITEM;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.shape.Keyed;
import org.vaultwright.core.model.shape.Shorthand;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** A few rows of the vault, and all the rows that one of the model's tables must then have. */
@RecordBuilder
public record Example(
        Name name,
        String description,
        @Refers(whenGone = TAKES_ITS_ITEM) @Nullable Name table,
        @Keyed List<Given> given,
        List<Row> expect)
        implements Named, ExampleBuilder.With {
    public static final Example BLANK = new Example(Name.EMPTY, "", null, List.of(), List.of());

    /** The rows of the vault's table of this name. */
    public record Given(
            @Refers(
                    to = {HUB, LINK, SATELLITE, REFERENCE, SNAPSHOT},
                    whenGone = TAKES_ITS_ITEM)
            Name name,

            @Shorthand List<Row> rows)
            implements Named {
        public static final Given BLANK = new Given(Name.EMPTY, List.of());
    }

    /** A column that it leaves out is NULL. */
    public record Row(@Shorthand @Keyed List<Cell> cells) {
        public static final Row BLANK = new Row(List.of());

        public List<String> partsOf(Name column) {
            return Named.find(cells, column).map(Cell::parts).orElse(List.of());
        }
    }

    /** A column's value: none for NULL, and several for the parts of a business key that stands for a hash key. */
    public record Cell(Name name, @Shorthand List<String> parts) implements Named {
        public static final Cell BLANK = new Cell(Name.EMPTY, List.of());
    }
}
