package org.vaultwright.codegen.vault.load;

import java.util.ArrayList;
import java.util.List;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.GhostKeys;
import org.vaultwright.codegen.vault.HashKeys;
import org.vaultwright.codegen.vault.VaultTableSql;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.LinkTable;

/**
 * Nothing is recorded of a table that another tool began, but its rows show how they were hashed. Loading it by another
 * recipe is refused.
 */
record HashRecipeGuard(TableLoad load) {

    void vet(HubTable hub) {
        VaultTableSql sql = load.sql();
        refuse(
                sql.of("""
                select h.{key}, {business_keys}
                from {table} h
                where {real}
                  and h.{key} <> {hash}
                """)
                        .with("business_keys", Sql.list(sql.names(hub.businessKeys())))
                        .with("real", GhostKeys.isNeither("h." + sql.name(hub.hashKey())))
                        .with("hash", sql.keys().of(businessKeys("h", hub))),
                "Set 'hashing' to the recipe of the tool that loaded it.");
    }

    void vet(LinkTable link) {
        VaultTableSql sql = load.sql();
        List<String> joins = new ArrayList<>();
        List<String> ends = new ArrayList<>();
        List<HashKeys.Part> businessKeys = new ArrayList<>();
        for (LinkTable.End end : link.ends()) {
            String alias = "h" + (ends.size() + 1);
            String key = "l." + sql.name(end);
            ends.add(key);
            joins.add("join %s %s on %2$s.%s = %s and %s"
                    .formatted(
                            load.planning().table(end.hub()),
                            alias,
                            sql.name(end.hub().hashKey()),
                            key,
                            GhostKeys.isNeither(key)));
            businessKeys.addAll(businessKeys(alias, end.hub()));
        }
        refuse(
                sql.of("""
                select l.{key}, {ends}
                from {table} l
                {joins}
                where l.{key} <> {hash}
                """)
                        .with("ends", Sql.list(ends))
                        .with("joins", String.join("\n", joins))
                        .with("hash", sql.keys().ofLink(ends, businessKeys, parts("l", link.dependentKeys(), false))),
                "Set 'hashing' to the recipe of the tool that loaded it, and list the ends in the order in which it hashed them.");
    }

    private List<HashKeys.Part> businessKeys(String alias, HubTable hub) {
        return parts(alias, hub.businessKeys(), hub.card().caseSensitive());
    }

    private List<HashKeys.Part> parts(String alias, List<Column> keys, boolean caseSensitive) {
        return load.sql().names(keys).stream()
                .map(name -> new HashKeys.Part(alias + "." + name, DataType.TEXT, caseSensitive))
                .toList();
    }

    private void refuse(Sql otherwiseHashed, String advice) {
        if (load.definition().isUnclaimed()) {
            Name table = load.sql().table().name();
            load.guard(
                    "See how " + table + " was hashed",
                    new StepAction.Guard(
                            otherwiseHashed.toString(),
                            table
                                    + " holds keys that were hashed by another recipe, so each would be added a second time",
                            advice));
        }
    }
}
