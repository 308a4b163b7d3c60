package org.vaultwright.codegen.vault.load;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.HashKeys;
import org.vaultwright.codegen.vault.define.VaultDdl;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.ResolvedExample;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.TableLists;
import org.vaultwright.core.resolved.VaultTable;

/** Makes the tables of a vault that an example needs, as an update would, and fills them with the example's rows. */
public record GivenRowsLoad(ModelPlanning planning, ResolvedExample example) {
    public void plan(ResolvedVault vault) {
        for (VaultTable table : TableLists.ofType(VaultTable.class, example.tables())) {
            if (table.home().equals(vault.home())) {
                create(vault, table);
                fill(table);
            }
        }
    }

    private void create(ResolvedVault vault, VaultTable table) {
        if (vault.isLoaded()) {
            new VaultDdl(planning, vault).define(table);
        } else {
            StepAction create =
                    new StepAction.Execute(planning.dialect().createTable(planning.table(table), table.columns()));
            planning.add(Phase.DEFINE, "Create " + table.name(), table, create, List.of());
        }
    }

    private void fill(VaultTable table) {
        List<String> rows = example.given().stream()
                .filter(row -> row.table().id().equals(table.id()))
                .map(row -> table.columns().stream()
                        .map(column -> value(row, column))
                        .collect(joining(", ", "select ", "")))
                .toList();
        if (!rows.isEmpty()) {
            List<String> columns = table.columns().stream()
                    .map(column -> planning.dialect().name(column.name()))
                    .toList();
            Statement insert = new Statement.Insert(planning.table(table), columns, Sql.unionAll(rows));
            planning.add(Phase.LOAD, "Fill " + table.name(), table, new StepAction.Execute(List.of(insert)), List.of());
        }
    }

    private String value(ResolvedExample.GivenRow row, Column column) {
        Dialect dialect = planning.dialect();
        VaultTable table = row.table();
        Optional<HubOrLink> parent = TableLists.subjectOf(table);
        if (parent.isPresent() && column.role() == Column.Role.HASH_KEY) {
            return hash(parent.get(), row.key().orElseThrow());
        }
        if (table instanceof LinkTable link && column.role() == Column.Role.FOREIGN_HASH) {
            int end = Named.names(link.ends()).indexOf(column.name());
            return hash(
                    link.ends().get(end).hub(), row.key().orElseThrow().ends().get(end));
        }
        if (table instanceof HubOrLink keyed && column.role() == Column.Role.KEY) {
            List<Column> parts =
                    keyed instanceof HubTable hub ? hub.businessKeys() : ((LinkTable) keyed).dependentKeys();
            return dialect.cast(
                    keys(keyed).stored(part(row.key().orElseThrow().parts().get(parts.indexOf(column)), false)),
                    column.type());
        }
        if (column.role() == Column.Role.RUN_ID) {
            return planning.run().id();
        }
        String text = column.role() == Column.Role.RECORD_SOURCE
                ? row.values().getOrDefault(column.name(), table.name().text())
                : row.values().get(column.name());
        return text == null ? dialect.nullOf(column.type()) : dialect.cast(dialect.text(text), column.type());
    }

    private String hash(HubOrLink parent, ResolvedExample.Key key) {
        if (parent instanceof HubTable hub) {
            return keys(hub).of(parts(key, hub.card().caseSensitive()));
        }
        List<String> ends = new ArrayList<>();
        List<HashKeys.Part> businessKeys = new ArrayList<>();
        for (int index = 0; index < key.ends().size(); index++) {
            HubTable hub = ((LinkTable) parent).ends().get(index).hub();
            ends.add(hash(hub, key.ends().get(index)));
            businessKeys.addAll(parts(key.ends().get(index), hub.card().caseSensitive()));
        }
        return keys(parent).ofLink(ends, businessKeys, parts(key, false));
    }

    private List<HashKeys.Part> parts(ResolvedExample.Key key, boolean caseSensitive) {
        return key.parts().stream().map(text -> part(text, caseSensitive)).toList();
    }

    private HashKeys.Part part(String text, boolean caseSensitive) {
        Dialect dialect = planning.dialect();
        return new HashKeys.Part(dialect.cast(dialect.text(text), DataType.TEXT), DataType.TEXT, caseSensitive);
    }

    private HashKeys keys(HubOrLink table) {
        return new HashKeys(planning.dialect(), table.conventions().hashing());
    }
}
