package org.vaultwright.core.plan;

import java.util.Optional;
import org.vaultwright.core.model.value.Name;

/**
 * A query on the rows that a source holds now.
 *
 * @param first brings them to where it runs, if they aren't there
 */
public record SourceQuestion(Name source, Optional<StepAction.Extract> first, Name connection, String query) {}
