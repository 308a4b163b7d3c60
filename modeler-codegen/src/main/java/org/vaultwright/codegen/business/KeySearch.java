package org.vaultwright.codegen.business;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.GhostKeys;
import org.vaultwright.codegen.vault.HashKeys;
import org.vaultwright.core.hash.KeyRecipe;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.LinkTable;

/** Queries of a hub's or a link's keys: the hash key, then the parts that people know it by. */
record KeySearch(ModelPlanning vault, HubOrLink parent) {
    private record Part(String column, boolean caseSensitive) {}

    /** It compares as the key recipe does. Only our own recipe is sure to give the hash key, which spares a search. */
    String named(List<String> typed) {
        Dialect dialect = vault.dialect();
        List<Part> parts = parts();
        List<String> conditions = new ArrayList<>(List.of(GhostKeys.isReal(parent.conventions(), "vw_key")));
        for (int index = 0; index < parts.size(); index++) {
            String stored = "vw_part_" + (index + 1);
            String wanted = KeyRecipe.trim(typed.get(index));
            conditions.add(
                    parts.get(index).caseSensitive()
                            ? stored + " = " + dialect.text(wanted)
                            : dialect.upper(stored) + " = " + dialect.text(KeyRecipe.upper(wanted)));
        }
        if (parent instanceof HubTable hub
                && !hub.conventions().external()
                && !hub.conventions().hashing().isForeign()) {
            List<HashKeys.Part> wanted = typed.stream()
                    .map(part -> new HashKeys.Part(
                            dialect.text(part), DataType.TEXT, hub.card().caseSensitive()))
                    .toList();
            conditions.add(
                    0, "vw_key = " + new HashKeys(dialect, hub.conventions().hashing()).of(wanted));
        }
        return where(Sql.and(conditions));
    }

    String among(String hashes) {
        return where("vw_key in (" + hashes + ")");
    }

    private String where(String condition) {
        Dialect dialect = vault.dialect();
        List<Part> parts = parts();
        List<LinkTable.End> ends = parent instanceof LinkTable link ? link.ends() : List.of();
        return Sql.of("""
                select * from (
                  select p.{hashKey} as vw_key,
                    {parts}
                  from {parent} p
                  {hubs}) named
                where {condition}
                """)
                .with("hashKey", dialect.name(parent.hashKey().name()))
                .with(
                        "parts",
                        Sql.list(IntStream.range(0, parts.size())
                                .mapToObj(index -> "coalesce("
                                        + text(parts.get(index).column()) + ", '') as vw_part_" + (index + 1))))
                .with("parent", vault.table(parent))
                .with(
                        "hubs",
                        IntStream.range(0, ends.size())
                                .mapToObj(index -> "left join %s h%s on h%<s.%s = p.%s"
                                        .formatted(
                                                vault.table(ends.get(index).hub()),
                                                index,
                                                dialect.name(ends.get(index)
                                                        .hub()
                                                        .hashKey()
                                                        .name()),
                                                dialect.name(ends.get(index).name())))
                                .collect(joining("\n")))
                .with("condition", condition)
                .toString();
    }

    /** Our own hubs hold their keys trimmed, as text. */
    private String text(String column) {
        Dialect dialect = vault.dialect();
        return parent.conventions().external() ? dialect.trim(dialect.cast(column, DataType.TEXT)) : column;
    }

    private List<Part> parts() {
        if (parent instanceof HubTable hub) {
            return partsOf("p", hub.businessKeys(), hub.card().caseSensitive()).toList();
        }
        LinkTable link = (LinkTable) parent;
        Stream<Part> ends = IntStream.range(0, link.ends().size()).boxed().flatMap(index -> {
            HubTable hub = link.ends().get(index).hub();
            return partsOf("h" + index, hub.businessKeys(), hub.card().caseSensitive());
        });
        return Stream.concat(ends, partsOf("p", link.dependentKeys(), false)).toList();
    }

    private Stream<Part> partsOf(String alias, List<Column> columns, boolean caseSensitive) {
        return columns.stream()
                .map(column -> new Part(alias + "." + vault.dialect().name(column.name()), caseSensitive));
    }
}
