package org.vaultwright.codegen.vault.staging;

import static java.util.stream.Collectors.partitioningBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.source.ReadExtent;
import org.vaultwright.codegen.source.SourceReading;
import org.vaultwright.codegen.vault.define.VaultTableDefinition;
import org.vaultwright.codegen.vault.delivery.PastDeliveries;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.DeliveriesAtHand;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.ResolvedConnection;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.TableLists;
import org.vaultwright.core.resolved.VaultTable;

/**
 * Reads one source for the tables that it feeds. They share one staged copy, unless some have loaded files that others
 * still need.
 */
public final class SourceStaging {
    private final ModelPlanning planning;
    private final ResolvedSource source;
    private final List<VaultTable> readers;
    private final Map<Name, StagedSource> staged = new HashMap<>();

    /** All that any table reads. */
    private @Nullable StagedSource whole;

    private Supplier<Optional<StagedSource>> forTheArchive = Optional::empty;

    private Function<VaultTable, Optional<Statement>> rowMarks = table -> Optional.empty();
    private final List<Step.Id> rejections = new ArrayList<>();

    public SourceStaging(ModelPlanning planning, ResolvedSource source, List<VaultTable> readers) {
        this.planning = planning;
        this.source = source;
        this.readers = readers;
        if (LoadedRows.fits(source) && planning.knowsState()) {
            readDatedRows();
        } else {
            read();
        }
        if (!planning.run().isScripted()
                && (source.card().history() != null || source.card().isArchived())) {
            readThePast();
        }
        new DeliveryRules(planning, source).vetFreshness(Optional.ofNullable(whole));
    }

    /** Empty if the source has nothing new for the table. */
    public Optional<StagedSource> rowsFor(VaultTable table) {
        return Optional.ofNullable(staged.get(table.name()));
    }

    /** Once a table has noted a source's rows as loaded they may never be read again, so it waits for the rejects. */
    public List<Step.Id> rejections() {
        return rejections;
    }

    /** What a table notes of the source, together with its rows. */
    public List<Statement> notes(VaultTable table) {
        List<Statement> notes = new ArrayList<>(new SourceReads(planning.state(), source, table).notes(planning));
        rowMarks.apply(table).ifPresent(notes::add);
        new SourceTraitNotes(planning.state(), source).note(planning, table).ifPresent(notes::add);
        return notes;
    }

    /** Adds the step that records the deliveries, after the tables' loads. */
    public Optional<Step.Id> record(Function<VaultTable, Optional<Step.Id>> loadOf) {
        return Optional.ofNullable(whole)
                .map(rows -> planning.add(
                        Phase.LOAD,
                        "Record the deliveries of " + source.name(),
                        source,
                        new StepAction.Execute(new DeliveryRecord(planning, rows).add("true", forTheArchive)),
                        readers.stream()
                                .flatMap(table -> loadOf.apply(table).stream())
                                .toList()));
    }

    /** A new table starts from the archive and the history, and a new attribute is filled from the archive. */
    private void readThePast() {
        PastDeliveries past = new PastDeliveries(planning, source);
        refuseUnreadHistory(past.atHand());
        Map<Boolean, List<VaultTable>> byLoaded = readers.stream()
                .filter(past::areNeededBy)
                .collect(partitioningBy(table -> VaultTableDefinition.hasRead(planning.state(), table, source)));
        byLoaded.forEach((isLoaded, tables) -> {
            String purpose = isLoaded ? "_filling" : "_past";
            Optional.of(past)
                    .filter(needed -> !tables.isEmpty())
                    .flatMap(needed -> needed.read(!isLoaded))
                    .ifPresent(delivery -> {
                        StagedSource rows = new StagedSource(planning, delivery, readers, purpose)
                                .withArchivedDates(isLoaded ? past.archivedDates() : List.of());
                        // The hubs and links take these rows too, so that they have every key of a new satellite.
                        TableLists.ofType(VaultTable.class, isLoaded ? tables : TableLists.withUpstream(tables))
                                .forEach(table -> staged.put(table.name(), rows));
                        new DeliveryGuards(planning, rows)
                                .add(StagedSource.keyParts(readers.get(0), source.name()))
                                .ifPresent(rejections::add);
                    });
        });
    }

