package org.vaultwright.codegen.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.TimeZone;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.RowSink;
import org.vaultwright.core.run.Rows;
import org.vaultwright.core.run.browse.PageRequest;
import org.vaultwright.core.run.browse.RowPage;
import org.vaultwright.core.run.inspect.TableBrowser;

class DatabaseTest {
    private static final Name DV = Name.of("dv");
    private static final Name BV = Name.of("bv");
    private static final List<Name> COLUMNS = Name.listOf("n", "t", "d", "f", "b", "day", "at");
    private static final String TABLE =
            "(n bigint, t text, d decimal(38,9), f double precision, b boolean, day date, \"at\" timestamp)";

    /** The times are those that a driver gets wrong if it goes through the machine's zone or the old calendar. */
    @Test
    void everyValueCrossesBetweenEnginesAndIsSpelledAlike() {
        TimeZone zone = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/St_Johns"));
        try (TestProject project = TestProject.in(Layout.MIXED);
                Databases databases = project.writing()) {
            Database server = databases.of(DV);
            Database file = databases.of(BV);
            server.execute(List.of("create table there " + TABLE, "create table back " + TABLE, """
                    insert into there values
                      (1, E'a,"b"\\n\\\\.\\n\\\\N\\r😀', 0.000000001, 0.1, true, '1582-10-10', '2024-03-10 02:30:00'),
                      (2, '', -12345678901234567890123456789.123456789, 'NaN', false, '0001-01-01', '1500-02-28 23:59:59.999999'),
                      (3, ' ', 0, '-Infinity', null, '9999-12-31', '1969-12-31 23:59:59.5'),
                      (4, null, null, 1e300, null, null, '2024-11-03 01:30:00'),
                      (5, null, null, null, null, null, null)"""));
            file.execute("create table here " + TABLE);

            assertThat(file.copy(server, "select * from there where n > ?", List.of(0L), "here", COLUMNS))
                    .isEqualTo(5);
            server.copy(file, "select * from here", List.of(), "back", COLUMNS);

            assertThat(server.count("table there except table back")).isZero();
            Rows rows = file.query("select *, cast(\"at\" as timestamptz) as zoned from here where n <> 2 order by n");
            assertThat(rows)
                    .isEqualTo(server.query(
                            "select *, cast(\"at\" as timestamptz) as zoned from there where n <> 2 order by n"));
            assertThat(rows.rows().get(1))
                    .containsExactly(
                            "3",
                            " ",
                            "0.000000000",
                            "-Infinity",
                            null,
                            "9999-12-31",
                            "1969-12-31 23:59:59.500000",
                            "1969-12-31 23:59:59.500000");
        } finally {
            TimeZone.setDefault(zone);
        }
    }

