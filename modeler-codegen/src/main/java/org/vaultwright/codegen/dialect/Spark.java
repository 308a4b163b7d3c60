package org.vaultwright.codegen.dialect;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.hash.KeyRecipe;
import org.vaultwright.core.model.Hashing;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.run.spark.SparkText;
import org.vaultwright.core.sql.SqlSyntax;

/** Spark 4 with Delta Lake. */
class Spark extends Dialect {
    private static final Set<String> RESERVED = words("""
            all and anti any as authorization both call case cast check collate collation column constraint create cross
            current_date current_time current_timestamp current_user distinct else end escape except execute false fetch
            filter for foreign from full grant group having in inner intersect interval into is join lateral leading left
            limit minus natural not null offset on only or order outer overlaps pivot primary qualify recursive references
            right select semi session_user some sql table then time to trailing true union unique unknown unpivot user
            using when where window with""");

    private static final String STATISTICS = "'delta.dataSkippingStatsColumns'";

    private static final String JSON_OPTIONS = """
            map('ignoreNullFields', 'false', 'timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS',
              'timestampNTZFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS')""";

    @Override
    public Name engine() {
        return Name.of("spark");
    }

    @Override
    public SqlSyntax syntax() {
        return SqlSyntax.RAW_LITERALS;
    }

    @Override
    protected Set<String> reservedWords() {
        return RESERVED;
    }

    @Override
    public String quoted(String spelling) {
        return SparkText.quoted(spelling);
    }

    @Override
    public String text(String value) {
        return SparkText.literal(value);
    }

    @Override
    public String timestamp(Moment moment) {
        return "timestamp_ntz '" + moment.inFull() + "'";
    }

    @Override
    public String type(DataType type) {
        return switch (type.kind()) {
            case TEXT -> "string";
            case DOUBLE -> "double";
            case TIMESTAMP -> "timestamp_ntz";
            case INTEGER, DECIMAL, BOOLEAN, DATE -> super.type(type);
        };
    }

    /** A cast to an integer would cut off the fraction that other engines round. */
    @Override
    public String cast(String value, DataType type) {
        boolean mayHaveFraction = type.equals(DataType.INTEGER) && !StringUtils.isNumeric(value);
        return super.cast(mayHaveFraction ? super.cast(value, DataType.decimal(38, 0)) : value, type);
    }

    @Override
    public String tryCast(String text, DataType type) {
        String tried = "try_cast(%s as %s)";
        return switch (type.kind()) {
            case INTEGER -> tried.formatted(tryCast(text, DataType.decimal(38, 0)), type(type));
            // A number that is too large becomes infinite.
            case DOUBLE ->
                "case when abs(%1$s) < double('inf') or %2$s not rlike '[0-9]' then %1$s end"
                        .formatted(tried.formatted(text, type(type)), text);
            case TEXT, DECIMAL, BOOLEAN, DATE, TIMESTAMP -> tried.formatted(text, type(type));
        };
    }

    @Override
    public String matches(String text, String regex) {
        return "regexp_like(" + text + ", " + text("\\A(?:" + regex + ")\\z") + ")";
    }

    @Override
    public String rowAsJson(String alias) {
        return "to_json(struct(" + alias + ".*), " + JSON_OPTIONS + ")";
    }

    @Override
    public String jsonObject(List<String> names, List<String> texts) {
        return "to_json(named_struct("
                + Sql.list(IntStream.range(0, names.size()).mapToObj(i -> text(names.get(i)) + ", " + texts.get(i)))
                + "), map('ignoreNullFields', 'false'))";
    }

    @Override
    public String jsonField(String json, Name field) {
        return "get(map_values(map_filter(from_json(%s, 'map<string,string>'), (vw_field, vw_value) -> lower(trim(vw_field)) = %s)), 0)"
                .formatted(json, text(field.folded().strip()));
    }

    @Override
    public String hash(Hashing.Algorithm algorithm, String text) {
        return switch (algorithm) {
            case SHA256 -> "sha2(" + text + ", 256)";
            case MD5 -> "md5(" + text + ")";
        };
    }

