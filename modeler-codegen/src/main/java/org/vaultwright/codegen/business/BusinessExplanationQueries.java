package org.vaultwright.codegen.business;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.derived.InputTables;
import org.vaultwright.codegen.derived.KeyFilter;
import org.vaultwright.codegen.derived.TableLocator;
import org.vaultwright.codegen.derived.TimelineQuery;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.ExplanationQueries;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.IdentityMapTable;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.Timeline;
import org.vaultwright.core.run.Failure;

/**
 * The queries behind explanations. A timeline runs on the vault's connection, where its inputs are
 * even if the table was never built; the few rows that it needs of an identity map are written into it.
 */
public final class BusinessExplanationQueries implements ExplanationQueries {
    private final ModelPlanning business;
    private final ModelPlanning vault;
    private final Dialect dialect;

    public BusinessExplanationQueries(ModelPlanning business) {
        ResolvedModel below = business.model().upstream().get(0);
        this.business = business;
        this.vault = new ModelPlanning(business.request(), below, business::dialect, business.run());
        this.dialect = vault.dialect();
    }

    @Override
    public Question keysNamed(HubOrLink parent, List<String> parts) {
        return onVault(new KeySearch(vault, parent).named(parts));
    }

    @Override
    public Question keysOf(HubOrLink parent, List<String> hashes) {
        return onVault(new KeySearch(vault, parent).among(literals(hashes)));
    }

    @Override
    public Question members(IdentityMapTable map, String hash) {
        return onBusiness(Sql.of("""
                select hk_raw, hk_durable, valid_from from {map}
                where hk_durable in (select hk_durable from {map} where hk_raw = {hash})
                """)
                .with("map", business.table(map))
                .with("hash", business.dialect().text(hash)));
    }

    @Override
    public Question rows(Scd2Table table, Scope scope) {
        TimelineQuery query = timeline(table, scope);
        With with = new With();
        String rows = query.inputRows().addTo(with);
        Stream<String> own = Stream.of(
                "vw_input",
                "vw_raw",
                "vw_effective",
                "vw_loaded",
                query.inputRows().isInWindow());
        Stream<String> values = table.timeline().targets().stream()
                .flatMap(target -> target.candidates().stream()
                        .map(candidate -> query.columns().slot(target, candidate)));
        return onVault(with.select("select " + Sql.list(Stream.concat(own, values)) + "\nfrom " + rows));
    }

    @Override
    public Question statuses(Scd2Table table, Scope scope) {
        return onVault(timeline(table, scope)
                .statusSteps()
                .select("select vw_input, vw_raw, vw_at, vw_deleted from statuses order by vw_at"));
    }

    @Override
    public Question moments(Scd2Table table, Scope scope) {
        TimelineQuery query = timeline(table, scope);
        Stream<String> rowsInForce = table.timeline().inputs().stream()
                .flatMap(input ->
                        Stream.of(query.columns().since(input), query.columns().rawKey(input)));
        Stream<String> values = table.timeline().targets().stream()
                .flatMap(target -> Stream.of(dialect.name(target.name()), query.winner(target)));
        return onVault(query.tracedSteps()
                .select(Sql.of("""
                select c.vw_key, c.vw_at, v.vw_source, v.vw_to,
                  {columns}
                from changes c
                left join versions v on v.vw_key = c.vw_key and v.vw_from = c.vw_at
                where c.vw_has_row
                order by c.vw_at
                """)
                        .with(
                                "columns",
                                Sql.list(Stream.concat(rowsInForce, values).map(name -> "c." + name)))));
    }

    @Override
    public Question busyKeys(Scd2Table table, int limit) {
        Sql busiest = Sql.of("select {key}, count(*) from {versions} group by {key} order by 2 desc, 1 limit {limit}")
                .with("limit", limit);
        Name hashKey = table.hashKey().name();
        boolean built = business.state()
                .table(table.name())
                .flatMap(stored -> Named.find(stored.columns(), hashKey))
                .isPresent();
        if (built) {
            return onBusiness(
                    busiest.with("key", business.dialect().name(hashKey)).with("versions", business.table(table)));
        }
        Timeline timeline = table.timeline();
        Timeline byRawKey = new Timeline(timeline.parent(), timeline.inputs(), timeline.targets(), null);
        return onVault(new TimelineQuery(
                        dialect,
                        InputTables.asStored(vault),
                        byRawKey,
                        table.span().openEnd(),
                        KeyFilter.ALL)
                .steps()
                .select(busiest.with("key", "vw_key").with("versions", "versions")));
    }

