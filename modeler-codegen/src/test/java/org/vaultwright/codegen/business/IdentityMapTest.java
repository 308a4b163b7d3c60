package org.vaultwright.codegen.business;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.vaultwright.codegen.business.Customers.history;
import static org.vaultwright.codegen.business.Customers.match;
import static org.vaultwright.codegen.business.Customers.web;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.run.update.RunReport;

class IdentityMapTest {
    /** Each key with its durable key and its master, by their business keys. */
    private static List<String> map(TestProject project) {
        Map<String, String> ids =
                "ABCDEFGH".chars().mapToObj(Character::toString).collect(Collectors.toMap(Customers::hash, id -> id));
        return project.rows("bv", "select hk_raw, hk_durable, hk_master from business_vault.idm").stream()
                .map(row -> Stream.of(row.split(" \\| ")).map(ids::get).collect(joining(" ")))
                .sorted()
                .toList();
    }

    @Test
    void durableKeysOutlastANewMasterAConflictAndARebuild() {
        try (TestProject project = Customers.with(Customers.MAP)) {
            match(project, "A,B,2024-01-01", "C,D,2024-01-01", "H,,2024-01-01");
            project.update("2024-02-01");
            match(project, "D,B,2024-01-02", "E,C,2024-01-02");

            assertThat(TestProject.notices(project.update("2024-02-02")))
                    .contains("idm has a conflict", "master_key: B, durable_key: D, key_count: 3");
            project.update(TestProject.at("2024-02-03").withRebuild(true), "v.hbv");
            assertThat(map(project)).containsExactly("A B B", "B B B", "C D B", "D D B", "E D B");

            project.edit("v.hbv", "duplicate_hk}", "duplicate_hk, frozen: false}")
                    .update("2024-02-04", "v.hbv");
            assertThat(map(project)).containsExactly("A B B", "B B B", "C B B", "D B B", "E B B");
        }
    }

    @Test
    void aCycleIsBrokenAtItsOldestRowWhoseKeyDoesNotFallBack() {
        try (TestProject project = Customers.with(Customers.MAP)) {
            match(project, "A,F,2024-01-01", "A,B,2024-01-02", "B,C,2024-01-03", "C,A,2024-01-04", "D,C,2024-01-01");
            project.update("2024-02-01");

            assertThat(map(project)).containsExactly("A A A", "B A A", "C A A", "D A A", "F F F");
        }
    }

    @Test
    void anEndedMatchSplitsTheHistoryAgain() {
        String business = Customers.MAP + "scd2:\n  customer: {inputs: [sat_web], identityMap: idm}\n";
        try (TestProject project = Customers.with(business)) {
            web(project, "A,2024-01-01,a", "B,2024-01-02,b");
            match(project, "A,B,2024-01-03");
            project.update("2024-02-01");
            assertThat(history(project))
                    .containsExactly(
                            "B | a | 2024-01-01 | 2024-01-02 | sat_web", "B | b | 2024-01-02 | open | sat_web");

            match(project, "A,B,2024-01-04,D");
            project.update("2024-02-02");
            assertThat(map(project)).containsExactly("A A A", "B B B");
            assertThat(history(project))
                    .containsExactly("A | a | 2024-01-01 | open | sat_web", "B | b | 2024-01-02 | open | sat_web");
        }
    }

    @Test
    void aPartThatIsSplitOffTakesItsKeyBackWithThoseThatJoinedIt() {
        try (TestProject project = Customers.with(Customers.MAP)) {
            match(project, "A,B,2024-01-01", "B,C,2024-01-01");
            project.update("2024-02-01");
            match(project, "C,D,2024-01-02", "B,C,2024-01-02,D");
            project.update("2024-02-02", "v.hdv");
            assertThat(project.verify("v.hbv")).contains("no match connects", Customers.hash("B"));

            assertThat(TestProject.notices(project.update("2024-02-02", "v.hbv")))
                    .contains("split_key: A, former_durable_key: C, durable_key: B");
            assertThat(map(project)).containsExactly("A B B", "B B B", "C C D", "D C D");
            assertThat(project.rows("bv", "select count(*) from business_vault.idm where load_ts > '2024-02-01'"))
                    .containsExactly("3");

            match(project, "E,A,2024-01-03");
            project.update("2024-02-03");
            match(project, "D,E,2024-01-04");
            project.update("2024-02-04");
            assertThat(map(project)).containsExactly("A C B", "B C B", "C C B", "D C B", "E C B");
            assertThat(project.verify("v.hbv")).isEmpty();
        }
    }

    @Test
    void aSupersededMatchConnectsUntilItIsWithdrawn() {
        try (TestProject project = Customers.with(Customers.MAP)) {
            match(project, "A,B,2024-01-01", "C,B,2024-01-01");
            project.update("2024-02-01");
            match(project, "A,D,2024-01-02", "C,E,2024-01-02", "F,E,2024-01-02", "F,G,2024-01-03");
            project.update("2024-02-02");
            match(project, "F,D,2024-01-04", "A,B,2024-01-04,D");
            project.update("2024-02-03");
            assertThat(map(project)).contains("A B D", "C B E");

            match(project, "C,B,2024-01-05,D");
            project.update("2024-02-04");
            assertThat(map(project)).containsExactly("A G D", "B B B", "C E E", "D G D", "E E E", "F G D", "G G G");
        }
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    void aLongChainAndALongCycleEachHaveOneEnd(Layout layout) {
        int length = 1500;
        try (TestProject project = Customers.with(layout, Customers.MAP)) {
            match(
                    project,
                    IntStream.range(0, length)
                            .boxed()
                            .flatMap(n -> Stream.of(
                                    "chain" + n + ",chain" + (n + 1) + ",2024-01-01",
                                    "ring" + n + ",ring" + (n + 1) % length
                                            + (n == 700 ? ",2024-01-01" : ",2024-01-02")))
                            .toArray(String[]::new));
            project.update("2024-02-01");

            assertThat(project.rows(
                            "bv",
                            "select hk_master, min(hk_durable), count(*) from business_vault.idm group by hk_master"))
                    .containsExactlyInAnyOrder(
                            "%s | %<s | %s".formatted(Customers.hash("chain" + length), length + 1),
                            "%s | %<s | %s".formatted(Customers.hash("ring700"), length));
        }
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.business.Customers#nearAndFar")
    void nothingThatLastsIsTakenFromHalfALoad(Layout layout) {
        String pit = "pits:\n  pit: {parent: hub_c, satellites: [sat_web]}\n";
        String lastSnapshot = "select max(snapshot_date) from business_vault.pit";
        try (TestProject project = Customers.with(layout, Customers.MAP + pit)) {
            web(project, "A,2024-01-01,a");
            project.update("2024-01-03");
            match(project, "A,B,2024-01-03");
            project.update("2024-01-05", "v.hdv");
            project.execute("dv", "update raw_vault.vw_runs set status = 'failed' where run_id = 2");

            RunReport held = project.update(TestProject.at("2024-01-05").withRebuild(true), "v.hbv");
            assertThat(TestProject.notices(held)).contains("unfinished or has failed halfway");
            assertThat(map(project)).isEmpty();
            assertThat(project.rows("bv", lastSnapshot)).containsExactly("2024-01-02");

            project.update("2024-01-06");
            assertThat(map(project)).containsExactly("A B B", "B B B");
            assertThat(project.rows("bv", lastSnapshot)).containsExactly("2024-01-05");
        }
    }
}
