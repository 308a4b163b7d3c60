package org.vaultwright.codegen.run;

import static java.util.function.Predicate.not;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.vaultwright.codegen.SqlPlanner;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.edit.Renames;
import org.vaultwright.core.example.ExampleResult;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.RunContext;

class ExamplesTest {
    private static final String VAULT = """
            format: 1
            connection: dv
            sources:
              crm: {file: "${NOT_SET}/crm.csv"}
              erp: {table: nowhere.orders}
            hubs:
              hub_c: {businessKeys: [land, id]}
              hub_o: {businessKeys: [order_no]}
            links:
              same: {ends: {m_hk: hub_c, d_hk: hub_c}, feeds: [{source: crm, keys: {d_hk: [land, twin]}}]}
              sale: {ends: {o_hk: hub_o, c_hk: hub_c}, dependentKeys: [line], feeds: [erp]}
            satellites:
              sat_c: {parent: hub_c, source: crm, attributes: [name]}
              sat_sale: {parent: sale, source: erp, attributes: [amount]}
            """;
    private static final String BUSINESS = """
            format: 1
            vault: v.hdv
            connection: bv
            identityMaps:
              idm: {hub: hub_c, link: same, master: m_hk, duplicate: d_hk}
            scd2:
              customer: {inputs: [sat_c], identityMap: idm}
              sales: {inputs: [sat_sale], calculations: {doubled: {type: decimal, sql: amount * 2}}}
            pits:
              pit: {parent: hub_c, satellites: [sat_c]}
            sqlTables:
              names: {sql: "select count(*) as n from {{ ref('sat_c_current') }}"}
            examples:
              twins_share_a_history:
                table: customer
                given: &twins
                  same: [{m_hk: [NO, 1], d_hk: [NO, 2]}]
                  sat_c:
                    - {land: NO, id: 1, load_ts: 2024-01-01, name: "O'Hara, Ann"}
                    - {c_hk: [NO, 2], load_ts: 2024-01-02 08:00:00, name: Anne}
                expect:
                  - {c_hk: [NO, 1], name: "O'Hara, Ann", valid_to: 2024-01-02 08:00}
                  - {c_hk: [NO, 1], name: Anne, valid_to: 9999-12-31 23:59:59}
              a_snapshot_a_day:
                table: pit
                given: {sat_c: [{land: NO, id: 1, load_ts: 2024-01-01}, {land: NO, id: 1, load_ts: 2024-01-02}]}
                expect: [{snapshot_date: 2024-01-01}, {snapshot_date: 2024-01-02}]
              views_are_there: {table: names, given: *twins, expect: [{n: 2}]}
              types_come_from_the_values:
                table: sales
                given: {sat_sale: [{o_hk: 7, c_hk: [NO, 1], line: 1, amount: 1.25}]}
                expect: [{doubled: 2.50}]
            """;

    private final TestProject project =
            TestProject.create().write("v.hdv", VAULT).write("v.hbv", BUSINESS);

    @AfterEach
    void close() {
        project.close();
    }

    @Test
    void theyRunThePatternsOfEveryLayerWithoutASource() {
        project.write("v.hdm", """
                format: 1
                businessVault: v.hbv
                dimensions:
                  dim_c: {hub: hub_c, type: 2, attributes: [customer.name]}
                facts:
                  fact_sale: {grain: sale, measures: [sat_sale.amount], dimensions: {c_key: dim_c}}
                examples:
                  a_sale_finds_its_buyer:
                    table: fact_sale
                    given:
                      sat_c: [{land: NO, id: 1, name: Ann}]
                      sat_sale: [{o_hk: 7, c_hk: [NO, 1], line: 1, amount: 3}, {o_hk: 8, line: 1, amount: 4}]
                    expect: [{c_key: [NO, 1], amount: 3}, {amount: 4}]
                """);
        assertThat(project.workspace().test(List.of()))
                .hasSize(5)
                .filteredOn(not(ExampleResult::passed))
                .isEmpty();
        assertThat(project.root()).isDirectoryNotContaining("glob:**.duckdb");
    }

    @Test
    void inAnEnvironmentTheyRunOnItsEngineAndLeaveNothing() {
        String connections = project.read("vaultwright.yaml").replaceFirst("(?s).*?(?=connections:)", "");
        project.append("vaultwright.yaml", "environments:\n  ci:\n" + connections.indent(4))
                .execute("bv", "select 1");
        Workspace inCi = new Workspace(
                ProjectFiles.read(project.root()), RunContext.at(project.root()).in(Name.of("ci")), new SqlPlanner());

        assertThat(inCi.test(List.of()))
                .hasSize(4)
                .filteredOn(not(ExampleResult::passed))
                .isEmpty();
        assertThat(project.rows(
                        "bv", "select schema_name from information_schema.schemata where schema_name like 'vw%'"))
                .isEmpty();
    }

    @Test
    void aFailureListsTheMissingAndTheUnexpectedRows() {
        project.edit("v.hbv", "amount * 2", "amount * 3");
        assertThat(project.workspace().test(List.of()))
                .filteredOn(not(ExampleResult::passed))
                .singleElement()
                .satisfies(result -> {
                    assertThat(result.missing()).containsExactly(List.of("2.5"));
                    assertThat(result.unexpected()).containsExactly(List.of("3.75"));
                });
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "table: sales | table: sale | no such table of its model",
                "{sat_sale: [ | {sat_sael: [ | Did you mean sat_sale?",
                "amount: 1.25 | amout: 1.25 | Did you mean amount?",
                "{doubled: 2.50} | {tripled: 1} | no such column in sales",
                "c_hk: [NO, 1], line | c_hk: 1, line | Give a value for each part",
                "line: 1, | line: 1, load_ts: soon, | which is no timestamp"
            })
    void aSlipFailsItsExampleAndStopsNoUpdate(String right, String wrong, String message) {
        project.edit("v.hbv", right, wrong);
        assertThat(project.workspace().check(List.of(), true).findings())
                .noneMatch(Finding::isError)
                .anyMatch(finding ->
                        finding.code().equals("MO030") && finding.message().contains(message));
        assertThat(project.workspace().test(List.of()))
                .filteredOn(not(ExampleResult::passed))
                .singleElement()
                .matches(result -> result.error().contains(message));
    }

    @Test
    void theyFollowRenames() throws IOException {
        ProjectFiles files = ProjectFiles.read(project.root());
        Path vault = Path.of("v.hdv");
        Project saved = files.project();
        Project edited = Renames.card(saved, saved, vault, Name.of("sat_c"), Name.of("sat_person"));
        edited = Renames.card(edited, saved, Path.of("v.hbv"), Name.of("customer"), Name.of("person"));
        edited = Renames.column(edited, vault, Name.of("hub_c"), Name.of("land"), Name.of("country"));
        edited = Renames.attribute(edited, saved, vault, Name.of("sat_person"), Name.of("name"), Name.of("full_name"));
        files.with(edited).save(files);

        assertThat(project.read("v.hbv")).contains("full_name: Anne", "country: NO");
        assertThat(project.workspace().test(List.of()))
                .filteredOn(not(ExampleResult::passed))
                .isEmpty();
    }
}
