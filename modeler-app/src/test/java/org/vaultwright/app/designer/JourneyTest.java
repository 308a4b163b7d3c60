package org.vaultwright.app.designer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.vaultwright.app.designer.inspector.InspectorTestBase;
import org.vaultwright.app.diagram.CardRun;
import org.vaultwright.app.diagram.PlacedCard;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.value.Name;

/** The tutorial, gesture by gesture. Its pictures are taken here. */
class JourneyTest extends InspectorTestBase {
    private static final String QUESTION = "#timeline-question";
    private static final String HISTORY = """
            select customer_id || ' ' || cast(valid_from as date) || ' ' || email
            from business_vault.customer_360 order by 1""";

    @Test
    void fromTwoFilesToALoadedCustomer360AndAWhatIf() throws IOException {
        startProject();
        addSources();
        buildVault();
        buildBusinessVault();
        addCalendarAndIdentityMap();
        checkDebugAndUpdate();
        List<String> loaded = stored(HISTORY);
        assertThat(loaded)
                .containsExactly(
                        "1 2024-01-01 ana@crm.example",
                        "1 2024-02-10 ana@crm.example",
                        "1 2024-03-01 ana@shop.example",
                        "2 2024-01-01 ben@crm.example",
                        "2 2024-04-02 ben@shop.example");

        String model = Files.readString(root.resolve(HBV));
        shortcut(KeyCode.DIGIT1);
        rightClick(card("customer_360"), "Show timeline");
        typeOver("#timeline-key", "1");
        type(KeyCode.ENTER);
        pick("#timeline-target", "email");
        awaitTexts(QUESTION, "Why ana@shop.example from 1 Mar 2024?");

        swapRanks();
        awaitText("This edit changes the history of 1 of 2 keys.");
        awaitTexts(QUESTION, "Why ana@shop.example from 10 Feb 2024?");
        step("timeline");
        assertThat(stored(HISTORY)).isEqualTo(loaded);

        shortcut(KeyCode.Z);
        awaitTexts(QUESTION, "Why ana@shop.example from 1 Mar 2024?");
        saved();
        assertThat(root.resolve(HBV)).hasContent(model);
    }

    private void startProject() throws IOException {
        step("welcome");
        clickOn(awaitNode("New project"));
        typeOver(".sheet .text-field", temp.resolve("customers").toString());
        type(KeyCode.ENTER);
        awaitProject(temp.resolve("customers"));
        Files.writeString(root.resolve("crm.csv"), """
                customer_id,day,name,email,master_id
                1,2024-01-01,Ana Reis,ana@crm.example,
                2,2024-01-01,Ben Cole,ben@crm.example,
                3,2024-01-01,,,2
                """);
        Files.writeString(root.resolve("shop.csv"), """
                customer_id,day,email_addr,city
                1,2024-02-10,ana@shop.example,Porto
                3,2024-04-02,ben@shop.example,Leeds
                """);
    }

    private void addSources() {
        dropFiles(across(0.08, 0.15), root.resolve("crm.csv"), root.resolve("shop.csv"));
        for (String source : List.of("sources.crm", "sources.shop")) {
            clickOn(card(source));
            hit("#tab-loading");
            pick("#field-loadDate-column", "day");
        }
        step("sources");
    }

    private void buildVault() {
        pull(column("sources.crm", "customer_id"), across(0.38, 0.4));
        name("hub_customer");
        pull(column("sources.shop", "customer_id"), card("hub_customer"));
        addSatellite("crm", "name", "email");
        addSatellite("shop", "email_addr", "city");
        rightClick(card("hub_customer"), "Add same-as link");
        name("sal_customer");
        shortcut(KeyCode.DIGIT1);
        pull(column("sources.crm", "master_id"), column("sal_customer", "master_hk"));
        pull(column("sources.crm", "customer_id"), column("sal_customer", "duplicate_hk"));
        clickOn(card("hub_customer"));
        step("vault");
    }

    private void addSatellite(String source, String first, String second) {
        clickOn(column("sources." + source, first));
        clickWith(KeyCode.SHIFT, column("sources." + source, second));
        pull(column("sources." + source, first), card("hub_customer"));
        awaitNode(".name-editor");
        type(KeyCode.ENTER);
        placedCard("sat_customer_" + source);
        shortcut(KeyCode.DIGIT1);
    }

    private void buildBusinessVault() {
        rightClick(entry(HBV), "Delete…");
        clickOn(awaitNode(".sheet .danger"));
        menu("Model", "New", "Business Vault…");
        answer("business");
        pull(entry("sal_customer"), across(0.34, 0.72));
        pull(entry("sat_customer_crm"), across(0.34, 0.15));
        pull(entry("sat_customer_shop"), across(0.34, 0.44));
        pull(entry("hub_customer"), across(0.06, 0.44));
        pull(paletteItem("SCD2 table"), across(0.66, 0.38));
        name("customer_360");
        pull(port("sat_customer_crm"), card("customer_360"));
        pull(port("sat_customer_shop"), card("customer_360"));
        hit("#tab-mappings");
        hit("#suggest-mappings");
        swapRanks();
        assertThat(firstRank()).isEqualTo("sat_customer_shop.email_addr");
        swapRanks();
        step("mappings");
    }

    private String firstRank() {
        return saved(HBV, "customer_360", Scd2.class).mappings().stream()
                .filter(mapping -> Objects.equals(mapping.rank(), 1))
                .findFirst()
                .orElseThrow()
                .from()
                .text();
    }

    /** The second handle is that of the first input of email. */
    private void swapRanks() {
        hit("#tab-mappings");
        Point2D first = centre(fx(() -> lookup("#inspector .grip")
                .match(WindowTestBase::isShowing)
                .nth(1)
                .<Node>query()));
        pull(first, first.add(0, 40));
    }

    private void addCalendarAndIdentityMap() {
        pull(paletteItem("Identity map"), across(0.66, 0.76));
        name("idm_customer");
        pull(port("sal_customer"), card("idm_customer"));
        pull(port("idm_customer"), card("customer_360"));
        pull(paletteItem("Source calendar"), across(0.66, 0.08));
        name("crm_retired");
        fill("add", "CRM");
        fill("0-to", "2024-03-01");
        pull(port("calendars.crm_retired"), card("customer_360"));
        hit("#tab-satellite-settings");
        pick("#field-inputs-sat_customer_crm-system", "CRM");
        step("calendar");
    }

    private void checkDebugAndUpdate() {
        hit(".top-bar #check");
        awaitText("Checked: 0 errors");
        hit(".top-bar #debug");
        awaitNode("#pipeline-sql");
        step("pipeline");
        assertThat(root.resolve("warehouse.duckdb")).doesNotExist();
        hit("#update");
        awaitTexts("#run-headline", "Update finished");
        await(
                "the rows on the card",
                () -> canvas().drawing()
                        .placedCard(Name.of("customer_360"))
                        .map(PlacedCard::run)
                        .map(CardRun::rows)
                        .isPresent());
        step("run");
    }

    private void step(String name) {
        illustrate("tutorial-" + name);
    }
}
