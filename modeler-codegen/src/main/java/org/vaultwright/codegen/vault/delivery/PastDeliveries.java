package org.vaultwright.codegen.vault.delivery;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.source.ColumnAliases;
import org.vaultwright.codegen.source.DeliveryQuery;
import org.vaultwright.codegen.source.ReadExtent;
import org.vaultwright.codegen.source.SourceReading;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.define.VaultTableDefinition;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.DeliveriesAtHand;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.LoadedDelivery;
import org.vaultwright.core.plan.Planner;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.resolved.DeliveryRule;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.VaultTable;
import org.vaultwright.core.run.Connectors;

/** Reads a source's deliveries together with those in its archive and its history, as one source with load dates. */
public final class PastDeliveries {
    /** The {@link DeliveryQuery#NAME} of the rows from the archive. */
    public static final String ARCHIVE = "";

    private record Part(DeliveryQuery rows, String name) {}

    private final ModelPlanning planning;
    private final Dialect dialect;
    private final ResolvedVault vault;
    private final ResolvedSource source;
    private final Optional<Correction.Restate> restate;
    private final DeliveriesAtHand atHand;

    public PastDeliveries(ModelPlanning planning, ResolvedSource source) {
        this.planning = planning;
        this.dialect = planning.dialect();
        this.vault = (ResolvedVault) planning.model();
        this.source = source;
        this.restate = planning.request().options().restating(source);
        this.atHand = DeliveriesAtHand.of(
                vault,
                source,
                planning.request().inspection(),
                restate.map(Correction.Restate::without).orElse(List.of()));
    }

    public DeliveriesAtHand atHand() {
        return atHand;
    }

    /** Whether an update must give a table more than the source has now: it is new, or has attributes to fill. */
    public boolean areNeededBy(VaultTable table) {
        if (planning.run().isScripted() || planning.correction().isPresent()) {
            return false;
        }
        return VaultTableDefinition.hasRead(planning.state(), table, source)
                ? !archived().isEmpty() && VaultTableDefinition.gainsAttributes(planning.state(), table)
                : !archived().isEmpty() || vault.historyOf(source).isPresent();
    }

    /** The load dates of the archived deliveries, for a source whose deliveries have one each. */
    public List<Moment> archivedDates() {
        return archived().stream()
                .filter(delivery -> source.loadDate() == null)
                .flatMap(delivery -> Stream.ofNullable(delivery.first()))
                .toList();
    }

    /** Rows that the embedded engine has read are handed back to it as a file, since the source's SQL is written for it. */
    public Optional<Planner.ArchiveExport> export() {
        boolean isNeeded =
                restate.isPresent() || vault.readersOf(source).stream().anyMatch(this::areNeededBy);
        return isNeeded && !archived().isEmpty() && !isReadInTheVault()
                ? Optional.of(new Planner.ArchiveExport(
                        new SourceArchive(planning, source).rowsOf(archived()),
                        new JsonRows(planning, source).archived()))
                : Optional.empty();
    }

    /** Adds the staging steps that it needs. Empty if there is no delivery at all. */
    public Optional<DeliveryQuery> read(boolean withHistory) {
        List<Part> parts = new ArrayList<>();
        List<FileScan.DataFile> files = new ArrayList<>();
        List<String> dates =
                new ArrayList<>(archivedDates().stream().map(dialect::timestamp).toList());
        if (source.isDated() || restate.isEmpty()) {
            SourceReading.plan(planning, source, ReadExtent.without(skipped("")))
                    .ifPresent(rows -> {
                        parts.add(new Part(rows, DeliveryQuery.NAME));
                        files.addAll(rows.files());
                        dates.addAll(
                                source.isDated()
                                        ? rows.dates().known()
                                        : List.of(planning.run().time()));
                    });
        }
        vault.historyOf(source)
                .filter(history -> withHistory)
                .flatMap(history ->
                        SourceReading.plan(planning, history, ReadExtent.without(skipped(DeliveriesAtHand.HISTORY))))
                .ifPresent(rows -> {
                    parts.add(new Part(rows, dialect.text(DeliveriesAtHand.HISTORY) + " || " + DeliveryQuery.NAME));
                    rows.files().forEach(file -> files.add(DeliveriesAtHand.inHistory(file)));
                    dates.addAll(rows.dates().known());
                });
        fromTheArchive().ifPresent(rows -> parts.add(new Part(rows, dialect.text(ARCHIVE))));
        return parts.isEmpty() ? Optional.empty() : Optional.of(combined(parts, files, dates));
    }

