package org.vaultwright.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.apache.commons.io.output.BrokenWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CliTest {
    @TempDir
    Path folder;

    private Outcome run(String... words) {
        return Outcome.of(folder, false, words);
    }

    private void startProject() throws IOException {
        assertThat(run("init", ".").exit()).isZero();
        Files.writeString(folder.resolve("vault.hdv"), """
                format: 1
                connection: dv
                sources:
                  crm: {file: crm.csv, columns: {score: integer}}
                hubs:
                  hub_c: {businessKeys: [id]}
                satellites:
                  sat_crm: {parent: hub_c, source: crm, attributes: [email, score]}
                tests:
                  scores_are_small: select * from {{ ref('sat_crm') }} where score > 100
                """);
        Files.writeString(
                folder.resolve("business.hbv"),
                "format: 1\nvault: vault.hdv\nconnection: bv\nscd2:\n  customer: {inputs: [sat_crm]}\n");
        Files.writeString(folder.resolve("crm.csv"), "id,email,score\n@k1,ana@example.com,5\n");
    }

    @Test
    void aNewProjectPassesItsCheckFromAFolderBelowIt() throws IOException {
        run("init", "shop");

        assertThat(Outcome.of(Files.createDirectory(folder.resolve("shop/data")), false, "check"))
                .isEqualTo(new Outcome(0, "No problems found.\n", ""));
    }

    @Test
    void openRefusesAnEnvironmentThatTheProjectLacks() {
        assertThat(run("open", "--env", "prdo"))
                .isEqualTo(new Outcome(1, "", "--env needs a project. Name its folder.\n"));
        run("init", ".");

        assertThat(run("open", "--env", "prdo"))
                .isEqualTo(new Outcome(1, "", "There is no environment 'prdo'. The project has none.\n"));
    }

    @Test
    void initOverwritesNothing() throws IOException {
        Files.writeString(folder.resolve("vaultwright.yaml"), "mine");

        Outcome outcome = run("init", ".", "--sample", "snapshots");

        assertThat(outcome.exit()).isEqualTo(1);
        assertThat(outcome.err()).contains("vaultwright.yaml", "exists already");
        assertThat(folder.toFile().list()).containsExactly("vaultwright.yaml");
        assertThat(folder.resolve("vaultwright.yaml")).hasContent("mine");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            updat                          | vaultwright update
            update --now tomorrow          | 'tomorrow' is no time
            update --tabel x               | --table
            init x --sample none           | --sample
            query select --jsn             | Unknown option: '--jsn'
            query select --csv --json      | one of --csv and --json
            preview --rows --engine duckdb | can't go with --engine
            """)
    void aWrongCommandLineExitsWithTwo(String line, String told) {
        Outcome outcome = run(line.split(" "));

        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err()).contains(told, "--help");
    }

    @Test
    void withoutAProjectItSaysHowToStartOne() {
        assertThat(run("check").err()).contains("There is no vaultwright.yaml", "vaultwright init");
    }

    @Test
    void checkNamesFileLineCodeAndObject() throws IOException {
        startProject();
        Files.writeString(folder.resolve("business.hbv"), "  lost: {inputs: [sat_cmr]}\n", StandardOpenOption.APPEND);

        Outcome outcome = run("check");
        JsonNode finding = run("check", "--json").json().at("/findings/0");

        assertThat(outcome.exit()).isEqualTo(1);
        assertThat(outcome.out())
                .startsWith("business.hbv:6: error MO002 (lost): ")
                .contains("Did you mean sat_crm?")
                .endsWith("1 error, 0 warnings.\n");
        assertThat(Stream.of("severity", "code", "file", "line", "object")
                        .map(key -> finding.get(key).asText()))
                .containsExactly("error", "MO002", "business.hbv", "6", "lost");
    }

    @Test
    void previewThenUpdateThenExplainThenVerify() throws IOException {
        startProject();
        assertThat(run("preview", "--rows").out())
                .contains("insert into raw_vault.hub_c")
                .containsPattern("business.hbv +customer +0 +1 +0");
        assertThat(run("preview", "--engine", "postgresql", "--json")
                        .json()
                        .get("assumesEmpty")
                        .asBoolean())
                .isTrue();

        Outcome update = run("update", "--now", "2024-01-01T02:00:00+02:00");
        assertThat(update.out())
                .containsPattern("vault.hdv +sat_crm +1 +0 +0 +2 ")
                .contains("2024-01-01 00:00:00 UTC");
        assertThat(update.err()).contains("Load sat_crm");

        assertThat(run("explain", "customer", "@K1").out())
                .contains("From 2024-01-01 00:00:00 on", "won   sat_crm.email");
        assertThat(run("explain", "business_vault.customer", "@k1", "--at", "2023-01-01", "--json")
                        .json()
                        .get("versions"))
                .isEmpty();
        assertThat(run("verify").exit()).isZero();

        Files.writeString(folder.resolve("crm.csv"), "id,email,score\n@k1,ana@example.com,500\n");
        Outcome watched = Outcome.of(folder, true, "update", "--now", "2024-01-02", "--json");
        assertThat(watched.err()).contains("\r█").doesNotContain("\n");
        assertThat(watched.json().at("/tables/1/added").asInt()).isEqualTo(1);
        assertThat(run("verify"))
                .satisfies(
                        failed -> assertThat(failed.exit()).isEqualTo(1),
                        failed -> assertThat(failed.out()).contains("scores_are_small", "500"));
    }

    @Test
    void aBadRowFailsTheUpdateAndSaysThatNothingWasLoaded() throws IOException {
        startProject();
        Files.writeString(folder.resolve("crm.csv"), "id,email,score\nk1,ana@example.com,many\n");

        Outcome outcome = run("update", "--json");

        assertThat(outcome.exit()).isEqualTo(1);
        assertThat(outcome.err()).contains("many", "crm.csv", "No table was loaded.");
        assertThat(outcome.json().at("/failures/0/count").asInt()).isEqualTo(1);
    }

    @Test
    void queryPrintsATableCsvAndJson() throws IOException {
        startProject();
        run("update");
        String sql =
                "-- odd values\nselect 'a,\"b\"' as t, '' as e, null as n, '=1+1' as f, '+31 6 12' as p, -1.5 as d";

        assertThat(run("query", "select 'x' || chr(27) as t, 12 as number").out())
                .isEqualTo("t   number\n--  ------\nx\ufffd      12\n(1 row)\n");
        assertThat(run("query", "--csv", sql).out())
                .isEqualTo("t,e,n,f,p,d\n\"a,\"\"b\"\"\",\"\",,'=1+1,+31 6 12,-1.5\n");
        assertThat(run("query", "--csv", "--exact", sql).out()).contains(",=1+1,");
        assertThat(run("query", "--json", sql, "select 1 as a where false").json())
                .hasToString(
                        "[{\"columns\":[\"t\",\"e\",\"n\",\"f\",\"p\",\"d\"],\"rows\":[[\"a,\\\"b\\\"\",\"\",null,\"=1+1\",\"+31 6 12\",\"-1.5\"]]},{\"columns\":[\"a\"],\"rows\":[]}]");
    }

    @Test
    void helpHasExamplesAndCompletionKnowsTheOptions() {
        assertThat(run("update", "--help").out()).contains("Examples:", "vaultwright update nightly --env prod");
        assertThat(run("completion").out()).contains("--no-ddl");
    }

    @Test
    void schemaWritesOneForEachKindOfFile() throws IOException {
        assertThat(run("schema", "--out", "schemas").exit()).isZero();

        assertThat(folder.resolve("schemas").toFile().list())
                .containsExactlyInAnyOrder(
                        "vaultwright.schema.json", "hdv.schema.json", "hbv.schema.json", "hdm.schema.json");
        assertThat(folder.resolve("schemas/hdv.schema.json")).content().contains("\"businessKeys\"");
    }

    @Test
    void outputThatCannotBeWrittenIsAFailure() throws IOException {
        startProject();
        StringWriter err = new StringWriter();

        int exit = Cli.run(
                new Terminal(new PrintWriter(BrokenWriter.INSTANCE), new PrintWriter(err), false, folder), "check");

        assertThat(exit).isEqualTo(1);
        assertThat(err.toString()).contains("could not be written");
    }

    @Test
    void anOfflineCheckNeedsNoneOfAConnectionsVariables() throws IOException {
        startProject();
        Files.writeString(folder.resolve("vaultwright.yaml"), """
                format: 1
                connections:
                  dv: {engine: postgresql, host: "${UNSET_HOST}", port: "${UNSET_PORT}", database: d, user: u, password: "${UNSET_PASSWORD}"}
                  bv: {engine: duckdb, file: "${UNSET_FILE}"}
                """);

        assertThat(run("check", "--offline").out()).isEqualTo("No problems found.\n");
        assertThat(run("check").out()).contains("UNSET_HOST");
    }

    @ParameterizedTest
    @CsvSource({
        "vaultwright.yaml, 'connections:', 'connections: ['",
        "retail.hdv, businessKeys, businessKey",
        "retail.hdv, 'order_hk: hub_order', 'order_hk: hub_ordr'",
        "retail.hbv, 'system: ORACLE', 'system: ORACEL'",
        "retail.hdm, 'grain:', 'gain:'"
    })
    void oneFaultGivesOneFinding(String file, String sound, String slip) throws IOException {
        run("init", ".", "--sample", "retail");
        Files.writeString(
                folder.resolve(file), Files.readString(folder.resolve(file)).replaceFirst(sound, slip));

        assertThat(run("check").out()).endsWith("1 error, 0 warnings.\n");
    }
}
