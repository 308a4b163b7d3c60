package org.vaultwright.codegen.business;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.derived.InputTables;
import org.vaultwright.codegen.derived.SideTable;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.IdentityMapTable;
import org.vaultwright.core.resolved.Scd2Table;

/** The side table that lists the rows which an identity map holds back from an SCD2 table. */
final class Quarantine {
    private static final List<Column> COLUMNS = List.of(
            Column.of(IdentityMapTable.RAW, DataType.TEXT, Column.Role.HASH_KEY),
            Column.of(Name.of("input_name"), DataType.TEXT, Column.Role.KEY),
            Column.of(Name.of("effective_ts"), DataType.TIMESTAMP, Column.Role.ATTRIBUTE),
            Column.of(Name.of("load_ts"), DataType.TIMESTAMP, Column.Role.LOAD_DATE));

    private final ModelPlanning planning;
    private final InputTables inputs;
    private final Scd2Table owner;
    private final @Nullable SideTable table;

    /** Adds the step that defines it, where the map's policy asks for one. */
    Quarantine(ModelPlanning planning, InputTables inputs, Scd2Table owner) {
        this.planning = planning;
        this.inputs = inputs;
        this.owner = owner;
        this.table = owner.quarantine().isEmpty()
                ? null
                : SideTable.define(planning, owner, Scd2Table::quarantineOf, COLUMNS, IdentityMapTable.RAW);
    }

    boolean isLate() {
        return table != null && table.isLate();
    }

    /** A query of the keys that it lists. */
    Optional<String> keys() {
        return Optional.ofNullable(table).map(found -> "select hk_raw as vw_key from " + found.name());
    }

    /** Lists anew the rows of the keys that the query covers. */
    List<Statement> refresh(Scd2Query query) {
        if (table == null) {
            return emptyWhatAnEarlierPolicyLeft();
        }
        With with = new With();
        String rows = new LeftOutRows(planning, inputs, query).addUnmapped(with);
        return List.of(
                new Statement.Delete(new Statement.Selection(
                                table.name(),
                                "",
                                List.of("hk_raw"),
                                Sql.and(query.keys().on("hk_raw"))))
                        .uncounted(),
                Statement.of(Sql.of("""
                        insert into {table} (hk_raw, input_name, effective_ts, load_ts)
                        {rows}
                        """)
                        .with("table", table.name())
                        .with(
                                "rows",
                                with.select("select vw_raw, "
                                        + query.timeline().inputRows().inputName() + ", vw_effective, vw_loaded\nfrom "
                                        + rows))
                        .toString()));
    }

    private List<Statement> emptyWhatAnEarlierPolicyLeft() {
        Name name = Scd2Table.quarantineOf(owner.name());
        return planning.ownership().owned(name).stream()
                .filter(stored ->
                        !stored.isView() && Named.names(stored.columns()).equals(Named.names(COLUMNS)))
                .filter(stored -> Named.find(planning.model().tables(), name).isEmpty())
                .map(stored -> Statement.of("delete from " + planning.table(name)))
                .toList();
    }
}
