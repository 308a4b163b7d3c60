/**
 * How a record stands in a file. The records are the file format:
 *
 * <ul>
 *   <li>A component is a key of the same name, and a list is a sequence. See {@link Keyed}, {@link
 *       Shorthand} and {@link Inline} for the other shapes.
 *   <li>A key that is left out takes its value from the record's {@code BLANK}, and a value equal
 *       to the blank's is not written.
 *   <li>An enum constant {@code MULTI_ACTIVE} is spelled {@code multi-active}.
 *   <li>A {@code Name}, a {@code DataType}, a {@code Moment}, an {@code OpenEnd} and a date are scalars; a
 *       {@code Point} is {@code [x, y]}.
 * </ul>
 */
package org.vaultwright.core.model.shape;
