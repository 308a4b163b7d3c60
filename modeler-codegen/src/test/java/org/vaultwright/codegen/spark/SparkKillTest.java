package org.vaultwright.codegen.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;

/** Without transactions, an update that dies within a step must still leave nothing that the next one can't mend. */
class SparkKillTest {
    private static final long SEED = 7;

    private static TestProject firstDelivery(Layout layout) {
        TestProject project =
                TestProject.in(layout).write("v.hdv", """
                        format: 1
                        connection: dv
                        sources:
                          crm: {file: crm.csv}
                        hubs:
                          hub_c: {businessKeys: [id], feeds: [{source: crm}]}
                        satellites:
                          sat_c: {parent: hub_c, source: crm, attributes: [tier]}
                        snapshots:
                          snap_c: {source: crm, uniqueKey: [id], attributes: [tier]}
                        """).write("b.hbv", """
                        format: 1
                        connection: bv
                        vault: v.hdv
                        scd2:
                          c360: {inputs: {sat_c: {}}}
                        """).write("crm.csv", "id,tier\n1,A\n2,A\n");
        project.update("2024-01-01");
        return project.write("crm.csv", "id,tier\n1,B\n2,A\n3,A\n");
    }

    @Test
    void theNextUpdateLeavesTheTablesOfAnUndisturbedRun() throws IOException {
        Random random = new Random(SEED);
        try (TestProject project = firstDelivery(Layout.SPARK);
                TestProject undisturbed = firstDelivery(Layout.DUCKDB)) {
            undisturbed.update("2024-01-02");

            for (String written : List.of("merge into raw_vault.snap_c", "merge into business_vault.c360")) {
                killAfter(project, written, random.nextInt(2));

                String schema = StringUtils.substringBetween(written, "into ", ".");
                assertThat(project.rows("show views in " + schema + " like 'vw_open_step*'"))
                        .as("the step that was cut off")
                        .isNotEmpty();
                assertThat(project.rows("select count(distinct c_hk) >= 2 from business_vault.c360"))
                        .containsExactly("true");
            }
            project.update("2024-01-02");

            assertThat(project.contents()).isEqualTo(undisturbed.contents());
        }
    }

    /** Runs an update that dies some statements after the first one with this text. */
    private static void killAfter(TestProject project, String text, int statements) throws IOException {
        AtomicInteger since = new AtomicInteger(-1);
        try (CuttingRelay relay = new CuttingRelay(request -> {
            if (since.get() < 0) {
                since.set(request.contains(text) ? 0 : -1);
                return false;
            }
            return since.getAndIncrement() == statements;
        })) {
            project.variable("SPARK_PORT", String.valueOf(relay.port())).failure("2024-01-02");
            assertThat(relay.hasCut()).isTrue();
        }
        project.variable("SPARK_PORT", System.getenv("SPARK_PORT"));

        assertThat(project.failure("2024-01-02")).contains("Another update is already running");
        for (String schema : List.of("raw_vault", "business_vault")) {
            String holder =
                    project.rows("select holder from " + schema + ".vw_lock").get(0);
            project.execute(
                    "dv", "alter view %s.vw_lock as select '%s' as holder, 0L as renewed_at".formatted(schema, holder));
        }
    }
}
