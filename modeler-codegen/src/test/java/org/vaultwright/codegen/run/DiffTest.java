package org.vaultwright.codegen.run;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.diff.GitRevision;
import org.vaultwright.core.explain.BusinessKey;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.plan.ModelChange;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Table;

/** What {@code diff} says is what the update then does. */
class DiffTest {
    private static final String VAULT = """
            format: 1
            connection: dv
            sources:
              s: {file: s.csv, columns: {n: integer, m: integer}}
            hubs:
              hub_a: {businessKeys: [a]}
              hub_b: {businessKeys: [b]}
            links:
              lnk: {ends: {a_hk: hub_a, b_hk: hub_b}, feeds: [s]}
            satellites:
              sat_one: {parent: hub_a, source: s, attributes: [u, v]}
              sat_two: {parent: hub_a, source: s, attributes: [w, n]}
              sat_b: {parent: hub_b, source: s, attributes: [m, x]}
            """;
    private static final String BUSINESS = """
            format: 1
            vault: v.hdv
            connection: bv
            scd2:
              one: {inputs: [sat_one]}
              of_b: {inputs: [sat_b]}
              merged:
                inputs: [sat_one, sat_two]
                mappings: [{target: t, from: sat_one.u, rank: 1}, {target: t, from: sat_two.w, rank: 2}]
                calculations: {c: upper(t)}
            pits:
              pit: {parent: hub_a, satellites: [sat_one]}
            bridges:
              bridge: {links: [lnk]}
            sqlTables:
              counted: {sql: "select count(*) as n from {{ ref('merged') }}"}
            """;
    private static final String MARTS = """
            format: 1
            businessVault: v.hbv
            dimensions:
              dim_a: {hub: hub_a, attributes: [merged.t]}
            """;

    private record Edit(String file, String old, String replacement) {}

    private static final List<Edit> EDITS = List.of(
            new Edit("v.hdv", "[u, v", "[u, v, y"),
            new Edit("v.hdv", "m, x]", "m]"),
            new Edit("v.hdv", "u, v]", "u, {name: v2, from: v, formerly: v}]"),
            new Edit("v.hdv", "m: integer", "m: decimal"),
            new Edit("v.hdv", "n: integer", "n: text"),
            new Edit("v.hdv", "[b]}", "[b], caseSensitive: true}"),
            new Edit("v.hdv", "{n:", "{a: timestamp, n:"),
            new Edit("v.hdv", "[w, n]}", "[w, n], compare: normalized}"),
            new Edit("v.hdv", "satellites:\n", "satellites:\n  sat_new: {parent: lnk, source: s, attributes: [y]}\n"),
            new Edit("v.hdv", "hubs:\n", "# A comment\nlayout: {hub_a: [1, 2]}\nhubs:\n"),
            new Edit("v.hbv", "rank: 1", "rank: 3"),
            new Edit("v.hbv", "{c: upper(t)}", "{c: lower(t)}"),
            new Edit("v.hbv", "calculations: {", "calculations: {d: t, "),
            new Edit("v.hbv", "[sat_one]}\n  of_b", "[sat_one], businessKeys: false}\n  of_b"),
            new Edit("v.hbv", "of_b: {", "about_b: {formerly: of_b, "),
            new Edit("v.hbv", "pit: {", "pit: {cadence: weekly, "),
            new Edit("v.hbv", "satellites: [sat_one]", "satellites: [sat_one, sat_two]"),
            new Edit("v.hbv", "bridge: {", "bridge: {description: Paths, "),
            new Edit("v.hbv", "counted: {", "counted: {materialize: table, "),
            new Edit("v.hbv", "count(*)", "count(t)"),
            new Edit("v.hbv", " as n ", " as total "),
            new Edit("v.hdm", "dim_a: {", "dim_a: {type: 2, "),
            new Edit("v.hdm", "merged.t]", "{name: label, from: merged.t}]"),
            new Edit("v.hdm", "dimensions:", "materialize: table\ndimensions:"));

