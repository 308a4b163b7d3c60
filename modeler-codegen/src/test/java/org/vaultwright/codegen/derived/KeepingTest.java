package org.vaultwright.codegen.derived;

import static org.assertj.core.api.Assertions.assertThat;
import static org.vaultwright.codegen.business.Customers.crm;
import static org.vaultwright.codegen.business.Customers.history;
import static org.vaultwright.codegen.business.Customers.web;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.codegen.business.Customers;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.RowCounts;
import org.vaultwright.core.run.update.RunEvent;

class KeepingTest {
    private static final String READERS = """
            sqlTables:
              shown: {sql: "select * from {{ ref('customer') }}"}
              counted: {sql: "select count(*) as n from {{ ref('shown') }}"}
              stored: {materialize: table, sql: "select * from {{ ref('shown') }}"}
            """;

    private static final String SHOUT = "    calculations: {shout: {type: text, sql: upper(email)}}\n";

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    void aNewShapeReachesTheViewsAndTablesThatReadIt(Layout layout) {
        try (TestProject project = Customers.with(layout, READERS + Customers.RANKED)) {
            crm(project, "1,2024-01-01,a");
            project.update("2024-02-01");
            project.append("v.hbv", SHOUT.replace("upper(email)", "no_such_function(email)"));

            assertThat(project.failure("2024-02-02", "v.hbv")).contains("no_such_function");
            assertThat(project.rows("bv", "select email from business_vault.shown"))
                    .containsExactly("a");

            project.edit("v.hbv", "no_such_function", "upper").update("2024-02-03", "v.hbv");
            assertThat(
                            project.rows(
                                    "bv",
                                    "select s.shout, t.shout, n from business_vault.shown s, business_vault.stored t, business_vault.counted"))
                    .containsExactly("A | A | 1");

            project.edit("v.hbv", "stored: {materialize: table, ", "stored: {")
                    .edit("v.hbv", "shown: {", "listed: {formerly: shown, materialize: table, ")
                    .edit("v.hbv", "ref('shown')", "ref('listed')");
            web(project, "2,2024-01-02,b");
            project.update("2024-02-04");
            assertThat(
                            project.rows(
                                    "bv",
                                    "select table_name, table_type from information_schema.tables where table_schema = 'business_vault'"))
                    .containsExactlyInAnyOrder(
                            "customer | BASE TABLE",
                            "listed | BASE TABLE",
                            "stored | VIEW",
                            "counted | VIEW",
                            "vw_runs | BASE TABLE",
                            "vw_run_details | BASE TABLE",
                            "vw_facts | BASE TABLE");
            assertThat(project.rows("bv", "select n from business_vault.counted"))
                    .containsExactly("2");
        }
    }

    @Test
    void aTableWhoseInputsWroteNothingIsSentNoStatement() {
        try (TestProject project = Customers.with(Layout.POSTGRESQL, Customers.RANKED)) {
            crm(project, "1,2024-01-01,a");
            project.update("2024-02-01");
            project.execute(
                    "bv",
                    "create table public.sent (operation text)",
                    "create function public.note() returns trigger language plpgsql"
                            + " as 'begin insert into public.sent values (tg_op); return null; end'",
                    "create trigger noted after insert or delete on business_vault.customer"
                            + " for each statement execute function public.note()");

            project.update("2024-02-02");
            assertThat(project.rows("bv", "select * from public.sent")).isEmpty();

            web(project, "2,2024-01-02,b");
            project.update("2024-02-03");
            assertThat(project.rows("bv", "select * from public.sent")).containsExactly("DELETE", "INSERT");
        }
    }

    @Test
    void aSmallDeliveryIndexesTheRunsOfItsTablesOnce() {
        String indexed =
                "select tablename from pg_indexes where schemaname = 'raw_vault' and indexdef like '%(run_id)'";
        try (TestProject project = Customers.with(Layout.POSTGRESQL, Customers.RANKED)) {
            crm(project, "1,2024-01-01,a");
            project.update(TestProject.smallAt("2024-02-01"));
            assertThat(project.rows(indexed)).isEmpty();

            for (int day = 2; day <= 3; day++) {
                crm(project, day + ",2024-01-0" + day + ",b");
                project.update(TestProject.smallAt("2024-02-0" + day));
                assertThat(project.rows(indexed)).containsOnlyOnce("hub_c", "sat_crm");
            }
            assertThat(history(project)).hasSize(3);
        }
    }

    @Test
    void aSwapKeepsWhatWasGranted() {
        try (TestProject project = Customers.with(Layout.POSTGRESQL, READERS + Customers.RANKED)) {
            project.update("2024-02-01");
            project.execute("bv", "grant select on all tables in schema business_vault to public");
            project.append("v.hbv", SHOUT).update("2024-02-02", "v.hbv");

            assertThat(openToAll(project)).contains("customer", "shown", "counted", "stored");
        }
    }

