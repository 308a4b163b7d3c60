package org.vaultwright.core.run.browse;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.ResultColumn;
import org.vaultwright.core.run.RowSink;
import org.vaultwright.core.run.Rows;

/**
 * Pages and profiles of one relation.
 *
 * @param relation SQL that can follow {@code from}
 * @param isExcerpt whether it is a copy of no more than the first rows
 */
public record RelationBrowser(Database database, String relation, boolean isExcerpt) {
    /** So many rows are fetched to be browsed, where their own database can't be asked for pages. */
    public static final int EXCERPT_ROWS = 100_000;
    /** How many of a text column's values decide whether it holds numbers or dates. */
    private static final int VALUES_JUDGED = 1000;

    public RelationBrowser(Database database, String relation) {
        this(database, relation, false);
    }

    public RowPage page(PageRequest request) {
        List<ResultColumn> columns = columns();
        Rows rows = database.query(
                "%s limit %s offset %s".formatted(query(request, columns), request.size(), request.offset()));
        return new RowPage(rows, database.number("select count(*) " + passing(request, columns)), isExcerpt);
    }

    /** The rows of all pages. */
    public void stream(PageRequest request, RowSink sink) {
        if (isExcerpt) {
            throw new Failure(
                    "Only the first rows of this table are at hand. 'vaultwright query --csv' writes all of them.");
        }
        database.streamUntrusted(query(request, columns()), sink);
    }

    public List<ColumnProfile> profile() {
        return columns().stream().map(this::profile).toList();
    }

    private String query(PageRequest request, List<ResultColumn> columns) {
        // Every column takes part in the order, so that no row is on two pages.
        Stream<String> order = Stream.concat(
                labelled(columns, request.sortBy())
                        .filter(column -> request.sortBy() != null)
                        .flatMap(column -> Stream.concat(spelledOrder(column).stream(), Stream.of(comparable(column))))
                        .map(key -> key + (request.descending() ? " desc" : "") + " nulls last"),
                columns.stream().map(this::comparable));
        return "select * %s\norder by %s".formatted(passing(request, columns), order.collect(joining(", ")));
    }

    private String passing(PageRequest request, List<ResultColumn> columns) {
        Stream<String> conditions = request.filters().stream()
                .filter(filter -> !filter.text().isEmpty())
                .map(filter -> condition(filter, columns));
        return "from " + relation + "\nwhere "
                + Stream.concat(Stream.of("true"), conditions).collect(joining(" and "));
    }

    private ColumnProfile profile(ResultColumn column) {
        Optional<String> key = spelledOrder(column);
        String extremes = Stream.of("min", "max")
                .map(extreme -> key.map(sorted -> "(select %s from %s order by %s %s nulls last limit 1)"
                                .formatted(
                                        comparable(column), relation, sorted, extreme.equals("min") ? "asc" : "desc"))
                        .orElse(extreme + "(" + comparable(column) + ")"))
                .collect(joining(", "));
        List<@Nullable String> row = database.query(
                        "select count(*), count(*) - count(%1$s), count(distinct %1$s), %2$s from %3$s"
                                .formatted(comparable(column), extremes, relation))
                .rows()
                .get(0);
        return new ColumnProfile(
                column, Rows.number(row, 0), Rows.number(row, 1), Rows.number(row, 2), row.get(3), row.get(4));
    }

    private Optional<String> spelledOrder(ResultColumn column) {
        if (!DataType.TEXT.equals(column.type())) {
            return Optional.empty();
        }
        List<String> values = database.query("select %1$s from %2$s where %1$s is not null limit %3$s"
                        .formatted(comparable(column), relation, VALUES_JUDGED))
                .firstColumn();
        return TextSortOrder.of(values)
                .map(order -> order.sortKey(asText(column), database.backend().typeName(DataType.DOUBLE)));
    }

    private List<ResultColumn> columns() {
        return database.describe("select * from " + relation);
    }

    private String condition(PageRequest.Filter filter, List<ResultColumn> columns) {
        String wanted = database.backend().literal(filter.text());
        return Stream.concat(
                        Stream.of("false"),
                        labelled(columns, filter.column())
                                .map(column -> filter.whole()
                                        ? asText(column) + " = " + wanted
                                        : "position(lower(%s) in lower(%s)) > 0".formatted(wanted, asText(column))))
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
        return database.cast(database.quoted(column.label()), DataType.TEXT);
    }
}
