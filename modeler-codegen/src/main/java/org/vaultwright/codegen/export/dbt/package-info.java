/**
 * A dbt project that runs the load patterns' own queries. A table's insert becomes its model, and what the
 * pattern does before and after that in the same transaction becomes its hooks.
 */
package org.vaultwright.codegen.export.dbt;
