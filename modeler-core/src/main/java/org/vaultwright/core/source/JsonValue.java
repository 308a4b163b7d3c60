package org.vaultwright.core.source;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.core.model.value.Name;

/** A value of a JSON document. Numbers stay as they are written, since a double would lose digits. */
sealed interface JsonValue {
    default boolean isNull() {
        return equals(Word.NULL);
    }

    /** {@code true}, {@code false} or {@code null}. */
    record Word(String written) implements JsonValue {
        static final JsonValue NULL = new Word("null");
    }

    record Numeral(String written) implements JsonValue {
        boolean isWhole() {
            return StringUtils.containsOnly(written, "-0123456789");
        }
    }

    record Text(String text) implements JsonValue {}

    record Items(List<JsonValue> all) implements JsonValue {}

    /** The name is the key as a model finds it, whatever its letter case. */
    record Member(String key, Name name, JsonValue value) {}

    record Members(List<Member> all) implements JsonValue {
        /** Empty if it has no such key. */
        Optional<JsonValue> find(Name name) {
            JsonValue found = null;
            for (Member member : all) {
                if (member.name().equals(name)) {
                    if (found != null) {
                        throw twice(name);
                    }
                    found = member.value();
                }
            }
            return Optional.ofNullable(found);
        }

        JsonValue get(String key) {
            return find(Name.of(key)).orElse(Word.NULL);
        }

        Members with(Name name, JsonValue value) {
            return new Members(all.stream()
                    .map(member -> member.name().equals(name) ? new Member(member.key(), name, value) : member)
                    .toList());
        }

        static UnfitJson twice(Name key) {
            return new UnfitJson("SO011", "has the key " + key + " twice in the object", "Keep one.");
        }
    }

    /** Without spaces, so that a new indentation is no new value. With {@code sorted}, neither is a new order of keys. */
    default String toJson(boolean sorted) {
        if (this instanceof Members members) {
            Stream<Member> ordered =
                    sorted ? members.all().stream().sorted(comparing(Member::key)) : members.all().stream();
            return ordered.map(member ->
                            quoted(member.key()) + ":" + member.value().toJson(sorted))
                    .collect(joining(",", "{", "}"));
        } else if (this instanceof Items items) {
            return items.all().stream().map(item -> item.toJson(sorted)).collect(joining(",", "[", "]"));
        } else if (this instanceof Text text) {
            return quoted(text.text());
        }
        return this instanceof Numeral number ? number.written() : ((Word) this).written();
    }

    private static String quoted(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }
}
