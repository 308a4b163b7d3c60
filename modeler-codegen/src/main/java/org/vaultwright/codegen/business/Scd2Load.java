package org.vaultwright.codegen.business;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.codegen.derived.ChangedKeyFinder;
import org.vaultwright.codegen.derived.DefinitionFingerprint;
import org.vaultwright.codegen.derived.DerivedTable;
import org.vaultwright.codegen.derived.InputTables;
import org.vaultwright.codegen.derived.KeyFilter;
import org.vaultwright.codegen.derived.StagingStep;
import org.vaultwright.codegen.derived.TableLocator;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.IdentityMapTable;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Timeline;
import org.vaultwright.core.resolved.VaultTable;

/** Keeps an SCD2 table. The keys that changed get their whole history anew, from the query that a rebuild runs. */
final class Scd2Load {
    /** Format 1 was first released with every deletion at its load date. */
    private static final Name TIMED_DELETIONS = Name.of("timed deletions");

    private final ModelPlanning planning;
    private final Dialect dialect;
    private final InputTables inputs;
    private final Scd2Table table;
    private final Timeline timeline;
    private final String hashKey;

    Scd2Load(ModelPlanning planning, InputTables inputs, Scd2Table table) {
        this.planning = planning;
        this.dialect = planning.dialect();
        this.inputs = inputs;
        this.table = table;
        this.timeline = table.timeline();
        this.hashKey = dialect.name(table.hashKey().name());
    }

    Step.Id plan(List<Step.Id> after) {
        DefinitionFingerprint definition = new DefinitionFingerprint()
                .columns(table.columns())
                .timeline(timeline)
                .calculations(table.calculations())
                .and(table.span().openEnd());
        DerivedTable kept =
                DerivedTable.define(planning, table, List.of(table.hashKey().name()), definition);
        Quarantine quarantine = new Quarantine(planning, inputs, table);
        new InputOrderGuard(planning, inputs, table).guard();
        ChangedKeyFinder changes = watch(kept);
        return kept.isOutdated() || kept.isNew() || quarantine.isLate()
                ? rebuild(kept, changes, quarantine, after)
                : update(kept, changes, quarantine, after);
    }

    private Step.Id rebuild(DerivedTable kept, ChangedKeyFinder changes, Quarantine quarantine, List<Step.Id> after) {
        StagingStep staging = new StagingStep(planning, table);
        List<Statement> alongside = new ArrayList<>(changes.stageMarks(staging));
        Step.Id marked = staging.add(Phase.LOAD, "Note how far the inputs of " + table.name() + " reach", after);
        Scd2Query query = new Scd2Query(dialect, inputs, table, KeyFilter.ALL);
        alongside.addAll(quarantine.refresh(query));
        new LeftOutRows(planning, inputs, query).report(marked);
        Scd2Shares shares = new Scd2Shares(planning, inputs, table);
        if (shares.areWorthwhile()) {
            Scd2Shares.Staged staged = shares.stage(marked);
            return kept.replace(kept.titleOfRefill(), staged.query(), alongside, staged.steps());
        }
        return kept.replace(kept.titleOfRefill(), query.sql(), alongside, List.of(marked));
    }

