/**
 * Turns the model as it is written into the resolved one, beginning at {@link ProjectResolver}.
 *
 * <p>A half-finished model resolves as far as it can: a part that names something unknown is left
 * out with a finding, and a card that lacks something essential has no table.
 */
package org.vaultwright.core.resolver;
