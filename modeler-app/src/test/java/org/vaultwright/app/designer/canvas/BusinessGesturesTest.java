package org.vaultwright.app.designer.canvas;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.vaultwright.app.designer.CanvasTestBase;
import org.vaultwright.app.designer.Shop;
import org.vaultwright.app.designer.session.Selection;
import org.vaultwright.app.diagram.CardRun;
import org.vaultwright.app.diagram.PlacedCard;
import org.vaultwright.core.model.Bridge;
import org.vaultwright.core.model.BusinessModel;
import org.vaultwright.core.model.DimensionalModel;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.IdentityMap;
import org.vaultwright.core.model.Note;
import org.vaultwright.core.model.Pit;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.SqlTable;
import org.vaultwright.core.model.value.ColumnRef;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.CardId;

class BusinessGesturesTest extends CanvasTestBase {
    private static final String BUSINESS = "business.hbv";

    @BeforeEach
    void openBusinessVault() throws IOException {
        openWith(Shop.files());
        showTab(BUSINESS);
    }

    @Test
    void aVaultObjectFromTheTreeBecomesALinkedCardThatOpensItsModel() {
        pull(entry("hub_order"), across(0.7, 0.75));

        assertThat(placedCard("hub_order").look().word()).isEqualTo("Linked Hub");
        assertThat(((BusinessModel) savedModel(BUSINESS)).linked()).contains(Name.of("hub_order"));
        clickTwice(card("hub_order"));
        await(
                "the vault",
                () -> session.selection().equals(Selection.of(new CardId(Path.of("vault.hdv"), Name.of("hub_order")))));
        assertThat(fx(() -> canvas().modelCards().file())).isEqualTo(Path.of("vault.hdv"));
    }

    @Test
    void validTargetsLightUpAndAnInvalidOneSaysWhy() {
        hold(port("customer_360"), card("sat_order"));

        assertThat(fx(() -> canvas().marks().targets())).containsExactly(Name.of("sat_customer_web"));
        awaitText("customer_360 is about hub_customer, and sat_order is about hub_order.");
        release(MouseButton.PRIMARY);
        assertThat(fx(session::undoLabel)).isEmpty();
    }

    @Test
    void aLinkedSatelliteIsWiredToAnScd2TableAndToAPit() {
        pull(port("sat_customer_web"), card("customer_360"));
        rightClick(across(0.7, 0.7), "Add PIT");
        name("pit_customer");
        pull(port("sat_customer_web"), card("pit_customer"));

        assertThat(Named.names(saved(BUSINESS, "customer_360", Scd2.class).inputs()))
                .isEqualTo(Name.listOf("sat_customer_crm", "sat_customer_web"));
        Pit pit = saved(BUSINESS, "pit_customer", Pit.class);
        assertThat(pit.parent()).isEqualTo(Name.of("hub_customer"));
        assertThat(pit.satellites()).isEqualTo(Name.listOf("sat_customer_web"));
    }

    @Test
    void anIdentityMapAndACalendarAreWiredToAnScd2Table() {
        rightClick(card("sal_customer"), "Add identity map");
        name("idm");
        pull(port("idm"), card("customer_360"));
        rightClick(across(0.85, 0.05), "Add source calendar");
        name("cutover");
        shortcut(KeyCode.DIGIT1);
        pull(port("calendars.cutover"), card("customer_360"));

        IdentityMap map = saved(BUSINESS, "idm", IdentityMap.class);
        assertThat(Arrays.asList(map.hub(), map.link(), map.master(), map.duplicate()))
                .isEqualTo(Name.listOf("hub_customer", "sal_customer", "master_hk", "duplicate_hk"));
        Scd2 table = saved(BUSINESS, "customer_360", Scd2.class);
        assertThat(Arrays.asList(table.identityMap(), table.calendar())).isEqualTo(Name.listOf("idm", "cutover"));
        assertThat(Named.names(saved().settings().calendars())).isEqualTo(Name.listOf("cutover"));
    }

