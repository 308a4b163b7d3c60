package org.vaultwright.core.model.project;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import org.vaultwright.core.model.shape.Shorthand;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** Model files that are updated together. */
@RecordBuilder
public record ModelGroup(
        Name name, String description, @Shorthand List<String> models) implements Named, ModelGroupBuilder.With {
    public static final ModelGroup BLANK = new ModelGroup(Name.EMPTY, "", List.of());
}
