package org.vaultwright.app.designer.panel;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.TableColumn;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;
import org.vaultwright.app.designer.inspector.InspectorTestBase;
import org.vaultwright.app.designer.inspector.editor.RowsTable;
import org.vaultwright.app.diagram.CardRun;
import org.vaultwright.app.diagram.PlacedCard;
import org.vaultwright.core.model.SqlTable;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.UpdateOptions;

/** The grid, the tree of a database, and the editors of SQL. */
class BrowsingTest extends InspectorTestBase {
    private static final String GRID = "#data-rows-table";

    @Test
    void aRowShowsItsBusinessKeyIsCopiedAndExportedAndLeadsToItsRelatives() throws IOException {
        openLoadedShop();
        rightClick(card("sal_customer"), "View data");
        awaitTexts("#data-range", "1 row");
        assertThat(headings()).containsSubsequence("master_hk", "master.id", "duplicate_hk", "duplicate.id");

        rightClick(cell("2"), "master_hk", "Go to sat_customer_crm");
        rightClick(cell("bo@crm.example"), "Go to hub_customer");
        await(
                "the hub's row",
                () -> headings().equals(List.of("customer_hk", "id", "load_ts", "record_source", "run_id")));
        assertThat(rowsOf(GRID))
                .singleElement()
                .satisfies(row -> assertThat(row.get(1)).isEqualTo("2"));
        hit(".footer .back");
        cell("bo@crm.example");
        illustrate("data");
        hit(".key-filter");
        awaitTexts("#data-range", "4 rows");

        typeOver("#data-filter", "silver");
        awaitTexts("#data-range", "2 rows");
        sortBy("id");
        await("the order", () -> rowsOf(GRID).get(0).contains("bo@crm.example"));
        pull(cell("bo@crm.example"), cell("cy@crm.example"));
        rightClick(cell("bo@crm.example"), "Copy with headers");
        assertThat(fx(() -> Clipboard.getSystemClipboard().getString()))
                .isEqualTo("email_addr\nbo@crm.example\ncy@crm.example");
        chooser.willAnswer(temp.resolve("rows.csv"));
        hit("#panels .export");
        awaitText("Exported to");
        assertThat(Files.readAllLines(temp.resolve("rows.csv")))
                .hasSize(3)
                .first()
                .asString()
                .startsWith("customer_hk,id,");

        rightClick(cell("bo@crm.example"), "Timeline in customer");
        awaitTexts("#timeline-chart .version.result", "bo@crm.example");
        assertThat(textOf("#timeline-key")).isEqualTo("2");
    }

    @Test
    void aSourcesNumbersAndDatesSortAsWhatTheyAre() throws IOException {
        openShop("twins.csv", "keep,twin,day\n10,1,01.02.2024\n9,2,31.12.2023\n-1.5,3,15.01.2024\n");
        rightClick(card("sources.twins"), "View data");

        sortBy("keep");
        await(
                "numbers in order",
                () -> rowsOf(GRID).stream().map(row -> row.get(0)).toList().equals(List.of("-1.5", "9", "10")));
        sortBy("day");
        await(
                "days in order",
                () -> rowsOf(GRID).stream().map(row -> row.get(1)).toList().equals(List.of("2", "3", "1")));
        hit("#data-profile");
        assertThat(rowsOf("#data-profile-table").get(0)).endsWith("-1.5", "10");

        hit("#data-rows");
        hit("#data-table");
        write("web").type(KeyCode.ENTER);
        cell("ana@web.example");
    }

    @Test
    void aReopenedProjectShowsItsRowsAndAnEmptyPitSaysWhenItsFirstAreDue() throws IOException {
        openShop(
                HBV,
                BUSINESS
                        + "pits:\n  pit: {parent: hub_customer, satellites: [sat_customer_crm], cadence: monthly, start: 2999-01-10}\n");
        update();
        awaitText("pit has no rows. Its first snapshot is that of 2999-01-31");
        assertThat(rowsOnCard("hub_customer")).isEqualTo(3);

        restart();
        open(root);
        assertThat(rowsOnCard("hub_customer")).isEqualTo(3);
        hit("#panel-run");
        awaitText("Last updated");
        showTab(HBV);
        assertThat(rowsOnCard("pit")).isZero();
        rightClick(card("pit"), "View data");
        awaitText("An update on 2999-02-01 (UTC) or later takes it.");
        portray("empty-pit");
    }

    @Test
    void openingAProjectCallsItsServerOnlyIfItWasOpenBefore() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            AtomicInteger calls = new AtomicInteger();
            new Thread(() -> hangUpOn(server, calls)).start();
            openShop(
                    "vaultwright.yaml",
                    "format: 1\nconnections:\n  dv: {engine: postgresql, host: 127.0.0.1, port: "
                            + server.getLocalPort() + ", database: d, user: u}\n");
            assertThat(calls).hasValue(0);

