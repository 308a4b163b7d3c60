package org.vaultwright.codegen.dimensional;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.vaultwright.codegen.derived.InputRows;
import org.vaultwright.codegen.derived.Locator;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.core.resolve.CardId;
import org.vaultwright.core.resolve.Column;
import org.vaultwright.core.resolve.IdentityMapTable;
import org.vaultwright.core.resolve.KeyedTable;
import org.vaultwright.core.resolve.Picked;
import org.vaultwright.core.resolve.Scd2Table;
import org.vaultwright.core.resolve.Table;
import org.vaultwright.core.resolve.Tables;

/** The latest values of attributes or measures: a step and a join for each table that they come from. */
final class LatestValues {
    private final Dialect dialect;
    private final KeyedTable parent;
    private final Map<CardId, String> aliases = new HashMap<>();
    private final List<String> joins = new ArrayList<>();

    /**
     * Adds the steps.
     *
     * @param parent the hub or link, which the joining query calls {@code p}
     */
    LatestValues(With with, Dialect dialect, Locator locator, KeyedTable parent, List<Picked> picks) {
        this.dialect = dialect;
        this.parent = parent;
        aliases.put(parent.id(), "p");
        String key = "p." + dialect.name(parent.hashKey().name());
        for (Table table :
                Tables.distinct(picks.stream().map(Picked::table).filter(not(KeyedTable.class::isInstance)))) {
            String alias = "latest_" + aliases.size();
            aliases.put(table.id(), alias);
            with.step(alias, "each key's latest row in " + table.name(), latest(locator, table, picks));
            IdentityMapTable map =
                    table instanceof Scd2Table scd2 ? scd2.timeline().identityMap() : null;
            if (map != null) {
                joins.add("left join %s %s_map on %2$s_map.hk_raw = %s".formatted(locator.table(map), alias, key));
            }
            joins.add("left join %s on %1$s.vw_key = %s"
                    .formatted(alias, map == null ? key : "coalesce(%s_map.hk_durable, %s)".formatted(alias, key)));
        }
    }

    String joins() {
        return String.join("\n", joins);
    }

    /** The item of a select list. */
    String select(Picked picked) {
        String alias = requireNonNull(aliases.get(picked.table().id()));
        return InputRows.typed(dialect, parent, alias, picked.from()) + " as " + dialect.name(picked.name());
    }

    private Sql latest(Locator locator, Table table, List<Picked> picks) {
        Column dated = table instanceof Scd2Table scd2
                ? scd2.span().from()
                : parent.conventions().loadDate();
        Stream<String> columns = picks.stream()
                .filter(picked -> picked.table().id().equals(table.id()))
                .map(picked -> dialect.name(picked.from().name()))
                .distinct();
        return Sql.of("""
                select * from (
                  select {hashKey} as vw_key, {columns},
                    row_number() over (partition by {hashKey} order by {dated} desc) as vw_age
                  from {table} t) aged
                where vw_age = 1
                """)
                .with("hashKey", dialect.name(parent.hashKey().name()))
                .with("columns", Sql.list(columns))
                .with("dated", dialect.name(dated.name()))
                .with("table", locator.table(table));
    }
}
