package org.vaultwright.codegen.business;

import static org.assertj.core.api.Assertions.assertThat;
import static org.vaultwright.codegen.business.Customers.crm;
import static org.vaultwright.codegen.business.Customers.history;
import static org.vaultwright.codegen.business.Customers.web;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.run.update.RunEvent;
import org.vaultwright.core.run.update.RunReport;

class Scd2SharesTest {
    private static final String INPUTS = Customers.RANKED.replace("{indicator: CRM}", "{deletedBy: sat_status}");

    private static TestProject withHistories(Layout layout) {
        TestProject project = Customers.with(layout, INPUTS);
        for (int id = 0; id < 100; id++) {
            crm(project, id + ",2024-01-02,crm" + id, id + ",2024-01-03,,," + (id % 3 == 0 ? "D" : ""));
            web(project, id + ",2024-01-01,web" + id);
        }
        return project;
    }

    @Test
    void theSharesOfALargeTableGiveTheRowsOfOneQueryAndTheirTimesAreNotAddedUp() {
        try (TestProject server = withHistories(Layout.POSTGRESQL);
                TestProject embedded = withHistories(Layout.DUCKDB)) {
            embedded.update("2024-02-01");
            List<Duration> shares = new ArrayList<>();
            List<Duration> others = new ArrayList<>();
            RunReport report = server.workspace().update(List.of(), largeAt("2024-02-01"), event -> {
                if (event instanceof RunEvent.Done done && isFor(done.step().card())) {
                    (isShare(done.step()) ? shares : others).add(done.time());
                }
            });

            assertThat(shares).hasSize(4);
            assertThat(history(server)).hasSize(300).containsExactlyInAnyOrderElementsOf(history(embedded));
            assertThat(report.tables())
                    .filteredOn(result -> isFor(result.table()))
                    .extracting(RunReport.TableResult::time)
                    .containsExactly(others.stream().reduce(Collections.max(shares), Duration::plus));
        }
    }

    @Test
    void aSmallTableAndOneWithAnIdentityMapHaveOneQuery() {
        try (TestProject project = withHistories(Layout.POSTGRESQL)) {
            assertThat(steps(project, largeAt("2024-02-01"))).anyMatch(Scd2SharesTest::isShare);
            assertThat(steps(project, TestProject.smallAt("2024-02-01"))).noneMatch(Scd2SharesTest::isShare);

            project.append("v.hbv", "    identityMap: idm\n" + Customers.MAP);
            assertThat(steps(project, largeAt("2024-02-01"))).isNotEmpty().noneMatch(Scd2SharesTest::isShare);
        }
    }

    private static UpdateOptions largeAt(String time) {
        return TestProject.at(time).withSmallDelivery(100);
    }

    private static List<Step> steps(TestProject project, UpdateOptions options) {
        return project.workspace().preview(List.of(), options, null).plan().steps();
    }

    private static boolean isFor(CardId card) {
        return new CardId(Path.of("v.hbv"), Name.of("customer")).equals(card);
    }

    private static boolean isShare(Step step) {
        return step.title().startsWith("Find the versions of customer, share");
    }
}
