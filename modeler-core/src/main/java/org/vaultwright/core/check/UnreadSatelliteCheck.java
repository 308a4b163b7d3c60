package org.vaultwright.core.check;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.TableLists;
import org.vaultwright.core.resolved.VaultTable;

/** Once a vault has models above it, a satellite that none of them reads is probably forgotten. */
final class UnreadSatelliteCheck implements Check<ResolvedProject> {
    @Override
    public void examine(ResolvedProject project, Consumer<Finding> found) {
        List<Table> derived = project.tables().stream()
                .filter(not(VaultTable.class::isInstance))
                .toList();
        Set<CardId> read =
                TableLists.withUpstream(derived).stream().map(Table::id).collect(toSet());
        Set<Path> vaultsRead = read.stream().map(CardId::file).collect(toSet());
        for (SatelliteTable satellite : TableLists.ofType(SatelliteTable.class, project.tables())) {
            boolean describes = !satellite.attributes().isEmpty();
            if (describes && vaultsRead.contains(satellite.home().file()) && !read.contains(satellite.id())) {
                found.accept(Finding.warning(
                        "BV040",
                        satellite.place(),
                        "Nothing reads %s. Make it an input of an SCD2 table, if its values should reach the Business Vault.",
                        satellite.name()));
            }
        }
    }
}
