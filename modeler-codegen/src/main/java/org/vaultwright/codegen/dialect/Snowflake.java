package org.vaultwright.codegen.dialect;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.hash.KeyRecipe;
import org.vaultwright.core.model.Hashing;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.sql.SqlSyntax;

final class Snowflake extends Dialect {
    private static final Set<String> RESERVED = words("""
            account all alter and any as asof between by case cast check column connect connection constraint create
            cross current current_date current_role current_time current_timestamp current_user database delete
            distinct drop else
            exists false following for from full grant group gscluster having ilike in increment inner insert
            intersect into is issue join lateral left like limit localtime localtimestamp match_condition minus
            natural not null of on or order organization qualify regexp revoke right rlike row rows sample schema
            select set some start table tablesample then to trigger true try_cast union unique update using values
            view when whenever where window with
            asc at before changes default desc end except fetch offset pivot top unpivot""");

    @Override
    public Name engine() {
        return Name.of("snowflake");
    }

    @Override
    public SqlSyntax syntax() {
        return SqlSyntax.BACKSLASH_ESCAPES;
    }

    @Override
    protected Set<String> reservedWords() {
        return RESERVED;
    }

    @Override
    public String stored(Name name) {
        return name.folded().toUpperCase(Locale.ROOT);
    }

    @Override
    public String text(String value) {
        return super.text(value.replace("\\", "\\\\"));
    }

    @Override
    public String timestamp(Moment moment) {
        return cast(text(moment.inFull()), DataType.TIMESTAMP);
    }

    /** The engine's own {@code bigint} has 38 digits, and couldn't be told from a decimal. */
    @Override
    public String type(DataType type) {
        return switch (type.kind()) {
            case INTEGER -> "number(19,0)";
            case TIMESTAMP -> "timestamp_ntz(6)";
            case TEXT, DECIMAL, DOUBLE, BOOLEAN, DATE -> super.type(type);
        };
    }

    @Override
    public DataType reported(DataType type) {
        return type.equals(DataType.decimal(19, 0)) ? DataType.INTEGER : type;
    }

    @Override
    public String hash(Hashing.Algorithm algorithm, String text) {
        return switch (algorithm) {
            case SHA256 -> "sha2(" + text + ", 256)";
            case MD5 -> "md5(" + text + ")";
        };
    }

    @Override
    public String checksum(List<String> values) {
        return "hash(" + Sql.list(values) + ")";
    }

    @Override
    public String upper(String text) {
        return Sql.of("""
                case when regexp_instr({text}, '[{late}]') = 0 then upper({text})
                  else array_to_string(transform(regexp_substr_all({text}, '[{late}]|[^{late}]+'),
                    vw_letters varchar -> iff(regexp_instr(vw_letters, '[{late}]') = 0, upper(vw_letters), vw_letters)), '') end""")
                .with("text", text)
                .with("late", KeyRecipe.LATE_LETTERS)
                .toString();
    }

    @Override
    public String replaceFirst(String text, String regex, String replacement) {
        return "regexp_replace(" + text + ", " + regex + ", " + replacement + ", 1, 1)";
    }

    @Override
    public String trim(String text) {
        return "trim(" + text + ", ' \\t\\n\\r' || chr(160))";
    }

    @Override
    public String asText(String value, DataType type) {
        return switch (type.kind()) {
            case TEXT -> value;
            case INTEGER, BOOLEAN -> cast(value, DataType.TEXT);
            case DECIMAL ->
                type.scale() == 0 ? cast(value, DataType.TEXT) : withoutTrailingZeros(cast(value, DataType.TEXT));
            case DOUBLE -> doubleAsText(value, scientific(value, 17));
            case DATE -> "to_char(" + value + ", 'YYYY-MM-DD')";
            case TIMESTAMP -> "to_char(" + value + ", 'YYYY-MM-DD HH24:MI:SS.FF6')";
        };
    }

    /** A cast follows the session's output format, which by default has milliseconds and the value's own offset. */
    @Override
    public String timestampInFull(String value) {
        return "to_char(convert_timezone('UTC', " + value + "), 'YYYY-MM-DD HH24:MI:SS.FF9')";
    }

    /** A cast keeps about ten digits. */
    @Override
    public String doubleInFull(String value) {
        return Stream.of(cast(value, DataType.TEXT), scientific(value, 15))
                .map(text -> "when " + tryCast(text, DataType.DOUBLE) + " then " + text)
                .collect(joining("\n  ", "case " + value + "\n  ", "\n  else " + scientific(value, 17) + " end"));
    }

    /** {@code EEEEE} gives the exponent a sign and three digits; the other engines print at least two. */
    private static String scientific(String value, int digits) {
        return "regexp_replace(lower(trim(to_char(%s, '0.%sEEEEE'))), 'e([+-])0', 'e\\\\1')"
                .formatted(value, "0".repeat(digits - 1));
    }

