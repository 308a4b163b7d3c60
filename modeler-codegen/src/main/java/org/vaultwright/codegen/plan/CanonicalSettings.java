package org.vaultwright.codegen.plan;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.KeyName;
import org.vaultwright.core.model.shape.RecordComponents;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Name;

/**
 * The one spelling of a model's settings that stored fingerprints are made from. Settings stand by name, in the order
 * of the alphabet. Those at their default and descriptions are left out, so neither a setting that a later release
 * adds nor an edited description changes what a database has stored.
 */
public final class CanonicalSettings {
    private static final String DESCRIPTION = "description";

    private record Setting(RecordComponent component, String byDefault) {}

    /** The settings of each record that has a {@code BLANK}. They are kept, since every table's plan asks for them. */
    private static final ClassValue<Optional<List<Setting>>> SETTINGS = new ClassValue<>() {
        @Override
        protected Optional<List<Setting>> computeValue(Class<?> type) {
            return Stream.of(type.getFields()).anyMatch(field -> field.getName().equals("BLANK"))
                    ? Optional.of(settingsOf(RecordComponents.blank(type)))
                    : Optional.empty();
        }
    };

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
        return SETTINGS.get(value.getClass())
                .map(settings -> spelled(value, settings))
                .orElseGet(() -> counted(value.toString()));
    }

    private static List<Setting> settingsOf(Object blank) {
        return RecordComponents.of(blank.getClass()).stream()
                .filter(component -> !component.getName().equals(DESCRIPTION))
                .sorted(comparing(RecordComponent::getName))
                .map(component -> new Setting(component, of(RecordComponents.value(blank, component))))
                .toList();
    }

    private static String spelled(Object value, List<Setting> settings) {
        StringJoiner changed = new StringJoiner(",", "{", "}");
        for (Setting setting : settings) {
            String text = of(RecordComponents.value(value, setting.component()));
            if (!text.equals(setting.byDefault())) {
                changed.add(setting.component().getName() + "=" + text);
            }
        }
        return changed.toString();
    }

    /** The length in front keeps one text from passing for several. */
    private static String counted(String text) {
        return text.length() + ":" + text;
    }
}
