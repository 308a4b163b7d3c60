package org.vaultwright.codegen.vault.staging;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.vaultwright.codegen.vault.define.VaultTableDefinition;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.plan.FileScan.DataFile;
import org.vaultwright.core.plan.LoadedDelivery;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.VaultTable;
import org.vaultwright.core.sql.RowExpression;

/** Which of a dated source's files a table has loaded, going by {@code vw_deliveries}. They aren't read for it again. */
public final class LoadedFiles {
    private final SchemaState state;
    private final ResolvedVault vault;
    private final ResolvedSource source;
    private final Map<String, DataFile> byLabel;
    private final Optional<Moment> newest;

    /** The first run that loaded each file as it is now. */
    private final Map<String, LoadedDelivery> recorded = new HashMap<>();

    public LoadedFiles(SchemaState state, ResolvedVault vault, ResolvedSource source, List<DataFile> files) {
        this.state = state;
        this.vault = vault;
        this.source = source;
        this.byLabel = files.stream().collect(toMap(DataFile::label, file -> file));
        this.newest =
                files.stream().map(DataFile::date).filter(Objects::nonNull).max(Comparator.naturalOrder());
        state.deliveriesOf(source.name()).stream()
                // Without load dates the same file is a new delivery each time, unless it was left out for good.
                .filter(delivery -> source.isDated() || delivery.isLeftOut())
                .filter(delivery -> byLabel.containsKey(delivery.name()) && delivery.isOf(byLabel.get(delivery.name())))
                .forEach(delivery ->
                        recorded.merge(delivery.name(), delivery, (first, later) -> later.isLeftOut() ? later : first));
    }

    /** The labels of the files that none of the source's tables needs. */
    public Set<String> unneeded() {
        return unneededBy(vault.readersOf(source));
    }

    Set<String> unneededBy(List<VaultTable> tables) {
        Set<String> labels = new HashSet<>(recorded.keySet());
        tables.forEach(table -> labels.retainAll(unneededBy(table)));
        return labels;
    }

    /** The labels of the files that a table has loaded, and of those that were left out for good. */
    public Set<String> loadedBy(VaultTable table) {
        long through = new SourceReads(state, source, table).lastRun();
        return recorded.values().stream()
                .filter(delivery -> delivery.isLeftOut() || delivery.run() <= through)
                .map(LoadedDelivery::name)
                .collect(Collectors.toCollection(HashSet::new));
    }

    /**
     * A table that gains an attribute takes it from the old files. Files that are dated by a column can grow, so after
     * an edit the table must learn which of their rows now read differently.
     */
    private Set<String> unneededBy(VaultTable table) {
        SourceReads reads = new SourceReads(state, source, table);
        boolean isDatedByName = source.loadDate() == null;
        boolean readsAgain = VaultTableDefinition.gainsAttributes(state, table)
                || (!isDatedByName && reads.isEdited())
                || source.card()
                        .expressions()
                        .anyMatch(sql -> RowExpression.obstacleIn(sql).isPresent());
        Set<String> labels = loadedBy(table);
        labels.removeIf(label -> !delivery(label).isLeftOut() && (readsAgain || isReadForItsRejects(delivery(label))));
        return labels;
    }

    /** The newest is read to report its rejected rows again. */
    private boolean isReadForItsRejects(LoadedDelivery delivery) {
        if (source.card().badRows() != Source.BadRows.REJECT) {
            return false;
        }
        Moment date = requireNonNull(byLabel.get(delivery.name())).date();
        return date == null || newest.equals(Optional.of(date));
    }

    private LoadedDelivery delivery(String label) {
        return requireNonNull(recorded.get(label));
    }
}
