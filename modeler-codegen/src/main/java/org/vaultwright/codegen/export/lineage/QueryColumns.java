package org.vaultwright.codegen.export.lineage;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.Alias;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.ExpressionVisitorAdapter;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.TokenMgrException;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.AllTableColumns;
import net.sf.jsqlparser.statement.select.FromItem;
import net.sf.jsqlparser.statement.select.Join;
import net.sf.jsqlparser.statement.select.ParenthesedFromItem;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.statement.select.SetOperationList;
import net.sf.jsqlparser.statement.select.WithItem;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.SqlText;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.Column.Origin;
import org.vaultwright.core.resolved.RefTarget;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedSourceQuery;
import org.vaultwright.core.resolved.ResolvedSqlTable;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.UserSql;

/** Follows the columns that a user's query returns back to those of the tables that it names with {@code ref()}. */
public final class QueryColumns {
    /** Stands for the columns of a relation that can't be seen into. */
    private static final Output UNKNOWN = new Output(Name.EMPTY, List.of(), false);

    /** The parser's time grows steeply with the depth of brackets. */
    private static final int DEEPEST_NESTING = 12;

    private final Map<CardId, List<Output>> known = new HashMap<>();

    /**
     * One column that a query returns.
     *
     * @param name empty where the engine makes one up, or the columns aren't known
     * @param isCopy whether its values are those of its inputs, unchanged
     */
    public record Output(Name name, List<Origin> inputs, boolean isCopy) implements Named {
        Output as(Name alias) {
            return new Output(alias, inputs, isCopy);
        }

        Output or(Output other) {
            return new Output(
                    name,
                    Stream.concat(inputs.stream(), other.inputs.stream())
                            .distinct()
                            .toList(),
                    isCopy && other.isCopy);
        }
    }

    private record Relation(Name name, List<Output> columns) implements Named {}

    /** @param visible the relations of a query's {@code from}, and then those of the queries around it */
    private record Visible(List<Relation> definitions, List<Relation> visible) {}

    /** The traced columns of an SQL table or a source query, and none for any other card. */
    public List<Output> of(ResolvedCard card) {
        return outputs(card).stream()
                .filter(output -> !output.name().equals(Name.EMPTY))
                .toList();
    }

    /** The names of all its columns, if the query tells them. */
    public Optional<List<Name>> namesOf(ResolvedSqlTable table) {
        return Optional.of(Named.names(outputs(table))).filter(names -> !names.contains(Name.EMPTY));
    }

    private List<Output> outputs(ResolvedCard card) {
        UserSql sql = card instanceof ResolvedSqlTable table
                ? table.sql()
                : card instanceof ResolvedSourceQuery query ? query.sql() : null;
        if (sql != null && !known.containsKey(card.id())) {
            known.put(card.id(), parsed(sql));
        }
        return known.getOrDefault(card.id(), List.of());
    }

    private List<Output> parsed(UserSql sql) {
        List<Relation> refs = new ArrayList<>();
        String text = SqlText.unterminated(sql.render(ref -> {
            refs.add(new Relation(Name.of("vw_ref_" + refs.size()), columnsOf(ref)));
            return refs.get(refs.size() - 1).name().text();
        }));
        if (text.isBlank() || CCJSqlParserUtil.getNestingDepth(text) > DEEPEST_NESTING) {
            return List.of(UNKNOWN);
        }
        try {
            return CCJSqlParserUtil.newParser(text)
                                    .withAllowComplexParsing(false)
                                    .Statement()
                            instanceof Select select
                    ? select(select, new Visible(refs, List.of()))
                    : List.of(UNKNOWN);
        } catch (ParseException | TokenMgrException ownDialect) {
            return List.of(UNKNOWN);
        }
    }

