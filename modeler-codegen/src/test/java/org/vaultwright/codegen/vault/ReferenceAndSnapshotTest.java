package org.vaultwright.codegen.vault;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ReferenceAndSnapshotTest extends VaultTestBase {

    @Test
    void aReferenceSkipsEmptyKeysAndOlderRowsAndIsDatedByItsLastChange() {
        model("loadDate: at", "references: {ref: {source: s, keys: [a], attributes: [v]}}");
        load(9, "a,at,v", "k,d1,x", "k,d2,y", "k,d5,y", "K,d1,x", ",d1,x");
        load(10, "a,at,v", "k,d4,older", "K,d2,newer");

        assertThat(rows("select a, v, load_ts from raw_vault.ref"))
                .containsExactlyInAnyOrder("k | y | d2", "K | newer | d2");
        assertThat(refusal(11, "a,at,v", "k,d6,x", "k,d6,y")).contains("ref", "conflict");
    }

    @Test
    void aReferenceFollowsItsOrderValue() {
        model("orderBy: n, columns: {n: integer}", "references: {ref: {source: s, keys: [a, b], attributes: [v]}}");
        load(1, "a,b,n,v", "K,,10,y", "K,,9,x");
        load(2, "a,b,n,v", "K,,9,x");

        assertThat(rows("select a, b, v, load_ts from raw_vault.ref")).containsExactly("K | NULL | y | d1");
    }

    @Test
    void aSnapshotTreatsThePastAsASatelliteDoes() {
        snapshot("loadDate: at, delivery: full", "checkColumns: [v], hardDeletes: invalidate");
        String[] rows = {"a,at,v,note", "K,d1,x,1", "K,d2,x,2", "L,d3,x,3", "K,d4,x,4", "L,d4,x,4"};
        load(9, rows);
        load(10, rows);

        assertThat(versions("v, note"))
                .containsExactly("K | d1 | d3 | x | 1", "K | d4 | open | x | 4", "L | d3 | open | x | 3");
        assertThat(refusal(11, "a,at,v,note", "K,d2,other,2")).contains("late", "other");
        assertThat(refusal(12, "a,at,v,note", "K,d3,x,2")).contains("late");
    }

    @Test
    void theHighestRowOfAMomentCountsAndADeletedOneIsMissing() {
        snapshot(
                "orderBy: n, columns: {n: integer}, delivery: full, deleted: \"v = 'D'\"",
                "hardDeletes: new-record, openEnd: null");
        load(1, "a,n,v", "K,2,y", "K,1,x", "K,1,torn", "L,1,x");
        load(2, "a,n,v", "K,2,y", "K,3,D", "L,4,y");
        load(3, "a,n,v", "L,1,x");

        assertThat(versions("v, is_deleted"))
                .containsExactly(
                        "K | d1 | d2 | y | false",
                        "K | d2 | NULL | y | true",
                        "L | d1 | d2 | x | false",
                        "L | d2 | NULL | y | false");
        assertThat(rows("select a from raw_vault.snap_current")).containsExactly("L");
    }

    @Test
    void aKeyThatReturnsOpensAtTheLoadDateAndLaterUpdatesStillCount() {
        snapshot("delivery: full", "strategy: timestamp, updatedAt: at, hardDeletes: invalidate");
        load(5, "a,at,v", "K,d1,x", "L,d1,x");
        load(6, "a,at,v", "L,d1,unseen");
        load(7, "a,at,v", "K,d1,x", "L,d2,x");
        load(8, "a,at,v", "K,d3,y", "L,d1,old");

        assertThat(versions("v"))
                .containsExactly(
                        "K | d1 | d6 | x",
                        "K | d7 | d7+1 | x",
                        "K | d7+1 | open | y",
                        "L | d1 | d2 | x",
                        "L | d2 | open | x");
    }

    @Test
    void aSnapshotNeedsAKeyAndAnUpdatedAt() {
        snapshot("delivery: full, badRows: reject", "strategy: timestamp, updatedAt: at, hardDeletes: invalidate");
        load(5, "a,at,v", "K,d1,x");
        load(6, "a,at,v", "K,,y", ",d2,y");

        assertThat(versions("v")).containsExactly("K | d1 | open | x");
        assertThat(rejects()).containsExactly("snap | empty key", "snap | empty updatedAt");
    }

    @Test
    void aNewColumnOfTheSourceJoinsASnapshotWithoutMakingOldRowsLate() {
        snapshot("loadDate: at", "strategy: check");
        load(9, "a,at,v", "K,d1,x", "L,d1,x");
        load(10, "a,at,v,w", "K,d1,x,1", "K,d2,x,1", "L,d2,x,");

        assertThat(versions("w")).containsExactly("K | d1 | d2 | NULL", "K | d2 | open | 1", "L | d1 | open | NULL");
    }

    private void snapshot(String source, String settings) {
        model(source, "snapshots: {snap: {source: s, uniqueKey: [a], " + settings + "}}");
    }

    private List<String> versions(String columns) {
        return rows("select a, valid_from, valid_to, " + columns + " from raw_vault.snap order by 1, 2");
    }
}
