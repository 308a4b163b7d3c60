package org.vaultwright.codegen.benchmark;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.vaultwright.codegen.Layout;

/**
 * How much is measured, and how often.
 *
 * @param rows of a source, or the keys of a hub
 * @param runs how many times each figure is taken
 */
public record Trials(int rows, int runs, List<Layout> engines) {
    /** In seconds. The preparation isn't timed. */
    public double median(Runnable preparation, Runnable work) {
        return median(IntStream.range(0, runs)
                .mapToObj(run -> {
                    preparation.run();
                    return seconds(work);
                })
                .toList());
    }

    public double median(Runnable work) {
        return median(() -> {}, work);
    }

    public static double median(List<Double> times) {
        return times.stream().sorted().toList().get(times.size() / 2);
    }

    public static double seconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    public static String name(Layout engine) {
        return engine == Layout.DUCKDB ? "DuckDB" : "PostgreSQL";
    }

    @SuppressWarnings("AnnotateFormatMethod")
    public static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