    private Step.Id update(DerivedTable kept, ChangedKeyFinder changes, Quarantine quarantine, List<Step.Id> after) {
        StagingStep staging = new StagingStep(planning, table);
        List<String> held = new ArrayList<>(List.of("select " + hashKey + " as vw_key from " + kept.name()));
        quarantine.keys().ifPresent(held::add);
        ChangedKeyFinder.Found changed = changes.stage(staging, held);
        IdentityMapTable map = timeline.identityMap();
        String keys = map == null
                ? changed.keys()
                : "select vw_key from " + staging.table("clusters", clusters(map, changed.keys()));
        boolean looksKeysUp = dialect.hasIndexes() && !planning.run().isScripted();
        TableLocator rows = looksKeysUp ? lookUp(staging, keys) : inputs;
        Step.Id found = staging.add(Phase.LOAD, "Find the keys of " + table.name() + " that changed", after);

        Scd2Query query = new Scd2Query(dialect, rows, table, KeyFilter.among(keys));
        List<Statement> removal = List.of(new Statement.Delete(Statement.Selection.among(kept.name(), hashKey, keys)));
        List<Statement> statements = new ArrayList<>(looksKeysUp ? dialect.byIndex(removal) : removal);
        statements.add(kept.insert(query.sql()));
        statements.addAll(quarantine.refresh(query));
        statements.addAll(changed.bookkeeping());
        return kept.onlyIfAny(changed.work(), found, () -> {
            new LeftOutRows(planning, inputs, query).report(found);
            return kept.write("Load " + table.name(), statements, List.of(found));
        });
    }

    /** Stages the vault's rows of these keys, since the timeline's query is too involved to be trusted with an index. */
    private TableLocator lookUp(StagingStep staging, String keys) {
        List<ResolvedCard> read = new ArrayList<>();
        for (Timeline.Input input : timeline.inputs()) {
            read.add(input.history());
            Optional.ofNullable(input.deletedBy()).ifPresent(read::add);
        }
        // A durable key needn't be among the raw keys that changed.
        if (!table.businessKeys().isEmpty() && timeline.identityMap() == null) {
            read.add(timeline.parent());
        }
        Map<CardId, String> found = new HashMap<>();
        for (ResolvedCard card : read) {
            if (card instanceof VaultTable && !found.containsKey(card.id())) {
                found.put(card.id(), staging.lookUp("input" + (found.size() + 1), inputs.table(card), hashKey, keys));
            }
        }
        return card -> found.getOrDefault(card.id(), inputs.table(card));
    }

    private String clusters(IdentityMapTable map, String changed) {
        return Sql.of("""
                -- a key that changed takes along all keys that share its durable key
                {changed}
                union
                select hk_raw from {map}
                where hk_durable in (select hk_durable from {map} where hk_raw in ({changed}))
                """)
                .with("changed", changed)
                .with("map", inputs.table(map))
                .toString();
    }

    private ChangedKeyFinder watch(DerivedTable kept) {
        ChangedKeyFinder changes = new ChangedKeyFinder(planning, inputs, table, kept);
        List<Column> key = List.of(timeline.parent().hashKey());
        for (Timeline.Input input : timeline.inputs()) {
            changes.watch(input.history(), key, columnsRead(input));
            SatelliteTable status = input.deletedBy();
            if (status != null) {
                changes.watch(status, key, statusColumnsRead(input, status));
                changes.revisit(
                        TIMED_DELETIONS,
                        "select %s as vw_key from %s s where is_deleted".formatted(hashKey, inputs.table(status)));
            }
        }
        if (!table.businessKeys().isEmpty()) {
            changes.watch(timeline.parent(), key, table.businessKeys());
        }
        IdentityMapTable map = timeline.identityMap();
        if (map != null) {
            // A key that moves changes the durable key that it leaves, and the one that it joins.
            changes.watch(
                    map,
                    Stream.of(IdentityMapTable.RAW, IdentityMapTable.DURABLE)
                            .map(name -> column(map, name))
                            .toList(),
                    List.of(column(map, IdentityMapTable.VALID_FROM)));
        }
        return changes;
    }

    private static Column column(IdentityMapTable map, Name name) {
        return Named.find(map.columns(), name).orElseThrow();
    }

    private List<Column> columnsRead(Timeline.Input input) {
        return Stream.concat(
                        Stream.of(input.history().loadDate(), input.effective()),
                        timeline.mappedColumns(input).stream())
                .toList();
    }

    private static List<Column> statusColumnsRead(Timeline.Input input, SatelliteTable status) {
        return Stream.concat(Stream.of(status.loadDate(), SatelliteTable.IS_DELETED), input.deletedAt().stream())
                .toList();
    }
}
