package org.vaultwright.app.designer.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.source.NewColumns;

class SourceRulesTest extends InspectorTestBase {
    @Test
    void aRuleShowsItsCountsAndANewColumnIsMarked() throws IOException {
        openShop(
                HDV,
                VAULT.replace(
                        "{file: crm.csv, loadDate: day}",
                        "{file: crm.csv, loadDate: day, rules: {golden: \"tier = 'gold'\"}}"));
        update();
        select(HDV, "sources.crm");
        hit("#tab-rules");
        awaitTexts("#rule-counts .rule-count", "2");
        fill("freshness-maxAge", "26h");
        assertThat(fx(() -> session.files().text(Path.of(HDV)))).contains("freshness: 26h");

        Files.writeString(fx(() -> session.files().root()).resolve("crm.csv"), CRM.replace("\n", ",loyalty_no\n"));
        type(KeyCode.F7);
        await(
                "the mark",
                () -> canvas().marks().findings().getOrDefault(Name.of("sources.crm"), List.of()).stream()
                        .anyMatch(finding -> NewColumns.isAbout(finding, Name.of("loyalty_no"))));
        portray("rules");
    }
}
