package org.vaultwright.codegen.vault.correct;

import java.util.ArrayList;
import java.util.List;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.plan.RecordTable;
import org.vaultwright.codegen.plan.RunLog;
import org.vaultwright.codegen.vault.ledger.TableLedgers;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.RunStatus;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.ResolvedVault;

/** Plans a correction of a vault. All that it changes there is one transaction, so a reader or a kill finds it made or not made. */
public final class CorrectionPlanner {
    private CorrectionPlanner() {}

    public static void plan(ModelPlanning planning, Correction correction) {
        ResolvedVault vault = (ResolvedVault) planning.model();
        List<TableLedgers> tables = VaultTables.define(planning, vault, table -> true);
        if (planning.hasErrors()) {
            return;
        }
        List<Statement> statements = new ArrayList<>();
        Erasure erasure = new Erasure(planning, tables);
        if (correction instanceof Correction.Erase erase) {
            // The hub's own vault comes first, and those that use it follow.
            statements.addAll(erase.vault().equals(vault.file()) ? erasure.list(erase) : List.of());
        } else {
            statements.add(new LoadMetadata(planning).noteCorrection("true"));
            statements.addAll(
                    correction instanceof Correction.Undo undo
                            ? new UndoneRuns(planning, tables, undo).statements()
                            : new Restatement(planning, tables, (Correction.Restate) correction).statements());
        }
        statements.addAll(erasure.statements());
        statements.add(record(planning, correction));
        statements.addAll(new RunLog(planning).end(RunStatus.SUCCEEDED).statements());
        planning.add(Phase.LOAD, correction.title(), null, new StepAction.Execute(statements), List.of());
    }

    private static Statement record(ModelPlanning planning, Correction correction) {
        Dialect dialect = planning.dialect();
        return Statement.of("insert into %s (run_id, kind, detail, returned_to)\nselect %s, %s, %s, %s"
                .formatted(
                        RecordTable.CORRECTIONS.in(planning),
                        planning.run().id(),
                        dialect.text(EnumSpelling.of(correction.kind())),
                        dialect.text(correction.detail()),
                        correction instanceof Correction.Undo undo ? undo.to() : dialect.nullOf(DataType.INTEGER)));
    }
}
