package org.vaultwright.codegen.derived;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.Table;

/** The columns that tell a derived table's rows apart. */
public record UniqueKey(Table table, List<Name> columns) {
    /** A query of the keys that are repeated or NULL. */
    public Sql violations(ModelPlanning planning) {
        List<String> names = columns.stream().map(planning.dialect()::name).toList();
        return Sql.of("""
                select {key}, count(*) as times from {table}
                group by {key}
                having count(*) > 1 or {missing}
                """)
                .with("key", String.join(", ", names))
                .with("table", planning.table(table))
                .with("missing", names.stream().map(name -> name + " is null").collect(joining(" or ")));
    }
}
