package org.vaultwright.codegen.dialect;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.hash.KeyRecipe;
import org.vaultwright.core.model.Hashing;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.Column;

final class PostgreSql extends Dialect {
    private static final String BINARY = " collate \"C\"";

    private static final String TIME_FORM = "(?!0000)[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])"
            + "([ T]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+)?)?)?";

    private static final Set<String> RESERVED = words("""
            all analyse analyze and any array as asc asymmetric authorization between bigint binary bit boolean both
            case cast char character check coalesce collate collation column concurrently constraint create cross
            current_catalog current_date current_role current_schema current_time current_timestamp current_user dec
            decimal default deferrable desc distinct do else end except exists extract false fetch float for foreign
            freeze from full grant greatest group grouping having ilike in initially inner inout int integer
            intersect interval into is isnull join json json_array json_arrayagg json_exists json_object
            json_objectagg json_query json_scalar json_serialize json_table json_value lateral leading least left
            like limit localtime localtimestamp merge_action national natural nchar none normalize not notnull null
            nullif numeric offset on only or order out outer overlaps overlay placing position precision primary real
            references returning right row select session_user setof similar smallint some substring symmetric
            system_user table tablesample then time timestamp to trailing treat trim true union unique user using
            values varchar variadic verbose when where window with xmlattributes xmlconcat xmlelement xmlexists
            xmlforest xmlnamespaces xmlparse xmlpi xmlroot xmlserialize xmltable""");

    @Override
    public Name engine() {
        return Name.of("postgresql");
    }

    @Override
    protected Set<String> reservedWords() {
        return RESERVED;
    }

    @Override
    public String definition(Column column) {
        return super.definition(column) + (column.isHash() ? BINARY : "");
    }

    @Override
    public String hash(Hashing.Algorithm algorithm, String text) {
        return byCodePoint(
                switch (algorithm) {
                    case SHA256 -> "encode(sha256(convert_to(" + text + ", 'UTF8')), 'hex')";
                    case MD5 -> "md5(" + text + ")";
                });
    }

    /**
     * Values are hashed as text, since the hash of a number ignores its sign. The outer hash keeps two rows that swap a
     * value from keeping their sum.
     */
    @Override
    public String checksum(List<String> values) {
        return IntStream.range(0, values.size())
                .mapToObj(index -> "coalesce(hashtextextended(%s%s, %s), 0)"
                        .formatted(cast(values.get(index), DataType.TEXT), BINARY, index + 1))
                .collect(joining("\n  # ", "hashtextextended(''" + BINARY + ",\n  ", ")"));
    }

    @Override
    public String upper(String text) {
        return Sql.of("""
                case when octet_length({text}) = length({text}) then upper(({text}) collate "C")
                  when ({text}) collate "C" !~ '[{late}]' then upper(({text}) collate "und-x-icu") collate "C"
                  else (select string_agg(case when vw_letter ~ '[{late}]' then vw_letter
                      else upper(vw_letter collate "und-x-icu") collate "C" end, '' order by vw_position)
                    from string_to_table(({text}) collate "C", null) with ordinality as vw_letters(vw_letter, vw_position)) end""")
                .with("text", text)
                .with("late", KeyRecipe.LATE_LETTERS)
                .toString();
    }

    /** The server inlines the first function, and can run it in parallel, which it can't with the second's subquery. */
    @Override
    public Optional<RunFunction> upperFunction(Name schema) {
        String any = table(schema, Name.of("vw_upper_exact"));
        String foreign = table(schema, Name.of("vw_upper_unicode"));
        String create =
                "create or replace function %s(vw_text text) returns text language sql stable parallel safe as $$\nselect %s $$";
        String plainFirst =
                "case when octet_length(vw_text) = length(vw_text) then upper(vw_text%s) else %s(vw_text) end"
                        .formatted(BINARY, foreign);
        return Optional.of(new RunFunction(
                any,
                List.of(create.formatted(foreign, upper("vw_text")), create.formatted(any, plainFirst)),
                List.of("drop function if exists " + any + ", " + foreign)));
    }

    @Override
    public String trim(String text) {
        return "btrim(" + text + ", E' \\t\\n\\r\\u00a0')";
    }

