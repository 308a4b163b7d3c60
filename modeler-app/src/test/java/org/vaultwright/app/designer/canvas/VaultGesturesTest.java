package org.vaultwright.app.designer.canvas;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.vaultwright.app.designer.CanvasTestBase;
import org.vaultwright.app.designer.Shop;
import org.vaultwright.app.diagram.CanvasPoint;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.model.Attribute;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.KeyColumns;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.UpdateOptions;

class VaultGesturesTest extends CanvasTestBase {
    private static final String VAULT = "vault.hdv";

    @Test
    void theDataFilesOfADroppedFolderBecomeSourcesWithProposedTypes() throws IOException {
        openWith("data/Web Orders.csv", Shop.ORDERS, "data/README", "", "notes.docx", "no table");
        dropFiles(across(0.3, 0.3), root.resolve("data"), root.resolve("notes.docx"));

        column("sources.web_orders", "customer_id");
        awaitText("notes.docx can't be a source");
        Source source = saved(VAULT, "sources.web_orders", Source.class);
        assertThat(source.file()).isEqualTo("data/Web Orders.csv");
        assertThat(Named.find(source.typedColumns(), Name.of("amount"))
                        .orElseThrow()
                        .type()
                        .kind())
                .isEqualTo(DataType.Kind.DECIMAL);
        assertThat(savedModel(VAULT).cards()).hasSize(1);
    }

    @Test
    void aFileThatCannotBeReadAddsNothingAndSaysWhy() throws IOException {
        openWith("broken.parquet", "not parquet");
        dropFiles(across(0.3, 0.3), root.resolve("broken.parquet"));

        awaitText("broken.parquet");
        assertThat(savedModel(VAULT).cards()).isEmpty();
    }

    @Test
    void aDatabaseTableIsDraggedFromItsConnection() throws IOException {
        openWith(Shop.files());
        fx(session::workspace).update(List.of(VAULT), UpdateOptions.DEFAULT, event -> {});
        clickTwice(entry("bv"));
        pull(entry("raw_vault.hub_order"), across(0.2, 0.85));

        column("sources.hub_order", "order_id");
        Source source = saved(VAULT, "sources.hub_order", Source.class);
        assertThat(source.table()).isEqualTo("raw_vault.hub_order");
        assertThat(source.connection()).isEqualTo(Name.of("bv"));
    }

    @Test
    void aSchemaIsDraggedInWholeAndItsDeclaredKeysShapeTheProposal() {
        try (TestProject project = TestProject.in(Layout.DUCKDB)) {
            project.write(VAULT, "format: 1\nconnection: dv\n")
                    .execute(
                            "dv",
                            "create schema erp",
                            "create table erp.employees (employee_id integer primary key, name text)",
                            "create table erp.orders (order_id integer primary key, sold_by integer references erp.employees (employee_id))");
            open(project.root());
            clickTwice(entry("dv"));
            rightClick(entry("erp.orders"), "Show its columns");
            entry("order_id integer, primary key");
            entry("sold_by integer, refers to employees");

            pull(entry("erp"), across(0.2, 0.2));
            clickOn(awaitNode("Propose vault"));
            clickOn(awaitNode("Accept"));

            assertThat(((VaultModel) savedModel(VAULT)).links().get(0).ends())
                    .contains(new Link.End(Name.of("sold_by_hk"), Name.of("hub_employee")));
        }
    }

    @Test
    void aProposedVaultIsEditedAcceptedAndUndoneInOneStep() throws IOException {
        openWith("customers.csv", Shop.CRM, "orders.csv", Shop.ORDERS);
        chooser.willAnswer(root.resolve("customers.csv"), root.resolve("orders.csv"));
        clickOn("Choose files…");
        clickOn(awaitNode("Propose vault"));
        awaitText("Proposed vault");
        clickOn(fx(() -> lookup(".sheet .text-field")
                .<TextField>match(field -> field.getText().equals("hub_customer"))
                .<Node>query()));
        shortcut(KeyCode.A);
        write("hub_client", 0);
        clickOn(fx(() -> lookup(".sheet .check-box")
                .match((Node box) -> box.getAccessibleText().equals("Add sat_order"))
                .<Node>query()));
        clickOn("Accept");
        await("the layout", () -> !canvas().isBusy());

        VaultModel vault = (VaultModel) savedModel(VAULT);
        assertThat(Named.names(vault.hubs())).isEqualTo(Name.listOf("hub_client", "hub_order"));
        assertThat(vault.links().get(0).ends()).extracting(Link.End::hub).contains(Name.of("hub_client"));
        assertThat(vault.satellites()).extracting(Satellite::parent).containsExactly(Name.of("hub_client"));
        assertThat(vault.diagram().layout()).hasSameSizeAs(vault.cards());
        shortcut(KeyCode.Z);
        assertThat(savedModel(VAULT).cards()).hasSize(2);
    }