    private void refuseUnreadHistory(DeliveriesAtHand deliveries) {
        ((ResolvedVault) planning.model())
                .historyOf(source)
                .filter(history -> history.connection().isPresent()
                        ? deliveries.recorded().stream()
                                .noneMatch(delivery -> delivery.name().startsWith(DeliveriesAtHand.HISTORY))
                        : deliveries.unread().stream()
                                .anyMatch(file -> file.label().startsWith(DeliveriesAtHand.HISTORY)))
                .ifPresent(history -> planning.report(Finding.error(
                        "DV107",
                        source.place().at("history"),
                        "%s, the history of %s, has deliveries that were never loaded. To load them in their place, run: vaultwright restate --source %2$s",
                        history.name(),
                        source.name())));
    }

    private void read() {
        LoadedFiles files = new LoadedFiles(
                planning.state(),
                (ResolvedVault) planning.model(),
                source,
                shape().map(SourceShape::files).orElse(List.of()));
        Set<String> unneeded = files.unneededBy(readers);
        // A hub or a link takes all that is read, so that it has the keys of every satellite.
        Map<Set<String>, List<VaultTable>> groups = new LinkedHashMap<>(Map.of(unneeded, new ArrayList<>()));
        readers.forEach(table -> groups.computeIfAbsent(
                        table instanceof HubOrLink ? unneeded : files.unneededBy(List.of(table)),
                        labels -> new ArrayList<>())
                .add(table));
        int number = 0;
        for (Map.Entry<Set<String>, List<VaultTable>> group : groups.entrySet()) {
            String purpose = number++ == 0 ? "" : String.valueOf(number);
            stage(ReadExtent.without(group.getKey()), group.getValue(), purpose);
        }
    }

    private void readDatedRows() {
        LoadedRows dated = new LoadedRows(planning.state(), source, readers);
        Optional<SourceShape.Past> past = mayReadEarlierModel() ? Optional.empty() : shape().flatMap(SourceShape::past);
        dated.toRead(past)
                .flatMap(extent -> stage(extent, readers, ""))
                .ifPresent(rows -> rowMarks = dated.notes(planning, rows, past));
    }

    /** Sources are looked at before any model runs, so what one of those adds to this source's database isn't known yet. */
    private boolean mayReadEarlierModel() {
        ResolvedProject project = planning.request().project();
        ResolvedConnection own =
                project.connection(source.connection().orElseThrow()).orElseThrow();
        return planning.request().targets().stream()
                .takeWhile(model -> !model.file().equals(planning.model().file()))
                .filter(ResolvedModel::isLoaded)
                .anyMatch(model -> project.connection(model.home().connection())
                        .filter(own::isSameDatabaseAs)
                        .isPresent());
    }

    private Optional<SourceShape> shape() {
        return planning.request().inspection().of(source);
    }

    private Optional<StagedSource> stage(ReadExtent extent, List<VaultTable> tables, String purpose) {
        ResolvedSource unfiltered = DeliveryRecord.unfiltered(source);
        boolean archivesTheseRows = purpose.isEmpty()
                && source.card().isArchived()
                && unfiltered.card().equals(source.card());
        return SourceReading.plan(planning, source, archivesTheseRows ? extent.forTheArchive() : extent)
                .map(delivery -> {
                    StagedSource rows = new StagedSource(planning, delivery, readers, purpose);
                    tables.forEach(table -> staged.put(table.name(), rows));
                    if (purpose.isEmpty()) {
                        ((ResolvedVault) planning.model())
                                .sharedWith(readers)
                                .forEach(table -> staged.put(table.name(), rows));
                        whole = rows;
                        forTheArchive = () -> archivesTheseRows
                                ? Optional.of(rows)
                                : DeliveryRecord.readForTheArchive(planning, source, extent);
                        new DeliveryGuards(planning, rows)
                                .add(StagedSource.keyParts(readers.get(0), source.name()))
                                .ifPresent(rejections::add);
                    }
                    return rows;
                });
    }
}
