package org.vaultwright.core.file;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.vaultwright.core.file.RecordShape.Setting;
import org.vaultwright.core.model.value.Point;

/** Makes one random change anywhere in a model, led by its shape, so that a new setting is covered by itself. */
final class RandomEdits {
    private static final List<String> TEXTS = List.of(
            "plain",
            "Two Words",
            "NO",
            "null",
            "007",
            "12",
            "1.10",
            "2024-01-01",
            "a: b",
            "a #b",
            "a, b",
            "[x]",
            "{{ ref('t') }}",
            "${X:-y}",
            "it's",
            "\"q\"",
            "back\\slash",
            " padded ",
            "",
            "- x",
            "*",
            "<<",
            "~",
            "é📚",
            "tab\there",
            "bell\007",
            "next\u0085line",
            "one\ntwo",
            "one\n\n  two\n",
            "\nlate",
            "many\n\n",
            "cr\r\nlf",
            "select 1\n# no comment",
            "long ".repeat(30));
    private static final List<String> TYPED =
            List.of("3", "-7", "0.25", "null", "2024-03-01", "2024-03-01 08:00:00.5", "decimal(10,2)");

    private final Random random;
    private final boolean removes;
    private int names;

    RandomEdits(long seed, boolean removes) {
        this.random = new Random(seed);
        this.removes = removes;
    }

    Object change(Object model) {
        return change(RecordShape.ofFile(model.getClass()), model);
    }

    private Object change(SettingShape shape, Object value) {
        if (shape instanceof ScalarShape scalar) {
            return scalar(scalar);
        }
        if (shape instanceof RecordShape fields) {
            return changeSetting(fields, value == null ? fields.blank() : value);
        }
        return shape instanceof SettingShape.Position
                ? new Point(random.nextInt(2000) - 1000, random.nextInt(1000))
                : changeList(shape, (List<?>) value);
    }

    private Object scalar(ScalarShape shape) {
        List<?> values = (shape.isText() ? TEXTS.stream() : Stream.concat(shape.words().stream(), TYPED.stream()))
                .flatMap(text -> shape.parse().apply(text).stream())
                .toList();
        return pick(values);
    }

    private Object changeSetting(RecordShape shape, Object owner) {
        List<Setting> stated = shape.settings().stream()
                .filter(setting -> !Objects.equals(setting.of(owner), setting.of(shape.blank())))
                .toList();
        boolean anyWillDo = stated.isEmpty() || (shape.hasLongForm() && random.nextInt(4) == 0);
        Setting chosen = pick(anyWillDo ? shape.settings() : stated);
        boolean resets =
                shape.hasLongForm() && (removes || chosen.shape() instanceof ScalarShape) && random.nextInt(6) == 0;
        return with(shape, owner, chosen, resets ? null : change(chosen.shape(), chosen.of(owner)));
    }

    private Object changeList(SettingShape shape, List<?> old) {
        List<Object> items = new ArrayList<>(old);
        SettingShape element = shape instanceof SettingShape.ByName byName
                ? byName.element()
                : ((SettingShape.Listed) shape).element();
        int at = items.isEmpty() ? 0 : random.nextInt(items.size());
        int action = items.isEmpty() ? 0 : random.nextInt(8);
        if (action == 0) {
            items.add(
                    random.nextInt(items.size() + 1),
                    renamed(shape, change(element, element instanceof RecordShape fields ? fields.blank() : null)));
        } else if (action == 1 && removes) {
            items.remove(at);
        } else if (action == 2) {
            Collections.shuffle(items, random);
        } else {
            items.set(at, action == 3 ? renamed(shape, items.get(at)) : change(element, items.get(at)));
        }
        return items;
    }

    private Object renamed(SettingShape list, Object element) {
        if (!(list instanceof SettingShape.ByName byName)) {
            return element;
        }
        Setting key = byName.element().key();
        return with(
                byName.element(),
                element,
                key,
                ((ScalarShape) key.shape())
                        .parse()
                        .apply(pick(TEXTS) + "_" + names++)
                        .orElseThrow());
    }

    private static Object with(RecordShape shape, Object owner, Setting changed, Object value) {
        Map<String, Object> values = new HashMap<>();
        Stream.concat(Stream.of(shape.key()), shape.settings().stream())
                .forEach(setting -> values.put(setting.key(), setting.of(owner)));
        values.put(changed.key(), value);
        values.values().removeIf(Objects::isNull);
        return shape.build(values);
    }

    private <T> T pick(List<T> among) {
        return among.get(random.nextInt(among.size()));
    }
}
