package org.vaultwright.codegen.vault.correct;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.vault.define.VaultTableDefinition;
import org.vaultwright.codegen.vault.ledger.Ledger;
import org.vaultwright.codegen.vault.ledger.TableLedgers;
import org.vaultwright.codegen.vault.load.RestatedLoad;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.TableLists;
import org.vaultwright.core.resolved.VaultTable;
import org.vaultwright.core.run.Failure;

/**
 * Makes the tables that a source feeds what its deliveries give. The load patterns read a staged copy of the rows that stay, so
 * all is vetted before anything changes. Then the other rows are set aside, and the patterns' statements add the new ones.
 */
final class Restatement {
    private final ModelPlanning planning;
    private final Correction.Restate restate;
    private final ResolvedVault vault;
    private final ResolvedSource source;
    private final List<TableLedgers> tables;
    private final RestatedLoad load;

    Restatement(ModelPlanning planning, List<TableLedgers> all, Correction.Restate restate) {
        this.planning = planning;
        this.restate = restate;
        this.vault = (ResolvedVault) planning.model();
        this.source = vault.source(restate.source());
        SchemaState state = planning.state();
        List<VaultTable> readers = vault.readersOf(source);
        // A new table beside older ones needs all deliveries. If this covers only some, the next update gives it them.
        boolean takesNewTables = (restate.backfillsUntil() == null && restate.from() == null)
                || readers.stream()
                        .noneMatch(table ->
                                !(table instanceof HubOrLink) && VaultTableDefinition.hasRead(state, table, source));
        Set<Name> chosen = Set.copyOf(Named.names(TableLists.withUpstream(readers.stream()
                .filter(table -> restate.table() == null || table.name().equals(restate.table()))
                .filter(table -> takesNewTables || VaultTableDefinition.hasRead(state, table, source))
                .toList())));
        this.tables = all.stream()
                .filter(table -> chosen.contains(table.table().name()))
                .toList();
        if (tables.isEmpty()) {
            throw new Failure("%s has never been loaded. Update, and it starts from all deliveries at hand."
                    .formatted(restate.table()));
        }
        this.load = new RestatedLoad(
                planning, restate, tables.stream().map(TableLedgers::table).toList());
    }

    List<Statement> statements() {
        List<Statement> statements =
                new ArrayList<>(load.vet(vault.readersOf(source).get(0)));
        Map<TableLedgers, String> replaced = new LinkedHashMap<>();
        Deque<List<Statement>> tidying = new ArrayDeque<>();
        for (TableLedgers table : tables) {
            if (table.table() instanceof HubOrLink keyed) {
                RestatedKeys keys = new RestatedKeys(planning, table, source, isReplaced("t." + table.loadDate()));
                replaced.put(table, keys.isInQuestion());
                Step.Id kept = standIn(table, table.table().name(), keys.kept(load.keysOf(keyed)));
                statements.addAll(keys.around(load.load(table.definition(), List.of(kept))));
                tidying.push(keys.tidy());
            } else {
                replaced.put(table, isReplaced(table));
                statements.addAll(history(table));
            }
        }
        tidying.forEach(statements::addAll);
        statements.addAll(new RestatedDeliveries(planning, restate, load).record(replaced));
        return statements;
    }

    private List<Statement> history(TableLedgers table) {
        Ledger rows = table.rows();
        String stays = restate.backfillsUntil() == null
                ? "not (" + isReplaced(table) + ")"
                : "t." + rows.run() + " = 0 and " + table.log().isEmpty();
        List<Step.Id> standIns = new ArrayList<>(
                List.of(standIn(table, rows.name(), "select * from " + rows.table() + " t where " + stays)));
        table.log().ifPresent(log -> standIns.add(standIn(table, table.table().name(), log.rows(stays))));
        List<Statement> statements = new ArrayList<>();
        table.marks().ifPresent(marks -> {
            String isReplaced = isReplacedMark(table);
            String marksStay = restate.backfillsUntil() == null ? "not " + isReplaced : "false";
            standIns.add(standIn(table, marks.name(), "select * from " + marks.table() + " t where " + marksStay));
            statements.addAll(table.on(marks, marks.setAside(isReplaced)));
        });
        statements.addAll(table.on(rows, rows.setAside(isReplaced(table))));
        statements.addAll(table.counted(load.load(table.definition(), standIns)));
        if (restate.backfillsUntil() != null) {
            statements.addAll(new BackfillSeam(table, source).statements());
        }
        statements.addAll(table.follow());
        statements.addAll(
                load.noteProgress(table.definition(), "select " + table.loadDate() + " from " + rows.table()));
        return statements;
    }

    /** The ghost row stays whatever its date. */
    private String isReplaced(TableLedgers table) {
        return (table.log().isEmpty() ? "t.run_id <> 0 and " : "") + isReplaced("t." + table.loadDate());
    }

    /** A backfill replaces nothing. */
    private String isReplaced(String loadDate) {
        return restate.backfillsUntil() == null ? load.covers(loadDate) : "false";
    }

    /** A mark of a logged version has that version's place for its date, and goes with it. */
    private String isReplacedMark(TableLedgers table) {
        if (table.log().isEmpty()) {
            return "(" + isReplaced("t.load_ts") + ")";
        }
        String ofVersion = "exists (select 1 from %s v where v.vw_key = t.row_key and v.vw_stored_ts = t.load_ts"
                .formatted(table.rows().table());
        return "(%1$s and %2$s)\n  or (%3$s and not %1$s)))"
                .formatted(ofVersion, isReplaced("v.vw_load_ts"), isReplaced("t.load_ts"));
    }

    private Step.Id standIn(TableLedgers table, Name relation, String query) {
        String staged = planning.staging("kept", relation);
        planning.readInstead(relation, staged);
        return planning.stage(
                "Copy the rows of " + relation + " that stay", table.table(), staged, query, List.of(), load.staging());
    }
}
