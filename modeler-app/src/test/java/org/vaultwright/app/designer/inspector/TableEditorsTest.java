package org.vaultwright.app.designer.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.vaultwright.app.designer.inspector.editor.SqlArea;
import org.vaultwright.core.model.Bridge;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.DimensionKey;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.PickedColumn;
import org.vaultwright.core.model.Pit;
import org.vaultwright.core.model.Reconciliation;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.SqlTable;
import org.vaultwright.core.model.value.Name;

class TableEditorsTest extends InspectorTestBase {
    @Test
    void aPitTakesItsSatellitesAndRefusesAnImpossibleDate() throws IOException {
        openShop(HBV, BUSINESS + "pits:\n  pit: {}\n");
        select(HBV, "pit");
        pick("#field-parent", "hub_customer");
        pick("#field-satellites-add", "sat_customer_web");
        pick("#field-cadence", "weekly");
        fill("start", "2024-01-01");
        fill("end", "2024-02-30");
        awaitText("Type a date as");
        portray("pit");

        assertThat(saved(HBV, "pit", Pit.class))
                .isEqualTo(Pit.BLANK
                        .withName(Name.of("pit"))
                        .withParent(Name.of("hub_customer"))
                        .withSatellites(Name.listOf("sat_customer_web"))
                        .withCadence(Pit.Cadence.WEEKLY)
                        .withStart(LocalDate.of(2024, 1, 1)));
    }

    @Test
    void aBridgeTakesLinksAndJoins() throws IOException {
        openShop(HBV, BUSINESS + "bridges:\n  br: {}\n");
        select(HBV, "br");
        // The fields below take this message's place once it is gone, and must get the clicks there.
        awaitNode("#inspector .field .message");
        pick("#field-links-add", "sal_customer");
        hit("#inspector .row-head .fold-toggle");
        pick("#field-links-0-join-add", "master_hk");
        fill("links-0-join-master_hk-earlier", "other_hk");
        portray("bridge");

        assertThat(saved(HBV, "br", Bridge.class).links())
                .containsExactly(new Bridge.Hop(
                        Name.of("sal_customer"), List.of(new Bridge.Join(Name.of("master_hk"), Name.of("other_hk")))));
    }

    @Test
    void sqlIsHighlightedAndCompletesTablesAndColumns() throws IOException {
        openShop(HBV, BUSINESS + "sqlTables:\n  latest: {}\n");
        select(HBV, "latest");
        hit("#field-sql");
        write("select * ", 0).type(KeyCode.ENTER).write("  ", 0);
        await("the pause to be taken for an edit", () -> session.dirtyProperty().get());
        write("from {{ ref('cust", 0);
        awaitNode(".suggestions");
        type(KeyCode.ENTER).write(" where ti", 0);
        awaitNode(".suggestions");
        type(KeyCode.DOWN, KeyCode.ENTER).write(" = 'gold'", 0);
        portray("sql");
        type(KeyCode.TAB);

        SqlArea area = (SqlArea) awaitNode("#field-sql");
        assertThat(fx(() -> List.of(area.getStyleOfChar(0), area.getStyleOfChar(20))))
                .containsExactly(List.of("keyword"), List.of("ref"));
        assertThat(saved(HBV, "latest", SqlTable.class).sql())
                .isEqualTo("select * \n  from {{ ref('customer') }} where tier = 'gold'");
    }

    @Test
    void aDimensionAndAFactAreFilledFromWhatTheyCanReach() throws IOException {
        openShop(
                "marts.hdm",
                "format: 1\nbusinessVault: business.hbv\ndimensions:\n  dim_customer: {}\nfacts:\n  fact_visit: {grain: hub_customer}\n");
        select("marts.hdm", "dim_customer");
        pick("#field-hub", "hub_customer");
        pick("#field-type", "type 2: every version");
        portray("dimension");
        hit("#tab-attributes");
        pick("#field-attributes-add", "customer.email");
        select("marts.hdm", "fact_visit");
        hit("#tab-measures");
        fill("measures-add", "sat_customer_web.seen");
        hit("#tab-dimensions");
        pick("#field-dimensions-add", "dim_customer");
        pick("#field-dimensions-customer_key-at", "seen");
        portray("fact");

        Dimension dimension = saved("marts.hdm", "dim_customer", Dimension.class);
        assertThat(dimension.type()).isEqualTo(2);
        assertThat(dimension.attributes()).containsExactly(PickedColumn.BLANK.withFrom(Name.of("customer.email")));
        assertThat(saved("marts.hdm", "fact_visit", Fact.class).dimensions())
                .containsExactly(new DimensionKey(
                        Name.of("customer_key"),
                        Name.of("dim_customer"),
                        Name.of("seen"),
                        List.of(),
                        null,
                        List.of(),
                        ""));
    }

    @Test
    void aFactsTotalIsGivenItsSource() throws IOException {
        openShop("marts.hdm", """
                format: 1
                vault: vault.hdv
                facts:
                  fact_visit: {grain: hub_customer, calculations: {visits: {type: integer, sql: "1"}}}
                """);
        select("marts.hdm", "fact_visit");
        hit("#tab-measures");
        pick("#field-reconcile-add", "visits");
        pick("#field-reconcile-visits-source", "web");
        portray("fact-total");

        assertThat(saved("marts.hdm", "fact_visit", Fact.class).reconcile())
                .containsExactly(new Reconciliation(Name.of("visits"), Name.of("web"), "sum(visits)"));
    }

    @Test
    void aMultiActiveSatelliteIsToldWhatItsRowsAre() throws IOException {
        openShop();
        select(HDV, "sat_customer_web");
        pick("#field-kind", "multi-active");
        pick("#field-activeKeys-add", "email");
        pick("#field-rows", "members");
        portray("multi-active");

        assertThat(saved(HDV, "sat_customer_web", Satellite.class).rows()).isEqualTo(Satellite.Rows.MEMBERS);
    }
}
