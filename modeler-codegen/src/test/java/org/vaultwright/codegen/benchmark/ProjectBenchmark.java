package org.vaultwright.codegen.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.vaultwright.codegen.benchmark.Trials.print;

import java.util.stream.IntStream;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;

/** Times the commands whose cost lies in the model rather than in its rows. */
public record ProjectBenchmark(Trials trials) {
    private static final int SUBJECTS = 250;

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

    /** Each subject has a file, a hub, two satellites, and a link to the next. */
    public void thousandTables() {
        try (TestProject project = TestProject.in(Layout.DUCKDB)) {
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

    private static String section(String name, String pattern) {
        return IntStream.range(0, SUBJECTS)
                .mapToObj(subject -> numbered(pattern, subject) + "\n")
                .collect(joining("", name + ":\n", ""));
    }

    private static String numbered(String pattern, int subject) {
        return pattern.replace("#", String.valueOf(subject)).replace("@", String.valueOf((subject + 1) % SUBJECTS));
    }
}
