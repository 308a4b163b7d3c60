package org.vaultwright.core.edit;

import java.nio.file.Path;
import java.util.Objects;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.resolved.FactTable;
import org.vaultwright.core.resolved.ResolvedDimensional;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.UnseenDeletion;

/** Lets facts see their sources' deletions. */
public final class StatusSatellites {
    private StatusSatellites() {}

    /** Adds the status satellites that a fact lacks, and makes each the {@code deletedBy} where an SCD2 table needs one. */
    public static Project addFor(Project project, ResolvedDimensional star, FactTable fact) {
        Project changed = project;
        for (UnseenDeletion unseen : UnseenDeletion.in(fact, star.vault())) {
            changed = add(changed, unseen.holder().home().file(), unseen);
        }
        return changed;
    }

    private static Project add(Project project, Path vaultFile, UnseenDeletion unseen) {
        RelatedModels family = new RelatedModels(project, vaultFile);
        VaultModel vault = (VaultModel) family.model();
        Satellite wanted = unseen.status();
        Satellite status = vault.satellites().stream()
                .filter(each -> each.kind() == Satellite.Kind.STATUS
                        && Objects.equals(each.parent(), wanted.parent())
                        && Objects.equals(each.source(), wanted.source()))
                .findFirst()
                .orElseGet(() -> wanted.withName(NewNames.claim(wanted.name(), family.taken())));
        Project changed = project.withModel(vaultFile, vault.withCard(status));
        if (!(unseen.measure().table() instanceof Scd2Table table)) {
            return changed;
        }
        RelatedModels business = new RelatedModels(changed, table.home().file());
        Scd2 card = (Scd2) business.card(table.name());
        return changed.withModel(
                business.file(),
                business.model()
                        .withCard(card.withInputs(ListCopies.named(
                                card.inputs(), unseen.holder().name(), input -> input.withDeletedBy(status.name())))));
    }
}
