package org.vaultwright.codegen.source;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.SpellingRules;
import org.vaultwright.core.plan.StoredType;
import org.vaultwright.core.source.PlainSpelling;

/** Gives a value its declared type, or NULL where that would round, cut or guess. */
record TypeConversion(Dialect dialect) {
    /** Up to here, a double holds every whole number. */
    private static final String LARGEST_EXACT_DOUBLE = "9007199254740992";

    private static final String LONG_WHOLE_NUMBER = "[+-]?0*[1-9]\\d{14,}[1-9]0*(\\.0*)?";

    /**
     * How a stored value gets its type.
     *
     * @param evidence a text that is NULL unless the value may be unfit; empty if every value fits
     * @param value gives the typed value from the name of the column that holds that text
     * @param complaint what a message says after an unfit value
     */
    record Typing(Optional<String> evidence, UnaryOperator<String> value, String complaint) {}

    /** {@code from} is null for a type that has no counterpart among ours. */
    Typing typing(String value, @Nullable StoredType from, TypedColumn to, SpellingRules rules, String advice) {
        DataType type = to.type();
        DataType exact = from == null || from.fit() == StoredType.Fit.LOOSE ? null : from.type();
        if (type.equals(DataType.TEXT)) {
            return asText(value, from, rules.makesKey(to.name()), advice);
        }
        if (exact == null || !type.holds(exact)) {
            String text = inFull(value, from);
            // The usual spelling of an infinite date is NULL, which would pass for no value.
            String evidence = exact != null && exact.isTime()
                    ? "case when " + dialect.isBeyondOtherEngines(value, exact).orElseThrow() + " then "
                            + text(value, null) + " else " + text + " end"
                    : text;
            return new Typing(
                    Optional.of(evidence), name -> fromText("trim(" + name + ")", type, true), isNot(type, advice));
        }
        boolean isReal =
                requireNonNull(from).fit() == StoredType.Fit.SINGLE_PRECISION && !rules.keepsOldSpelling(to.name());
        String typed = isReal
                ? dialect.cast(dialect.cast(value, DataType.TEXT), type)
                : exact.equals(type) ? value : dialect.cast(value, type);
        return unless(dialect.isBeyondOtherEngines(value, exact), value, typed, isNot(type, advice));
    }

    private Typing asText(String value, @Nullable StoredType from, boolean isKey, String advice) {
        DataType exact = from == null || from.fit() == StoredType.Fit.LOOSE ? null : from.type();
        String text = DataType.TEXT.equals(exact) ? value : text(value, exact);
        if (isKey
                && from != null
                && (from.type().equals(DataType.DOUBLE)
                        || (exact == null && from.type().kind() == DataType.Kind.DECIMAL))) {
            String plain = "case when %1$s like '%%.%%' then %2$s else %1$s end"
                    .formatted(text, dialect.withoutTrailingZeros(text));
            return unless(Optional.of(isNoExactNumber(text)), text, plain, isNoKey(advice));
        }
        return exact == null || exact.equals(DataType.TEXT)
                ? unless(dialect.isBeyondOtherEngines(text, DataType.TEXT), text, text, holdsNul(advice))
                : unless(dialect.isBeyondOtherEngines(value, exact), value, text, isNot(exact, advice));
    }

    private Typing unless(Optional<String> isUnfit, String value, String typed, String complaint) {
        return new Typing(
                isUnfit.map(condition -> "case when " + condition + " then " + text(value, null) + " end"),
                name -> isUnfit.isEmpty() ? typed : "case when " + name + " is null then " + typed + " end",
                complaint);
    }

    /** A stored value as a text with all its digits. */
    String inFull(String value, @Nullable StoredType from) {
        if (from != null && from.fit() == StoredType.Fit.LOOSE && from.type().equals(DataType.TIMESTAMP)) {
            return dialect.timestampInFull(value);
        }
        return text(value, from == null || from.fit() == StoredType.Fit.LOOSE ? null : from.type());
    }

    /** Takes the text of a stored number. With an exponent, its last digits may have been lost. */
    String isNoExactNumber(String text) {
        return "not " + dialect.matches(text, "-?[0-9.]+");
    }

    String text(String value, @Nullable DataType from) {
        if (from == null || from.equals(DataType.TEXT)) {
            return dialect.cast(value, DataType.TEXT);
        }
        return from.equals(DataType.DOUBLE) ? dialect.doubleInFull(value) : dialect.asText(value, from);
    }

    /** @param scientific whether a number may have an exponent */
    String fromText(String text, DataType type, boolean scientific) {
        Optional<String> plain = PlainSpelling.of(type);
        if (plain.isEmpty()) {
            return Sql.of("""
                    case
                      when lower(trim({text})) in ('true', 't', 'yes', 'y', '1') then true
                      when lower(trim({text})) in ('false', 'f', 'no', 'n', '0') then false
                    end
                    """).with("text", text).toString();
        }
        boolean exact = type.kind() == DataType.Kind.INTEGER || type.kind() == DataType.Kind.DECIMAL;
        String cast = type.equals(DataType.DOUBLE) ? doubleUnlessRounded(text) : dialect.tryCast(text, type);
        return Sql.of(scientific && exact ? """
                case
                  when {plain} then {cast}
                  when {scientific} then case
                    when length({fraction})
                      - cast(split_part(lower({text}), 'e', 2) as integer) <= {scale} then {cast} end
                end
                """ : """
                case when {plain}
                  then {cast} end
                """)
                .with("plain", dialect.matches(text, plain.get()))
                .with("scientific", dialect.matches(text, PlainSpelling.SCIENTIFIC))
                .with("cast", cast)
                .with("fraction", dialect.trimEnd("split_part(split_part(lower(" + text + "), 'e', 1), '.', 2)", '0'))
                .with("text", text)
                .with("scale", type.scale())
                .toString();
    }

    /** A fraction is never exact in a double, but a long whole number is mostly an id, whose last digits count. */
    private String doubleUnlessRounded(String text) {
        return "case when length(%1$s) > 15 and %2$s and abs(%3$s) >= %4$s then null\n  else %3$s end"
                .formatted(
                        text,
                        dialect.matches(text, LONG_WHOLE_NUMBER),
                        dialect.tryCast(text, DataType.DOUBLE),
                        LARGEST_EXACT_DOUBLE);
    }

    static String isNot(DataType type, String advice) {
        String described = switch (type.kind()) {
            case INTEGER -> "an integer";
            case DECIMAL ->
                "a decimal of at most " + (type.precision() - type.scale()) + " digits before the point and "
                        + type.scale() + " after";
            case BOOLEAN -> "true or false";
            case DOUBLE -> "a number that a double holds";
            case TEXT -> "a text";
            case DATE -> "a date of the years 1 to 9999";
            case TIMESTAMP -> "a timestamp of the years 1 to 9999, in whole microseconds";
        };
        return "which is not " + described + ": " + advice;
    }

    static String holdsNul(String advice) {
        return "which holds a NUL character: " + advice;
    }

    static String isNoKey(String advice) {
        return "which is no exact number, and so no key: " + advice;
    }
}
