package org.vaultwright.codegen.source;

import static java.util.stream.Collectors.joining;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.resolved.ResolvedSource;

/**
 * A source's typed rows, as a query on the model's connection.
 *
 * @param query a row for each row read: every needed {@link #column}, {@link #FAULT}, and the standard columns that vary
 * @param columns the names of all these in SQL
 * @param constants the other standard columns, as items of a select list
 * @param after the staging steps that the query waits for
 * @param files those that the query reads, where it names them
 */
@RecordBuilder
public record DeliveryQuery(
        ResolvedSource source,
        ColumnAliases aliases,
        String query,
        List<String> columns,
        List<String> constants,
        List<Step.Id> after,
        boolean mayHaveFaults,
        List<FileScan.DataFile> files,
        Dates dates)
        implements DeliveryQueryBuilder.With {
    public static final String LOAD_TS = "vw_load_ts";
    public static final String RECORD_SOURCE = "vw_record_source";

    /** A boolean that is never NULL. */
    public static final String DELETED = "vw_deleted";

    /** NULL, or why the row can go into no table and what to do. A value that doesn't fit its type is NULL. */
    public static final String FAULT = "vw_fault";

    /** The file and line, or the table. */
    public static final String PLACE = "vw_place";

    /** The file's label, or the table: the name of the row's delivery. */
    public static final String NAME = "vw_delivery";

    /** The row as delivered, in JSON; only where bad rows are rejected. */
    public static final String ROW_DATA = "vw_row_data";

    /** Of all that the model reads of the row; only where the {@link ReadExtent} asks for it. */
    public static final String CHECKSUM = "vw_checksum";

    /** The column of {@link #deliveryDates} that counts rows. */
    public static final String ROWS = "vw_rows";

    /** The row as the archive keeps it, in JSON; only where the {@link ReadExtent} asks for it. */
    public static final String ARCHIVED = "vw_archived";

    /**
     * When something was delivered although there may be no row of it. All are SQL.
     *
     * @param ifEmpty the load date of a delivery that has no rows at all, where that is one
     * @param latest rows of later dates aren't loaded
     */
    public record Dates(List<String> known, Optional<String> ifEmpty, String latest) {}

    /** A relation with the rows of the {@link #query} and all the standard columns. It needs an alias. */
    public String whole(String staged) {
        return constants.isEmpty()
                ? staged
                : Sql.of("""
                        (
                          select *, {constants}
                          from {staged}
                        )
                        """)
                        .with("constants", Sql.list(constants))
                        .with("staged", staged)
                        .toString();
    }

    /** The boolean column, never NULL, that says whether a row breaks the source's rule at this position. */
    public static String breaks(int rule) {
        return "vw_breaks_" + (rule + 1);
    }

    /** The alias of a column that the model needs, as SQL. */
    public String column(Name name) {
        return aliases.sql(name);
    }

    /** The same, where no delivery is at hand. */
    public static String column(ResolvedSource source, Name name, Dialect dialect) {
        return new ColumnAliases(source, dialect).sql(name);
    }

    /**
     * A query for the load dates at which something was delivered, with their {@link #ROWS}: 0 for an
     * empty delivery. A date that lies too far ahead to be loaded is left out.
     *
     * @param staged a table that holds the query's rows
     */
    public String deliveryDates(String staged) {
        Stream<String> known = dates.known().isEmpty()
                ? Stream.empty()
                : Stream.of("select delivered_at, 0 from (values\n"
                        + Sql.list(dates.known().stream().map(date -> "(" + date + ")")) + ") as files (delivered_at)");
        Stream<String> empty = dates
                .ifEmpty()
                .map(date -> "select " + date + ", 0 where not exists (select 1 from " + staged + ")")
                .stream();
        return Sql.of("""
        select {loadDate}, cast(sum({rows}) as bigint) as {rows}
        from (
          select {loadDate}, count(*) as {rows}
          from {staged} s
          group by {loadDate}
          {empty}
        ) as counted
        where {loadDate} <= {latest}
        group by {loadDate}
        """)
                .with("loadDate", LOAD_TS)
                .with("rows", ROWS)
                .with("staged", whole(staged))
                .with(
                        "empty",
                        Stream.concat(known, empty)
                                .map(part -> "union all\n" + part)
                                .collect(joining("\n")))
                .with("latest", dates.latest())
                .toString();
    }
}
