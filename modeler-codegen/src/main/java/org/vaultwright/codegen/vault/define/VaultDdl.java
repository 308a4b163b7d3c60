package org.vaultwright.codegen.vault.define;

import java.util.ArrayList;
import java.util.List;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.plan.RecordTable;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.PersonalData;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.VaultTable;

/** Adds the DDL that a vault lacks, and reports the changes that its history wouldn't survive. */
public final class VaultDdl {

    private final ModelPlanning planning;
    private final ResolvedVault vault;

    private final List<Statement> notes = new ArrayList<>();

    public VaultDdl(ModelPlanning planning, ResolvedVault vault) {
        this.planning = planning;
        this.vault = vault;
    }

    public VaultTableDefinition define(VaultTable table) {
        VaultTableDefinition definition = new VaultTableDefinition(planning, vault, table);
        List<Finding> broken = definition.brokenCommitments();
        broken.forEach(planning::report);
        formerNames(definition);
        definition.retypedKeys().stream()
                .filter(KeyTypes.Change::respellsAll)
                .forEach(change -> planning.report(Finding.error(
                        "DV104",
                        table.place(),
                        "%s hashed %s as %s. As %s it is spelled differently, so each key would be added again. Key it by a derived column of the old type.",
                        table.name(),
                        change.key().label(),
                        change.before(),
                        change.key().from().type())));
        if (broken.isEmpty() && !definition.isShared()) {
            new TableDdl(definition, notes).add();
        }
        return definition;
    }

    /** What is left to note of the tables that have been defined. */
    public List<Statement> notes() {
        return List.copyOf(notes);
    }

    public void defineRecords() {
        if (!new PersonalData(vault).marks().isEmpty()) {
            RecordTable.ERASED.in(planning);
        }
        if (!vault.sources().isEmpty()) {
            RecordTable.DELIVERIES.in(planning);
        }
        if (vault.sources().stream().anyMatch(source -> source.card().badRows() == Source.BadRows.REJECT)) {
            RecordTable.REJECTS.in(planning);
        }
        if (vault.sources().stream().anyMatch(source -> source.isDated() || source.orderBy() != null)) {
            RecordTable.EXCUSED.in(planning);
        }
    }

    private void formerNames(VaultTableDefinition definition) {
        VaultTable table = definition.table();
        ExistingVaultTable present = definition.present();
        Place place = table.place().at("formerly");
        present.stored().ifPresent(stored -> {
            table.card().options().formerly().stream()
                    .filter(name -> !name.equals(stored.name()))
                    .filter(name -> planning.state().table(name).isPresent())
                    .forEach(name -> leftBehind(place, stored.name().text(), name));
            for (Column column : table.columns()) {
                present.column(column)
                        .ifPresent(used -> column.formerly().stream()
                                .filter(name -> !name.equals(used.name())
                                        && Named.find(stored.columns(), name).isPresent())
                                .forEach(name -> leftBehind(table.place(), table.name() + "." + used.name(), name)));
            }
        });
    }

    private void leftBehind(Place place, String used, Name former) {
        planning.report(Finding.warning(
                "DV102",
                place,
                "The database has both %s and its former name %s, so what was loaded as %2$s stays there. Remove 'formerly' if that is meant.",
                used,
                former));
    }
}