    @Override
    public String plusMicroseconds(String timestamp, String count) {
        return "dateadd(microsecond, " + count + ", " + timestamp + ")";
    }

    @Override
    public String epochMicroseconds(String timestamp) {
        return "date_part(epoch_microsecond, " + timestamp + ")";
    }

    @Override
    public String plusDays(String date, String count) {
        return cast("dateadd(day, " + count + ", " + date + ")", DataType.DATE);
    }

    @Override
    public String daysBetween(String from, String to) {
        return "datediff(day, " + from + ", " + to + ")";
    }

    @Override
    public String numbersUpTo(String last) {
        return "select cast(numbers.value as number(19,0)) as n\nfrom (select " + last + " as vw_last) as bound,\n"
                + "  lateral flatten(input => array_generate_range(0, bound.vw_last + 1)) as numbers";
    }

    @Override
    public String joined(String text, String separator, String order) {
        // Where the standard gives NULL, listagg gives an empty text.
        return "case when count(%s) > 0 then listagg(%s, %s) within group (order by %s) end"
                .formatted(text, text, separator, order);
    }

    @Override
    public String clock() {
        return cast("sysdate()", DataType.TIMESTAMP);
    }

    @Override
    protected String stagingKind() {
        return "transient table";
    }

    @Override
    public List<String> cluster(Name schema, Name table, List<Name> columns) {
        return List.of("alter table %s cluster by (%s)"
                .formatted(
                        table(schema, table), columns.stream().map(this::name).collect(joining(", "))));
    }

    /** The documentation gives this for tables alone. SQLMesh relies on it for views too. */
    @Override
    public Optional<String> comment(String relation, boolean isView, Column column) {
        return Optional.of("alter %s %s alter column %s comment %s"
                .formatted(isView ? "view" : "table", relation, name(column.name()), text(column.description())));
    }

    /** A new name without a schema would move the table to the session's. */
    @Override
    protected String renaming(Name schema, Name from, Name to) {
        return table(schema, from) + " rename to " + table(schema, to);
    }

    /**
     * {@code policy_references} shows nothing to a role that only owns the table. Its DDL names every policy, and every
     * tag that could carry one, if only as unknown.
     */
    @Override
    public Optional<String> policiesOn(String relation, boolean isView) {
        return Optional.of(Sql.of("""
                select coalesce(regexp_substr(vw_ddl, {attached}), 'its definition cannot be read') as policy
                from (select upper(get_ddl({kind}, {relation})) as vw_ddl) as definition
                where vw_ddl is null or regexp_instr(vw_ddl, {attached}) > 0
                """)
                .with("attached", text("WITH\\s+([A-Z ]+ POLICY\\s+\\S+|TAG\\s*[(][^)]*[)])"))
                .with("relation", text(relation))
                .with("kind", text(isView ? "view" : "table"))
                .toString());
    }

    /** Anything but a number's precision would take a copy of the values, and a policy may show the role masked ones. */
    @Override
    public boolean canWiden(DataType from, DataType to) {
        return to.isNumber() && from.scale() == to.scale();
    }

    @Override
    public List<String> widen(String table, Name column, DataType to) {
        return List.of("alter table " + table + " alter column " + name(column) + " set data type " + type(to));
    }

    /** One statement, since a drop would commit and leave readers without a table. */
    @Override
    public List<String> replaceTable(Name schema, Name aside, Name table) {
        return List.of(
                "create or replace table " + table(schema, table) + " copy grants as select * from "
                        + table(schema, aside),
                "drop table " + table(schema, aside));
    }

    @Override
    public List<String> replaceView(Name schema, Name aside, Name view, String query) {
        return List.of("create or replace view " + table(schema, view) + " copy grants as\n" + query);
    }

    @Override
    public String matches(String text, String regex) {
        return "regexp_like(" + text + ", " + text(regex) + ")";
    }

    @Override
    public String rowAsJson(String alias) {
        return "to_json(object_construct_keep_null(" + alias + ".*))";
    }

    @Override
    public String reachable(String starts, String ways) {
        return reachableByPaths(starts, ways);
    }

    @Override
    public String jsonObject(List<String> names, List<String> texts) {
        return "to_json(object_construct_keep_null("
                + Sql.list(IntStream.range(0, names.size()).mapToObj(i -> text(names.get(i)) + ", " + texts.get(i)))
                + "))";
    }

    @Override
    public String jsonField(String json, Name field) {
        return cast(
                "get_ignore_case(parse_json(" + json + "), " + text(field.text().strip()) + ")", DataType.TEXT);
    }
}
