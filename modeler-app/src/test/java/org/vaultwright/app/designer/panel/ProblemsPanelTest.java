package org.vaultwright.app.designer.panel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.vaultwright.app.designer.inspector.InspectorTestBase;
import org.vaultwright.app.designer.window.Panels;
import org.vaultwright.app.diagram.CardRun;
import org.vaultwright.app.diagram.PlacedCard;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.Mapping;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.value.Name;

class ProblemsPanelTest extends InspectorTestBase {
    @Test
    void aClickGoesToTheFieldAndAFixMendsIt() throws IOException {
        openShop(HDV, VAULT.replace("{parent: hub_customer, source: web", "{parent: hub_custmer, source: web"));
        hit(".finding-message");
        await(
                "the field",
                () -> "field-parent".equals(stage.getScene().getFocusOwner().getId()));
        assertThat(textOf("#field-parent")).isEqualTo("hub_custmer");
        portray("problems");

        hit("Use hub_customer");
        awaitText("No problems");
        assertThat(saved(HDV, "sat_customer_web", Satellite.class).parent()).hasToString("hub_customer");
    }

    @Test
    void tiedRanksAMissingCalendarAndAGapHaveFixes() throws IOException {
        openShop(
                HBV,
                BUSINESS.replace("rank: 2", "rank: 1")
                        .replace(
                                "[sat_customer_crm, sat_customer_web]",
                                "{sat_customer_crm: {system: CRM}, sat_customer_web: {system: WEB}}"),
                "vaultwright.yaml",
                SETTINGS.replace("to: 2024-03-01", "to: 2024-02-01"));
        awaitNode(".fix");
        portray("fixes");
        for (String fix : List.of("Rank in order", "Use cutover", "Close gaps")) {
            hit(fix);
            await(fix + " to go", () -> !texts("#problems .fix").contains(fix));
        }

        awaitText("No problems");
        assertThat(saved(HBV, "customer", Scd2.class).mappings())
                .extracting(Mapping::rank)
                .containsExactly(1, 2, null);
        assertThat(saved().settings().calendars().get(0).windows().get(0).to()).hasToString("2024-03-01");
    }

    @Test
    void checkModelAddsWhatTheSourcesLack() throws IOException {
        openShop("crm.csv", CRM.replace("tier", "level"));
        interact(((Panels) awaitNode("#panels"))::checkModel);

        awaitText("Checked: 1 error");
        awaitText("tier");
    }

    @Test
    void aLoadedTableWhoseKeyHasChangedIsLoadedAsANewOne() throws IOException {
        openShop();
        update();
        select(HDV, "sal_customer");
        fill("dependentKeys-add", "keep");

        hit("#update");
        hit("Load as a new table");
        hit("#update");

        await(
                "the new table's rows",
                () -> canvas().drawing()
                        .placedCard(Name.of("sal_customer_2"))
                        .map(PlacedCard::run)
                        .map(CardRun::rows)
                        .equals(Optional.of(1L)));
        assertThat(stored("select count(duplicate_hk) from raw_vault.sal_customer where run_id > 0"))
                .containsExactly("1");
    }

    @Test
    void oneFaultGivesOneFindingAsOnTheCommandLine() throws IOException {
        openShop(HDV, VAULT.replace("{parent: hub_customer, source: web", "{parent: hub_customer, source: wbe"));
        awaitText("wbe");

        assertThat(fx(session::findings)).extracting(Finding::code).containsExactly("MO002");
    }
}
