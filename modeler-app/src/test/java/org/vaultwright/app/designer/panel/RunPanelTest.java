package org.vaultwright.app.designer.panel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.vaultwright.app.designer.inspector.InspectorTestBase;
import org.vaultwright.app.designer.window.Panels;
import org.vaultwright.app.diagram.CardRun;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CardId;

class RunPanelTest extends InspectorTestBase {
    @Test
    void anUpdateSavesLoadsLightsTheCardsAndIsListed() throws IOException {
        openShop();
        select(HBV, "customer");
        fill("validFrom", "since");
        update();
        portray("run");

        assertThat(Files.readString(root.resolve(HBV))).contains("validFrom: since");
        assertThat(stored("select email from business_vault.customer where id = '1' order by since"))
                .containsExactly("ana@crm.example", "ana@web.example");
        assertThat(fx(() -> session.runs().get(new CardId(Path.of(HBV), Name.of("customer")))))
                .isEqualTo(new CardRun(CardRun.State.DONE, 4L, 4L));

        interact(panels().updates()::verify);
        awaitTexts("#run-headline", "Verify passed");
        hit("#run-past-runs");
        assertThat(rowsOf("#past-runs"))
                .singleElement()
                .satisfies(run -> assertThat(run).contains("1", "succeeded"));
        portray("past-runs");
    }

    @Test
    void aFailureOpensAtItsStepWithTheBadRows() throws IOException {
        openShop("web.csv", "id,day,email,seen\n1,2024-01-20,ana@web.example,yesterday\n");
        interact(panels().updates()::all);

        awaitTexts("#run-headline", "Update failed");
        assertThat(texts("#run-summary")).containsExactly("No row of any table was changed.");
        assertThat(rowsOf("#run-bad-rows").toString()).contains("yesterday");
        portray("run-failed");
    }

    @Test
    void aModelWithErrorsIsNotRun() throws IOException {
        openShop("crm.csv", CRM.replace("tier", "level"));
        interact(panels().updates()::all);

        awaitText("Nothing was run.");
        awaitNode(".finding-message");
        assertThat(root.resolve("warehouse.duckdb")).doesNotExist();
    }

    @Test
    void anotherEnvironmentIsNamedFirstAndOptionsReachTheRun() throws IOException {
        openShop();
        interact(() -> session.environmentProperty().set(Optional.of(Name.of("prod"))));
        hit("#panel-run");
        hit("#run-options");
        pick("#update-scope", HDV);
        typeOver("#update-time", "2024-06-01");
        portray("update-options");
        type(KeyCode.ENTER);
        awaitText("This writes to the environment prod");
        assertThat(root.resolve("prod.duckdb")).doesNotExist();

        hit("Update in prod");
        awaitTexts("#run-headline", "Update in prod finished");
        assertThat(stored("select max(load_ts) from raw_vault.sal_customer")).containsExactly("2024-06-01 00:00:00");
        assertThat(root.resolve("warehouse.duckdb")).doesNotExist();
    }

    @Test
    void cancelStopsAStatementAndSaysWhatWasWritten() throws IOException {
        openShop(
                HBV,
                BUSINESS
                        + "sqlTables:\n  endless: {materialize: table, sql: 'select sum(hash(range)) % 7 as n from range(9000000000000)'}\n");
        interact(panels().updates()::all);
        CardId endless = new CardId(Path.of(HBV), Name.of("endless"));
        await(
                "the endless step",
                () -> CardRun.of(CardRun.State.RUNNING).equals(session.runs().get(endless)));
        portray("running");

        hit("#run-cancel");
        awaitTexts("#run-headline", "Update was cancelled");
        assertThat(texts("#run-summary").get(0))
                .contains("Written: hub_customer")
                .containsPattern("Not written: .*endless");
    }

    @Test
    void anUpdateStopsTheWindowsOwnQueryAndItsCountsStayWithTheirEnvironment() throws IOException {
        openShop();
        update();
        hit("#panel-data");
        hit("#data-query");
        typeOver("#query-sql", "select sum(hash(range)) from range(9000000000000)");
        hit("#query-run");
        awaitTexts("#query-status", "Running…");

        menu("Run", "Update this model");
        awaitTexts("#run-headline", "Update of " + HDV + " finished");
        hit("#panel-data");
        awaitText("Stopped, since an update needed the database.");

        assertThat(fx(() -> session.runs().size())).isPositive();
        interact(() -> session.environmentProperty().set(Optional.of(Name.of("prod"))));
        assertThat(fx(() -> session.runs().size())).isZero();
    }

    @Test
    void theMenusUpdateAPartRebuildAndPublish() throws IOException {
        openShop("twin.hbv", BUSINESS.replace("connection: dv", "connection: dv\nschema: twin"));
        showTab(HDV);
        rightClick(card("sources.twins"), "Update from this source");
        awaitTexts("#run-headline", "Update of twins finished");
        assertThat(storedTables()).contains("raw_vault.sal_customer").doesNotContain("raw_vault.sat_customer_crm");

        showTab(HBV);
        rightClick(card("customer"), "Show build pipeline");
        awaitNode("#pipeline-graph");
        assertThat(fx(() -> List.copyOf(
                        lookup("#pipeline-model").<Path>queryComboBox().getItems())))
                .containsExactly(Path.of(HDV), Path.of(HBV));
        rightClick(card("customer"), "Update this table");
        awaitTexts("#run-headline", "Update of customer finished");
        assertThat(storedTables()).contains("business_vault.customer").doesNotContain("twin.customer");

        menu("Run", "Update and publish");
        awaitTexts("#run-headline", "Update and publish finished");
        assertThat(storedTables()).contains("twin.customer", "business_vault.vw_catalog");

        menu("Run", "Rebuild…");
        hit("Rebuild");
        awaitTexts("#run-headline", "Rebuild finished");
        assertThat(fx(() -> session.runs().get(new CardId(Path.of(HBV), Name.of("customer")))))
                .isEqualTo(new CardRun(CardRun.State.DONE, 4L, 4L));
    }

    private List<String> storedTables() {
        return stored("select table_schema || '.' || table_name from information_schema.tables");
    }

    private Panels panels() {
        return (Panels) awaitNode("#panels");
    }
}