            menu("File", "Close project");
            awaitNode(".welcome");
            open(root);
            assertThat(calls).hasPositiveValue();
        }
    }

    private static void hangUpOn(ServerSocket server, AtomicInteger calls) {
        while (!server.isClosed()) {
            try (Socket caller = server.accept()) {
                calls.incrementAndGet();
            } catch (IOException closed) {
                return;
            }
        }
    }

    @Test
    void theTreeHasMenusAndFollowsItsDatabase() throws IOException {
        openLoadedShop();
        rightClick(entry("dv"), "Show its tables");
        rightClick(entry("business_vault.customer"), "Show its columns");
        entry("email text");
        rightClick(entry("business_vault.customer"), "View data");
        cell("ana@web.example");
        portray("browser");

        for (String line : List.of("crm", "cutover", "prod", "business_vault")) {
            rightClick(entry(line));
            assertThat(menuItems()).isNotEmpty();
            type(KeyCode.ESCAPE);
        }

        clickOn(entry("dv"));
        fill("file", "other.duckdb");
        await(
                "the old tables and counts to go",
                () -> lookup(".navigator").queryListView().getItems().size() < 16
                        && session.runs().isEmpty());
        rightClick(entry("dv"), "Show its tables");
        entry("No tables");
        fx(session::workspace).update(List.of(HDV), UpdateOptions.DEFAULT, event -> {});
        rightClick(entry("dv"), "Refresh");
        entry("raw_vault.hub_customer");
    }

    @Test
    void sqlIsCompletedAfterASchemaOrAnAliasAndPreviewedInALargeEditor() throws IOException {
        openLoadedShop(HBV, BUSINESS + "sqlTables:\n  report: {sql: select 1}\n");
        hit("#panel-data");
        hit("#data-query");
        typeOver("#query-sql", "from raw_vault.");
        pickOffered("hub_customer");
        write(" h select h.");
        pickOffered("record_source");
        assertThat(fx(() -> lookup("#query-sql").<CodeArea>query().getText()))
                .isEqualTo("from raw_vault.hub_customer h select h.record_source");

        hit("#panel-problems");
        select(HBV, "report");
        hit("Enlarge and preview");
        shortcut(KeyCode.A);
        write("select count(*) as n from {{ ref('customer') }} ");
        hit(".sheet #query-run");
        assertThat(rowsOf("#query-result")).containsExactly(List.of("4"));

        hit("Done");
        assertThat(saved(HBV, "report", SqlTable.class).sql())
                .isEqualTo("select count(*) as n from {{ ref('customer') }} ");
    }

    private void openLoadedShop(String... changes) throws IOException {
        openShop(changes);
        assertThat(fx(session::workspace)
                        .update(List.of(HDV), UpdateOptions.DEFAULT, event -> {})
                        .succeeded())
                .isTrue();
        assertThat(fx(session::workspace)
                        .update(List.of(HBV), UpdateOptions.DEFAULT.withTable(Name.of("customer")), event -> {})
                        .succeeded())
                .isTrue();
    }

    private long rowsOnCard(String key) {
        await(
                "the rows of " + key,
                () -> canvas().drawing()
                        .placedCard(Name.of(key))
                        .map(PlacedCard::run)
                        .map(CardRun::rows)
                        .isPresent());
        return placedCard(key).run().rows();
    }

    private List<String> headings() {
        return fx(() -> lookup(GRID).<RowsTable>tryQuery().stream()
                .flatMap(table -> table.getColumns().stream())
                .map(TableColumn::getText)
                .toList());
    }

    private void sortBy(String column) {
        awaitNode(GRID);
        clickOn(centre(fx(() -> lookup(GRID + " .column-header .label")
                .<Label>match(label -> column.equals(label.getText()))
                .query())));
    }

    private Point2D cell(String text) {
        Supplier<Optional<Node>> cell = () -> lookup(GRID + " .table-cell")
                .match((Node node) -> isShowing(node) && text.equals(((Labeled) node).getText()))
                .tryQuery();
        await("the cell " + text, () -> cell.get().isPresent());
        settle();
        return centre(fx(() -> cell.get().orElseThrow()));
    }

    @Test
    void aCommentOrALiteralNamesNoTableAndIsColouredAsAWhole() throws IOException {
        openLoadedShop();
        hit("#panel-data");
        hit("#data-query");
        String sql = "/* from raw_vault.sat_customer_web h */ from raw_vault.hub_customer h select $$ it's $$, h.";
        typeOver("#query-sql", sql);
        await("the hub's columns", () -> texts(".suggestions .list-cell").contains("record_source"));

        assertThat(texts(".suggestions .list-cell")).doesNotContain("email");
        CodeArea area = (CodeArea) awaitNode("#query-sql");
        assertThat(fx(() -> area.getStyleOfChar(sql.indexOf("it's")))).containsExactly("string");
        assertThat(fx(() -> area.getStyleOfChar(sql.length() - 2))).isEmpty();
    }
}
