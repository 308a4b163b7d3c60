package org.vaultwright.app.diagram;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.vaultwright.app.designer.Shop;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.model.ReferenceRole;
import org.vaultwright.core.model.value.Name;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class DrawingTest {
    private static final Path VAULT = Path.of("vault.hdv");

    @ParameterizedTest
    @ValueSource(strings = {"(?s)layout:.*", "  sat_.*: \\[\\d.*\n"})
    void cardsWithoutAPlaceCoverNoOther(String unplaced) {
        List<Box> boxes = drawing(Shop.VAULT.replaceAll(unplaced, "")).placedCards().stream()
                .map(PlacedCard::box)
                .toList();

        assertThat(boxes)
                .hasSize(9)
                .allSatisfy(box -> assertThat(boxes).filteredOn(box::touches).hasSize(1));
    }

    @Test
    void aWirePassesACardThatStandsInItsWay() {
        Drawing drawing = drawing(Shop.VAULT);
        Box inTheWay = drawing.placedCard(Name.of("sal_customer")).orElseThrow().box();

        assertThat(drawing.routedWires())
                .filteredOn(routedWire -> routedWire
                        .wire()
                        .equals(new Wire(
                                Name.of("hub_customer"),
                                Name.of("sat_customer_web"),
                                ReferenceRole.KEY,
                                List.of("parent"),
                                "")))
                .singleElement()
                .satisfies(routedWire ->
                        assertThat(routedWire.curves()).hasSize(3).noneMatch(curve -> curve.crosses(inTheWay)));
    }

    @Test
    void wiresBetweenTheSameTwoCardsLieApartAndNameTheirRoles() {
        Drawing drawing = drawing(Shop.VAULT);
        List<RoutedWire> labelled = drawing.routedWires().stream()
                .filter(routedWire -> !routedWire.label().isEmpty())
                .toList();

        assertThat(labelled).extracting(RoutedWire::label).containsExactly("duplicate", "master");
        assertThat(labelled.get(0).labelBox().touches(labelled.get(1).labelBox()))
                .isFalse();
        assertThat(labelled)
                .allSatisfy(routedWire ->
                        assertThat(drawing.routedWireAt(routedWire.middle(), 4)).contains(routedWire));
    }

    @Test
    void aCardThatGrowsPushesTheOneBelowItAway() {
        Drawing drawing = drawing(Shop.VAULT.replace("[name, email]", "[a, b, c, d, e, f, g, h, i, j, k]"));
        List<Box> boxes = drawing.placedCards().stream().map(PlacedCard::box).toList();

        assertThat(boxes)
                .allSatisfy(box -> assertThat(boxes).filteredOn(box::touches).hasSize(1));
        assertThat(drawing.placedCard(Name.of("sat_customer_crm"))
                        .orElseThrow()
                        .box()
                        .corner())
                .isEqualTo(new CanvasPoint(820, 0));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.7, 1.3, 2.5})
    void aLayoutHasTheShapeThatIsAskedForAndSatellitesBesideTheirParents(double shape) {
        ModelCards modelCards = Shop.modelCards(ProjectFiles.read(Path.of("../samples/retail")), "retail.hdv");
        List<CardLook> looks = CardLook.all(modelCards, Set.of());
        Drawing drawing =
                Drawing.of(looks, modelCards.wires(), AutoLayout.of(looks, modelCards.wires(), shape), Map.of());

        Box all = drawing.bounds().orElseThrow();
        assertThat(all.width() / all.height() / shape).isBetween(0.7, 1.45);
        assertThat(drawing.routedWires())
                .filteredOn(routedWire -> routedWire.wire().setting().equals(List.of("parent")))
                .hasSize(5)
                .allSatisfy(routedWire -> assertThat(routedWire.start().distanceTo(routedWire.end()))
                        .isLessThan(240));
    }

    @Test
    void aLongCardShowsItsFirstRowsAndALongNameIsCut() {
        String columns = IntStream.range(0, 40).mapToObj(i -> "c" + i).collect(joining(", "));
        PlacedCard placedCard = drawing(Shop.VAULT.replace("[amount]", "[" + columns + "]"))
                .placedCard(Name.of("sat_order"))
                .orElseThrow();

        assertThat(placedCard.look().rows())
                .hasSize(13)
                .last()
                .extracting(CardRow::text)
                .isEqualTo("Show 28 more");
        assertThat(TextStyle.BODY.fitted("customer_relationship", 60)).isEqualTo("custom…");
    }

    @ParameterizedTest
    @ValueSource(strings = {"LIGHT", "DARK"})
    void textStaysTextInAnSvg(ColourScheme scheme) throws Exception {
        String svg = SvgWriter.of(drawing(Shop.VAULT + "notes:\n  n: \"</text><script>&\\x01\"\n"), scheme);

        NodeList texts = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(svg)))
                .getElementsByTagName("text");
        assertThat(IntStream.range(0, texts.getLength())
                        .mapToObj(i -> texts.item(i).getTextContent()))
                .contains("</text><script>&", "SATELLITE", "sat_order");
        assertThat(svg).contains(scheme.colours().get(ThemeColour.SATELLITE));
    }

    private static Drawing drawing(String vault) {
        return Drawing.of(Shop.modelCards(Shop.project().withText(VAULT, vault), VAULT.toString()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "parent: hub_customer | parent: hub_order",
                "source: orders | source: crm",
                "[name, email] | [a, b, c, d, e, f, g]"
            })
    void aDrawingThatIsRedrawnAfterAnEditEqualsANewOne(String before, String after) {
        assertThat(Shop.VAULT).contains(before);
        ModelCards edited =
                Shop.modelCards(Shop.project().withText(VAULT, Shop.VAULT.replace(before, after)), VAULT.toString());

        Drawing redrawn = drawing(Shop.VAULT)
                .redrawn(
                        CardLook.all(edited, Set.of()), edited.wires(), Drawing.statedPlaces(edited.model()), Map.of());

        assertThat(redrawn.routedWires())
                .containsExactlyInAnyOrderElementsOf(Drawing.of(edited).routedWires());
    }
}
