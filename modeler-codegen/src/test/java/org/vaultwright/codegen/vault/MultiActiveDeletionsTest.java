package org.vaultwright.codegen.vault;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.vaultwright.core.finding.Finding;

class MultiActiveDeletionsTest extends VaultTestBase {
    private static final String FEED = "deleted: \"op = 'D'\"";
    private static final String PHONES = "kind: multi-active, attributes: [b, v], activeKeys: [b]";

    @Test
    void theCheckAsksWhatTheRowsOfAChangeFeedAre() {
        deliver("a,b,v,op");
        satellite(FEED, PHONES);
        assertThat(errors()).containsExactly("DV037");
        satellite(FEED, "kind: multi-active, attributes: [b], rows: members");
        assertThat(errors()).containsExactly("DV038");
        satellite("delivery: full", PHONES + ", rows: members");
        assertThat(errors()).containsExactly("DV039");
    }

    @Test
    void aSetEndsWithItsLastMember() {
        satellite(FEED, PHONES + ", rows: members");
        load(1, "a,b,v,op", "K,home,1,I", "K,work,2,I", "never,home,,D");
        load(2, "a,b,v,op", "K,work,3,U");
        load(3, "a,b,v,op", "K,work,,D", "K,home,,D");
        load(4);

        assertThat(rows("select * from raw_vault.sat_current")).isEmpty();
        assertThat(history("b, v, load_end_ts, is_current"))
                .containsExactly(
                        "K | d1 | home | 1 | d2 | false",
                        "K | d1 | work | 2 | d2 | false",
                        "K | d2 | home | 1 | d3 | false",
                        "K | d2 | work | 3 | d3 | false");
        assertThat(project.verify()).isEmpty();
    }

    @Test
    void aMemberFromBeforeTheLatestSetIsLate() {
        satellite(FEED + ", loadDate: at", PHONES + ", rows: members");
        load(8, "a,b,v,at,op", "K,home,1,d1,I", "K,home,2,d3,U");

        assertThat(refusal(9, "a,b,v,at,op", "K,work,1,d2,I")).contains("late rows for sat", "work");
        assertThat(refusal(9, "a,b,v,at,op", "K,home,,d2,D")).contains("late rows for sat");
    }

    @Test
    void aFeedThatWasLoadedAsSetsGoesOnAsMembers() {
        satellite("loadDate: at", PHONES);
        load(8, "a,b,v,at,op", "K,home,1,d1,I", "K,work,2,d1,I", "K,work,2,d2,D");
        satellite(FEED + ", loadDate: at", PHONES + ", rows: members");
        project.append("s.csv", "K,home,3,2024-01-03,U\n");
        load(9);

        assertThat(rows("select b, v from raw_vault.sat_current")).containsExactlyInAnyOrder("home | 3", "work | 2");
        edit("rows: members", "rows: sets");
        assertThat(refusal(10)).contains("DV100", "rows: members");
    }

    @Test
    void theViewsOfATableThatNeverHadEmptySetsLearnToHideThem() {
        satellite("", PHONES);
        load(1, "a,b,v", "K,home,1", "L,home,1");
        project.execute(
                "dv",
                "create or replace view raw_vault.sat_current as select * from raw_vault.sat",
                "create view raw_vault.report as select b from raw_vault.sat_current");
        satellite("delivery: full", PHONES);
        load(2, "a,b,v", "K,home,1");

        assertThat(rows("select b from raw_vault.report")).containsExactly("home");
    }

    private List<String> errors() {
        return project.check().stream()
                .filter(Finding::isError)
                .map(Finding::code)
                .toList();
    }
}
