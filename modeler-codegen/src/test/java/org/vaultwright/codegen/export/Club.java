package org.vaultwright.codegen.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.Databases;

/** A project with every kind of table, and two deliveries for it. All its members are invented. */
final class Club {
    static final String FIRST = "2024-01-02T06:00:00";
    static final String SECOND = "2024-01-05T06:00:00";

    private Club() {}

    static TestProject in(Layout layout) {
        return TestProject.in(layout)
                .write("club.hdv", """
                        format: 1
                        connection: dv
                        sources:
                          members:
                            file: data/members_*.csv
                            loadDate: {fileName: yyyyMMdd}
                            delivery: full
                            badRows: reject
                            columns: {born: date, fee: "decimal(8,2)"}
                            derived: {shout: "upper(name) || '{{ x }} $vw$ :USER \\\\ ;'"}
                            csv: {delimiter: ";", dateFormat: dd/MM/yyyy, decimalMark: ",", nullValues: [NA]}
                          visits:
                            file: data/visits_*.jsonl
                            loadDate: seen
                            orderBy: seq
                            columns: {seq: integer, spent: "decimal(30,2)"}
                          same: {file: data/same.csv}
                        hubs:
                          hub_member:
                            description: "Everyone {% who %} ever joined"
                            businessKeys: [member_no]
                            feeds: [{source: members}]
                          hub_court: {businessKeys: [court], feeds: [{source: visits}]}
                        links:
                          lnk_visit:
                            ends: {member_hk: hub_member, court_hk: hub_court}
                            feeds: [{source: visits}]
                          sal_member:
                            ends: {master_hk: hub_member, duplicate_hk: hub_member}
                            feeds: [{source: same, keys: {master_hk: [master], duplicate_hk: [duplicate]}}]
                        satellites:
                          sat_member: {parent: hub_member, source: members, attributes: [name, born, fee, shout, {name: order, from: team}]}
                          sat_status: {parent: hub_member, source: members, kind: status}
                          sat_teams: {parent: hub_member, source: members, kind: multi-active, attributes: [team]}
                          sat_visit: {parent: lnk_visit, source: visits, attributes: [spent, note]}
                        references:
                          ref_team: {source: members, keys: [member_no], attributes: [team]}
                        snapshots:
                          team_history: {source: members, uniqueKey: [member_no], attributes: [team], hardDeletes: invalidate}
                        """)
                .write("club.hbv", """
                        format: 1
                        vault: club.hdv
                        connection: bv
                        sourceQueries:
                          q_fee:
                            parent: hub_member
                            sql: select member_hk, load_ts, fee * 12 as yearly from {{ ref('sat_member') }} where run_id > 0
                            columns: {yearly: decimal}
                        identityMaps:
                          idm_member: {hub: hub_member, link: sal_member, master: master_hk, duplicate: duplicate_hk}
                        scd2:
                          member_360:
                            inputs: {sat_member: {deletedBy: sat_status}, q_fee: {}}
                            mappings: [{target: name, from: sat_member.name}, {target: yearly, from: q_fee.yearly}]
                            identityMap: idm_member
                            calculations: {initial: "left(name, 1)"}
                        pits:
                          pit_member: {parent: hub_member, satellites: [sat_member]}
                        bridges:
                          br_visit: {links: [lnk_visit]}
                        sqlTables:
                          names: {materialize: table, sql: "select name, 'raw_vault.hub_member' as word from {{ ref('sat_member_current') }} -- the end"}
                          name_count: {sql: "select count(*) as names from {{ ref('names') }}"}
                        tests:
                          nobody_is_nameless: select * from {{ ref('names') }} where name is null
                        """)
                .write("club.hdm", """
                        format: 1
                        businessVault: club.hbv
                        surrogateKeys: sequence
                        dimensions:
                          dim_member: {hub: hub_member, type: 2, attributes: [member_360.name, member_360.initial], where: "initial <> 'B'"}
                          dim_team: {reference: ref_team}
                          dim_date: {kind: date, materialize: table}
                        facts:
                          fact_visit:
                            grain: lnk_visit
                            materialize: table
                            measures: [sat_visit.spent, hub_member.member_no, sat_member.born]
                            where: member_no <> '5'
                            dimensions:
                              member_key: dim_member
                              team_key: {dimension: dim_team, on: member_no}
                              born_key: {dimension: dim_date, at: born}
                        """)
                .write("data/members_20240101.csv", """
                        member_no;name;born;fee;team
                        1;Ada;01/02/1990;1.200,50;red
                        2;"Bo ""B""; Straße";NA;10;blue
                        3;Cy;03/04/1985;;NA
                        """)
                .write("data/visits_1.jsonl", """
                        {"member_no": 1, "court": "A", "seq": 1, "seen": "2024-01-01T10:00:00Z", "spent": 12345678901234567.25, "note": "a \\"1\\"\\nb"}
                        {"member_no": "2", "court": "B", "seq": 2, "seen": "2024-01-01 11:00:00", "spent": null, "note": 1.50}
                        """)
                .write("data/same.csv", "master,duplicate\n1,3\n");
    }

