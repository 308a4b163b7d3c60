package org.vaultwright.codegen.dimensional;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.codegen.benchmark.Command;
import org.vaultwright.codegen.benchmark.Trials;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.core.model.Hashing;

/** Times a fact of order lines beside hand-written SQL, on a vault whose rows the engine makes itself. */
public final class StarBenchmark {
    private static final int LINES_OF_AN_ORDER = 5;

    private static final String VAULT = """
            format: 1
            connection: dv
            sources:
              none: {file: none.csv, deleted: "op = 'D'", columns: {amount: "decimal(10,2)", ordered_on: date}}
            hubs:
              hub_order: {businessKeys: [order_no]}
              hub_product: {businessKeys: [sku]}
              hub_customer: {businessKeys: [id]}
              hub_rep: {businessKeys: [rep]}
            links:
              lnk_line: {ends: {order_hk: hub_order, product_hk: hub_product}, dependentKeys: [line_no]}
              lnk_placed: {ends: {order_hk: hub_order, customer_hk: hub_customer}, feeds: [none]}
              lnk_served: {ends: {customer_hk: hub_customer, rep_hk: hub_rep}, feeds: [none]}
            satellites:
              sat_line: {parent: lnk_line, source: none, attributes: [amount]}
              sts_line: {parent: lnk_line, source: none, kind: status}
              sat_order: {parent: hub_order, source: none, attributes: [ordered_on]}
              sts_order: {parent: hub_order, source: none, kind: status}
              sat_customer: {parent: hub_customer, source: none, attributes: [tier]}
            """;

    private static final String STAR = """
            format: 1
            vault: v.hdv
            materialize: table
            dimensions:
              dim_date: {kind: date}
              dim_customer: {hub: hub_customer, type: 2, attributes: [sat_customer.tier]}
              dim_rep: {hub: hub_rep}
            facts:
              fact_line:
                grain: lnk_line
                measures: [sat_line.amount, sat_order.ordered_on]
                dimensions:
                  date_key: {dimension: dim_date, at: ordered_on}
                  customer_key: {dimension: dim_customer, via: lnk_placed, at: ordered_on}
                  rep_key: {dimension: dim_rep, via: [lnk_placed, lnk_served]}
            """;

    /** It reads the dimensions as they were loaded, and knows nothing of a key's first hours. */
    private static final String BY_HAND = """
            with line as (%s),
            line_status as (%s),
            header as (%s),
            header_status as (%s),
            placed as (%s),
            served as (%s),
            customer as (
              select h.customer_hk, d.customer_key, d.valid_to,
                case when d.version = 1 then timestamp '1900-01-01' else d.valid_from end as valid_from
              from marts.dim_customer d join raw_vault.hub_customer h on h.id = d.id)
            select l.line_hk,
              coalesce(cast(date_part('year', o.ordered_on) * 10000 + date_part('month', o.ordered_on) * 100
                + date_part('day', o.ordered_on) as bigint), -1) as date_key,
              coalesce(c.customer_key, repeat('0', 64)) as customer_key, coalesce(r.rep_hk, repeat('0', 64)) as rep_key,
              s.amount, o.ordered_on
            from raw_vault.lnk_line l
            left join line s on s.line_hk = l.line_hk
            left join line_status ls on ls.line_hk = l.line_hk
            left join header o on o.order_hk = l.order_hk
            left join header_status os on os.order_hk = l.order_hk
            left join placed p on p.order_hk = l.order_hk
            left join served r on r.customer_hk = p.customer_hk
            left join customer c on c.customer_hk = p.customer_hk and o.ordered_on >= c.valid_from and o.ordered_on < c.valid_to
            where l.run_id > 0 and ls.is_deleted is not true and os.is_deleted is not true""".formatted(
                    latest("sat_line", "line_hk", "amount"),
                    latest("sts_line", "line_hk", "is_deleted"),
                    latest("sat_order", "order_hk", "ordered_on"),
                    latest("sts_order", "order_hk", "is_deleted"),
                    latest("lnk_placed", "order_hk", "customer_hk"),
                    latest("lnk_served", "customer_hk", "rep_hk"));

    /** It reads every column but the hash key, so no join can be skipped. */
    private static final String TOTALS = """
            select left(customer_key, 1), left(rep_key, 1), count(*), sum(amount), sum(date_key)
            from (%s) f group by 1, 2 order by 1, 2""";

    private final TestProject project;
    private final Dialect dialect;

    private StarBenchmark(TestProject project) {
        this.project = project;
        this.dialect = project.dialect("dv");
    }

    public static void run(Layout layout, Trials trials) {
        try (TestProject project = TestProject.in(layout)) {
            project.write("none.csv", "order_no,sku,line_no,id,rep,op,amount,ordered_on,tier\n")
                    .write("v.hdv", VAULT)
                    .write("v.hdm", STAR)
                    .update("2024-01-01", "v.hdv");
            StarBenchmark benchmark = new StarBenchmark(project);
            benchmark.fill(trials.rows());
            benchmark.time(trials);
        }
    }

