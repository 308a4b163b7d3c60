/** Turns models and their plans into files for other tools. Nothing here touches a database. */
package org.vaultwright.codegen.export;
