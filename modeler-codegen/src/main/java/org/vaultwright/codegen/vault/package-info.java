/**
 * Plans a Data Vault: its tables in {@code define}, their rows in {@code load}, and here what both and the
 * later layers share.
 */
package org.vaultwright.codegen.vault;
