package org.vaultwright.codegen.vault.load;

import static org.vaultwright.codegen.vault.load.SqlFragments.when;

import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.define.VaultTableDefinition;
import org.vaultwright.codegen.vault.staging.StagedTable;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.VaultConventions;

/** How far a table has read: its newest load date, and with an order each key's highest value. */
record ReadProgress(HistoryRules rules) {

    static final Name EVERY_KEY = Name.of("read_for_every_key");

    /** NULL before the first load, and in a restatement, none of whose rows is in the past. */
    String newestLoadDate() {
        TableLoad load = rules.load();
        if (load.isRestated()) {
            return load.dialect().nullOf(DataType.TIMESTAMP);
        }
        String noted = new LoadMetadata(load.planning())
                .latest(load.sql().table().name(), VaultTableDefinition.NEWEST_LOAD_DATE);
        return load.dialect().cast(noted, DataType.TIMESTAMP);
    }

    /**
     * The load date up to which every key counts as delivered: that of the latest full delivery, or the newest that was
     * read before each key had marks of its own.
     */
    String readForEveryKey() {
        TableLoad load = rules.load();
        return marksDates() && !load.isRestated()
                ? load.dialect()
                        .cast(
                                "coalesce(%s,\n%s)"
                                        .formatted(fact(EVERY_KEY), fact(VaultTableDefinition.NEWEST_LOAD_DATE)),
                                DataType.TIMESTAMP)
                : newestLoadDate();
    }

    /** Whether the load dates at which each key was delivered are noted. */
    boolean marksDates() {
        return rules.past() == HistoryRules.Past.CHECKED
                && !rules.isOrdered()
                && rules.load().definition().marks().isPresent();
    }

    /**
     * Notes how far the table has read.
     *
     * @param delivered a query for the {@code vw_key} and {@code vw_load_ts} of the rows that reach it
     * @param versions the same for its versions, the new ones included
     */
    void noteDates(String delivered, String versions) {
        TableLoad load = rules.load();
        if (marksDates()) {
            load.add(Statement.of(load.sql()
                    .of("""
                    -- How far each key has been read, where no version shows it
                    insert into {marks} (row_key, load_ts, is_deleted, run_id)
                    select vw_key, vw_load_ts, false, {run}
                    from (select vw_key, max(vw_load_ts) as vw_load_ts from ({delivered}) d group by vw_key) d
                    where not exists (select 1 from ({versions}) v where v.vw_key = d.vw_key and v.vw_load_ts >= d.vw_load_ts)
                      and not exists (select 1 from {marks} m where m.row_key = d.vw_key and m.load_ts >= d.vw_load_ts)
                    """)
                    .with("marks", target())
                    .with("delivered", delivered)
                    .with("versions", versions)
                    .toString()));
        }
        if (!load.isRestated()) {
            noteFacts(delivered);
        }
    }

    private void noteFacts(String delivered) {
        TableLoad load = rules.load();
        LoadMetadata facts = new LoadMetadata(load.planning());
        Name table = load.sql().table().name();
        if (marksDates()) {
            String newest = "coalesce(%s, %s)"
                    .formatted(
                            fact(VaultTableDefinition.NEWEST_LOAD_DATE),
                            load.dialect().text(VaultConventions.GHOST_DATE.inFull()));
            load.add(facts.noteOnce(table, EVERY_KEY, newest));
        } else if (load.definition().fact(EVERY_KEY).isPresent()) {
            load.add(facts.note(table, EVERY_KEY, load.dialect().nullOf(DataType.TEXT)));
        }
        noteNewest(rules.source().isFull() ? load.source().deliveryDates() : delivered);
    }

    private String fact(Name fact) {
        return new LoadMetadata(rules.load().planning())
                .latest(rules.load().sql().table().name(), fact);
    }

    /** The marks, as {@code vw_key, vw_order, vw_gone}. */
    String marks() {
        return "select row_key as vw_key, %s as vw_order, is_deleted as vw_gone from %s"
                .formatted(hasOrderValue() ? rules.comparable("order_value") : "load_ts", table());
    }

    /** Where the marks are read. */
    String table() {
        return rules.load()
                .planning()
                .stored(rules.load().definition().marks().orElseThrow().name());
    }

    private String target() {
        return rules.load()
                .planning()
                .table(rules.load().definition().marks().orElseThrow().name());
    }

    /** Notes the newest of these load dates, unless a later one has been read. */
    private void noteNewest(String loadDates) {
        TableLoad load = rules.load();
        String newest = load.dialect().asText("vw_newest", DataType.TIMESTAMP);
        load.add(new LoadMetadata(load.planning())
                .note(load.sql().table().name(), VaultTableDefinition.NEWEST_LOAD_DATE, newest)
                .followedBy(Sql.of("""
                        -- From now on, earlier load dates lie in the past
                        from (
                          select max(vw_load_ts) as vw_newest
                          from (
                            {dates}
                          ) dates
                        ) newest
                        where coalesce(vw_newest > {noted}, vw_newest is not null)
                        """).with("dates", loadDates).with("noted", newestLoadDate())));
    }

    /**
     * Notes the order values that the table's own rows won't show.
     *
     * @param ofVersions whether those of the stored versions are among them
     */
    void noteMarks(StagedTable verdicts, boolean ofVersions) {
        TableLoad load = rules.load();
        boolean gone = rules.deletions().tracked();
        Sql versions = load.sql().of("""
                union all
                select vw_key, vw_stored_ts, vw_order, false, {run}
                from {verdicts}
                where vw_verdict = 'version' and vw_order is not null
                """).with("verdicts", verdicts.table());
        load.add(Statement.of(load.sql()
                .of("""
                -- How far each key has been read
                insert into {marks} (row_key, load_ts, {order_value}is_deleted, run_id)
                select vw_key, max(vw_load_ts), {highest}{gone}, {run}
                from {verdicts}
                where vw_verdict = 'repeat'
                group by vw_key{by_gone}
                {versions}
                """)
                .with("marks", target())
                .with("order_value", when(hasOrderValue(), "order_value, "))
                .with("highest", when(hasOrderValue(), "max(vw_order), "))
                .with("gone", gone ? "vw_gone" : "false")
                .with("by_gone", when(gone, ", vw_gone"))
                .with("verdicts", verdicts.table())
                .with("versions", when(ofVersions, versions))
                .toString()));
    }

    private boolean hasOrderValue() {
        return rules.load().definition().marks().orElseThrow().orderType() != null;
    }
}
