package org.vaultwright.app.designer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.vaultwright.app.designer.inspector.InspectorTestBase;
import org.vaultwright.app.diagram.CardRun;
import org.vaultwright.app.diagram.PlacedCard;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.sample.Sample;

class SampleTest extends InspectorTestBase {
    @Test
    void aCardIsAddedToTheSampleCheckedDebuggedAndLoaded() throws IOException {
        openSample(Sample.RETAIL);
        showTab("retail.hbv");
        pull(paletteItem("SCD2 table"), card("sat_customer_shop"));
        name("shop_history");
        fill("validFrom", "since");
        hit(".top-bar #check");
        awaitText("Checked: 0 errors");
        hit(".top-bar #debug");
        awaitNode("#pipeline-sql");
        hit("#update");
        awaitTexts("#run-headline", "Update finished");

        List<String> versions = stored("select count(since) from business_vault.shop_history");
        assertThat(versions)
                .isEqualTo(stored("select count(*) from raw_vault.sat_customer_shop where record_source <> 'SYSTEM'"))
                .doesNotContain("0");
        await(
                "the rows on the card",
                () -> canvas().drawing()
                        .placedCard(Name.of("shop_history"))
                        .map(PlacedCard::run)
                        .map(CardRun::rows)
                        .equals(Optional.of(Long.valueOf(versions.get(0)))));
    }

    @Test
    void oneClickFillsTheSampleAndTheTimelineTellsACustomersStory() throws IOException {
        openSample(Sample.RETAIL);
        showTab("retail.hbv");
        hit("#update");
        awaitTexts("#run-headline", "Update finished");
        rightClick(card("customer_360"), "Show timeline");
        hit("#tab-mappings");
        typeOver("#timeline-key", "1042");
        type(KeyCode.ENTER);
        pick("#timeline-target", "email");

        awaitTexts("#timeline-chart .version.result", "ana@old.example", "ana@shop.example", "ana@new.example");
        clickOn(fx(() -> lookup("#timeline-chart .version.result").nth(1).<Node>query()));
        awaitTexts("#timeline-question", "Why ana@shop.example from 7 Feb 2024?");
        illustrate("designer");
        portray("designer");
    }
}
