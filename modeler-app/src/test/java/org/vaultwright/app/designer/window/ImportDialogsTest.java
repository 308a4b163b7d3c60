package org.vaultwright.app.designer.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.vaultwright.app.HopZoo;
import org.vaultwright.app.designer.CanvasTestBase;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.value.Name;

class ImportDialogsTest extends CanvasTestBase {

    @Test
    void openingAHopModelOffersTheImport() throws IOException {
        Path model = HopZoo.copyTo(temp.resolve("hop")).resolve("models/care.hbv");

        interact(() -> frame.open(model));
        awaitText("Import from Apache Hop");
        TextField folder = (TextField) awaitNode(".sheet .text-field");
        interact(() -> folder.setText(temp.resolve("zoo").toString()));
        clickOn("Import");
        awaitText("Not carried over: mood.");
        picture("import-hop");
        clickOn("Continue");
        awaitProject(temp.resolve("zoo"));

        assertThat(saved("animals.hdv", "hub_animal", Hub.class).feeds()).hasSize(2);
    }

    @Test
    void filesBecomeAVaultWhichIsThenImportedFromItsDatabase() throws IOException {
        openWith("customers.csv", "customer_id,city\n1,Graz\n2,Linz\n");
        chooser.willAnswer(root.resolve("customers.csv"));

        menu("File", "Import", "Files as sources, with a proposed vault…");
        awaitText("Imported vault.hdv");
        push(KeyCode.ENTER);
        assertThat(saved("vault.hdv", "hub_customer", Hub.class).keyNames()).containsExactly(Name.of("customer_id"));
        assertThat(fx(session::workspace)
                        .update(List.of(), TestProject.at("2024-01-01"), event -> {})
                        .succeeded())
                .isTrue();

        menu("File", "Import", "A vault from a database…");
        awaitNode("#import-schema");
        picture("import-database");
        write("nowhere").push(KeyCode.ENTER);
        awaitText("Its schemas with tables");
        clickOn("Close");
        awaitNode("#import-schema");
        clickOn("#import-schema")
                .push(KeyCode.SHORTCUT, KeyCode.A)
                .write("raw_vault")
                .push(KeyCode.ENTER);
        awaitText("Imported raw_vault.hdv");
        push(KeyCode.ENTER);

        assertThat(saved("raw_vault.hdv", "sat_customer", Satellite.class).parent())
                .isEqualTo(Name.of("hub_customer"));
    }
}
