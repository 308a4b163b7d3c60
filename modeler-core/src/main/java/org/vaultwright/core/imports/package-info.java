/** Turns what other tools have made into models: Apache Hop's files, a vault's tables, and plain sources. */
package org.vaultwright.core.imports;
