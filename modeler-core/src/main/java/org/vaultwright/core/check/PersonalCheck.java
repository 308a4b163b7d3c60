package org.vaultwright.core.check;

import static java.util.stream.Collectors.toSet;

import java.util.Set;
import java.util.function.Consumer;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.PersonalColumns;
import org.vaultwright.core.resolved.PersonalData;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.VaultTable;

/** An erasure reaches every copy of what is marked as personal. */
final class PersonalCheck implements Check<ResolvedVault> {
    @Override
    public void examine(ResolvedVault vault, Consumer<Finding> found) {
        PersonalData personal = new PersonalData(vault);
        personal.findings().forEach(found);
        if (!personal.findings().isEmpty()) {
            return;
        }
        for (PersonalColumns mark : personal.marks()) {
            unmarkedCopies(vault, personal, mark, found);
            if (mark.table() instanceof SatelliteTable satellite
                    && satellite.activeKeys().stream()
                            .anyMatch(key ->
                                    Named.find(mark.columns(), key.name()).isPresent())
                    && !Named.names(mark.columns()).containsAll(Named.names(satellite.attributes()))) {
                found.accept(Finding.error(
                        "DV072",
                        satellite.place().at("activeKeys"),
                        "An active key of %s is personal. Once it is erased nothing tells the members apart, so mark the whole satellite.",
                        satellite.name()));
            }
        }
    }

    private static void unmarkedCopies(
            ResolvedVault vault, PersonalData personal, PersonalColumns mark, Consumer<Finding> found) {
        Set<Column.Origin> origins = mark.columns().stream()
                .flatMap(column -> column.origins().stream())
                .collect(toSet());
        for (VaultTable table : vault.ownAndShared(VaultTable.class)) {
            table.columns().stream()
                    .filter(column -> !column.isHash()
                            && personal.subjectOf(table, column.name()).isEmpty())
                    .forEach(column -> column.origins().stream()
                            .filter(origins::contains)
                            .findFirst()
                            .ifPresent(origin -> found.accept(Finding.error(
                                    "DV071",
                                    table.place(),
                                    "The source's column %s is personal in %s, and %s.%s would keep it after an erasure. Mark it there too, or leave it out.",
                                    origin.column(),
                                    mark.table().name(),
                                    table.name(),
                                    column.name()))));
        }
    }
}
