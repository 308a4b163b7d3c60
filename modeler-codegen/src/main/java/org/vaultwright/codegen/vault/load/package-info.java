/**
 * The load patterns. All that can go wrong with a row is worked out in staging tables first, so that a load
 * only writes. Working columns start with {@code vw_}, which no column of a model may.
 */
package org.vaultwright.codegen.vault.load;
