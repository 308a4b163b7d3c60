package org.vaultwright.codegen.vault.load;

import static org.vaultwright.codegen.vault.load.SqlFragments.packed;
import static org.vaultwright.codegen.vault.load.SqlFragments.when;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.HashKeys;
import org.vaultwright.codegen.vault.VaultTableSql;
import org.vaultwright.codegen.vault.staging.StagedSource;
import org.vaultwright.codegen.vault.staging.StagedTable;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.Feed;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.LoadedColumn;

/**
 * Finds the relationships that a deletion ends although it lacks a part of the link's key. With only its driving key
 * filled it ends all that have this driving key, or those of them with the dependent keys that it brings. Any other ends
 * its own key, if that relationship exists. The staged table has a row for each, as if it had been delivered whole.
 */
final class PartialDeletions {
    private final HistoryRules rules;
    private final SatelliteRows rows;
    private final TableLoad load;
    private final StagedSource source;
    private final LinkTable link;
    private final Feed.OfLink feed;
    private final String isPartial;
    private final StagedTable ended;

    /** Stages them. {@code columns} are those that the satellite asks of {@link SatelliteRows#select}. */
    PartialDeletions(HistoryRules rules, SatelliteRows rows, String isPartial, List<String> columns) {
        this.rules = rules;
        this.rows = rows;
        this.load = rules.load();
        this.source = load.source();
        this.link = (LinkTable) rows.satellite().parent();
        this.feed = (Feed.OfLink) rows.feed();
        this.isPartial = isPartial;
        this.ended = load.stage("ended", "Find what the deletions from " + link.name() + " end", ended(columns));
    }

    /** A query for the delivered rows with these in place of the partial deletions. */
    String expanded(List<String> columns) {
        List<String> names = new ArrayList<>(List.of("vw_ended", "vw_load_ts"));
        if (rules.isOrdered()) {
            names.add("vw_order");
        }
        names.add("vw_gone");
        if (rules.deletions().byDriver()) {
            names.add("vw_driver");
        }
        names.add("vw_record_source");
        names.addAll(load.sql().names(rows.fields()));
        return Sql.unionAll(List.of(
                rows.select(columns, List.of("not " + isPartial)),
                "select " + packed(names) + "\nfrom " + ended.table()));
    }

    /**
     * The verdicts on what they end, under the deletions' own keys. One that is stored under its own key as well was
     * loaded before it could end anything else, and isn't late for that.
     */
    StagedTable verdicts(StagedTable verdicts) {
        String query = load.sql()
                .of("""
                (select distinct e.vw_key, v.vw_load_ts, {order}v.vw_verdict, v.vw_column
                from {verdicts} v
                join {ended} e on e.vw_ended = v.vw_key and e.vw_load_ts = v.vw_load_ts{same_order}
                where e.vw_key <> e.vw_ended and v.vw_gone
                  and not exists (select 1 from {table} s where s.{key} = e.vw_key and {gone}))
                """)
                .with("order", when(rules.isOrdered(), "v.vw_order, "))
                .with("verdicts", verdicts.table())
                .with("ended", ended.table())
                .with("same_order", when(rules.isOrdered(), " and e.vw_order = v.vw_order"))
                .with("gone", rows.isGone())
                .toString();
        return new StagedTable(query, verdicts.step());
    }

