package org.vaultwright.app.designer.inspector;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import org.vaultwright.app.designer.CanvasTestBase;
import org.vaultwright.app.designer.inspector.editor.RowsTable;
import org.vaultwright.app.designer.inspector.form.ScrollIntoView;
import org.vaultwright.app.designer.session.Selection;
import org.vaultwright.app.diagram.ColourScheme;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.run.RowSink;

/** Gestures on the inspector and the panels, in a small shop with two systems that disagree about two customers. */
public abstract class InspectorTestBase extends CanvasTestBase {
    protected static final String HDV = "vault.hdv";
    protected static final String HBV = "business.hbv";

    protected static final String SETTINGS = """
            format: 1
            name: shop
            connections:
              dv: {engine: duckdb, file: warehouse.duckdb}
            environments:
              prod:
                connections:
                  dv: {engine: duckdb, file: prod.duckdb}
            calendars:
              cutover:
                - {system: CRM, to: 2024-03-01}
                - {system: WEB, from: 2024-03-01}
            """;

    protected static final String VAULT = """
            format: 1
            connection: dv
            sources:
              crm: {file: crm.csv, loadDate: day}
              web: {file: web.csv, loadDate: day, columns: {seen: timestamp}}
              twins: {file: twins.csv}
            hubs:
              hub_customer: {businessKeys: [id], feeds: [crm]}
            links:
              sal_customer:
                ends: {master_hk: hub_customer, duplicate_hk: hub_customer}
                feeds: [{source: twins, keys: {master_hk: [keep], duplicate_hk: [twin]}}]
            satellites:
              sat_customer_crm: {parent: hub_customer, source: crm, attributes: [email_addr, tier]}
              sat_customer_web: {parent: hub_customer, source: web, attributes: [email, seen]}
            """;

    protected static final String BUSINESS = """
            format: 1
            vault: vault.hdv
            connection: dv
            scd2:
              customer:
                inputs: [sat_customer_crm, sat_customer_web]
                mappings:
                  - {target: email, from: sat_customer_crm.email_addr, rank: 1}
                  - {target: email, from: sat_customer_web.email, rank: 2}
                  - {target: tier, from: sat_customer_crm.tier}
            """;

    protected static final String CRM = """
            id,day,email_addr,tier,Home Town,score
            1,2024-01-01,ana@crm.example,gold,Porto,7
            1,2024-02-10,,gold,Porto,8
            2,2024-01-01,bo@crm.example,silver,Lund,3
            3,2024-01-01,cy@crm.example,silver,Graz,5
            """;

    /** Opens the shop, with these files in place of its own: a path, its text, and so on. */
    protected void openShop(String... changes) throws IOException {
        String[] files = {
            "vaultwright.yaml",
            SETTINGS,
            HDV,
            VAULT,
            HBV,
            BUSINESS,
            "crm.csv",
            CRM,
            "web.csv",
            "id,day,email,seen\n1,2024-01-20,ana@web.example,2024-01-19 08:00:00\n2,2024-04-01,bo@web.example,2024-03-30 09:00:00\n",
            "twins.csv",
            "keep,twin\n2,3\n"
        };
        openWith(Stream.concat(Stream.of(files), Stream.of(changes)).toArray(String[]::new));
    }

    protected void select(String file, String key) {
        select(Selection.of(new CardId(Path.of(file), Name.of(key))));
    }

    protected void select(Selection selection) {
        interact(() -> session.select(selection));
        settle();
    }

    /** Clicks on a control, after scrolling it into view. */
    protected void hit(String query) {
        Node node = awaitNode(query);
        interact(() -> ScrollIntoView.centre(node));
        settle();
        clickOn(centre(node));
        settle();
    }

    /** Types over a field's text, and presses Enter. */
    protected void fill(String key, String text) {
        typeOver("#field-" + key, text);
        type(KeyCode.ENTER);
        settle();
    }

    protected void typeOver(String query, String text) {
        hit(query);
        shortcut(KeyCode.A);
        type(KeyCode.BACK_SPACE).write(text, 0);
    }

    /** Chooses from a drop-down list, or from what a text field offers. */
    protected void pick(String query, String choice) {
        hit(query);
        pickOffered(choice);
    }

    protected void pickOffered(String choice) {
        Callable<Optional<Node>> cell = () -> lookup(".list-cell")
                .match((Node node) -> node.isVisible()
                        && node.getScene().getWindow() != stage
                        && choice.equals(((Labeled) node).getText()))
                .tryQuery();
        await(choice, () -> fx(cell).isPresent());
        settle();
        clickOn(centre(fx(cell).orElseThrow()));
        settle();
    }

    protected List<String> texts(String query) {
        return fx(() ->
                lookup(query).<Labeled>queryAll().stream().map(Labeled::getText).toList());
    }

    protected void awaitTexts(String query, String... expected) {
        await(query + " to be " + List.of(expected), () -> texts(query).equals(List.of(expected)));
    }

    protected String textOf(String query) {
        TextInputControl field = (TextInputControl) awaitNode(query);
        return fx(field::getText);
    }

    protected List<List<String>> rowsOf(String query) {
        RowsTable table = (RowsTable) awaitNode(query);
        return fx(() -> List.copyOf(table.getItems()));
    }

    protected void update() {
        hit("#panel-run");
        hit("Update now");
        awaitTexts("#run-headline", "Update finished");
    }

    /** The first column of a query's result, read past the window. */
    protected List<String> stored(String sql) {
        RowSink.Collecting rows = new RowSink.Collecting();
        fx(session::workspace).query(null, List.of(sql), rows);
        return rows.results().get(0).firstColumn();
    }

    /** Pictures in both themes, where {@code -Dvaultwright.pictures=true} asks for them. */
    protected void portray(String name) {
        if (Boolean.getBoolean("vaultwright.pictures")) {
            setScheme(ColourScheme.DARK);
            picture(name + "-dark");
            setScheme(ColourScheme.LIGHT);
            picture(name);
        }
    }
}
