/**
 * A source's way to the tables that it feeds: which of its rows are still to be read, the staged copy with its hash keys,
 * the faults of a delivery, and what is recorded of it.
 */
package org.vaultwright.codegen.vault.staging;
