package org.vaultwright.codegen.derived;

import static java.util.function.Predicate.not;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.plan.TrialQuery;
import org.vaultwright.core.resolved.CalculatedColumn;
import org.vaultwright.core.resolved.CalculatedTable;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.DimensionTable;
import org.vaultwright.core.resolved.FactTable;
import org.vaultwright.core.resolved.RefTarget;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedSourceQuery;
import org.vaultwright.core.resolved.ResolvedSqlTable;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.TableLists;
import org.vaultwright.core.resolved.UserSql;
import org.vaultwright.core.sql.SqlCode;

/** Puts a model's calculations and queries on stand-ins: rows of typed NULLs. */
public record TrialQueries(Function<Name, Dialect> dialects, RunContext surroundings) {

    /** Each draft repeats the SQL tables below it, so a long chain would take quadratic time. */
    private static final int MOST_QUERIES_BELOW = 20;

    public List<TrialQuery> of(ResolvedModel model) {
        return model.cards().stream().flatMap(this::of).toList();
    }

    private Stream<TrialQuery> of(ResolvedCard card) {
        if (card instanceof ResolvedSqlTable table) {
            return query(table, table.home().connection(), table.sql());
        }
        if (card instanceof ResolvedSourceQuery input) {
            return query(input, input.parent().home().connection(), input.sql());
        }
        return card instanceof CalculatedTable table
                ? Stream.of(
                                table.calculations().stream().map(each -> calculation(table, each)),
                                condition(table),
                                totals(table))
                        .flatMap(drafts -> drafts)
                : Stream.empty();
    }

    /** A source's connection that the fact doesn't share may be out of reach until the total is asked for. */
    private Stream<TrialQuery> totals(CalculatedTable table) {
        Name own = table.home().connection();
        List<FactTable.Total> totals = table instanceof FactTable fact ? fact.totals() : List.of();
        return totals.stream()
                .filter(total -> total.source().connection().isEmpty()
                        || (total.source().connection().get().equals(own)
                                && !total.source().card().unnests()))
                .map(total -> {
                    Name connection = total.source().connection().orElse(Plan.FILE_READER);
                    String query = "select %s, count(*) from (%s) delivered"
                            .formatted(
                                    Sql.bracketed(total.sql()),
                                    standIn(dialects.apply(connection), total.source().columns().stream()));
                    return new TrialQuery(
                            table,
                            total.place().at("sql"),
                            "The total of " + table.name() + "."
                                    + total.column().name(),
                            connection,
                            query,
                            !SqlCode.of(total.sql()).hasSubquery());
                });
    }

    private Stream<TrialQuery> condition(CalculatedTable table) {
        Name connection = table.home().connection();
        String query = "select * from (%s) finished\nwhere %s"
                .formatted(standIn(dialects.apply(connection), table.columns().stream()), Sql.bracketed(table.where()));
        return table.where().isBlank()
                ? Stream.empty()
                : Stream.of(new TrialQuery(
                        table,
                        table.place().at("where"),
                        "The 'where' of " + table.name(),
                        connection,
                        query,
                        !SqlCode.of(table.where()).hasSubquery()));
    }

    /** It sees the finished row, and the calculations before it. */
    private TrialQuery calculation(CalculatedTable table, CalculatedColumn calculation) {
        Name connection = table.home().connection();
        Dialect dialect = dialects.apply(connection);
        List<Column> notYet = table.calculations().stream()
                .dropWhile(not(calculation::equals))
                .map(CalculatedColumn::column)
                .toList();
        With with = new With();
        String row = with.step(
                "finished",
                "a stand-in",
                standIn(dialect, table.columns().stream().filter(not(notYet::contains))));
        String calculated = CalculationSteps.addTo(with, dialect, row, List.of(calculation));
        String query = with.select("select * from " + calculated);
        Name name = calculation.column().name();
        return new TrialQuery(
                table,
                table.place().at("calculations").at(name),
                "The calculation " + table.name() + "." + name,
                connection,
                query,
                !SqlCode.of(calculation.sql()).hasSubquery());
    }

    private Stream<TrialQuery> query(ResolvedCard card, Name connection, UserSql sql) {
        List<ResolvedSqlTable> below = TableLists.ofType(ResolvedSqlTable.class, TableLists.withUpstream(sql.tables()));
        if (below.size() > MOST_QUERIES_BELOW) {
            return Stream.empty();
        }
        Dialect dialect = dialects.apply(connection);
        Function<RefTarget, String> naming = relation -> dialect.name(relation.name());
        Map<Name, RefTarget> stored = new LinkedHashMap<>();
        Stream.concat(below.stream().map(ResolvedSqlTable::sql), Stream.of(sql))
                .flatMap(each -> each.refs().stream())
                .filter(relation -> !(relation.table() instanceof ResolvedSqlTable))
                .forEach(relation -> stored.put(relation.name(), relation));
        // Only the database knows the columns of a side table.
        if (stored.values().stream()
                .anyMatch(relation -> relation.table() instanceof Scd2Table
                        && !relation.name().equals(relation.table().name()))) {
            return Stream.empty();
        }
        With with = new With();
        stored.values()
                .forEach(relation ->
                        with.step(naming.apply(relation), "a stand-in", standIn(dialect, columns(relation))));
        below.forEach(table -> with.step(
                dialect.name(table.name()),
                "an SQL table",
                everything(table.sql().render(naming))));
        return Stream.of(new TrialQuery(
                card,
                card.place().at("sql"),
                "The query of " + card.name(),
                connection,
                with.select(everything(sql.render(naming))),
                false));
    }

    /** A stored table may have columns that the model doesn't list. */
    private Stream<Column> columns(RefTarget relation) {
        Table table = relation.table();
        Stream<Column> unlisted = surroundings.discovered().getOrDefault(table.id(), List.of()).stream()
                .filter(column -> Named.find(table.columns(), column.name()).isEmpty())
                .map(column -> Column.of(column.name(), column.type(), Column.Role.EXTRA));
        Stream<Column> history =
                table instanceof SatelliteTable satellite && relation.name().equals(satellite.historyView())
                        ? Stream.of(
                                Column.of(SatelliteTable.LOAD_END, DataType.TIMESTAMP, Column.Role.VALID_TO),
                                DimensionTable.IS_CURRENT)
                        : Stream.empty();
        return Stream.of(table.columns().stream(), unlisted, history).flatMap(columns -> columns);
    }

    private static String standIn(Dialect dialect, Stream<Column> columns) {
        return "select "
                + Sql.list(columns.map(column -> dialect.nullOf(column.type()) + " as " + dialect.name(column.name())));
    }

    private static String everything(String query) {
        return "select * from " + Sql.bracketed(query) + " q";
    }
}
