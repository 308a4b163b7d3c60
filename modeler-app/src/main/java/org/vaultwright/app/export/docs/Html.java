package org.vaultwright.app.export.docs;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** Markup. Whatever else is put into it is escaped, so that users' text stays text. */
record Html(String markup) {
    static final Html NONE = new Html("");

    /** Each {@code %s} takes a value; attributes must be in double quotes. */
    static Html of(String pattern, Object... values) {
        return new Html(String.format(
                Locale.ROOT,
                pattern,
                Stream.of(values)
                        .map(value -> value instanceof Html html
                                ? html.markup
                                : StringEscapeUtils.escapeXml10(value.toString()))
                        .toArray()));
    }

    static Html all(Stream<Html> parts) {
        return new Html(parts.map(Html::markup).collect(joining("\n")));
    }

    /** Nothing, if there is nothing to put in. */
    static Html unlessEmpty(String pattern, Object value) {
        return (value instanceof Html html ? html.markup : value.toString()).isBlank() ? NONE : of(pattern, value);
    }
}
