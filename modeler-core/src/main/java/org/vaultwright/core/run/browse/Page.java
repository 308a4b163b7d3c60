package org.vaultwright.core.run.browse;

import java.util.List;
import org.vaultwright.core.run.ResultColumn;
import org.vaultwright.core.run.Rows;

/** Some rows of a table. {@code total} counts all that pass the filters. */
public record Page(List<ResultColumn> columns, Rows rows, long total) {}
