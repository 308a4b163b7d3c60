package org.vaultwright.app.designer.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.vaultwright.app.designer.session.Selection;
import org.vaultwright.core.model.DataTest;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.project.ModelGroup;
import org.vaultwright.core.model.value.Name;

class SettingsEditorsTest extends InspectorTestBase {
    @Test
    void aConnectionIsTestedAndRenamed() throws IOException {
        openShop();
        select(new Selection.OfConnection(Name.of("dv")));
        hit("#test-connection");
        awaitText("Connected.");

        fill("file", "other.duckdb");
        await("the old answer to go", () -> texts(".test-outcome").equals(List.of("")));
        fill("name", "main");

        assertThat(((VaultModel) savedModel(HDV)).connection()).hasToString("main");
    }

    @Test
    void aSecretStaysInMemory() throws IOException {
        openShop();
        select(new Selection.OfConnection(Name.of("dv")));
        pick("#field-engine", "PostgreSQL");
        fill("password", "s3cret");
        fill("host", "postgresql://ana:s3cret@localhost");
        awaitText("This holds a secret");
        type(KeyCode.ESCAPE);
        hit("Driver properties");
        fill("properties-add", "sslpassword");
        fill("properties-sslpassword-value", "s3cret");
        awaitText("A secret isn't written into a file.");
        hit("#test-connection");
        awaitNode(".test-outcome.objection");
        portray("connection");

        assertThat(saved().settings().connections().get(0).password()).isEqualTo("${DV_PASSWORD}");
        assertThat(Files.readString(root.resolve("vaultwright.yaml"))).doesNotContain("s3cret");
        assertThat(fx(() -> session.resolved().connections().get(0).settings().password()))
                .isEqualTo("s3cret");
    }

    @Test
    void aWarehouseIsReachedAsAServicePrincipalWhoseSecretStaysInMemory() throws IOException {
        openShop();
        select(new Selection.OfConnection(Name.of("dv")));
        pick("#field-engine", "Databricks");
        fill("httpPath", "/sql/1.0/warehouses/abc123");
        fill("catalog", "analytics");
        fill("clientId", "loader");
        fill("clientSecret", "s3cret");
        portray("connection-databricks");

        assertThat(saved().settings().connections().get(0))
                .extracting(
                        ConnectionSettings::httpPath,
                        ConnectionSettings::catalog,
                        ConnectionSettings::clientId,
                        ConnectionSettings::clientSecret)
                .containsExactly("/sql/1.0/warehouses/abc123", "analytics", "loader", "${DV_CLIENT_SECRET}");
    }

    @Test
    void groupsEnvironmentsAndAModelsSettingsAreEdited() throws IOException {
        openShop();
        select(new Selection.OfProject());
        fill("groups-add", "nightly");
        portray("project");
        clickOn(centre(fx(() -> lookup("#inspector .hyperlink")
                .<Hyperlink>match(link -> link.getText().equals("nightly"))
                .<Node>query())));
        pick("#field-add", HBV);
        select(new Selection.OfEnvironment(Name.of("prod")));
        portray("environment");
        hit("Remove this environment");
        select(Selection.ofModel(Path.of(HBV)));
        fill("schema", "gold");
        portray("model");
        hit("#tab-tests");
        fill("tests-add", "no_rows");
        typeOver("#field-tests-no_rows-sql", "select 1");
        type(KeyCode.TAB);

        assertThat(saved().settings().groups()).containsExactly(new ModelGroup(Name.of("nightly"), "", List.of(HBV)));
        assertThat(saved().settings().environments()).isEmpty();
        assertThat(savedModel(HBV).schema()).isEqualTo("gold");
        assertThat(savedModel(HBV).tests()).containsExactly(new DataTest(Name.of("no_rows"), "", "select 1"));
    }
}
