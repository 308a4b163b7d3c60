package org.vaultwright.codegen.vault.define;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.VaultTable;

/**
 * The facts which say that a loaded table has gained a compared column or an order. Its loads are planned
 * from them, so such a plan is right only where the same facts hold.
 */
public record AddedColumnHistory(ResolvedVault vault, SchemaState state) {
    public Map<SchemaState.FactKey, String> facts() {
        Map<SchemaState.FactKey, String> found = new LinkedHashMap<>();
        for (VaultTable table : vault.tables()) {
            for (Name fact : List.of(VaultTableDefinition.COMPARED, VaultTableDefinition.ORDERED_SINCE)) {
                state.fact(table.name(), fact)
                        .filter(value -> fact.equals(VaultTableDefinition.ORDERED_SINCE)
                                || value.contains(VaultTableDefinition.SINCE))
                        .ifPresent(value -> found.put(new SchemaState.FactKey(table.name(), fact), value));
            }
        }
        return found;
    }

    /** A query for the tables of which the database holds other such facts. */
    public String differing(ModelPlanning planning) {
        Dialect dialect = planning.dialect();
        Stream<String> expected = facts().entrySet().stream()
                .map(fact -> Stream.of(
                                fact.getKey().table().folded(),
                                fact.getKey().fact().folded(),
                                fact.getValue())
                        .map(dialect::text)
                        .collect(joining(", ", "union all select ", "")));
        return Sql.of("""
                select table_name from (
                  select table_name, fact, fact_value from (
                    select table_name, fact, fact_value,
                      row_number() over (partition by table_name, fact order by run_id desc) as vw_place
                    from {facts}
                    where fact in ({compared}, {ordered}) and table_name in ({tables})) noted
                  where vw_place = 1 and (fact = {ordered} or fact_value like {since})
                  {expected}) compared
                group by table_name, fact, fact_value
                having count(*) = 1
                """)
                .with("facts", planning.table(LoadMetadata.TABLE))
                .with("compared", dialect.text(VaultTableDefinition.COMPARED.folded()))
                .with("ordered", dialect.text(VaultTableDefinition.ORDERED_SINCE.folded()))
                .with(
                        "tables",
                        Sql.list(vault.tables().stream()
                                .map(table -> dialect.text(table.name().folded()))))
                .with("since", dialect.text("%" + VaultTableDefinition.SINCE + "%"))
                .with("expected", expected.collect(joining("\n")))
                .toString();
    }
}
