package org.vaultwright.codegen.business;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.List;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.plan.RunLog;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.StandardColumns;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.Table;

/**
 * Whether the vault's latest load was whole, and no other began, all the while that a run read it.
 * Durable keys and PIT snapshots last, so they are never taken from half a load.
 */
final class CompleteLoadGuard {
    private static final List<Column> COLUMNS = List.of(
            Column.of(StandardColumns.RUN_ID, DataType.INTEGER, Column.Role.RUN_ID),
            Column.of(Name.of("status"), DataType.TEXT, Column.Role.ATTRIBUTE));

    private final ModelPlanning planning;
    private final List<Look> looks = new ArrayList<>();

    /** A query on the vault's connection: a row with a status for a broken load, and one without for the latest run. */
    private record Look(Name connection, String query, String staging) {}

    /** It looks at the vaults among these models, but for external ones, which keep no record. */
    CompleteLoadGuard(ModelPlanning planning, List<ResolvedModel> models) {
        this.planning = planning;
        for (ResolvedModel model : models) {
            if (model instanceof ResolvedVault vault) {
                RunLog.brokenLoads(planning, vault).ifPresent(broken -> looks.add(look(vault, broken)));
            }
        }
    }

    /** Adds the steps that take the first look, before anything is read. */
    List<Step.Id> lookBefore() {
        return looks.stream().map(this::lookBefore).toList();
    }

    private Step.Id lookBefore(Look look) {
        if (isNear(look)) {
            StepAction stage =
                    new StepAction.Execute(planning.dialect().stage(look.staging(), look.query(), List.of()));
            return planning.add(Phase.STAGE, "Look at the vault's latest load", null, stage, List.of());
        }
        StepAction create = new StepAction.Execute(List.of(planning.dialect().createStaging(look.staging(), COLUMNS)));
        Step.Id created = planning.add(
                Phase.STAGE, "Create the staging table for the vault's latest load", null, create, List.of());
        return copy(look, "Look at the vault's latest load", List.of(created));
    }

    /** Adds the second look, after the copies, and the step that tells what the two found. */
    void lookAfter(List<Step.Id> copies) {
        if (looks.isEmpty()) {
            return;
        }
        looks.stream()
                .filter(not(this::isNear))
                .forEach(look -> copy(look, "Look at the vault's latest load again", copies));
        StepAction notice = new StepAction.Notice(
                faults(),
                "The vault's latest run is unfinished or has failed halfway, so no durable key or PIT snapshot is added",
                "Update the vault, and then this model again.");
        planning.add(Phase.VET, "Tell whether the vault's latest load is whole", null, notice, List.of());
    }

    /** A condition that may stand outside a {@code where}. Once it is false it stays so for the rest of the run. */
    String isWhole() {
        return looks.isEmpty() ? "true" : "(select count(*) from " + Sql.bracketed(faults()) + " faults) = 0";
    }

    /** Stops the run unless it is whole. */
    void require(Table table, String message) {
        if (!looks.isEmpty()) {
            StepAction guard = new StepAction.Guard(
                    faults(),
                    message,
                    "The vault's latest run is unfinished or has failed halfway. Update the vault first.");
            planning.add(Phase.VET, "Make sure that " + table.name() + " can be built anew", table, guard, List.of());
        }
    }

    private String faults() {
        return Sql.unionAll(looks.stream().map(this::fault).toList());
    }

    /** In one database, the second look is taken by the very statement that writes. */
    private String fault(Look at) {
        return Sql.of("""
                -- a row if the vault's latest load isn't whole, or another has begun
                select max(run_id) as latest_run, coalesce(max(status), 'began meanwhile') as run_status
                from (
                  select run_id, status from {staging}
                  {now}) looks
                having count(status) > 0 or count(distinct run_id) > 1
                """)
                .with("staging", at.staging())
                .with("now", isNear(at) ? "union all\n" + at.query() : "")
                .toString();
    }

    private Look look(ResolvedVault vault, String broken) {
        Name connection = vault.home().connection();
        String query = Sql.of("""
                select run_id, status from (
                  {broken}) broken
                union all
                select coalesce(max(run_id), 0), {none} from {runs} where model = {model}
                """)
                .with("broken", broken)
                .with("none", planning.dialect(connection).nullOf(DataType.TEXT))
                .with("runs", planning.table(vault.home(), SchemaState.RUNS))
                .with("model", RunLog.model(planning.dialect(connection), vault))
                .toString();
        return new Look(connection, query, planning.staging("vault", Name.of("loads")));
    }

    private Step.Id copy(Look at, String title, List<Step.Id> after) {
        List<TypedColumn> columns = COLUMNS.stream()
                .map(column -> TypedColumn.of(column.name(), column.type()))
                .toList();
        return planning.add(
                Phase.STAGE,
                title,
                null,
                new StepAction.Copy(at.connection(), at.query(), null, at.staging(), columns),
                after);
    }

    private boolean isNear(Look at) {
        return planning.reaches(at.connection());
    }
}
