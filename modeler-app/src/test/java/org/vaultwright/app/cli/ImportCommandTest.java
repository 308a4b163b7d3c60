package org.vaultwright.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.vaultwright.app.HopZoo;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.imports.hop.HopImport;
import org.vaultwright.core.model.Diagram;
import org.vaultwright.core.model.Note;
import org.vaultwright.core.model.Pit;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;

class ImportCommandTest {
    @TempDir
    Path folder;

    private Outcome run(String... words) {
        return Outcome.of(folder, false, words);
    }

    private List<String> rows(String project, String sql) {
        return run("query", "--project", project, "--csv", sql)
                .out()
                .lines()
                .skip(1)
                .toList();
    }

    private void change(String file, String old, String replacement) throws IOException {
        Path path = folder.resolve(file);
        assertThat(Files.readString(path)).contains(old);
        Files.writeString(path, Files.readString(path).replace(old, replacement));
    }

    @BeforeEach
    void copyTheZoo() throws IOException {
        HopZoo.copyTo(folder.resolve("hop"));
    }

    @Test
    void aHopProjectLoadsAsItWasModelled() {
        assertThat(run("import", "hop", "hop").exit()).isZero();
        assertThat(run("update", "--project", "hop-vaultwright", "--now", "2024-03-20")
                        .exit())
                .isZero();

        assertThat(rows("hop-vaultwright", """
                        select animal_id, called, letters, cast(since as date), cast(until as date), rsrc
                        from business_vault.animal_story order by 1, 4"""))
                .containsExactly(
                        "A1,Bruno,5,2024-02-01,2024-03-05,CARD",
                        "A1,Bruno II,8,2024-03-05,9999-12-31,CHIP",
                        "A2,Cleo,4,2024-02-02,9999-12-31,CARD");
        assertThat(rows("hop-vaultwright", """
                        select pen_id, f_meal.meal_no, called, weight from marts.f_meal
                        join marts.d_animal on animal_key = eater_key
                        join raw_vault.lnk_meal using (meal_hk) join raw_vault.hub_pen using (pen_hk) order by 2""")).containsExactly("North#4,9,Bruno II,2.50", "North#4,10,Bruno II,1.25");
        assertThat(rows("hop-vaultwright", """
                        select heads, loud, label, (select count(*) from raw_vault.sat_diet_current),
                          (select count(*) from raw_vault.sts_card_current), (select count(*) from business_vault.br_meal)
                        from business_vault.head_count, business_vault.shouts, raw_vault.ref_food
                        where shouts.ldts = shouts.since""")).containsExactly("3,BRUNO II,Herring,2,2,2");
    }

    @Test
    void aStarKeepsItsDatesBandsFlagsAndPaths() throws IOException {
        run("import", "hop", "hop", "--out", "zoo");
        assertThat(run("update", "--project", "zoo", "--now", "2024-03-20").exit())
                .isZero();

        assertThat(rows("zoo", """
                        select served_key, full_date, day_of_year, day_of_month, label, size, by_hand, card_name
                        from marts.f_meal join marts.d_date on day_no = served_key join marts.d_food using (food_key) order by meal_no"""))
                .containsExactly(
                        "20240130,2024-01-30,30,30,Herring,keeper's choice,Y,Bruno",
                        "20240131,2024-01-31,31,31,,lunch,N,Bruno");
        assertThat(rows("zoo", """
                        select (select max(meal_no) from marts.f_meal), (select count(*) from marts.b_housed),
                          (select max(pen_id) from marts.f_card join marts.d_pen using (pen_key)),
                          (select string_agg(distinct called_now) from marts.d_animal where animal_id = 'A1')""")).containsExactly("10,2,North#4,Bruno II");

        change("hop/files/meals.csv", "A1,North,4,9,2.5,fish,2024-01-30 08:00:00,Y\n", "");
        run("update", "--project", "zoo", "--now", "2024-03-21");
        assertThat(rows("zoo", "select sum(weight) from marts.f_meal")).containsExactly("1.25");
    }

