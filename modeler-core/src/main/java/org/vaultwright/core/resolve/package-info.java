/**
 * The model with every name looked up, every default applied and every column typed. Checks,
 * planners, lineage and the canvas read this and look nothing up for themselves.
 *
 * <p>A half-finished model resolves as far as it can: a part that names something unknown is left
 * out with a finding, and a card that lacks something essential has no table.
 */
package org.vaultwright.core.resolve;
