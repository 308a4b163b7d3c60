package org.vaultwright.app.diagram;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.vaultwright.core.model.value.EnumSpelling;

/** Light or dark. The window and the exported pictures take their colours from the same stylesheet. */
public enum ColourScheme {
    LIGHT,
    DARK;

    private static final Pattern TOKEN = Pattern.compile("(-vw-[\\w-]+):\\s*(#\\p{XDigit}{6});");

    public ColourScheme other() {
        return this == LIGHT ? DARK : LIGHT;
    }

    public URL stylesheet() {
        return requireNonNull(ColourScheme.class.getResource(EnumSpelling.of(this) + ".css"));
    }

    /** Each colour as {@code #rrggbb}. */
    public Map<ThemeColour, String> colours() {
        try (InputStream css = stylesheet().openStream()) {
            Map<String, String> tokens = TOKEN.matcher(new String(css.readAllBytes(), StandardCharsets.UTF_8))
                    .results()
                    .collect(Collectors.toMap(match -> match.group(1), match -> match.group(2)));
            Map<ThemeColour, String> colours = new EnumMap<>(ThemeColour.class);
            for (ThemeColour ink : ThemeColour.values()) {
                colours.put(ink, requireNonNull(tokens.get(ink.token()), ink.token()));
            }
            return colours;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
