package org.vaultwright.codegen.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.vaultwright.codegen.SqlPlanner;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.codegen.export.lineage.ColumnLineage;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.check.ModelChecks;
import org.vaultwright.core.edit.Renames;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.resolver.ProjectResolver;
import org.vaultwright.core.run.update.RunReport;
import org.vaultwright.core.run.update.TableChange;

/** Models that use each other, and sources that an environment finds elsewhere. */
class UsesTest {
    private static final String CORE = """
            format: 1
            connection: dv
            sources:
              s: {file: crm.csv}
            hubs:
              hub_c: {businessKeys: [id]}
            links:
              same: {ends: {m_hk: hub_c, d_hk: hub_c}, feeds: [{source: s, keys: {m_hk: [id], d_hk: [twin]}}]}
            satellites:
              sat_crm: {parent: hub_c, source: s, attributes: [email]}
            """;
    private static final String SHOP = """
            format: 1
            connection: dv
            uses: [core.hdv]
            sources:
              s: {file: "shop_*.csv", loadDate: {fileName: yyyyMMdd}}
            hubs:
              hub_o: {businessKeys: [order_no]}
            links:
              lnk_o: {ends: {order_hk: hub_o, c_hk: hub_c}, feeds: [s]}
            satellites:
              sat_shop: {parent: hub_c, source: s, attributes: [email]}
              sat_same: {parent: same, source: s, keys: {m_hk: [id], d_hk: [twin]}, attributes: [email]}
            """;
    private static final String CUSTOMERS = """
            format: 1
            vault: a_shop.hdv
            connection: bv
            identityMaps:
              idm: {hub: hub_c, link: same, master: m_hk, duplicate: d_hk}
            scd2:
              customer: {inputs: [sat_shop]}
            """;

    private final TestProject project = TestProject.create()
            .write("core.hdv", CORE)
            .write("a_shop.hdv", SHOP)
            .write("crm.csv", "id,twin,email\n1,1b,a@crm\n")
            .write("shop_20240101.csv", "id,twin,order_no,email\n2,2b,o1,b@shop\n");

    @AfterEach
    void close() {
        project.close();
    }

    @Test
    void aVaultAddsItsKeysToTheHubsAndLinksThatItUses() {
        RunReport report = project.update("2024-01-01");
        assertThat(report.tables())
                .filteredOn(table -> table.table().key().equals(Name.of("hub_c")))
                .extracting(table -> table.rows().added())
                .containsExactly(4L);
        project.write("shop_20240102.csv", "id,twin,order_no,email\n3,1b,o2,c@shop\n");
        assertThat(project.workspace().previewRows(List.of("a_shop.hdv"), TestProject.at("2024-01-02")))
                .extracting(TableChange::gained)
                .containsOnly(1L);
        project.update("2024-01-02", "a_shop.hdv");
        project.update("2024-01-03");

        assertThat(project.rows("select id from raw_vault.hub_c where run_id > 0"))
                .containsExactlyInAnyOrder("1", "1b", "2", "2b", "3");
        assertThat(project.rows("select count(*) from raw_vault.same where run_id > 0"))
                .containsExactly("3");
        assertThat(project.verify()).isEmpty();
    }

    @Test
    void theOwnerMakesTheTableFirst() {
        assertThat(project.failure("2024-01-01", "a_shop.hdv")).contains("Update core.hdv first");
    }

