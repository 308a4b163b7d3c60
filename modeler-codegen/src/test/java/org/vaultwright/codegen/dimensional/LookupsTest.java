package org.vaultwright.codegen.dimensional;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;

/** How a fact finds values along paths, versions, days and the rows of reference tables. */
class LookupsTest {
    private static final String VAULT = """
            format: 1
            connection: dv
            sources:
              staff: {file: staff.csv, loadDate: at}
              desks: {file: desks.csv, loadDate: at}
              calls: {file: calls.csv, columns: {made: timestamp, code: integer}}
              codes: {file: codes.csv, columns: {code: integer}}
            hubs:
              hub_person: {businessKeys: [person]}
              hub_call: {businessKeys: [call_no]}
            links:
              lnk_call:
                hashKey: made_hk
                ends: {call_hk: hub_call, caller_hk: hub_person, callee_hk: hub_person}
                feeds: [{source: calls, keys: {caller_hk: [caller], callee_hk: [callee]}}]
              lnk_boss:
                hashKey: reports_hk
                ends: {person_hk: hub_person, boss_hk: hub_person}
                feeds: [{source: staff, keys: {boss_hk: [boss]}}]
            satellites:
              sat_person: {parent: hub_person, source: staff, attributes: [city]}
              sat_desk: {parent: hub_person, source: desks, attributes: [room]}
              sat_call: {parent: lnk_call, source: calls, attributes: [made, code, zone]}
            references:
              ref_code: {source: codes, keys: [code, zone], attributes: [label]}
              ref_zone: {source: codes, keys: [label], attributes: [zone]}
            """;

    private static TestProject office(TestProject project, String star) {
        return project.write("v.hdv", VAULT)
                .write("v.hbv", "format: 1\nvault: v.hdv\nconnection: bv\n")
                .write("v.hdm", "format: 1\nbusinessVault: v.hbv\n" + star)
                .write(
                        "staff.csv",
                        "person,at,boss,city\nA,2024-01-01,B,\nA,2024-01-01 02:00:00,B,Oslo\nA,2024-01-01 09:00:00,B,Rome\nB,2024-01-01,C,Bern\nC,2024-01-01,,Riga\n")
                .write(
                        "desks.csv",
                        "person,at,room\nA,2024-01-01 01:00:00,1\nB,2024-01-02,2\nC,2024-01-02 00:00:01,3\n")
                .write("calls.csv", """
                        call_no,caller,callee,made,code,zone
                        1,A,B,2023-06-03 23:59:00,7,a
                        2,B,C,2024-01-01 05:00:00,7,A
                        3,C,,2024-01-01 12:00:00,10,
                        4,A,A,2024-01-01 09:00:00,9,a
                        5,,A,,,
                        """)
                .write("codes.csv", "code,zone,label\n10,,7\n7,a,small\n7,A,big\n");
    }

    private static String callsWith(String dimension, String key) {
        return """
                dimensions:
                  dim_it: %s
                facts:
                  fact_call:
                    grain: lnk_call
                    measures: [hub_call.call_no, sat_call.made, sat_call.code, sat_call.zone]
                    dimensions:
                      it_key: {dimension: dim_it, %s}
                """.formatted(dimension, key);
    }