    /** A whole map can't be written into a query, so where one is needed this runs beside it, on the vault's mirrors. */
    @Override
    public Question impact(@Nullable Scd2Table before, Scd2Table after) {
        List<Scd2Table> both =
                Stream.concat(Stream.ofNullable(before), Stream.of(after)).toList();
        boolean needsMap =
                both.stream().map(table -> table.timeline().identityMap()).anyMatch(map -> map != null && isBuilt(map));
        ModelPlanning where = needsMap || business.reaches(vault.connection()) ? business : vault;
        return new Question(where.connection(), comparing(where).count(before, after));
    }

    @Override
    public Question changedKeys(@Nullable Scd2Table before, Scd2Table after, int limit) {
        EditImpactQuery query = comparing(business);
        EditImpactQuery.Side old = before != null
                ? query.computed(before)
                : after.card().names().stream()
                        .flatMap(name -> business.state().table(name).stream())
                        .reduce((older, newer) -> newer)
                        .map(stored -> query.stored(after, stored, business.table(stored.name())))
                        .orElseThrow(() -> new Failure(after.name() + " has not been built yet."));
        return onBusiness(query.firstKeys(old, query.computed(after), limit));
    }

    private EditImpactQuery comparing(ModelPlanning where) {
        InputTables inputs = InputTables.asStored(where);
        TableLocator locator = card -> {
            if (!(card instanceof IdentityMapTable) && inputs.lacksMirror(card)) {
                throw new Failure(
                        "The keys can't be counted until an update has copied " + card.name() + " from the vault.");
            }
            if (card instanceof IdentityMapTable map && !isBuilt(map)) {
                return mapOf(where.dialect(), List.of());
            }
            return card instanceof SatelliteTable satellite
                    ? withNewColumns(satellite, inputs.table(card), where.dialect())
                    : inputs.table(card);
        };
        return new EditImpactQuery(where.dialect(), locator, where.connection().equals(business.connection()));
    }

    /** The satellite as the next update will leave its rows: with NULL in the columns that it gains. */
    private String withNewColumns(SatelliteTable satellite, String table, Dialect where) {
        List<Name> stored = business.request()
                .inspection()
                .of(satellite.home())
                .table(satellite.name())
                .map(found -> Named.names(found.columns()))
                .orElse(List.of());
        List<String> gained = satellite.columns().stream()
                .filter(column -> !stored.contains(column.name()))
                .map(column -> column.formerly().stream()
                                .filter(stored::contains)
                                .findFirst()
                                .map(where::name)
                                .orElseGet(() -> where.nullOf(column.type()))
                        + " as " + where.name(column.name()))
                .toList();
        return gained.isEmpty() ? table : "(select s.*, " + String.join(", ", gained) + " from " + table + " s)";
    }

    @Override
    public Question clusterCounts(IdentityMapTable map) {
        return onBusiness("select sum(vw_keys), count(*), count(case when vw_durables > 1 then 1 end)\nfrom ("
                + clustersOf(map) + ") c");
    }

    @Override
    public Question clusters(IdentityMapTable map, int durableKeys, int limit) {
        return onBusiness(clustersOf(map) + "\nhaving count(distinct hk_durable) >= " + durableKeys
                + " order by 2 desc, 1 limit " + limit);
    }

    private String clustersOf(IdentityMapTable map) {
        return "select hk_master, count(*) as vw_keys, count(distinct hk_durable) as vw_durables\nfrom "
                + business.table(map) + " group by hk_master";
    }

    private TimelineQuery timeline(Scd2Table table, Scope scope) {
        InputTables inputs = InputTables.asStored(vault);
        TableLocator locator =
                card -> card instanceof IdentityMapTable ? mapOf(dialect, scope.members()) : inputs.table(card);
        return new TimelineQuery(
                dialect, locator, table.timeline(), table.span().openEnd(), KeyFilter.among(literals(scope.keys())));
    }

    private static String mapOf(Dialect dialect, List<Member> members) {
        if (members.isEmpty()) {
            return "(select %s as hk_raw, %<s as hk_durable, %s as valid_from where false)"
                    .formatted(dialect.nullOf(DataType.TEXT), dialect.nullOf(DataType.TIMESTAMP));
        }
        return members.stream()
                .map(each -> "(%s, %s, %s)"
                        .formatted(
                                dialect.text(each.raw()), dialect.text(each.durable()), dialect.timestamp(each.from())))
                .collect(joining(",\n", "(select * from (values\n", ") as members (hk_raw, hk_durable, valid_from))"));
    }

    private boolean isBuilt(Table table) {
        return business.request()
                .inspection()
                .of(table.home())
                .table(table.name())
                .isPresent();
    }

    private String literals(List<String> texts) {
        return texts.stream().map(dialect::text).collect(joining(", "));
    }

    private Question onVault(Object sql) {
        return new Question(vault.connection(), sql.toString());
    }

    private Question onBusiness(Object sql) {
        return new Question(business.connection(), sql.toString());
    }
}
