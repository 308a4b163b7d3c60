package org.vaultwright.core.resolver;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.SqlTable;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.RefMarks;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.RefTarget;
import org.vaultwright.core.resolved.ResolvedSqlTable;

/** Resolves SQL tables in the order of their refs. */
final class SqlTableResolver {
    private final ResolverScope scope;
    private final List<Card> declared;
    private final List<RefTarget> known;
    private final Map<Name, SqlTable> waiting = new LinkedHashMap<>();

    SqlTableResolver(ResolverScope scope, List<SqlTable> cards, List<RefTarget> others, List<Card> declared) {
        this.scope = scope;
        this.declared = declared;
        this.known = new ArrayList<>(others);
        cards.forEach(card -> waiting.put(card.name(), card));
    }

    List<ResolvedSqlTable> resolve() {
        Map<Name, List<Name>> refs =
                waiting.values().stream().collect(Collectors.toMap(SqlTable::name, card -> RefMarks.in(card.sql())));
        Function<Name, Optional<Name>> awaited = name -> refs.getOrDefault(name, List.of()).stream()
                .filter(waiting::containsKey)
                .findFirst();
        List<ResolvedSqlTable> tables = new ArrayList<>();
        while (!waiting.isEmpty()) {
            // Follow the refs to a table that waits for none, or back to one on the way.
            Set<Name> way = new LinkedHashSet<>();
            Name next = waiting.keySet().iterator().next();
            while (way.add(next) && awaited.apply(next).isPresent()) {
                next = awaited.apply(next).orElseThrow();
            }
            if (awaited.apply(next).isPresent()) {
                refuseCycle(way.stream().dropWhile(not(next::equals)).toList());
            } else {
                resolve(requireNonNull(waiting.remove(next))).ifPresent(tables::add);
            }
        }
        return tables;
    }

    private Optional<ResolvedSqlTable> resolve(SqlTable card) {
        List<Column> columns =
                scope.discovered(card).stream().map(Column::attribute).toList();
        Optional<ResolvedSqlTable> table = scope.lookups()
                .sql(card.sql(), scope.place(card).at("sql"), known, declared)
                .map(sql -> new ResolvedSqlTable(scope.home(), card, sql, columns));
        table.ifPresent(found -> known.add(new RefTarget(found, found.name())));
        return table;
    }

    private void refuseCycle(List<Name> cycle) {
        String circle = Stream.concat(cycle.stream(), Stream.of(cycle.get(0)))
                .map(Name::text)
                .collect(joining(" reads "));
        for (Name name : cycle) {
            Place place = scope.place(requireNonNull(waiting.remove(name))).at("sql");
            scope.lookups()
                    .add(Finding.error("BV005", place, "%s reads itself: %s. Remove one of these refs.", name, circle));
        }
    }
}