    @Test
    void whatIsLeftBehindIsListedAndNoPasswordComesAlong() throws IOException {
        Outcome outcome = run("import", "hop", "hop", "--out", "zoo");

        String report = Files.readString(folder.resolve("zoo").resolve(HopImport.REPORT));
        assertThat(List.of(outcome.out(), report))
                .allSatisfy(text -> assertThat(text)
                        .contains("Animal: Not carried over: mood.", "sortRowsSize", "manualUrl", "EDW_PASSWORD")
                        .contains(
                                "birds: Left out",
                                "- looped: Left out",
                                "after_looped: Left out",
                                "f_daily: Left out",
                                "moon is left out",
                                "lnk_meal.meal_no: This key was a number and is now text",
                                "the status satellite sts_meal",
                                "stripes is left out")
                        .doesNotContain("swordfish"));
        assertThat(Files.readString(folder.resolve("zoo/vaultwright.yaml")))
                .contains("${DB_HOST:-localhost}", "${EDW_PASSWORD}")
                .doesNotContain("swordfish");
    }

    @Test
    void aPasswordVariableGetsNoFallback() throws IOException {
        change("hop/metadata/rdbms/Edw.json", "Encrypted swordfish", "${DB_PASSWORD}");

        run("import", "hop", "hop", "--out", "zoo");

        assertThat(Files.readString(folder.resolve("zoo/vaultwright.yaml")))
                .contains("${DB_PASSWORD}")
                .doesNotContain("swordfish");
    }

    @Test
    void aBusinessVaultBringsItsVaultWithPlacesAndNotes() throws IOException {
        assertThat(run("import", "hop", "hop/models/care.hbv", "--out", "zoo", "--json")
                        .json()
                        .get("models")
                        .toString())
                .isEqualTo("[\"animals.hdv\",\"care.hbv\",\"meals.hdv\"]");

        Project project = ProjectFiles.read(folder.resolve("zoo")).project();
        Diagram diagram = project.model(Path.of("animals.hdv")).orElseThrow().diagram();
        assertThat(diagram.notes()).extracting(Note::description).contains("Feed at <noon>");
        assertThat(diagram.layout())
                .extracting(placement -> placement.name() + " " + placement.at().x() + " "
                        + placement.at().y())
                .contains("hub_animal 140 280", "sat_card 560 280", "sat_chip 560 440");
        Pit pit = (Pit) project.model(Path.of("care.hbv"))
                .orElseThrow()
                .card(Name.of("pit_animal"))
                .orElseThrow();
        assertThat(pit.cadence() + " " + pit.end() + " " + pit.horizonDays()).isEqualTo("MONTHLY 2024-04-30 0");
    }

    @Test
    void aFileMaskThatNoPatternEqualsIsNotGuessedAt() throws IOException {
        change("hop/catalog-data/zoo-cards.json", "cards.*", "cards_[0-9]+");

        assertThat(run("import", "hop", "hop", "--out", "zoo").out()).contains("zoo-cards: No pattern");
        assertThat(run("check", "--project", "zoo").out()).contains("DV010 (zoo_cards)");
    }

    @Test
    void aFaultyFileIsRefusedByNameAndNothingIsWritten() throws IOException {
        Path secret = Files.writeString(folder.resolve("secret.txt"), "swordfish");
        Map<String, String> faults = Map.of(
                "<!DOCTYPE m [<!ENTITY e SYSTEM '" + secret.toUri() + "'>]><data-vault-model>&e;</data-vault-model>",
                "It has a DOCTYPE",
                "<a>".repeat(40) + "</a>".repeat(40),
                "deeper than 32 levels",
                "<a>" + " ".repeat(16 << 20) + "</a>",
                "larger than 16 MB",
                "<data-vault-model>\n<tables>",
                "bad.hdv:2 can't be imported",
                "<pipeline/>",
                "is no Hop model",
                "format: 1",
                "is no Hop model");
        for (Map.Entry<String, String> fault : faults.entrySet()) {
            Files.writeString(folder.resolve("hop/bad.hdv"), fault.getKey());

            Outcome outcome = run("import", "hop", "hop/bad.hdv", "--out", "zoo");

            assertThat(outcome.exit()).isEqualTo(1);
            assertThat(outcome.err()).contains("bad.hdv", fault.getValue()).doesNotContain("swordfish");
            assertThat(folder.resolve("zoo")).doesNotExist();
        }
    }

    @Test
    void aModelSavedInAnotherEncodingReadsAlike() throws IOException {
        Path model = folder.resolve("hop/models/animals.hdv");
        Files.writeString(
                model,
                Files.readString(model).replace("An invented", "Ein schöner").replace("\n", "\r\n"),
                StandardCharsets.UTF_16);

        run("import", "hop", "hop", "--out", "zoo");

        assertThat(Files.readString(folder.resolve("zoo/animals.hdv"))).contains("description: Ein schöner zoo");
    }