    /** The function passes over a NULL, so a value could move to the next column unnoticed. */
    @Override
    public String checksum(List<String> values) {
        return "xxhash64(" + Sql.list(values.stream().map(value -> "%1$s, isnull(%1$s)".formatted(value))) + ")";
    }

    @Override
    public String sumOfChecksums(String checksum) {
        return super.sumOfChecksums(cast(checksum, DataType.decimal(20, 0)));
    }

    @Override
    public String upper(String text) {
        return Sql.of("""
                case when {text} not rlike '[{late}]' then upper({text})
                  else array_join(transform(regexp_extract_all({text}, '[{late}]|[^{late}]+', 0),
                    vw_letters -> if(vw_letters rlike '[{late}]', vw_letters, upper(vw_letters))), '') end""")
                .with("text", text)
                .with("late", KeyRecipe.LATE_LETTERS)
                .toString();
    }

    /** The function replaces every match, so the first takes the rest of the text along. */
    @Override
    public String replaceFirst(String text, String regex, String replacement) {
        return "regexp_replace(%s, '(?s)' || %s || '(.*)', %s || '$1')".formatted(text, regex, replacement);
    }

    @Override
    public String trim(String text) {
        return "btrim(" + text + ", ' \\t\\n\\r\\u00a0')";
    }

    /** With two arguments, {@code trim} and {@code rtrim} take the text last. */
    @Override
    public String trimSpaces(String text) {
        return "trim(" + text + ")";
    }

    @Override
    public String trimEnd(String text, char sign) {
        return "trim(trailing '" + sign + "' from " + text + ")";
    }

    @Override
    public String asText(String value, DataType type) {
        return switch (type.kind()) {
            case TEXT -> value;
            case INTEGER, BOOLEAN, DATE -> cast(value, DataType.TEXT);
            case DECIMAL ->
                type.scale() == 0 ? cast(value, DataType.TEXT) : withoutTrailingZeros(cast(value, DataType.TEXT));
            case DOUBLE -> doubleAsText(value, SparkDigits.of(value));
            case TIMESTAMP -> "date_format(" + value + ", 'yyyy-MM-dd HH:mm:ss.SSSSSS')";
        };
    }

    @Override
    public String plusMicroseconds(String timestamp, String count) {
        return "(" + timestamp + " + (" + count + ") * interval '0.000001' second)";
    }

    @Override
    public String epochMicroseconds(String timestamp) {
        return "unix_micros(to_timestamp(" + timestamp + "))";
    }

    @Override
    public String plusDays(String date, String count) {
        return "date_add(" + date + ", cast(" + count + " as integer))";
    }

    @Override
    public String daysBetween(String from, String to) {
        return "datediff(" + to + ", " + from + ")";
    }

    /** A sequence up to a negative number would count down. */
    @Override
    public String numbersUpTo(String last) {
        return "select explode(sequence(0L, vw_last)) as n\nfrom (select cast(" + last
                + " as bigint) as vw_last) as bound\nwhere vw_last >= 0";
    }

    @Override
    public String reachable(String starts, String ways) {
        return reachableByPaths(starts, ways);
    }

    @Override
    public String joined(String text, String separator, String order) {
        // The engine's own listagg fails in a query that is read more than once.
        return """
                case when count(%1$s) > 0
                  then array_join(sort_array(collect_list(struct(%3$s, %1$s as vw_text))).vw_text, %2$s) end""".formatted(text, separator, order);
    }

    @Override
    public String clock() {
        return cast("current_timestamp()", DataType.TIMESTAMP);
    }

    /** Plain Parquet has no log to write, which is most of what a small table costs. */
    @Override
    protected String storage(boolean isStaging) {
        return isStaging ? " using parquet" : " using delta";
    }

