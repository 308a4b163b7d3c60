package org.vaultwright.codegen.source;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.source.SourceProfile;
import org.vaultwright.core.source.SourceSample;

class SettingsTest {
    @TempDir
    Path folder;

    private Bench csv(String settings, String attributes, String text) {
        return new Bench(folder).source("file: s.csv, " + settings, attributes).file("s.csv", text);
    }

    @Test
    void expressionsNameAnyColumnAndEarlierDerivedOnes() {
        Bench bench = csv(
                "columns: {n: integer}, where: \"\\\"Home Town\\\" <> 'XX'\", deleted: \"op = 'D'\", derived: {name: upper(name), twice: {type: integer, sql: n * 2}, big: {type: boolean, sql: twice > 10}}",
                "name",
                "id,name,n,Home Town,OP\n1,ana,9,Oslo,D\n2,bo,1,XX,\n3,cy,2,Rome,\n");
        assertThat(bench.rows("id, name, twice, big, vw_deleted"))
                .containsExactly("1|ANA|18|true|true", "3|CY|4|false|false");
    }

    @Test
    void aDerivedValueIsNotRoundedEither() {
        assertThat(csv(
                                "columns: {n: integer}, derived: {part: {type: 'decimal(9,6)', sql: 1 / n}}",
                                "",
                                "id,n\n1,4\n2,3\n3,100000\n")
                        .rows("cast(part as text), left(vw_fault, 14)"))
                .containsExactly("0.250000|NULL", "NULL|part is '0.333", "0.000010|NULL");
    }

    @Test
    void expressionsThatDoNotCompileAreFoundAtTheirPlace() {
        assertThat(csv("where: cuntry = 1, deleted: id, derived: {total: max(id)}", "", "id,country\n")
                        .findings()
                        .lines())
                .satisfiesExactly(
                        finding -> assertThat(finding).startsWith("SO009 sources.s.derived.total"),
                        finding -> assertThat(finding)
                                .startsWith("SO009 sources.s.where")
                                .contains("cuntry"),
                        finding -> assertThat(finding)
                                .startsWith("SO009 sources.s.deleted")
                                .contains("true or false"));
        assertThat(new Bench(folder)
                        .source("file: '*.csv', where: country <> ''", "")
                        .file("t.csv", "id\n1\n")
                        .findings())
                .contains("t.csv has no column country");
    }

    @Test
    void aFilterRemovesNoRowOnAValueThatItCouldNotRead() {
        Bench bench = csv(
                "columns: {n: integer, m: integer}, derived: {big: {type: boolean, sql: n > 5}}, where: big",
                "m",
                "id,n,m\n1,9,1\n2,many,1\n3,1,many\n4,,1\n");
        assertThat(bench.rows("id, vw_fault is not null")).containsExactly("1|false", "2|true");
    }

    @Test
    void dedupeKeepsTiesAndRowsWithoutARankWithinEachLoadDate() {
        Bench bench = csv("loadDate: at, columns: {n: integer}, dedupe: {by: [id], keepHighest: n}", "v", """
                id,at,n,v
                a,2024-01-01,9,lost
                a,2024-01-01,10,won
                a,2024-01-01,10,tie
                a,2024-01-01,,empty
                a,2024-01-01,x,unread
                A,2024-01-01,1,other
                a,2024-01-02,1,later
                """);
        assertThat(bench.rows("v")).containsExactlyInAnyOrder("won", "tie", "unread", "other", "later");
    }

    @Test
    void loadDatesAndOrderValuesAreVetted() {
        Bench bench = csv(
                "loadDate: at, orderBy: n, columns: {n: integer}, recordSource: {column: origin}, badRows: reject",
                "",
                "id,at,n,origin\n1,2024-06-02,1,CRM\n2,2024-06-02 00:00:01,1,\n3,,1,\n4,2024-01-01,,\n");
        assertThat(bench.rows("vw_record_source, split_part(vw_fault, ':', 1)"))
                .containsExactly(
                        "CRM|NULL",
                        "s|the load date at is 2024-06-02 00",
                        "s|the load date at is empty",
                        "s|the order value n is empty");
        assertThat(bench.rows("vw_row_data")).contains("{\"id\":\"3\",\"at\":null,\"n\":\"1\",\"origin\":null}");
        assertThat(bench.deliveryDates()).containsExactlyInAnyOrder("2024-06-02 00:00:00|1", "2024-01-01 00:00:00|1");
    }

