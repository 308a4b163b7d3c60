package org.vaultwright.app.export.docs;

import java.util.Locale;
import java.util.stream.Stream;
import org.vaultwright.app.diagram.Box;
import org.vaultwright.app.diagram.BusMatrix;
import org.vaultwright.app.diagram.ColourScheme;
import org.vaultwright.app.diagram.Drawing;
import org.vaultwright.app.diagram.KindLook;
import org.vaultwright.app.diagram.SvgWriter;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.DataTest;
import org.vaultwright.core.model.DimensionalModel;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedModel;

/** The page of a model: its diagram, on which each card is a link, and its cards in a list. */
record ModelPage(ResolvedModel model, Drawing drawing, SiteLinks links) {
    Html body() {
        Layer layer = model.model().layer();
        return Html.of(
                """
                <p class="above">%s / schema %s</p>
                <h1>%s%s</h1>
                %s
                %s
                %s
                <h2>Tables and sources</h2>
                <div class="columns">%s</div>
                %s
                """,
                layer.label(),
                model.home().schema(),
                SiteLinks.icon(layer),
                model.file(),
                Html.unlessEmpty("<p class=\"lead\">%s</p>", model.model().description()),
                diagram(),
                model.model() instanceof DimensionalModel star ? busMatrix(BusMatrix.of(star)) : Html.NONE,
                Html.all(model.cards().stream().map(this::row)),
                Html.unlessEmpty(
                        "<h2>Tests</h2>%s",
                        Html.all(model.model().tests().stream().map(ModelPage::test))));
    }

    /** What stands for the model on the first page. */
    Html teaser() {
        Layer layer = model.model().layer();

        return Html.of(
                """
                <a class="teaser" href="%s">%s<h2>%s%s</h2><p class="muted">%s, %s</p>%s</a>""",
                links.page(model.file()),
                picture(),
                SiteLinks.icon(layer),
                model.file(),
                layer.label(),
                Wording.count(model.tables().size(), "table"),
                Html.unlessEmpty(
                        "<p class=\"description\">%s</p>", model.model().description()));
    }

    private Html diagram() {
        Box page = SvgWriter.pageOf(drawing);
        Stream<Html> spots = drawing.placedCards().stream()
                .filter(placedCard -> placedCard.canvasCard().resolved() != null)
                .map(placedCard -> Html.of(
                        "<a href=\"%s\" aria-label=\"%s\" style=\"left:%s;top:%s;width:%s;height:%s\"></a>",
                        links.page(placedCard.canvasCard().id()),
                        placedCard.canvasCard().name(),
                        percent(placedCard.box().x() - page.x(), page.width()),
                        percent(placedCard.box().y() - page.y(), page.height()),
                        percent(placedCard.box().width(), page.width()),
                        percent(placedCard.box().height(), page.height())));
        return Html.of(
                "<div class=\"diagram\"><div style=\"--width:%spx\">%s%s</div></div>",
                Math.round(page.width()), picture(), Html.all(spots));
    }

    private Html busMatrix(BusMatrix matrix) {
        Stream<Html> heads =
                matrix.dimensions().stream().map(dimension -> Html.of("<th scope=\"col\">%s</th>", link(dimension)));
        Stream<Html> rows = matrix.facts().stream()
                .map(fact -> Html.of(
                        "<tr><th scope=\"row\">%s</th>%s</tr>",
                        link(fact),
                        Html.all(matrix.dimensions().stream()
                                .map(dimension -> Html.of(
                                        "<td>%s</td>",
                                        Html.all(BusMatrix.keys(fact, dimension).stream()
                                                .map(key -> Html.of("<code>%s</code>", key))))))));
        return matrix.isEmpty()
                ? Html.NONE
                : Html.of(
                        "<h2>Bus matrix</h2><div class=\"matrix\"><table><tr><td></td>%s</tr>%s</table></div>",
                        Html.all(heads), Html.all(rows));
    }

    private Html link(Card card) {
        return Html.of(
                "<a href=\"%s\">%s%s</a>",
                links.page(CardId.of(model.file(), card)), SiteLinks.icon(card.cardKind()), card.name());
    }

    private Html picture() {
        return Html.of(
                "<picture><source media=\"(prefers-color-scheme: dark)\" srcset=\"%s\"><img src=\"%s\" alt=\"The diagram of %s\"></picture>",
                links.picture(model.file(), ColourScheme.DARK),
                links.picture(model.file(), ColourScheme.LIGHT),
                model.file());
    }

    private static String percent(double part, double whole) {
        return String.format(Locale.ROOT, "%.3f%%", 100 * part / whole);
    }

    private Html row(ResolvedCard card) {
        CardKind kind = card.card().cardKind();
        return Html.of(
                "<a class=\"row\" href=\"%s\"><b>%s%s</b><span class=\"muted\">%s</span><span class=\"description\">%s</span></a>",
                links.page(card.id()),
                SiteLinks.icon(kind),
                card.name(),
                KindLook.of(kind).word(),
                card.card().description());
    }

    private static Html test(DataTest test) {
        return Html.of(
                "<h3>%s</h3>%s<pre>%s</pre>",
                test.name(),
                Html.unlessEmpty("<p class=\"description\">%s</p>", test.description()),
                test.sql().strip());
    }
}
