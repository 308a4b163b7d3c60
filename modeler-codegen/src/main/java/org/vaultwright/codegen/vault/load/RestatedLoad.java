package org.vaultwright.codegen.vault.load;

import static java.util.Objects.requireNonNull;

import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.source.DeliveryQuery;
import org.vaultwright.codegen.source.ReadExtent;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.define.VaultTableDefinition;
import org.vaultwright.codegen.vault.delivery.HashedRows;
import org.vaultwright.codegen.vault.delivery.PastDeliveries;
import org.vaultwright.codegen.vault.staging.DeliveryGuards;
import org.vaultwright.codegen.vault.staging.DeliveryRecord;
import org.vaultwright.codegen.vault.staging.SourceReads;
import org.vaultwright.codegen.vault.staging.StagedSource;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.DeliveriesAtHand;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.VaultConventions;
import org.vaultwright.core.resolved.VaultTable;

/** The ordinary load, for the deliveries of one source that a restatement covers. It only gives statements, for one transaction. */
public final class RestatedLoad {
    private final ModelPlanning planning;
    private final ResolvedSource source;
    private final Correction.Restate restate;
    private final PastDeliveries past;
    private final LoadPatterns patterns = new LoadPatterns();
    private final Optional<StagedSource> all;
    private final Optional<StagedSource> covered;

    /** Stages the deliveries at hand, for these tables. */
    public RestatedLoad(ModelPlanning planning, Correction.Restate restate, List<VaultTable> tables) {
        this.planning = planning;
        this.restate = restate;
        this.source = ((ResolvedVault) planning.model()).source(restate.source());
        this.past = new PastDeliveries(planning, source);
        this.all = past.read(true).map(delivery -> new StagedSource(planning, delivery, tables, ""));
        this.covered = all.map(rows -> new StagedSource(rows, covers(DeliveryQuery.LOAD_TS)));
    }

    /** The condition that a load date lies in the restated period. */
    public String covers(String loadDate) {
        Dialect dialect = planning.dialect();
        Moment until = restate.backfillsUntil();
        return loadDate
                + (until == null ? " >= " + dialect.timestamp(restate.start()) : " < " + dialect.timestamp(until));
    }

    public DeliveriesAtHand atHand() {
        return past.atHand();
    }

    /** The steps that the queries here wait for. */
    public List<Step.Id> staging() {
        return covered.stream().map(StagedSource::step).toList();
    }

    /** A query for the {@code vw_delivery} and {@code vw_load_ts} of every row that was read, in the period or not. */
    public String rowsRead() {
        return all.map(rows -> "select vw_delivery, vw_load_ts from " + rows.table())
                .orElseGet(() -> nothing("vw_delivery"));
    }

    /** A query for each {@code vw_load_ts} at which something is delivered in the period. */
    public String dates() {
        return "select vw_load_ts from (\n"
                + covered.map(StagedSource::deliveryDates).orElseGet(() -> nothing("vw_rows")) + "\n) dates";
    }

    /** A query for the {@code vw_key} and {@code vw_load_ts} of the rows that a hub or a link is given. */
    public String keysOf(HubOrLink table) {
        return covered.map(rows -> Sql.unionAll(HashedRows.feedsOf(table, source)
                        .map(feed -> "select %s as vw_key, vw_load_ts from %s where vw_fault is null"
                                .formatted(rows.key(feed), rows.table()))
                        .toList()))
                .orElseGet(() -> nothing("vw_key"));
    }

    /** Adds the checks of the deliveries themselves, and gives the statement that rejects the rows which fit no table. */
    public List<Statement> vet(VaultTable anyReader) {
        return covered
                .flatMap(
                        rows -> new DeliveryGuards(planning, rows).vet(StagedSource.keyParts(anyReader, source.name())))
                .stream()
                .toList();
    }

    /** A table's load. To be called after those of the tables that it reads, and once its stand-ins have these steps. */
    public List<Statement> load(VaultTableDefinition definition, List<Step.Id> standIns) {
        List<Statement> statements = new ArrayList<>();
        covered.ifPresent(rows -> {
            TableLoad load = new TableLoad(definition, List.of(rows));
            standIns.forEach(load::waitFor);
            patterns.plan(load);
            statements.addAll(load.transaction());
        });
        if (!definition.isShared()) {
            statements.addAll(new SourceReads(planning.state(), source, definition.table()).restatedNotes(planning));
        }
        return statements;
    }

    /**
     * Notes how far a table has now read, which may be less far than before.
     *
     * @param stored a query for the {@code vw_load_ts} of its rows
     */
    public List<Statement> noteProgress(VaultTableDefinition definition, String stored) {
        Optional<String> newest = definition.fact(VaultTableDefinition.NEWEST_LOAD_DATE);
        if (restate.backfillsUntil() != null || (newest.isEmpty() && (definition.isLoaded() || !source.isDated()))) {
            return List.of();
        }
        Dialect dialect = planning.dialect();
        LoadMetadata facts = new LoadMetadata(planning);
        Name table = definition.table().name();
        Moment justBefore = new Moment(Collections.max(
                List.of(restate.start().time().minus(1, ChronoUnit.MICROS), VaultConventions.GHOST_DATE.time())));
        Moment earlier = past.atHand().recorded().stream()
                .filter(delivery -> !delivery.isLeftOut()
                        && delivery.first() != null
                        && delivery.first().isBefore(restate.start()))
                .map(delivery -> Collections.min(List.of(requireNonNull(delivery.last()), justBefore)))
                .max(Comparator.naturalOrder())
                .orElse(VaultConventions.GHOST_DATE);
        List<Statement> notes = new ArrayList<>(List.of(Statement.of(facts.note(
                                table,
                                VaultTableDefinition.NEWEST_LOAD_DATE,
                                dialect.asText("max(vw_load_ts)", DataType.TIMESTAMP))
                        .sql()
                + "\nfrom (\n" + Sql.unionAll(List.of(dates(), stored, "select " + dialect.timestamp(earlier)))
                + "\n) dates")));
        if (definition.marks().isPresent()) {
            Moment everyKey = definition
                    .fact(ReadProgress.EVERY_KEY)
                    .or(() -> newest)
                    .flatMap(Moment::parse)
                    .orElse(VaultConventions.GHOST_DATE);
            notes.add(facts.note(
                    table,
                    ReadProgress.EVERY_KEY,
                    dialect.text(Collections.min(List.of(everyKey, justBefore)).inFull())));
        }
        return notes;
    }

    /** Records the deliveries that no run had loaded as they are now, and archives them. */
    public List<Statement> record() {
        Set<String> known = new HashSet<>();
        atHand().files().forEach(file -> known.add(file.label()));
        atHand().unread().forEach(file -> known.remove(file.label()));
        return all.map(rows -> new DeliveryRecord(planning, rows)
                        .add(
                                covers("{date}"),
                                () -> source.isDated()
                                        ? DeliveryRecord.readForTheArchive(planning, source, ReadExtent.without(known))
                                        : Optional.empty()))
                .orElse(List.of());
    }

    private String nothing(String text) {
        Dialect dialect = planning.dialect();
        return "select %s as %s, %s as vw_load_ts where false"
                .formatted(dialect.nullOf(DataType.TEXT), text, dialect.nullOf(DataType.TIMESTAMP));
    }
}
