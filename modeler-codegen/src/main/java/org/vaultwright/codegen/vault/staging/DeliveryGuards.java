package org.vaultwright.codegen.vault.staging;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.LoadedDelivery;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;

/** What a delivery must satisfy whichever tables it feeds. */
public record DeliveryGuards(ModelPlanning planning, StagedSource rows) {

    /** Adds the checks, and gives the step that rejects the rows which fit no table, if there is one. */
    Optional<Step.Id> add(List<TypedColumn> key) {
        refuseLostRows();
        return vet(key).map(rejecting -> planning.add(
                Phase.LOAD,
                "Reject rows of " + rows.name(),
                rows.source(),
                new StepAction.Execute(List.of(rejecting)),
                List.of()));
    }

    /** Adds the checks that hold for a corrected delivery too, and gives the statement that rejects those rows. */
    public Optional<Statement> vet(List<TypedColumn> key) {
        if (rows.source().isFull() && !rows.source().card().allowEmpty()) {
            refuseEmpty();
        }
        new DeliveryRules(planning, rows.source()).vetRows(rows, key);
        return rows.mayHaveFaults()
                ? new BadRows(planning, rows, null, key)
                        .find(
                                RowProblem.UNREADABLE,
                                "where s.vw_fault is not null",
                                "s.vw_fault",
                                List.of("s.vw_fault as fault"))
                : Optional.empty();
    }

    private void refuseEmpty() {
        String empty =
                Sql.of("""
                select vw_load_ts as load_date
                from (
                  {dates_of_deliveries}
                ) delivery_dates
                where vw_rows = 0
                """).with("dates_of_deliveries", rows.deliveryDates()).toString();
        guard(
                "See that " + rows.name() + " has rows",
                new StepAction.Guard(
                        empty,
                        "The full delivery of %s has no rows, which would say that all its keys are gone"
                                .formatted(rows.name()),
                        "Deliver it again, or set 'allowEmpty: true' if that is so."));
    }

    /** An update only adds, so it can't take back what the first version of a corrected file has brought. */
    private void refuseLostRows() {
        Dialect dialect = planning.dialect();
        Map<String, LoadedDelivery> loaded = new HashMap<>();
        planning.state().deliveriesOf(rows.name()).forEach(delivery -> loaded.put(delivery.name(), delivery));
        for (FileScan.DataFile file : rows.files()) {
            LoadedDelivery before = loaded.get(file.label());
            if (file.date() != null && before != null && !before.isOf(file) && !before.isLeftOut()) {
                String query = Sql.of("""
                        select count(*) as rows_now, {before} as rows_before from {rows} s
                        where vw_delivery = {name}
                        having count(*) < {before}
                        """)
                        .with("before", before.rows())
                        .with("rows", rows.rows())
                        .with("name", dialect.text(file.label()))
                        .toString();
                guard(
                        "See that " + file.label() + " has lost no rows",
                        new StepAction.Guard(
                                query,
                                file.label() + " was loaded before, and has lost rows since",
                                "To load it in the place of the old one, run: vaultwright restate --source "
                                        + rows.name()));
            }
        }
    }

    private void guard(String title, StepAction.Guard guard) {
        planning.add(Phase.VET, title, rows.source(), guard, List.of());
    }
}
