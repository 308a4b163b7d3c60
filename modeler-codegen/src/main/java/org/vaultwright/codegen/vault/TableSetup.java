package org.vaultwright.codegen.vault;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.vaultwright.codegen.plan.Planning;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Named;
import org.vaultwright.core.model.TableOptions;
import org.vaultwright.core.resolve.Table;

/** What a table of any layer asks for once it has been created: {@code clusterBy} and {@code afterCreate}. */
public record TableSetup(Planning planning, Table table) {
    private static final Pattern POLICY = Pattern.compile("(?i)\\b(policy|row\\s+level\\s+security|set\\s+tag)\\b");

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
        return afterCreate().stream().anyMatch(POLICY.asPredicate());
    }

    private List<String> afterCreate() {
        Name engine = planning.dialect().engine();
        return Named.find(table.card().options().afterCreate(), engine)
                .map(TableOptions.EngineSql::statements)
                .orElse(List.of());
    }
}