    private String ended(List<String> columns) {
        String place = rules.isOrdered() ? "vw_order" : "vw_load_ts";
        List<String> names = names(delivered());
        With steps = new With();
        steps.step(
                "partial",
                "The deletions, each with the name of what it ends",
                rows.select(
                        Stream.concat(columns.stream(), Stream.of(target(names) + " as vw_name"))
                                .toList(),
                        List.of(isPartial)));
        steps.step("held", "The stored versions of the relationships that they name", held());
        List<String> ownNames = IntStream.range(0, names.size())
                .mapToObj(i -> names.get(i) + " as vw_name_" + i)
                .toList();
        steps.step(
                "arrived",
                "The relationships that are delivered",
                rows.select(Stream.concat(columns.stream(), ownNames.stream()).toList(), List.of("not s.vw_deleted")));
        List<String> sightings = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            sightings.add("select vw_key, vw_name_%d as vw_name, vw_place, vw_is_latest from held where not vw_gone"
                    .formatted(i));
            sightings.add(
                    "select vw_key, vw_name_%d, %s, false from arrived where vw_name_%1$d in (select vw_name from partial)"
                            .formatted(i, place));
        }
        steps.step(
                "sightings",
                "Each time that a relationship was active, under each of its names",
                Sql.unionAll(sightings));
        steps.step(
                "meetings",
                "A sighting meets the next deletion of its name, and a live relationship all later ones",
                Sql.of("""
                select vw_key, vw_name, vw_next as vw_place
                from (
                  select vw_key, vw_name,
                    min(case when vw_key is null then vw_place end) over (partition by vw_name
                      order by vw_place desc nulls last, vw_key nulls first rows between unbounded preceding and current row) as vw_next
                  from (
                    select vw_key, vw_name, vw_place from sightings
                    union all
                    select null, vw_name, {place} from partial
                  ) both_kinds
                ) followed
                where vw_key is not null
                union
                select s.vw_key, s.vw_name, p.{place}
                from sightings s
                join partial p on p.vw_name = s.vw_name
                where s.vw_is_latest and coalesce(s.vw_place <= p.{place}, true)
                """).with("place", place));
        return steps.select(
                "select m.vw_key as vw_ended, p.*\nfrom meetings m\njoin partial p on p.vw_name = m.vw_name and p."
                        + place + " = m.vw_place");
    }

    private Sql held() {
        VaultTableSql sql = load.sql();
        LoadedColumn order = rows.satellite().order();
        List<String> names = names(new Parts(
                "k." + sql.name(link.hashKey()),
                link.ends().stream().map(end -> "k." + sql.name(end)).toList(),
                link.dependentKeys().stream().map(key -> "k." + sql.name(key)).toList()));
        String loaded = rules.isDated()
                ? "s." + sql.name(rows.satellite().loadDate())
                : load.dialect().nullOf(DataType.TIMESTAMP);
        return sql.of("""
                select s.{key} as vw_key, {place} as vw_place, {gone} as vw_gone,
                  lead(s.{load_ts}) over (partition by s.{key} order by s.{load_ts}) is null as vw_is_latest,
                  {names}
                from {table} s
                join {link} k on k.{key} = s.{key}
                where {named}
                """)
                .with("place", order == null ? loaded : rules.comparable("s." + sql.name(order)))
                .with("gone", rows.isGone())
                .with(
                        "names",
                        Sql.list(IntStream.range(0, names.size()).mapToObj(i -> names.get(i) + " as vw_name_" + i)))
                .with("link", load.planning().table(link))
                .with(
                        "named",
                        Sql.or(names.stream()
                                .map(name -> name + " in (select vw_name from partial)")
                                .toList()));
    }

    /** A relationship's hash key, those of its ends, and its dependent keys as they are stored. */
    private record Parts(String key, List<String> ends, List<String> dependentKeys) {}

    private Parts delivered() {
        return new Parts(
                "s." + rows.key(),
                feed.ends().stream().map(end -> "s." + source.key(end)).toList(),
                source.storedKeys(feed));
    }

    /** What a deletion may call a relationship: its key, its driving key, and that with its dependent keys. */
    private List<String> names(Parts parts) {
        List<String> names = new ArrayList<>(List.of(parts.key()));
        if (rules.deletions().byDriver()) {
            names.add("'>' || " + String.join(" || ", ends(parts, true)));
            if (!parts.dependentKeys().isEmpty()) {
                names.add(names.get(1) + " || "
                        + load.sql()
                                .keys()
                                .of(parts.dependentKeys().stream()
                                        .map(key -> HashKeys.Part.of(key, DataType.TEXT))
                                        .toList()));
            }
        }
        return names;
    }

    /** Which of these names a staged deletion goes by. */
    private String target(List<String> names) {
        if (names.size() == 1) {
            return names.get(0);
        }
        Parts parts = delivered();
        String ghost = load.sql().keys().ghost();
        List<String> onlyDriver = Stream.concat(
                        ends(parts, true).stream().map(end -> end + " <> " + ghost),
                        ends(parts, false).stream().map(end -> end + " = " + ghost))
                .toList();
        return Sql.of("""
                case
                  when not ({only_driver}) then {key}
                  when {no_dependent_keys} then {driver}
                  else {with_dependent_keys}
                end
                """)
                .with("only_driver", Sql.and(onlyDriver))
                .with("key", names.get(0))
                .with(
                        "no_dependent_keys",
                        Sql.and(parts.dependentKeys().stream()
                                .map(key -> key + " is null")
                                .toList()))
                .with("driver", names.get(1))
                .with("with_dependent_keys", names.get(names.size() - 1))
                .toString();
    }

    private List<String> ends(Parts parts, boolean driving) {
        List<Name> drivingKey = Named.names(rows.satellite().drivingKey());
        return IntStream.range(0, link.ends().size())
                .filter(i -> drivingKey.contains(link.ends().get(i).name()) == driving)
                .mapToObj(parts.ends()::get)
                .toList();
    }
}