    @Test
    void aSwapGivesNoOneMoreThanTheyHad() {
        try (TestProject project = Customers.with(Layout.POSTGRESQL, READERS + Customers.RANKED)) {
            project.update("2024-02-01");
            project.execute(
                    "bv",
                    "alter default privileges grant select on tables to public",
                    "alter view business_vault.shown set (security_invoker = true)");
            project.append("v.hbv", SHOUT).update("2024-02-02", "v.hbv");

            assertThat(openToAll(project)).doesNotContain("customer", "shown", "counted", "stored");
            assertThat(project.rows("bv", "select reloptions from pg_class where relname = 'shown'"))
                    .containsExactly("{security_invoker=true}");
        }
    }

    @Test
    void aTableWithPoliciesIsSwappedOnlyIfItGetsThemAgain() {
        try (TestProject project = Customers.with(Layout.POSTGRESQL, Customers.RANKED)) {
            String enable = "alter table business_vault.customer enable row level security";
            String attach = "create policy own_rows on business_vault.customer using (email = current_user)";
            project.update("2024-02-01");
            project.execute("bv", enable, attach).update("2024-02-02");

            assertThat(project.append("v.hbv", SHOUT).failure("2024-02-03", "v.hbv"))
                    .contains("customer must be made anew", "own_rows", "afterCreate");

            project.append("v.hbv", "    afterCreate: {postgresql: [%s, %s]}\n".formatted(enable, attach))
                    .update("2024-02-04", "v.hbv");
            assertThat(project.rows("bv", "select policyname from pg_policies")).containsExactly("own_rows");
            assertThat(project.rows("bv", "select shout from business_vault.customer"))
                    .isEmpty();
        }
    }

    @Test
    void aLaterClusterByIsAppliedOnceAndAFailedShapeIsSweptUp() {
        try (TestProject project = Customers.with(Layout.POSTGRESQL, Customers.RANKED)) {
            crm(project, "1,2024-01-01,a");
            project.update("2024-02-01");
            String failing = SHOUT.replace("upper", "no_such_function");
            project.append("v.hbv", failing).failure("2024-02-02", "v.hbv");
            project.edit("v.hbv", failing, "    clusterBy: [email]\n").update("2024-02-03", "v.hbv");

            assertThat(project.rows("bv", "select indexdef from pg_indexes where tablename = 'customer'"))
                    .anyMatch(index -> index.endsWith("(email)"));
            assertThat(project.rows("bv", "select tablename from pg_tables where schemaname = 'business_vault'"))
                    .doesNotContain("vw_new_customer");
            assertThat(project.workspace()
                            .preview(List.of("v.hbv"), TestProject.at("2024-02-04"), null)
                            .plan()
                            .steps())
                    .extracting(Step::phase)
                    .contains(Phase.LOAD)
                    .doesNotContain(Phase.DEFINE);
        }
    }

    @Test
    void rowsThatCouldNotBeMadeAgainAreNeverReplaced() {
        try (TestProject project = Customers.with(Customers.MAP)) {
            Customers.match(project, "A,B,2024-01-01");
            project.update("2024-02-01");
            project.execute("bv", "create table business_vault.customer as select 'precious' as note");

            project.edit("v.hbv", Customers.MAP, Customers.RANKED + "sqlTables:\n  idm: {sql: select 1 as n}\n");
            assertThat(project.failure("2024-02-02", "v.hbv")).contains("business_vault.customer is in the way");
            project.execute("bv", "alter table business_vault.customer rename to notes");
            assertThat(project.failure("2024-02-02", "v.hbv"))
                    .contains("idm holds the durable keys of an identity map");
            assertThat(project.rows(
                            "bv", "select note, count(*) from business_vault.idm, business_vault.notes group by note"))
                    .containsExactly("precious | 2");
        }
    }

