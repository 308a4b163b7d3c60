package org.vaultwright.core.run.browse;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.DataType;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.ResultColumn;
import org.vaultwright.core.run.Rows;

/** Pages and profiles of one relation. {@code relation} is SQL that can follow {@code from}. */
public record Listing(Database database, String relation) {
    public Page page(PageRequest request) {
        List<ResultColumn> columns = columns();
        String passing = "from " + relation + "\nwhere "
                + Stream.concat(
                                Stream.of("true"),
                                request.filters().stream()
                                        .filter(filter -> !filter.text().isEmpty())
                                        .map(filter -> condition(filter, columns)))
                        .collect(joining(" and "));
        // Every column takes part in the order, so that no row is on two pages.
        String order = Stream.concat(
                        labelled(columns, request.sortBy())
                                .filter(column -> request.sortBy() != null)
                                .map(column ->
                                        comparable(column) + (request.descending() ? " desc" : "") + " nulls last"),
                        columns.stream().map(this::comparable))
                .collect(joining(", "));
        Rows rows = database.query("select * %s\norder by %s limit %s offset %s"
                .formatted(passing, order, request.size(), request.offset()));
        return new Page(rows, database.number("select count(*) " + passing));
    }

    public List<ColumnProfile> profile() {
        return columns().stream().map(this::profile).toList();
    }

    private ColumnProfile profile(ResultColumn column) {
        List<@Nullable String> row = database.query(
                        "select count(*), count(*) - count(%1$s), count(distinct %1$s), min(%1$s), max(%1$s) from %2$s"
                                .formatted(comparable(column), relation))
                .rows()
                .get(0);
        return new ColumnProfile(
                column, Rows.number(row, 0), Rows.number(row, 1), Rows.number(row, 2), row.get(3), row.get(4));
    }

    private List<ResultColumn> columns() {
        return database.describe("select * from " + relation);
    }

    private String condition(PageRequest.Filter filter, List<ResultColumn> columns) {
        String wanted = database.backend().literal(filter.text());
        return Stream.concat(
                        Stream.of("false"),
                        labelled(columns, filter.column())
                                .map(column ->
                                        "position(lower(%s) in lower(%s)) > 0".formatted(wanted, asText(column))))
                .collect(joining(" or ", "(", ")"));
    }

    private static Stream<ResultColumn> labelled(List<ResultColumn> columns, @Nullable String label) {
        return columns.stream().filter(column -> label == null || column.label().equalsIgnoreCase(label));
    }

    private String comparable(ResultColumn column) {
        return column.type() == null || column.type().equals(DataType.BOOLEAN)
                ? asText(column)
                : database.quoted(column.label());
    }

    private String asText(ResultColumn column) {
        return "cast(" + database.quoted(column.label()) + " as text)";
    }
}
