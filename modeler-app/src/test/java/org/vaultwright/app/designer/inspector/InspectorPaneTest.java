package org.vaultwright.app.designer.inspector;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.vaultwright.app.designer.inspector.form.ScrollIntoView;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Attribute;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SourceColumn;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;

class InspectorPaneTest extends InspectorTestBase {
    @Test
    void aRenameKeepsTheCaretAndIsFollowedEverywhere() throws IOException {
        openShop();
        select(HDV, "sat_customer_crm");
        portray("satellite");

        fill("name", "sat_erp");
        write("_2", 0).type(KeyCode.ENTER);

        assertThat(saved(HBV, "customer", Scd2.class).mappings().get(0).from()).hasToString("sat_erp_2.email_addr");
        assertThat(saved(HDV, "sat_erp_2", Satellite.class).options().formerly())
                .isEqualTo(Name.listOf("sat_customer_crm"));
    }

    @Test
    void refusedTextStaysWithItsReasonUntilEscape() throws IOException {
        openShop();
        select(HDV, "sat_customer_crm");
        fill("name", "hub_customer");
        awaitNode(".subject-name .message.error");

        select(HDV, "hub_customer");
        portray("hub");
        select(HDV, "sat_customer_crm");
        assertThat(textOf("#field-name")).isEqualTo("hub_customer");
        assertThat(fx(() -> session.dirtyProperty().get())).isFalse();

        hit("#field-name");
        type(KeyCode.ESCAPE);
        await("the old name", () -> textOf("#field-name").equals("sat_customer_crm"));
    }

    @Test
    void textThatIsStillBeingTypedIsSavedAndUndone() throws IOException {
        openShop();
        select(HDV, "hub_customer");
        assertThat(((TextField) awaitNode("#field-hashKey")).getPromptText()).isEqualTo("customer_hk");

        typeOver("#field-hashKey", "hk");
        shortcut(KeyCode.S);
        await("the save", () -> session.saved().text(Path.of(HDV)).contains("hashKey: hk"));

        shortcut(KeyCode.Z);
        assertThat(saved(HDV, "hub_customer", Hub.class).hashKey()).isNull();
    }

    @Test
    void aSaveInMidSentenceLeavesTheCaretAndTabMovesOn() throws IOException {
        openShop();
        select(HDV, "hub_customer");
        typeOver("#field-description", "All buyers ");
        shortcut(KeyCode.S);
        await("the save", () -> session.saved().text(Path.of(HDV)).contains("All buyers"));
        write(", ever", 0).type(KeyCode.TAB);

        assertThat(saved(HDV, "hub_customer", Hub.class).description()).isEqualTo("All buyers, ever");
    }

    @Test
    void aFindingIsMarkedAtItsField() throws IOException {
        openShop();
        select(HDV, "sat_customer_crm");
        fill("parent", "hub_custmer");

        awaitText("Did you mean hub_customer?");
        assertThat(fx(() -> lookup("#field-parent").query().getPseudoClassStates()))
                .contains(PseudoClass.getPseudoClass("error"));
        portray("finding");
    }

    @Test
    void attributesAreChosenFromTheSourceMovedAndRemoved() throws IOException {
        openShop();
        await("the source's columns", () -> session.surroundings().discovered().size() == 3);
        select(HDV, "sat_customer_crm");
        hit("#tab-attributes");

        pick("#field-attributes-add", "Home Town");
        hit("#inspector .grip");

        type(KeyCode.DOWN);
        hit("#inspector .remove");
        assertThat(question()).contains("Loses tier.");
        type(KeyCode.ENTER);
        portray("attributes");

        assertThat(saved(HDV, "sat_customer_crm", Satellite.class).attributes())
                .containsExactly(
                        Attribute.of(Name.of("email_addr")),
                        Attribute.of(Name.of("home_town")).withFrom(Name.of("Home Town")));
    }

