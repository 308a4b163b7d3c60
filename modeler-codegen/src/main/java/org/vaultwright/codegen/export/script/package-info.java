/** A plan that can be run again and again without an inspection, and the scripts that run it. */
package org.vaultwright.codegen.export.script;
