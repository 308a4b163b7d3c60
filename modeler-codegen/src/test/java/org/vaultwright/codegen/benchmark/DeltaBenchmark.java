package org.vaultwright.codegen.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.vaultwright.codegen.benchmark.Trials.median;
import static org.vaultwright.codegen.benchmark.Trials.print;
import static org.vaultwright.codegen.benchmark.Trials.seconds;

import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CardId;

/** Times a small delta through all layers, in a project of some keys and in one of ten times as many. */
public record DeltaBenchmark(Trials trials) {
    private static final int CHANGED = 500;
    private static final int NEW = 500;
    /** They aren't timed. The first shows that deliveries have become small, and the second builds an index for that. */
    private static final int FIRST_NIGHTS = 2;

    private static final LocalDateTime AFTER_THE_SNAPSHOT = LocalDateTime.of(2024, 2, 2, 0, 0, 1);

    private static final String VAULT = """
            format: 1
            connection: dv
            hashing: {algorithm: md5}
            sources:
              customers: {%s, columns: {points: integer}}
            hubs:
              hub_customer: {businessKeys: [id], feeds: [customers]}
              hub_town: {businessKeys: [town]}
            links:
              lnk_lives: {ends: {customer_hk: hub_customer, town_hk: hub_town}, feeds: [customers]}
            satellites:
              sat_customer: {parent: hub_customer, source: customers, attributes: [email, points]}
            """;

    /** No snapshot falls due with a delta, since one has a row for every key. */
    private static final String BUSINESS = """
            format: 1
            vault: v.hdv
            connection: bv
            scd2:
              customer: {inputs: [sat_customer]}
            pits:
              pit: {parent: hub_customer, satellites: [sat_customer], cadence: monthly, start: 2024-01-15}
            """;

    private static final String STAR = """
            format: 1
            businessVault: v.hbv
            dimensions:
              dim_customer: {hub: hub_customer, attributes: [customer.email]}
              dim_town: {hub: hub_town}
            facts:
              fact_residence:
                grain: lnk_lives
                dimensions: {customer_key: {dimension: dim_customer}, town_key: {dimension: dim_town}}
            """;

    private record Stock(TestProject project, int keys, List<Double> times) {
        void loadFirst() {
            project.write(
                            "v.hdv",
                            VAULT.formatted(
                                    project.layout() == Layout.DUCKDB
                                            ? "file: customers.csv"
                                            : "table: public.customers"))
                    .write("v.hbv", BUSINESS)
                    .write("v.hdm", STAR);
            deliver(0, numbers("n", keys));
            Command.in(project.root()).run("update", "v.hdv", "--now", "2024-01-01");
            Command.in(project.root()).run("update", "v.hbv", "v.hdm", "--now", AFTER_THE_SNAPSHOT.toString());
            if (project.layout() == Layout.POSTGRESQL) {
                // The server would do this by itself long before the next night, and here while it is timed.
                project.outsideATransaction("dv", "vacuum (analyze)");
            }
        }

        /** The changed keys are spread over all that are stored. */
        void loadDelta(int number) {
            deliver(
                    number,
                    numbers("n * " + keys / CHANGED + " + " + number, CHANGED) + " union all "
                            + numbers("n + " + (keys + (number - 1) * NEW), NEW));
            String now = AFTER_THE_SNAPSHOT.plusHours(number).toString();
            double time = seconds(() -> Command.in(project.root()).run("update", "--now", now));
            if (number > FIRST_NIGHTS) {
                times.add(time);
            }
        }

        void check(int deltas) {
            long all = keys + (long) deltas * NEW;
            long versions = all + (long) deltas * CHANGED;
            String points = " | " + (long) (CHANGED + NEW) * deltas * (deltas + 1) / 2;
            assertThat(project.rows("select count(*), sum(points) from raw_vault.sat_customer where run_id > 0"))
                    .containsExactly(versions + points);
            assertThat(project.rows("bv", "select count(*), sum(points) from business_vault.customer"))
                    .containsExactly(versions + points);
            assertThat(project.rows("bv", "select count(*) from business_vault.pit"))
                    .containsExactly(String.valueOf(keys));
            assertThat(project.rows("bv", "select count(*) from marts.fact_residence"))
                    .containsExactly(String.valueOf(all));
        }

        /** As the designer asks for it, in a process that is running already. */
        void timeline() {
            CardId table = new CardId(Path.of("v.hbv"), Name.of("customer"));
            assertThat(project.workspace()
                            .explainer()
                            .explain(table, List.of("C1"))
                            .versions())
                    .hasSize(2);
        }

        private String numbers(String value, int count) {
            return "select %s as n from (%s) numbers"
                    .formatted(value, project.dialect("dv").numbersUpTo("cast(" + (count - 1) + " as bigint)"));
        }

        private void deliver(int points, String numbers) {
            Dialect dialect = project.dialect("dv");
            String rows = """
                    select 'C' || n as id, 'Town' || mod(n, 1201) as town, 'c' || n || '@shop.example' as email, %s as points
                    from (%s) delivered""".formatted(points, numbers);
            if (project.layout() == Layout.DUCKDB) {
                String file = project.root().resolve("customers.csv").toString();
                project.execute("dv", "copy (" + rows + ") to " + dialect.text(file));
            } else {
                project.execute(
                        "dv",
                        "drop table if exists public.customers",
                        "create table public.customers as " + rows,
                        "analyze public.customers");
            }
        }
    }

    /** The two projects take turns. */
    public void run() {
        for (Layout engine : trials.engines()) {
            try (TestProject few = TestProject.in(engine);
                    TestProject many = TestProject.in(engine)) {
                Stock small = new Stock(few, trials.rows(), new ArrayList<>());
                Stock large = new Stock(many, 10 * trials.rows(), new ArrayList<>());
                List<Stock> both = List.of(small, large);
                both.forEach(Stock::loadFirst);
                for (int number = 1; number <= FIRST_NIGHTS + trials.runs(); number++) {
                    small.loadDelta(number);
                    large.loadDelta(number);
                }
                both.forEach(stock -> stock.check(FIRST_NIGHTS + trials.runs()));
                print(
                        "%s, a delta of %,d rows: %.2f s with %,d keys stored, %.2f s with %,d (%.2f times as long)",
                        Trials.name(engine),
                        CHANGED + NEW,
                        median(small.times()),
                        small.keys(),
                        median(large.times()),
                        large.keys(),
                        median(large.times()) / median(small.times()));
                print(
                        "%s, the Timeline of one key among %,d: %.2f s",
                        Trials.name(engine), large.keys(), trials.median(large::timeline));
            }
        }
    }
}
