package org.vaultwright.codegen.derived;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.vault.define.ExistingVaultTable;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.RefTarget;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedSourceQuery;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.UserSql;
import org.vaultwright.core.resolved.VaultTable;

/**
 * Where a model finds what it reads: the table itself or, when that lies in another database, a local
 * mirror of it.
 */
public final class InputTables implements TableLocator {
    private final ModelPlanning planning;
    private final boolean copying;
    private final List<Step.Id> first;
    private final Map<CardId, List<Step.Id>> prepared = new LinkedHashMap<>();
    private final RunCounts runCounts;
    private final Map<CardId, String> stagedQueries = new HashMap<>();
    private final Set<Name> views = new HashSet<>();

    private InputTables(ModelPlanning planning, boolean copying, List<Step.Id> first) {
        this.planning = planning;
        this.copying = copying;
        this.first = first;
        this.runCounts = new RunCounts(planning);
    }

    /** For an update: the first use of a table adds the staging steps that bring its mirror up to date. */
    public static InputTables copying(ModelPlanning planning) {
        return copying(planning, List.of());
    }

    /** The same, where the copies wait for some staging steps. */
    public static InputTables copying(ModelPlanning planning, List<Step.Id> first) {
        return new InputTables(planning, true, first);
    }

    /** For queries that write nothing: mirrors are read as the last update left them. */
    public static InputTables asStored(ModelPlanning planning) {
        return new InputTables(planning, false, List.of());
    }

    @Override
    public String table(ResolvedCard card) {
        if (copying && !prepared.containsKey(card.id())) {
            prepared.put(card.id(), prepare(card));
        }
        if (isMirrored(card)) {
            return planning.table(RemoteTableCopy.nameOf(card, card.name()));
        }
        if (card instanceof ResolvedSourceQuery query) {
            return copying
                    ? requireNonNull(stagedQueries.get(query.id()))
                    : "(" + RemoteTableCopy.rowsOf(planning, query) + ")";
        }
        return planning.table(card.home(), card.name());
    }

    /** What a {@code ref()} stands for. */
    private String relation(RefTarget relation) {
        Table table = relation.table();
        String rows = table(table);
        if (relation.name().equals(table.name())) {
            return rows;
        }
        if (!isMirrored(table)) {
            return planning.table(table.home(), relation.name());
        }
        Name name = storedName(relation);
        if (copying && views.add(name)) {
            mirror(table).keepView(relation.name(), requireNonNull(prepared.get(table.id())));
        }
        return planning.table(name);
    }

    /** A user's query, with each {@code ref()} in place. */
    public String render(UserSql sql) {
        return sql.render(this::relation);
    }

    /** {@code verify} writes nothing, so the update brings across what the model's tests read. */
    public void prepareForTests() {
        planning.model().tests().forEach(test -> render(test.sql()));
    }

    /** The name under which this model's connection finds it, in its own schema or in the model's. */
    public Name storedName(RefTarget relation) {
        return isMirrored(relation.table())
                ? RemoteTableCopy.nameOf(relation.table(), relation.name())
                : relation.name();
    }

    /** Whether it is read through a mirror that no update has made yet. */
    public boolean lacksMirror(ResolvedCard card) {
        return isMirrored(card)
                && planning.state()
                        .table(RemoteTableCopy.nameOf(card, card.name()))
                        .isEmpty();
    }

    /** The staging steps added so far that others must wait for. */
    public List<Step.Id> copies() {
        return prepared.values().stream().flatMap(List::stream).toList();
    }

    /** A query for a table's {@code run_id}, {@code vw_rows} and {@code vw_vault}. An export builds each table by itself. */
    String rowsByRun(VaultTable table) {
        String origin = isMirrored(table)
                ? new RemoteTableCopy(planning, table).notedOrigin()
                : planning.dialect().cast(RemoteTableCopy.originOf(planning, table), DataType.TEXT);
        RunCounts.Input input = new RunCounts.Input(table.name(), table(table), origin);
        return planning.run().isScripted() ? runCounts.inPlace(input) : runCounts.staged(input);
    }

    /** To be called once the tables are planned, when it is known which inputs they watch. */
    public void stageRunCounts() {
        runCounts.stage(Stream.concat(first.stream(), copies().stream()).toList());
    }

    private RemoteTableCopy mirror(ResolvedCard card) {
        SchemaState state = planning.request().inspection().schemas().get(card.home());
        return new RemoteTableCopy(
                planning,
                state != null && card instanceof VaultTable table
                        ? new ExistingVaultTable(state, table).withKeptColumns()
                        : card);
    }

    private boolean isMirrored(ResolvedCard card) {
        return !planning.reaches(RemoteTableCopy.homeOf(card).connection());
    }

    private List<Step.Id> prepare(ResolvedCard card) {
        if (card instanceof VaultTable table) {
            warnIfBehind(table);
        }
        if (isMirrored(card)) {
            return List.of(mirror(card).keepUp(first));
        }
        if (card instanceof ResolvedSourceQuery query) {
            StagingStep staging = new StagingStep(planning, query);
            stagedQueries.put(query.id(), staging.table("query", RemoteTableCopy.rowsOf(planning, query)));
            return List.of(staging.add(Phase.STAGE, "Run the source query " + query.name(), first));
        }
        return List.of();
    }

    /** No error, since a plan can be previewed before its vault is loaded. */
    private void warnIfBehind(VaultTable table) {
        PlanRequest request = planning.request();
        SchemaState state = request.inspection().schemas().get(table.home());
        boolean loadedFirst = request.targets().stream()
                .anyMatch(model -> model.file().equals(table.home().file()));
        if (state == null || loadedFirst || table.conventions().external()) {
            return;
        }
        boolean current = state.table(table.name())
                .filter(stored -> Named.names(stored.columns()).containsAll(Named.names(table.columns())))
                .isPresent();
        if (!current) {
            planning.report(Finding.warning(
                    "BV100",
                    Place.of(planning.model().file()),
                    "The database lacks %s.%s, or some of its columns. Update %s first.",
                    table.home().schema(),
                    table.name(),
                    table.home().file()));
        }
    }
}
