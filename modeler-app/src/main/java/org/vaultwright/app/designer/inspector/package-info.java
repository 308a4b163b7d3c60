/**
 * The one inspector. {@code page} describes each kind of object as pages of typed fields, {@code form} turns such
 * descriptions into controls that edit the project in place, {@code editor} holds the controls with a look of their
 * own, and {@code live} those that ask a database.
 */
package org.vaultwright.app.designer.inspector;
