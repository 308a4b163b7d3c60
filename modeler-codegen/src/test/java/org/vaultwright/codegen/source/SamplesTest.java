package org.vaultwright.codegen.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.sample.Sample;

class SamplesTest {
    private static final String ENGINES = "org.vaultwright.codegen.Layout#engines";

    @TempDir
    Path original;

    /** Loads the sample on the test's connections, where it must give no finding and pass its own tests. */
    private void load(Sample sample, TestProject project) throws IOException {
        sample.copyTo(original);
        String connections = project.read("vaultwright.yaml");
        try (Stream<Path> files = Files.walk(original)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                project.write(original.relativize(file).toString(), Files.readAllBytes(file));
            }
        }
        project.write(
                "vaultwright.yaml",
                project.read("vaultwright.yaml").replaceFirst("connections:\n(  .*\n)+", "")
                        + connections.substring(connections.indexOf("connections:")));
        assertThat(project.check()).isEmpty();
        project.update("2024-07-01");
        assertThat(project.verify()).isEmpty();
    }

    @ParameterizedTest
    @MethodSource(ENGINES)
    void retailTellsTheStoriesOfItsReadme(Layout layout) throws IOException {
        try (TestProject project = TestProject.in(layout)) {
            load(Sample.RETAIL, project);
            assertThat(project.rows("bv", """
                    select valid_from, email, tier, city from business_vault.customer_360
                    where customer_id = '1042' order by valid_from
                    """))
                    .containsExactly(
                            "2024-01-01 | ana@old.example | silver | NULL",
                            "2024-01-16 | ana@old.example | silver | Lisbon",
                            "2024-02-07 | ana@shop.example | silver | Lisbon",
                            "2024-03-14 09:30:00 | ana@new.example | gold | Lisbon");
            assertThat(project.rows("bv", """
                    select count(distinct customer_hk), count(case when domain in ('stale.example', 'trial.example') then 1 end)
                    from business_vault.customer_360
                    """)).containsExactly("300 | 0");
            assertThat(project.rows("bv", """
                    select count(*), count(full_name) from marts.fact_order join marts.dim_customer using (customer_key)
                    """)).containsExactly("600 | 600");
            assertThat(project.rows("bv", """
                    select count(distinct order_no), count(*) - count(full_name), min(month_name), max(d.month)
                    from marts.fact_order_line join marts.dim_customer using (customer_key) join marts.dim_date d using (date_key)
                    """)).containsExactly("600 | 0 | April | 5");
        }
    }

    @ParameterizedTest
    @MethodSource(ENGINES)
    void flightsFindTheAirportThatArrivesLate(Layout layout) throws IOException {
        try (TestProject project = TestProject.in(layout)) {
            load(Sample.FLIGHTS, project);
            assertThat(project.rows("""
                    select count(*), count(case when delayed then 1 end), count(case when city = 'Austin' then 1 end)
                    from marts.fact_flight join marts.dim_airport on airport_key = origin_key
                    """)).containsExactly("5000 | 1095 | 32");
            assertThat(
                            project.rows(
                                    "select count(*), max(d.quarter) from marts.fact_flight join marts.dim_date d using (date_key)"))
                    .containsExactly("5000 | 1");
            assertThat(project.rows("""
                    select h.load_ts, s.load_ts from raw_vault.hub_airport h join raw_vault.sat_airport s using (airport_hk)
                    where iata = 'AUS'
                    """)).containsExactly("2001-02-01 | 2001-03-15");
        }
    }

    @ParameterizedTest
    @MethodSource(ENGINES)
    void snapshotsKeepBothKindsOfHistory(Layout layout) throws IOException {
        try (TestProject project = TestProject.in(layout)) {
            load(Sample.SNAPSHOTS, project);
            assertThat(
                            project.rows(
                                    "select staff_no, count(*), min(valid_to) from raw_vault.staff_history where staff_no < '004' group by staff_no"))
                    .containsExactlyInAnyOrder(
                            "001 | 3 | 2024-02-01", "002 | 1 | 9999-12-31 23:59:59", "003 | 2 | 2024-02-01");
            assertThat(project.rows(
                            "select valid_from, hourly_rate from raw_vault.rate_history where grade = 'junior'"))
                    .containsExactlyInAnyOrder("2024-01-01 09:00:00 | 95", "2024-02-15 13:30:00 | 99.5");
        }
    }
}