    private List<Output> columnsOf(RefTarget ref) {
        Table table = ref.table();
        List<Name> names = table instanceof ResolvedSqlTable query
                ? namesOf(query)
                        .orElseGet(() -> Named.names(table.columns().isEmpty() ? outputs(table) : table.columns()))
                : Named.names(table.columns());
        Stream<Output> own = names.stream()
                .map(name -> name.equals(Name.EMPTY)
                        ? UNKNOWN
                        : new Output(name, List.of(new Origin(table.id(), name)), true));
        if (table instanceof SatelliteTable satellite && ref.name().equals(satellite.historyView())) {
            List<Origin> dated =
                    List.of(new Origin(table.id(), satellite.loadDate().name()));
            return Stream.concat(
                            own,
                            Stream.of(SatelliteTable.LOAD_END, SatelliteTable.IS_CURRENT)
                                    .map(name -> new Output(name, dated, false)))
                    .toList();
        }
        // A quarantine has other columns than its table.
        return table instanceof Scd2Table && !ref.name().equals(table.name()) ? List.of(UNKNOWN) : own.toList();
    }

    private static List<Output> select(Select select, Visible outer) {
        List<Relation> definitions = new ArrayList<>(outer.definitions());
        for (WithItem<?> item : emptyIfNull(select.getWithItemsList())) {
            List<Output> columns = item.getParenthesedStatement() instanceof Select query
                    ? select(query, new Visible(definitions, outer.visible()))
                    : List.of(UNKNOWN);
            definitions.add(
                    0,
                    new Relation(
                            name(item.getAliasName()),
                            renamed(
                                    columns,
                                    emptyIfNull(item.getWithItemList()).stream()
                                            .map(Object::toString)
                                            .toList())));
        }
        Visible scope = new Visible(definitions, outer.visible());
        if (select instanceof ParenthesedSelect inner) {
            return select(inner.getSelect(), scope);
        }
        if (select instanceof SetOperationList union) {
            return union.getSelects().stream()
                    .map(part -> select(part, scope))
                    .reduce(QueryColumns::united)
                    .orElseThrow();
        }
        return select instanceof PlainSelect plain ? plain(plain, scope) : List.of(UNKNOWN);
    }

    private static List<Output> united(List<Output> first, List<Output> second) {
        return IntStream.range(0, first.size())
                .mapToObj(index -> first.get(index).or(first.size() == second.size() ? second.get(index) : UNKNOWN))
                .toList();
    }

    private static List<Output> plain(PlainSelect select, Visible outer) {
        List<Relation> from = new ArrayList<>();
        List<Output> all = from(select.getFromItem(), emptyIfNull(select.getJoins()), from, outer);
        Visible scope = new Visible(
                outer.definitions(),
                Stream.concat(from.stream(), outer.visible().stream()).toList());
        List<Output> outputs = new ArrayList<>();
        for (SelectItem<?> item : select.getSelectItems()) {
            if (item.getExpression() instanceof AllColumns star) {
                List<Output> columns = star instanceof AllTableColumns ofOne
                        ? Named.find(from, name(ofOne.getTable().getName()))
                                .map(Relation::columns)
                                .orElse(List.of(UNKNOWN))
                        : all;
                outputs.addAll(starred(star, columns, scope));
            } else {
                outputs.add(item(item, scope));
            }
        }
        return outputs;
    }

    private static List<Output> starred(AllColumns star, List<Output> columns, Visible scope) {
        List<Name> left = emptyIfNull(star.getExceptColumns()).stream()
                .map(column -> name(column.getColumnName()))
                .toList();
        List<Output> replaced = emptyIfNull(star.getReplaceExpressions()).stream()
                .map(item -> item(item, scope))
                .toList();
        return columns.stream()
                .filter(column -> !left.contains(column.name()))
                .map(column -> Named.find(replaced, column.name()).orElse(column))
                .toList();
    }

