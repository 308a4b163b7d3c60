package org.vaultwright.codegen.vault;

import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.core.model.TableOptions;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.sql.SqlCode;

/** What a table of any layer asks for once it has been created: {@code clusterBy} and {@code afterCreate}. */
public record TableSetup(ModelPlanning planning, Table table) {
    /** Both, for a table that has just been created under its own name. */
    public List<String> statements() {
        return Stream.concat(clustering().stream(), afterCreate().stream()).toList();
    }

    /** It can be repeated. */
    public List<String> clustering() {
        List<Name> columns = table.card().options().clusterBy();
        return columns.isEmpty()
                ? List.of()
                : planning.dialect().cluster(table.home().schema(), table.name(), columns);
    }

    /** Whether a table that is made anew gets policies again. */
    public boolean attachesPolicies() {
        return afterCreate().stream()
                .flatMap(sql -> SqlCode.of(sql, planning.dialect().syntax()).withBlocks())
                .anyMatch(code -> code.has("policy") || code.has("row", "level", "security") || code.has("set", "tag"));
    }

    private List<String> afterCreate() {
        Name engine = planning.dialect().engine();
        return Named.find(table.card().options().afterCreate(), engine)
                .map(TableOptions.EngineSql::statements)
                .orElse(List.of());
    }
}
