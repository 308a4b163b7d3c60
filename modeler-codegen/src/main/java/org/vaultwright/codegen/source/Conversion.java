package org.vaultwright.codegen.source;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.DataType;
import org.vaultwright.core.source.PlainSpelling;

/** Gives a value its declared type, or NULL where that would round, cut or guess. */
record Conversion(Dialect dialect) {
    /** Whether a cast alone does it. {@code from} is null for a type that isn't exactly one of ours. */
    static boolean isSafe(@Nullable DataType from, DataType to) {
        return to.equals(DataType.TEXT) || (from != null && to.holds(from));
    }

    String safely(String value, @Nullable DataType from, DataType to) {
        return to.equals(DataType.TEXT) ? text(value, from) : dialect.cast(value, to);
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
        return Sql.of(scientific && exact ? """
                case
                  when {plain} then {cast}
                  when {scientific} then case
                    when length(rtrim(split_part(split_part(lower({text}), 'e', 1), '.', 2), '0'))
                      - cast(split_part(lower({text}), 'e', 2) as integer) <= {scale} then {cast} end
                end
                """ : """
                case when {plain}
                  then {cast} end
                """)
                .with("plain", dialect.matches(text, plain.get()))
                .with("scientific", dialect.matches(text, PlainSpelling.SCIENTIFIC))
                .with("cast", dialect.tryCast(text, type))
                .with("text", text)
                .with("scale", type.scale())
                .toString();
    }

    static String described(DataType type) {
        return switch (type.kind()) {
            case INTEGER -> "an integer";
            case DECIMAL ->
                "a decimal of at most " + (type.precision() - type.scale()) + " digits before the point and "
                        + type.scale() + " after";
            case BOOLEAN -> "true or false";
            case DOUBLE -> "a number";
            case TEXT, DATE, TIMESTAMP -> "a " + type;
        };
    }
}