    /**
     * A file's least and greatest value are noted only where queries can skip files by them, since a vault's rows arrive in
     * no other order. Noting the others is much of a write's work, and puts attributes into a log that no erasure reaches.
     */
    @Override
    public Optional<Statement> createTableWith(String table, List<Column> columns, List<String> row) {
        Stream<String> items = IntStream.range(0, columns.size())
                .mapToObj(index -> "cast(%s as %s) as %s"
                        .formatted(
                                row.get(index),
                                type(columns.get(index).type()),
                                name(columns.get(index).name())));
        String ordered = columns.stream()
                .filter(column -> column.role() == Column.Role.LOAD_DATE || column.role() == Column.Role.RUN_ID)
                .map(column -> name(column.name()))
                .collect(joining(","));
        return Optional.of(
                new Statement.CreateTable("create table if not exists %s%s tblproperties (%s = %s) as\nselect %s"
                        .formatted(table, storage(false), STATISTICS, text(ordered), Sql.list(items))));
    }

    @Override
    public Statement spelled(Statement statement) {
        return SparkMerges.inPlaceOf(statement);
    }

    @Override
    public Optional<Statement> replacement(Statement.Delete delete, Statement.Insert insert) {
        return Optional.of(SparkMerges.replacing(delete.rows(), insert));
    }

    /** Delta clusters only by columns that have statistics. */
    @Override
    public List<String> cluster(Name schema, Name table, List<Name> columns) {
        String alter = "alter table " + table(schema, table);
        return List.of(
                alter + " unset tblproperties if exists (" + STATISTICS + ")",
                alter + columns.stream().map(this::name).collect(joining(", ", " cluster by (", ")")));
    }

    @Override
    public String comment(String relation, boolean isView, String description) {
        return isView
                ? "alter view " + relation + " set tblproperties ('comment' = " + text(description) + ")"
                : super.comment(relation, false, description);
    }

    /** A view's columns get their comments when it is created, or never. */
    @Override
    public Optional<String> comment(String relation, boolean isView, Column column) {
        return isView
                ? Optional.empty()
                : Optional.of("alter table %s alter column %s comment %s"
                        .formatted(relation, name(column.name()), text(column.description())));
    }

    /** Takes apart the name of a row's type, such as {@code struct<id:bigint,price:decimal(9,2)>}, less what is nested. */
    @Override
    public String columnsOf(Name schema, Name table) {
        return Sql.of("""
                (
                  select split_part(vw_field, ':', 1) as column_name, vw_place + 1 as ordinal_position,
                    split_part(vw_field, ':', 2) as data_type,
                    try_cast(regexp_extract(vw_field, ':decimal[(]([0-9]+)') as integer) as numeric_precision,
                    try_cast(regexp_extract(vw_field, ',([0-9]+)[)]$') as integer) as numeric_scale
                  from (
                    select posexplode(split(
                      aggregate(sequence(1, 20), regexp_extract(vw_row, '^struct<(.*)>$'),
                        (vw_fields, vw_level) -> regexp_replace(vw_fields, '<[^<>]*>', '')),
                      ',(?![0-9]+[)])')) as (vw_place, vw_field)
                    from (select typeof(first(struct(*))) as vw_row from {table} where false))
                ) as listed
                """).with("table", table(schema, table)).toString();
    }

    /** Until its columns are mapped, a Delta table knows them in its files by name. */
    @Override
    public List<String> renameColumn(String table, Name from, Name to) {
        return Stream.concat(
                        Stream.of("alter table " + table + " set tblproperties ('delta.columnMapping.mode' = 'name')"),
                        super.renameColumn(table, from, to).stream())
                .toList();
    }

    /** A new name without a schema would be in the session's. */
    @Override
    protected String renaming(Name schema, Name from, Name to) {
        return table(schema, from) + " rename to " + table(schema, to);
    }

    /** One statement, so that readers are never without the table. */
    @Override
    public List<String> replaceTable(Name schema, Name aside, Name table) {
        return List.of(
                rewriting(table(schema, table), "select * from " + table(schema, aside)),
                "drop table " + table(schema, aside));
    }

    @Override
    public List<String> widen(String table, Name column, DataType to) {
        return widenToText(table, column, cast(name(column), to));
    }

    /** Delta changes few types in place, and then for newer readers only. So the table is written anew. */
    @Override
    public List<String> widenToText(String table, Name column, String values) {
        return List.of(rewriting(table, "from " + table + " |> set " + name(column) + " = " + values));
    }

    private String rewriting(String table, String query) {
        return "create or replace table " + table + storage(false) + " as\n" + query;
    }
}
