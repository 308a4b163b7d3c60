package org.vaultwright.codegen.dialect;

import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.Hashing;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.OpenEnd;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.sql.SqlSyntax;

/**
 * How an engine spells names, values and the parts of a query. This class holds the standard spellings, and an engine's
 * dialect states only its differences. Parameters of type {@code String} are SQL, unless they say otherwise.
 */
public abstract class QueryDialect {
    private static final Pattern PLAIN = Pattern.compile("[a-z_][a-z0-9_]*");

    private static final LocalDate LAST_DAY = LocalDate.of(9999, 12, 31);

    /** Its engine's name in the project file. */
    public abstract Name engine();

    public SqlSyntax syntax() {
        return SqlSyntax.STANDARD;
    }

    /** The words, in lower case, that can't stand unquoted wherever a name can. */
    protected abstract Set<String> reservedWords();

    protected static Set<String> words(String text) {
        return Set.of(text.split("\\s+"));
    }

    /** A name that every engine takes. If it is too long, a hash of all of it replaces its end. */
    public static Name shortened(String whole) {
        return Name.of(
                whole.length() <= Name.LONGEST
                        ? whole
                        : whole.substring(0, Name.LONGEST - 9) + "_"
                                + DigestUtils.sha256Hex(whole).substring(0, 8));
    }

    /** How the engine stores a name that was written without quotes. */
    public String stored(Name name) {
        return name.folded();
    }

    /** Whether the engine reads source files by itself. */
    public boolean readsFiles() {
        return false;
    }

    /** An identifier that plain unquoted SQL finds too. It is quoted only where it must be. */
    public String name(Name name) {
        return PLAIN.matcher(name.folded()).matches() && !reservedWords().contains(name.folded())
                ? name.folded()
                : quoted(stored(name));
    }

    /** An identifier that is spelled exactly so, such as a column of a user's table. */
    public String quoted(String spelling) {
        return '"' + spelling.replace("\"", "\"\"") + '"';
    }

    /** A list of columns, parted by commas. */
    public String names(List<? extends Named> columns) {
        return Sql.list(columns.stream().map(column -> name(column.name())));
    }

    public String table(Name schema, Name table) {
        return name(schema) + "." + name(table);
    }

    /** A literal for any text. */
    public String text(String value) {
        return "'" + value.replace("'", "''") + "'";
    }

    public String timestamp(Moment moment) {
        return "timestamp '" + moment.inFull() + "'";
    }

    public String timestamp(OpenEnd end) {
        Moment moment = end.moment();
        return moment == null ? nullOf(DataType.TIMESTAMP) : timestamp(moment);
    }

    public String date(LocalDate day) {
        return "date '" + day + "'";
    }

    public String type(DataType type) {
        return switch (type.kind()) {
            case TEXT -> "text";
            case INTEGER -> "bigint";
            case DECIMAL -> "decimal(" + type.precision() + "," + type.scale() + ")";
            case DOUBLE -> "double precision";
            case BOOLEAN -> "boolean";
            case DATE -> "date";
            case TIMESTAMP -> "timestamp";
        };
    }

    /** The type that a column of this type is found to have, once it is stored. */
    public DataType reported(DataType type) {
        return type;
    }

    /** A column as {@code create table} and {@code add column} declare it. */
    public String definition(Column column) {
        return name(column.name()) + " " + type(column.type());
    }

    public String cast(String value, DataType type) {
        return "cast(" + value + " as " + type(type) + ")";
    }

    /**
     * Casts a text that has the plain form of a number, of {@code 2024-01-31} or of {@code 2024-01-31
     * 08:00:00.5}. It gives NULL for a number out of range or a time that doesn't exist, and may round.
     */
    public String tryCast(String text, DataType type) {
        return "try_" + cast(text, type);
    }

    /** Whether a whole text matches. {@code regex} is no SQL, and keeps to POSIX's extended syntax. */
    public abstract String matches(String text, String regex);

    /** The present row of the table with this alias, as the text of a JSON object. */
    public abstract String rowAsJson(String alias);

    /** Texts as the fields of a JSON object, itself a text. {@code names} are no SQL. */
    public String jsonObject(List<String> names, List<String> texts) {
        return cast(
                "json_object("
                        + Sql.list(IntStream.range(0, names.size())
                                .mapToObj(i -> text(names.get(i)) + ", " + texts.get(i)))
                        + ")",
                DataType.TEXT);
    }

