package org.vaultwright.app.designer.inspector.form;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.OpenEnd;
import org.vaultwright.core.model.value.Periods;

/** How a value is shown as text and read back. Reading throws {@link RefusedEdit}, which says what to type instead. */
public record ValueSyntax<T>(Function<T, String> spelling, Function<String, T> reading) {
    public static final ValueSyntax<String> TEXT = new ValueSyntax<>(text -> text, String::strip);

    /** For text in which a space counts, such as SQL that is still being typed. */
    public static final ValueSyntax<String> VERBATIM = new ValueSyntax<>(text -> text, text -> text);

    public static final ValueSyntax<Name> NAME = parsed(
            text -> Optional.of(text).filter(not(String::isEmpty)).map(Name::of), "This can't be empty. Type a name.");
    public static final ValueSyntax<DataType> TYPE =
            parsed(DataType::parse, "Choose text, integer, decimal, decimal(p,s), double, boolean, date or timestamp.");
    public static final ValueSyntax<Moment> MOMENT =
            parsed(Moment::parse, "Type a date as 2024-03-01, or a time as 2024-03-01 08:00.");
    public static final ValueSyntax<LocalDate> DATE = parsed(
            text -> Moment.parse(text)
                    .map(moment -> moment.time().toLocalDate())
                    .filter(day -> day.toString().equals(text)),
            "Type a date as 2024-03-01.");
    public static final ValueSyntax<OpenEnd> OPEN_END =
            parsed(OpenEnd::parse, "Type a time as 9999-12-31 23:59:59, or null.");
    public static final ValueSyntax<Integer> COUNT =
            parsed(text -> matching(text, "\\d{1,9}").map(Integer::valueOf), "Type a whole number, from 0 up.");
    public static final ValueSyntax<Periods> PERIODS = parsed(Periods::parse, "Type a whole number, or all.");
    public static final ValueSyntax<Double> SHARE = parsed(
            text -> matching(text, "0?\\.\\d+|0|1(\\.0*)?").map(Double::valueOf),
            "Type a share from 0 to 1, such as 0.5.");

    static <T> ValueSyntax<T> oneOf(List<T> options, Function<T, String> words) {
        return new ValueSyntax<>(
                words,
                text -> options.stream()
                        .filter(option -> words.apply(option).equals(text))
                        .findFirst()
                        .orElseThrow(() -> new RefusedEdit(
                                "Choose one of " + options.stream().map(words).collect(joining(", ")) + ".")));
    }

    private static <T> ValueSyntax<T> parsed(Function<String, Optional<T>> parser, String advice) {
        return new ValueSyntax<>(
                Object::toString, text -> parser.apply(text.strip()).orElseThrow(() -> new RefusedEdit(advice)));
    }

    private static Optional<String> matching(String text, String pattern) {
        return Optional.of(text).filter(each -> each.matches(pattern));
    }

    /** No text means no value. */
    public ValueSyntax<Optional<T>> optional() {
        return new ValueSyntax<>(
                value -> value.map(spelling).orElse(""),
                text -> text.isBlank() ? Optional.empty() : Optional.of(reading.apply(text)));
    }

    /** No text means the default, and the default is shown as no text. */
    public ValueSyntax<T> orElse(T fallback) {
        return new ValueSyntax<>(
                value -> spelling.apply(value).equals(spelling.apply(fallback)) ? "" : spelling.apply(value),
                text -> text.isEmpty() ? fallback : reading.apply(text));
    }
}
