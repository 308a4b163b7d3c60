package org.vaultwright.core.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;

/** Model files that are updated together. */
@RecordBuilder
public record Group(
        Name name, String description, @Shorthand List<String> models) implements Named, GroupBuilder.With {
    public static final Group BLANK = new Group(Name.EMPTY, "", List.of());
}