    /** A field of the JSON object in a text, as a text. Its name is no SQL, and letter case doesn't count in it. */
    public abstract String jsonField(String json, Name field);

    public String nullOf(DataType type) {
        return "cast(null as " + type(type) + ")";
    }

    /** The digest of a text's UTF-8 bytes, in lower-case hex. */
    public abstract String hash(Hashing.Algorithm algorithm, String text);

    /**
     * A number of 64 bits at most for some values, which may be NULL. It is made to be summed over rows: the sums of
     * two sets of rows differ unless by rare chance. No two engines need agree on it.
     */
    public abstract String checksum(List<String> values);

    /** A cryptographic digest of a text, to stand for it in joins. No two engines need agree on it. */
    public String digest(String text) {
        return hash(Hashing.Algorithm.MD5, text);
    }

    public DataType digestType() {
        return DataType.TEXT;
    }

    /** The aggregate that adds up checksums, and can't overflow. */
    public String sumOfChecksums(String checksum) {
        return "sum(" + checksum + ")";
    }

    /** Upper case exactly as Java's {@code Locale.ROOT} gives it. */
    public abstract String upper(String text);

    /** Where {@link #upper} is long: a function for it that lasts while a model in this schema runs. */
    public Optional<RunFunction> upperFunction(Name schema) {
        return Optional.empty();
    }

    /** A function of one argument, with the statements that make it and those that take it away. */
    public record RunFunction(String name, List<String> create, List<String> drop) {}

    /** Replaces the first match of a regular expression. A backslash is doubled in it and in the replacement. */
    public String replaceFirst(String text, String regex, String replacement) {
        return "regexp_replace(" + text + ", " + regex + ", " + replacement + ")";
    }

    /** Less the spaces, tabs, line ends and no-break spaces at both ends. */
    public abstract String trim(String text);

    /** Less the plain spaces at both ends. */
    public String trimSpaces(String text) {
        return "trim(" + text + ", ' ')";
    }

    /** A number's text, less the zeros at its end, and then less a point there. */
    public String withoutTrailingZeros(String text) {
        return trimEnd(trimEnd(text, '0'), '.');
    }

    /** Less a digit or a point, as often as it stands at the end. */
    public String trimEnd(String text, char sign) {
        return "rtrim(" + text + ", '" + sign + "')";
    }

    /** Puts a backslash before each backslash, bar and caret. */
    public String escaped(String text) {
        String escaped = text;
        for (String special : List.of("\\", "|", "^")) {
            escaped = "replace(%s, %s, %s)".formatted(escaped, text(special), text("\\" + special));
        }
        return escaped;
    }

    /** The same for a value that costs nothing to name several times. */
    public String escapedColumn(String column) {
        return escaped(column);
    }

    /** Texts that are never NULL with a separator between them, where the engine has a quicker way than {@code ||}. */
    public Optional<String> joinedAtOnce(List<String> texts, String separator) {
        return Optional.empty();
    }

    /** The one spelling that a value has on every engine, as hash keys and hashdiffs take it. */
    public abstract String asText(String value, DataType type);

    /** A double as a short text from which it can be read back exactly. */
    public String doubleInFull(String value) {
        return cast(value, DataType.TEXT);
    }

    /** A timestamp of any precision or zone as a text in UTC, with all its digits. */
    public String timestampInFull(String value) {
        return cast(value, DataType.TEXT);
    }

    /** The condition that this engine's value of a type is one that another engine can't store. Empty if there are none. */
    public Optional<String> isBeyondOtherEngines(String value, DataType type) {
        return switch (type.kind()) {
            case TEXT -> Optional.of("contains(" + value + ", chr(0))");
            case DATE -> Optional.of(value + " not between " + date(LocalDate.of(1, 1, 1)) + " and " + date(LAST_DAY));
            case TIMESTAMP ->
                Optional.of(value + " not between "
                        + timestamp(new Moment(LocalDate.of(1, 1, 1).atStartOfDay())) + " and "
                        + timestamp(new Moment(LAST_DAY.atTime(LocalTime.MAX))));
            case INTEGER, DECIMAL, DOUBLE, BOOLEAN -> Optional.empty();
        };
    }

    /** A text as every engine can store it, for a message. */
    public String storable(String text) {
        return "replace(" + text + ", chr(0), " + text("\\0") + ")";
    }

