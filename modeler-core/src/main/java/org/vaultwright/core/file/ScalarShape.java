package org.vaultwright.core.file;

import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.core.model.Personal;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.OpenEnd;
import org.vaultwright.core.model.value.Periods;

/**
 * A value that is one piece of text.
 *
 * @param expected what a message asks for
 * @param isText whether any text will do, so that one which looks like a number or a date gets quotes
 * @param words the values that a slip is compared with
 */
record ScalarShape(String expected, boolean isText, List<String> words, Function<String, Optional<?>> parse)
        implements SettingShape {
    private static final String TIME = "a date or a time, such as 2024-03-01 or 2024-03-01 08:00:00";
    private static final Map<String, Boolean> TRUTHS =
            Map.of("true", true, "yes", true, "on", true, "false", false, "no", false, "off", false);

    static final ScalarShape INTEGER = number("a whole number", "[+-]?\\d{1,9}", Integer::valueOf);
    static final ScalarShape OPEN_END = typed(
            "null, or " + TIME,
            text -> text.isEmpty() || text.equals("~") ? Optional.of(OpenEnd.NULL) : OpenEnd.parse(text));
    static final ScalarShape PERSON = typed(
            "true, false or the name of a hub",
            text -> Optional.of(Optional.ofNullable(TRUTHS.get(letters(text)))
                            .map(isTrue -> isTrue ? Personal.Subject.PARENT : Personal.Subject.NOBODY)
                            .orElseGet(() -> new Personal.Subject(Name.of(text))))
                    // It is written without quotes, and would come back as no mark at all.
                    .filter(subject -> !text.equalsIgnoreCase("null")));
    private static final ScalarShape BOOLEAN = new ScalarShape(
            "true or false", false, List.of("true", "false"), text -> Optional.ofNullable(TRUTHS.get(letters(text))));

    private static final ScalarShape PERIODS = typed("a whole number, or all", Periods::parse);

    private static final Map<Class<?>, ScalarShape> BY_TYPE = Map.of(
            String.class,
            new ScalarShape("text", true, List.of(), Optional::of),
            Name.class,
            new ScalarShape("a name", true, List.of(), text -> Optional.of(Name.of(text))),
            boolean.class,
            BOOLEAN,
            int.class,
            INTEGER,
            Integer.class,
            INTEGER,
            double.class,
            number("a number, such as 0.5", "[+-]?(\\d{1,18}(\\.\\d*)?|\\.\\d+)([eE][+-]?\\d{1,2})?", Double::valueOf),
            Moment.class,
            typed(TIME, Moment::parse),
            OpenEnd.class,
            OPEN_END,
            LocalDate.class,
            typed(
                    "a date, such as 2024-03-01",
                    text -> Moment.parse(text)
                            .map(Moment::time)
                            .filter(time -> time.toLocalTime().equals(LocalTime.MIDNIGHT))
                            .map(LocalDate::from)),
            DataType.class,
            new ScalarShape(
                    "a type: text, integer, decimal, \"decimal(p,s)\" of up to " + DataType.MAX_PRECISION
                            + " digits, double, boolean, date or timestamp",
                    false,
                    DataType.PLAIN.stream().map(DataType::toString).toList(),
                    DataType::parse));

    static Optional<ScalarShape> of(Class<?> type) {
        if (type == Personal.Subject.class) {
            return Optional.of(PERSON);
        }
        if (!type.isEnum()) {
            return Optional.ofNullable(type == Periods.class ? PERIODS : BY_TYPE.get(type));
        }
        List<Object> constants = List.of(type.getEnumConstants());
        List<String> words = constants.stream().map(ScalarShape::spell).toList();
        return Optional.of(new ScalarShape(
                "one of " + String.join(", ", words),
                false,
                words,
                text -> constants.stream()
                        .filter(constant -> letters(spell(constant)).equals(letters(text)))
                        .findFirst()));
    }

    static String spell(Object value) {
        return value instanceof Enum<?> constant ? EnumSpelling.of(constant) : value.toString();
    }

    private static ScalarShape typed(String expected, Function<String, Optional<?>> parse) {
        return new ScalarShape(expected, false, List.of(), parse);
    }

    private static ScalarShape number(String expected, String pattern, Function<String, Number> value) {
        Pattern digits = Pattern.compile(pattern);
        return typed(
                expected,
                text -> Optional.of(text.strip())
                        .filter(digits.asMatchPredicate())
                        .map(value));
    }

    /** So that {@code SHA-256} and {@code multi_active} are understood. */
    private static String letters(String word) {
        return StringUtils.replaceChars(word.toLowerCase(Locale.ROOT), "-_ ", "");
    }
}
