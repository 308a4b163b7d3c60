package org.vaultwright.app.designer.panel;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import org.junit.jupiter.api.Test;
import org.vaultwright.app.designer.inspector.InspectorTestBase;
import org.vaultwright.app.designer.inspector.editor.RowsTable;

class DataPanelTest extends InspectorTestBase {
    @Test
    void pagesFiltersSortsProfilesAndQueries() throws IOException {
        openShop(
                "crm.csv",
                CRM
                        + IntStream.range(100, 400)
                                .mapToObj(id -> id + ",2024-01-01,,bronze,Oslo,1\n")
                                .collect(joining()));
        hit("#panel-data");
        select(HDV, "hub_customer");
        awaitText("isn't in the database yet");
        update();

        select(HBV, "customer");
        hit("#panel-data");
        awaitTexts("#data-range", "1–200 of 304 rows");
        portray("data");
        hit("#data-next");
        awaitTexts("#data-range", "201–304 of 304 rows");
        typeOver("#data-filter", "crm.example");
        awaitTexts("#data-range", "3 rows");
        Node header = fx(() -> lookup("#data-rows-table .column-header .label")
                .<Label>match(label -> "email".equals(label.getText()))
                .query());
        clickOn(centre(header));
        await("the sort", () -> emails().equals(List.of("ana@crm.example", "bo@crm.example", "cy@crm.example")));
        clickOn(centre(header));
        await("the other order", () -> emails().equals(List.of("cy@crm.example", "bo@crm.example", "ana@crm.example")));

        hit("#data-profile");
        assertThat(rowsOf("#data-profile-table"))
                .contains(List.of("email", "text", "300 (98.7%)", "4", "ana@crm.example", "cy@crm.example"));
        portray("profile");

        select(HDV, "hub_customer");
        await(
                "a profile without the ghost row",
                () -> lookup("#data-profile-table")
                        .<RowsTable>tryQuery()
                        .filter(table ->
                                table.getItems().contains(List.of("id", "text", "none", "303 (unique)", "1", "399")))
                        .isPresent());
        select(HBV, "customer");
        hit("#data-query");
        hit("#query-run");
        awaitTexts("#query-status", "304 rows");
        portray("query");
        typeOver("#query-sql", "from range(9000000000)");
        hit("#query-run");
        awaitTexts("#query-status", "First 1,000 rows");
        typeOver("#query-sql", "delete from raw_vault.hub_customer");
        hit("#query-run");
        awaitText("The query failed");

        hit("#data-rows");
        select(HDV, "sources.twins");
        awaitTexts("#data-range", "1 row");
        assertThat(rowsOf("#data-rows-table")).containsExactly(List.of("2", "3"));
    }

    private List<String> emails() {
        return lookup("#data-rows-table").<RowsTable>query().getItems().stream()
                .map(row -> row.get(2))
                .toList();
    }
}
