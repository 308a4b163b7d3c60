package org.vaultwright.codegen.spark;

import static java.util.function.Predicate.not;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;

class SparkRetailTest {
    private static final List<String> LATER = List.of(
            "data/kafka/events_20240601.jsonl", "data/shop/orders_20240601.csv", "data/shop/lines_20240601.csv");

    private static final Predicate<String> IS_FOR_THE_LEASE =
            Pattern.compile("`\\.vw_lock|from values \\(0\\)").asPredicate();

    /** A look at the catalog, at a query's columns or at a table's versions, or the journal of a step. */
    private static final Predicate<String> IS_NO_WORK = Pattern.compile(
                    "show (schemas|tables|views)|limit 0|describe history|vw_open_step_")
            .asPredicate();

    @Test
    void twoDeliveriesGiveTheRowsThatTheEmbeddedEngineGives() throws IOException {
        try (TestProject spark = TestProject.in(Layout.SPARK).withSample("retail");
                TestProject embedded = TestProject.in(Layout.DUCKDB).withSample("retail")) {
            List<TestProject> both = List.of(spark, embedded);
            for (TestProject project : both) {
                LATER.forEach(project::delete);
                project.update("2024-05-15");
            }
            assertSameRows(spark, embedded);

            for (TestProject project : both) {
                for (String file : LATER) {
                    project.write(file, Files.readAllBytes(Path.of("../samples/retail", file)));
                }
                project.update("2024-06-15");
            }
            assertSameRows(spark, embedded);
        }
    }

    @Test
    void anUpdateSendsFewStatements() throws IOException {
        try (TestProject project = TestProject.in(Layout.SPARK).withSample("retail")) {
            List<String> first = statementsOfAnUpdate(project, "2024-06-15");
            List<String> nothingNew = statementsOfAnUpdate(project, "2024-06-16");

            assertThat(first)
                    .hasSizeBetween(200, 280)
                    .filteredOn(not(IS_NO_WORK))
                    .hasSizeLessThanOrEqualTo(150);
            assertThat(nothingNew)
                    .hasSizeBetween(40, 70)
                    .filteredOn(not(IS_NO_WORK))
                    .hasSizeLessThanOrEqualTo(40);
        }
    }

    /** Less those of the lease, whose number depends on the time that it takes. */
    private static List<String> statementsOfAnUpdate(TestProject project, String time) throws IOException {
        List<String> sent = new ArrayList<>();
        try (CuttingRelay relay = new CuttingRelay(request -> !sent.add(request))) {
            project.variable("SPARK_PORT", String.valueOf(relay.port())).update(TestProject.smallAt(time));
        }
        project.variable("SPARK_PORT", System.getenv("SPARK_PORT"));
        return sent.stream().filter(not(IS_FOR_THE_LEASE)).toList();
    }

    private static void assertSameRows(TestProject spark, TestProject embedded) {
        Map<String, List<String>> found = spark.contents();
        embedded.contents()
                .forEach((table, rows) -> assertThat(found.get(table)).as(table).containsExactlyElementsOf(rows));
    }
}
