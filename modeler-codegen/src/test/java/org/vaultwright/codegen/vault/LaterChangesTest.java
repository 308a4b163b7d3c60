package org.vaultwright.codegen.vault;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.edit.Renames;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;

/** Keys that are renamed, columns that become text, and the finer settings of snapshots and PITs. */
class LaterChangesTest {
    static Stream<Layout> pairings() {
        return Layout.pairings();
    }

    static Stream<Layout> engines() {
        return Layout.engines();
    }

    private static TestProject vault(Layout layout, String source, String tables) {
        return TestProject.in(layout)
                .write("v.hdv", "format: 1\nconnection: dv\nsources:\n  s: {" + source + "}\n" + tables);
    }

    @ParameterizedTest
    @MethodSource("pairings")
    void keysAndEndsAreRenamedWithTheirRows(Layout layout) throws IOException {
        try (TestProject project = vault(layout, "file: s.csv", """
            hubs:
              hub_a: {businessKeys: [a]}
              hub_b: {businessKeys: [b]}
            links:
              lnk: {ends: {a_hk: hub_a, b_hk: hub_b}, dependentKeys: [n], feeds: [s]}
            satellites:
              sat: {parent: hub_a, source: s, attributes: [v]}
            """)) {
            project.write("s.csv", "a,b,n,v\nK,L,1,x\n")
                    .write(
                            "v.hbv",
                            "format: 1\nvault: v.hdv\nconnection: bv\nscd2:\n  history: {inputs: [sat]}\nbridges:\n  bridge: {links: [lnk]}\n")
                    .write(
                            "v.hdm",
                            "format: 1\nbusinessVault: v.hbv\nsurrogateKeys: sequence\ndimensions:\n  dim_a: {hub: hub_a}\n")
                    .update("2024-01-01");
            ProjectFiles saved = ProjectFiles.read(project.root());
            Project renamed = saved.project();
            for (List<Name> rename : List.of(
                    Name.listOf("hub_a", "a", "code"),
                    Name.listOf("lnk", "b_hk", "buyer_hk"),
                    Name.listOf("lnk", "n", "line_no"))) {
                renamed = Renames.attribute(
                        renamed, saved.project(), Path.of("v.hdv"), rename.get(0), rename.get(1), rename.get(2));
            }
            saved.with(renamed).save(saved);
            assertThat(project.read("v.hdv"))
                    .contains("{name: code, formerly: a}", "buyer_hk: {hub: hub_b, formerly: b_hk}");

            project.write("s.csv", "a,b,n,v\nA,L,2,y\nK,L,1,x\n").update("2024-01-02");

            assertThat(
                            project.rows(
                                    "select code, b, line_no, l.load_ts from raw_vault.lnk l join raw_vault.hub_a using (a_hk) join raw_vault.hub_b on b_hk = buyer_hk where l.run_id > 0 order by 1"))
                    .containsExactly("A | L | 2 | 2024-01-02", "K | L | 1 | 2024-01-01");
            assertThat(project.rows("bv", "select code from business_vault.history order by 1"))
                    .containsExactly("A", "K");
            assertThat(project.rows("bv", "select a_key, code from marts.dim_a where a_key > 0 order by 1"))
                    .containsExactly("1 | K", "2 | A");
            assertThat(project.verify()).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aColumnBecomesTextWithNoNewVersion(Layout layout) {
        String types =
                ", columns: {i: integer, p: 'decimal(9,2)', d: decimal, f: double, b: boolean, day: date, t: timestamp}";
        try (TestProject project = vault(
                layout,
                "file: 's_*.csv', loadDate: {fileName: yyyyMMdd}" + types,
                "hubs:\n  hub: {businessKeys: [id]}\nsatellites:\n  sat: {parent: hub, source: s, attributes: [i, p, d, f, b, day, t]}\n")) {
            String rows = "id,i,p,d,f,b,day,t\nK,7,12.50,1.5,0.25,true,2024-01-31,2024-01-31 08:00:00\n";
            project.write("s_20240101.csv", rows + "L,007,,,,,,\n").update("2024-01-01");
            project.edit("v.hdv", types, "")
                    .write("s_20240102.csv", rows + "M,n/a,,,,,,\n")
                    .update("2024-01-02");
            assertThat(
                            project.rows(
                                    "select id, i, s.load_ts from raw_vault.sat s join raw_vault.hub using (hub_hk) where s.run_id > 0 order by 1"))
                    .containsExactly("K | 7 | 2024-01-01", "L | 7 | 2024-01-01", "M | n/a | 2024-01-02");
            project.edit("v.hdv", "file: 's_*.csv'", "file: 's_*.csv', where: 'true'")
                    .update("2024-01-03");
            assertThat(project.verify()).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aCheckSnapshotIsDatedByItsUpdatedAtAndPassesOverExceptedColumns(Layout layout) {
        try (TestProject project = vault(
                layout,
                "file: 's_*.csv', loadDate: {fileName: yyyyMMdd}",
                "snapshots:\n  snap: {source: s, uniqueKey: [id], updatedAt: u, exceptColumns: [seen]}\n")) {
            List<String> days =
                    List.of("a,1,2023-12-01", "a,2,2023-12-02", "b,3,2023-12-03", "c,4,2023-12-03", "old,5,2023-12-02");
            for (int day = 1; day <= days.size(); day++) {
                project.write("s_2024010" + day + ".csv", "id,v,seen,u\nK," + days.get(day - 1) + "\n")
                        .update("2024-01-0" + day);
            }
            // Another definition has every file read again.
            project.edit("v.hdv", "file: 's_*.csv'", "file: 's_*.csv', where: 'true'")
                    .update("2024-01-09");
            assertThat(project.rows("select v, seen, valid_from from raw_vault.snap order by valid_from"))
                    .containsExactly("a | 1 | 2023-12-01", "b | 3 | 2023-12-03", "c | 4 | 2023-12-03 00:00:00.000001");
        }
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aPitThinsItsOlderSnapshots(Layout layout) {
        try (TestProject project = vault(
                layout,
                "file: s.csv",
                "hubs:\n  hub: {businessKeys: [id]}\nsatellites:\n  sat: {parent: hub, source: s, attributes: [v]}\n")) {
            String dates = "select snapshot_date from business_vault.pit order by 1";
            project.write("s.csv", "id,v\nK,x\n")
                    .write(
                            "v.hbv",
                            "format: 1\nvault: v.hdv\nconnection: bv\npits:\n  pit: {parent: hub, satellites: [sat], keep: {daily: 2, weekly: 2, monthly: all}}\n")
                    .update("2023-12-20");
            project.update("2024-01-10");
            project.update("2024-02-15");
            assertThat(project.rows("bv", dates))
                    .containsExactly(
                            "2023-12-31", "2024-01-31", "2024-02-04", "2024-02-11", "2024-02-13", "2024-02-14");
            project.edit(
                            "v.hbv",
                            "keep: {daily: 2, weekly: 2, monthly: all}",
                            "cadence: weekly, anchor: start, keep: {weekly: 1, monthly: 1, yearly: 1}")
                    .update("2024-02-16");
            assertThat(project.rows("bv", dates)).containsExactly("2024-01-01", "2024-02-05", "2024-02-12");
        }
    }
}
