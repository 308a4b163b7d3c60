package org.vaultwright.codegen.vault.delivery;

import java.util.List;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.plan.RecordTable;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.GhostKeys;
import org.vaultwright.codegen.vault.define.MarkedColumn;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.OpenEnd;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.PersonalColumns;
import org.vaultwright.core.resolved.PersonalData;
import org.vaultwright.core.resolved.ResolvedVault;

/**
 * Whom {@code vw_erased} lists, and which keys of other tables lead to them. Each query gives a {@code vw_key} once, with
 * the load date {@code vw_until} before which its rows are erased.
 */
public record ErasedKeys(ModelPlanning planning) {
    /** The marks that a run must honour. A script can't know whether anyone is erased. */
    public List<PersonalColumns> marks() {
        boolean anyone = planning.state().hasErasures()
                || planning.run().isScripted()
                || planning.correction()
                        .filter(Correction.Erase.class::isInstance)
                        .isPresent();
        return anyone ? new PersonalData((ResolvedVault) planning.model()).marks() : List.of();
    }

    /** A hub as {@code vw_erased} names it, whatever it has been renamed to since. */
    public String name(HubTable hub) {
        return planning.dialect().text(MarkedColumn.firstName(planning.state(), hub));
    }

    public String of(HubTable hub) {
        return Sql.of("""
                select hash_key as vw_key, max(coalesce(lifted_at, {never})) as vw_until
                from {erased}
                where hub = {hub}
                group by hash_key
                """)
                .with("never", planning.dialect().timestamp(OpenEnd.DEFAULT))
                .with("erased", RecordTable.ERASED.in(planning))
                .with("hub", name(hub))
                .toString();
    }

    /**
     * The keys of a link, or of a hub at one of its ends, that lead to an erased person.
     *
     * @param linkTables those that hold the link's rows
     */
    public String through(PersonalColumns.LinkEnd way, HubOrLink from, List<String> linkTables) {
        Dialect dialect = planning.dialect();
        List<? extends Named> starts = from instanceof HubTable hub
                ? way.link().endsOn(hub)
                : List.of(way.link().hashKey());
        List<String> pairs = linkTables.stream()
                .flatMap(table -> starts.stream()
                        .map(start -> "select %s as vw_key, %s as vw_person from %s"
                                .formatted(
                                        dialect.name(start.name()),
                                        dialect.name(way.end().name()),
                                        table)))
                .toList();
        return Sql.of("""
                select l.vw_key, max(e.vw_until) as vw_until
                from (
                  {pairs}
                ) l
                join (
                  {erased}
                ) e on e.vw_key = l.vw_person
                where {real}
                group by l.vw_key
                """)
                .with("pairs", Sql.unionAll(pairs))
                .with("erased", of(way.end().hub()))
                .with("real", GhostKeys.isReal(from.conventions(), "l.vw_key"))
                .toString();
    }
}
