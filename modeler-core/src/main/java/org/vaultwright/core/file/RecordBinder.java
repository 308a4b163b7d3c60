package org.vaultwright.core.file;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.core.file.RecordShape.Setting;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.NearestName;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Point;

/** Turns nodes into the model's records, and goes on after a fault so that all are reported at once. */
final class RecordBinder {
    static final String FORMAT_KEY = "format";
    static final int FORMAT = 1;

    private static final int QUOTED_LENGTH = 60;

    private final YamlTree tree;
    private final List<Finding> findings;

    RecordBinder(YamlTree tree, List<Finding> findings) {
        this.tree = tree;
        this.findings = findings;
    }

    Object file(RecordShape shape, Place top) throws FileFault.Fatal {
        String firstLine = "'" + FORMAT_KEY + ": " + FORMAT + "'";
        if (!(tree.root() instanceof YamlNode.Pairs root)) {
            throw FileFault.FORMAT.fatal(
                    0,
                    (tree.root().isNull() ? "The file is empty." : "The file holds no settings.")
                            + " It must start with the line " + firstLine + ".");
        }
        Optional<YamlNode.Pair> format = root.merged().stream()
                .filter(pair -> pair.key().text().equals(FORMAT_KEY))
                .findFirst();
        if (format.isPresent()) {
            vetFormat(format.get().value().resolved(), firstLine);
        } else {
            report(
                    FileFault.FORMAT,
                    top,
                    root,
                    "The file doesn't state its format. Start it with the line " + firstLine + ".");
        }
        return settings(
                shape,
                distinct(root, top, false).stream()
                        .filter(pair -> !pair.key().text().equals(FORMAT_KEY))
                        .toList(),
                top,
                new HashMap<>());
    }

    private static void vetFormat(YamlNode node, String firstLine) throws FileFault.Fatal {
        String number = node instanceof YamlNode.Scalar scalar ? scalar.text().strip() : "";
        if (!number.matches("[1-9]\\d{0,8}")) {
            throw FileFault.FORMAT.fatal(node.start(), "The format must be a whole number. Write " + firstLine + ".");
        }
        if (Integer.parseInt(number) > FORMAT) {
            throw FileFault.FORMAT.fatal(
                    node.start(),
                    "The file has format " + number + ", and this version of Vaultwright reads format " + FORMAT
                            + ". Install a newer version.");
        }
    }

    /** Empty where the node is at fault. */
    private Optional<?> value(SettingShape shape, YamlNode written, Place place) {
        YamlNode node = written.resolved();
        if (shape instanceof ScalarShape scalar) {
            return scalar(scalar, node, place);
        }
        if (shape instanceof SettingShape.Listed listed) {
            return list(listed.element(), node, place);
        }
        if (shape instanceof SettingShape.ByName byName) {
            return byName(byName.element(), node, place);
        }
        return shape instanceof RecordShape fields ? object(fields, node, place, new HashMap<>()) : point(node, place);
    }

    private Optional<?> scalar(ScalarShape shape, YamlNode node, Place place) {
        if (!(node instanceof YamlNode.Scalar scalar)) {
            return wrongShape(
                    node,
                    place,
                    shape.expected()
                            + (shape.isText() ? " (in quotes, if it holds ': ' or starts with a bracket)" : ""));
        }
        Optional<?> value = shape.parse().apply(scalar.text());
        if (value.isEmpty()) {
            Finding finding = FileFault.WRONG_VALUE.at(
                    place,
                    lineOf(node),
                    subject(place) + " must be " + shape.expected() + ", not " + quoted(scalar.text()) + ".");
            findings.add(
                    near(scalar.text(), shape.words()).map(finding::suggesting).orElse(finding));
        }
        return value;
    }

    private Optional<?> list(SettingShape element, YamlNode node, Place place) {
        List<YamlNode> items;
        if (node instanceof YamlNode.Sequence sequence) {
            items = sequence.items();
        } else if (node instanceof YamlNode.Scalar lone && isOneItem(lone.text(), place)) {
            items = List.of(lone);
        } else {
            return wrongShape(node, place, "a list, written [a, b] or with '- ' before each item");
        }
        List<Object> values = new ArrayList<>();
        for (int index = 0; index < items.size(); index++) {
            YamlNode item = items.get(index);
            if (item.start() == item.end()) {
                report(
                        FileFault.WRONG_SHAPE,
                        place.at(index),
                        item,
                        subject(place.at(index)) + " is empty. Fill it in or remove its dash.");
            } else {
                value(element, item, place.at(index)).ifPresent(values::add);
            }
        }
        return Optional.of(List.copyOf(values));
    }

