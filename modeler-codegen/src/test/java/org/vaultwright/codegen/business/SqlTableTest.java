package org.vaultwright.codegen.business;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.run.update.RunEvent;
import org.vaultwright.core.run.update.RunReport;

class SqlTableTest {
    private static final String WITHOUT_REF = Customers.RANKED + """
            sqlTables:
              plain: {materialize: table, sql: select * from business_vault.customer}
              further: {materialize: table, sql: "select * from {{ ref('plain') }}"}
            """;

    @Test
    void eachKindOfTableLoadsAfterTheKindsBeforeIt() {
        try (TestProject project = Customers.with(Customers.MAP + WITHOUT_REF + """
                bridges:
                  bridge: {links: [sal]}
                pits:
                  pit: {parent: hub_c, satellites: [sat_crm]}
                """)) {
            Customers.crm(project, "1,2024-01-01,a");
            List<String> loading = new ArrayList<>();
            RunReport report = project.workspace().update(List.of(), TestProject.at("2024-01-05"), event -> {
                if (event instanceof RunEvent.Started started) {
                    note(started.step(), loading);
                } else if (event instanceof RunEvent.Done done) {
                    note(done.step(), loading);
                }
            });

            assertThat(report.failureText()).isEmpty();
            assertThat(loading).containsExactly("idm", "customer", "pit", "bridge", "plain", "further");
            assertThat(project.rows("bv", "select email from business_vault.further"))
                    .containsExactly("a");
        }
    }

    @Test
    void aFailureSkipsNoLaterKindThatDoesNotReadIt() {
        try (TestProject project = Customers.with("""
                scd2:
                  broken: {inputs: [sat_web], calculations: {n: {type: integer, sql: email}}}
                sqlTables:
                  reader: {materialize: table, sql: "select * from {{ ref('broken') }}"}
                  apart: {materialize: table, sql: "select * from {{ ref('sat_web_current') }}"}
                """)) {
            Customers.web(project, "1,2024-01-01,a");
            RunReport report = project.workspace().update(List.of(), TestProject.at("2024-01-05"), event -> {});

            assertThat(report.tables())
                    .map(table -> table.table().key() + " " + table.outcome())
                    .contains("broken FAILED", "reader SKIPPED", "apart LOADED");
        }
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    void itFollowsTheColumnsOfATableThatItNamesWithoutRef(Layout layout) {
        String email = "{target: email, from: sat_crm.email}";
        String origin = "{target: origin, from: sat_crm.record_source}";
        try (TestProject project = Customers.with(layout, """
                scd2:
                  customer: {inputs: [sat_crm], mappings: [%s, %s]}
                sqlTables:
                  plain: {materialize: table, sql: select * from business_vault.customer}
                  further: {materialize: table, sql: "select * from {{ ref('plain') }}"}
                """.formatted(email, origin))) {
            Customers.crm(project, "1,2024-01-01,a");
            project.update(TestProject.at("2024-01-02").withTable(Name.of("customer")));
            project.update("2024-01-02");
            project.edit("v.hbv", email + ", " + origin, origin + ", " + email).update("2024-01-03");

            assertThat(project.rows("bv", "select email, origin from business_vault.further"))
                    .containsExactly("a | crm");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"; -- that's all", "; /* done */", ";;", " -- a; b"})
    void aQueryMayEndAsItDoesInAnEditor(String ending) {
        try (TestProject project =
                Customers.with("sqlTables:\n  one:\n    sql: |\n      select 'a; --b' as x" + ending + "\n")) {
            project.update("2024-01-02");

            assertThat(project.rows("bv", "select x from business_vault.one")).containsExactly("a; --b");
        }
    }

    @Test
    void aModelOfNothingButTestsReadsAVaultInAnotherDatabase() {
        try (TestProject project = Customers.with(Layout.SPLIT, """
                tests:
                  no_a: "select email from {{ ref('sat_web') }} where email = 'a'"
                """)) {
            Customers.web(project, "1,2024-01-01,a");
            project.update("2024-01-02");

            assertThat(project.verify()).contains("no_a must return no row", "email: a");
        }
    }

    /** Notes a table each time that the run turns to it from another. */
    private static void note(Step step, List<String> tables) {
        if (step.phase() == Phase.LOAD && step.id().model().endsWith("v.hbv")) {
            String table = step.card().key().text();
            if (tables.isEmpty() || !tables.get(tables.size() - 1).equals(table)) {
                tables.add(table);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    void valuesKeepTheirColumnsWhenATableOutsideTheProjectChangesItsOrder(Layout layout) {
        try (TestProject project =
                Customers.with(layout, "sqlTables:\n  copied: {materialize: table, sql: select * from outside}\n")) {
            project.execute("bv", "create table outside as select 'a' as \"First One\", 'b' as second")
                    .update("2024-01-01");
            project.execute(
                            "bv",
                            "drop table outside",
                            "create table outside as select 'b' as second, 'a' as \"First One\"")
                    .update("2024-01-02");

            assertThat(project.rows("bv", "select \"First One\", second from business_vault.copied"))
                    .containsExactly("a | b");
        }
    }
}
