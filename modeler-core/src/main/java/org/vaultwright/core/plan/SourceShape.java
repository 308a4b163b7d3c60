package org.vaultwright.core.plan;

import java.util.List;
import org.vaultwright.core.model.TypedColumn;

/** What a source holds now: its columns, and for files all that is needed to read them. */
public record SourceShape(List<TypedColumn> columns) {}
