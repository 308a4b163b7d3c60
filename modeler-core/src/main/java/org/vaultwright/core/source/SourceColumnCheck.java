package org.vaultwright.core.source;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.NearestName;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.ResolvedSource;

/**
 * Holds a source's columns against those that the model takes from it.
 *
 * @param holder the file, table or query, as a message names it
 */
record SourceColumnCheck(ResolvedSource source, String holder) {
    private static final int NAMES_SHOWN = 20;
    private static final int LONGEST_NAME_SHOWN = 60;

    /** Throws unless each needed column is there, and none that is read is there twice. */
    void require(List<Name> present) {
        require(present, false);
    }

    /** The same, where it may be enough to have some of the needed columns. */
    void require(List<Name> present, boolean someSuffice) {
        List<Name> named = present.stream().filter(not(Name.EMPTY::equals)).toList();
        List<Finding> findings = new ArrayList<>();
        // A file's own columns don't show what its paths will find.
        if (!someSuffice
                || (!source.card().unnests() && Collections.disjoint(named, Named.names(source.delivered())))) {
            source.delivered().stream()
                    .filter(need -> !named.contains(need.name()))
                    .forEach(need -> findings.add(missing(need.name(), need.place(), named)));
        }
        Set<Name> seen = new HashSet<>();
        named.stream()
                .filter(name -> !seen.add(name))
                .distinct()
                .filter(source::reads)
                .forEach(name -> findings.add(Finding.error(
                        "SO011",
                        source.place(),
                        "%s has two columns named %s, so the source %s can't tell which to read. Rename one.",
                        holder,
                        name,
                        source.name())));
        if (!findings.isEmpty()) {
            throw new UnreadableSource(findings, named.stream().distinct().toList());
        }
    }

    Finding missing(Name column, Place askedAt, List<Name> present) {
        String shown = present.stream()
                .limit(NAMES_SHOWN)
                .map(name -> StringUtils.abbreviate(name.text(), LONGEST_NAME_SHOWN))
                .collect(joining(", ", "", present.size() > NAMES_SHOWN ? ", ..." : ""));
        return Finding.error(
                "SO002",
                askedAt,
                "%s has no column %s, which the source %s needs. %sIts columns are: %s.",
                holder,
                column,
                source.name(),
                NearestName.to(column, present)
                        .map(near -> "Did you mean " + near + "? ")
                        .orElse(""),
                shown);
    }
}
