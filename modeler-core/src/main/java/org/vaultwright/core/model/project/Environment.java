package org.vaultwright.core.model.project;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.vaultwright.core.model.shape.Keyed;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** Connections that take the place of the project's own of the same names, and other places for sources. */
@RecordBuilder
public record Environment(
        Name name,
        String description,
        @Keyed List<ConnectionSettings> connections,
        @Keyed List<SourceLocation> sources) implements Named, EnvironmentBuilder.With {
    public static final Environment BLANK = new Environment(Name.EMPTY, "", List.of(), List.of());
}
