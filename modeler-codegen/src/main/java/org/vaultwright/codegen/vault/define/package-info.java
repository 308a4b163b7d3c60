/**
 * The DDL of a vault, and what it records to know which changes of the model its rows can survive.
 */
package org.vaultwright.codegen.vault.define;
