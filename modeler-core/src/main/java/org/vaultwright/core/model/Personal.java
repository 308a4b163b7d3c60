package org.vaultwright.core.model;

import static org.vaultwright.core.model.CardKind.HUB;
import static org.vaultwright.core.model.CardKind.LINK;
import static org.vaultwright.core.model.Refers.Form.PATH_STEP;
import static org.vaultwright.core.model.Refers.WhenGone.STAYS;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.shape.Shorthand;
import org.vaultwright.core.model.value.Name;

/**
 * Marks columns as describing a person, so that {@code erase} reaches them.
 *
 * @param via the link, the end or {@code link.end} that leads to the person, where there are several
 */
@RecordBuilder
public record Personal(
        @Shorthand Subject hub,

        @Refers(to = LINK, as = PATH_STEP, whenGone = STAYS) @Nullable
        Name via) implements PersonalBuilder.With {
    public static final Personal BLANK = new Personal(Subject.NOBODY, null);

    /** Who is described: the keys of a named hub, with {@code true} those of the parent, and with {@code false} nobody. */
    public record Subject(
            @Refers(to = HUB, whenGone = STAYS) Name name) {
        public static final Subject NOBODY = new Subject(Name.of("false"));
        public static final Subject PARENT = new Subject(Name.of("true"));

        @Override
        public String toString() {
            return name.text();
        }
    }

    public boolean isMarked() {
        return !hub.equals(Subject.NOBODY);
    }
}
