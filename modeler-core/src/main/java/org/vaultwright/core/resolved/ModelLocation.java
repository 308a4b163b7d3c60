package org.vaultwright.core.resolved;

import java.nio.file.Path;
import org.vaultwright.core.model.value.Name;

/** The file that defines a model's tables, and where they are stored. */
public record ModelLocation(Path file, Name connection, Name schema) {}
