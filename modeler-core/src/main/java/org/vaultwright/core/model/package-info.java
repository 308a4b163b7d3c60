/**
 * What the model files say, as immutable records: the three layers and their cards. Nothing here is checked or looked
 * up, so any half-finished model can be held, drawn and saved. The package {@code shape} says how they are written.
 */
package org.vaultwright.core.model;