    @Test
    void aColumnOnATargetBecomesItsNextRank() {
        pull(column("sat_customer_web", "email"), column("customer_360", "email"));

        assertThat(saved(BUSINESS, "customer_360", Scd2.class).mappings())
                .extracting(mapping -> mapping.target() + " " + mapping.from() + " " + mapping.rank())
                .containsExactly(
                        "name sat_customer_crm.name null",
                        "email sat_customer_crm.email 1",
                        "email sat_customer_web.email 2");
    }

    @Test
    void theContextMenuAddsCardsThatReadTheSelection() {
        clickOn(card("sat_customer_crm"));
        clickWith(KeyCode.SHIFT, card("sat_customer_web"));
        rightClick(card("sat_customer_web"), "Add SCD2 table");
        name("merged");
        rightClick(card("merged"), "Add SQL table");
        name("latest");
        shortcut(KeyCode.DIGIT1);
        rightClick(card("sal_customer"), "Add bridge");
        name("br");

        assertThat(Named.names(saved(BUSINESS, "merged", Scd2.class).inputs()))
                .isEqualTo(Name.listOf("sat_customer_crm", "sat_customer_web"));
        assertThat(saved(BUSINESS, "latest", SqlTable.class).sql()).isEqualTo("select * from {{ ref('merged') }}");
        assertThat(saved(BUSINESS, "br", Bridge.class).links())
                .extracting(Bridge.Hop::link)
                .containsExactly(Name.of("sal_customer"));
    }

    @Test
    void aTablesMenuShowsItsPipelineUpdatesItAndShowsItsRows() {
        rightClick(card("customer_360"), "Show build pipeline");
        CodeArea sql = (CodeArea) awaitNode("#pipeline-sql");
        await("its SQL", () -> sql.getText().contains("customer_360"));
        rightClick(card("customer_360"), "Update this table");
        await(
                "its rows",
                () -> canvas().drawing()
                        .placedCard(Name.of("customer_360"))
                        .map(PlacedCard::run)
                        .map(CardRun::rows)
                        .equals(Optional.of(3L)));
        rightClick(card("customer_360"), "View data");
        awaitText("anab@crm.example");
    }

    @Test
    void aNoteKeepsWhatWasTypedWhenItIsLeft() {
        rightClick(across(0.7, 0.7), "Add note");
        awaitNode(".name-editor");
        write("Ask <Ana>", 0).type(KeyCode.ENTER).write("why", 0);
        clickOn(across(0.02, 0.02));

        assertThat(saved(BUSINESS, "notes.note", Note.class).description()).isEqualTo("Ask <Ana>\nwhy");
    }

    @Test
    void lineageLightsWhatACardOrAColumnComesFrom() {
        rightClick(card("customer_360"), "Show lineage");
        assertThat(fx(() -> canvas().marks().lit()))
                .containsExactlyInAnyOrderElementsOf(Name.listOf("hub_customer", "sat_customer_crm", "customer_360"));

        clickOn(column("customer_360", "email"));
        assertThat(fx(() -> canvas().marks().columns()))
                .extracting(ColumnRef::toString)
                .contains("sat_customer_crm.email", "customer_360.email")
                .doesNotContain("sat_customer_crm.name", "sat_customer_web.email");
        type(KeyCode.ESCAPE);
        assertThat(fx(() -> canvas().marks().lit())).isEmpty();
    }

    @Test
    void aStarIsProposedFromALinkOnTheSameCanvas() {
        showTab("marts.hdm");
        pull(entry("lnk_sale"), across(0.3, 0.3));
        rightClick(card("lnk_sale"), "Propose star");
        clickOn(awaitNode("Accept"));
        await("the layout", () -> !canvas().isBusy());

        DimensionalModel marts = (DimensionalModel) savedModel("marts.hdm");
        assertThat(Named.names(marts.dimensions())).isEqualTo(Name.listOf("dim_customer"));
        assertThat(marts.facts()).extracting(Fact::grain).containsExactly(Name.of("lnk_sale"));
    }
}
