package org.vaultwright.codegen.business;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.Iterator;
import java.util.List;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.benchmark.Trials;

/** Times a Business Vault on generated rows, and checks what it loaded. */
public final class BusinessBenchmark {
    private static final String NOW = "2024-12-31";
    private static final int VERSIONS = 50_000;

    private static final String RANKED = """
            scd2:
              customer:
                inputs: [sat_a, sat_b, sat_c]
                mappings:
                  - {target: email, from: sat_a.email, rank: 1}
                  - {target: email, from: sat_b.email, rank: 2}
                  - {target: email, from: sat_c.email, rank: 3}
                  - {target: tier, from: sat_c.tier, rank: 1}
                  - {target: tier, from: sat_b.tier, rank: 2}
                  - {target: tier, from: sat_a.tier, rank: 3}
            """;

    private static final String MERGED = Customers.MAP
            + RANKED.replace("[sat_a, sat_b, sat_c]", "{sat_a: {system: OLD}, sat_b: {system: NEW}, sat_c: {}}")
            + "    identityMap: idm\n    calendar: cutover\n";

    private static final String BY_HAND = """
            insert into business_vault.customer
            with events as (
              select c_hk, load_ts, 1 as i, email, tier from raw_vault.sat_a where run_id > 0
              union all select c_hk, load_ts, 2, email, tier from raw_vault.sat_b where run_id > 0
              union all select c_hk, load_ts, 3, email, tier from raw_vault.sat_c where run_id > 0),
            counted as (
              select *, lead(load_ts) over w as next_ts, count(case when i = 1 then 1 end) over w as na,
                count(case when i = 2 then 1 end) over w as nb, count(case when i = 3 then 1 end) over w as nc
              from events window w as (partition by c_hk order by load_ts, i rows unbounded preceding)),
            carried as (
              select c_hk, load_ts, next_ts,
                coalesce(first_value(case when i = 1 then email end) over a, first_value(case when i = 2 then email end) over b,
                  first_value(case when i = 3 then email end) over c) as email,
                coalesce(first_value(case when i = 3 then tier end) over c, first_value(case when i = 2 then tier end) over b,
                  first_value(case when i = 1 then tier end) over a) as tier,
                concat_ws(',', case when first_value(case when i = 1 then load_ts end) over a = load_ts then 'sat_a' end,
                  case when first_value(case when i = 2 then load_ts end) over b = load_ts then 'sat_b' end,
                  case when first_value(case when i = 3 then load_ts end) over c = load_ts then 'sat_c' end) as record_source
              from counted
              window a as (partition by c_hk, na order by load_ts, i), b as (partition by c_hk, nb order by load_ts, i),
                c as (partition by c_hk, nc order by load_ts, i)),
            changes as (
              select *, row_number() over w = 1 or email is distinct from lag(email) over w or tier is distinct from lag(tier) over w as changed
              from carried where next_ts is distinct from load_ts window w as (partition by c_hk order by load_ts))
            select v.c_hk, h.id, email, tier, v.load_ts as valid_from,
              coalesce(lead(v.load_ts) over (partition by v.c_hk order by v.load_ts), timestamp '9999-12-31 23:59:59') as valid_to, v.record_source
            from changes v join raw_vault.hub_c h on h.c_hk = v.c_hk where changed""";

    private final Layout layout;
    private final int keys;
    private final Trials trials;

    public BusinessBenchmark(Layout layout, Trials trials) {
        this.layout = layout;
        this.keys = trials.rows();
        this.trials = trials;
    }

    public void ranked() {
        incremental("three ranked inputs", RANKED);
    }

    public void merged() {
        incremental("with identity map and calendar", MERGED);
    }

    public void longHistories() {
        manyVersions();
        longChain();
    }

    private void incremental(String title, String business) {
        try (GeneratedVault vault = new GeneratedVault(layout, business)) {
            vault.addKeys(keys);
            vault.addHistories(keys);
            vault.addMatches(keys / 20, "n * 20", "n * 20 + 1");
            double first = Trials.seconds(() -> vault.update(NOW, false));
            double rebuild = trials.median(() -> vault.update(NOW, true));
            double changed = trials.median(() -> vault.changeOneInAHundred(keys), () -> vault.update(NOW, false));
            vault.verify();
            print(
                    "%s, %,d keys: first load %.2f s, rebuild %.2f s, 1%% changed %.2f s (%.2f of the rebuild)",
                    title, keys, first, rebuild, changed, changed / rebuild);
            if (business.equals(RANKED)) {
                double byHand = trials.median(
                        () -> vault.project().execute("bv", "delete from business_vault.customer", BY_HAND));
                vault.verify();
                print(
                        "the same table refilled by hand-written SQL %.2f s (the rebuild takes %.2f of it)",
                        byHand, rebuild / byHand);
            }
        }
    }

    private void manyVersions() {
        try (GeneratedVault vault = new GeneratedVault(layout, RANKED)) {
            vault.addKeys(1);
            vault.addVersionsOfOneKey(VERSIONS);
            double rebuild = trials.median(() -> vault.update(NOW, true));
            assertThat(vault.project().rows("bv", "select count(*) from business_vault.customer"))
                    .containsExactly(String.valueOf(VERSIONS));
            print("one key with %,d versions: %.2f s", VERSIONS, rebuild);
        }
    }

    /** All keys become one cluster, in which each deletion makes an older key's row apply again. */
    private void longChain() {
        int length = keys / 10;
        String business =
                Customers.MAP + "scd2:\n  customer: {inputs: {sat_a: {deletedBy: status_a}}, identityMap: idm}\n";
        try (GeneratedVault vault = new GeneratedVault(layout, business)) {
            vault.addKeys(length + 1);
            vault.addRowsDeletedInReverse(length);
            vault.addMatches(length, "n", "n + 1");
            double rebuild = trials.median(() -> vault.update(NOW, true));
            assertThat(vault.project().rows("bv", "select count(distinct c_hk), count(*) from business_vault.customer"))
                    .containsExactly("1 | " + (2 * length - 1));
            print("one chain of %,d merged keys, with deletions: %.2f s", length, rebuild);
        }
    }

    public void oneMoreDay() {
        int pitKeys = keys / 10;
        try (GeneratedVault vault = new GeneratedVault(
                layout, "pits:\n  pit: {parent: hub_c, satellites: [sat_a, sat_b, sat_c], start: 2024-07-01}\n")) {
            vault.addKeys(pitKeys);
            vault.addHistories(pitKeys);
            for (int held : List.of(10, 100)) {
                Iterator<LocalDate> days = LocalDate.of(2024, 7, 1)
                        .plusDays(held)
                        .datesUntil(LocalDate.of(2025, 1, 1))
                        .iterator();
                vault.update(days.next().toString(), false);
                double day = trials.median(() -> vault.update(days.next().toString(), false));
                assertThat(vault.project().rows("bv", "select count(*) from business_vault.pit"))
                        .containsExactly(String.valueOf((long) pitKeys * (held + trials.runs())));
                print("one more day of a PIT of %,d keys that holds %d days: %.2f s", pitKeys, held, day);
            }
        }
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void print(String format, Object... values) {
        Trials.print(Trials.name(layout) + ", " + format, values);
    }
}
