package org.vaultwright.core.file;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.file.RecordShape.Setting;
import org.vaultwright.core.file.YamlContent.Entries;
import org.vaultwright.core.file.YamlContent.Entry;
import org.vaultwright.core.model.Example;
import org.vaultwright.core.model.Scd2Input;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Point;

/** Turns the model's records into content. */
final class RecordEncoder {
    private RecordEncoder() {}

    static Entries file(Object model) {
        Entry format = new Entry(RecordBinder.FORMAT_KEY, number(RecordBinder.FORMAT));
        return new Entries(
                Stream.concat(Stream.of(format), stated(RecordShape.ofFile(model.getClass()), model).stream())
                        .toList(),
                false,
                null);
    }

    static YamlContent encode(SettingShape shape, Object value) {
        if (shape instanceof ScalarShape scalar) {
            return new YamlContent.Text(ScalarShape.spell(value), scalar.isText());
        }
        if (shape instanceof SettingShape.Listed listed) {
            return new YamlContent.Items(((List<?>) value)
                    .stream().map(item -> encode(listed.element(), item)).toList());
        }
        if (shape instanceof SettingShape.ByName byName) {
            return byName(byName.element(), (List<?>) value);
        }
        if (shape instanceof RecordShape fields) {
            return object(fields, value);
        }
        Point point = (Point) value;
        return new YamlContent.Items(List.of(number(point.x()), number(point.y())));
    }

    private static YamlContent byName(RecordShape shape, List<?> elements) {
        List<Entry> entries = new ArrayList<>();
        Set<Name> taken = new HashSet<>();
        for (Object element : elements) {
            String key = String.valueOf(shape.key().of(element));
            if (!taken.add(Name.of(key))) {
                throw new RefusedEdit("The name '" + key + "' is taken. Choose another.");
            }
            entries.add(new Entry(key, object(shape, element)));
        }
        // Cards and connections are about to get settings, so they start as a mapping.
        boolean namesWillDo = shape.blank() instanceof Scd2Input
                && entries.stream().allMatch(entry -> entry.value().equals(Entries.NONE));
        return new Entries(
                entries,
                true,
                namesWillDo
                        ? new YamlContent.Items(entries.stream()
                                .<YamlContent>map(entry -> new YamlContent.Text(entry.key(), true))
                                .toList())
                        : null);
    }

    private static YamlContent object(RecordShape shape, Object value) {
        List<Entry> stated = stated(shape, value);
        YamlContent brief = shape.shorthands().stream()
                .filter(shorthand ->
                        stated.stream().allMatch(entry -> entry.key().equals(shorthand.key())))
                .findFirst()
                .flatMap(shorthand -> stated.isEmpty()
                        ? Optional.ofNullable(shorthand.of(value)).map(blank -> encode(shorthand.shape(), blank))
                        : Optional.of(stated.get(0).value()))
                .orElse(null);
        return shape.hasLongForm()
                ? new Entries(stated, false, brief)
                : requireNonNullElse(
                        brief, stated.isEmpty() ? Entries.NONE : stated.get(0).value());
    }

    private static List<Entry> stated(RecordShape shape, Object owner) {
        List<Entry> entries = new ArrayList<>();
        for (Setting setting : shape.settings()) {
            Object value = setting.of(owner);
            if (value != null && !isDefault(value, setting.of(shape.blank()))) {
                YamlContent content =
                        owner instanceof Example.Cell cell ? values(cell) : encode(setting.shape(), value);

                boolean isLone =
                        value instanceof List<?> items && items.size() == 1 && needsNoBrackets(setting, items.get(0));
                entries.add(new Entry(
                        setting.key(),
                        isLone ? ((YamlContent.Items) content).items().get(0) : content));
            }
        }
        return entries;
    }

    /** Compared as text too, because two names that differ in letter case are equal. */
    private static boolean isDefault(Object value, @Nullable Object fallback) {
        return value == fallback || (value.equals(fallback) && value.toString().equals(String.valueOf(fallback)));
    }

    private static YamlContent number(int value) {
        return new YamlContent.Text(String.valueOf(value), false);
    }

    /** Most things that were renamed at all were renamed once, most paths have one link, most models one vault, and most values one part. */
    private static boolean needsNoBrackets(Setting setting, Object only) {
        return List.of("vault", "parts").contains(setting.key())
                || (List.of("formerly", "via").contains(setting.key())
                        && only instanceof Name name
                        && name.isIdentifier());
    }

    /** In an example a number or a time is meant as one, and needs no quotes. */
    private static YamlContent values(Example.Cell cell) {
        return new YamlContent.Items(cell.parts().stream()
                .<YamlContent>map(
                        part -> new YamlContent.Text(part, !part.matches("true|false|-?\\d([\\d.:-]| \\d)*(?<!:)")))
                .toList());
    }
}
