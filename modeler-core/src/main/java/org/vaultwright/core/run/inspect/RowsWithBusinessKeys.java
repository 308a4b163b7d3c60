package org.vaultwright.core.run.inspect;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.ResultColumn;
import org.vaultwright.core.run.browse.HashColumn;

/** The query of a table's rows in which each hash key is followed by the business keys that it stands for. */
final class RowsWithBusinessKeys {
    private final ResolvedProject project;
    private final StoredTables stored;
    private final Table table;
    private final Database database;
    private final List<String> selected = new ArrayList<>();
    private final List<String> joins = new ArrayList<>();
    private final Set<Name> labels = new HashSet<>();

    RowsWithBusinessKeys(ResolvedProject project, StoredTables stored, Table table) {
        this.project = project;
        this.stored = stored;
        this.table = table;
        database = stored.databaseOf(table);
    }

    /** The table itself is {@code t}. */
    String query() {
        List<HashColumn> hashes = HashColumn.of(project, table);
        // Beside its hubs' keys, a link's would only repeat them.
        boolean hasHubs = hashes.stream().anyMatch(hash -> hash.owner() instanceof HubTable);
        List<ResultColumn> columns = database.describe("select * from " + stored.nameOf(table));
        columns.forEach(column -> labels.add(Name.of(column.label())));
        for (ResultColumn column : columns) {
            String value = "t." + database.quoted(column.label());
            selected.add(value);
            hashes.stream()
                    .filter(hash -> hash.name().equals(Name.of(column.label()))
                            && (hash.owner() instanceof HubTable || !hasHubs)
                            && !carriesKeysOf(hash.owner()))
                    .forEach(hash -> follow(value, hash.name(), hash.owner()));
        }
        return "select %s\nfrom %s t\n%s"
                .formatted(String.join(", ", selected), stored.nameOf(table), String.join("\n", joins));
    }

    private void follow(String hashKey, Name role, HubOrLink owner) {
        if (!isInReach(owner) || !stored.holds(owner, owner.hashKey().name())) {
            return;
        }
        String alias = "k" + joins.size();
        joins.add("left join %s %s on %<s.%s = %s"
                .formatted(
                        stored.nameOf(owner),
                        alias,
                        database.name(owner.hashKey().name()),
                        hashKey));
        if (owner instanceof LinkTable link) {
            link.ends().stream()
                    .filter(end -> stored.holds(link, end.name()))
                    .forEach(end -> follow(alias + "." + database.name(end.name()), end.name(), end.hub()));
        }
        for (Column key : owner.columns()) {
            if (key.role() == Column.Role.KEY && stored.holds(owner, key.name())) {
                boolean plain = role.equals(owner.hashKey().name()) && labels.add(key.name());
                String label = plain ? key.name().text() : role.text().replaceFirst("(?i)_hk$", "") + "." + key.name();
                selected.add(alias + "." + database.name(key.name()) + " as " + database.quoted(label));
            }
        }
    }

    private boolean carriesKeysOf(HubOrLink owner) {
        return owner.id().equals(table.id())
                || table.columns().stream()
                        .anyMatch(column -> column.role() == Column.Role.KEY
                                && column.origins().stream()
                                        .anyMatch(origin -> origin.card().equals(owner.id())));
    }

    /** One statement can't read two databases. */
    private boolean isInReach(HubOrLink owner) {
        return project.connection(table.home().connection())
                .flatMap(own -> project.connection(owner.home().connection()).filter(own::isSameDatabaseAs))
                .isPresent();
    }
}
