package org.vaultwright.codegen.dimensional;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.codegen.plan.LoadMetadata;

class StarTest {
    private static final String VAULT = """
            format: 1
            connection: dv
            sources:
              people: {file: people.csv, loadDate: at, deleted: "op = 'D'"}
              cards: {file: cards.csv, loadDate: at}
              twins: {file: twins.csv, loadDate: at}
              sales: {file: sales.csv, loadDate: at, deleted: "op = 'D'", columns: {sold: date, amount: integer}}
            hubs:
              hub_person: {businessKeys: [person]}
              hub_sale: {businessKeys: [sale]}
            links:
              lnk_buyer: {ends: {sale_hk: hub_sale, person_hk: hub_person}, feeds: [{source: sales}]}
              sal_twin:
                ends: {master_hk: hub_person, twin_hk: hub_person}
                feeds: [{source: twins, keys: {master_hk: [master], twin_hk: [twin]}}]
            satellites:
              sat_person: {parent: hub_person, source: people, attributes: [city, mood]}
              sat_gone: {parent: hub_person, source: people, kind: status}
              sat_card: {parent: hub_person, source: cards, attributes: [tier]}
              sat_sale: {parent: hub_sale, source: sales, attributes: [sold, amount]}
              sat_buyer: {parent: lnk_buyer, source: sales, kind: effectivity}
            """;

    private static final String BUSINESS = """
            format: 1
            vault: v.hdv
            connection: bv
            identityMaps:
              idm: {hub: hub_person, link: sal_twin, master: master_hk, duplicate: twin_hk, since: load-date}
            scd2:
              person: {inputs: {sat_person: {deletedBy: sat_gone}}, validTo: ends, openEnd: null}
              merged: {inputs: [sat_person], identityMap: idm}
            """;

    private static TestProject shop(TestProject project, String marts) {
        return project.write("v.hdv", VAULT)
                .write("v.hbv", BUSINESS)
                .write("v.hdm", "format: 1\nbusinessVault: v.hbv\n" + marts)
                .write("people.csv", """
                        person,at,op,city,mood
                        B,2024-01-01,U,Oslo,calm
                        B,2024-01-05,U,Oslo,glad
                        B,2024-01-10,U,Rome,glad
                        B,2024-01-15,D,,
                        B,2024-01-20,U,Rome,glad
                        A,2024-01-02,U,Bern,calm
                        """)
                .write("cards.csv", "person,at,tier\nB,2023-12-01,tin\nB,2024-01-07,gold\n")
                .write("twins.csv", "master,twin,at\nB,A,2024-01-12\n")
                .write("sales.csv", """
                        sale,person,at,op,sold,amount
                        early,B,2024-01-25,U,2023-06-01,1
                        edge,B,2024-01-25,U,2024-01-10,2
                        gap,B,2024-01-25,U,2024-01-16,3
                        undated,B,2024-01-25,U,,4
                        before,A,2024-01-25,U,2024-01-03,5
                        after,A,2024-01-25,U,2024-01-13,6
                        nobody,,2024-01-25,U,2024-01-13,7
                        """);
    }

    private static String factOver(String dimension) {
        return """
                dimensions:
                  dim_person: %s
                facts:
                  fact_sale:
                    grain: hub_sale
                    measures: [hub_sale.sale, sat_sale.sold]
                    keepDeleted: true
                    dimensions:
                      then_key: {dimension: dim_person, via: lnk_buyer, at: sold}
                      now_key: {dimension: dim_person, via: lnk_buyer}
                """.formatted(dimension);
    }

    @Test
    void someonesViewStaysOnADimensionThatKeepsItsColumns() {
        try (TestProject project = shop(
                TestProject.in(Layout.POSTGRESQL), factOver("{hub: hub_person, type: 1, attributes: [person.city]}"))) {
            project.update("2024-02-01");
            project.execute("bv", "create view public.theirs as select person, city from marts.dim_person");
            project.edit("v.hdm", "[person.city]", "[{name: city, from: person.mood}]")
                    .update("2024-02-02");

            assertThat(project.rows("bv", "select city from public.theirs where person = 'B'"))
                    .containsExactly("glad");
        }
    }

