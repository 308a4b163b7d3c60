package org.vaultwright.app.designer.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.control.CheckBox;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.vaultwright.app.designer.CanvasTestBase;
import org.vaultwright.core.sample.Sample;

class ExportSheetTest extends CanvasTestBase {
    @Test
    void theMenuExportsForAnotherEngineAndSaysWhatCameOfIt() throws IOException {
        openSample(Sample.SNAPSHOTS);
        Path folder = temp.resolve("exported");
        chooser.willAnswer(folder);

        menu("File", "Export", "dbt project…");
        clickOn(awaitNode("That of the connections"));
        clickOn(awaitNode("PostgreSQL"));
        picture("export-question");
        clickOn("Choose a folder…");

        awaitText("The snapshot staff_history");
        picture("export-report");
        assertThat(folder.resolve("profiles.yml")).content().contains("type: postgres");
    }

    @Test
    void aFileInTheWayIsNamedAndKept() throws IOException {
        openSample(Sample.SNAPSHOTS);
        Path mine = Files.writeString(temp.resolve("index.html"), "mine");
        chooser.willAnswer(temp);

        menu("File", "Export", "Documentation site…");
        CheckBox offline = (CheckBox) awaitNode(".sheet .check-box");
        type(KeyCode.ENTER);
        assertThat(fx(offline::isSelected)).isFalse();

        awaitText("index.html");
        assertThat(mine).hasContent("mine");
    }
}
