package org.vaultwright.core.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.vaultwright.core.model.shape.Keyed;
import org.vaultwright.core.model.shape.Shorthand;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.Point;

/** How a model is drawn. It never affects a load. */
@RecordBuilder
public record Diagram(
        @Keyed List<Note> notes,
        @Keyed List<SubjectArea> subjectAreas,
        List<Name> folded,
        @Keyed List<Placement> layout)
        implements DiagramBuilder.With {
    public static final Diagram BLANK = new Diagram(List.of(), List.of(), List.of(), List.of());

    /** Where the card with this layout key has its top left corner. */
    public record Placement(Name name, @Shorthand Point at) implements Named {
        public static final Placement BLANK =
                new Placement(Name.EMPTY, new Point(Integer.MIN_VALUE, Integer.MIN_VALUE));
    }

    /** A named subset of the cards, by their layout keys. */
    public record SubjectArea(Name name, @Shorthand List<Name> cards) implements Named {
        public static final SubjectArea BLANK = new SubjectArea(Name.EMPTY, List.of());
    }
}
