package org.vaultwright.codegen.vault.load;

import java.util.List;
import java.util.Optional;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.VaultTable;

/**
 * The keys that a full source delivered before its status or effectivity satellite was added. To that satellite's first
 * load they count as live, so that those which the delivery lacks are marked gone.
 */
record EarlierKeys(HistoryRules rules, SatelliteTable satellite) {
    /**
     * A query for them, shaped like the satellite's stored versions. Empty if there can be none.
     *
     * @param except conditions on their {@code h.vw_key}
     */
    Optional<String> asVersions(List<String> except) {
        TableLoad load = rules.load();
        if (!rules.deletions().byFullDelivery() || load.definition().isLoaded()) {
            return Optional.empty();
        }
        List<String> held = holders().stream()
                .map(holder -> load.sql()
                        .of("select {key} as vw_key, {load_ts} as vw_load_ts from {holder}")
                        .with("holder", load.planning().table(holder))
                        .toString())
                .toList();
        String noText = load.dialect().nullOf(DataType.TEXT);
        String columns = rules.columns(slot -> switch (slot.name()) {
            case "vw_key" -> "h.vw_key";
            case "vw_load_ts" -> "max(h.vw_load_ts)";
            case "vw_gone" -> "false";
            default -> load.dialect().nullOf(slot.type());
        });
        return held.isEmpty()
                ? Optional.empty()
                : Optional.of(load.sql()
                        .of("""
                -- Until it holds any, the keys that the source has delivered to other tables
                select {columns}, 0{driver}
                from (
                  {held}
                ) h
                where h.vw_key <> {ghost} and not exists (select 1 from {table} where {key} <> {ghost})
                  and {except}
                group by h.vw_key
                """)
                        .with("columns", columns)
                        .with("driver", rules.deletions().byDriver() ? ", " + noText : "")
                        .with("held", Sql.unionAll(held))
                        .with("except", Sql.and(except))
                        .toString());
    }

    /** The parent's other satellites of this source, or else a link that holds values of its own and has no other source. */
    private List<? extends VaultTable> holders() {
        ModelPlanning planning = rules.load().planning();
        List<SatelliteTable> others = ((ResolvedVault) planning.model())
                .satellitesOf(satellite.parent()).stream()
                        .filter(other -> !other.name().equals(satellite.name())
                                && other.sources().equals(satellite.sources()))
                        .toList();
        boolean linkHolds = others.isEmpty()
                && satellite.parent() instanceof LinkTable link
                && link.sources().equals(satellite.sources())
                && !(link.attributes().isEmpty() && link.dependentKeys().isEmpty());
        return (linkHolds ? List.of(satellite.parent()) : others)
                .stream()
                        .filter(holder -> holder.card().names().stream()
                                .anyMatch(name -> planning.state().table(name).isPresent()))
                        .toList();
    }
}
