package org.vaultwright.codegen.vault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.imports.ImportResult;
import org.vaultwright.core.imports.database.DatabaseImport;
import org.vaultwright.core.imports.database.DatabaseImport.Request;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.Cancellation;

/** Vaults as other tools leave them, imported and then loaded further. */
class TakeOverTest {
    private static final String ZEROS = "repeat('0', 32)";
    private static final String EFFS = "repeat('f', 32)";

    private static ImportResult imported(TestProject project, boolean continued, @Nullable String into)
            throws IOException {
        ProjectFiles before = ProjectFiles.read(project.root());
        ImportResult imported = DatabaseImport.read(
                before,
                project.workspace().resolved().surroundings(),
                new Request(
                        Name.of("dv"), Name.of("theirs"), continued, into == null ? null : Name.of(into), null, null),
                new Cancellation());
        imported.files().save(before);
        return imported;
    }

    /** What a user does next: one source for all tables, and a Business Vault on top. */
    private static void connect(TestProject project, String file, String satellite) throws IOException {
        ProjectFiles before = ProjectFiles.read(project.root());
        VaultModel vault = (VaultModel) before.project().model(Path.of(file)).orElseThrow();
        Name source = Name.of("feed");
        before.with(before.project()
                        .withModel(
                                Path.of(file),
                                vault.withSources(List.of(Source.BLANK
                                                .withName(source)
                                                .withFile("feed.csv")
                                                .withDelivery(Source.Delivery.FULL)
                                                .withLoadDate(new Source.LoadDate(Name.of("day"), ""))))
                                        .withLinks(vault.links().stream()
                                                .map(link ->
                                                        link.withFeeds(List.of(new Link.Feed(source, List.of(), ""))))
                                                .toList())
                                        .withSatellites(vault.satellites().stream()
                                                .map(each -> each.withSource(source))
                                                .toList())))
                .save(before);
        story(project, file, satellite);
    }

    private static void story(TestProject project, String file, String satellite) {
        project.write(
                "story.hbv",
                "format: 1\nvault: %s\nconnection: bv\nscd2:\n  story: {inputs: [%s]}\n".formatted(file, satellite));
    }

    private static List<String> story(TestProject project) {
        return project.rows("bv", "select customer_id, city, valid_from from business_vault.story order by 1, 3");
    }

    /** The link lists its customer first, and hashes its shop first. */
    private static TestProject datavault4dbt(Layout layout) {
        return TestProject.in(layout)
                .execute(
                        "dv",
                        "create schema theirs",
                        "create table theirs.customer_h (hk_customer_h varchar(32), customer_id varchar(20), ldts timestamp, rsrc varchar(20))",
                        "create table theirs.shop_h (hk_shop_h varchar(32), shop varchar(20), ldts timestamp, rsrc varchar(20))",
                        "create table theirs.visit_l (hk_visit_l varchar(32), hk_customer_h varchar(32), hk_shop_h varchar(32), ldts timestamp, rsrc varchar(20))",
                        "create table theirs.customer_s (hk_customer_h varchar(32), hd_customer_s varchar(32), rsrc varchar(20), ldts timestamp, city varchar(20))",
                        "create table theirs.visit_es (hk_visit_l varchar(32), ldts timestamp, rsrc varchar(20), is_active boolean)",
                        "create table theirs.customer_pit (hk_customer_h varchar(32), sdts timestamp)",
                        """
                insert into theirs.customer_h values (%s, '(unknown)', '0001-01-01', 'SYSTEM'), (%s, '(error)', '8888-12-31', 'ERROR'),
                  (md5('"K1"'), 'k1', '2024-01-01', 'crm'), (md5('"K2"'), 'k2', '2024-01-01', 'crm')""".formatted(ZEROS, EFFS),
                        "insert into theirs.shop_h values (md5('\"S\"'), 's', '2024-01-01', 'crm')",
                        """
                insert into theirs.visit_l values (%1$s, %1$s, %1$s, '8888-12-31', 'ERROR'),
                  (md5('"S"||"K1"'), md5('"K1"'), md5('"S"'), '2024-01-01', 'crm'),
                  (md5('"S"||"K2"'), md5('"K2"'), md5('"S"'), '2024-01-01', 'crm')""".formatted(EFFS),
                        """
                insert into theirs.visit_es values (%s, '8888-12-31', 'ERROR', true),
                  (md5('"S"||"K1"'), '2024-01-01', 'crm', true), (md5('"S"||"K2"'), '2024-01-01', 'crm', true)""".formatted(EFFS),
                        """
                insert into theirs.customer_s values (%1$s, %1$s, 'SYSTEM', '0001-01-01', '(unknown)'), (%2$s, %2$s, 'ERROR', '8888-12-31', '(error)'),
                  (md5('"K1"'), md5('1'), 'crm', '2024-01-01', 'Graz'), (md5('"K1"'), md5('2'), 'crm', '2024-01-02', 'Linz'),
                  (md5('"K2"'), md5('3'), 'crm', '2024-01-01', 'Wels')""".formatted(ZEROS, EFFS));
    }