    private Optional<?> byName(RecordShape element, YamlNode node, Place place) {
        List<YamlNode.Pair> pairs;
        List<YamlNode> names = (node instanceof YamlNode.Sequence sequence ? sequence.items() : List.of(node))
                .stream().map(YamlNode::resolved).toList();
        if (node instanceof YamlNode.Pairs mapping) {
            pairs = distinct(mapping, place, true);
        } else if (names.isEmpty()
                || (node instanceof YamlNode.Sequence
                        && element.hasLongForm()
                        && names.stream().allMatch(YamlNode.Scalar.class::isInstance))) {
            YamlNode nothing = new YamlNode.Scalar(node.start(), node.start(), "", YamlNode.Style.PLAIN);
            pairs = withoutRepeats(
                    names.stream()
                            .map(name -> new YamlNode.Pair((YamlNode.Scalar) name, nothing))
                            .toList(),
                    place,
                    true);
        } else {
            return wrongShape(node, place, "a mapping, with 'name: ...' for each entry and no dashes");
        }
        List<Object> values = new ArrayList<>();
        for (YamlNode.Pair pair : pairs) {
            Map<String, Object> known = new HashMap<>();
            Place entry = place.at(pair.key().text());
            value(element.key().shape(), pair.key(), entry)
                    .ifPresent(key -> known.put(element.key().key(), key));
            object(element, pair.value().resolved(), entry, known).ifPresent(values::add);
        }
        return Optional.of(List.copyOf(values));
    }

    private Optional<?> object(RecordShape shape, YamlNode node, Place place, Map<String, Object> values) {
        if (shape.hasLongForm() && (node instanceof YamlNode.Pairs || (node.isNull() && !values.isEmpty()))) {
            return Optional.of(settings(
                    shape,
                    node instanceof YamlNode.Pairs pairs ? distinct(pairs, place, false) : List.of(),
                    place,
                    values));
        }
        List<Setting> shorthands = shape.shorthands();
        if (shorthands.isEmpty()) {
            return wrongShape(
                    node,
                    place,
                    "a mapping of settings (" + String.join(", ", keysOf(shape)) + "), each as 'key: value'");
        }
        Setting shorthand = shorthands.stream()
                .filter(each -> (each.shape() instanceof SettingShape.ByName) == (node instanceof YamlNode.Pairs))
                .findFirst()
                .orElse(shorthands.get(0));
        if (!(node.isNull() && shorthand.shape() instanceof SettingShape.Listed)) {
            value(shorthand.shape(), node, place).ifPresent(value -> values.put(shorthand.key(), value));
        }
        return Optional.of(shape.build(values));
    }

    private Object settings(RecordShape shape, List<YamlNode.Pair> pairs, Place place, Map<String, Object> values) {
        for (YamlNode.Pair pair : pairs) {
            Place here = place.at(pair.key().text());
            Optional<Setting> meant = setting(shape, pair.key().text()).or(() -> unknown(shape, pair.key(), here));
            // Null means not set, except for the one setting to which it is a value.
            meant.filter(setting ->
                            !pair.value().resolved().isNull() || setting.shape().equals(ScalarShape.OPEN_END))
                    .ifPresent(setting -> value(setting.shape(), pair.value(), here)
                            .ifPresent(value -> values.put(setting.key(), value)));
        }
        return shape.build(values);
    }

    /** Reports the key, and returns the setting that it is a slip for, whose faults are then reported as well. */
    private Optional<Setting> unknown(RecordShape shape, YamlNode.Scalar key, Place place) {
        List<String> known = new ArrayList<>(keysOf(shape));
        if (place.keys().size() == 1) {
            known.add(FORMAT_KEY);
        }
        String start = "Unknown key " + quoted(key.text()) + ". ";
        Optional<String> meant = near(key.text(), known);
        if (meant.isPresent()) {
            findings.add(FileFault.UNKNOWN_KEY
                    .at(place, lineOf(key), start + "Did you mean '" + meant.get() + "'?")
                    .suggesting(meant.get()));
        } else {
            String nearest = NearestName.among(StringUtils.left(key.text(), QUOTED_LENGTH), known, each -> each)
                    .orElseThrow();
            known.remove(nearest);
            report(
                    FileFault.UNKNOWN_KEY,
                    place,
                    key,
                    start + "The nearest known key is '" + nearest + "'"
                            + (known.isEmpty() ? "." : "; the others here are " + String.join(", ", known) + "."));
        }
        return meant.flatMap(name -> setting(shape, name));
    }

