/**
 * The edits that reach further than one setting, as functions from one project to the next. None needs a sound model,
 * and one that can't be made throws {@link org.vaultwright.core.file.RefusedEdit}.
 */
package org.vaultwright.core.edit;
