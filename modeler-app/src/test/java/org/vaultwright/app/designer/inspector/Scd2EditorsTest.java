package org.vaultwright.app.designer.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.LocalDateTime;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.vaultwright.core.model.CalendarWindow;
import org.vaultwright.core.model.IdentityMap;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.Scd2Input;
import org.vaultwright.core.model.value.Name;

class Scd2EditorsTest extends InspectorTestBase {
    @Test
    void mappingsAreSuggestedRankedByDraggingAndGivenANullPolicy() throws IOException {
        openShop(HBV, BUSINESS.substring(0, BUSINESS.indexOf("    mappings:")));
        select(HBV, "customer");
        portray("scd2");
        hit("#tab-mappings");
        hit("#suggest-mappings");

        Point2D first = centre(awaitNode("#inspector .grip"));
        pull(first, first.add(0, 40));
        settle();
        int crm = saved(HBV, "customer", Scd2.class).mappings().stream()
                .map(mapping -> mapping.from().text())
                .toList()
                .indexOf("sat_customer_crm.email_addr");
        pick("#field-mappings-" + crm + "-nulls", "apply");
        portray("mappings");

        assertThat(saved(HBV, "customer", Scd2.class).mappings())
                .filteredOn(mapping -> mapping.rank() != null)
                .extracting(mapping -> mapping.rank() + " " + mapping.from() + " " + mapping.nulls())
                .containsExactly("1 sat_customer_web.email INHERIT", "2 sat_customer_crm.email_addr APPLY");
    }

    @Test
    void theGridMapsAndUnmapsAndATargetIsRenamed() throws IOException {
        openShop();
        select(HBV, "customer");
        hit("#tab-mappings");
        hit("Grid of targets by inputs");
        hit("#grid-tier-sat_customer_web");
        choose("email");
        portray("mapping-grid");
        hit("#grid-email-sat_customer_crm");
        choose("Not mapped");
        fill("mappings-0-target", "mail");

        assertThat(saved(HBV, "customer", Scd2.class).mappings())
                .extracting(mapping -> mapping.target() + " " + mapping.from() + " " + mapping.rank())
                .containsExactly(
                        "mail sat_customer_web.email null",
                        "tier sat_customer_crm.tier null",
                        "tier sat_customer_web.email null");
    }

    @Test
    void satelliteSettingsSayWhereTheTimestampComesFrom() throws IOException {
        openShop();
        select(HBV, "customer");
        pick("#field-functionalTimestamp", "seen");
        pick("#field-calendar", "cutover");
        hit("#tab-satellite-settings");
        awaitText("seen, from the table");
        awaitText("load_ts, its load date");

        pick("#field-inputs-sat_customer_web-system", "WEB");
        fill("inputs-sat_customer_web-indicator", "W");
        portray("satellite-settings");
        hit("#inspector .remove");

        Scd2 saved = saved(HBV, "customer", Scd2.class);
        assertThat(saved.inputs())
                .containsExactly(new Scd2Input(Name.of("sat_customer_web"), "", "W", null, Name.of("WEB"), null));
        assertThat(saved.mappings())
                .extracting(mapping -> mapping.from().text())
                .containsExactly("sat_customer_web.email");
    }

    @Test
    void aWindowsEndIsDraggedInOneStepAndShowsGapsAndOverlaps() throws IOException {
        openShop();
        select("vaultwright.yaml", "calendars.cutover");
        Point2D end = centre(awaitNode("#window-0-to"));
        pull(end, end.add(-60, 0));
        awaitText("gap of");
        portray("calendar");
        assertThat(windows().get(0).to().time())
                .isBetween(LocalDateTime.parse("2024-02-01T00:00"), LocalDateTime.parse("2024-02-25T00:00"));

        String dragged = windows().get(0).to().time().plusDays(1).toLocalDate().toString();
        type(KeyCode.RIGHT);
        assertThat(windows().get(0).to()).hasToString(dragged);

        shortcut(KeyCode.Z);
        shortcut(KeyCode.Z);
        assertThat(fx(session::undoLabel)).isEmpty();
        fill("0-to", "2024-03-11");
        awaitText("overlap of 10 days");
        assertThat(windows().get(0).to()).hasToString("2024-03-11");
    }

    @Test
    void theInputsFollowARenamedSystem() throws IOException {
        openShop(
                HBV,
                BUSINESS.replace(
                        "[sat_customer_crm, sat_customer_web]",
                        "{sat_customer_crm: {system: CRM}, sat_customer_web: {system: WEB}}\n    calendar: cutover"));
        select("vaultwright.yaml", "calendars.cutover");
        fill("0-system", "ERP");

        assertThat(saved(HBV, "customer", Scd2.class).inputs().get(0).system()).hasToString("ERP");
    }

    @Test
    void anIdentityMapShowsItsClustersOnceLoaded() throws IOException {
        openShop(HBV, BUSINESS + "identityMaps:\n  idm: {}\n");
        select(HBV, "idm");
        pick("#field-link", "sal_customer");
        pick("#field-master", "master_hk");
        pick("#field-duplicate", "duplicate_hk");
        portray("identity-map");
        assertThat(saved(HBV, "idm", IdentityMap.class).hub()).hasToString("hub_customer");

        hit("#tab-clusters");
        update();
        awaitText("2 keys in 1 cluster.");
        awaitTexts("#identity-clusters .cluster .label", "2", "2 keys");
        portray("clusters");
    }

    private List<CalendarWindow> windows() {
        return saved().settings().calendars().get(0).windows();
    }
}
