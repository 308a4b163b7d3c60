package org.vaultwright.codegen.dimensional;

import java.util.List;
import org.vaultwright.codegen.derived.InputTables;
import org.vaultwright.codegen.derived.UniqueKey;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.source.SourceReading;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.DeletionRule;
import org.vaultwright.core.resolved.DimensionTable;
import org.vaultwright.core.resolved.FactTable;
import org.vaultwright.core.resolved.Table;

/** What {@code verify} asks of dimensions and facts. */
record StarGuards(ModelPlanning planning) {
    private static final String ADVICE =
            "Update the dimensional model. If that doesn't mend it, verify the models below it.";

    void addFor(DimensionTable dimension) {
        unique(dimension, dimension.key());
        if (dimension.keepsHistory()) {
            String businessKeys = planning.dialect().names(dimension.businessKeys());
            guard(
                    dimension,
                    "the versions of " + dimension.name() + " don't overlap",
                    dimension.name() + " has versions that overlap or are empty",
                    Sql.of("""
                    select {businessKeys}, version from (
                      select d.*, lead(valid_from) over (partition by {businessKeys} order by valid_from) as vw_next
                      from {dimension} d) ordered
                    where valid_to <= valid_from or valid_to > vw_next
                    """).with("businessKeys", businessKeys).with("dimension", planning.table(dimension)));
        }
    }

    void addFor(FactTable fact) {
        unique(fact, fact.hashKey());
        guard(
                fact,
                "no path of " + fact.name() + " gained or lost a row",
                fact.name() + " doesn't have one row for each key of "
                        + fact.grain().name() + " that it should keep",
                Sql.of("""
                select {hashKey}, max(vw_due) as rows_due, sum(1 - vw_due) as rows_found
                from (
                  select {hashKey}, 0 as vw_due from {fact}
                  union all
                  select {hashKey}, 1 from (
                    {query}) due) compared
                group by {hashKey}
                having max(vw_due) <> sum(1 - vw_due)
                """)
                        .with("hashKey", name(fact.hashKey()))
                        .with("fact", planning.table(fact))
                        .with("query", new FactQuery(planning, InputTables.asStored(planning), fact).sql()));
        for (FactTable.Pointer pointer : fact.pointers()) {
            DimensionTable dimension = pointer.dimension();
            String column = fact.name() + "." + pointer.column().name();
            guard(
                    fact,
                    column + " is found in " + dimension.name(),
                    column + " names rows that " + dimension.name() + " lacks",
                    Sql.of("""
                    select f.{hashKey}, f.{column} from {fact} f
                    where f.{column} is not null and not exists (select 1 from {dimension} d where d.{key} = f.{column})
                    """)
                            .with("hashKey", name(fact.hashKey()))
                            .with("column", name(pointer.column()))
                            .with("fact", planning.table(fact))
                            .with("dimension", planning.table(dimension))
                            .with("key", name(dimension.key())));
            unknownShare(fact, pointer);
        }
        fact.totals().forEach(total -> reconcile(fact, total));
    }

    private void unknownShare(FactTable fact, FactTable.Pointer pointer) {
        DimensionTable dimension = pointer.dimension();
        String column = name(pointer.column());

        boolean hasMember = dimension.card().unknownMember();
        String isUnknown = column + (hasMember ? " = " + new DimensionKeys(planning, dimension).unknown() : " is null");
        StepAction share = new StepAction.Share(
                "select count(case when %s then 1 end), count(*) from %s".formatted(isUnknown, planning.table(fact)),
                "of %s.%s points at %s of %s"
                        .formatted(
                                fact.name(),
                                pointer.column().name(),
                                hasMember ? "the unknown member" : "no member",
                                dimension.name()));
        planning.add(
                Phase.VET,
                "Count the unknown in " + fact.name() + "." + pointer.column().name(),
                fact,
                share,
                List.of());
    }

    private void reconcile(FactTable fact, FactTable.Total total) {
        String column = name(total.column());
        String subject = fact.name() + "." + total.column().name();
        // A sum of floating-point numbers depends on their order.
        String rounding = total.column().type().equals(DataType.DOUBLE) ? "sum(abs(" + column + ")) * 1e-9" : "0";
        String query = "select sum(%s), %s from %s".formatted(column, rounding, planning.table(fact))
                + (fact.card().keepDeleted() ? " where not " + name(DeletionRule.IS_DELETED) : "");
        SourceReading.total(planning, total.source(), total.sql())
                .ifPresent(expected -> planning.add(
                        Phase.VET,
                        "Test that " + subject + " adds up to " + total.source().name(),
                        fact,
                        new StepAction.Comparison(query, subject, expected),
                        List.of()));
    }

    private void unique(Table table, Column key) {
        guard(
                table,
                "the keys of " + table.name() + " are unique",
                table.name() + " has keys that are repeated or NULL",
                new UniqueKey(table, List.of(key.name())).violations(planning));
    }

    private void guard(Table table, String claim, String fault, Sql query) {
        planning.add(
                Phase.VET,
                "Test that " + claim,
                table,
                new StepAction.Guard(query.toString(), fault, ADVICE),
                List.of());
    }

    private String name(Column column) {
        return planning.dialect().name(column.name());
    }
}
