package org.vaultwright.codegen.vault.staging;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.source.DeliveryQuery;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.delivery.HashedRows;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.LoadedDelivery;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.Feed;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.LoadedColumn;
import org.vaultwright.core.resolved.ReferenceTable;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.SnapshotTable;
import org.vaultwright.core.resolved.VaultTable;

/** A source that has been read once, typed and hashed, for all the tables that it feeds. */
public final class StagedSource {
    private final ModelPlanning planning;
    private final ResolvedSource source;
    private final DeliveryQuery delivery;
    private final HashedRows hashed;
    private final Map<Feed, StagedTable> repeated = new HashMap<>();
    private final String purpose;
    private final String table;
    private final Step.Id step;
    private final Optional<String> period;
    private List<Moment> archivedDates = List.of();

    /** {@code purpose} is empty for the rows that the source delivers now, and else says in the staging tables' names what they are for. */
    public StagedSource(ModelPlanning planning, DeliveryQuery delivery, List<VaultTable> readers, String purpose) {
        this.planning = planning;
        this.source = delivery.source();
        this.delivery = delivery;
        this.hashed = new HashedRows(planning, delivery, readers);
        this.purpose = purpose;
        this.period = Optional.empty();
        this.table = planning.staging("rows" + purpose, source.name());
        this.step =
                planning.stage("Read " + source.name(), source, table, hashed.query(), chosenBy(), delivery.after());
        if (!delivery.files().isEmpty()) {
            planning.add(
                    Phase.STAGE,
                    "See that the files of " + source.name() + " are those that were looked at",
                    source,
                    new StepAction.FilesUnchanged(delivery.files()),
                    List.of(step));
        }
    }

    /** Those of another's rows whose {@code vw_load_ts} meets a condition. One without a load date stays to be reported. */
    public StagedSource(StagedSource all, String period) {
        this.planning = all.planning;
        this.source = all.source;
        this.delivery = all.delivery;
        this.hashed = all.hashed;
        this.purpose = "_period";
        this.period = Optional.of(period);
        this.table = planning.staging("rows" + purpose, source.name());
        String rows = "select * from " + all.table + "\nwhere coalesce(" + period + ", true)";
        this.step = planning.stage(
                "Pick the rows of " + source.name() + " to load again",
                source,
                table,
                rows,
                chosenBy(),
                List.of(all.step));
    }

    private List<Name> chosenBy() {
        List<Name> chosenBy = new ArrayList<>(Name.listOf(DeliveryQuery.FAULT));
        if (source.marksDeletions()) {
            chosenBy.add(Name.of(DeliveryQuery.DELETED));
        }
        if (source.isDated()) {
            chosenBy.add(Name.of(DeliveryQuery.LOAD_TS));
        }
        chosenBy.addAll(hashed.keyColumns());
        return chosenBy;
    }

    /** Says that the rows of these load dates are from the archive, and so have been loaded before. */
    StagedSource withArchivedDates(List<Moment> dates) {
        archivedDates = dates;
        return this;
    }

    public List<Moment> archivedDates() {
        return archivedDates;
    }

    /** Whether its rows are likely to be few. That may choose the quicker of two ways, but both must be right. */
    public boolean isSmall() {
        return purpose.isEmpty()
                && !planning.run().isScripted()
                && expectedRows()
                        .filter(rows -> rows <= planning.request().options().smallDelivery())
                        .isPresent();
    }

    /** Files and dated tables have been counted. Any other source is taken to deliver as much as last time. */
    private Optional<Long> expectedRows() {
        if (source.connection().isEmpty()) {
            return files().stream().map(FileScan.DataFile::rows).reduce(Long::sum);
        }
        if (source.isDated()) {
            return planning.request()
                    .inspection()
                    .of(source)
                    .flatMap(SourceShape::past)
                    .map(SourceShape.Past::newer);
        }
        return planning.state().deliveriesOf(name()).stream()
                .map(LoadedDelivery::rows)
                .reduce((older, newer) -> newer);
    }

    boolean mayHaveFaults() {
        return delivery.mayHaveFaults();
    }

    public ResolvedSource source() {
        return source;
    }

    public Name name() {
        return source.name();
    }

    /** It lacks the standard columns that all rows share. */
    public String table() {
        return table;
    }

    /** The {@link #table} with all the standard columns. It needs an alias. */
    public String rows() {
        return delivery.whole(table);
    }

