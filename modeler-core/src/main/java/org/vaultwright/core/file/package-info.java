/**
 * A project's files, in and out. {@link ProjectFiles} is the way in.
 *
 * <p>Reading: {@link NodeReader} turns text into nodes that know their positions, and {@link Binder} turns those
 * into the model's records, led by their {@link Shape}.
 *
 * <p>Writing: {@link Encoder} says what a record has to say, as {@link Content}. {@link Patcher} rewrites only the
 * parts of the text whose content changed, and {@link Emitter} spells whatever is new. The result is read again and
 * compared before it is accepted.
 */
package org.vaultwright.core.file;
