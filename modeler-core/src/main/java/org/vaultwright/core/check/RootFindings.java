package org.vaultwright.core.check;

import static java.util.stream.Collectors.toSet;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.shape.RecordComponents;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;

/** Leaves out the findings that only follow from another, so that one fault gives one finding. */
public final class RootFindings {
    private static final Set<String> NAME_NOT_FOUND = Set.of("MO001", "MO002");
    private static final String READS_UNREADABLE_FILE = "MO005";

    /** What seems unused may be read by the very setting or file that is at fault. */
    private static final Set<String> UNUSED = Set.of("DV018", "DV022", "BV013", "BV033", "BV040");

    private RootFindings() {}

    public static List<Finding> among(List<Finding> findings, ResolvedProject project) {
        List<Finding> notFound = findings.stream()
                .filter(finding -> NAME_NOT_FOUND.contains(finding.code()))
                .toList();
        boolean unreadable = findings.stream()
                .anyMatch(finding ->
                        project.project().unreadable().contains(finding.place().file()));
        if (notFound.isEmpty() && project.project().unreadable().isEmpty()) {
            return findings;
        }
        Set<CardId> resting =
                restingOn(notFound.stream().flatMap(RootFindings::cardOf).collect(toSet()), project);
        return findings.stream()
                .filter(finding -> !UNUSED.contains(finding.code()))
                .filter(finding -> !(unreadable && finding.code().equals(READS_UNREADABLE_FILE)))
                .filter(finding -> cardOf(finding).noneMatch(resting::contains))
                .toList();
    }

    /** The cards that name a broken one, or one that does. In a circle of them, those that are broken keep their findings. */
    private static Set<CardId> restingOn(Set<CardId> broken, ResolvedProject project) {
        Set<CardId> resting = new HashSet<>();
        for (CardId cause : broken) {
            Set<CardId> readers = new HashSet<>();
            addReaders(cause, project, readers);
            if (!readers.contains(cause)) {
                resting.addAll(readers);
            }
        }
        return resting;
    }

    private static void addReaders(CardId read, ResolvedProject project, Set<CardId> readers) {
        for (ResolvedModel model : project.models()) {
            if (model.withUpstream().stream().anyMatch(below -> below.file().equals(read.file()))) {
                for (Card card : model.model().cards()) {
                    CardId id = new CardId(model.file(), card.layoutKey());
                    if (!id.equals(read) && namesIn(card).anyMatch(read.key()::equals) && readers.add(id)) {
                        addReaders(id, project, readers);
                    }
                }
            }
        }
    }

    /** Of {@code table.column}, the table. */
    private static Stream<Name> namesIn(@Nullable Object value) {
        if (value instanceof Name name) {
            return Stream.of(Name.of(StringUtils.substringBefore(name.text(), ".")));
        }
        if (value instanceof List<?> list) {
            return list.stream().flatMap(RootFindings::namesIn);
        }
        return value instanceof Record settings
                ? RecordComponents.values(settings).flatMap(RootFindings::namesIn)
                : Stream.empty();
    }

    private static Stream<CardId> cardOf(Finding finding) {
        return finding.place().card().stream()
                .map(key -> new CardId(finding.place().file(), key));
    }
}
