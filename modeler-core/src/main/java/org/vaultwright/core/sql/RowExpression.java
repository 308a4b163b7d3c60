package org.vaultwright.core.sql;

import java.util.Optional;
import java.util.Set;

/** Tells whether an expression gives one value from its own row alone, and the same value every time. */
public final class RowExpression {
    private static final Set<String> AGGREGATES = words("""
            any_value arg_max arg_min array_agg avg bool_and bool_or count count_if listagg max_by median min_by max min
            mode stddev string_agg sum variance""");

    private static final Set<String> ROW_GENERATORS = words("""
            unnest generate_subscripts regexp_split_to_table string_to_table json_array_elements json_array_elements_text
            json_each json_each_text json_object_keys jsonb_array_elements jsonb_array_elements_text jsonb_each
            jsonb_each_text jsonb_object_keys jsonb_path_query""");

    /** These need no brackets. */
    private static final Set<String> SESSION_VALUES = words(
            "current_date current_time current_timestamp localtime localtimestamp current_user current_role session_user");

    private static final Set<String> CHANGING_FUNCTIONS = words("""
            now today sysdate systimestamp getdate clock_timestamp statement_timestamp transaction_timestamp timeofday
            get_current_time get_current_timestamp current_localtime current_localtimestamp ago
            random random_normal randstr uniform normal zipf array_sample array_shuffle
            uuid uuidv4 uuidv7 gen_random_uuid uuid_generate_v1 uuid_generate_v4 gen_random_bytes
            seq1 seq2 seq4 seq8 nextval currval txid_current current_setting getvariable getenv""");

    /** As a date or a time, these texts read the clock. */
    private static final Set<String> RELATIVE_TIMES = words("'now' 'today' 'tomorrow' 'yesterday'");

    private static final Set<String> TIME_TYPES = words("date time timestamp timestamptz");

    private RowExpression() {}

    /** What it does that a row's own expression may not, as in "calls random()". Empty if nothing. */
    public static Optional<String> obstacleIn(String sql) {
        SqlCode code = SqlCode.of(sql);
        if (code.hasSubquery()) {
            return Optional.of("has a subquery");
        }
        if (code.indexes()
                .anyMatch(
                        index -> code.at(index).is("over") && code.at(index - 1).is(")"))) {
            return Optional.of("has a window");
        }
        return code.indexes()
                .mapToObj(index -> obstacleAt(code, index))
                .flatMap(Optional::stream)
                .findFirst()
                .or(() -> rowGeneratorIn(sql));
    }

    /** The function by which it would turn one row into several, or into none. */
    public static Optional<String> rowGeneratorIn(String sql) {
        SqlCode code = SqlCode.of(sql);
        return code.indexes()
                .filter(index -> !code.hasSubquery() && code.isCall(index))
                .mapToObj(index -> code.at(index).lowerCaseName())
                .filter(ROW_GENERATORS::contains)
                .findFirst()
                .map(name -> "makes rows with " + name + "()");
    }

    private static Optional<String> obstacleAt(SqlCode code, int index) {
        SqlToken token = code.at(index);
        String name = token.lowerCaseName();
        if (code.isCall(index) && AGGREGATES.contains(name)) {
            return Optional.of("has the aggregate " + name + "()");
        }
        boolean changes = code.isCall(index)
                && (CHANGING_FUNCTIONS.contains(name)
                        || (name.equals("age")
                                && code.argumentCount(index) == 1
                                && !code.at(index - 1).is("."))
                        || (name.equals("uuid_string") && code.argumentCount(index) == 0));
        if (changes
                || (token.kind() == SqlToken.Kind.WORD && SESSION_VALUES.contains(name))
                || isRelativeTime(code, index)) {
            return Optional.of("uses " + name + ", which can differ from run to run");
        }
        return Optional.empty();
    }

    /** As in {@code date 'today'}, {@code 'now'::timestamp} and {@code cast('now' as date)}. */
    private static boolean isRelativeTime(SqlCode code, int index) {
        int castType =
                code.at(index + 1).is("as") ? index + 2 : code.at(index + 1).is(":") ? index + 3 : index - 1;
        return RELATIVE_TIMES.contains(code.at(index).lowerCaseName())
                && TIME_TYPES.contains(code.at(castType).lowerCaseName());
    }

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+"));
    }
}
