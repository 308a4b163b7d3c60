package org.vaultwright.codegen.vault.load;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.vault.define.GhostRow;
import org.vaultwright.codegen.vault.define.VaultTableDefinition;
import org.vaultwright.codegen.vault.staging.SourceColumnNotes;
import org.vaultwright.codegen.vault.staging.SourceStaging;
import org.vaultwright.codegen.vault.staging.StagedSource;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.VaultTable;

/** Reads a vault's sources, then gives each table its load pattern and its place in the order. */
public final class VaultLoadPlanner {
    private final ModelPlanning planning;
    private final Map<Name, SourceStaging> stagings = new LinkedHashMap<>();
    private final Map<Name, Step.Id> loads = new HashMap<>();

    private final LoadPatterns patterns = new LoadPatterns();

    public VaultLoadPlanner(ModelPlanning planning, List<ResolvedSource> sources, List<VaultTableDefinition> tables) {
        this.planning = planning;
        Map<Name, List<VaultTable>> fed = new HashMap<>();
        tables.stream()
                .filter(not(VaultTableDefinition::isShared))
                .forEach(definition -> definition
                        .table()
                        .sources()
                        .forEach(source -> fed.computeIfAbsent(source, name -> new ArrayList<>())
                                .add(definition.table())));
        List<Statement> columns = new ArrayList<>();
        for (ResolvedSource source : sources) {
            List<VaultTable> readers = fed.get(source.name());
            if (readers != null) {
                stagings.put(source.name(), new SourceStaging(planning, source, readers));
                new SourceColumnNotes(planning, source).note().ifPresent(columns::add);
            }
        }
        if (!columns.isEmpty()) {
            planning.add(
                    Phase.FINISH, "Note the columns of the sources", null, new StepAction.Execute(columns), List.of());
        }
    }

    /** To be called once all loads are planned. Gives the steps that write. */
    public List<Step.Id> recordDeliveries() {
        Stream<Step.Id> records = stagings.values().stream()
                .flatMap(staging -> staging.record(table -> Optional.ofNullable(loads.get(table.name()))).stream());
        return Stream.concat(loads.values().stream(), records).toList();
    }

    /** Plans a table's load, after those of the tables that it reads. */
    public void load(VaultTableDefinition definition) {
        VaultTable table = definition.table();
        List<SourceStaging> read = table.sources().stream()
                .flatMap(name -> Stream.ofNullable(stagings.get(name)))
                .filter(staging -> staging.rowsFor(table).isPresent())
                .toList();
        List<StagedSource> sources = read.stream()
                .flatMap(staging -> staging.rowsFor(table).stream())
                .toList();
        if (sources.isEmpty()) {
            claim(definition);
            return;
        }
        TableLoad load = new TableLoad(definition, sources);
        patterns.plan(load);
        // A shared table gets its keys whenever one of the model's own reads them, and needs no note of its own.
        if (!definition.isShared()) {
            read.forEach(staging -> staging.notes(table).forEach(load::add));
        }
        List<Step.Id> after = Stream.concat(
                        table.reads().stream().flatMap(parent -> Stream.ofNullable(loads.get(parent.name()))),
                        read.stream().flatMap(staging -> staging.rejections().stream()))
                .toList();
        loads.put(
                table.name(),
                planning.add(
                        Phase.LOAD, "Load " + table.name(), table, new StepAction.Execute(load.transaction()), after));
    }

    /** Even a table that nothing was delivered to may have a ghost from an earlier recipe. */
    private void claim(VaultTableDefinition definition) {
        List<Statement> claim = definition.isUnclaimed() ? new GhostRow(definition.sql()).claim() : List.of();
        if (!claim.isEmpty()) {
            VaultTable table = definition.table();
            planning.add(Phase.LOAD, "Load " + table.name(), table, new StepAction.Execute(claim), List.of());
        }
    }
}