    @Override
    public String asText(String value, DataType type) {
        return switch (type.kind()) {
            case TEXT -> value;
            case INTEGER, BOOLEAN -> cast(value, DataType.TEXT);
            case DECIMAL -> cast("trim_scale(" + value + ")", DataType.TEXT);
            case DOUBLE -> doubleAsText(value, "ltrim(to_char(" + value + ", '9.9999999999999999EEEE'))");
            case DATE -> "to_char(" + cast(value, DataType.TIMESTAMP) + ", 'YYYY-MM-DD')";
            case TIMESTAMP -> "to_char(" + value + ", 'YYYY-MM-DD HH24:MI:SS.US')";
        };
    }

    @Override
    public Optional<String> isBeyondOtherEngines(String value, DataType type) {
        return switch (type.kind()) {
            case TEXT -> Optional.empty();
            case DECIMAL -> Optional.of(value + " = 'NaN'");
            default -> super.isBeyondOtherEngines(value, type);
        };
    }

    @Override
    public String storable(String text) {
        return text;
    }

    @Override
    public String byCodePoint(String text) {
        return "((" + text + ")" + BINARY + ")";
    }

    @Override
    public String epochMicroseconds(String timestamp) {
        return "cast(extract(epoch from " + timestamp + ") * 1000000 as bigint)";
    }

    @Override
    protected String stagingKind() {
        return "unlogged table";
    }

    /** Mostly there are none, which a sort of numbers shows sooner than the grouping does. */
    @Override
    public String repeatedTexts(String table, String column) {
        return super.repeatedTexts(table, column)
                + "\n  and (select count(distinct hashtextextended(%s, 0)) < count(*) from %s)"
                        .formatted(column, table);
    }

    /** It is quicker than a window. */
    @Override
    public String firstOfEach(String rows, String key, String order) {
        return "select distinct on (%s) *\nfrom %s\norder by %1$s, %3$s".formatted(key, rows, order);
    }

    @Override
    public Optional<String> lastKnown(String value) {
        return Optional.empty();
    }

    @Override
    public String computedOnce(String query) {
        return query + "\noffset 0";
    }

    /** Otherwise a publication of the table, even one that is made later, refuses every update and delete. */
    @Override
    public List<String> identifyRowsForReplication(String table) {
        return List.of("alter table " + table + " replica identity full");
    }

    @Override
    public List<String> index(Name schema, Name table, List<Name> columns) {
        String keys = columns.stream().map(this::name).collect(joining(", "));
        Name index = shortened(
                "vw_ix_" + table.folded() + "_" + DigestUtils.sha256Hex(keys).substring(0, 6));
        return List.of("create index if not exists %s on %s (%s)".formatted(name(index), table(schema, table), keys));
    }

    @Override
    public boolean hasIndexes() {
        return true;
    }

    @Override
    public boolean runsWindowsOnOneCore() {
        return true;
    }

    /** A session has nested loops turned off, since one that is chosen on a wrong estimate is quadratic. */
    @Override
    public List<Statement> byIndex(List<Statement> statements) {
        List<Statement> all = new ArrayList<>(statements);
        all.add(0, new Statement.OnStaging("""
                do $loops$ begin
                  perform set_config('vaultwright.nestloop', current_setting('enable_nestloop'), true);
                  set local enable_nestloop = on;
                end $loops$"""));
        all.add(new Statement.OnStaging("""
                do $loops$ begin
                  perform set_config('enable_nestloop', current_setting('vaultwright.nestloop'), true);
                end $loops$"""));
        return all;
    }

    @Override
    public List<String> indexIfAllowed(Name schema, Name table, Name column) {
        return index(schema, table, List.of(column)).stream()
                .map(index -> "do $index$ begin\n  " + index
                        + ";\nexception when insufficient_privilege then null;\nend $index$")
                .toList();
    }

    /** Only a vacuum can be in the way, for which it would wait a second and which it would then cancel. */
    @Override
    public List<String> analyze(String table, List<Name> columns) {
        return List.of("analyze (skip_locked) " + table
                + (columns.isEmpty() ? "" : columns.stream().map(this::name).collect(joining(", ", " (", ")"))));
    }

    @Override
    public List<String> aroundViews(String relation, List<String> statements) {
        return new PostgreSqlReplacement(this).aroundViews(relation, statements);
    }