    /** The files that are left out, and those whose names date them before the restatement. */
    private Set<String> skipped(String prefix) {
        Stream<FileScan.DataFile> earlier = restate.stream()
                .flatMap(period -> atHand.files().stream()
                        .filter(file -> file.date() != null && file.date().isBefore(period.start())));
        return Stream.concat(atHand.leftOutFiles().stream(), earlier)
                .map(FileScan.DataFile::label)
                .filter(label -> label.startsWith(prefix))
                .map(label -> label.substring(prefix.length()))
                .collect(toSet());
    }

    private List<LoadedDelivery> archived() {
        return source.card().isArchived()
                        || planning.state()
                                .table(new SourceArchive(planning, source).name())
                                .isPresent()
                ? atHand.archived().stream()
                        .filter(delivery -> restate.map(period -> delivery.reaches(period.start()))
                                .orElse(true))
                        .toList()
                : List.of();
    }

    private boolean isReadInTheVault() {
        return source.connection()
                .filter(own -> !Connectors.needsExtraction(planning.request().project(), source))
                .filter(own -> planning.dialect(own).engine().equals(dialect.engine()))
                .isPresent();
    }

    private Optional<DeliveryQuery> fromTheArchive() {
        if (archived().isEmpty()) {
            return Optional.empty();
        }
        JsonRows json = new JsonRows(planning, source);
        return isReadInTheVault()
                ? Optional.of(json.inTheVault(json.archived(), new SourceArchive(planning, source).rowsOf(archived())))
                : planning.request()
                        .inspection()
                        .of(source)
                        .flatMap(SourceShape::archived)
                        .flatMap(file -> SourceReading.plan(planning, file.source(), file.shape()));
    }

    private DeliveryQuery combined(List<Part> parts, List<FileScan.DataFile> files, List<String> dates) {
        ResolvedSource dated = source.withLoadDate(requireNonNullElse(
                        source.loadDate(), TypedColumn.of(Name.of(DeliveryQuery.LOAD_TS), DataType.TIMESTAMP)))
                .withNeeds(Stream.concat(
                                source.needs().stream(),
                                new JsonRows(planning, source)
                                        .erasedFields().stream()
                                                .map(field -> new ResolvedSource.Need(field, source.place())))
                        .toList());
        ColumnAliases aliases = new ColumnAliases(dated, dialect);
        List<String> standard = new ArrayList<>(List.of(
                DeliveryQuery.LOAD_TS,
                DeliveryQuery.RECORD_SOURCE,
                DeliveryQuery.DELETED,
                DeliveryQuery.FAULT,
                DeliveryQuery.PLACE));
        if (source.card().badRows() == Source.BadRows.REJECT) {
            standard.add(DeliveryQuery.ROW_DATA);
        }
        List<DeliveryRule> rules = DeliveryRule.onRowsOf(source.card());
        List<String> selects = new ArrayList<>();
        for (Part part : parts) {
            List<String> items = new ArrayList<>(standard);
            items.add(part.name() + " as " + DeliveryQuery.NAME);
            for (int index = 0; index < rules.size(); index++) {
                int own = DeliveryRule.onRowsOf(part.rows().source().card()).indexOf(rules.get(index));
                items.add((own < 0 ? "false" : DeliveryQuery.breaks(own)) + " as " + DeliveryQuery.breaks(index));
            }
            dated.needs()
                    .forEach(need -> items.add(dialect.cast(
                                    Named.find(part.rows().source().needs(), need.name())
                                                    .isPresent()
                                            ? part.rows().column(need.name())
                                            : "null",
                                    need.column().type())
                            + " as " + aliases.sql(need.name())));
            selects.add(Sql.of("""
                    select {items}
                    from (
                      select {whole}
                      from (
                        {query}
                      ) typed
                    ) part
                    """)
                    .with("items", Sql.list(items))
                    .with("whole", Sql.list(Stream.concat(Stream.of("typed.*"), part.rows().constants().stream())))
                    .with("query", part.rows().query())
                    .toString());
        }
        return new DeliveryQuery(
                dated,
                aliases,
                Sql.unionAll(selects),
                Stream.of(
                                standard.stream(),
                                Stream.of(DeliveryQuery.NAME),
                                IntStream.range(0, rules.size()).mapToObj(DeliveryQuery::breaks),
                                dated.needs().stream().map(need -> aliases.sql(need.name())))
                        .flatMap(names -> names)
                        .toList(),
                List.of(),
                parts.stream().flatMap(part -> part.rows().after().stream()).toList(),
                true,
                files,
                new DeliveryQuery.Dates(
                        dates, Optional.empty(), parts.get(0).rows().dates().latest()));
    }
}
