package org.vaultwright.codegen.run;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.vaultwright.codegen.TestProject;

/** An update changes only what an update of that model made. */
class OwnershipTest {
    private static final String VAULT = """
            format: 1
            connection: dv
            sources: {s: {file: s.csv, orderBy: n, columns: {n: integer}, badRows: reject}}
            hubs: {hub_c: {businessKeys: [id]}}
            satellites: {sat_c: {parent: hub_c, source: s, attributes: [name]}}
            """;

    private static final String BUSINESS =
            "format: 1\nvault: v.hdv\nconnection: bv\nscd2: {customer: {inputs: [sat_c]}}\nsqlTables: {one: {sql: select 1 as n}}\n";

    private final TestProject project = TestProject.create()
            .write("v.hdv", VAULT)
            .write("v.hbv", BUSINESS)
            .write("s.csv", "id,n,name,city\n1,1,Ana,Oslo\n");

    @AfterEach
    void close() {
        project.close();
    }

    @ParameterizedTest
    @CsvSource({
        "table, raw_vault.hub_c", "view, raw_vault.hub_c", "view, raw_vault.sat_c_current",
                "table, raw_vault.sat_c_history", "table, raw_vault.vw_read_sat_c",
        "view, raw_vault.vw_runs", "table, raw_vault.vw_facts", "table, raw_vault.vw_rejects",
                "table, business_vault.customer", "view, business_vault.one"
    })
    void whatIsInTheWayStopsTheRunByNameEvenIfItIsEmpty(String kind, String name) {
        String connection = name.startsWith("raw") ? "dv" : "bv";
        project.execute(
                connection,
                "create schema " + name.split("\\.", -1)[0],
                "create %s %s as select 1 as theirs where false".formatted(kind, name));

        assertThat(project.failure("2024-01-01")).contains("The %s %s is in the way".formatted(kind, name));
        assertThat(project.failure(TestProject.at("2024-01-01").withAdopt(true)))
                .contains(name);
        assertThat(project.rows(connection, "select count(theirs) from " + name))
                .containsExactly("0");
    }

    @Test
    void whatOnlyHasANameLikeOursIsLeftAlone() {
        project.update("2024-01-01");
        project.execute(
                "bv",
                "create table business_vault.vw_stg_budget as select 1 as n",
                "create table business_vault.vw_new_customer as select 2 as n");
        project.update("2024-01-02");
        project.edit("v.hdv", "[name]", "[name, city]");

        assertThat(project.failure("2024-01-03")).contains("business_vault.vw_new_customer is in the way");
        assertThat(
                        project.rows(
                                "bv",
                                "select n from business_vault.vw_stg_budget union all select n from business_vault.vw_new_customer"))
                .containsExactlyInAnyOrder("1", "2");
    }

    @Test
    void aLaterLayersObstacleDoesNotKeepTheDeliveryOut() {
        project.execute("bv", "create schema business_vault", "create view business_vault.one as select 7 as theirs");

        assertThat(project.failure("2024-01-01")).contains("business_vault.one");
        assertThat(project.rows("select name from raw_vault.sat_c_current")).containsExactly("Ana");
    }

    @Test
    void aNameWhoseTableHasGoneIsGivenUp() {
        project.update("2024-01-01");
        project.edit("v.hbv", "{one:", "{two:")
                .execute("bv", "drop view business_vault.one")
                .update("2024-01-02");
        project.edit("v.hbv", "{two:", "{one:").execute("bv", "create view business_vault.one as select 7 as theirs");

        assertThat(project.failure("2024-01-03")).contains("business_vault.one is in the way");
    }

    @Test
    void aRenamedProjectOrModelAdoptsItsTablesAndTheirRunTimes() {
        project.update("2024-01-05");
        project.edit("vaultwright.yaml", "name: test", "name: shop");
        assertThat(project.failure("2024-01-06")).contains("belongs to v.hdv of the project test", "--adopt");

        project.write("moved.hdv", VAULT)
                .delete("v.hdv")
                .edit("v.hbv", "v.hdv", "moved.hdv")
                .write("s.csv", "id,n,name\n1,2,Anna\n");
        assertThat(project.failure(TestProject.at("2024-01-04").withAdopt(true), "moved.hdv"))
                .contains("earlier than the last run");
        project.update(TestProject.at("2024-01-06").withAdopt(true));
        project.update("2024-01-07");

        assertThat(project.rows("bv", "select name, valid_from from business_vault.customer"))
                .containsExactlyInAnyOrder("Ana | 2024-01-05", "Anna | 2024-01-06");
    }

    @Test
    void tablesFromBeforeOwnersWereNotedBelongToTheFirstModelThatHasTheirCards() {
        project.update("2024-01-01");
        project.execute("dv", "delete from raw_vault.vw_facts where fact = 'owner'")
                .execute("bv", "delete from business_vault.vw_facts where fact = 'owner'");
        project.write("moved.hdv", VAULT.replace("[name]", "[name, city]"))
                .delete("v.hdv")
                .edit("v.hbv", "v.hdv", "moved.hdv")
                .update("2024-01-02");

        project.edit("vaultwright.yaml", "name: test", "name: second");
        assertThat(project.failure("2024-01-03")).contains("belongs to moved.hdv of the project test");
    }
}
