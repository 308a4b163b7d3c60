package org.vaultwright.codegen.vault.correct;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.plan.RecordTable;
import org.vaultwright.codegen.plan.RunLog;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.define.VaultTableDefinition;
import org.vaultwright.codegen.vault.ledger.Ledger;
import org.vaultwright.codegen.vault.ledger.TableLedgers;
import org.vaultwright.codegen.vault.ledger.VersionLog;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.LoadedDelivery;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.HubOrLink;

/** Returns every table of a vault, and what is noted of it, to how it was after a run. */
record UndoneRuns(ModelPlanning planning, List<TableLedgers> tables, Correction.Undo undo) {
    private static final int MOST_NAMED = 10;

    List<Statement> statements() {
        long run = requireNonNull(undo.to());
        tables.forEach(table -> refuseIfUnlogged(table, run));
        tellOfUndoneDeliveries();
        List<Statement> statements = new ArrayList<>();
        // Rows go before those that they refer to, and come back after them.
        for (int index = tables.size() - 1; index >= 0; index--) {
            TableLedgers table = tables.get(index);
            String mayGo = Sql.and(shared(table).map(KeyReferences::noneHasKey).orElse(List.of()));
            table.all().forEach(ledger -> statements.addAll(table.on(ledger, ledger.removeSince(run, mayGo))));
        }
        for (TableLedgers table : tables) {
            String isLacking = shared(table).map(references -> lacks(table)).orElse("true");
            table.all().forEach(ledger -> statements.addAll(table.on(ledger, ledger.restore(run, isLacking))));
            statements.addAll(table.follow());
        }
        for (int index = tables.size() - 1; index >= 0; index--) {
            TableLedgers table = tables.get(index);
            shared(table).ifPresent(references -> statements.addAll(bringBackReferred(table, references)));
        }
        for (Ledger record : records(planning)) {
            statements.addAll(record.removeSince(run, "true"));
            statements.addAll(record.restore(run, "true"));
        }
        statements.add(new LoadMetadata(planning)
                .returnTo(
                        run,
                        tables.stream()
                                .filter(table -> !table.definition().isShared())
                                .map(table -> table.table().name())
                                .toList(),
                        VaultTableDefinition.LASTING_FACTS));
        statements.addAll(new RunLog(planning).keepOnly(undo.inEffect()));
        return statements;
    }

    /** A hub or a link that other vaults write too isn't returned as a whole: it keeps the keys that they refer to. */
    private Optional<KeyReferences> shared(TableLedgers table) {
        return table.table() instanceof HubOrLink keyed
                ? Optional.of(new KeyReferences(planning, keyed)).filter(KeyReferences::isShared)
                : Optional.empty();
    }

    /** The condition that it doesn't have the key of the row {@code a}. */
    private static String lacks(TableLedgers table) {
        return table.definition()
                .sql()
                .of("not exists (select 1 from {target} t where t.{key} = a.{key})")
                .toString();
    }

    /** Another vault's correction may have removed a key that the rows which have come back refer to. */
    private List<Statement> bringBackReferred(TableLedgers table, KeyReferences references) {
        List<Column> columns = table.rows().columns().stream()
                .filter(column -> column.role() != Column.Role.RUN_ID)
                .toList();
        return references.rows().isEmpty()
                ? List.of()
                : table.counted(List.of(Statement.adding(table.definition()
                        .sql()
                        .of("""
                    insert into {target} ({columns}, run_id)
                    select {columns}, {run}
                    from (
                      select a.*, row_number() over (partition by {key} order by vw_changed_by desc) as vw_age
                      from {aside} a
                      where vw_was_there and {lacks} and {key} in (select vw_key from ({referred}) r)
                    ) images
                    where vw_age = 1
                    """)
                        .with("columns", planning.dialect().names(columns))
                        .with("aside", table.rows().aside())
                        .with("lacks", lacks(table))
                        .with("referred", Sql.unionAll(references.rows()))
                        .toString())));
    }

    private static List<Ledger> records(ModelPlanning planning) {
        return Stream.concat(
                        Stream.of(Ledger.ofDeliveries(planning)),
                        Stream.of(RecordTable.REJECTS, RecordTable.EXCUSED)
                                .filter(record -> planning.ownership().claimed().contains(record.name())
                                        || planning.state().table(record.name()).isPresent())
                                .map(record -> Ledger.of(planning, record)))
                .toList();
    }

    private void refuseIfUnlogged(TableLedgers table, long run) {
        table.log()
                .map(VersionLog::since)
                .filter(since -> run < since)
                .ifPresent(since -> planning.report(Finding.error(
                        "DV120",
                        table.table().place(),
                        "%s can't be returned to before run %s: up to there an earlier release loaded it, which didn't note what each run changed. Restate its source instead.",
                        table.table().name(),
                        since)));
    }

    private void tellOfUndoneDeliveries() {
        List<String> names = planning.state().allDeliveries().stream()
                .filter(delivery -> !undo.inEffect().contains(delivery.run()))
                .map(LoadedDelivery::name)
                .distinct()
                .toList();
        if (!names.isEmpty()) {
            planning.report(Finding.warning(
                    "DV121",
                    Place.of(planning.model().file()),
                    "An undone delivery that is still there is loaded by the next update. Remove or correct it first: %s%s.",
                    names.stream().limit(MOST_NAMED).collect(joining(", ")),
                    names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : ""));
        }
    }
}
