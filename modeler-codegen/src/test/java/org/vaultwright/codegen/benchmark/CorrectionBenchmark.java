package org.vaultwright.codegen.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.vaultwright.codegen.benchmark.Trials.median;
import static org.vaultwright.codegen.benchmark.Trials.print;
import static org.vaultwright.codegen.benchmark.Trials.seconds;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.IntStream;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;

/** Times the archive and the corrections on {@link Deliveries}, beside a first load, and checks what they leave. */
public record CorrectionBenchmark(Trials trials) {
    private static final int ERASED = 1_000;
    private static final int NIGHTS = 30;

    public void corrections() {
        Deliveries deliveries = new Deliveries(trials.rows(), 100);
        for (Layout engine : trials.engines()) {
            Map<String, List<Double>> times = new LinkedHashMap<>();
            try (TestProject project = TestProject.in(engine)) {
                deliveries.deliver(project, 1);
                deliveries.deliver(project, 2);
                project.write(
                        "keys.csv",
                        IntStream.range(0, ERASED).mapToObj(n -> "A" + n + "\n").collect(joining()));
                for (int run = 0; run < trials.runs(); run++) {
                    once(
                            project,
                            deliveries,
                            (work, seconds) -> times.computeIfAbsent(work, unknown -> new ArrayList<>())
                                    .add(seconds));
                }
            }
            double first = median(times.get("first load"));
            double changed = median(times.get("1% changed"));
            times.forEach((work, seconds) -> print(
                    "%s, %s: %.2f s (%.2f of %s)",
                    Trials.name(engine),
                    work,
                    median(seconds),
                    median(seconds) / (work.startsWith("1%") ? changed : first),
                    work.startsWith("1%") ? "that without an archive" : "the first load"));
        }
    }

    /** By the bytes of the values that it holds, before an engine compresses them. */
    public void roomOfAnArchive() {
        Deliveries deliveries = new Deliveries(trials.rows() / 10, 100);
        try (TestProject project = TestProject.in(Layout.DUCKDB)) {
            List<Long> sizes = new ArrayList<>();
            for (int night = 1; night <= NIGHTS; night++) {
                deliveries.deliver(project, night);
                load(project, night, ", archive: true, delivery: full");
                sizes.add(Long.valueOf(project.rows("""
                        select sum(32 + coalesce(strlen(row_data), 0))
                        from (from raw_vault.vw_archive_accounts union all from raw_vault.vw_archive_payments)""").get(0)));
            }
            print(
                    "An archive of %d full deliveries with 1%% changes: %.2f times the room of one",
                    NIGHTS, (double) sizes.get(NIGHTS - 1) / sizes.get(0));
        }
    }

    private void once(TestProject project, Deliveries deliveries, ObjDoubleConsumer<String> timed) {
        Command command = new Command(project.root(), "-Xmx256m");
        for (String archive : List.of(", archive: true", "")) {
            String with = archive.isEmpty() ? "" : " with an archive";
            Deliveries.emptyVault(project);
            timed.accept("first load" + with, seconds(() -> load(project, 1, archive)));
            timed.accept("1% changed" + with, seconds(() -> load(project, 2, archive)));
            deliveries.check(project, "raw_vault", 2);
        }
        timed.accept("undo of that", seconds(() -> command.run("undo", "--yes")));
        deliveries.check(project, "raw_vault", 1);
        timed.accept(
                "erasing 1,000 keys",
                seconds(() -> command.run("erase", "hub_account", "--keys", "keys.csv", "--yes")));
        assertThat(project.rows("select count(*) from raw_vault.sat_account where email is null and run_id > 0"))
                .containsExactly(String.valueOf(ERASED));
    }

    private static void load(TestProject project, int day, String settings) {
        Deliveries.writeModel(project, source -> Deliveries.place(project, source, day) + settings);
        project.edit("v.hdv", "family_name, email,", "family_name, {name: email, personal: true},");
        new Command(project.root(), "-Xmx256m").run("update");
    }
}