    private static List<String> byCall(TestProject project, String columns) {
        return project.rows(
                "bv",
                "select " + columns
                        + " from marts.fact_call f join marts.dim_it d on d.it_key = f.it_key order by f.call_no");
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#pairings")
    void aPathNamesTheEndsByWhichItLeaves(Layout layout) {
        try (TestProject project = office(TestProject.in(layout), """
                facts:
                  fact_call:
                    grain: lnk_call
                    measures:
                      - hub_call.call_no
                      - {name: callee_city, from: sat_person.city, via: lnk_call.callee_hk}
                      - {name: boss, from: hub_person.person, via: [lnk_call.caller_hk, lnk_boss.boss_hk]}
                      - {name: top_city, from: sat_person.city, via: [lnk_call.caller_hk, lnk_boss.boss_hk, lnk_boss.boss_hk]}
                    calculations: {is_first: {type: boolean, sql: "call_no = '1'"}}
                    where: "is_first or call_no <> '4' -- a call to oneself"
                """)) {
            project.update("2024-02-01");

            assertThat(project.rows(
                            "bv", "select call_no, callee_city, boss, top_city from marts.fact_call order by 1"))
                    .containsExactly(
                            "1 | Bern | B | Riga",
                            "2 | Riga | C | NULL",
                            "3 | NULL | NULL | NULL",
                            "5 | Rome | NULL | NULL");
            assertThat(project.verify()).isEmpty();
        }
    }

    @Test
    void aMeasureMayComeFromTheSatelliteOfALinkOnThePath() {
        try (TestProject project = office(
                TestProject.create(),
                "facts: {fact_call: {grain: hub_call, measures: [hub_call.call_no, {from: sat_call.code, via: lnk_call}]}}\n")) {
            project.update("2024-02-01");

            assertThat(project.rows("bv", "select code from marts.fact_call order by call_no"))
                    .containsExactly("7", "7", "10", "9", "NULL");
        }
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    void aFactSkipsTheVersionsThatAKeysFirstHoursFillIn(Layout layout) {
        String dimension = "{hub: hub_person, type: 2, attributes: [sat_person.city, sat_desk.room]}";
        try (TestProject project = office(TestProject.in(layout), callsWith(dimension, "end: caller_hk, at: made"))) {
            project.update("2024-02-01");
            assertThat(byCall(project, "version, city, room"))
                    .containsExactly(
                            "3 | Oslo | 1", "2 | Bern | 2", "1 | Riga | NULL", "4 | Rome | 1", "1 | NULL | NULL");

            project.edit("v.hdm", "type: 2", "type: 2, where: \"city in ('Oslo', 'Bern')\"")
                    .update("2024-02-02");
            assertThat(byCall(project, "city, room"))
                    .containsExactly("Oslo | 1", "Bern | 2", "NULL | NULL", "NULL | NULL", "NULL | NULL");
            assertThat(project.verify()).isEmpty();

            project.edit("v.hdm", "type: 2", "type: 2, settleDays: 0").update("2024-02-03");
            assertThat(byCall(project, "city, room")).startsWith("NULL | NULL", "Bern | NULL");
        }
    }

    @Test
    void aKeyWithManyVersionsIsFoundInEachOfThem() {
        String star =
                callsWith("{hub: hub_person, type: 2, attributes: [sat_person.city]}", "end: caller_hk, at: made");
        try (TestProject project = office(TestProject.create(), star)) {
            Function<String, String> daily = row -> IntStream.range(0, 600)
                    .mapToObj(day -> row.formatted(day, LocalDate.of(2020, 1, 1).plusDays(day)))
                    .collect(joining());
            project.write("staff.csv", "city,at,person,boss\n" + daily.apply("%s,%s,A,\n"))
                    .write("calls.csv", "call_no,made,caller,callee,code,zone\n" + daily.apply("%s,%s,A,,,\n"))
                    .update("2024-02-01");

            assertThat(byCall(project, "f.call_no = d.city")).hasSize(600).containsOnly("true");
        }
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#pairings")
    void aReferenceRowIsFoundByItsExactKey(Layout layout) {
        try (TestProject project =
                office(TestProject.in(layout), callsWith("{reference: ref_code}", "on: [code, zone]"))) {
            project.update("2024-02-01");
            assertThat(byCall(project, "label")).containsExactly("small", "big", "7", "NULL", "NULL");
            assertThat(project.verify()).isEmpty();

            project.append("v.hdm", "surrogateKeys: sequence\n").update("2024-02-02");
            assertThat(byCall(project, "d.it_key")).containsExactly("2", "1", "3", "-1", "-1");

            project.write("v.hdm", "format: 1\nbusinessVault: v.hbv\n" + callsWith("{reference: ref_zone}", "on: code"))
                    .update("2024-02-03");
            assertThat(byCall(project, "label")).containsExactly("7", "7", "NULL", "NULL", "NULL");
        }
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#engines")
    @SuppressWarnings("DuplicateDateFormatField") // The month stands as a number and as a name.
    void eachDayIsDescribedAsJavaDescribesIt(Layout layout) {
        try (TestProject project = office(
                TestProject.in(layout),
                "dimensions: {dim_date: {kind: date, from: 2015-12-20, to: 2027-01-10, fiscalYearStart: 10, unknownMember: false}}\n")) {
            project.update("2024-02-01");

            DateTimeFormatter calendar = DateTimeFormatter.ofPattern("u | Q | M | MMMM | d", Locale.ENGLISH);
            assertThat(project.rows("bv", "select * from marts.dim_date order by 1"))
                    .isEqualTo(LocalDate.of(2015, 12, 20)
                            .datesUntil(LocalDate.of(2027, 1, 11))
                            .map(day -> Stream.of(
                                            DateTimeFormatter.BASIC_ISO_DATE.format(day),
                                            day,
                                            calendar.format(day),
                                            day.getDayOfWeek().getValue(),
                                            day.getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.ENGLISH),
                                            day.getDayOfWeek().getValue() > 5,
                                            day.get(IsoFields.WEEK_BASED_YEAR),
                                            day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR),
                                            day.plusMonths(3).getYear(),
                                            day.plusMonths(3).get(IsoFields.QUARTER_OF_YEAR))
                                    .map(String::valueOf)
                                    .collect(joining(" | ")))
                            .toList());
        }
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.Layout#pairings")
    void theDaysCoverTheFactsYearsAndAnyOtherDayIsUnknown(Layout layout) {
        try (TestProject project = office(
                TestProject.in(layout), callsWith("{kind: date}", "at: made") + "  fact_none: {grain: hub_call}\n")) {
            String bounds = "select min(calendar_date), max(calendar_date), count(*) from marts.dim_it";
            project.update("2024-02-01");
            assertThat(project.rows("bv", bounds)).containsExactly("2023-01-01 | 2024-12-31 | 732");
            assertThat(byCall(project, "d.it_key"))
                    .containsExactly("20230603", "20240101", "20240101", "20240101", "-1");

            project.edit("v.hdm", "kind: date", "kind: date, from: 2023-06-04")
                    .append("v.hdm", "materialize: table\n")
                    .update("2024-02-02");
            assertThat(project.rows("bv", bounds)).containsExactly("2023-06-04 | 2024-12-31 | 578");
            assertThat(byCall(project, "d.it_key")).startsWith("-1", "20240101");

            project.edit(
                            "v.hdm",
                            "from: 2023-06-04",
                            "calculations: {rests: {type: boolean, sql: is_weekend}}, where: rests")
                    .update("2024-02-03");
            assertThat(byCall(project, "d.it_key")).containsExactly("20230603", "-1", "-1", "-1", "-1");
            assertThat(project.verify()).isEmpty();

            project.edit("v.hdm", "grain: lnk_call", "grain: lnk_call\n    where: made is null")
                    .update("2024-02-04");
            assertThat(project.rows("bv", bounds)).containsExactly("NULL | NULL | 1");
        }
    }

    @Test
    void aSlipInAConditionIsFoundBeforeTheRun() {
        try (TestProject project = office(
                TestProject.create(),
                callsWith("{kind: date, where: yaer > 0}", "at: made") + "    where: \"true); select (1\"\n")) {
            assertThat(project.failure("2024-02-01")).contains("MO020", "The 'where' of fact_call");
            project.edit("v.hdm", "true); select (1", "true");
            assertThat(project.failure("2024-02-01")).contains("MO018", "The 'where' of dim_it", "yaer");
        }
    }
}
