package org.vaultwright.codegen.export;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** A file of an export that is kept as a resource, with {@code @slots@}. */
public final class Template {
    private static final Pattern SLOT = Pattern.compile("(?m)^@(\\w+)@\\n|@(\\w+)@");

    private final String text;
    private final Map<String, String> values = new HashMap<>();

    private Template(String text) {
        this.text = text;
    }

    public static Template of(Class<?> beside, String name) {
        try {
            return new Template(IOUtils.toString(requireNonNull(beside.getResource(name), name), StandardCharsets.UTF_8)
                    .replace("\r\n", "\n"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Template with(String slot, String value) {
        values.put(slot, value);
        return this;
    }

    /** A line that holds nothing but an empty slot is left out. */
    @Override
    public String toString() {
        return SLOT.matcher(text).replaceAll(slot -> {
            boolean isLine = slot.group(1) != null;
            String value = requireNonNull(values.get(slot.group(isLine ? 1 : 2)), slot.group());
            return Matcher.quoteReplacement(isLine && !value.isEmpty() ? value + "\n" : value);
        });
    }
}