    @Test
    void keysThatOnlyAnotherModelBroughtFreezeTheHub() {
        project.write("core.hdv", "format: 1\nconnection: dv\nhubs:\n  hub_c: {businessKeys: [id]}\n")
                .edit("a_shop.hdv", "  sat_same", "  # sat_same");
        assertThat(project.check()).isEmpty();
        project.update("2024-01-01");

        project.edit("a_shop.hdv", "loadDate:", "columns: {id: timestamp}, loadDate:");
        assertThat(project.check()).extracting(Finding::code).contains("DV104");
        project.edit("a_shop.hdv", "columns: {id: timestamp}, ", "")
                .edit("core.hdv", "[id]", "[id], caseSensitive: true");
        assertThat(project.failure("2024-01-02")).contains("DV100");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a_shop.hdv | schema: other | MO007",
                "a_shop.hdv | hashing: {algorithm: md5} | MO007",
                "a_shop.hdv | columns: {loadDate: ldts} | MO007",
                "core.hdv | uses: [a_shop.hdv] | MO006",
                "core.hdv | uses: [core.hdv] | MO006",
                "core.hdv | uses: [none.hdv] | MO002"
            })
    void modelsThatDoNotFitAreRefused(String file, String setting, String code) {
        project.append(file, setting + "\n");
        assertThat(project.check())
                .filteredOn(Finding::isError)
                .extracting(Finding::code)
                .containsOnly(code);
    }

    @Test
    void aBusinessVaultUsesAnotherOnesMapsAndTables() {
        project.write("customers.hbv", CUSTOMERS).write("a_mail.hbv", """
                format: 1
                vault: [core.hdv, a_shop.hdv]
                connection: bv
                schema: mail
                uses: [customers.hbv]
                scd2:
                  customer: {inputs: [core.sat_crm], identityMap: idm, mappings: [{target: email, from: core.sat_crm.email}]}
                pits:
                  pit: {parent: hub_c, satellites: [sat_crm, sat_shop]}
                sqlTables:
                  everyone:
                    sql: select email from {{ ref('customer') }} union all select email from {{ ref('customers.customer') }}
                """);
        project.update("2024-01-02");
        project.update("2024-01-03");

        assertThat(project.rows("bv", "select email from mail.everyone")).containsExactlyInAnyOrder("a@crm", "b@shop");
        assertThat(project.verify()).isEmpty();
        assertThat(project.workspace()
                        .explainer()
                        .explain(new CardId(Path.of("a_mail.hbv"), Name.of("customer")), List.of("1b"))
                        .versions())
                .hasSize(1);

        project.write("third.hbv", """
                format: 1
                vault: core.hdv
                connection: bv
                uses: [a_mail.hbv]
                sqlTables:
                  which: {sql: "select * from {{ ref('customer') }}"}
                """);
        assertThat(project.failure("2024-01-04")).contains("MO008", "a_mail.customer or customers.customer");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hash", "sequence"})
    void martsShareADimensionAndItsKeys(String keys) {
        project.write("shared.hdm", """
                format: 1
                vault: core.hdv
                surrogateKeys: %s
                dimensions:
                  dim_c: {hub: hub_c, type: 2, attributes: [sat_crm.email]}
                """.formatted(keys))
                .write("shop_20240101.csv", "id,twin,order_no,email\n1,2b,o1,b@shop\n")
                .write("a_sales.hdm", """
                format: 1
                vault: a_shop.hdv
                schema: sales
                uses: [shared.hdm]
                facts:
                  fact_o: {grain: lnk_o, dimensions: {c_key: dim_c}}
                """);
        project.update("2024-01-01");

        assertThat(project.rows("select email from sales.fact_o join marts.dim_c using (c_key)"))
                .containsExactly("a@crm");
        assertThat(project.verify()).isEmpty();
    }

    @Test
    void renamesAndLineageCrossModels() {
        project.write("customers.hbv", CUSTOMERS.replace("[sat_shop]", "[core.sat_crm]"));
        Project saved = ProjectFiles.read(project.root()).project();
        Path core = Path.of("core.hdv");
        Project edited = Renames.card(saved, saved, core, Name.of("hub_c"), Name.of("hub_customer"));
        edited = Renames.card(edited, saved, core, Name.of("sat_crm"), Name.of("sat_contact"));
        edited = Renames.column(edited, core, Name.of("hub_customer"), Name.of("id"), Name.of("customer_no"));
        edited = Renames.sourceColumn(edited, Path.of("a_shop.hdv"), Name.of("s"), Name.of("id"), Name.of("buyer"));
        edited = Renames.file(edited, core, Path.of("shared/base.hdv"));
        ResolvedProject resolved = ProjectResolver.resolve(edited, RunContext.at(project.root()));

        assertThat(ModelChecks.of(resolved)).noneMatch(Finding::isError);
        Column.Origin key = new Column.Origin(
                new CardId(Path.of("shared/base.hdv"), Name.of("hub_customer")), Name.of("customer_no"));
        assertThat(new ColumnLineage(resolved, resolved.models()).of(key).inputs())
                .extracting(origin -> origin.card().file().getFileName() + " " + origin.column())
                .containsExactlyInAnyOrder("base.hdv id", "base.hdv twin", "a_shop.hdv buyer", "a_shop.hdv twin");
    }

    @Test
    void anEnvironmentFindsASourceElsewhere() {
        String connections = project.read("vaultwright.yaml").replaceFirst("(?s).*?(?=connections:)", "");
        project.write("fixtures/crm.csv", "id,twin,email\n9,9b,x@test\n")
                .append(
                        "vaultwright.yaml",
                        "environments:\n  ci:\n    sources: {core.s: {file: fixtures/crm.csv}}\n"
                                + connections.indent(4));
        Supplier<Workspace> inCi = () -> new Workspace(
                ProjectFiles.read(project.root()), RunContext.at(project.root()).in(Name.of("ci")), new SqlPlanner());
        assertThat(inCi.get()
                        .update(List.of(), TestProject.at("2024-01-01"), event -> {})
                        .succeeded())
                .isTrue();
        assertThat(
                        project.rows(
                                "select email from raw_vault.sat_crm_current union all select email from raw_vault.sat_shop_current"))
                .containsExactlyInAnyOrder("x@test", "b@shop");

        project.edit("vaultwright.yaml", "core.s:", "core.t:");
        assertThat(inCi.get().check(List.of(), true).findings())
                .extracting(Finding::code)
                .containsExactly("MO002");
    }
}