    private Optional<?> point(YamlNode node, Place place) {
        List<YamlNode> items = node instanceof YamlNode.Sequence sequence ? sequence.items() : List.of();
        List<Integer> numbers = items.stream()
                .flatMap(item -> item.resolved() instanceof YamlNode.Scalar scalar
                        ? ScalarShape.INTEGER.parse().apply(scalar.text()).stream()
                        : Stream.empty())
                .map(Integer.class::cast)
                .toList();
        return items.size() == 2 && numbers.size() == 2
                ? Optional.of(new Point(numbers.get(0), numbers.get(1)))
                : wrongShape(node, place, "two whole numbers, such as [320, 180]");
    }

    private List<YamlNode.Pair> distinct(YamlNode.Pairs mapping, Place place, boolean areNames) {
        List<YamlNode.Pair> whole = new ArrayList<>();
        for (YamlNode.Pair pair : mapping.merged()) {
            if (tree.lines().text().startsWith(":", tree.nextToken(pair.key().end()))) {
                whole.add(pair);
            } else {
                // It isn't quoted in the message: it may be the second half of a password.
                report(
                        FileFault.NOT_YAML,
                        place,
                        pair.key(),
                        "The text at column "
                                + (tree.lines().columnAt(pair.key().start()) + 1)
                                + " isn't of the form 'key: value'. Inside { }, a colon needs a space after it, and a value with a comma needs quotes.");
            }
        }
        return withoutRepeats(whole, place, areNames);
    }

    private List<YamlNode.Pair> withoutRepeats(List<YamlNode.Pair> pairs, Place place, boolean areNames) {
        Map<String, YamlNode.Pair> first = new LinkedHashMap<>();
        for (YamlNode.Pair pair : pairs) {
            String key = pair.key().text();
            YamlNode.Pair earlier = first.putIfAbsent(areNames ? Name.of(key).folded() : key, pair);
            if (earlier != null) {
                String spelling = earlier.key().text().equals(key)
                        ? ""
                        : " as " + quoted(earlier.key().text()) + ", and letter case doesn't tell names apart";
                report(
                        FileFault.REPEATED_KEY,
                        place.at(key),
                        pair.key(),
                        "Repeated key " + quoted(key) + ": it is on line " + lineOf(earlier.key()) + " already"
                                + spelling + ". Remove or rename one.");
            }
        }
        return List.copyOf(first.values());
    }

    /** The value isn't quoted: it may be a connection string with its password. */
    private Optional<?> wrongShape(YamlNode node, Place place, String expected) {
        report(FileFault.WRONG_SHAPE, place, node, subject(place) + " must be " + expected + ".");
        return Optional.empty();
    }

    private void report(FileFault fault, Place place, YamlNode node, String message) {
        findings.add(fault.at(place, lineOf(node), message));
    }

    private int lineOf(YamlNode node) {
        return tree.lines().numberAt(node.start());
    }

    private static Optional<Setting> setting(RecordShape shape, String key) {
        return shape.settings().stream()
                .filter(setting -> setting.key().equals(key))
                .findFirst();
    }

    private static List<String> keysOf(RecordShape shape) {
        return shape.settings().stream().map(Setting::key).toList();
    }

    private static Optional<String> near(String typed, List<String> known) {
        return NearestName.to(Name.of(typed), known.stream().map(Name::of).toList())
                .map(Name::text);
    }

    private static String subject(Place place) {
        List<String> keys = place.keys();
        String last = keys.get(keys.size() - 1);
        return keys.size() > 1 && last.matches("\\d{1,9}")
                ? "Item " + (Integer.parseInt(last) + 1) + " of " + quoted(keys.get(keys.size() - 2))
                : quoted(last);
    }

    private static String quoted(String text) {
        return "'" + StringUtils.abbreviate(text.replace('\n', ' '), QUOTED_LENGTH) + "'";
    }

    /** A comma is taken for a list without its brackets, but in an example's value and a vault's path. */
    private static boolean isOneItem(String text, Place place) {
        return place.keys().get(0).equals("examples")
                || !text.contains(place.keys().equals(List.of("vault")) ? Layer.VAULT.extension() + "," : ",");
    }
}
