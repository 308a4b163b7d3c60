package org.vaultwright.codegen.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.codegen.export.dbt.DbtProject;
import org.vaultwright.codegen.export.script.SqlScripts;

class SparkScriptsTest {
    private static final String RUN = "out/run.sh";

    private static TestProject people(String source) {
        return TestProject.in(Layout.SPARK).write("people.hdv", """
                format: 1
                connection: dv
                sources:
                  people: {%s}
                hubs:
                  hub_person: {businessKeys: [id], feeds: [{source: people}]}
                satellites:
                  sat_person: {parent: hub_person, source: people, attributes: [score]}
                """.formatted(source));
    }

    @Test
    void beelineLoadsFilesThatTheClusterReadsAndStopsAtAGuard() {
        try (TestProject project = people("query: FILES")) {
            String files = "parquet.`" + project.root().resolve("people") + "`";
            String delivery = "insert overwrite directory '" + project.root().resolve("people")
                    + "' using parquet select * from values %s as people (id, score)";
            project.edit("people.hdv", "FILES", "\"select * from " + files + "\"")
                    .write("bin/beeline", "#!/bin/sh\nexec \"$SPARK_HOME/bin/beeline\" \"$@\"\n")
                    .execute("dv", delivery.formatted("('a', 1), ('a', 2)"));
            assertThat(project.root().resolve("bin/beeline").toFile().setExecutable(true))
                    .isTrue();
            new ExportFolder(project.root().resolve("out"), "sql").write(SqlScripts.of(Club.request(project)));
            Shell shell = new Shell(project);
            shell.run(RUN, "create");

            assertThat(shell.failure(RUN, "2024-01-01")).contains("The source people", "Rows: 2");
            project.execute("dv", delivery.formatted("('a', 1), ('b', 2)"));
            shell.run(RUN, "2024-01-02");

            assertThat(project.rows("select load_ts, score from raw_vault.sat_person where run_id > 0"))
                    .containsExactlyInAnyOrder("2024-01-02 | 1", "2024-01-02 | 2");
        }
    }

    @Test
    void dbtLoadsATableOfTheClusterOneStatementAtATime() {
        try (TestProject project = people("table: crm.people")) {
            project.write(
                            "people.hbv",
                            "format: 1\nvault: people.hdv\nconnection: dv\nscd2: {person: {inputs: [sat_person]}}\n")
                    .execute("dv", "create schema crm", "create table crm.people as select 'a' as id, 1 as score");
            DbtStandIn dbt = new DbtStandIn(project, DbtProject.of(Club.request(project)));
            dbt.create();
            dbt.run("2024-01-01");
            project.execute("dv", "update crm.people set score = 2");
            dbt.run("2024-01-02");

            assertThat(project.rows("select id, score, valid_from from business_vault.person"))
                    .containsExactlyInAnyOrder("a | 1 | 2024-01-01", "a | 2 | 2024-01-02");
            assertThat(dbt.tree("profiles.yml")
                            .at("/test_vault/outputs/main/type")
                            .asText())
                    .isEqualTo("spark");
        }
    }

    @Test
    void localFilesAreRefusedByName() {
        try (TestProject project = people("file: people.csv").write("people.csv", "id,score\na,1\n")) {
            assertThatThrownBy(() -> SqlScripts.of(Club.request(project)))
                    .hasMessageContaining("the source people lies outside the vault's database");
            assertThatThrownBy(() -> DbtProject.of(Club.request(project)))
                    .hasMessageContaining("the source people lies outside the vault's database");
        }
    }
}
