package org.vaultwright.core.finding;

import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Name;

/**
 * Something wrong, or probably wrong, with a project. The message says what, and what to do.
 *
 * @param code its entry in {@code docs/checks.md}
 * @param line from 1; 0 until the place has been looked up in the file's text
 * @param suggestion a value that, written at the place, would probably mend it
 */
public record Finding(
        Severity severity,
        String code,
        Place place,
        int line,
        String message,
        @Nullable String suggestion) {
    public enum Severity {
        ERROR,
        WARNING
    }

    @SuppressWarnings("AnnotateFormatMethod")
    public static Finding error(String code, Place place, String message, @Nullable Object... values) {
        return new Finding(Severity.ERROR, code, place, 0, String.format(Locale.ROOT, message, values), null);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    public static Finding warning(String code, Place place, String message, @Nullable Object... values) {
        return new Finding(Severity.WARNING, code, place, 0, String.format(Locale.ROOT, message, values), null);
    }

    public boolean isError() {
        return severity == Severity.ERROR;
    }

    public Finding atLine(int number) {
        return new Finding(severity, code, place, number, message, suggestion);
    }

    public Finding suggesting(String value) {
        return new Finding(severity, code, place, line, message, value);
    }

    /** Suggests the known name that the typed one is a slip for, if there is one. */
    public Finding suggestingNearest(Name typed, Collection<Name> known) {
        return NearestName.to(typed, known).map(near -> suggesting(near.text())).orElse(this);
    }
}
