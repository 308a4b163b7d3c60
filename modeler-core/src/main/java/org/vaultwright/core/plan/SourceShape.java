package org.vaultwright.core.plan;

import java.util.List;
import java.util.Map;
import org.vaultwright.core.model.DataType;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.TypedColumn;

/**
 * What a source holds now: its columns, and for files all that is needed to read them.
 *
 * @param columns as the source spells them; a file's are text
 * @param exactTypes of the columns, derived ones included, whose values are sure to fit one of our types
 * @param scans none for a database source, or for an optional one without a file
 */
public record SourceShape(List<TypedColumn> columns, Map<Name, DataType> exactTypes, List<FileScan> scans) {}
