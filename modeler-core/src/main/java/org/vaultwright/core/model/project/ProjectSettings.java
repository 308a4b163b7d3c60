package org.vaultwright.core.model.project;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.vaultwright.core.model.SourceCalendar;
import org.vaultwright.core.model.shape.Keyed;

/** The content of {@code vaultwright.yaml}. */
@RecordBuilder
public record ProjectSettings(
        String name,
        String description,
        @Keyed List<ConnectionSettings> connections,
        @Keyed List<Environment> environments,
        @Keyed List<SourceCalendar> calendars,
        @Keyed List<ModelGroup> groups)
        implements ProjectSettingsBuilder.With {
    public static final ProjectSettings BLANK = new ProjectSettings("", "", List.of(), List.of(), List.of(), List.of());
}
