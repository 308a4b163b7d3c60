package org.vaultwright.core.file;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.file.YamlContent.Entries;
import org.vaultwright.core.file.YamlContent.Entry;
import org.vaultwright.core.file.YamlContent.Items;
import org.vaultwright.core.file.YamlContent.Text;
import org.vaultwright.core.finding.NearestName;
import org.vaultwright.core.model.value.Name;

/** Writes a finding's suggestion at its place. Where the place has a key and values, the one most like it gives way. */
final class SuggestionWriter {
    private final String value;

    SuggestionWriter(String value) {
        this.value = value;
    }

    /** For a file that has no model: the text itself is changed. */
    String in(YamlTree tree, List<String> keys) {
        YamlTree.Spot spot = tree.nearest(keys);
        List<YamlNode.Scalar> scalars = Stream.of(spot.value(), spot.key())
                .filter(YamlNode.Scalar.class::isInstance)
                .map(YamlNode.Scalar.class::cast)
                .toList();
        return NearestName.among(value, scalars, YamlNode.Scalar::text)
                .map(old -> tree.lines().between(0, old.start())
                        + (old.start() == old.end() ? " " : "")
                        + YamlQuoting.oneLine(new Text(value, false), true)
                        + tree.lines().text().substring(old.end()))
                .orElse(tree.lines().text());
    }

    /** Goes by content, where a shorthand or a default hides no step of the way. */
    YamlContent in(@Nullable YamlContent content, List<String> keys) {
        if (keys.isEmpty()) {
            return content instanceof Entries object && !object.areNames()
                    ? likest(object)
                            .map(entry -> in(object, List.of(entry.key())))
                            .orElse(text())
                    : text();
        }
        String key = keys.get(0);
        List<String> rest = keys.subList(1, keys.size());
        if (key.matches("\\d{1,9}") && !(content instanceof Entries entries && entries.areNames())) {
            List<YamlContent> items = new ArrayList<>(
                    content != null && content.shortest() instanceof Items list ? list.items() : List.of());
            int at = Integer.parseInt(key);
            if (at < items.size()) {
                items.set(at, in(items.get(at), rest));
            } else {
                items.add(in(Entries.NONE, rest));
            }
            return new Items(items);
        }
        Entries owner = content instanceof Entries entries ? entries : Entries.NONE;
        List<Entry> entries = new ArrayList<>(owner.entries());
        int at = entries.stream().map(entry -> Name.of(entry.key())).toList().indexOf(Name.of(key));
        if (at < 0) {
            entries.add(new Entry(key, in(Entries.NONE, rest)));
        } else {
            Entry old = entries.get(at);
            entries.set(
                    at,
                    owner.areNames() && rest.isEmpty() && meansTheName(old)
                            ? new Entry(value, old.value())
                            : new Entry(old.key(), in(old.value(), rest)));
        }
        return new Entries(entries, owner.areNames(), null);
    }

    private boolean meansTheName(Entry entry) {
        Optional<YamlContent> inner =
                entry.value() instanceof Entries object ? likest(object).map(Entry::value) : Optional.of(entry.value());
        return !(inner.orElse(Entries.NONE) instanceof Text text)
                || text.text().equals(value)
                || NearestName.among(value, List.of(text.text(), entry.key()), each -> each)
                        .orElseThrow()
                        .equals(entry.key());
    }

    private Optional<Entry> likest(Entries object) {
        return NearestName.among(
                value,
                object.entries().stream()
                        .filter(entry -> entry.value() instanceof Text)
                        .toList(),
                entry -> ((Text) entry.value()).text());
    }

    private YamlContent text() {
        return new Text(value, true);
    }
}
