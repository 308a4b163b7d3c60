package org.vaultwright.app.export.docs;

import static java.util.stream.Collectors.joining;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;
import org.vaultwright.app.diagram.ColourScheme;
import org.vaultwright.app.diagram.KindLook;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.value.EnumSpelling;

/** The designer's colours and icons, as a stylesheet. */
final class SiteStyles {
    private SiteStyles() {}

    static String css() {
        Stream<String> icons = Stream.concat(
                Stream.of(CardKind.values()).map(kind -> icon(kind, KindLook.of(kind))),
                Stream.of(Layer.values()).map(layer -> icon(layer, KindLook.of(layer))));
        return colours(ColourScheme.LIGHT) + "\n@media (prefers-color-scheme: dark) {\n" + colours(ColourScheme.DARK)
                + "\n}\n" + icons.collect(joining("\n"));
    }

    private static String colours(ColourScheme scheme) {
        return scheme.colours().entrySet().stream()
                .map(ink -> "  --%s: %s;\n".formatted(EnumSpelling.of(ink.getKey()), ink.getValue()))
                .collect(joining("", ":root {\n", "}"));
    }

    private static String icon(Enum<?> kind, KindLook look) {
        String svg =
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %s %<s' fill='none' stroke='black' stroke-width='%s' stroke-linecap='round' stroke-linejoin='round'><path d='%s'/></svg>"
                        .formatted(KindLook.ICON_SIZE, KindLook.ICON_STROKE, look.icon());
        return ".icon.%s { color: var(--%s); mask-image: url(\"data:image/svg+xml,%s\"); }"
                .formatted(
                        EnumSpelling.of(kind),
                        EnumSpelling.of(look.ink()),
                        URLEncoder.encode(svg, StandardCharsets.UTF_8).replace("+", "%20"));
    }
}
