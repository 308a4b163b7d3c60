package org.vaultwright.codegen.business;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.run.update.RowCounts;

class ExternalVaultTest {
    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.business.Customers#nearAndFar")
    void anotherToolsVaultIsComparedAndHasTwoGhosts(Layout layout) {
        try (TestProject project = TestProject.in(layout)) {
            project.write("v.hdv", """
                    format: 1
                    connection: dv
                    schema: theirs
                    external: true
                    hashing: {algorithm: md5}
                    columns: {loadDate: ldts}
                    hubs:
                      hub_c: {businessKeys: [id]}
                    satellites:
                      sat_c: {parent: hub_c, attributes: [email]}
                    """)
                    .write("v.hbv", """
                    format: 1
                    vault: v.hdv
                    connection: bv
                    scd2:
                      customer: {inputs: [sat_c]}
                    sqlTables:
                      everything: {sql: "select count(unmodelled) as n from {{ ref('sat_c') }}"}
                    """)
                    .execute(
                            "dv",
                            "create schema theirs",
                            "create table theirs.hub_c (c_hk varchar(32), id integer, ldts timestamp, record_source varchar(9))",
                            "create table theirs.sat_c (c_hk varchar(32), ldts timestamp, record_source varchar(9), email varchar(9), unmodelled integer)",
                            "insert into theirs.hub_c values ('k1', 1, '2024-01-01', 'x'), ('k2', 2, '2024-01-01', 'x'), ('k3', 3, '2024-01-01', 'x')",
                            """
                    insert into theirs.sat_c values
                      (repeat('0', 32), '0001-01-01', 'x', 'unknown', 1), (repeat('F', 32), '0001-01-01', 'x', 'error', 1),
                      ('k1', '2024-01-01', 'x', 'a', 1), ('k2', '2024-01-01', 'x', 'b', 1), ('k3', '2024-01-01', 'x', 'c', 1)""");
            project.update("2024-02-01");
            project.execute(
                    "dv",
                    "update theirs.sat_c set email = 'A' where c_hk = 'k1'",
                    "delete from theirs.sat_c where c_hk = 'k2'");

            assertThat(Customers.written(project.update("2024-02-02"), "customer"))
                    .isEqualTo(new RowCounts(1, 0, 2));
            assertThat(Customers.history(project))
                    .containsExactly("1 | A | 2024-01-01 | open | sat_c", "3 | c | 2024-01-01 | open | sat_c");
            assertThat(project.rows("bv", "select n from business_vault.everything"))
                    .containsExactly("4");
        }
    }
}
