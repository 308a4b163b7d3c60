package org.vaultwright.codegen.vault.correct;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.vault.define.ExistingVaultTable;
import org.vaultwright.codegen.vault.define.MarkedColumn;
import org.vaultwright.codegen.vault.define.VaultDdl;
import org.vaultwright.codegen.vault.delivery.SourceArchive;
import org.vaultwright.codegen.vault.ledger.TableLedgers;
import org.vaultwright.codegen.vault.ledger.VersionLog;
import org.vaultwright.codegen.vault.staging.SourceReads;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.PersonalColumns;
import org.vaultwright.core.resolved.PersonalData;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.VaultTable;

/** Readies a vault's tables for a run, be it an update or a correction. */
public final class VaultTables {
    private VaultTables() {}

    /** Adds the steps that define the chosen tables and all that goes with them. Those of other vaults that they add keys to come first. */
    public static List<TableLedgers> define(ModelPlanning planning, ResolvedVault vault, Predicate<VaultTable> chosen) {
        VaultDdl ddl = new VaultDdl(planning, vault);
        List<VaultTable> own = vault.tables().stream().filter(chosen).toList();
        List<TableLedgers> tables = Stream.concat(vault.sharedWith(own).stream(), own.stream())
                .map(table -> new ExistingVaultTable(planning.state(), table).withKeptColumns())
                .map(ddl::define)
                .map(TableLedgers::new)
                .toList();
        ddl.defineRecords();
        vault.sources().forEach(source -> new SourceArchive(planning, source).define());
        tables.forEach(table -> table.log().ifPresent(VersionLog::begin));
        if (!planning.run().isScripted()) {
            List<PersonalColumns> marks = new PersonalData(vault).marks();
            List<Statement> notes = new ArrayList<>(ddl.notes());
            tables.stream()
                    .filter(table -> !table.definition().isShared())
                    .forEach(table ->
                            MarkedColumn.note(table.definition(), marks).ifPresent(notes::add));
            if (!notes.isEmpty()) {
                planning.add(
                        Phase.MEND,
                        "Note the new tables and the personal columns",
                        null,
                        new StepAction.Execute(notes),
                        List.of());
            }
        }
        return tables;
    }

    /**
     * A run that died may have loaded a source without load dates into only some of its tables. The next delivery gets a
     * new date, so those rows are set aside, and all tables take that delivery together.
     */
    public static void takeBackHalfLoads(ModelPlanning planning, List<TableLedgers> tables) {
        ResolvedVault vault = (ResolvedVault) planning.model();
        SchemaState state = planning.state();
        List<Statement> statements = new ArrayList<>();
        for (TableLedgers table : tables) {
            if (table.table() instanceof HubOrLink
                    || state.unfinishedRuns().isEmpty()
                    || planning.run().isScripted()) {
                continue;
            }
            ResolvedSource source = vault.source(table.table().sources().get(0));
            long run = new SourceReads(state, source, table.table()).lastRun();
            boolean isHalf = !source.isDated()
                    && state.unfinishedRuns().contains(run)
                    && state.deliveriesOf(source.name()).stream().noneMatch(delivery -> delivery.run() == run)
                    && (source.card().isArchived()
                            || vault.readersOf(source).stream()
                                    .anyMatch(other -> !(other instanceof HubOrLink)
                                            && new SourceReads(state, source, other).lastRun() < run));
            if (isHalf) {
                table.all().forEach(ledger -> statements.addAll(ledger.setAside("t." + ledger.run() + " = " + run)));
                statements.addAll(table.follow());
            }
        }
        if (!statements.isEmpty()) {
            StepAction takingBack = StepAction.Execute.of(
                    statements.stream().map(Statement::sql).toList());
            planning.add(Phase.MEND, "Take back what a dead run loaded of a delivery", null, takingBack, List.of());
        }
    }
}
