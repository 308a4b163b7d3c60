package org.vaultwright.codegen.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.vaultwright.core.plan.Plan;

class OtherFormatsTest {
    @TempDir
    Path folder;

    private Bench json(String text) {
        return new Bench(folder)
                .source("file: s.json, columns: {n: 'decimal(38,20)'}", "n, more")
                .file("s.json", text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{\"id\": 1.10, \"n\": 0.12345678901234567891},\n {\"more\": {\"a\": [1.50, \"é\"]}, \"ID\": \"x\", \"n\": null}]",
                "\uFEFF{\"id\":1.10,\"n\":\"0.12345678901234567891\",\"more\":\"\"}\r\n{\"id\":\"x\",\"more\":{\"a\":[ 1.50,\"\\u00e9\" ]}}\r\n\r\n"
            })
    void jsonKeepsEveryDigit(String text) {
        assertThat(json(text).rows("id, cast(n as text), more, vw_place"))
                .containsExactly(
                        "1.1|0.12345678901234567891|NULL|s.json, line 1", "x|NULL|{\"a\":[1.50,\"é\"]}|s.json, line 2");
    }

    @Test
    void aStoredNumberIsNeverTakenForThousands() {
        assertThat(json("{\"id\":1,\"n\":1.234,\"more\":1}{\"id\":2,\"n\":\"0,5\"}")
                        .rows("cast(n as double)"))
                .containsExactly("1.234", "0.5");
    }

    @Test
    void brokenJsonIsNamedWithItsLine() {
        assertThat(json("[{\"id\":1},\n{\"id\":").findings())
                .startsWith("SO005")
                .contains("line 2");
        assertThat(json("[{\"id\":1,\"n\":1,\"more\":1},\n").findings())
                .startsWith("SO005")
                .contains("cut off");
        assertThat(json("[1]").findings()).contains("no object");
        assertThat(json("{\"id\":1,\"ID\":2,\"n\":1,\"more\":1}").findings()).startsWith("SO011");
        assertThat(json("{\"id\":" + "[".repeat(200)).findings()).startsWith("SO008");
    }

    @Test
    void parquetFilesKeepTheirOwnTypesAndOrder() {
        Bench bench = new Bench(folder)
                .source(
                        "file: '*.parquet', columns: {n: 'decimal(9,5)', at: timestamp}, csv: {decimalMark: ','}",
                        "n, at")
                .execute(Plan.FILE_READER, """
                        copy (select 1 as id, 2 as n, timestamptz '2024-01-01 10:00:00+02' as at) to '%1$s/a.parquet';
                        copy (select 2 as id, 1.234 as n, timestamptz '2024-01-02' as at) to '%1$s/b.parquet';
                        copy (select date '2024-01-03' as at, 1e-5 as n, '03' as "ID") to '%1$s/c.parquet'
                        """.formatted(folder));
        assertThat(bench.rows("id, cast(n as text), \"at\", vw_place"))
                .containsExactly(
                        "1|2.00000|2024-01-01 08:00:00|a.parquet, data row 1",
                        "2|1.23400|2024-01-02 00:00:00|b.parquet, data row 1",
                        "03|0.00001|2024-01-03 00:00:00|c.parquet, data row 1");
        assertThat(bench.file("d.parquet", "not Parquet at all").findings())
                .startsWith("SO005")
                .contains("d.parquet");
    }

    private Bench parquet(String name, String settings, String columns) throws IOException {
        try (InputStream saved = getClass().getResourceAsStream("/parquet/" + name + ".parquet")) {
            Files.write(folder.resolve("s.parquet"), saved.readAllBytes());
        }
        return new Bench(folder).source("file: s.parquet" + settings, columns);
    }

    @ParameterizedTest
    @ValueSource(strings = {"nanoseconds-utc", "int96"})
    void aTimeWithNanosecondsIsABadRow(String name) throws IOException {
        assertThat(parquet(name, ", columns: {seen: timestamp}", "seen").rows("id, vw_fault is not null"))
                .containsExactly("whole|false", "micro|false", "nano|true", "none|false");
    }

    @Test
    void aDecimalOfOver38DigitsIsRefusedOnlyWhereItIsRead() throws IOException {
        assertThat(parquet("wide-decimal", "", "total").findings())
                .startsWith("SO008")
                .contains("total");
        assertThat(parquet("wide-decimal", "", "note").findings()).isEmpty();
    }

    @Test
    void aRealIsTheNumberThatItsEnginePrints() {
        Bench bench = new Bench(folder)
                .source("file: s.parquet", "x")
                .execute(
                        Plan.FILE_READER,
                        "copy (select 7.0::decimal(4,2) as id, 9.6::real as x) to '%s/s.parquet'".formatted(folder));

        assertThat(bench.rows("x")).containsExactly("9.6");
    }

    @Test
    void aValueThatSomeEngineCannotStoreIsABadRow() {
        Bench bench = new Bench(folder)
                .source("file: s.parquet, columns: {d: date}", "t, d")
                .execute(Plan.FILE_READER, """
                copy (from (values ('nul', 'a' || chr(0), date '2024-01-01'), ('endless', 'a', date 'infinity'),
                  ('far', 'a', date '10000-01-01'), ('sound', 'a', date '9999-12-31')) v(id, t, d)) to '%s/s.parquet'
                """.formatted(folder));

        assertThat(bench.rows("id, vw_fault is not null"))
                .containsExactly("nul|true", "endless|true", "far|true", "sound|false");
    }

    /** Each has a sheet of notes, and then a titled table for each month. */
    private void workbook(String name) throws IOException {
        try (InputStream saved = getClass().getResourceAsStream(name + ".xlsx")) {
            Files.write(folder.resolve("s.xlsx"), saved.readAllBytes());
        }
    }

    @Test
    void aWorkbookGivesItsValuesFromTheSheetThatHasTheColumns() throws IOException {
        String settings = "file: s.xlsx, columns: {n: 'decimal(4,2)', at: timestamp, ok: boolean}";
        Bench bench = new Bench(folder).source(settings, "n");
        workbook("one-month");
        assertThat(bench.rows("id, cast(n as text), \"at\", ok, vw_place"))
                .containsExactly(
                        "007|1.10|2024-01-31 08:05:07|true|s.xlsx, row 4",
                        "May|NULL|2024-02-01 00:00:00|NULL|s.xlsx, row 6");
        workbook("two-months");
        assertThat(bench.findings()).startsWith("SO013").contains("May, June");
        assertThat(bench.source(settings + ", sheet: june", "n").rows("id")).containsExactly("007", "June");
        assertThat(bench.source(settings + ", sheet: July", "n").findings()).contains("no sheet July");
        assertThat(bench.source(settings + ", sheet: June", "twice").findings())
                .contains("formula without a result in F4");
    }

    @Test
    void anElapsedTimeIsNoDate() throws IOException {
        workbook("elapsed");

        assertThat(new Bench(folder).source("file: s.xlsx", "took").rows("took"))
                .containsExactly("36:00:00", "06:00:00", "06:00:00");
    }

    @Test
    void refusesWhatIsNoWorkbookOrUnpacksWithoutEnd() throws IOException {
        Bench bench = new Bench(folder).source("file: s.xlsx", "");
        assertThat(bench.file("s.xlsx", "id\n1\n").findings()).contains("not a whole xlsx workbook");
        for (int megabytes : List.of(1, 25)) {
            try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("s.xlsx")))) {
                zip.putNextEntry(new ZipEntry("xl/sharedStrings.xml"));
                zip.write(new byte[megabytes * 1_000_000]);
            }
            assertThat(bench.findings()).startsWith(megabytes == 1 ? "SO005" : "SO008");
        }
    }
}
