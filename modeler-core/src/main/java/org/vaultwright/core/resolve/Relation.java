package org.vaultwright.core.resolve;

import java.util.List;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Named;

/** What a {@code ref()} names: a table, or one of its companions. */
public record Relation(Table table, Name name) implements Named {
    static List<Relation> allOf(List<? extends Table> tables) {
        return tables.stream()
                .flatMap(table -> table.relations().stream().map(name -> new Relation(table, name)))
                .toList();
    }
}
