package org.vaultwright.app.designer.panel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.vaultwright.app.designer.inspector.InspectorTestBase;

class TimelinePanelTest extends InspectorTestBase {
    private static final String VERSIONS = "#timeline-chart .version.result";

    @Test
    void saysWhyAValueWonAndRedrawsForAnEditWithNothingWritten() throws IOException {
        openShop();
        hit("#panel-timeline");
        awaitText("No history");
        update();
        select(HBV, "customer");
        hit("#panel-timeline");
        awaitTexts(VERSIONS, "ana@crm.example", "ana@web.example");
        awaitTexts("#timeline-question", "Why ana@web.example from 10 Feb 2024?");
        assertThat(texts("#timeline-answer"))
                .containsExactly(
                        "crm (rank 1) is NULL, so the next input is asked. web (rank 2) is the first with a value.");
        hit(VERSIONS);
        awaitTexts("#timeline-question", "Why ana@crm.example from 1 Jan 2024?");

        hit("#tab-mappings");
        pick("#field-mappings-0-nulls", "apply");
        awaitTexts(VERSIONS, "ana@crm.example", "NULL");
        awaitTexts("#timeline-chart .version.earlier", "ana@crm.example", "ana@web.example");
        awaitText("This edit changes the history of 1 of 3 keys.");
        assertThat(stored("select count(*) from business_vault.customer where email is null"))
                .containsExactly("0");

        shortcut(KeyCode.Z);
        awaitTexts(VERSIONS, "ana@crm.example", "ana@web.example");
        await(
                "the count to go",
                () -> lookup(".impact").match(Node::isVisible).queryAll().isEmpty());

        typeOver("#timeline-key", "2");
        type(KeyCode.ENTER);
        awaitTexts(VERSIONS, "bo@crm.example");
        pick("#timeline-target", "tier");
        awaitTexts(VERSIONS, "silver");
        typeOver("#timeline-key", "99");
        type(KeyCode.ENTER);
        awaitText("No history to show");
    }

    @Test
    void showsMergedKeysAndIsSteppedThroughAndZoomedWithKeys() throws IOException {
        openShop(
                HDV,
                VAULT.replace("{file: twins.csv}", "{file: twins.csv, loadDate: day}"),
                "twins.csv",
                "keep,twin,day\n1,3,2024-03-01\n",
                HBV,
                BUSINESS
                        + "    identityMap: idm\nidentityMaps:\n  idm: {hub: hub_customer, link: sal_customer, master: master_hk, duplicate: duplicate_hk, since: load-date}\n");
        update();
        hit("#panel-timeline");
        awaitNode("#timeline-chart");
        typeOver("#timeline-key", "3");
        type(KeyCode.ENTER);
        awaitText("This key is merged into 1.");
        assertThat(texts("#timeline-chart .track-name.input"))
                .containsExactlyInAnyOrder("1  crm · 1", "1  crm · 3", "2  web · 1");
        portray("timeline-merged");
        hit("#timeline-chart .version.unmerged");
        awaitTexts("#timeline-question", "Why cy@crm.example from 1 Jan 2024?");

        hit(VERSIONS);
        type(KeyCode.RIGHT);
        awaitTexts("#timeline-question", "Why ana@web.example from 10 Feb 2024?");
        type(KeyCode.ADD, 30);
        assertThat(texts("#timeline-chart .tick-label")).contains("10 Feb 00:00");
        type(KeyCode.DIGIT0);
        assertThat(texts("#timeline-chart .tick-label").toString()).contains("Jan");
    }

    @Test
    void showsWhatAWindowLeavesOutAndFollowsIt() throws IOException {
        openShop(
                HBV,
                BUSINESS.replace(
                        "[sat_customer_crm, sat_customer_web]",
                        "{sat_customer_crm: {system: CRM}, sat_customer_web: {system: WEB}}\n    calendar: cutover"));
        update();
        select(HBV, "calendars.cutover");
        hit("#panel-timeline");
        awaitNode("#timeline-chart");
        typeOver("#timeline-key", "1");
        type(KeyCode.ENTER);
        awaitTexts(VERSIONS, "ana@crm.example", "NULL");
        awaitTexts("#timeline-chart .without-effect", "too early: ana@web.example");
        awaitTexts("#timeline-chart .yielding", "window closed: NULL");

        fill("1-from", "2024-01-15");
        awaitTexts(VERSIONS, "ana@crm.example", "ana@web.example");
    }
}