    /** Changes, a leaver, a bad row and other orders of the columns, with the first delivery's files still there. */
    static TestProject deliverAgain(TestProject project) {
        return project.write("data/members_20240104.csv", """
                        Team;member_no;NAME;born;fee
                        green;1;Ada L;01/02/1990;1.200,50
                        ;3;Cy;03/04/1985;7,5
                        red;4;Di;31/02/2000;1
                        red;5;Ed;;2
                        ;;;;
                        """)
                .write("data/visits_2.jsonl", """
                        {"seq": 3, "member_no": 1, "court": "A", "seen": "2024-01-04T10:00:00+02:00", "spent": 3, "note": {"a": [1, "x"]}}
                        {"seq": 4, "member_no": 5, "court": "a", "seen": "2024-01-04T12:00:00", "spent": 4.5, "note": ""}
                        """)
                .write("data/same.csv", "master,duplicate\n1,3\n1,5\n");
    }

    static PlanRequest request(TestProject project, String... targets) {
        return project.workspace()
                .preview(List.of(targets), UpdateOptions.DEFAULT, null)
                .request();
    }

    /** The rows of every table and view of the models. */
    static Map<String, List<String>> contents(TestProject project) {
        Map<String, List<String>> contents = new TreeMap<>();
        try (Databases databases = Databases.reading(project.workspace().resolved(), new Cancellation())) {
            for (Table table : project.workspace().resolved().tables()) {
                Stream.concat(Stream.of(table.name()), table.companions().stream())
                        .forEach(name -> {
                            String relation = table.home().schema() + "." + name;
                            contents.put(
                                    relation,
                                    databases
                                            .of(table.home().connection())
                                            .query("select * from " + relation)
                                            .rows()
                                            .stream()
                                            .map(String::valueOf)
                                            .sorted()
                                            .toList());
                        });
            }
        }
        return contents;
    }

    /** Holds a project that was loaded in another way to two updates of the same deliveries. */
    static void assertLoadedAsByUpdate(TestProject project) {
        try (TestProject updated = in(project.layout())) {
            updated.update(FIRST);
            deliverAgain(updated).update(SECOND);
            Map<String, List<String>> expected = contents(updated);
            assertThat(expected.values()).noneMatch(List::isEmpty);
            assertThat(contents(project)).containsExactlyEntriesOf(expected);
            for (String query : List.of(
                    "select run_id, source, table_name, reason, row_data like '%Di%31/02/2000%' from raw_vault.vw_rejects",
                    "select run_id, model, run_time, status from raw_vault.vw_runs order by 1")) {
                assertThat(project.rows(query)).isNotEmpty().isEqualTo(updated.rows(query));
            }
        }
        assertThat(project.verify()).isEmpty();
    }
}
