package org.vaultwright.codegen.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.model.BusinessModel;
import org.vaultwright.core.model.Personal;
import org.vaultwright.core.model.SourceCalendar;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.OpenEnd;
import org.vaultwright.core.model.value.Periods;

/**
 * What becomes of loaded tables when a setting changes. A setting that is added to a vault or a Business Vault fails
 * here until it has a row in {@code setting-changes.txt}. Marts have none, since each update fills them anew.
 */
class SettingChangesTest {
    private static final Set<String> NOT_STORED =
            Set.of("name", "description", "diagram", "linked", "tests", "examples");
    private static final Set<Class<?>> VALUES =
            Set.of(Personal.Subject.class, Name.class, DataType.class, Moment.class, OpenEnd.class, Periods.class);

    private static final String VAULT = """
            format: 1
            connection: dv
            sources:
              s: {file: s.csv, columns: {n: integer, t: timestamp, u: timestamp}, deleted: "op = 'D'"}
              full: {file: full.csv, delivery: full, derived: {d: upper(v)}}
            hubs:
              hub_a: {businessKeys: [a], feeds: [{source: s, keys: [a]}]}
              hub_b: {businessKeys: [b]}
            links:
              lnk: {ends: {a_hk: hub_a, b_hk: hub_b}, feeds: [s]}
              sal: {ends: {m_hk: hub_a, d_hk: hub_a}, feeds: [{source: s, keys: {m_hk: [a], d_hk: [b]}}]}
            satellites:
              sat: {parent: hub_a, source: s, attributes: [v, t]}
              sat_full: {parent: hub_a, source: full, attributes: [d]}
              status: {parent: hub_a, source: full, kind: status}
              multi: {parent: hub_a, source: s, kind: multi-active, rows: sets, attributes: [b, v], activeKeys: [b]}
              eff: {parent: lnk, source: s, kind: effectivity}
            references:
              ref: {source: full, keys: [a], attributes: [v]}
            snapshots:
              snap: {source: full, uniqueKey: [a], attributes: [v, d], hardDeletes: invalidate}
              stamped: {source: s, uniqueKey: [a], attributes: [v], strategy: timestamp, updatedAt: t}
            """;

    /** The same tables, as another tool's. */
    private static final String EXTERNAL = """
            format: 1
            connection: dv
            external: true
            hubs: {hub_a: {businessKeys: [a]}, hub_b: {businessKeys: [b]}}
            links: {lnk: {ends: {a_hk: hub_a, b_hk: hub_b}}, sal: {ends: {m_hk: hub_a, d_hk: hub_a}}}
            satellites:
              sat: {parent: hub_a, attributes: [v, {name: t, type: timestamp}]}
              sat_full: {parent: hub_a, attributes: [d]}
              eff: {parent: lnk, kind: effectivity}
              status: {parent: hub_a, kind: status}
            """;

    private static final String BUSINESS = """
            format: 1
            vault: v.hdv
            connection: bv
            sourceQueries:
              q: {parent: hub_a, sql: "select a_hk, load_ts, 1 as w from {{ ref('sat') }}", columns: {w: integer}}
            identityMaps:
              idm: {hub: hub_a, link: sal, master: m_hk, duplicate: d_hk}
            scd2:
              merged:
                calendar: early
                inputs: {sat: {system: S}, sat_full: {}, q: {}}
                mappings: [{target: v, from: sat.v, rank: 1}, {target: v, from: sat_full.d, rank: 2}, {target: w, from: q.w}]
                calculations: {c: {type: integer, sql: w + 1}}
              mapped: {inputs: [sat], identityMap: idm}
            pits:
              pit: {parent: hub_a, satellites: [sat]}
            bridges:
              bridge: {links: [lnk, {link: sal, join: {m_hk: a_hk}}]}
            sqlTables:
              counted: {sql: "select count(*) as n from {{ ref('merged') }}"}
            """;

    private static final String HEADER = "a,b,n,t,u,op,v\n";
    private static final String DATABASE = "one.duckdb";
    private static final String LATER = "2024-01-05";
    private static final Map<String, Map<String, List<String>>> BEFORE = new HashMap<>();
    private static byte[] loaded;

    enum Outcome {
        /** The rows stay exactly as they are. */
        KEPT,
        /** The derived tables become those that a rebuild gives. */
        APPLIED,
        /** The model is loaded anew in another place, and the old tables stay. */
        ELSEWHERE,
        /** The stored rows stay, and the change counts for what comes. */
        ONWARDS,
        REFUSED
    }

    record Change(List<String> settings, Outcome outcome, String file, String old, String replacement) {
        static Change parse(String line) {
            String[] cells = line.split(" *\\| *", -1);
            return new Change(
                    List.of(cells[0].split(" ", -1)),
                    Outcome.valueOf(cells[1]),
                    cells[2],
                    cells[3],
                    cells[4].replace("\\n", "\n"));
        }

