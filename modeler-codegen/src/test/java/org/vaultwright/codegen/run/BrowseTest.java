package org.vaultwright.codegen.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.run.RowSink;
import org.vaultwright.core.run.Rows;
import org.vaultwright.core.run.browse.ColumnProfile;
import org.vaultwright.core.run.browse.EmptyTableReason;
import org.vaultwright.core.run.browse.ListedColumn;
import org.vaultwright.core.run.browse.ListedTable;
import org.vaultwright.core.run.browse.PageRequest;
import org.vaultwright.core.run.browse.TableSize;

/** What the designer's grid and tree ask of each engine. */
class BrowseTest {
    private static final Path VAULT = Path.of("v.hdv");
    private static final Name DV = Name.of("dv");

    private static TestProject project(Layout layout) {
        return TestProject.in(layout)
                .write("v.hdv", """
                        format: 1
                        connection: dv
                        sources:
                          trips: {file: trips.csv}
                        hubs:
                          hub_stop: {businessKeys: [code]}
                        links:
                          lnk_trip:
                            ends: {start_hk: hub_stop, end_hk: hub_stop}
                            feeds: [{source: trips, keys: {start_hk: [start], end_hk: [goal]}}]
                        satellites:
                          sat_trip: {parent: lnk_trip, source: trips, attributes: [fare]}
                        """)
                .write("trips.csv", "start,goal,fare\n10,9,\"1.200,5\"\n9,100,\"30,25\"\n100,10,free\n");
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    void aLinksSatelliteShowsTheBusinessKeysOfItsEndsAndSortsTheirNumbers(Layout layout) {
        try (TestProject project = project(layout)) {
            project.update("2024-01-01");

            assertThat(sorted(project, "start.code")).containsExactly("9", "10", "100");
            assertThat(sorted(project, "fare")).containsExactly("30,25", "1.200,5", "free");
            assertThat(project.workspace()
                            .profile(new CardId(VAULT, Name.of("hub_stop")))
                            .get(1))
                    .extracting(ColumnProfile::rows, ColumnProfile::lowest, ColumnProfile::highest)
                    .containsExactly(3L, "9", "100");
        }
    }

    private static List<String> sorted(TestProject project, String column) {
        RowSink.Collecting all = new RowSink.Collecting();
        project.workspace().listing(new CardId(VAULT, Name.of("sat_trip")), listing -> {
            listing.stream(new PageRequest(0, 1, List.of(), column, false), all);
            return all;
        });
        Rows rows = all.results().get(0);
        return rows.rows().stream()
                .map(row ->
                        row.get(rows.columns().stream().map(Name::of).toList().indexOf(Name.of(column))))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    void aTablesColumnsComeWithItsKeys(Layout layout) {
        try (TestProject project = project(layout)
                .execute(
                        "dv",
                        "create schema erp",
                        "create table erp.staff (id integer primary key)",
                        "create table erp.sale (no integer primary key, sold_by integer references erp.staff (id), day date)")) {
            ListedTable sale = project.workspace().tables(DV).stream()
                    .filter(table -> table.sql().equals("erp.sale"))
                    .findFirst()
                    .orElseThrow();

            List<ListedColumn> columns = project.workspace().browsing(browser -> browser.columns(DV, sale));

            assertThat(columns)
                    .containsExactly(
                            new ListedColumn("no", DataType.INTEGER, true, ""),
                            new ListedColumn("sold_by", DataType.INTEGER, false, "staff"),
                            new ListedColumn("day", DataType.DATE, false, ""));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cadence: daily                                 | 2024-02-15
            cadence: daily, anchor: start, horizonDays: 0  | 2024-02-15
            cadence: weekly, horizonDays: 3                | 2024-02-21
            cadence: monthly, anchor: start                | 2024-03-02
            cadence: quarterly, start: 2024-04-05          | 2024-07-01
            """)
    void anEmptyPitNamesTheDayOnWhichAnUpdateFirstFillsIt(String settings, LocalDate due) {
        try (TestProject project = project(Layout.chosen())
                .write(
                        "b.hbv",
                        "format: 1\nvault: v.hdv\nconnection: bv\npits:\n  pit: {parent: lnk_trip, satellites: [sat_trip], "
                                + settings + "}\n")) {
            project.update("2024-02-14 08:00:00");
            project.update(due.minusDays(1) + " 23:00:00");
            assertThat(holding(project).emptiness().map(EmptyTableReason::brief))
                    .contains("first rows due " + due);

            project.update(due.toString());
            assertThat(holding(project)).isEqualTo(new TableSize(3, Optional.empty()));
        }
    }

    private static TableSize holding(TestProject project) {
        Workspace workspace = project.workspace();
        return workspace
                .stored(stored -> stored.holdings(workspace.resolved().tables()))
                .get(new CardId(Path.of("b.hbv"), Name.of("pit")));
    }
}