    private static TestProject automateDv(Layout layout) {
        TestProject project = TestProject.in(layout);
        String digest = project.dialect("dv").readsFiles() ? "unhex(md5('%s'))" : "decode(md5('%s'), 'hex')";
        UnaryOperator<String> key = digest::formatted;
        return project.execute(
                "dv",
                "create schema theirs",
                "create table theirs.hub_customer (customer_pk bytea, customer_id integer, load_datetime date, record_source text)",
                "create table theirs.hub_shop (shop_pk bytea, shop text, load_datetime date, record_source text)",
                "create table theirs.link_visit (visit_pk bytea, customer_pk bytea, place_fk bytea, load_datetime date, record_source text)",
                "create table theirs.sat_customer (customer_pk bytea, hashdiff bytea, city text, load_datetime date, record_source text)",
                "insert into theirs.hub_customer values (%s, 1, '2024-01-01', 'crm')".formatted(key.apply("1")),
                "insert into theirs.hub_shop values (%s, 's', '2024-01-01', 'crm')".formatted(key.apply("S")),
                "insert into theirs.link_visit values (%s, %s, %s, '2024-01-01', 'crm')"
                        .formatted(key.apply("1||S"), key.apply("1"), key.apply("S")),
                "insert into theirs.sat_customer values (%s, %s, 'Graz', '2024-01-01', 'crm')"
                        .formatted(key.apply("1"), key.apply("Graz")));
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    void aDatavault4dbtVaultIsContinuedInPlace(Layout layout) throws IOException {
        try (TestProject project = datavault4dbt(layout)) {
            assertThat(imported(project, true, null).report()).contains("customer_pit: Left out");
            connect(project, "theirs.hdv", "customer_s");
            project.write("feed.csv", """
                    customer_id,shop,city,day
                    k1,s,Graz,2024-01-01
                    k2,s,Wels,2024-01-01
                    k1,s,Linz,2024-02-01
                    k3,s,Enns,2024-02-01
                    """);

            assertThat(project.workspace().previewRows(List.of("theirs.hdv"), TestProject.at("2024-02-01")))
                    .extracting(change -> change.table().key() + " +" + change.gained() + " -" + change.lost())
                    .contains("customer_h +1 -0", "customer_s +1 -0");
            project.update("2024-02-01");
            project.append("feed.csv", "k1,s,Ybbs,2024-03-01\nk3,s,Enns,2024-03-01\n")
                    .update("2024-03-01");

            assertThat(story(project))
                    .containsExactly(
                            "k1 | Graz | 2024-01-01",
                            "k1 | Linz | 2024-01-02",
                            "k1 | Ybbs | 2024-03-01",
                            "k2 | Wels | 2024-01-01",
                            "k3 | Enns | 2024-02-01");
            assertThat(project.rows("""
                            select customer_id, is_active, e.ldts from theirs.visit_es_history e
                            join theirs.visit_l using (hk_visit_l) join theirs.customer_h using (hk_customer_h) order by 1, 3"""))
                    .containsExactly(
                            "k1 | true | 2024-01-01",
                            "k2 | true | 2024-01-01",
                            "k2 | false | 2024-02-01",
                            "k3 | true | 2024-02-01");
            assertThat(project.rows("select count(*) from theirs.visit_es where hk_visit_l = " + EFFS))
                    .containsExactly("1");
            assertThat(project.rows("select count(*) from theirs.customer_s_current"))
                    .containsExactly("3");
            assertThat(project.verify()).isEmpty();
        }
    }

    @Test
    void aLinkWhoseEndsAreInAnotherOrderIsRefused() throws IOException {
        try (TestProject project = datavault4dbt(Layout.DUCKDB)) {
            imported(project, true, null);
            connect(project, "theirs.hdv", "customer_s");
            project.edit(
                            "theirs.hdv",
                            "hk_shop_h: shop_h, hk_customer_h: customer_h",
                            "hk_customer_h: customer_h, hk_shop_h: shop_h")
                    .write("feed.csv", "customer_id,shop,city,day\nk1,s,Linz,2024-02-01\n");

            assertThat(project.failure("2024-02-01")).contains("visit_l holds keys that were hashed by another recipe");
        }
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    void anAutomateDvVaultIsContinuedInCopies(Layout layout) throws IOException {
        try (TestProject project = automateDv(layout)) {
            assertThatThrownBy(() -> imported(project, true, null))
                    .hasMessageContainingAll(
                            "hub_customer: its hash keys are bytes, not text; customer_id is stored as", "--into");

            imported(project, true, "ours");
            connect(project, "ours.hdv", "sat_customer");
            project.write("feed.csv", "customer_id,shop,city,day\n1,s,Graz,2024-02-01\n1,s,Linz,2024-02-02\n")
                    .update("2024-03-01");

            assertThat(story(project)).containsExactly("1 | Graz | 2024-01-01", "1 | Linz | 2024-02-02");
            assertThat(
                            project.rows(
                                    "select (select count(*) from ours.link_visit where run_id > 0), count(*) from theirs.sat_customer"))
                    .containsExactly("1 | 1");
            assertThat(project.verify()).isEmpty();
            project.delete("ours.hdv");
            assertThatThrownBy(() -> imported(project, true, "ours")).hasMessageContaining("ours holds tables already");
        }
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    void anAutomateDvVaultIsReadThroughViews(Layout layout) throws IOException {
        try (TestProject project = automateDv(layout)) {
            imported(project, false, "seen");
            story(project, "seen.hdv", "sat_customer");
            project.execute("dv", "update theirs.sat_customer set city = 'Linz'")
                    .update("2024-02-01");

            assertThat(story(project)).containsExactly("1 | Linz | 2024-01-01");
        }
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    void whatALoadWouldSpoilIsRefusedByName(Layout layout) {
        try (TestProject project = datavault4dbt(layout)) {
            project.execute(
                    "dv",
                    "create table theirs.shop_s (hk_shop_h text, ldts timestamp(0), rsrc text, size real, owner text not null, load_end_date timestamp, run_id text)",
                    "create view theirs.shop_s_current as select 1 as n");

            assertThatThrownBy(() -> imported(project, true, null))
                    .hasMessageContainingAll(
                            "shop_s: ldts ",
                            "size is stored as",
                            "owner refuses NULL",
                            "load_end_date ends",
                            "run_id of its own",
                            "replace shop_s_current")
                    .hasMessageNotContaining("customer_s");
        }
    }

    @Test
    void aVaultOfAnUnknownRecipeCanOnlyBeRead() throws IOException {
        try (TestProject project = TestProject.in(Layout.DUCKDB)) {
            project.execute(
                    "dv",
                    "create schema theirs",
                    "create table theirs.customers as select md5('salt' || n) as code, n as customer_id, date '2024-01-01' as ldts, 'x' as rsrc from range(2) t(n)",
                    "create table theirs.phones as select code, ldts, rsrc, n as phone, 'home' as sort from theirs.customers, range(2) t(n)",
                    "create table theirs.countries as select 'AT' as iso, 'Austria' as label, date '2024-01-01' as ldts, 'x' as rsrc");

            assertThatThrownBy(() -> imported(project, true, null))
                    .hasMessageContaining("customers: Left out: no known recipe");

            VaultModel vault = (VaultModel) imported(project, false, null)
                    .files()
                    .project()
                    .files()
                    .get(0)
                    .model();
            assertThat(vault.cards())
                    .extracting(card -> card.cardKind() + " " + card.name())
                    .containsExactly("HUB customers", "SATELLITE phones", "REFERENCE countries");
            assertThat(vault.satellites().get(0).kind()).isEqualTo(Satellite.Kind.MULTI_ACTIVE);
            assertThat(project.check()).noneMatch(Finding::isError);
        }
    }
}