    @Override
    public List<String> replaceTable(Name schema, Name aside, Name table) {
        return new PostgreSqlReplacement(this).takeOver("table", schema, aside, table);
    }

    /** Row security with no policy hides every row. */
    @Override
    public Optional<String> policiesOn(String relation, boolean isView) {
        return isView
                ? Optional.empty()
                : Optional.of(Sql.of("""
                select coalesce(p.polname, 'row level security') as policy
                from pg_class c left join pg_policy p on p.polrelid = c.oid
                where c.oid = to_regclass({relation}) and c.relrowsecurity
                """).with("relation", text(relation)).toString());
    }

    /** {@code or replace} can only add columns. */
    @Override
    public List<String> replaceView(Name schema, Name aside, Name view, String query) {
        List<String> all = new ArrayList<>(List.of("create view " + table(schema, aside) + " as\n" + query));
        all.addAll(new PostgreSqlReplacement(this).takeOver("view", schema, aside, view));
        return all;
    }

    /** {@code or replace} keeps the grants, but would clear options such as {@code security_invoker}. */
    @Override
    public String redefineView(String view, String query) {
        return Sql.of("""
                do $view$ begin
                  execute 'create or replace view ' || {view}
                    || coalesce((select ' with (' || array_to_string(reloptions, ', ') || ')' from pg_class where oid = to_regclass({view})), '')
                    || ' as ' || {query};
                end $view$
                """).with("view", text(view)).with("query", text(query)).toString();
    }

    @Override
    public String matches(String text, String regex) {
        return "(" + byCodePoint(text) + " ~ " + text("^(" + regex + ")$") + ")";
    }

    @Override
    public String rowAsJson(String alias) {
        return cast("row_to_json(" + alias + ")", DataType.TEXT);
    }

    /** Version 15 can't ask whether a cast would fail. Only {@code case} is sure to test before it casts. */
    @Override
    public String tryCast(String text, DataType type) {
        String number = "cast(" + text + " as numeric)";
        return switch (type.kind()) {
            case TEXT, BOOLEAN -> cast(text, type);
            case INTEGER ->
                numberIf(
                        text,
                        "round(%s) between %s and %s".formatted(number, Long.MIN_VALUE, Long.MAX_VALUE),
                        cast(number, type));
            case DECIMAL ->
                numberIf(
                        text,
                        "abs(round(%s, %s)) < 1e%s".formatted(number, type.scale(), type.precision() - type.scale()),
                        cast(number, type));
            case DOUBLE ->
                numberIf(
                        text,
                        "%s = 0 or abs(%<s) between 4.9e-324 and 1.7976931348623158e308".formatted(number),
                        cast(text, type));
            case DATE, TIMESTAMP ->
                Sql.of("""
                    case when not {form} then null
                      when cast(substr({text}, 9, 2) as integer)
                        <= extract(day from cast(left({text}, 8) || '01' as date) + interval '1 month - 1 day')
                      then {cast} end""")
                        .with("form", matches(text, TIME_FORM))
                        .with("text", text)
                        .with("cast", cast(text, type))
                        .toString();
        };
    }

    private String numberIf(String text, String fits, String value) {
        return "case when length(%s) > 1000 or %s then null\n  when %s then %s end"
                .formatted(text, matches(text, ".*[eE][+-]?[0-9]{4,}"), fits, value);
    }

    /** A function takes at most a hundred arguments, and an array any number. */
    @Override
    public String jsonObject(List<String> names, List<String> texts) {
        return cast(
                "json_object(cast(array[%s] as text[]),\n  cast(array[%s] as text[]))"
                        .formatted(Sql.list(names.stream().map(this::text)), Sql.list(texts)),
                DataType.TEXT);
    }

    /** The parser refuses an escaped NUL, for which a row may have been rejected. */
    @Override
    public String jsonField(String json, Name field) {
        return "(select max(value) from json_each_text(cast(regexp_replace(%s, %s, %s, 'g') as json)) where lower(trim(key)) = %s)"
                .formatted(json, text("(?<!\\\\)((?:\\\\\\\\)*)\\\\u0000"), text("\\1"), text(field.folded()));
    }
}