    @Test
    void aPaletteItemBecomesACardWhereItIsDroppedWithItsNameReadyToType() throws IOException {
        openEmpty();
        Point2D drop = across(0.4, 0.7);
        pull(paletteItem("Hub"), drop);
        name("hub product");
        awaitText("'hub product' can't be a name");
        shortcut(KeyCode.A);
        name("hub_product");

        assertThat(Named.names(savedModel(VAULT).cards())).isEqualTo(Name.listOf("hub_product"));
        assertThat(onScreen(CanvasPoint.of(savedPlace(VAULT, "hub_product"))).distance(drop))
                .isLessThan(45);
        assertThat(selected()).containsExactly("hub_product");
    }

    @Test
    void aColumnOnAHubIsAFeedAndOnTheCanvasANewHub() throws IOException {
        openWith(Shop.files());
        pull(column("sources.crm", "name"), card("hub_order"));
        pull(column("sources.crm", "Home Town"), across(0.3, 0.88));
        name("hub_town");

        assertThat(saved(VAULT, "hub_order", Hub.class).feeds())
                .contains(new Hub.Feed(Name.of("crm"), Name.listOf("name"), ""));
        Hub town = saved(VAULT, "hub_town", Hub.class);
        assertThat(town.keyNames()).isEqualTo(Name.listOf("home_town"));
        assertThat(town.feeds()).containsExactly(new Hub.Feed(Name.of("crm"), Name.listOf("Home Town"), ""));
    }

    @Test
    void columnsOnASatelliteAreAttributesAndOnALinksEndItsKey() throws IOException {
        openWith(Shop.files());
        column("sources.crm", "changed_at");
        clickOn(column("sources.crm", "email"));
        clickWith(KeyCode.SHIFT, column("sources.crm", "changed_at"));
        pull(column("sources.crm", "Home Town"), card("sat_customer_web"));
        pull(column("sources.orders", "order_id"), column("sal_customer", "master_hk"));

        assertThat(saved(VAULT, "sat_customer_web", Satellite.class).attributes())
                .containsExactly(
                        Attribute.of(Name.of("email")),
                        Attribute.of(Name.of("home_town")).withFrom(Name.of("Home Town")),
                        Attribute.of(Name.of("changed_at")));
        assertThat(saved(VAULT, "sal_customer", Link.class).feeds())
                .containsExactly(new Link.Feed(
                        Name.of("orders"), List.of(new KeyColumns(Name.of("master_hk"), Name.listOf("order_id"))), ""));
    }

    @Test
    void aWireFromHubToHubIsALinkAndFromASatelliteItsParent() throws IOException {
        openWith(Shop.files());
        pull(port("hub_customer"), card("hub_order"));
        name("lnk_return");
        shortcut(KeyCode.DIGIT1);
        pull(port("sat_order"), card("lnk_return"));

        Link link = saved(VAULT, "lnk_return", Link.class);
        assertThat(link.ends())
                .containsExactly(
                        new Link.End(Name.of("customer_hk"), Name.of("hub_customer")),
                        new Link.End(Name.of("order_hk"), Name.of("hub_order")));
        assertThat(link.feeds()).extracting(Link.Feed::source).containsExactly(Name.of("orders"));
        assertThat(saved(VAULT, "sat_order", Satellite.class).parent()).isEqualTo(Name.of("lnk_return"));
    }

    @Test
    void aRenameFollowsThroughEveryFileKeepsTheHistoryAndIsOneStep() throws IOException {
        openWith(Shop.files());
        clickTwice(card("sat_customer_crm"));
        name("sat_crm");

        assertThat(saved(VAULT, "sat_crm", Satellite.class).options().formerly())
                .isEqualTo(Name.listOf("sat_customer_crm"));
        assertThat(Named.names(saved("business.hbv", "customer_360", Scd2.class).inputs()))
                .isEqualTo(Name.listOf("sat_crm"));
        shortcut(KeyCode.Z);
        saved();
        assertThat(root.resolve(VAULT)).hasContent(Shop.VAULT);
        assertThat(root.resolve("business.hbv")).hasContent(Shop.BUSINESS);
    }

    @Test
    void anUpdateTakesTheNameThatIsStillBeingTyped() throws IOException {
        openWith(Shop.files());
        showTab("vault.hdv");
        clickTwice(card("sat_order"));
        awaitNode(".name-editor");
        write("sat_sale", 0).type(KeyCode.F9);

        await("the save", () -> session.saved().text(Path.of("vault.hdv")).contains("sat_sale"));
        await("the run to end", () -> lookup("#update").queryButton().getText().equals("Update"));
    }

    @Test
    void aColumnIsRenamedOnItsCard() throws IOException {
        openWith(Shop.files());
        clickTwice(column("sat_order", "amount"));
        name("total");

        assertThat(saved(VAULT, "sat_order", Satellite.class).attributes())
                .containsExactly(Attribute.of(Name.of("total"))
                        .withFrom(Name.of("amount"))
                        .withFormerly(Name.listOf("amount")));
    }
}
