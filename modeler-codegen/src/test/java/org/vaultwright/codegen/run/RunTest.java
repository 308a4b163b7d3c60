package org.vaultwright.codegen.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.vaultwright.codegen.TestProject.at;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.browse.ListedTable;
import org.vaultwright.core.run.inspect.Preview;
import org.vaultwright.core.run.update.RunEvent;
import org.vaultwright.core.run.update.RunReport;

class RunTest {
    static final String VAULT = """
            format: 1
            connection: dv
            sources:
              crm: {file: crm.csv, columns: {score: integer}}
              shop: {file: shop.csv}
            hubs:
              hub_customer: {businessKeys: [id], feeds: [{source: crm}]}
              hub_product: {businessKeys: [sku], feeds: [{source: shop}]}
            satellites:
              sat_customer: {parent: hub_customer, source: crm, attributes: [name, score]}
            """;
    static final String RUNS = "select run_id, status, is_whole, began_loading from raw_vault.vw_runs order by run_id";

    static TestProject project(Layout layout) {
        return TestProject.in(layout)
                .write("v.hdv", VAULT)
                .write("crm.csv", "id,name,score\n1,Ana,5\n2,Bo,7\n")
                .write("shop.csv", "sku\nA\n");
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    void reportsAndRecordsEachRun(Layout layout) {
        try (TestProject project = project(layout)) {
            project.update("2024-01-01");
            project.append("crm.csv", "3,Cy,9\n");
            RunReport report = project.update("2024-01-02");
            project.append("crm.csv", "4,Di,many\n");

            assertThat(project.failure("2024-01-03")).contains("crm", "many", "1 row");
            assertThat(report.tables())
                    .map(table -> table.table().key() + " +" + table.rows().added() + " = " + table.total())
                    .containsExactly("hub_customer +1 = 4", "hub_product +0 = 2", "sat_customer +1 = 4");
            assertThat(project.rows(RUNS))
                    .containsExactly(
                            "1 | succeeded | true | true", "2 | succeeded | true | true", "3 | failed | true | false");
            assertThat(project.workspace().runs(Path.of("v.hdv")))
                    .map(run -> run.id() + " " + run.runTime() + " " + run.status())
                    .containsExactly("3 2024-01-03 FAILED", "2 2024-01-02 SUCCEEDED", "1 2024-01-01 SUCCEEDED");
            assertThat(project.workspace().tables(Name.of("dv")))
                    .map(ListedTable::sql)
                    .contains("raw_vault.hub_customer")
                    .noneMatch(name -> name.contains("vw_stg"));
        }
    }

    @Test
    void everyStepEndsInOneEvent() {
        try (TestProject project = project(Layout.chosen()).append("crm.csv", "4,Di,many\n")) {
            List<RunEvent> events = new ArrayList<>();
            RunReport report = project.workspace().update(List.of(), at("2024-01-01"), events::add);

            Stream<Step> ended = events.stream()
                    .flatMap(event -> Stream.ofNullable(
                            event instanceof RunEvent.Done done
                                    ? done.step()
                                    : event instanceof RunEvent.Failed failed
                                            ? failed.step()
                                            : event instanceof RunEvent.Skipped skipped ? skipped.step() : null));
            assertThat(ended)
                    .containsExactlyInAnyOrderElementsOf(
                            ((RunEvent.Planned) events.get(0)).plan().steps());
            assertThat(report.tables()).noneMatch(table -> table.outcome() == RunReport.Outcome.LOADED);
        }
    }

    @Test
    void loadsOneTableOrOneSourceWithoutTheOtherSources() {
        try (TestProject project = project(Layout.chosen()).delete("shop.csv")) {
            assertThat(project.update(at("2024-01-01").withTable(Name.of("SAT_customer")))
                            .tables())
                    .map(table -> table.table().key().text())
                    .containsExactly("hub_customer", "sat_customer");
            project.write("shop.csv", "sku\nA\n").delete("crm.csv");
            assertThat(project.update(at("2024-01-02").withSource(Name.of("shop")))
                            .tables())
                    .map(table -> table.table().key().text())
                    .containsExactly("hub_product");
            assertThat(project.rows(RUNS))
                    .containsExactly("1 | succeeded | false | true", "2 | succeeded | false | true");
        }
    }

    @Test
    void aPartialRunCreatesNoTableForASourceThatItHasNotSeen() {
        try (TestProject project = project(Layout.chosen())) {
            project.edit(
                            "v.hdv",
                            "sources:",
                            "sources:\n  erp: {query: \"select 'A' as sku, cast(2.5 as decimal(5,2)) as price\"}")
                    .append("v.hdv", "  sat_price: {parent: hub_product, source: erp, attributes: [price]}\n");
            project.update(at("2024-01-01").withSource(Name.of("crm")));

            assertThat(project.workspace().tables(Name.of("dv")))
                    .map(ListedTable::sql)
                    .doesNotContain("raw_vault.sat_price");
            project.update("2024-01-02");
            assertThat(project.rows("select price * 2 from raw_vault.sat_price_current"))
                    .containsExactly("5");
        }
    }

    @Test
    void refusesWhatDoesNotFit() {
        try (TestProject project = project(Layout.chosen())) {
            project.update("2024-01-05");

            assertThat(project.failure(at("2024-02-01").withTable(Name.of("sat_custmer"))))
                    .contains("Did you mean sat_customer?");
            assertThat(project.failure(at("2024-02-01").withSource(Name.of("billing"))))
                    .contains("billing", "crm, shop");
            assertThat(project.failure("2024-02-01", "w.hdv")).contains("w.hdv", "v.hdv");
            assertThat(project.failure(at("2024-02-01").withRebuild(true), "v.hdv"))
                    .contains("never rebuilt");
            assertThat(project.failure("2024-01-04")).contains("CO022", "2024-01-05");
            assertThat(project.failure("2999-01-01")).contains("ahead of the clock");
            assertThat(project.rows(RUNS))
                    .filteredOn(run -> !run.endsWith("failed | NULL | false"))
                    .hasSize(1);
        }
    }

    @Test
    void withoutDdlItPrintsAScriptAfterWhichItRuns() {
        try (TestProject project = project(Layout.chosen())) {
            String said = project.failure(at("2024-01-01").withNoDdl(true));
            assertThat(said).contains("CO023", "create schema", "sat_customer");

            project.runScript("dv", said);
            project.update(at("2024-01-01").withNoDdl(true));

            assertThat(project.rows("select name from raw_vault.sat_customer_current"))
                    .containsExactlyInAnyOrder("Ana", "Bo");
        }
    }

    @Test
    void modelsThatShareASchemaShareItsRunNumbers() {
        try (TestProject project = project(Layout.chosen())) {
            project.write(
                            "w.hdv",
                            "format: 1\nconnection: dv\nsources: {s: {file: shop.csv}}\nhubs: {hub_sku: {businessKeys: [sku], feeds: [{source: s}]}}")
                    .append("vaultwright.yaml", "groups: {nightly: [w.hdv, v.hdv]}\n");
            project.update("2024-01-01", "nightly");
            project.update("2024-01-02", project.root().resolve("w.hdv").toString());

            assertThat(project.rows("select run_id, model from raw_vault.vw_runs order by 1"))
                    .containsExactly("1 | w.hdv", "2 | v.hdv", "3 | w.hdv");
        }
    }

    @Test
    void verifyRunsTheModelsOwnTests() {
        try (TestProject project = project(Layout.chosen())) {
            project.append(
                    "v.hdv",
                    "tests:\n  low: \"select name from {{ ref('sat_customer_current') }} where score > 6; -- why\"\n");
            assertThatThrownBy(project::verify)
                    .isInstanceOfSatisfying(
                            Failure.class,
                            failure -> assertThat(TestProject.said(failure)).contains("Update v.hdv first"));
            project.update("2024-01-01");

            assertThat(project.verify()).contains("The test low", "name: Bo").doesNotContain("Ana");
        }
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    void previewCountsRowsOnCopiesThatLeaveNoTrace(Layout layout) {
        try (TestProject project = project(layout)) {
            assertThat(changes(project)).contains("hub_customer 0 +3 -0");
            assertThat(project.root()).isDirectoryNotContaining("glob:**.duckdb*");
            project.update("2024-01-01");
            List<ListedTable> before = project.workspace().tables(Name.of("dv"));
            project.write("crm.csv", "id,name,score,city\n1,Ana,6,Oslo\n2,Bo,7,\n3,Cy,9,\n")
                    .edit("v.hdv", "[name, score]", "[name, score, city]");

            assertThat(changes(project))
                    .containsExactly("hub_customer 3 +1 -0", "hub_product 2 +0 -0", "sat_customer 3 +2 -0");
            assertThat(project.workspace().tables(Name.of("dv"))).isEqualTo(before);
            assertThat(project.rows(RUNS)).hasSize(1);
            assertThat(project.rows("select * from raw_vault.sat_customer")).hasSize(3);

            project.append("crm.csv", "4,Di,many,\n");
            assertThatThrownBy(() -> changes(project)).hasMessageContainingAll("would fail", "many");
        }
    }

    static List<String> changes(TestProject project) {
        return project.workspace().previewRows(List.of(), at("2024-06-01")).stream()
                .map(change -> "%s %s +%s -%s"
                        .formatted(change.table().key(), change.before(), change.gained(), change.lost()))
                .toList();
    }

    @Test
    void previewPlansForAnyEngineAndCreatesNothing() {
        try (TestProject project = project(Layout.DUCKDB)) {
            Preview own = project.workspace().preview(List.of(), at("2024-01-01"), null);
            Preview other = project.workspace().preview(List.of(), at("2024-01-01"), Name.of("postgresql"));

            assertThat(own.assumesEmpty()).isFalse();
            assertThat(other.assumesEmpty()).isTrue();
            assertThat(other.plan().steps())
                    .flatMap(step -> step.action().sql())
                    .anyMatch(sql -> sql.contains("unlogged"));
            assertThat(project.check()).noneMatch(Finding::isError);
            assertThat(project.root()).isDirectoryNotContaining("glob:**.duckdb*");
        }
    }

    @Test
    void aFileMayBeNamedLikeASchema() {
        try (TestProject project =
                project(Layout.DUCKDB).edit("vaultwright.yaml", "one.duckdb", "\"it's new/raw_vault.duckdb\"")) {
            project.update("2024-01-01");

            assertThat(project.rows("select name from raw_vault.sat_customer_current"))
                    .hasSize(2);
        }
    }
}