    private void time(Trials trials) {
        Runnable update = () -> Command.in(project.root()).run("update", "v.hdm", "--now", "2025-01-01");
        Runnable loadByHand =
                () -> project.execute("dv", "delete from marts.fact_line", "insert into marts.fact_line " + BY_HAND);
        String ofTheFact = TOTALS.formatted("select * from marts.fact_line");
        update.run();
        List<String> expected = project.rows(TOTALS.formatted(BY_HAND));
        assertThat(project.rows(ofTheFact)).hasSizeGreaterThan(1).isEqualTo(expected);
        compare("the table refilled", trials, this::emptyFact, update, loadByHand);

        project.edit("v.hdm", "grain: lnk_line", "grain: lnk_line\n    materialize: view");
        update.run();
        compare(
                "totals of the view",
                trials,
                () -> {},
                () -> assertThat(project.rows(ofTheFact)).isEqualTo(expected),
                () -> assertThat(project.rows(TOTALS.formatted(BY_HAND))).isEqualTo(expected));
    }

    /** Otherwise each run would leave the next more dead rows to pass over. */
    private void emptyFact() {
        project.execute("dv", "truncate marts.fact_line");
    }

    /** The two take turns, so that a busy minute slows both. */
    private void compare(String title, Trials trials, Runnable preparation, Runnable ours, Runnable byHand) {
        List<Double> own = new ArrayList<>();
        List<Double> theirs = new ArrayList<>();
        for (int run = 0; run < trials.runs(); run++) {
            preparation.run();
            own.add(Trials.seconds(ours));
            preparation.run();
            theirs.add(Trials.seconds(byHand));
        }
        Trials.print(
                "%s, %,d lines, %s: %.2f s, by hand %.2f s (%.2f of it)",
                Trials.name(project.layout()),
                trials.rows() * LINES_OF_AN_ORDER,
                title,
                Trials.median(own),
                Trials.median(theirs),
                Trials.median(own) / Trials.median(theirs));
    }

    /** A tenth of the lines change and a fiftieth are deleted. Each customer has three versions, and some a second rep. */
    private void fill(int orders) {
        int lines = orders * LINES_OF_AN_ORDER;
        int customers = orders / 10;
        int reps = 100;
        insert("hub_order (order_hk, order_no", orders, 0, key("n"), "cast(n as text)");
        insert("hub_customer (customer_hk, id", customers, 0, key("n"), "cast(n as text)");
        insert("hub_rep (rep_hk, rep", reps, 0, key("n"), "cast(n as text)");
        insert(
                "lnk_line (line_hk, order_hk, product_hk, line_no",
                lines,
                0,
                key("n"),
                key("mod(n, " + orders + ")"),
                key("mod(n, 997)"),
                "'1'");
        insert(
                "lnk_placed (placed_hk, order_hk, customer_hk",
                orders,
                0,
                key("n"),
                key("n"),
                key("mod(n, " + customers + ")"));
        insert(
                "lnk_served (served_hk, customer_hk, rep_hk",
                customers,
                0,
                key("n"),
                key("n"),
                key("mod(n, " + reps + ")"));
        insert("lnk_served (served_hk, customer_hk, rep_hk", customers / 5, 9, key("-n - 1"), key("n * 5"), key("7"));
        insert("sat_line (line_hk, amount", lines, 0, key("n"), "mod(n, 9973) / 100.0");
        insert("sat_line (line_hk, amount", lines / 10, 9, key("n * 10"), "1");
        insert("sts_line (line_hk, is_deleted", lines, 0, key("n"), "false");
        insert("sts_line (line_hk, is_deleted", lines / 50, 19, key("n * 50"), "true");
        insert(
                "sat_order (order_hk, ordered_on",
                orders,
                0,
                key("n"),
                dialect.plusDays("date '2023-12-01'", "mod(n, 389)"));
        insert("sts_order (order_hk, is_deleted", orders, 0, key("n"), "false");
        insert("sts_order (order_hk, is_deleted", orders / 100, 19, key("n * 100 + 1"), "true");
        for (int version = 0; version < 3; version++) {
            insert("sat_customer (customer_hk, tier", customers, version * 100, key("n"), "'tier " + version + "'");
        }
    }

    private void insert(String into, int count, int day, String... values) {
        project.execute(
                "dv",
                "insert into raw_vault.%s, load_ts, run_id) select %s, %s, 1 from (%s) numbers"
                        .formatted(
                                into,
                                String.join(", ", values),
                                dialect.date(LocalDate.of(2024, 1, 1).plusDays(day)),
                                dialect.numbersUpTo(String.valueOf(count - 1))));
        dialect.analyze("raw_vault." + into.substring(0, into.indexOf(' ')), List.of())
                .forEach(sql -> project.execute("dv", sql));
    }

    private String key(String number) {
        return dialect.hash(Hashing.Algorithm.SHA256, "cast(" + number + " as text)");
    }

    private static String latest(String table, String key, String column) {
        return "select distinct on (%s) %1$s, %s from raw_vault.%s order by %1$s, load_ts desc"
                .formatted(key, column, table);
    }
}
