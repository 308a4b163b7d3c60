package org.vaultwright.codegen.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.vaultwright.codegen.benchmark.Trials.print;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;

/** Times the commands whose cost lies in the model rather than in its rows. */
public record ProjectBenchmark(Trials trials) {
    private static final int SUBJECTS = 250;
    private static final int EXAMPLES = 100;

    public void retailSample() {
        try (TestProject scratch = TestProject.in(Layout.DUCKDB)) {
            Command retail = Command.in(scratch.root().resolve("retail"));
            Runnable afresh = () -> {
                scratch.write("retail/stale", "").delete("retail");
                Command.in(scratch.root()).run("init", "retail", "--sample", "retail");
            };
            double check = trials.median(afresh, () -> retail.run("check"));
            double update = trials.median(afresh, () -> retail.run("update"));
            retail.run("verify");
            print("the retail sample: check %.2f s, first update %.2f s", check, update);
        }
    }

    /** The folder that {@code installer/build} packs, beside the clone. The two take turns. */
    public void installedStart() {
        try (TestProject scratch = TestProject.in(Layout.DUCKDB)) {
            Path product = scratch.root().resolve("product");
            Command.outputOf(new ProcessBuilder(
                    "sh",
                    "-c",
                    "mkdir \"$0\" && cp -R modeler-app/target/vaultwright.jar modeler-app/target/classes.list modeler-app/target/lib installer/command/* \"$0\"",
                    product.toString()));
            Command.in(scratch.root()).run("init", "retail", "--sample", "retail");
            Command clone = Command.in(scratch.root().resolve("retail"));
            Command installed = new Command(product.resolve("vaultwright"), clone.folder(), "");
            installed.run("update");
            List<Double> ofClone = new ArrayList<>();
            List<Double> ofPackage = new ArrayList<>();
            for (int run = 0; run < trials.runs(); run++) {
                ofClone.add(Trials.seconds(() -> clone.run("check")));
                ofPackage.add(Trials.seconds(() -> installed.run("check")));
            }
            print(
                    "check of the retail sample: installed %.2f s, from a clone %.2f s (%.2f of it)",
                    Trials.median(ofPackage),
                    Trials.median(ofClone),
                    Trials.median(ofPackage) / Trials.median(ofClone));
        }
    }

    /** Each subject has a file, a hub, two satellites, and a link to the next. */
    private static TestProject withThousandTables() {
        TestProject project = TestProject.in(Layout.DUCKDB);
        IntStream.range(0, SUBJECTS)
                .forEach(subject -> project.write(
                        "s" + subject + ".csv",
                        numbered("id_#,id_@,name,street,city,status,score\n1,2,Ann,Quay 1,Oslo,new,7\n", subject)));
        project.write(
                "v.hdv",
                "format: 1\nconnection: dv\n"
                        + section("sources", "  s#: {file: s#.csv, columns: {score: integer}}")
                        + section("hubs", "  hub_#: {businessKeys: [id_#], feeds: [s#]}")
                        + section("links", "  lnk_#: {ends: {a_hk: hub_#, b_hk: hub_@}, feeds: [s#]}")
                        + section("satellites", """
                              sat_#_a: {parent: hub_#, source: s#, attributes: [name, street, city]}
                              sat_#_b: {parent: hub_#, source: s#, attributes: [status, score]}\
                            """));
        return project;
    }

    public void thousandTables() {
        try (TestProject project = withThousandTables()) {
            Command command = Command.in(project.root());
            double check = trials.median(() -> command.run("check"));
            double offline = trials.median(() -> command.run("check", "--offline"));
            double preview = trials.median(() ->
                    assertThat(command.run("preview")).contains("insert into raw_vault.sat_" + (SUBJECTS - 1) + "_b"));
            print(
                    "%,d tables from %d files: check %.2f s, check --offline %.2f s, preview %.2f s",
                    4 * SUBJECTS, SUBJECTS, check, offline, preview);
        }
    }

    /** Its files have no load dates, so each is read and compared again. */
    public void idleUpdateOfThousandTables() {
        try (TestProject project = withThousandTables()) {
            Command command = Command.in(project.root());
            double first = Trials.seconds(() -> command.run("update"));
            double idle = trials.median(() -> command.run("update"));
            assertThat(project.rows("select count(*), max(run_id) from raw_vault.sat_7_b where run_id > 0"))
                    .containsExactly("1 | 1");
            print("%,d tables: first update %.2f s, one with nothing new %.2f s", 4 * SUBJECTS, first, idle);
        }
    }

    /** The same tables, loaded, with a column added to one. */
    public void diffOfThousandTables() {
        try (TestProject project = withThousandTables()) {
            Command command = Command.in(project.root());
            command.run("update");
            Stream.of("vaultwright.yaml", "v.hdv").forEach(file -> project.write("before/" + file, project.read(file)));
            project.edit("v.hdv", "source: s7, attributes: [status,", "source: s7, attributes: [city, status,");
            Function<String[], Double> timed = words -> trials.median(
                    () -> assertThat(command.run(words)).contains("sat_7_b gains the column city", "1 change"));
            print(
                    "diff of %,d tables: against the database %.2f s, against a folder %.2f s",
                    4 * SUBJECTS,
                    timed.apply(new String[] {"diff"}),
                    timed.apply(new String[] {"diff", "--against", "before"}));
        }
    }

    /** Each builds an SCD2 table of two ranked inputs. */
    public void hundredExamples() {
        try (TestProject project = TestProject.in(Layout.DUCKDB)) {
            project.write("v.hdv", """
                        format: 1
                        connection: dv
                        sources: {crm: {file: crm.csv}, shop: {file: shop.csv}}
                        hubs: {hub_c: {businessKeys: [id]}}
                        satellites:
                          sat_crm: {parent: hub_c, source: crm, attributes: [email]}
                          sat_shop: {parent: hub_c, source: shop, attributes: [email]}
                        """).write("v.hbv", """
                        format: 1
                        vault: v.hdv
                        connection: bv
                        scd2:
                          customer:
                            inputs: [sat_crm, sat_shop]
                            mappings: [{target: email, from: sat_crm.email, rank: 1}, {target: email, from: sat_shop.email, rank: 2}]
                        examples:
                        """);
            IntStream.range(0, EXAMPLES).forEach(number -> project.append("v.hbv", numbered("""
                  example_#:
                    table: customer
                    given: {sat_shop: [{id: #, load_ts: 2024-01-01, email: s#}], sat_crm: [{id: #, load_ts: 2024-01-02, email: c#}]}
                    expect: [{id: #, email: s#, valid_from: 2024-01-01}, {id: #, email: c#, valid_from: 2024-01-02}]
                """, number)));
            print(
                    "test of %d examples: %.2f s",
                    EXAMPLES,
                    trials.median(() ->
                            assertThat(Command.in(project.root()).run("test")).contains(EXAMPLES + " of " + EXAMPLES)));
        }
    }

    private static String section(String name, String pattern) {
        return IntStream.range(0, SUBJECTS)
                .mapToObj(subject -> numbered(pattern, subject) + "\n")
                .collect(joining("", name + ":\n", ""));
    }

    private static String numbered(String pattern, int subject) {
        return pattern.replace("#", String.valueOf(subject)).replace("@", String.valueOf((subject + 1) % SUBJECTS));
    }
}
