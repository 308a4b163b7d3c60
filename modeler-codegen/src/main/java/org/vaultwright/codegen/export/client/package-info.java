/** What exported files must say to each engine's own tools. */
package org.vaultwright.codegen.export.client;