    @ParameterizedTest
    @CsvSource({"dv, bv", "bv, dv"})
    void aCopyThatFailsLateLeavesNoRow(String from, String to) {
        try (TestProject project = TestProject.in(Layout.MIXED);
                Databases databases = project.writing()) {
            Database target = databases.of(Name.of(to));
            target.execute("create table t (n bigint)");
            String failing =
                    "select cast(case when n < 390000 then '1' else 'x' || n end as bigint) from generate_series(1, 400000) as g(n)";

            assertThatThrownBy(
                            () -> target.copy(databases.of(Name.of(from)), failing, List.of(), "t", Name.listOf("n")))
                    .isInstanceOf(Failure.class)
                    .hasMessageContaining("x39");
            assertThatThrownBy(() ->
                            target.copy(databases.of(Name.of(from)), "select 'y'", List.of(), "t", Name.listOf("n")))
                    .isInstanceOf(Failure.class);
            assertThat(target.count("select * from t")).isZero();
        }
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    void cancelStopsARunningStatement(Layout layout) {
        try (TestProject project = TestProject.in(layout)) {
            Cancellation cancellation = new Cancellation();
            CompletableFuture.delayedExecutor(500, TimeUnit.MILLISECONDS).execute(cancellation::cancel);
            String numbers = "(" + project.dialect("dv").numbersUpTo("100000") + ")";
            String endless =
                    "select sum(a.n * b.n % (c.n + 1)) from " + numbers + " a, " + numbers + " b, " + numbers + " c";

            assertThatThrownBy(() -> project.workspace()
                            .under(cancellation)
                            .query(null, List.of(endless), new RowSink.Collecting()))
                    .hasMessage("Cancelled.");
        }
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    void aUsersQueryCanChangeNothing(Layout layout) {
        try (TestProject project = TestProject.in(layout)) {
            project.execute("dv", "create table t as select 1 as n", "create sequence counter");
            Path file = project.root().resolve("written");
            List<String> attempts = List.of(
                    "delete from t",
                    "select 1; delete from t",
                    "delete from t; select 1",
                    "commit; set transaction read write; delete from t",
                    "with gone as (delete from t returning *) select * from gone",
                    "select * into other from t",
                    "explain analyze delete from t",
                    "select nextval('counter')",
                    "/* /* */ select */ delete from t",
                    "copy t to '" + file + "'",
                    "attach '" + file + "'",
                    "export database '" + file + "'",
                    "select * from enable_logging(storage = 'file', storage_path = '" + file + "')",
                    "select * from query('from enable_' || 'logging()')",
                    "do $$ begin delete from t; end $$",
                    "");

            for (String sql : attempts) {
                assertThatThrownBy(() -> project.workspace().query(null, List.of(sql), new RowSink.Collecting()), sql)
                        .isInstanceOf(Failure.class);
            }
            RowSink.Collecting results = new RowSink.Collecting();
            project.workspace()
                    .query(DV, List.of("select n, ';{x}?' as \"A b\" from t; -- all of it", "values (null)"), results);

            assertThat(results.results().get(0))
                    .isEqualTo(new Rows(List.of("n", "A b"), List.of(List.of("1", ";{x}?"))));
            assertThat(results.results().get(1).rows().get(0)).containsOnlyNulls();
            assertThat(file).doesNotExist();
        }
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    void pagesFiltersSortsAndProfilesATable(Layout layout) {
        try (TestProject project = RunTest.project(layout).append("crm.csv", "3,100% O'Bo,\n")) {
            CardId satellite = new CardId(Path.of("v.hdv"), Name.of("sat_customer"));
            assertThatThrownBy(() -> project.workspace().profile(satellite)).hasMessageContaining("Update v.hdv first");
            project.update("2024-01-01");
            Workspace workspace = project.workspace();

            RowPage page = workspace.listing(
                    satellite,
                    rows -> rows.page(
                            new PageRequest(1, 1, List.of(new PageRequest.Filter("name", "bO")), "score", true)));

            assertThat(page.total()).isEqualTo(2);
            assertThat(page.rows().rows()).singleElement().matches(row -> row.contains("100% O'Bo"));
            assertThat(workspace
                            .listing(
                                    satellite,
                                    rows -> rows.page(new PageRequest(
                                            0, 9, List.of(new PageRequest.Filter(null, "% o'")), null, false)))
                            .total())
                    .isEqualTo(1);
            assertThat(workspace.profile(satellite))
                    .filteredOn(profile -> profile.column().label().equalsIgnoreCase("score"))
                    .map(profile -> List.of(
                                    profile.rows(),
                                    profile.nulls(),
                                    profile.distinct(),
                                    profile.lowest(),
                                    profile.highest())
                            .toString())
                    .containsExactly("[3, 1, 2, 5, 7]");
            try (Databases databases = Databases.reading(workspace.resolved(), new Cancellation())) {
                assertThat(new TableBrowser(databases)
                                .rowCounts(workspace.resolved().tables()))
                        .containsEntry(satellite, 4L);
            }
        }
    }
}
