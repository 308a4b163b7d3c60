/**
 * The model with every name looked up, every default applied and every column typed. Checks,
 * planners, lineage and the canvas read this and look nothing up for themselves.
 */
package org.vaultwright.core.resolved;
