package org.vaultwright.codegen.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Rows;

/** Copies rows from PostgreSQL to DuckDB and back, and checks them. It needs the {@code PG*} variables. */
public final class CrossingBenchmark {
    private static final List<Name> COLUMNS = Name.listOf("id", "hk", "label", "amount", "seen");
    private static final String SHAPE = " (id bigint, hk text, label text, amount decimal(12,2), seen timestamp)";
    private static final String SUMS =
            "select count(*), sum(id), sum(amount), max(seen), max(hk), sum(length(label)) from ";

    private CrossingBenchmark() {}

    public static void run(long rows) {
        try (TestProject project = TestProject.in(Layout.MIXED);
                Databases databases = project.writing()) {
            Database server = databases.of(Name.of("dv"));
            Database file = databases.of(Name.of("bv"));
            file.execute("create table here" + SHAPE);
            server.execute(List.of(
                    "create unlogged table there" + SHAPE, "create unlogged table back" + SHAPE, """
                    insert into there
                    select n, md5(n::text), 'Customer ' || n, n / 100.0, timestamp '2024-01-01' + n * interval '1 second'
                    from generate_series(1, %s) as n""".formatted(rows)));
            Rows expected = server.query(SUMS + "there");

            cross("PostgreSQL to DuckDB", server, "there", file, "here", expected);
            cross("DuckDB to PostgreSQL", file, "here", server, "back", expected);
        }
    }

    private static void cross(String way, Database from, String source, Database to, String target, Rows expected) {
        long start = System.nanoTime();
        long rows = to.copy(from, "select * from " + source, List.of(), target, COLUMNS);
        double seconds = (System.nanoTime() - start) / 1e9;
        assertThat(to.query(SUMS + target).rows()).isEqualTo(expected.rows());
        System.out.printf(
                Locale.ROOT,
                "%s: %,d rows in %.1f s, with a heap of %d MB%n",
                way,
                rows,
                seconds,
                Runtime.getRuntime().maxMemory() >> 20);
    }
}
