package org.vaultwright.codegen.vault.staging;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.vault.define.ExistingVaultTable;
import org.vaultwright.codegen.vault.define.VaultTableDefinition;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.VaultTable;

/** What a table has noted of reading one source: in which run it last did, and under which settings. */
public record SourceReads(SchemaState state, ResolvedSource source, VaultTable table) {

    /** It has all the deliveries up to this run. 0 if none was recorded for it. */
    public long lastRun() {
        return new ExistingVaultTable(state, table)
                .fact(lastRunFact())
                .map(Long::parseLong)
                .orElse(0L);
    }

    /**
     * Whether the source, or the way that the table reads it, has changed since. Format 1 was first released with no
     * such note, and with other rules for the deletions from a multi-active satellite.
     */
    public boolean isEdited() {
        return new ExistingVaultTable(state, table)
                .fact(settingsFact())
                .map(noted -> !noted.equals(ReadingFingerprint.ofValues(source, table)))
                .orElseGet(() -> table instanceof SatelliteTable satellite
                        && satellite.kind() == Satellite.Kind.MULTI_ACTIVE
                        && (source.isFull() || source.marksDeletions() || satellite.takesMembers()));
    }

    /** To be committed with the table's rows. */
    List<Statement> notes(ModelPlanning planning) {
        LoadMetadata facts = new LoadMetadata(planning);
        Dialect dialect = planning.dialect();
        String settings = ReadingFingerprint.ofValues(source, table);
        List<Statement> notes = new ArrayList<>();
        notes.add(facts.note(
                table.name(), lastRunFact(), dialect.cast(planning.run().id(), DataType.TEXT)));
        if (!new ExistingVaultTable(state, table).fact(settingsFact()).equals(Optional.of(settings))) {
            notes.add(facts.note(table.name(), settingsFact(), dialect.text(settings)));
        }
        return notes;
    }

    /** After a restatement it has the run's deliveries too, unless it lacked earlier ones. Whether it was edited stays open. */
    public List<Statement> restatedNotes(ModelPlanning planning) {
        LoadMetadata facts = new LoadMetadata(planning);
        List<Statement> notes = new ArrayList<>();
        if (state.deliveriesOf(source.name()).stream()
                .allMatch(delivery -> delivery.isLeftOut() || delivery.run() <= lastRun())) {
            notes.add(facts.note(
                    table.name(),
                    lastRunFact(),
                    planning.dialect().cast(planning.run().id(), DataType.TEXT)));
        }
        if (LoadedRows.fits(source)) {
            notes.add(facts.note(
                    table.name(), LoadedRows.factOf(source), planning.dialect().nullOf(DataType.TEXT)));
        }
        return notes;
    }

    private Name lastRunFact() {
        return VaultTableDefinition.lastRunFact(source);
    }

    private Name settingsFact() {
        return Name.of("reading_of_" + source.name().folded());
    }
}
