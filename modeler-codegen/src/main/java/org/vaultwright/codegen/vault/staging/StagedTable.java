package org.vaultwright.codegen.vault.staging;

import org.vaultwright.core.plan.Step;

/** A staging table by its name in SQL, and the step that fills it. */
public record StagedTable(String table, Step.Id step) {}