    @Test
    void aTableThatWasDroppedOrAnInputThatLostRowsStartsOver() {
        try (TestProject project = Customers.with(Customers.RANKED)) {
            crm(project, "1,2024-01-01,a", "2,2024-01-01,b");
            project.update("2024-02-01");

            project.execute("bv", "drop table business_vault.customer").update("2024-02-02", "v.hbv");
            assertThat(history(project)).hasSize(2);

            project.execute("dv", "delete from raw_vault.sat_crm where email = 'b'")
                    .update("2024-02-03", "v.hbv");
            assertThat(history(project)).containsExactly("1 | a | 2024-01-01 | open | CRM");
        }
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.business.Customers#nearAndFar")
    void aVaultThatWasMadeAnewIsReadAnewThoughItsRunsHaveTheSameNumbers(Layout layout) {
        try (TestProject project = Customers.with(layout, Customers.RANKED)) {
            crm(project, "1,2024-01-01,typo");
            project.update("2024-02-01");
            project.execute("dv", "drop schema raw_vault cascade");
            assertThat(project.check("v.hbv")).extracting(Finding::code).contains("BV100");

            project.edit("crm.csv", "typo", "right").update("2024-02-01");
            assertThat(history(project)).containsExactly("1 | right | 2024-01-01 | open | CRM");
        }
    }

    @Test
    void anInputIsCountedOnceHoweverManyTablesReadIt() {
        String business = "scd2:\n  customer: {inputs: [sat_crm]}\n  twin: {inputs: [sat_crm]}\n";
        try (TestProject project = Customers.with(Layout.DUCKDB, business)) {
            assertThat(project.workspace()
                            .preview(List.of(), TestProject.at("2024-02-01"), null)
                            .plan()
                            .steps())
                    .flatExtracting(step -> step.action().sql())
                    .filteredOn(sql -> sql.contains("sat_crm i group by run_id"))
                    .hasSize(1);
        }
    }

    @Test
    void aMirrorTakesOnlyNewRowsAndFollowsItsTable() {
        String business = """
                sqlTables:
                  latest: {sql: "select * from {{ ref('sat_web_current') }}"}
                tests:
                  none_deleted: "select * from {{ ref('sat_status') }} where is_deleted"
                """;
        try (TestProject project = Customers.with(Layout.SPLIT, business)) {
            web(project, "1,2024-01-01,a", "2,2024-01-01,b");
            project.update("2024-02-01");
            web(project, "1,2024-01-02,c");

            List<RunEvent> events = new CopyOnWriteArrayList<>();
            project.workspace().update(List.of(), TestProject.at("2024-02-02"), events::add);
            assertThat(events)
                    .filteredOn(RunEvent.Done.class::isInstance)
                    .map(RunEvent.Done.class::cast)
                    .filteredOn(done -> done.step().title().equals("Copy sat_web from the vault"))
                    .map(RunEvent.Done::rows)
                    .containsExactly(new RowCounts(1, 0, 0));

            project.edit(
                            "v.hdv",
                            "sat_web: {parent: hub_c, source: web, attributes: [email]}",
                            "sat_shop: {formerly: sat_web, parent: hub_c, source: web, attributes: [{name: mail, from: email, formerly: email}]}")
                    .edit("v.hbv", "sat_web_current", "sat_shop_current")
                    .update("2024-02-03");
            assertThat(project.rows("bv", "select mail from business_vault.latest"))
                    .containsExactlyInAnyOrder("b", "c");
            assertThat(project.verify("v.hbv")).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    void theDdlThatNoDdlPrintsIsAllThatItNeeds(Layout layout) {
        try (TestProject project = Customers.with(layout, READERS + Customers.RANKED)) {
            crm(project, "1,2024-01-01,a");
            project.update("2024-02-01");
            project.append("v.hbv", SHOUT);
            UpdateOptions noDdl = TestProject.at("2024-02-02").withNoDdl(true);

            project.runScript("bv", project.failure(noDdl, "v.hbv"));
            project.update(noDdl, "v.hbv");
            assertThat(project.rows("bv", "select shout from business_vault.stored"))
                    .containsExactly("A");
        }
    }

    /** Each statement is committed by itself here, which is worse than on any engine. */
    @Test
    void theNextRunMendsASwapThatWasCutOffAtAnyStatement() {
        try (TestProject project = Customers.with(
                Layout.DUCKDB, "scd2:\n  customer:\n    inputs: [sat_crm]\n    businessKeys: false\n" + SHOUT)) {
            crm(project, "1,2024-01-01,a");
            project.update("2024-02-01");
            String column = "shout";
            for (int done = 0, all = 1; done < all; done++) {
                project.edit("v.hbv", column, column + "s");
                column += "s";
                List<Step> steps = project.workspace()
                        .preview(List.of("v.hbv"), TestProject.at("2024-02-02"), null)
                        .plan()
                        .steps();
                List<String> swap = steps.stream()
                        .filter(step -> step.title().startsWith("Swap in"))
                        .findFirst()
                        .orElseThrow()
                        .action()
                        .sql();
                List<String> statements = steps.stream()
                        .flatMap(step -> step.action().sql().stream())
                        .toList();
                all = swap.size();
                try (Databases databases = project.writing()) {
                    statements
                            .subList(0, statements.indexOf(swap.get(done)))
                            .forEach(databases.of(Name.of("bv"))::execute);
                }

                project.update("2024-02-02", "v.hbv");
                assertThat(project.rows("bv", "select " + column + " from business_vault.customer"))
                        .as("cut off before %s", swap.get(done))
                        .containsExactly("A");
            }
        }
    }

    private static List<String> openToAll(TestProject project) {
        return project.rows(
                "bv",
                "select table_name from information_schema.table_privileges where table_schema = 'business_vault' and grantee = 'PUBLIC'");
    }
}
