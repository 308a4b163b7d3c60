package org.vaultwright.core.imports.hop;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.edit.NewNames;
import org.vaultwright.core.model.value.Name;

/** An element of Hop's XML or a value of its JSON. It knows what was read of it, so that the rest can be listed. */
final class HopNode {
    /** The tag of each value in a JSON array. */
    static final String ITEM = "[]";

    private final String tag;
    private final List<HopNode> children = new ArrayList<>();
    private final StringBuilder content = new StringBuilder();
    private boolean read;

    HopNode(String tag) {
        this.tag = tag;
    }

    HopNode add(String childTag) {
        HopNode child = new HopNode(childTag);
        children.add(child);
        return child;
    }

    void append(CharSequence text) {
        content.append(text);
    }

    String tag() {
        return tag;
    }

    List<HopNode> children() {
        return children;
    }

    List<HopNode> all(String childTag) {
        return children.stream().filter(child -> child.tag.equals(childTag)).toList();
    }

    /** An empty node where there is none. */
    HopNode child(String childTag) {
        return children.stream()
                .filter(child -> child.tag.equals(childTag))
                .findFirst()
                .orElseGet(() -> new HopNode(childTag));
    }

    /** The items of a list that an element wraps. */
    List<HopNode> items(String listTag) {
        return child(listTag).children;
    }

    /** Its text, which doesn't count as read. */
    String peek() {
        return content.toString().strip();
    }

    String text() {
        read = true;
        return peek();
    }

    String text(String childTag) {
        return child(childTag).text();
    }

    String text(String childTag, String fallback) {
        return text(childTag).isEmpty() ? fallback : text(childTag);
    }

    /** With its blanks, for a delimiter. */
    String verbatim(String childTag) {
        skip(childTag);
        return child(childTag).content.toString();
    }

    /** A text that names a table or a column. */
    @Nullable
    Name name(String childTag) {
        return text(childTag).isEmpty() ? null : identifier(text(childTag));
    }

    boolean flag(String childTag, boolean fallback) {
        return text(childTag).isEmpty()
                ? fallback
                : List.of("y", "true").contains(text(childTag).toLowerCase(Locale.ROOT));
    }

    /** A setting counts as read if it has one of the values that mean what Vaultwright does anyway. */
    void expect(String childTag, String... values) {
        if (Stream.of(values).anyMatch(child(childTag).peek()::equalsIgnoreCase)) {
            skip(childTag);
        }
    }

    /** For what says nothing of the model, or is said by something else. */
    void skip(String... childTags) {
        Stream.of(childTags).flatMap(each -> all(each).stream()).forEach(HopNode::skipAll);
    }

    void skipAll() {
        read = true;
        children.forEach(HopNode::skipAll);
    }

    /** Lists by name what hasn't been read. Values stay out, since one may be a secret. */
    void listUnread(Consumer<String> remark) {
        List<String> unread = children.stream()
                .flatMap(child -> child.unread(""))
                .map(path -> path.replace("/" + ITEM, ""))
                .distinct()
                .toList();
        if (!unread.isEmpty()) {
            remark.accept("Not carried over: " + String.join(", ", unread) + ".");
        }
        skipAll();
    }

    private Stream<String> unread(String path) {
        return Stream.concat(
                read || peek().isEmpty() ? Stream.empty() : Stream.of(path + tag),
                children.stream().flatMap(child -> child.unread(path + tag + "/")));
    }

    static Name identifier(String text) {
        return NewNames.identifier(Name.of(text));
    }
}
