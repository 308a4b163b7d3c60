package org.vaultwright.core.plan;

import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.ResolvedCard;

/**
 * SQL that a user wrote, made into a query over stand-ins for the tables that it reads, so that an
 * engine can compile it before any of them exists.
 *
 * @param what how a message names it
 * @param selfContained false if it may read something for which there is no stand-in
 */
public record TrialQuery(
        ResolvedCard card, Place place, String what, Name connection, String query, boolean selfContained) {}
