package org.vaultwright.codegen.source;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ValuesTest {
    @TempDir
    Path folder;

    private Bench column(String type, String options, String... values) {
        return new Bench(folder)
                .source("file: s.csv, columns: {v: '" + type + "'}, csv: {" + options + "}", "v")
                .file(
                        "s.csv",
                        Stream.of(values).map(value -> "1\t" + value + "\n").collect(joining("", "id\tv\n", "")));
    }

    /** Each pair is a spelling, {@code =}, and what is read; {@code !} stands for a fault. */
    private void reads(String type, String options, String... pairs) {
        String[] spellings = Stream.of(pairs)
                .map(pair -> pair.substring(0, pair.indexOf('=')))
                .toArray(String[]::new);
        List<String> read =
                column(type, options, spellings).rows("case when vw_fault is null then cast(v as text) else '!' end");
        assertThat(IntStream.range(0, pairs.length).mapToObj(index -> spellings[index] + "=" + read.get(index)))
                .containsExactly(pairs);
    }

    @Test
    void integersAreNeverRounded() {
        reads(
                "integer",
                "",
                "42=42",
                "-007=-7",
                "12.0=12",
                "12.5=!",
                "9223372036854775807=9223372036854775807",
                "9223372036854775808=!",
                "=NULL");
        reads(
                "integer",
                "",
                " 5 =5",
                "1e3=1000",
                "1.5E+1=15",
                "15e-1=!",
                "1_000=!",
                "0x10=!",
                "1,234,567=1234567",
                "1 234=1234",
                "-=!",
                "1,23,456=123456",
                "  =NULL",
                "12 kg=!");
    }

    @Test
    void decimalsKeepEveryDigit() {
        reads(
                "decimal(5,2)",
                "",
                "1.5=1.50",
                "1.239=!",
                "1.2300=1.23",
                ".5=0.50",
                "1000=!",
                "1.2e-1=0.12",
                "1.23e-1=!",
                "(3.5)=-3.50",
                "3.5-=-3.50",
                "−2=-2.00",
                ".=!",
                "NaN=!");
        reads(
                "decimal",
                "",
                "12345678901234567890123456789.123456789=12345678901234567890123456789.123456789",
                "0.0000000001=!");
        reads("double", "", "0.1=0.1", "1e-30=1e-30", "1e999=!", "1.234,5=1234.5");
    }

    @Test
    void aColumnProvesItsDecimalMark() {
        reads("decimal(9,3)", "", "1.234=1.234", "5=5.000");
        reads("decimal(9,3)", "", "1.234=1234.000", "0,5=0.500", "1,234=1.234", "1\u00A0234,5=1234.500");
        reads("decimal(9,3)", "", "1,234=1234.000", "0.5=0.500", "1'234.5=1234.500");
        reads("decimal(9,3)", "decimalMark: ','", "1.234=1234.000", "1.5=!");
        reads("decimal(9,3)", "decimalMark: '.'", "1,234=1234.000", "1,5=!");
        assertThat(column("decimal", "", "1,234", "7").findings())
                .startsWith("SO006 sources.s.csv.decimalMark")
                .contains("column v", "'1,234'");
        assertThat(column("decimal", "", "1.234", "0,5", "0.5").findings()).contains("'1.234'", "decimalMark");
    }

    @Test
    void datesWithOneReadingAreRead() {
        reads(
                "date",
                "",
                "2024/01/31=2024-01-31",
                "01.02.2024=2024-02-01",
                "31 Jan 2024=2024-01-31",
                "March 5, 2024=2024-03-05",
                "5-MAR-2024=2024-03-05",
                "20240131=2024-01-31",
                "03/03/2024=2024-03-03",
                "2024-01-31 00:00:00=2024-01-31",
                "2024-01-31 08:00=!",
                "2024-02-30=!",
                "31.01.24=!",
                "45322=!",
                "infinity=!",
                "0001-01-01=0001-01-01");
    }

    @Test
    void aColumnProvesItsOrderOfDayAndMonth() {
        reads("date", "", "01/02/2024=2024-02-01", "13/02/2024=2024-02-13");
        reads("date", "", "1/2/2024=2024-01-02", "2/13/2024=2024-02-13");
        reads(
                "date",
                "dateFormat: dd/MM/yyyy",
                "1/02/2024=2024-02-01",
                "02/13/2024=!",
                "01/02/24=!",
                "2024-05-06=2024-05-06");
        reads("date", "dateFormat: MM.dd.yy", "01.02.24=2024-01-02", "31.01.2024=!");
        reads(
                "timestamp",
                "dateFormat: 'MM/dd/yyyy HH:mm'",
                "01/02/2024 13:05=2024-01-02 13:05:00",
                "01/02/2024=2024-01-02 00:00:00");
        reads("timestamp", "dateFormat: yyyyMMddHHmmss", "20240102130506=2024-01-02 13:05:06");
        assertThat(column("date", "", "01/02/2024", "31.01.2024").findings())
                .startsWith("SO006")
                .contains("'01/02/2024'", "dateFormat");
        assertThat(column("date", "", "01/02/2024", "13/01/2024", "01/13/2024").findings())
                .contains("both '13/01/2024' and '01/13/2024'");
    }

    @Test
    void filesOfOneDateThatDisagreeProveNothingForAnother() {
        Bench bench = new Bench(folder)
                .source("file: '*.csv', columns: {v: date}", "v")
                .file("a.csv", "id,v\n1,01/02/2024\n2,13/02/2024\n")
                .file("b.csv", "id,v\n3,01/02/2024\n4,02/13/2024\n");
        assertThat(bench.rows("id, v")).contains("1|2024-02-01", "3|2024-01-02");
        assertThat(bench.file("c.csv", "id,v\n5,01/02/2024\n").findings()).contains("c.csv", "dateFormat");
    }

    @Test
    void timestampsBecomeUtcAndKeepTheirMicroseconds() {
        reads(
                "timestamp",
                "",
                "2024-01-31T08:00:00.123456=2024-01-31 08:00:00.123456",
                "2024-01-31 08:00:00.1234567=!",
                "2024-01-31 24:00:00=!");
        reads(
                "timestamp",
                "",
                "2024-01-31T08:00Z=2024-01-31 08:00:00",
                "2024-01-31T01:00:00.5+05:30=2024-01-30 19:30:00.5",
                "2024-07-01 08:00:00 -0400=2024-07-01 12:00:00",
                "31.01.2024 9:05=2024-01-31 09:05:00",
                "1/31/2024 12:05 AM=2024-01-31 00:05:00",
                "2024-01-31 08:00 CET=!",
                "2024-01-31 08:00:00.1234567Z=!",
                "9999-12-31 23:59:59=9999-12-31 23:59:59");
    }

    @Test
    void booleansAndNullValues() {
        reads("boolean", "nullValues: [NA, 'n,a']", "TRUE=true", " n=false", "1=true", "2=!", "NA=NULL", "n,a=NULL");
    }

    @Test
    void aFaultNamesTheColumnTheValueAndTheRemedy() {
        assertThat(column("integer", "", "12,5").rows("v, vw_fault, vw_place"))
                .containsExactly(
                        "NULL|v is '12,5', which is not an integer: correct the value or the column's type, or set csv.decimalMark or csv.nullValues; to cut it on purpose, leave it undeclared and convert it in a derived column|s.csv, line 2");
    }
}