    @Test
    void aLongListMakesItsRowsAsTheyComeIntoView() throws IOException {
        openShop(
                HDV,
                VAULT.replace(
                        "email_addr, tier",
                        IntStream.range(0, 200).mapToObj(i -> "c" + i).collect(joining(", "))));
        select(HDV, "sat_customer_crm");
        hit("#tab-attributes");
        awaitNode("#field-attributes-15-name");
        assertThat(fx(() -> lookup("#inspector .grip").queryAll())).hasSizeLessThan(50);

        interact(() -> ScrollIntoView.centre(lookup("#field-attributes-add").<Node>query()));
        fill("attributes-199-name", "last");
        interact(() -> session.reveal(
                new Place(Path.of(HDV), List.of("satellites", "sat_customer_crm", "attributes", "100", "from"))));
        write("tier", 0).type(KeyCode.ENTER);

        List<Attribute> saved = saved(HDV, "sat_customer_crm", Satellite.class).attributes();
        assertThat(saved.get(199).name()).hasToString("last");
        assertThat(saved.get(100).from()).hasToString("tier");
    }

    @Test
    void eachKeyOfAFeedHasItsOwnField() throws IOException {
        openShop();
        select(HDV, "hub_customer");
        fill("feeds-add", "twins");
        fill("feeds-1-keys-0", "twin");
        select(HDV, "sal_customer");
        portray("link");
        hit("#tab-feeds");
        fill("feeds-0-keys-master_hk-0", "twin");
        portray("link-feeds");

        assertThat(saved(HDV, "hub_customer", Hub.class).feeds().get(1))
                .isEqualTo(new Hub.Feed(Name.of("twins"), Name.listOf("twin"), ""));
        assertThat(saved(HDV, "sal_customer", Link.class)
                        .feeds()
                        .get(0)
                        .keys()
                        .get(0)
                        .columns())
                .isEqualTo(Name.listOf("twin"));
    }

    @Test
    void aLinkedCardIsReadOnlyAndLeadsToItsVault() throws IOException {
        openShop();
        select(HBV, "sat_customer_crm");
        awaitText("read-only");
        assertThat(fx(() -> lookup("#inspector .text-input").queryAll())).isEmpty();
        portray("linked");

        hit("#open-linked");
        assertThat(textOf("#field-parent")).isEqualTo("hub_customer");
    }

    @Test
    void aSourceShowsItsRowsAndTakesTheProposedTypes() throws IOException {
        openShop();
        select(HDV, "sources.crm");
        assertThat(rowsOf("#source-sample"))
                .hasSize(4)
                .first()
                .isEqualTo(List.of("1", "2024-01-01", "ana@crm.example", "gold", "Porto", "7"));
        portray("source");

        hit("#use-proposed-types");
        hit("#tab-columns");
        portray("source-columns");
        hit("#tab-loading");
        pick("#field-delivery", "full");
        portray("source-loading");

        Source saved = saved(HDV, "sources.crm", Source.class);
        assertThat(saved.columns()).contains(SourceColumn.of(Name.of("score"), DataType.INTEGER));
        assertThat(saved.delivery()).isEqualTo(Source.Delivery.FULL);
    }

    @Test
    void aSourceIsPointedAtAFileOrATableAndItsColumnsReadersFollowARename() throws IOException {
        openShop(
                HDV,
                VAULT.replace(
                                "sources:\n",
                                "sources:\n  copy: {file: crm.csv}\n  stored: {table: information_schema.schemata}\n")
                        .replace("{file: twins.csv}", "{file: twins.csv, derived: {kept: {sql: keep}}}")
                        .replace("[keep]", "[kept]"));
        update();
        select(HDV, "sources.copy");
        chooser.willAnswer(root.resolve("web.csv"));
        hit("Choose a file…");
        awaitText("2 rows read");
        select(HDV, "sources.stored");
        pick("Choose a table…", "raw_vault.hub_customer");
        column("sources.stored", "customer_hk");
        portray("source-table");

        select(HDV, "sources.twins");
        hit("#tab-columns");
        fill("derived-kept-name", "twin");
        awaitText("has a column 'twin' of its own");
        fill("derived-kept-name", "master");

        assertThat(saved(HDV, "sources.copy", Source.class).file()).isEqualTo("web.csv");
        assertThat(saved(HDV, "sources.stored", Source.class).table()).isEqualTo("raw_vault.hub_customer");
        assertThat(root.resolve(HDV)).content().contains("master_hk: [master]");
    }
}
