package org.vaultwright.codegen.vault;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.run.update.RunReport;

class BadRowsTest extends VaultTestBase {

    @Test
    void eachKindStopsTheRunBeforeAnyTableChangesAndFindsTheRow() {
        satellite("columns: {n: integer}", "attributes: [v, {name: score, from: n}]");
        load(1, "a,v,n", "K,x,1");

        assertThat(refusal(2, "a,v,n", "new,x,1", "odd,x,12.5"))
                .contains("source s", "odd", "12.5", "s.csv", "badRows: reject");
        assertThat(refusal(3, "a,v,n", "new,x,1", " ,x,2")).contains("source s", "sat", "empty key", "s.csv");
        assertThat(refusal(4, "a,v,n", "new,x,1", "torn,x,71", "torn,x,72"))
                .contains("conflict", "torn", "score", "71", "72", "orderBy");
        assertThat(rows("select a from raw_vault.hub_a where run_id > 0")).containsExactly("K");
        assertThat(history("score")).containsExactly("K | d1 | 1");
    }

    @Test
    void aRowIsRejectedOnlyWhereItIsBadAndKeptOnce() {
        model("badRows: reject, columns: {n: integer}", """
                satellites:
                  sat: {parent: hub_a, source: s, attributes: [v]}
                  sat_n: {parent: hub_a, source: s, attributes: [n]}""");
        RunReport first = load(1, "a,v,n", "torn,x,1", "torn,y,1", "odd,x,many", ",x,3");
        RunReport again = load(2);

        assertThat(TestProject.notices(first)).contains("conflict", "(2 rows)", "vw_rejects");
        assertThat(TestProject.notices(again)).contains("conflict", "(2 rows)");
        assertThat(rows("select n from raw_vault.sat_n_history")).containsExactly("1");
        assertThat(history("v")).isEmpty();
        assertThat(
                        rows(
                                "select run_id, source, table_name, reason from raw_vault.vw_rejects where table_name is not null"))
                .containsExactlyInAnyOrder(
                        "1 | s | sat | conflict",
                        "1 | s | sat | conflict",
                        "1 | s | sat | empty key",
                        "1 | s | sat_n | empty key");
        assertThat(rows("select reason, row_data from raw_vault.vw_rejects where table_name is null"))
                .singleElement()
                .asString()
                .contains("many", "odd");
    }

    @Test
    void aRejectedConflictCanBeDeliveredAgainMended() {
        satellite("badRows: reject, orderBy: n, columns: {n: integer}", "attributes: [v]");
        load(1, "a,n,v", "K,1,w", "K,2,x", "K,2,y");
        load(2, "a,n,v", "K,1,w", "K,2,y");

        assertThat(history("v")).containsExactly("K | d1 | w", "K | d2 | y");
    }
}