        String model() {
            return file.equals("v.hdv") ? file : "v.hbv";
        }
    }

    static Stream<Change> changes() throws IOException {
        return IOUtils.resourceToString("/setting-changes.txt", StandardCharsets.UTF_8)
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(Change::parse);
    }

    @Test
    void noSettingIsLeftUndecided() throws IOException {
        assertThat(changes().flatMap(change -> change.settings().stream()).distinct())
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(VaultModel.class, BusinessModel.class, SourceCalendar.class)
                                .flatMap(SettingChangesTest::settingsOf)
                                .distinct()
                                .toList());
    }

    @ParameterizedTest
    @MethodSource("changes")
    void aChangeHasItsOutcome(Change change) {
        try (TestProject project = project().write(DATABASE, loaded)) {
            project.edit(change.file(), change.old(), change.replacement());
            switch (change.outcome()) {
                case REFUSED ->
                    assertThat(project.failure(LATER, change.model())).containsPattern("DV10\\d");
                case KEPT ->
                    assertThat(updated(project, change).values())
                            .containsExactlyInAnyOrderElementsOf(before(change).values());
                case APPLIED -> {
                    Map<String, List<String>> applied = updated(project, change);
                    project.update(TestProject.at(LATER).withRebuild(true), change.model());
                    assertThat(applied).isEqualTo(project.contents(change.model()));
                }
                case ELSEWHERE -> {
                    assertThat(updated(project, change))
                            .containsOnlyKeys(before(change).keySet());
                    project.edit(change.file(), change.replacement(), change.old());
                    assertThat(project.contents(change.model())).isEqualTo(before(change));
                }
                case ONWARDS -> {
                    updated(project, change)
                            .forEach((table, rows) -> assertThat(rows)
                                    .as(table)
                                    .hasSizeGreaterThanOrEqualTo(
                                            change.file().equals("v.hdv")
                                                    ? before(change)
                                                            .getOrDefault(table, List.of())
                                                            .size()
                                                    : 1));
                    assertThat(project.verify(change.model())).isEmpty();
                }
            }
        }
    }

    private static Map<String, List<String>> updated(TestProject project, Change change) {
        project.update(LATER, change.model());
        return project.contents(change.model());
    }

    private static Map<String, List<String>> before(Change change) {
        return BEFORE.get(change.model());
    }

    @BeforeAll
    static void load() throws IOException {
        try (TestProject project = project()) {
            project.execute("dv", "create table erp as select 'K' as a, 'z' as v")
                    .write("s.csv", HEADER + "K,L,1,2023-12-01,2023-12-02,I,1\nL,M,2,2023-12-01,2023-12-02,I,\n")
                    .write("full.csv", "a,v\nK,x\nL,y\n")
                    .update("2024-01-01", "v.hdv", "v.hbv");
            deliver(project).update("2024-01-03", "v.hdv", "v.hbv");
            Stream.of("v.hdv", "v.hbv").forEach(model -> BEFORE.put(model, project.contents(model)));
            loaded = Files.readAllBytes(project.root().resolve(DATABASE));
        }
    }

    private static TestProject project() {
        return deliver(TestProject.in(Layout.DUCKDB))
                .append(
                        "vaultwright.yaml",
                        "calendars:\n  early: [{system: S, to: 2024-01-02}]\n  late: [{system: S, from: 2024-01-02}]\n")
                .write("v.hdv", VAULT)
                .write("external.hdv", EXTERNAL)
                .write("empty.hdv", "format: 1\nconnection: dv\n")
                .write("empty.hbv", "format: 1\nconnection: bv\nvault: empty.hdv\n")
                .write("v.hbv", BUSINESS)
                .write("events.jsonl", """
{"op": "u", "rows": [{"a": "K", "v": "z"}],
 "after": {"a": "K", "b": "M", "n": 5, "t": "2023-12-09", "u": null, "op": "U", "v": "z"}}""")
                .write("full_20240104.csv", "a,v,at\nK,z,2024-01-04\n");
    }

    private static TestProject deliver(TestProject project) {
        return project.write("s.csv", HEADER + "K,M,3,2023-12-05,2023-12-06,U,2\nL,M,4,2023-12-05,2023-12-06,D,\n")
                .write("full.csv", "a,v\nK,y\n");
    }

    private static Stream<String> settingsOf(Class<?> owner) {
        return Stream.of(owner.getRecordComponents())
                .filter(component -> !NOT_STORED.contains(component.getName()))
                .flatMap(component -> {
                    Class<?> type = component.getGenericType() instanceof ParameterizedType list
                            ? (Class<?>) list.getActualTypeArguments()[0]
                            : component.getType();
                    return type.isRecord() && !VALUES.contains(type)
                            ? settingsOf(type)
                            : Stream.of(owner.getName().replaceAll(".*\\.", "").replace('$', '.') + "."
                                    + component.getName());
                });
    }
}