    private static List<String> pointedAt(TestProject project, String key) {
        return project.rows(
                "bv",
                "select f.sale, d.person, d.city from marts.fact_sale f join marts.dim_person d on d.person_key = f."
                        + key);
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#pairings")
    void aFactFindsTheVersionInForceAndTheUnknownMemberInAGap(Layout layout) {
        try (TestProject project =
                shop(TestProject.in(layout), factOver("{hub: hub_person, type: 2, attributes: [person.city]}"))) {
            project.update("2024-02-01");

            assertThat(
                            project.rows(
                                    "bv",
                                    "select person, version, city, valid_from, valid_to, is_current from marts.dim_person where person = 'B'"))
                    .containsExactlyInAnyOrder(
                            "B | 1 | Oslo | 2024-01-01 | 2024-01-10 | false",
                            "B | 2 | Rome | 2024-01-10 | 2024-01-15 | false",
                            "B | 3 | Rome | 2024-01-20 | 9999-12-31 23:59:59 | true");
            assertThat(pointedAt(project, "then_key"))
                    .containsExactlyInAnyOrder(
                            "early | B | Oslo",
                            "edge | B | Rome",
                            "gap | NULL | NULL",
                            "undated | NULL | NULL",
                            "before | A | Bern",
                            "after | A | Bern",
                            "nobody | NULL | NULL");
            assertThat(pointedAt(project, "now_key")).contains("early | B | Rome", "undated | B | Rome");
            assertThat(project.verify()).isEmpty();
        }
    }

    @Test
    void aTypeTwoHashKeyIsTheRecipeOverTheHubKeyAndTheStart() {
        try (TestProject project =
                shop(TestProject.create(), factOver("{hub: hub_person, type: 2, attributes: [sat_person.city]}"))) {
            project.update("2024-02-01");

            String hubKey = LoadMetadata.fingerprint("A").toUpperCase(Locale.ROOT);
            assertThat(project.rows(
                            "bv", "select person_key from marts.dim_person where person = 'A' or person is null"))
                    .containsExactlyInAnyOrder(
                            LoadMetadata.fingerprint(hubKey + "||2024-01-02 00:00:00.000000"), "0".repeat(64));
        }
    }

    @Test
    void aCurrentAttributeShowsOnEveryVersionAndOpensNone() {
        String dimension =
                "{hub: hub_person, type: 2, attributes: [sat_person.city, {from: sat_card.tier, current: true}], calculations: {label: \"city || '/' || tier\"}}";
        try (TestProject project = shop(TestProject.create(), factOver(dimension))) {
            project.update("2024-02-01");

            assertThat(project.rows("bv", "select valid_from, label from marts.dim_person where person = 'B'"))
                    .containsExactlyInAnyOrder("2024-01-01 | Oslo/gold", "2024-01-10 | Rome/gold");
        }
    }

    @Test
    void aRawKeyIsResolvedThroughTheIdentityMapFromTheTimeOfItsMerge() {
        try (TestProject project =
                shop(TestProject.create(), factOver("{hub: hub_person, type: 2, attributes: [merged.city]}"))) {
            project.update("2024-02-01");
            assertThat(pointedAt(project, "then_key")).contains("before | A | Bern", "after | B | Rome");
            assertThat(pointedAt(project, "now_key")).contains("before | B | Rome");

            project.edit("v.hdm", "type: 2", "type: 1").update("2024-02-02");
            assertThat(project.rows("bv", "select person, city from marts.dim_person"))
                    .containsExactlyInAnyOrder("B | Rome", "NULL | NULL");
            assertThat(pointedAt(project, "now_key")).contains("before | B | Rome");
        }
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#pairings")
    void sequenceKeysHaveNoGapsAndOutliveARebuildARenameAndAChangeToTables(Layout layout) {
        try (TestProject project = shop(
                TestProject.in(layout),
                "surrogateKeys: sequence\n" + factOver("{hub: hub_person, attributes: [sat_person.city]}"))) {
            project.update("2024-02-01");
            project.append(
                            "people.csv",
                            "D,2024-02-02,U,Riga,calm\nC,2024-02-02,U,Riga,calm\nZ,2020-01-01,U,Riga,calm\n")
                    .update("2024-02-03");
            project.edit("v.hdm", "dim_person", "dim_buyer")
                    .edit("v.hdm", "{hub: hub_person,", "{hub: hub_person, formerly: dim_person, key: person_key,")
                    .append("v.hdm", "materialize: table\n")
                    .update(TestProject.at("2024-02-04").withRebuild(true));

            assertThat(project.rows("bv", "select person_key, person from marts.dim_buyer"))
                    .containsExactlyInAnyOrder("-1 | NULL", "1 | B", "2 | A", "3 | Z", "4 | C", "5 | D");
            assertThat(project.rows("bv", "select sale, now_key from marts.fact_sale"))
                    .contains("after | 2", "nobody | -1");
        }
    }

    @Test
    void aLinksFactLeavesOutEndedRelationshipsAndViaTakesTheLatestActiveOne() {
        String marts = factOver("{hub: hub_person, unknownMember: false, attributes: [sat_person.city]}")
                + "  fact_buyer: {grain: lnk_buyer, dimensions: {person_key: dim_person}}\n";
        try (TestProject project = shop(TestProject.create(), marts)) {
            project.append("sales.csv", "edge,A,2024-01-26,U,2024-01-10,2\ngap,B,2024-01-26,D,,\n")
                    .update("2024-02-01");

            assertThat(project.rows("bv", "select count(*), count(person_key) from marts.fact_buyer"))
                    .containsExactly("7 | 6");
            assertThat(pointedAt(project, "now_key"))
                    .contains("edge | A | Bern")
                    .noneMatch(row -> row.startsWith("gap"));
        }
    }

    @Test
    void viewsFollowAChangeOfTheTablesBelowThem() {
        try (TestProject project =
                shop(TestProject.create(), factOver("{hub: hub_person, type: 2, attributes: [person.city]}"))) {
            project.update("2024-02-01");
            project.edit("v.hbv", "validTo: ends", "calculations: {loud: upper(city)}")
                    .edit("v.hdm", "person.city", "{name: city, from: person.loud}")
                    .update("2024-02-02");

            assertThat(pointedAt(project, "then_key")).contains("early | B | OSLO");
        }
    }

    @Test
    void verifyFindsRepeatedKeysOverlapsAndOrphans() {
        try (TestProject project = shop(
                TestProject.create(),
                "materialize: table\n" + factOver("{hub: hub_person, type: 2, attributes: [person.city]}"))) {
            project.update("2024-02-01");
            project.execute(
                    "bv",
                    "insert into marts.dim_person select * from marts.dim_person where person = 'B'",
                    "delete from marts.dim_person where person = 'A'",
                    "delete from marts.fact_sale where sale = 'nobody'");

            assertThat(project.verify())
                    .contains(
                            "dim_person has keys that are repeated",
                            "versions that overlap",
                            "fact_sale doesn't have one row for each key of hub_sale",
                            "rows_due: 1, rows_found: 0",
                            "fact_sale.then_key names rows that dim_person lacks");
        }
    }

    @Test
    void aBlankKeyThatAPresetKeepsIsNotTheUnknownMember() {
        try (TestProject project = TestProject.create()) {
            project.write("v.hdv", """
                    format: 1
                    connection: dv
                    hashing: {preset: datavault4dbt}
                    sources:
                      crm: {file: crm.csv}
                    hubs:
                      hub_c: {businessKeys: [id]}
                    satellites:
                      sat_c: {parent: hub_c, source: crm, attributes: [email]}
                    """)
                    .write("v.hdm", """
                    format: 1
                    vault: v.hdv
                    dimensions:
                      dim_c: {hub: hub_c, type: 2, attributes: [sat_c.email]}
                    facts:
                      fact_c: {grain: hub_c, dimensions: {c_key: dim_c}}
                    """)
                    .write("crm.csv", "id,email\n1,a\n\" \",b\n")
                    .update("2024-01-01");

            assertThat(project.rows("select email from marts.fact_c join marts.dim_c using (c_key) order by 1"))
                    .containsExactly("a", "b");
        }
    }
}
