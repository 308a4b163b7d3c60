/**
 * What the project's files say, as immutable records. Nothing here is checked or looked up, so any
 * half-finished model can be held, drawn and saved.
 *
 * <p>The records are also the file format:
 *
 * <ul>
 *   <li>A component is a key of the same name, and a list is a sequence. See {@link Keyed}, {@link
 *       Shorthand} and {@link Inline} for the other shapes.
 *   <li>A key that is left out takes its value from the record's {@code BLANK}, and a value equal
 *       to the blank's is not written.
 *   <li>An enum constant {@code MULTI_ACTIVE} is spelled {@code multi-active}.
 *   <li>{@link Name}, {@link DataType}, {@link Moment}, {@link OpenEnd} and dates are scalars; a
 *       {@link Point} is {@code [x, y]}.
 * </ul>
 */
package org.vaultwright.core.model;
