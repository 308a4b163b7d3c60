package org.vaultwright.core.check;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.Table;

/** No two tables, views or side tables of a project take one name in one schema. */
final class NameClashCheck implements Check<ResolvedProject> {
    private record Slot(Name database, Name schema, Name table) {}

    @Override
    public void examine(ResolvedProject project, Consumer<Finding> found) {
        Map<Slot, Table> owners = new HashMap<>();
        for (ResolvedModel model : project.models()) {
            if (!model.isLoaded()) {
                continue;
            }
            Name database = project.database(model.home().connection());
            for (Table table : model.tables()) {
                for (Name name : table.claimedNames()) {
                    Table other =
                            owners.putIfAbsent(new Slot(database, model.home().schema(), name), table);
                    if (other != null) {
                        found.accept(clash(table, other, name));
                        found.accept(clash(other, table, name));
                    }
                }
            }
        }
    }

    private static Finding clash(Table table, Table other, Name name) {
        return Finding.error(
                "MO010",
                table.place(),
                "%s needs the name %s.%s, and so does the %s %s in %s. Rename one, or give its model another schema.",
                table.name(),
                table.home().schema(),
                name,
                other.card().cardKind().label(),
                other.name(),
                other.home().file());
    }
}
