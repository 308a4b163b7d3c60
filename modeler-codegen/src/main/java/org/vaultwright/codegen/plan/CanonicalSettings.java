package org.vaultwright.codegen.plan;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.KeyName;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Name;

/**
 * The one spelling of a model's settings that stored fingerprints are made from. Settings stand by name, in the order
 * of the alphabet. Those at their default and descriptions are left out, so neither a setting that a later release
 * adds nor an edited description changes what a database has stored.
 */
public final class CanonicalSettings {
    private static final String DESCRIPTION = "description";

    private CanonicalSettings() {}

    /** Takes a record of {@code core.model}, a value of one of its settings, or a list of these. */
    public static String of(@Nullable Object value) {
        if (value == null) {
            return "null";
        }
        if (value instanceof List<?> items) {
            return items.stream().map(CanonicalSettings::of).collect(joining(",", "[", "]"));
        }
        if (value instanceof Name name) {
            return counted(name.folded());
        }
        // A key was no more than its name when the first fingerprints were stored.
        if (value instanceof KeyName key) {
            return of(key.name());
        }
        if (value instanceof Enum<?> choice) {
            return counted(EnumSpelling.of(choice));
        }
        // Types, times and numbers are spelled as in a model file.
        return defaultsOf(value).map(blank -> settings(value, blank)).orElseGet(() -> counted(value.toString()));
    }

    private static String settings(Object value, Object blank) {
        return Stream.of(value.getClass().getRecordComponents())
                .filter(setting -> !setting.getName().equals(DESCRIPTION))
                .sorted(comparing(RecordComponent::getName))
                .flatMap(setting -> {
                    String text = of(read(setting, value));
                    return text.equals(of(read(setting, blank)))
                            ? Stream.empty()
                            : Stream.of(setting.getName() + "=" + text);
                })
                .collect(joining(",", "{", "}"));
    }

    /** The length in front keeps one text from passing for several. */
    private static String counted(String text) {
        return text.length() + ":" + text;
    }

    private static Optional<Object> defaultsOf(Object value) {
        return Stream.of(value.getClass().getFields())
                .filter(field -> field.getName().equals("BLANK"))
                .findFirst()
                .map(field -> Failable.get(() -> field.get(null)));
    }

    private static @Nullable Object read(RecordComponent setting, Object owner) {
        return Failable.get(() -> setting.getAccessor().invoke(owner));
    }
}
