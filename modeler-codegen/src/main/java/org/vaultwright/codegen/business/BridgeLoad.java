package org.vaultwright.codegen.business;

import java.util.ArrayList;
import java.util.List;
import org.vaultwright.codegen.derived.ChangedKeyFinder;
import org.vaultwright.codegen.derived.DefinitionFingerprint;
import org.vaultwright.codegen.derived.DerivedTable;
import org.vaultwright.codegen.derived.InputTables;
import org.vaultwright.codegen.derived.KeyFilter;
import org.vaultwright.codegen.derived.StagingStep;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.resolved.BridgeTable;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.SatelliteTable;

/** Keeps a bridge. The paths that begin at a row of its first link are replaced together, when one of them may have changed. */
record BridgeLoad(ModelPlanning planning, InputTables inputs, BridgeTable table) {
    Step.Id plan() {
        BridgeQuery query = new BridgeQuery(planning.dialect(), inputs, table);
        Name firstKey = query.hashKey(0).name();
        DerivedTable kept = DerivedTable.define(planning, table, List.of(firstKey), definition());
        ChangedKeyFinder changes = watch(kept);
        StagingStep staging = new StagingStep(planning, table);
        if (kept.isOutdated() || kept.isNew()) {
            List<Statement> bookkeeping = changes.stageMarks(staging);
            Step.Id marked = staging.add(Phase.LOAD, "Note how far the links of " + table.name() + " reach", List.of());
            return kept.replace(kept.titleOfRefill(), query.sql(KeyFilter.ALL), bookkeeping, List.of(marked));
        }

        String first = planning.dialect().name(firstKey);
        ChangedKeyFinder.Found changed =
                changes.stage(staging, List.of("select " + first + " as vw_key from " + kept.name()));
        String starts = "select vw_key from " + staging.table("starts", query.leadingTo(changed.keys(), kept.name()));
        Step.Id found = staging.add(Phase.LOAD, "Find the paths of " + table.name() + " that changed", List.of());
        List<Statement> statements = new ArrayList<>();
        statements.add(new Statement.Delete(Statement.Selection.among(kept.name(), first, starts)));
        statements.add(kept.insert(query.sql(KeyFilter.among(starts))));
        statements.addAll(changed.bookkeeping());
        return kept.onlyIfAny(
                changed.work(), found, () -> kept.write("Load " + table.name(), statements, List.of(found)));
    }

    private DefinitionFingerprint definition() {
        DefinitionFingerprint definition = new DefinitionFingerprint().columns(table.columns());
        for (BridgeTable.Hop hop : table.hops()) {
            hop.active().tables().forEach(each -> definition.and(each.name()));
            hop.joins()
                    .forEach(join ->
                            definition.and(join.end().name(), join.earlier().name()));
        }
        return definition;
    }

    private ChangedKeyFinder watch(DerivedTable kept) {
        ChangedKeyFinder changes = new ChangedKeyFinder(planning, inputs, table, kept);
        for (BridgeTable.Hop hop : table.hops()) {
            LinkTable link = hop.active().link();
            List<Column> key = List.of(link.hashKey());
            changes.watch(
                    link, key, link.ends().stream().map(LinkTable.End::column).toList());
            hop.active()
                    .effectivity()
                    .forEach(each -> changes.watch(each, key, List.of(each.loadDate(), SatelliteTable.IS_ACTIVE)));
        }
        return changes;
    }
}
