package org.vaultwright.codegen.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.codegen.export.dbt.DbtProject;

class DbtProjectTest {
    private static void run(TestProject project, DbtStandIn dbt, String time) {
        if (Files.exists(project.root().resolve("out/landing"))) {
            new Shell(project).run("out/landing/land.sh");
        }
        dbt.run(time);
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    void twoRunsLeaveWhatTwoUpdatesDo(Layout layout) {
        try (TestProject project = Club.in(layout)) {
            Export export = DbtProject.of(Club.request(project));
            new ExportFolder(project.root().resolve("out"), "dbt").write(export);
            DbtStandIn dbt = new DbtStandIn(project, export);
            dbt.create();
            run(project, dbt, Club.FIRST);
            run(Club.deliverAgain(project), dbt, Club.SECOND);

            Club.assertLoadedAsByUpdate(project);
            project.execute("dv", "create view report as select count(*) as n from raw_vault.sat_member_current");
            List<String> runs = project.rows("select * from raw_vault.vw_runs order by run_id");
            dbt.runEmpty("2024-01-06 06:00:00");
            Club.assertLoadedAsByUpdate(project);
            assertThat(project.rows("select * from raw_vault.vw_runs order by run_id"))
                    .isEqualTo(runs);
            assertThat(project.rows("select n > 0 from report")).containsExactly("true");
            assertThatThrownBy(() -> dbt.runAlone("sat_member")).hasMessageContaining("Select it as +sat_member");
            run(project, dbt, Club.SECOND);
            assertThatThrownBy(() -> dbt.runAlone("sat_member")).hasMessageContaining("Select it as +sat_member");
            String snapshot = export.files().get("snapshots/team_history_native.sql");
            assertThat(project.rows(dbt.render(
                            snapshot.substring(snapshot.indexOf("select"), snapshot.indexOf("{% endsnapshot")), "")))
                    .containsExactlyInAnyOrder("1 | green", "3 | NULL", "5 | red");

            assertThat(dbt.test())
                    .containsKeys(
                            "unique dim_member.member_key",
                            "unique_together member_360",
                            "tests/nobody_is_nameless.sql")
                    .allSatisfy((name, rows) -> assertThat(rows).as(name).isZero());
            project.execute(
                    "dv",
                    "delete from raw_vault.hub_court where court = 'B'",
                    "insert into raw_vault.sat_member select * from raw_vault.sat_member where name = 'Ed'");
            assertThat(dbt.test())
                    .containsEntry("relationships lnk_visit.court_hk", 1)
                    .containsEntry("unique_together sat_member", 1);
        }
    }

    @Test
    void theProjectHasTheUsualLayoutAndNamesWhatItCannotCarry() {
        try (TestProject project = Club.in(Layout.DUCKDB)) {
            Export export = DbtProject.of(Club.request(project));
            DbtStandIn dbt = new DbtStandIn(project, export);

            assertThat(export.files())
                    .containsKeys(
                            "models/staging/stg_members.sql",
                            "models/raw_vault/hub_member.sql",
                            "models/business_vault/member_360.sql",
                            "models/marts/dim_member.sql");
            assertThat(dbt.config("sat_member"))
                    .containsEntry("materialized", "incremental")
                    .containsEntry("full_refresh", "false");
            assertThat(export.files().get("models/raw_vault/hub_member.sql"))
                    .contains("{{ ref('stg_members').render() }}", "{{ this }}");
            assertThat(dbt.tree("profiles.yml")
                            .path(dbt.tree("dbt_project.yml").get("profile").asText())
                            .at("/outputs/main/type")
                            .asText())
                    .isEqualTo("duckdb");
            JsonNode hub = dbt.tree("models/raw_vault/_club_hdv.yml").at("/models/0");
            assertThat(dbt.render(hub.get("description").asText(), "")).isEqualTo("Everyone {% who %} ever joined");
            assertThat(export.notes())
                    .anyMatch(note -> note.contains("The snapshot team_history"))
                    .allMatch(export.files().get("README.md")::contains);
        }
    }

    @Test
    void tablesThatItDoesNotLoadAreSources() {
        try (TestProject project = Club.in(Layout.DUCKDB)) {
            project.execute(
                            "dv",
                            "create schema crm",
                            "create table crm.same as select '1' as master, '3' as duplicate")
                    .edit("club.hdv", "{file: data/same.csv}", "{table: CRM.same}");

            assertThat(DbtProject.of(Club.request(project, "club.hdv")).files().get("models/staging/stg_same.sql"))
                    .contains("{{ source('crm', 'same').render() }}");

            project.update(Club.FIRST, "club.hdv");
            Export export = DbtProject.of(Club.request(project, "club.hbv"));
            DbtStandIn dbt = new DbtStandIn(project, export);
            dbt.create();
            dbt.run(Club.FIRST);
            assertThat(export.files().get("models/business_vault/names.sql"))
                    .contains("{{ source('raw_vault', 'sat_member_current').render() }}");
            assertThat(project.rows("select names from business_vault.name_count"))
                    .containsExactly("3");
        }
    }
}
