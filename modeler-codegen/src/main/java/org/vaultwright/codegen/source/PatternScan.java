package org.vaultwright.codegen.source;

import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.io.FilenameUtils;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.source.FileKind;
import org.vaultwright.core.source.FooterRows;
import org.vaultwright.core.source.ReaderSql;

/**
 * Reads whichever files match a source's pattern when the SQL runs. An exported script has no inspection
 * before it, so columns are found by their names, and a file that lacks one is an error.
 */
record PatternScan(ResolvedSource source, ResolvedSource.InFiles location, FileScan.Layout layout, Dialect dialect) {
    /** The column that holds the name of a row's file. */
    static final String FILE = "vw_file";

    /** What follows {@code from}: {@link #FILE}, and the layout's columns as text, named as in any scan. */
    String relation() {
        Sql query = switch (FileKind.of(location.pattern())) {
            case JSON -> json();
            case PARQUET -> parquet();
            case DELIMITED, WORKBOOK -> delimited();
        };
        return Sql.of("""
                (
                  select * from (
                    {query})
                  where not regexp_matches({file}, '^([.]|~[$])')
                ) as delivered
                """)
                .with("query", query.with("files", dialect.text(files())).with("file", FILE))
                .with("file", FILE)
                .toString();
    }

    /** Only in a union by name may files differ in their line ends. It takes a missing column for NULL. */
    private Sql delimited() {
        return Sql.of("""
                select parse_filename(vw_path) as {file}, {fields}
                from read_csv({files}, header = true,
                  {options})
                where (select bool_and(case
                                  when not vw_headers {once} then error(vw_path || {lacks} || ', or repeats its header')
                                  when {footer} then error(vw_path || ' ends in what looks like totals or a footer: ' || vw_last)
                                  when vw_swallows_rows then error(vw_path || ' has a quoted value that may be several rows. Set csv.quote')
                                  else true end)
                       from (select vw_path, count_if(list_has_all([lower(trim(vw_cell)) for vw_cell in vw_cells], {names})) as vw_headers,
                                    arg_max(trim(list_any_value(vw_cells)), ordinality) as vw_last,
                                    bool_or({swallows}) as vw_swallows_rows
                             from (select vw_path, ordinality, list_value(*columns(* exclude (vw_path, ordinality))) as vw_cells
                                   from read_csv({files}, header = false,
                                     {options}) with ordinality)
                             group by vw_path)) is not false
                """)
                .with("fields", fields(name -> dialect.quoted(name.text())))
                .with(
                        "options",
                        "filename = 'vw_path', hive_partitioning = false, union_by_name = true, all_varchar = true,\n"
                                + "skip = 0, delim = " + dialect.text(layout.delimiter())
                                + ", " + ReaderSql.quoting(layout) + ", comment = ''")
                .with(
                        "footer",
                        "(%s or %s)\n  and not contains(%s, regexp_extract(vw_last, '\\pL+'))"
                                .formatted(
                                        dialect.matches("vw_last", FooterRows.TOTAL),
                                        dialect.matches("vw_last", FooterRows.CLOSING_LINE),
                                        dialect.text(source.card().where())))
                .with(
                        "swallows",
                        source.card().csv().quote().isEmpty()
                                ? "list_bool_or([contains(vw_cell, chr(10)) and contains(vw_cell, %s) for vw_cell in vw_cells])"
                                        .formatted(dialect.text(layout.delimiter()))
                                : "false")
                // A lone column may hold its own name as a value.
                .with("once", layout.header().size() > 1 ? "= 1" : "> 0")
                .with("names", names())
                .with("lacks", lacks());
    }

    /** Only a union by name keeps later files from being cast to the types of the first. */
    private Sql parquet() {
        return Sql.of("""
                select parse_filename(vw_path) as {file}, {fields}
                from read_parquet({files}, filename = 'vw_path', hive_partitioning = false, union_by_name = true)
                where (select bool_and(if(vw_whole, true, error(file_name || {lacks} || ', or has it as a decimal of over 38 digits')))
                       from (select file_name, list_has_all(list(lower(name)) filter (where coalesce(precision, 0) <= 38), {names}) as vw_whole
                             from parquet_schema({files}) group by file_name))
                """)
                .with(
                        "fields",
                        fields(name -> asKey(
                                name,
                                "nullif(cast(" + dialect.quoted(name.text()) + " as text) || '', '')",
                                "regexp_matches(typeof(" + dialect.quoted(name.text())
                                        + "), '^(DOUBLE|FLOAT|DECIMAL)')")))
                .with("names", names())
                .with("lacks", lacks());
    }

    private Sql json() {
        return Sql.of("""
                select parse_filename(vw_path) as {file}, {fields}
                from (
                  -- Numbers are put in quotes, since the reader would pass them through a double.
                  select vw_path, json as vw_object, replace(replace(
                    regexp_replace(json, '("(?:[^"\\\\]|\\\\.)*")|(-?\\d[\\d.eE+-]*)', '\\1' || chr(1) || '\\2' || chr(1), 'g'),
                    chr(1) || chr(1), ''), chr(1), '"') as vw_quoted
                  from read_json_objects({files}, filename = 'vw_path', hive_partitioning = false, format = 'auto')
                  qualify if(count(*) over () > 0 and {whole}, true, error(vw_path || {lacks})))
                """)
                .with(
                        "fields",
                        fields(name -> asKey(
                                name,
                                "nullif(if(json_type(vw_object, %s) in ('OBJECT', 'ARRAY'), vw_object, vw_quoted) ->> %<s, '')"
                                        .formatted(pointer(name)),
                                "json_type(vw_object, " + pointer(name) + ") = 'DOUBLE'")))
                .with(
                        "whole",
                        Sql.and(layout.header().stream()
                                .filter(name -> Named.find(source.card().columns(), name)
                                        .isEmpty())
                                .map(name ->
                                        "bool_or(json_exists(json, " + pointer(name) + ")) over (partition by vw_path)")
                                .toList()))
                .with("lacks", lacks());
    }

    private String asKey(Name column, String text, String isNumber) {
        return layout.numberKeys().contains(column)
                ? "case when not %1$s then %2$s when contains(lower(%2$s), 'e') then error(vw_path || %3$s || %2$s) else %4$s end"
                        .formatted(
                                "coalesce(" + isNumber + ", false)",
                                text,
                                dialect.text(" has a key that is no exact number: "),
                                ReaderSql.withoutTrailingZeros(text))
                : text;
    }

    private String pointer(Name key) {
        return dialect.text("/" + key.text().replace("~", "~0").replace("/", "~1"));
    }

    private String lacks() {
        return dialect.text(" lacks one of the columns " + layout.header());
    }

    private String names() {
        return ReaderSql.list(layout.header().stream().map(Name::folded).map(dialect::text));
    }

    private String fields(Function<Name, String> value) {
        return Sql.list(IntStream.range(0, layout.header().size())
                .mapToObj(index -> value.apply(layout.header().get(index)) + " as " + ReaderSql.field(index)));
    }

    /** To a source, a bracket is no wildcard. */
    private String files() {
        String pattern = location.pattern().strip().replace('\\', '/').replace("[", "[[]");
        return FilenameUtils.getPrefixLength(pattern) > 0
                ? pattern
                : ReaderSql.withoutWildcards(location.folder()) + "/" + pattern;
    }
}