    @Test
    void noModelIsOverwritten() {
        assertThat(run("import", "hop", "hop", "--out", "hop").err()).contains("already. Import into a folder without");
    }

    @Test
    void filesBecomeAVaultThatLoadsAndCanBeReadBack() throws IOException {
        Path data = Files.createDirectory(folder.resolve("data"));
        Files.writeString(data.resolve("customers.csv"), "customer_id,Home Town\n1,Graz\n2,Linz\n");
        Files.writeString(data.resolve("orders.csv"), "order_id,customer_id,amount\n7,1,2.5\n8,1,3\n");
        Files.writeString(data.resolve("notes.pdf"), "");

        assertThat(run("import", "sources", "data", "--out", "shop").out())
                .contains("hub_customer", "notes.pdf: Left out");
        assertThat(run("update", "--project", "shop").exit()).isZero();
        assertThat(rows("shop", "select sum(amount) = 5.5 from raw_vault.sat_order_current"))
                .containsExactly("true");
        assertThat(run("import", "sources", "data", "--project", "shop").err()).contains("nothing to import");

        assertThat(run("import", "database", "shop/warehouse.duckdb", "raw_vault", "--out", "reader")
                        .exit())
                .isZero();
        assertThat(Files.readString(folder.resolve("reader/raw_vault.hdv")))
                .contains("external: true", "lnk_order_customer:", "home_town");
        assertThat(run("verify", "--project", "reader").exit()).isZero();

        assertThat(run("import", "sources", "raw_vault.hub_order", "--connection", "dv", "--project", "reader")
                        .exit())
                .isZero();
        assertThat(Files.readString(folder.resolve("reader/vault.hdv"))).contains("table: raw_vault.hub_order");
    }

    @Test
    void anOptionOfAnotherImportIsAMisuse() {
        assertThat(run("import", "hop", "hop", "--continue"))
                .extracting(Outcome::exit)
                .isEqualTo(2);
    }

    @Test
    void linkedModelsStayApartAndABusinessVaultReadsAnother() throws IOException {
        Files.writeString(folder.resolve("hop/models/briefing.hbv"), """
            <business-vault-model>
              <tables>
                <table><tableType>BUSINESS_TABLE</tableType><name>heads_twice</name>
                  <sqlQuery>select 2 * heads as twice from {{ ref('head_count') }}</sqlQuery></table>
              </tables>
              <bv_references>
                <bv_reference><bvTableName>head_count</bvTableName><xloc>32</xloc><yloc>32</yloc>
                  <referencedModelFilename>${PROJECT_HOME}/models/care.hbv</referencedModelFilename></bv_reference>
              </bv_references>
            </business-vault-model>
            """);
        Files.writeString(folder.resolve("hop/models/a_diet.hdm"), """
            <dimensional-model>
              <tables>
                <table><tableType>DIMENSION_ALIAS</tableType><name>Eater</name><referencedDimensionName>d_animal</referencedDimensionName>
                  <referencedModelFilename>${PROJECT_HOME}/models/feeding.hdm</referencedModelFilename></table>
                <table><tableType>FACT</tableType><name>f_diet</name><sourceSql>select weight from sat_meal</sourceSql>
                  <dimension_roles><dimension_role><dimensionTableName>Eater</dimensionTableName><foreignKeyColumn>eater_key</foreignKeyColumn></dimension_role></dimension_roles>
                  <measures><measure><fieldName>weight</fieldName></measure></measures></table>
              </tables>
            </dimensional-model>
            """);
        run("import", "hop", "hop", "--out", "zoo");

        assertThat(ProjectFiles.read(folder.resolve("zoo")).project().files())
                .extracting(file -> file.path() + " " + file.model().uses())
                .containsExactly(
                        "a_diet.hdm [feeding.hdm]",
                        "animals.hdv []",
                        "briefing.hbv [care.hbv]",
                        "care.hbv []",
                        "feeding.hdm []",
                        "meals.hdv [animals.hdv]");
        assertThat(run("update", "--project", "zoo", "--now", "2024-03-20").err())
                .doesNotContain("error");
        assertThat(rows("zoo", "select twice from business_vault.heads_twice")).containsExactly("6");
        assertThat(rows(
                        "zoo",
                        "select distinct called from marts.f_diet join marts.d_animal on animal_key = eater_key"))
                .containsExactly("Bruno II");
    }
}
