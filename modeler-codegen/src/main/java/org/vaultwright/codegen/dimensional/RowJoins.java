package org.vaultwright.codegen.dimensional;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.vaultwright.codegen.derived.ActiveLinks;
import org.vaultwright.codegen.derived.InputRows;
import org.vaultwright.codegen.derived.KeyFilter;
import org.vaultwright.codegen.derived.TableLocator;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.GhostKeys;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.DeletionRule;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.IdentityMapTable;
import org.vaultwright.core.resolved.JoinRoute;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.ResolvedPick;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.TableLists;

/**
 * The joins of a query over a hub or a link, which it calls {@code p}. Each is a left join to at most one row for a key,
 * so the query neither gains nor loses a row. A join is added when it is first needed, with the steps that it reads.
 */
final class RowJoins {
    private final With with;
    private final Dialect dialect;
    private final TableLocator locator;
    private final HubOrLink parent;
    private final List<ResolvedPick> picks;
    private final Map<List<Object>, String> aliases = new HashMap<>();
    private final List<String> joins = new ArrayList<>();

    /** {@code picks} are all whose values will be asked for. */
    RowJoins(With with, Dialect dialect, TableLocator locator, HubOrLink parent, List<ResolvedPick> picks) {
        this.with = with;
        this.dialect = dialect;
        this.locator = locator;
        this.parent = parent;
        this.picks = picks;
    }

    /** The joins that have been needed so far. */
    String sql() {
        return String.join("\n", joins);
    }

    void add(String relation, String condition) {
        joins.add("left join " + relation + " on " + condition);
    }

    /** The latest value of an attribute or a measure. */
    String value(ResolvedPick picked) {
        return InputRows.typed(dialect, parent, row(picked.table(), picked.route()), picked.from());
    }

    /** The same as the item of a select list. */
    String select(ResolvedPick picked) {
        return value(picked) + " as " + dialect.name(picked.name());
    }

    /** The hash key at the end of a route; NULL where a link has no active row. */
    String key(JoinRoute route) {
        String key = "p." + name(route.start());
        for (JoinRoute.Crossing crossing : route.crossings()) {
            key = cross(crossing, key) + "." + name(crossing.far());
        }
        return key;
    }

    /** A condition that is never NULL. */
    String isDeleted(List<DeletionRule> rules) {
        return anyOf(rules.stream().map(this::isDeleted));
    }

    private String isDeleted(DeletionRule rule) {
        JoinRoute route = rule.route();
        String gone = anyOf(
                rule.holders().stream().filter(DeletionRule.Holder::canTell).map(holder -> isGone(holder, route)));
        return rule.holders().size() == 1
                ? gone
                : "(%s and not %s)"
                        .formatted(
                                gone,
                                anyOf(rule.holders().stream()
                                        .map(holder -> "(%s.vw_key is not null and not %s)"
                                                .formatted(row(holder.table(), route), isGone(holder, route)))));
    }

    private String isGone(DeletionRule.Holder holder, JoinRoute route) {
        if (holder.table() instanceof Scd2Table scd2) {
            String ends = row(scd2, route) + "." + name(scd2.span().to());
            return "(%s is not null and %1$s is distinct from %s)"
                    .formatted(ends, dialect.timestamp(scd2.span().openEnd()));
        }
        return anyOf(holder.statuses().stream()
                .map(status -> (status.kind() == Satellite.Kind.STATUS
                                ? "coalesce(%s.is_deleted, false)"
                                : "coalesce(not %s.is_active, false)")
                        .formatted(row(status, route))));
    }

    private static String anyOf(Stream<String> conditions) {
        List<String> all = conditions.toList();
        return all.size() == 1 ? all.get(0) : Sql.or(all);
    }

    /** The alias of a table's latest row for the key at the end of a route. */
    private String row(Table table, JoinRoute route) {
        if (table instanceof HubOrLink && route.isOwnKey()) {
            return "p";
        }
        String key = key(route);
        return joinOnce(List.of(table.name(), key), number -> {
            String alias = "latest_" + number;
            if (table instanceof HubOrLink keyed) {
                addOnRealKey(locator.table(table) + " " + alias, alias + "." + name(keyed.hashKey()), key);
                return alias;
            }
            with.step("rows_" + number, "the rows of " + table.name(), rowsOf(table));
            with.step(alias, "each key's latest", dialect.firstOfEach("rows_" + number, "vw_key", "vw_at desc"));
            IdentityMapTable map =
                    table instanceof Scd2Table scd2 ? scd2.timeline().identityMap() : null;
            if (map != null) {
                add(locator.table(map) + " map_" + number, "map_%d.hk_raw = %s".formatted(number, key));
            }
            add(
                    alias,
                    alias + ".vw_key = "
                            + (map == null ? key : "coalesce(map_%d.hk_durable, %s)".formatted(number, key)));
            return alias;
        });
    }

    private Sql rowsOf(Table table) {
        String hashKey = name(TableLists.subjectOf(table).orElseThrow().hashKey());
        List<Column> columns = new ArrayList<>();
        picks.stream()
                .filter(picked -> picked.table().id().equals(table.id()))
                .forEach(picked -> columns.add(picked.from()));
        Column dated = parent.conventions().loadDate();
        if (table instanceof Scd2Table scd2) {
            dated = scd2.span().from();
            columns.add(scd2.span().to());
        } else if (table instanceof SatelliteTable satellite && satellite.tracksPresence()) {
            columns.addAll(satellite.payload());
        }
        return Sql.of("""
                select {columns}
                from {table} t
                where {isReal}
                """)
                .with(
                        "columns",
                        Sql.list(Stream.concat(
                                Stream.of(hashKey + " as vw_key", name(dated) + " as vw_at"),
                                columns.stream().map(this::name).distinct())))
                .with("table", locator.table(table))
                .with("isReal", GhostKeys.isReal(parent.conventions(), hashKey));
    }

    /** The alias of the link's latest active row for a key. */
    private String cross(JoinRoute.Crossing crossing, String key) {
        LinkTable link = crossing.active().link();
        String near = name(crossing.near());
        return joinOnce(List.of(link.name(), near, key), number -> {
            String active = with.step(
                    "active_" + number,
                    "the active rows of " + link.name(),
                    ActiveLinks.query(dialect, locator, crossing.active(), KeyFilter.ALL));
            String alias = with.step(
                    "via_" + number,
                    "the latest for each " + crossing.near().name(),
                    dialect.firstOfEach(active, near, "vw_since desc, " + name(link.hashKey())));
            addOnRealKey(alias, alias + "." + near, key);
            return alias;
        });
    }

    /** An empty end holds the ghost key, and must not meet the other empty ends. */
    private void addOnRealKey(String relation, String column, String key) {
        add(relation, column + " = " + key + " and " + GhostKeys.isReal(parent.conventions(), column));
    }

    /** {@code join} takes a number for its names, and gives its alias. */
    private String joinOnce(List<Object> identity, Function<Integer, String> join) {
        return aliases.computeIfAbsent(identity, unseen -> join.apply(aliases.size() + 1));
    }

    private String name(Column column) {
        return dialect.name(column.name());
    }
}
