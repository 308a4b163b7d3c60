package org.vaultwright.app.designer.canvas;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.vaultwright.app.designer.inspector.InspectorTestBase;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.value.Name;

class UsedModelCanvasTest extends InspectorTestBase {
    @Test
    void aUsedHubIsALinkedCardThatTakesSatellitesAndStaysItsOwners() throws IOException {
        openShop("team.hdv", "format: 1\nconnection: dv\nuses: [vault.hdv]\nsources:\n  crm: {file: crm.csv}\n");
        showTab("team.hdv");
        await(
                "the columns",
                () -> canvas().modelCards()
                                .columnsShown(canvas().modelCards()
                                        .canvasCard(Name.of("sources.crm"))
                                        .orElseThrow())
                                .size()
                        > 3);
        assertThat(placedCard("hub_customer").canvasCard().linked()).isTrue();
        assertThat(fx(() -> canvas().modelCards().wires()))
                .noneMatch(wire -> wire.from().equals(Name.of("sources.crm")));

        pull(column("sources.crm", "id"), card("hub_customer"));
        pull(column("sources.crm", "score"), card("hub_customer"));

        VaultModel team = fx(
                () -> (VaultModel) session.project().model(Path.of("team.hdv")).orElseThrow());
        assertThat(team.hubs()).isEmpty();
        assertThat(team.satellites()).extracting(Satellite::parent).containsExactly(Name.of("hub_customer"));
        portray("used-hub");
    }
}
