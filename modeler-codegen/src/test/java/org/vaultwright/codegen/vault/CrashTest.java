package org.vaultwright.codegen.vault;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.run.Databases;

/** Wherever an update is cut off, the next one leaves the tables of an undisturbed run. */
class CrashTest {
    private static final String SOURCE = "loadDate: at, orderBy: n, delivery: full, badRows: reject, columns: {n: %s}";
    private static final String BEFORE = """
            satellites: {sat_old: {parent: hub_a, source: s, attributes: [old]}}
            snapshots: {snap: {source: s, uniqueKey: [a], attributes: [old], hardDeletes: invalidate}}""";
    private static final String AFTER = """
            satellites:
              sat: {formerly: sat_old, parent: hub_a, source: s, attributes: [{name: v, from: old, formerly: old}, w]}
              sat_status: {parent: hub_a, source: s, kind: status}
            snapshots: {snap: {source: s, uniqueKey: [a], attributes: [old], hardDeletes: invalidate}}""";
    private static final List<String> CONTENTS = List.of(
            "select a_hk, load_ts from raw_vault.hub_a",
            "select a_hk, load_ts, hashdiff, v, w, n from raw_vault.sat",
            "select a_hk, load_end_ts, v, w, n from raw_vault.sat_history",
            "select a_hk, w from raw_vault.sat_current",
            "select a_hk, load_ts, is_deleted from raw_vault.sat_status",
            "select * from raw_vault.snap",
            "select row_key, order_value from raw_vault.vw_read_sat",
            "select table_name, reason from raw_vault.vw_rejects",
            "select table_name from information_schema.tables where table_schema = 'raw_vault'");

    @Test
    void theNextUpdateFinishesTheJob() throws IOException {
        try (TestProject project = TestProject.in(Layout.DUCKDB)) {
            project.write("v.hdv", VaultTestBase.vault(SOURCE.formatted("integer"), BEFORE))
                    .write("s1.csv", "a,at,n,old,w\nK,2024-01-01,1,x,\nK,2024-01-01,2,x,\nL,2024-01-01,3,x,7\n")
                    .update("2024-02-01");
            project.write("v.hdv", VaultTestBase.vault(SOURCE.formatted("decimal"), AFTER))
                    .write("s2.csv", "a,at,n,old,w\nK,2024-01-02,4,y,8\nK,2024-01-02,5,y,8\n,2024-01-02,6,z,\n");
            byte[] loaded = Files.readAllBytes(project.root().resolve("one.duckdb"));
            List<Step> steps = project.workspace()
                    .preview(List.of(), TestProject.at("2024-02-02"), null)
                    .plan()
                    .steps();
            List<List<String>> commits = commits(steps);
            project.update("2024-02-03");
            List<List<String>> undisturbed = contents(project);

            long opening =
                    steps.stream().filter(step -> step.phase() == Phase.OPEN).count();
            for (int done = (int) opening + 1; done <= commits.size(); done++) {
                project.write("one.duckdb", loaded);
                try (Databases databases = project.writing()) {
                    commits.subList(0, done).forEach(databases.of(Name.of("dv"))::execute);
                }
                project.update("2024-02-03");
                assertThat(contents(project))
                        .as("cut off after %s", commits.get(done - 1))
                        .isEqualTo(undisturbed);
            }
        }
    }

    /** Some engines commit each statement of DDL. Staging leaves nothing behind, so it goes with the first load. */
    private static List<List<String>> commits(List<Step> steps) {
        List<List<String>> commits = new ArrayList<>();
        List<String> staging = new ArrayList<>();
        for (Step step : steps) {
            switch (step.phase()) {
                case DEFINE -> step.action().sql().forEach(sql -> commits.add(List.of(sql)));
                case STAGE -> staging.addAll(step.action().sql());
                case BEGIN -> commits.addAll(List.of(staging, step.action().sql()));
                case OPEN, MEND, LOAD -> commits.add(step.action().sql());
                case VET, FINISH, CLOSE -> {}
            }
        }
        return commits;
    }

    private static List<List<String>> contents(TestProject project) {
        return CONTENTS.stream()
                .map(query -> project.rows(query).stream().sorted().toList())
                .toList();
    }
}