    /** The {@code vw_key} of each of a feed's keys that has several rows. It is staged once, for all that ask. */
    public StagedTable repeated(Feed feed) {
        return repeated.computeIfAbsent(feed, unknown -> {
            Name key = hashed.key(feed).without("vw_key_");
            String found = planning.staging("repeated" + purpose, source.name().plus("_" + key));
            String query = planning.dialect().repeatedTexts(table, key(feed));
            String title = "Find each %s that %s repeats".formatted(key, source.name());
            return new StagedTable(found, planning.stage(title, source, found, query, List.of(), List.of(step)));
        });
    }

    /**
     * A feed whose key has several rows wherever this one's has. For a link that is any of its ends, unless another
     * tool's recipe may give different ends the same key. One whose repeats are known spares a search.
     */
    public Feed tellingApart(Feed feed) {
        return feed instanceof Feed.OfLink link && !hashed.keys().hashing().isForeign()
                ? link.ends().stream()
                        .<Feed>map(end -> end)
                        .filter(repeated::containsKey)
                        .findFirst()
                        .orElse(feed)
                : feed;
    }

    public Step.Id step() {
        return step;
    }

    /** The files that are read, where they are known. */
    public List<FileScan.DataFile> files() {
        return delivery.files();
    }

    /** The new files whose last row has no line end, although that of the source's file before them had one. */
    public List<FileScan.DataFile> withoutLastLineEnd() {
        List<LoadedDelivery> loaded = planning.state().deliveriesOf(name());
        List<FileScan.DataFile> found = new ArrayList<>();
        boolean hadOne = !loaded.isEmpty() && loaded.get(loaded.size() - 1).endsInLineEnd();
        for (FileScan.DataFile file : files().stream()
                .filter(each -> !source.isDated() || loaded.stream().noneMatch(delivery -> delivery.isOf(each)))
                .sorted(comparing(FileScan.DataFile::date, Comparator.nullsFirst(Comparator.naturalOrder())))
                .toList()) {
            if (hadOne && !file.endsInLineEnd()) {
                found.add(file);
            }
            hadOne = file.endsInLineEnd();
        }
        return found;
    }

    public boolean rejects() {
        return source.card().badRows() == Source.BadRows.REJECT;
    }

    public String column(TypedColumn column) {
        return delivery.column(column.name());
    }

    /** The column that holds a feed's hash key. */
    public String key(Feed feed) {
        return hashed.key(feed).text();
    }

    /** The condition that a staged row {@code s} is a deletion that lacks a part of its link's key. Empty if none can be. */
    public Optional<String> isPartialDeletion(Feed feed) {
        if (!source.marksDeletions() || !(feed instanceof Feed.OfLink link)) {
            return Optional.empty();
        }
        List<String> empty = Stream.concat(
                        link.ends().stream()
                                .map(end ->
                                        "s." + key(end) + " = " + hashed.keys().ghost()),
                        storedKeys(link).stream().map(part -> part + " is null"))
                .toList();
        return Optional.of("(s.vw_deleted and " + Sql.or(empty) + ")");
    }

    /** The load dates at which something was delivered, with their counts of rows. */
    public String deliveryDates() {
        return period.map(condition ->
                        "select * from (\n" + delivery.deliveryDates(table) + "\n) all_dates where " + condition)
                .orElse(delivery.deliveryDates(table));
    }

    /** The business keys of a hub's feed, or the dependent keys of a link's, as they are stored. */
    public List<String> storedKeys(Feed feed) {
        return hashed.parts(feed).stream().map(hashed.keys()::stored).toList();
    }

    /** The source's columns that a table's rows are known by. */
    public static List<TypedColumn> keyParts(VaultTable table, Name source) {
        if (table instanceof HubOrLink keyed) {
            return HashedRows.keyParts(keyed.feeds().stream()
                    .filter(feed -> feed.source().equals(source))
                    .findFirst()
                    .orElseThrow());
        }
        if (table instanceof SatelliteTable satellite) {
            return HashedRows.keyParts(requireNonNull(satellite.feed()));
        }
        List<LoadedColumn> key =
                table instanceof SnapshotTable snapshot ? snapshot.uniqueKey() : ((ReferenceTable) table).keys();
        return key.stream().map(LoadedColumn::from).toList();
    }
}