    private final TestProject project = TestProject.create()
            .write("v.hdv", VAULT)
            .write("v.hbv", BUSINESS)
            .write("v.hdm", MARTS)
            .write("s.csv", "a,b,u,v,w,n,m,x,y\nK,P,u1,v1,w1,1,1,x1,y1\nL,Q,,v2,w2,2,2,x2,y2\n");

    @AfterEach
    void close() {
        project.close();
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("vaultwright.seeds", 4));
    }

    /** Each seed walks through all the edits, a few at a time, in an order of its own. */
    @ParameterizedTest
    @MethodSource("seeds")
    void randomEditsOfLoadedModels(int seed) {
        List<Edit> edits = new ArrayList<>(EDITS);
        Collections.shuffle(edits, new Random(seed));
        project.update("2024-01-01");
        for (int round = 0; 3 * round < edits.size(); round++) {
            ProjectFiles loaded = ProjectFiles.read(project.root());
            edits.stream()
                    .skip(3L * round)
                    .limit(3)
                    .filter(edit -> project.read(edit.file()).contains(edit.old()))
                    .forEach(edit -> project.edit(edit.file(), edit.old(), edit.replacement()));
            List<ModelChange> said = project.workspace().diff(List.of(), null);
            assertThat(gravest(project.workspace().diff(List.of(), loaded)))
                    .as("against the files, in round %s of %s", round, edits)
                    .containsAllEntriesOf(gravest(said))
                    .allSatisfy((table, effect) ->
                            assertThat(effect).isEqualTo(gravest(said).getOrDefault(table, ModelChange.Effect.SAFE)));
            if (said.stream().anyMatch(change -> change.effect() == ModelChange.Effect.REFUSED)) {
                assertThat(project.failure("2024-02-0" + (round + 1), "v.hdv")).containsPattern("DV10\\d");
                loaded.paths().forEach(path -> project.write(path.toString(), loaded.text(path)));
            } else {
                updateDoes(said, "2024-02-0" + (round + 1));
            }
            assertThat(project.workspace().diff(List.of(), null)).isEmpty();
        }
    }

    private void updateDoes(List<ModelChange> said, String time) {
        Map<String, List<String>> columnsBefore = columns();
        Map<String, String> definitionsBefore = definitions();
        project.update(time);
        Map<String, List<String>> columnsAfter = columns();
        Map<String, String> definitionsAfter = definitions();
        for (Table table : project.workspace().resolved().tables()) {
            String name = table.name().folded();
            String seen = table instanceof SatelliteTable ? name + "_current" : name;
            boolean isNew = table.card().names().stream().noneMatch(each -> columnsBefore.containsKey(each.folded()));
            ModelChange.Effect done = ModelChange.Effect.SAFE;
            if (!isNew
                    && !(columnsBefore.containsKey(seen)
                            && columnsAfter.get(seen).containsAll(columnsBefore.get(seen)))) {
                done = ModelChange.Effect.BREAKING;
            } else if (!isNew && !Objects.equals(definitionsBefore.get(name), definitionsAfter.get(name))) {
                done = ModelChange.Effect.REBUILD;
            }
            assertThat(gravest(said).getOrDefault(name, ModelChange.Effect.SAFE))
                    .as("%s in %s", name, said)
                    .isEqualTo(done);
        }
    }

    private Map<String, List<String>> columns() {
        return Stream.of("dv", "bv")
                .flatMap(connection -> project.rows(connection, """
                        select lower(table_name), lower(column_name) || ' ' || data_type from information_schema.columns
                        where lower(table_schema) in ('raw_vault', 'business_vault', 'marts')""").stream())
                .map(row -> row.split(" \\| ", 2))
                .collect(groupingBy(row -> row[0], Collectors.mapping(row -> row[1], toList())));
    }

    /** Of each derived table: whether it is a view, and the fingerprint under which it was last written. */
    private Map<String, String> definitions() {
        Map<String, String> definitions = new HashMap<>();
        for (String schema : List.of("business_vault", "marts")) {
            project.rows("bv", """
                    select f.table_name, t.table_type || f.fact_value
                    from %s.vw_facts f join information_schema.tables t on lower(t.table_name) = f.table_name
                    where fact = 'definition' order by run_id""".formatted(schema))
                    .forEach(row -> definitions.put(StringUtils.substringBefore(row, " | "), row));
        }
        return definitions;
    }

    private static Map<String, ModelChange.Effect> gravest(List<ModelChange> changes) {
        return changes.stream()
                .collect(toMap(
                        ModelChange::object, ModelChange::effect, BinaryOperator.maxBy(Comparator.naturalOrder())));
    }

    @Test
    void aLineNamesTheSettingAndWhatLiesDownstream() {
        ProjectFiles before = ProjectFiles.read(project.root());
        project.edit("v.hdv", "[u, v]", "[u, v, y]")
                .edit("v.hbv", "rank: 1", "rank: 3")
                .edit("v.hdv", "s.csv,", "s.csv, where: n > 0,")
                .edit("vaultwright.yaml", "dv: {", "dv: {properties: {password: hunter2}, ");

        assertThat(project.workspace().diff(List.of("v.hdv", "v.hbv"), before))
                .extracting(change -> change.effect() + " " + change.object() + " " + change.what() + " "
                        + change.downstream().stream().limit(2).toList())
                .contains(
                        "SAFE  changes connections.dv.properties.password []",
                        "SAFE s sets where to n > 0 [hub_a, hub_b]",
                        "SAFE sat_one gains the column y [one.y]",
                        "REBUILD one gains the column y []",
                        "REBUILD merged changes {target: t, from: sat_one.u, rank: 1} in mappings to {target: t, from: sat_one.u, rank: 3} [counted, dim_a]")
                .noneMatch(line -> line.contains("hunter2") || line.contains("of_b "));
    }

    @Test
    void rowsCountTheKeysWhoseHistoryWouldDiffer() {
        project.update("2024-01-01");
        ProjectFiles before = ProjectFiles.read(project.root());
        project.edit("v.hbv", "rank: 1", "rank: 3")
                .edit("v.hdv", "[u, v]", "[u, v, y]")
                .delete("s.csv");

        for (ProjectFiles earlier : Arrays.asList(before, null)) {
            assertThat(project.workspace().histories(project.workspace().diff(List.of(), earlier), earlier))
                    .extracting(history -> history.table().key() + " " + history.changedKeys() + "/" + history.keys()
                            + history.examples().stream()
                                    .map(BusinessKey::label)
                                    .toList() + history.obstacle())
                    .containsExactly("one 0/2[]", "merged 1/2[K]");
        }
    }

    @Test
    void aRevisionIsReadFromGit() throws IOException, InterruptedException {
        project.write("inner/vaultwright.yaml", "format: 1\n").write("inner/other.hdv", "broken");
        for (String command :
                List.of("init -q", "add .", "-c user.name=t -c user.email=t@example.com commit -q -m first")) {
            assertThat(new ProcessBuilder(("git " + command).split(" ", -1))
                            .directory(project.root().toFile())
                            .start()
                            .waitFor())
                    .isZero();
        }
        assertThat(project.workspace().diff(List.of(), GitRevision.read(project.root(), "HEAD")))
                .isEmpty();

        project.delete("v.hdm");
        assertThat(project.workspace().diff(List.of(), GitRevision.read(project.root(), "HEAD")))
                .extracting(ModelChange::kind)
                .containsExactly(ModelChange.Kind.REMOVED);
        assertThatThrownBy(() -> GitRevision.read(project.root(), "--help")).hasMessageContaining("is no revision");
    }
}
