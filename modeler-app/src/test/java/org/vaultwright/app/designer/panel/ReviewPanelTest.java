package org.vaultwright.app.designer.panel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.vaultwright.app.designer.inspector.InspectorTestBase;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.value.Name;

class ReviewPanelTest extends InspectorTestBase {
    private static final String VERSIONS = "#timeline-chart .version.result";
    private static final String SWAPPED = BUSINESS.replace("rank: 1", "rank: 3");

    @Test
    void marksWhatDiffersAndOpensTheTimelineOnAKeyThatChanges() throws IOException {
        openShop();
        update();
        hit("#panel-review");
        awaitText("No changes");

        retype(HDV, VAULT.replace("[email_addr, tier]", "[email_addr, tier, score]"));
        retype(HBV, SWAPPED);
        awaitTexts("#changes .change-effect", "safe", "rebuild");
        select(HDV, "sat_customer_crm");
        await("the mark", () -> canvas().marks().changes().keySet().equals(Set.of(Name.of("sat_customer_crm"))));
        portray("review");

        hit("Show a changed key");
        awaitNode("#timeline-chart");
        assertThat(textOf("#timeline-key")).isEqualTo("1");
        await("the marks to go", () -> session.changesProperty().get().isEmpty());
    }

    @Test
    void anUpdateOfAnotherEnvironmentShowsItsChangesFirst() throws IOException {
        openShop();
        interact(() -> session.environmentProperty().set(Optional.of(Name.of("prod"))));
        hit("#panel-run");
        hit("Update now");
        awaitTexts("#pending-changes", "5 changes: 5 safe.");
        portray("update-review");
    }

    @Test
    void aKeySavedAsAnExampleHoldsNoRealValueAndFailsOnceItsRuleChanges() throws IOException {
        openShop();
        update();
        select(HBV, "customer");
        hit("#panel-timeline");
        awaitTexts(VERSIONS, "ana@crm.example", "ana@web.example");
        hit("#save-example");
        typeOver("#example-name", "crm_wins");
        type(KeyCode.ENTER);
        await("the example", () -> session.files().text(Path.of(HBV)).contains("crm_wins"));
        String saved = fx(() -> session.files().text(Path.of(HBV)));
        assertThat(saved).contains("person1@example.com", "2024-02-10").doesNotContain("ana@", "gold");
        interact(() -> session.reveal(
                Place.of(Path.of(HBV)).at("examples").at("crm_wins").at("table")));
        portray("example");

        retype(HBV, saved.replace("rank: 1", "rank: 3"));
        await(
                "its finding",
                () -> session.findings().stream()
                        .anyMatch(finding -> finding.message().startsWith("The example crm_wins fails")));
        retype(HBV, saved);
        await(
                "the finding to go",
                () -> session.findings().stream()
                        .noneMatch(finding -> finding.code().equals("MO031")));
    }

    private void retype(String file, String text) {
        interact(() -> session.editFiles("Type", null, files -> files.withText(Path.of(file), text)));
        settle();
    }
}
