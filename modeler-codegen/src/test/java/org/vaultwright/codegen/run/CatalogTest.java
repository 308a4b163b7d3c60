package org.vaultwright.codegen.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.vaultwright.codegen.TestProject.at;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.browse.ListedTable;

class CatalogTest {
    private static final String BUSINESS = """
            format: 1
            vault: v.hdv
            connection: bv
            scd2:
              customer:
                description: Who's who
                inputs: [sat_customer]
                calculations: {twice: {type: integer, sql: score * 2, description: 'Double \\ it'}}
            sqlTables:
              top: {description: The best, sql: "select name, max(score) as best, max(valid_from) as since from {{ ref('customer') }} group by name"}
            """;

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#pairings")
    void listsEveryColumnAndCommentsOnWhatIsDescribed(Layout layout) {
        try (TestProject project = RunTest.project(layout).write("v.hbv", BUSINESS)) {
            assertThat(project.failure("2024-01-01", "v.hbv")).contains("CO021", "Update v.hdv first");
            project.update("2024-01-01", "v.hdv");
            project.update(at("2024-01-01").withPublish(true), "v.hbv");
            project.update(at("2024-01-02").withPublish(true).withTable(Name.of("customer")), "v.hbv");

            assertThat(
                            project.rows(
                                    "bv",
                                    "select table_name, table_description, column_name, data_type, description, comes_from from business_vault.vw_catalog"))
                    .hasSize(11)
                    .contains(
                            "customer | Who's who | name | text | NULL | sat_customer.name",
                            "top | The best | best | integer | NULL | customer.*",
                            "top | The best | since | timestamp | NULL | customer.*");
            assertThat(project.rows("bv", columnComment(project.dialect("bv").engine())))
                    .containsExactly("Double \\ it");
            assertThat(project.workspace().tables(Name.of("dv")))
                    .map(ListedTable::sql)
                    .doesNotContain("raw_vault.vw_catalog");

            project.append("crm.csv", "3,Cy,9\n").edit("crm.csv", "Ana,5", "Ana,6");
            assertThat(RunTest.changes(project)).contains("customer 2 +3 -1", "top 2 +2 -1");
        }
    }

    private static String columnComment(Name engine) {
        return switch (engine.text()) {
            case "postgresql" ->
                "select description from pg_description where objoid = 'business_vault.customer'::regclass and objsubid > 0";
            case "duckdb" ->
                "select comment from duckdb_columns() where table_name = 'customer' and comment is not null";
            default ->
                "select comment from information_schema.columns where table_name = 'CUSTOMER' and comment is not null";
        };
    }
}
