package org.vaultwright.app.diagram;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Map;
import org.apache.commons.text.StringEscapeUtils;
import org.vaultwright.core.model.value.EnumSpelling;

/** Writes a drawing as an SVG file that refers to nothing outside itself. */
public final class SvgWriter implements Pen {
    /** The room around the cards of an exported picture. */
    private static final double MARGIN = 32;

    private final StringBuilder out = new StringBuilder();
    private final Map<ThemeColour, String> colours;
    private double opacity = 1;

    private SvgWriter(ColourScheme scheme) {
        colours = scheme.colours();
    }

    public static String of(Drawing drawing, ColourScheme scheme) {
        Box page = pageOf(drawing);
        SvgWriter svg = new SvgWriter(scheme);
        svg.fill(page, 0, ThemeColour.CANVAS);
        DrawingPainter.paint(drawing, CanvasHighlights.NONE, page, 1, svg);
        return """
                <svg xmlns="http://www.w3.org/2000/svg" width="%s" height="%s" viewBox="%s" \
                font-family="Inter, 'Segoe UI', Helvetica, Arial, sans-serif">
                %s</svg>
                """.formatted(
                        numbers(page.width()),
                        numbers(page.height()),
                        numbers(page.x(), page.y(), page.width(), page.height()),
                        svg.out);
    }

    /** The part of the canvas that an exported picture shows. */
    public static Box pageOf(Drawing drawing) {
        return drawing.bounds().orElse(new Box(0, 0, 0, 0)).grown(MARGIN);
    }

    @Override
    public void opacity(double value) {
        opacity = value;
    }

    @Override
    public void fill(Box box, double radius, ThemeColour ink) {
        open("rect", rectangle(box, radius) + attribute("fill", colour(ink))).append("/>\n");
    }

    @Override
    public void outline(Box box, double radius, Stroke stroke) {
        open("rect", rectangle(box, radius) + stroked(stroke)).append("/>\n");
    }

    @Override
    public void curve(Curve curve, Stroke stroke) {
        String path = "M" + numbers(curve.start().x(), curve.start().y()) + "C"
                + numbers(
                        curve.startPull().x(),
                        curve.startPull().y(),
                        curve.endPull().x(),
                        curve.endPull().y(),
                        curve.end().x(),
                        curve.end().y());
        open("path", attribute("d", path) + stroked(stroke)).append("/>\n");
    }

    @Override
    public void icon(String path, Box square, ThemeColour ink) {
        String placed = "translate(" + numbers(square.x(), square.y()) + ") scale("
                + numbers(square.width() / KindLook.ICON_SIZE) + ")";
        open(
                        "path",
                        attribute("d", path)
                                + attribute("transform", placed)
                                + stroked(Stroke.solid(ink, KindLook.ICON_STROKE))
                                + attribute("stroke-linecap", "round")
                                + attribute("stroke-linejoin", "round"))
                .append("/>\n");
    }

    @Override
    public void text(String text, CanvasPoint baseline, Anchor anchor, TextStyle type, ThemeColour ink) {
        open(
                        "text",
                        attribute("x", numbers(baseline.x()))
                                + attribute("y", numbers(baseline.y()))
                                + attribute("text-anchor", EnumSpelling.of(anchor))
                                + attribute("font-size", numbers(type.size()))
                                + (type.isStrong() ? attribute("font-weight", "600") : "")
                                + attribute("fill", colour(ink)))
                .append('>')
                .append(StringEscapeUtils.escapeXml10(text))
                .append("</text>\n");
    }

    private StringBuilder open(String element, String attributes) {
        return out.append('<')
                .append(element)
                .append(attributes)
                .append(opacity < 1 ? attribute("opacity", numbers(opacity)) : "");
    }

    private String stroked(Stroke stroke) {
        return attribute("fill", "none")
                + attribute("stroke", colour(stroke.ink()))
                + attribute("stroke-width", numbers(stroke.width()))
                + (stroke.dash() == Dash.SOLID
                        ? ""
                        : attribute("stroke-dasharray", numbers(stroke.dash().pattern())));
    }

    private String colour(ThemeColour ink) {
        return requireNonNull(colours.get(ink));
    }

    private static String rectangle(Box box, double radius) {
        return attribute("x", numbers(box.x()))
                + attribute("y", numbers(box.y()))
                + attribute("width", numbers(box.width()))
                + attribute("height", numbers(box.height()))
                + (radius > 0 ? attribute("rx", numbers(radius)) : "");
    }

    private static String attribute(String name, String value) {
        return " " + name + "=\"" + value + "\"";
    }

    private static String numbers(double... values) {
        return Arrays.stream(values)
                .mapToObj(value -> BigDecimal.valueOf(Math.round(value * 1000), 3)
                        .stripTrailingZeros()
                        .toPlainString())
                .collect(joining(" "));
    }
}