    /** Adds the relations to {@code found}, and gives the columns of a {@code *}, in which those of a {@code using} stand once. */
    private static List<Output> from(@Nullable FromItem first, List<Join> joins, List<Relation> found, Visible outer) {
        List<Output> all = new ArrayList<>(first == null ? List.of() : relation(first, found, outer));
        for (Join join : joins) {
            List<Name> shared = join.isNatural()
                    ? Named.names(all)
                    : emptyIfNull(join.getUsingColumns()).stream()
                            .map(column -> name(column.getColumnName()))
                            .toList();
            relation(join.getFromItem(), found, outer).stream()
                    .filter(column -> !shared.contains(column.name()))
                    .forEach(all::add);
        }
        return all;
    }

    private static List<Output> relation(FromItem item, List<Relation> found, Visible outer) {
        Name name = Name.EMPTY;
        List<Output> columns = List.of(UNKNOWN);
        if (item instanceof net.sf.jsqlparser.schema.Table table) {
            name = name(table.getName());
            columns = Named.find(outer.definitions(), name)
                    .filter(defined -> table.getSchemaName() == null)
                    .map(Relation::columns)
                    .orElse(columns);
        } else if (item instanceof Select query) {
            columns = select(
                    query,
                    new Visible(
                            outer.definitions(),
                            Stream.concat(found.stream(), outer.visible().stream())
                                    .toList()));
        } else if (item instanceof ParenthesedFromItem joined) {
            columns = from(joined.getFromItem(), emptyIfNull(joined.getJoins()), found, outer);
        }
        Alias alias = item.getAlias();
        Relation relation = alias == null
                ? new Relation(name, columns)
                : new Relation(
                        name(alias.getName()),
                        renamed(
                                columns,
                                emptyIfNull(alias.getAliasColumns()).stream()
                                        .map(column -> column.name)
                                        .toList()));
        found.add(relation);
        return relation.columns();
    }

    private static Output item(SelectItem<?> item, Visible scope) {
        Expression expression = item.getExpression();
        Output value = expression instanceof net.sf.jsqlparser.schema.Column column
                ? column(column, scope)
                : computed(expression, scope);
        return item.getAlias() == null ? value : value.as(name(item.getAlias().getName()));
    }

    private static Output column(net.sf.jsqlparser.schema.Column column, Visible scope) {
        Name name = name(column.getColumnName());
        String table = column.getTable() == null ? null : column.getTable().getName();
        // A table that is named by a ref has no name of its own here, so an unknown prefix may be any of them.
        return Named.find(scope.visible(), table == null ? null : name(table))
                .map(List::of)
                .orElse(scope.visible())
                .stream()
                .flatMap(relation -> Named.find(relation.columns(), name).stream())
                .findFirst()
                .orElse(UNKNOWN.as(name));
    }

    private static Output computed(Expression expression, Visible scope) {
        Set<Origin> inputs = new LinkedHashSet<>();
        expression.accept(
                new ExpressionVisitorAdapter<Boolean>() {
                    @Override
                    public <S> Boolean visit(net.sf.jsqlparser.schema.Column column, S context) {
                        return inputs.addAll(column(column, scope).inputs());
                    }

                    @Override
                    public <S> Boolean visit(Select query, S context) {
                        return inputs.addAll(select(query, scope).stream()
                                .flatMap(output -> output.inputs().stream())
                                .toList());
                    }

                    @Override
                    public <S> Boolean visit(ParenthesedSelect query, S context) {
                        return visit((Select) query, context);
                    }
                },
                scope);
        return new Output(Name.EMPTY, List.copyOf(inputs), false);
    }

    private static List<Output> renamed(List<Output> columns, List<String> names) {
        return IntStream.range(0, columns.size())
                .mapToObj(index ->
                        index < names.size() ? columns.get(index).as(name(names.get(index))) : columns.get(index))
                .toList();
    }

    private static Name name(String identifier) {
        return Name.of(StringUtils.strip(identifier, "\"`"));
    }

    private static <T> List<T> emptyIfNull(@Nullable List<T> items) {
        return items == null ? List.of() : items;
    }
}