    @Test
    void emptyDeliveriesAreDatedByTheirNameOrTheRun() {
        assertThat(csv("delivery: full", "", "id\n").deliveryDates()).containsExactly("2024-06-01 00:00:00|0");
        assertThat(csv("allowEmpty: true, where: x = 1", "", "").deliveryDates())
                .containsExactly("2024-06-01 00:00:00|0");
        Bench dated = new Bench(folder)
                .source("file: 'in/*', loadDate: {fileName: yyyyMMdd}", "")
                .file("in/a_20240101_v2.csv", "id\n1\n2\n")
                .file("in/b_20240101.csv", "id\n")
                .file("in/a_20240102.csv", "id\n")
                .file("in/a_20240103.json", "[]")
                .file("in/a_20250101.csv", "id\n");
        assertThat(dated.deliveryDates())
                .containsExactlyInAnyOrder("2024-01-01 00:00:00|2", "2024-01-02 00:00:00|0", "2024-01-03 00:00:00|0");
    }

    @Test
    void anyHeaderTextGetsAnAliasOfItsOwn() {
        List<Name> names = Name.listOf("a b", "a-b", "vw_fault", "order", "名", "file_index", "it's \"x\"");
        Bench bench = csv(
                "badRows: reject",
                IntStream.range(0, names.size())
                        .mapToObj(index -> "{name: c" + index + ", from: '"
                                + names.get(index).text().replace("'", "''") + "'}")
                        .collect(joining(", ")),
                "id,a b,a-b,vw_fault,order,名,file_index,it's \"x\"\n0,1,2,3,4,5,6,7\n");
        assertThat(bench.read((delivery, staged) -> names.stream()
                        .map(delivery::column)
                        .collect(joining(", ", "select vw_fault, ", " from " + staged))))
                .containsExactly("NULL|1|2|3|4|5|6|7");
    }

    @Test
    void theOfflineQueryReadsPlainFiles() {
        Bench bench = new Bench(folder)
                .offline()
                .source(
                        "file: 's_*.csv', loadDate: {fileName: yyyyMMdd}, columns: {n: integer}, where: op <> 'X', badRows: reject",
                        "n")
                .file("s_20240105.csv", "id,n,op\n007,5,U\n2,1,X\n");
        assertThat(bench.rows("id, n, vw_load_ts, vw_place"))
                .containsExactly("007|5|2024-01-05 00:00:00|s_20240105.csv");
    }

    @Test
    void aSampleProposesTypesThatLoseNothing() {
        Bench bench = csv("columns: {code: date}", "missing", """
                Title
                id;code;n;price;ok;day;at;long;nothing
                1;007;-5;1.234,5;true;31.01.2024;2024-01-31T08:00Z;1234567890123456789012;
                2;8;;0,5;FALSE;2024-02-01;2024-02-01;1;
                """);
        SourceSample sample = bench.sample(1);
        assertThat(sample.rows())
                .singleElement()
                .satisfies(row -> assertThat(row).startsWith("1", "007", "-5"));
        assertThat(sample.profile().rows()).isEqualTo(2);
        assertThat(sample.profile().columns().get(2))
                .isEqualTo(new SourceProfile.ColumnProfile(Name.of("n"), DataType.INTEGER, 1, 1));
        assertThat(sample.profile().declaredOn(Source.BLANK.withFile("s.csv")).columns())
                .map(column -> column.name() + " " + column.type())
                .containsExactly("id integer", "n integer", "price decimal", "ok boolean", "day date", "at timestamp");
    }
}
