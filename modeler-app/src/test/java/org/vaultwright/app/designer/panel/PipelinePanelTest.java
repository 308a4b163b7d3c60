package org.vaultwright.app.designer.panel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.vaultwright.app.designer.inspector.InspectorTestBase;
import org.vaultwright.app.designer.inspector.editor.SqlArea;

class PipelinePanelTest extends InspectorTestBase {
    @Test
    void showsTheSqlOfAStepForAnyEngineAndTheRowsToComeWithoutWriting() throws IOException {
        openShop();
        select(HBV, "customer");
        hit("#panel-pipeline");
        hit("Show the steps");
        awaitSql("business_vault.customer");
        portray("pipeline");

        pick("#pipeline-model", HDV);
        String satellite = texts("#pipeline-graph .step").stream()
                .filter(title -> title.contains("sat_customer_web"))
                .reduce((one, other) -> other)
                .orElseThrow();
        hit(satellite);
        awaitSql("insert into raw_vault.sat_customer_web");
        assertThat(fx(() -> lookup("#pipeline-sql").<SqlArea>query().getText())).doesNotContain("convert_to(");
        portray("pipeline-vault");
        pick("#pipeline-engine", "PostgreSQL");
        awaitSql("encode(sha256(convert_to(");
        awaitSql("insert into raw_vault.sat_customer_web");

        hit("#pipeline-rows");
        assertThat(rowsOf("#pipeline-changes"))
                .contains(List.of("hub_customer", "0", "+4", ""), List.of("customer", "0", "+4", ""));
        portray("pipeline-rows");
        assertThat(root.resolve("warehouse.duckdb")).doesNotExist();
    }

    private void awaitSql(String part) {
        SqlArea sql = (SqlArea) awaitNode("#pipeline-sql");
        await(part, () -> sql.getText().contains(part));
    }
}