    /** {@code finite} spells a number as C's {@code %.16e} does. */
    protected String doubleAsText(String value, String finite) {
        return "case " + value + " when 0 then '0' when " + cast("'NaN'", DataType.DOUBLE) + " then 'NaN'\n  when "
                + cast("'inf'", DataType.DOUBLE) + " then 'Infinity' when " + cast("'-inf'", DataType.DOUBLE)
                + " then '-Infinity'\n  else " + finite + " end";
    }

    /** A text as it must be written to be sorted or compared by code point. */
    public String byCodePoint(String text) {
        return text;
    }

    public String plusMicroseconds(String timestamp, String count) {
        return "(" + timestamp + " + (" + count + ") * interval '1 microsecond')";
    }

    /** Whole microseconds since 1970, exactly. */
    public abstract String epochMicroseconds(String timestamp);

    /** A date. */
    public String plusDays(String date, String count) {
        return "(" + date + " + cast(" + count + " as integer))";
    }

    /** The whole days from one date to another. */
    public String daysBetween(String from, String to) {
        return "(" + to + " - " + from + ")";
    }

    /** A query with one column {@code n} that counts from 0 to {@code last}, which may be a scalar subquery. */
    public String numbersUpTo(String last) {
        return "select n from generate_series(0, " + last + ") as numbers(n)";
    }

    /**
     * A query for each {@code vw_node} that can be reached from a {@code vw_start}, once.
     *
     * @param starts a relation of distinct hash keys, {@code vw_start}
     * @param ways a relation with {@code vw_from} and {@code vw_to}, which may have cycles
     */
    public String reachable(String starts, String ways) {
        return Sql.of("""
                with recursive walked (vw_start, vw_node) as (
                  select vw_start, vw_start from {starts}
                  union
                  select s.vw_start, w.vw_to from walked s join {ways} w on w.vw_from = s.vw_node)
                select vw_start, vw_node from walked
                """).with("starts", starts).with("ways", ways).toString();
    }

    /** The same where recursion is by {@code union all} alone, so that each path must remember where it has been. */
    protected String reachableByPaths(String starts, String ways) {
        return Sql.of("""
                with recursive walked (vw_start, vw_node, vw_path) as (
                  select vw_start, vw_start, {path} from {starts}
                  union all
                  select s.vw_start, w.vw_to, s.vw_path || ' ' || w.vw_to
                  from walked s join {ways} w on w.vw_from = s.vw_node
                  where not contains(s.vw_path, w.vw_to))
                select distinct vw_start, vw_node from walked
                """)
                .with("path", cast("vw_start", DataType.TEXT))
                .with("starts", starts)
                .with("ways", ways)
                .toString();
    }

    /** The aggregate that joins a group's texts, in this order. */
    public String joined(String text, String separator, String order) {
        return "string_agg(" + text + ", " + separator + " order by " + order + ")";
    }

    /** The wall clock in UTC. */
    public String clock() {
        return "(current_timestamp at time zone 'UTC')";
    }

    /** Whether no row of a relation has this value in a column. The value is never NULL. */
    public String lacks(String relation, String column, String value) {
        return "not exists (select 1 from " + relation + " t where t." + column + " = " + value + ")";
    }

    /** The condition that columns of two joined relations differ, to be tested only once both are joined to a third. */
    public String differAfterJoin(String one, String other) {
        return one + " <> " + other;
    }

    /** A query for the texts that several rows of a table have in a column, as {@code vw_key}. */
    public String repeatedTexts(String table, String column) {
        return "select %s as vw_key from %s\ngroup by %1$s having count(*) > 1".formatted(column, table);
    }

    /** Of the rows that share a key, the first in an order. They may come with one more column, {@code vw_rank}. */
    public String firstOfEach(String rows, String key, String order) {
        return Sql.of("""
                select *
                from (select r.*, row_number() over (partition by {key} order by {order}) as vw_rank from {rows} r) r
                where vw_rank = 1
                """)
                .with("rows", rows)
                .with("key", key)
                .with("order", order)
                .toString();
    }

    /** Of the rows that share a key, the latest. Where several are, it may give all of them. */
    public String latestOfEach(String rows, String key, String time) {
        return firstOfEach(rows, key, time + " desc");
    }

    /** The window function for the last value that isn't NULL, less its {@code over}. Empty if the engine has none to use. */
    public Optional<String> lastKnown(String value) {
        return Optional.of("last_value(" + value + ") ignore nulls");
    }

    /** A subquery whose columns are computed once for each row, however often the query around it names them. */
    public String computedOnce(String query) {
        return query;
    }
}
