package org.vaultwright.core.resolved;

import java.util.List;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** What a {@code ref()} names: a table, or one of its companions. */
public record RefTarget(Table table, Name name) implements Named {
    public static List<RefTarget> allOf(List<? extends Table> tables) {
        return tables.stream()
                .flatMap(table -> table.relations().stream().map(name -> new RefTarget(table, name)))
                .toList();
    }
}
