/** A project as a whole: its settings file with connections and environments, and its models in their order. */
package org.vaultwright.core.model.project;
