package org.vaultwright.codegen.correct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.inspect.PastRun;
import org.vaultwright.core.run.update.RunEvent;
import org.vaultwright.core.run.update.RunReport;

/** However its deliveries came and were corrected, a vault holds what the right ones give in the order of their load dates. */
class CorrectionPropertyTest {
    private static final int SEEDS = Integer.getInteger("vaultwright.seeds", 1);
    private static final Set<String> NOBODY = Set.of();

    private int minutes;

    static Stream<Arguments> cases() {
        List<Layout> layouts = Layout.pairings().toList();
        return IntStream.range(0, Math.max(SEEDS, 2))
                .mapToObj(seed -> Arguments.of(seed, layouts.get(seed * 3 % layouts.size())));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void lateAndWrongFiles(int seed, Layout layout) {
        Random random = new Random(seed);
        RandomDays deliveries = new RandomDays(random);
        List<Integer> days =
                IntStream.rangeClosed(1, RandomDays.DAYS).boxed().collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(days, random);
        try (TestProject project = RandomDays.project(layout, RandomDays::datedByName)) {
            for (int day : days) {
                String source = RandomDays.SOURCES.get(random.nextInt(2));
                String file = RandomDays.fileName(source, day);
                int mishap = random.nextInt(5);
                RandomDays.SOURCES.forEach(
                        each -> project.write(RandomDays.fileName(each, day), deliveries.right(each, day, NOBODY)));
                if (mishap < 3) {
                    Map<String, List<String>> before = day == days.get(0) ? Map.of() : project.contents("v.hdv");
                    long lastRun = project.workspace().runs(RandomDays.VAULT).stream()
                            .mapToLong(PastRun::id)
                            .max()
                            .orElse(0);
                    load(project.write(file, deliveries.wrong(source, day)), random);
                    if (mishap == 0) {
                        correct(project, new Correction.Undo(RandomDays.VAULT, lastRun), random);
                        assertSame(project.contents("v.hdv"), before);
                    } else if (mishap == 1) {
                        correct(project, restate(source).withWithout(List.of(file)), random);
                    }
                    project.write(file, deliveries.right(source, day, NOBODY));
                    if (mishap == 2) {
                        correct(project, restate(source), random);
                    }
                }
                load(project, random);
            }
            assertSame(
                    withoutFirstSightings(project),
                    fresh(deliveries, NOBODY, CorrectionPropertyTest::withoutFirstSightings));
            assertThat(project.verify()).isEmpty();

            correct(
                    project,
                    new Correction.Erase(RandomDays.VAULT, Name.of("hub_p"), List.of(List.of("K"), List.of("l"))),
                    random);
            Set<String> erased = Set.of("K", "L");
            assertSame(
                    withoutFirstSightings(project),
                    fresh(deliveries, erased, CorrectionPropertyTest::withoutFirstSightings));
            RandomDays.SOURCES.forEach(source -> correct(project, restate(source), random));
            assertSame(
                    withoutSharedHubsSource(project),
                    fresh(deliveries, erased, CorrectionPropertyTest::withoutSharedHubsSource));
            assertThat(project.verify()).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void overwrittenFilesWithAnArchive(int seed, Layout layout) {
        Random random = new Random(100 + seed);
        RandomDays deliveries = new RandomDays(random);
        int wrongDay = 2 + random.nextInt(3);
        UnaryOperator<String> overwritten = source -> "file: " + source + ".csv, archive: true";
        try (TestProject project = RandomDays.project(layout, overwritten);
                TestProject fresh = RandomDays.project(Layout.DUCKDB, overwritten)) {
            for (int day = 1; day <= 5; day++) {
                for (String source : RandomDays.SOURCES) {
                    project.write(
                            source + ".csv",
                            day == wrongDay ? deliveries.wrong(source, day) : deliveries.right(source, day, NOBODY));
                    fresh.write(source + ".csv", deliveries.right(source, day, Set.of("K")));
                }
                project.update(RandomDays.date(day), "v.hdv");
                if (day != wrongDay) {
                    fresh.update(RandomDays.date(day), "v.hdv");
                }
            }
            correct(project, new Correction.Erase(RandomDays.VAULT, Name.of("hub_p"), List.of(List.of("K"))), random);
            RandomDays.SOURCES.forEach(
                    source -> correct(project, restate(source).withWithout(List.of(String.valueOf(wrongDay))), random));

            assertSame(project.contents(), updated(fresh, "v.hbv").contents());
            assertThat(project.verify()).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void olderDeliveriesWithoutTheLaterOnes(int seed, Layout layout) {
        Random random = new Random(200 + seed);
        RandomDays deliveries = new RandomDays(random);
        try (TestProject project = RandomDays.project(layout, RandomDays::datedByName)) {
            for (List<Integer> days : List.of(List.of(4, 5, 6), List.of(1, 2, 3))) {
                List<String> files = new ArrayList<>();
                for (String source : RandomDays.SOURCES) {
                    days.forEach(day -> {
                        files.add(RandomDays.fileName(source, day));
                        project.write(RandomDays.fileName(source, day), deliveries.right(source, day, NOBODY));
                    });
                }
                load(project, random);
                files.forEach(project::delete);
            }
            assertSame(
                    withoutFirstSightings(project),
                    fresh(deliveries, NOBODY, CorrectionPropertyTest::withoutFirstSightings));
            assertThat(project.verify()).isEmpty();
        }
    }

    /** Updates, after each restatement that the update asks for. */
    private void load(TestProject project, Random random) {
        RunReport report = project.workspace().update(List.of(), TestProject.at(nextTime()), event -> {});
        if (!report.succeeded()) {
            List<Correction.Restate> advised = report.failures().stream()
                    .map(failed -> Correction.Restate.advisedIn(failed.remark().text(), RandomDays.VAULT)
                            .orElseGet(() -> fail(report.failureText())))
                    .distinct()
                    .toList();
            advised.forEach(restate -> correct(project, restate, random));
            project.update(nextTime());
        }
    }

    /** Half of the time it is first cut off at some step. If it wasn't made by then it is made again, and else an update finishes it. */
    private void correct(TestProject project, Correction correction, Random random) {
        if (random.nextBoolean()) {
            int before =
                    project.workspace().history(RandomDays.VAULT).corrections().size();
            Cancellation cut = new Cancellation();
            AtomicInteger stepsLeft = new AtomicInteger();
            double share = random.nextDouble();
            project.workspace()
                    .under(cut)
                    .corrector(correction, TestProject.at(nextTime()).now())
                    .run(null, event -> {
                        if (event instanceof RunEvent.Planned planned) {
                            stepsLeft.set((int) (share * planned.plan().steps().size()));
                        } else if (event instanceof RunEvent.Started && stepsLeft.decrementAndGet() == 0) {
                            cut.cancel();
                        }
                    });
            if (project.workspace().history(RandomDays.VAULT).corrections().size() > before) {
                updated(project, "v.hbv");
                return;
            }
        }
        project.correct(nextTime(), correction);
    }

    private Map<String, List<String>> fresh(
            RandomDays deliveries, Set<String> erased, Function<TestProject, Map<String, List<String>>> contents) {
        try (TestProject project = RandomDays.project(Layout.DUCKDB, RandomDays::datedByName)) {
            for (String source : RandomDays.SOURCES) {
                IntStream.rangeClosed(1, RandomDays.DAYS)
                        .forEach(day ->
                                project.write(RandomDays.fileName(source, day), deliveries.right(source, day, erased)));
            }
            return contents.apply(updated(project));
        }
    }

    private TestProject updated(TestProject project, String... targets) {
        project.update(nextTime(), targets);
        return project;
    }

    /** A hub's or a link's load date and record source stay those of a key's first run until it is restated. */
    private static Map<String, List<String>> withoutFirstSightings(TestProject project) {
        Map<String, List<String>> contents = project.contents();
        contents.replaceAll((table, rows) -> table.startsWith("hub") || table.startsWith("lnk")
                ? rows.stream()
                        .map(row -> row.replaceFirst("( \\| [^|]*){2}$", ""))
                        .toList()
                : rows);
        // A key is in a PIT from its hub's load date on.
        contents.computeIfPresent(
                "pit_p",
                (table, rows) -> rows.stream()
                        .filter(row -> !row.endsWith("1900-01-01 | 1900-01-01"))
                        .toList());
        return contents;
    }

    /** Of two sources that first have a key on one day, the hub goes on naming the one that was loaded first. */
    private static Map<String, List<String>> withoutSharedHubsSource(TestProject project) {
        Map<String, List<String>> contents = project.contents();
        contents.computeIfPresent(
                "hub_p",
                (table, rows) -> rows.stream()
                        .map(row -> row.replaceFirst(" \\| [^|]*$", ""))
                        .toList());
        return contents;
    }

    /** A failure shows only the rows that differ. */
    private static void assertSame(Map<String, List<String>> actual, Map<String, List<String>> expected) {
        List<String> differences = new ArrayList<>();
        expected.forEach((table, rows) -> {
            List<String> unexpected = new ArrayList<>(actual.get(table));
            rows.stream()
                    .filter(row -> !unexpected.remove(row))
                    .forEach(row -> differences.add(table + " lacks " + row));
            unexpected.forEach(row -> differences.add(table + " has " + row));
        });
        assertThat(String.join("\n", differences).replaceAll("(\\p{XDigit}{4})\\p{XDigit}{60}", "$1"))
                .isEmpty();
    }

    private static Correction.Restate restate(String source) {
        return new Correction.Restate(RandomDays.VAULT, Name.of(source));
    }

    private String nextTime() {
        return LocalDateTime.of(2024, 2, 1, 0, 0).plusMinutes(++minutes).toString();
    }
}
