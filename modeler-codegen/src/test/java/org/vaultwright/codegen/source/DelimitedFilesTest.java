package org.vaultwright.codegen.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DelimitedFilesTest {
    @TempDir
    Path folder;

    private Bench csv(String text) {
        return new Bench(folder).source("file: s.csv", "name, city").file("s.csv", text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id, name, city\n007, Zoë,\n8,\"a, b\", Oslo\n",
                "\"id\"\t \"name\"\t \"city\"\n007\t Zoë\t\n8\t a, b\t Oslo\n",
                "id, name, city\n007,Zoë,\n8,\"a, b\",Oslo\n",
                "\uFEFFID; Name ;CITY\r\n007;Zoë;\"\"\r\n;;\r\n8;a, b;Oslo\r\n\r\n",
                "city\tid\tname\tmore\r\t007\tZoë\tx\rOslo\t8\ta, b\ty",
                "id|name|city\n007|Zoë|\r\n   \n8|a, b|Oslo\n",
                "\"Customer\" list, May\n\nid,name,city\n007,Zoë,\n8,\"a, b\",Oslo\n",
                "sep=:\nid:name:city\n007:Zoë:\n8:a, b:Oslo\n",
                "id,name,city\n007,Zoë,\n\uFEFFID,Name,city\n8,\"a, b\",Oslo\n",
                "id,name,city\n007,Zoë,,\n8,\"a, b\",Oslo,\n",
                "id,name,city,\n007,Zoë,,\n8,\"a, b\",Oslo,\n",
                "id, name, city\n007, Zoë, \n8, \"a, b\", Oslo\n",
                "id,name,\"a\nnote\",city\r\n007,Zoë,\"x\ny\",\r\n8,\"a, b\",,Oslo\r\n",
                ",id,name,city,x,x\n0,007,Zoë,,\"1\n2\",\n1,8,\"a, b\",Oslo,,\n"
            })
    void readsTheSameRowsHoweverTheFileWasSaved(String text) {
        assertThat(csv(text).rows("id, name, city")).containsExactly("007|Zoë|NULL", "8|a, b|Oslo");
    }

    static Stream<Arguments> brokenFiles() {
        String start = "id,name,city\n1,Ana,Oslo\n";
        return Stream.of(
                arguments(start + "2,Bo", "SO005", "2 fields at line 3"),
                arguments(start + "2,Bo,Rome,Italy\n", "SO005", "4 fields at line 3"),
                arguments(start + "2,Berg, Bo,\n", "SO005", "4 fields at line 3, where line 2 has 3"),
                arguments(start + "2,Bo,\"Rome\n3,Cy,Bern\n", "SO005", "quote that is not closed"),
                arguments(start + "2,Bo,\"Ro", "SO005", "starts at line 3"),
                arguments(start + "2,\"Bo\"x,Rome\n", "SO005", "starts at line 3"),
                arguments(start + "name,id,city\nBo,2,Rome\n", "SO005", "header again at line 3"),
                arguments(start + "Total,,12.5\n", "SO005", "row of totals"),
                arguments(start + "\"2,Bo,Rome\n3,Cy,Bern\n", "SO005", "starts at line 3"),
                arguments("", "SO005", "allowEmpty"),
                arguments("id,name,city,Name\n", "SO011", "two columns named Name"),
                arguments(
                        "Title\nid,name,citty\n",
                        "SO002 satellites.sat_c.attributes",
                        "s.csv has no column city, which the source s needs. Did you mean citty?"));
    }

    @ParameterizedTest
    @MethodSource("brokenFiles")
    void namesWhatIsBroken(String text, String code, String cause) {
        assertThat(csv(text).findings()).startsWith(code).contains("s.csv", cause);
    }

    @Test
    void keepsTextExactly() {
        assertThat(csv("id,name,city\n1, Ana ,\"5\"\" \r\n'x\"\nTotal,Oil,NA\n").rows("id, name, city"))
                .containsExactly("1| Ana |5\" \r\n'x", "Total|Oil|NA");
        assertThat(csv("id, name, city\n1, Ana,Oslo\n2,Bo,Rome\n").rows("name")).containsExactly(" Ana", "Bo");
        assertThat(csv("id, name\n1, Ana\n")
                        .source("file: s.csv, csv: {delimiter: ','}", "name")
                        .rows("name"))
                .containsExactly(" Ana");
    }

    @Test
    void refusesRowsBeyondTheLimits() {
        assertThat(csv("id,name,city\n1,a,b\n2,\"" + "x".repeat(2_100_000)).findings())
                .startsWith("SO008")
                .contains("line 3");
        assertThat(csv("x".repeat(300_000)).findings()).startsWith("SO008");
        assertThat(csv("id,name,city" + ",x".repeat(2_000) + "\n").findings())
                .startsWith("SO008")
                .contains("2000 columns");
        assertThat(csv("id,name,city\n1,a," + "x".repeat(1_900_000)).rows("length(city)"))
                .containsExactly("1900000");
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows-1252", "UTF-16LE"})
    void asksForAnEncodingAndThenReadsIt(String encoding) {
        Bench bench = new Bench(folder).file("s.csv", "id,name,city\n1,Zoë €,Oslo\n", Charset.forName(encoding));
        assertThat(bench.source("file: s.csv", "city").findings())
                .startsWith("SO003")
                .contains("encoding", "line");
        assertThat(bench.source("file: s.csv, csv: {encoding: " + encoding + "}", "name")
                        .rows("name"))
                .containsExactly("Zoë €");
    }

    @Test
    void readsACompressedFile() throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("s.csv.gz")))) {
            out.write("id\n1\n".getBytes(StandardCharsets.UTF_8));
        }
        assertThat(new Bench(folder).source("file: s.csv.gz", "").rows("id")).containsExactly("1");
    }

    @Test
    void pointsAtEachRowInItsOwnFile() {
        Bench bench = new Bench(folder)
                .source("file: '*.csv'", "")
                .file("a.csv", "id,x\n1,\n,\n2,\n")
                .file("b.csv", "id,x\n3,\n")
                .file("c.csv", "id,x\n4,\"\n\"\n5,\n")
                .file("d.csv", "Title\n\nx;id\n\"\n\";6\n;7\n");
        assertThat(bench.rows("id, vw_place"))
                .containsExactlyInAnyOrder(
                        "1|a.csv, line 2",
                        "2|a.csv, line 4",
                        "3|b.csv, line 2",
                        "4|c.csv, line 2",
                        "5|c.csv, line 4",
                        "6|d.csv, line 4",
                        "7|d.csv, line 6");
    }

    @Test
    void scansFilesOfOneLayoutTogetherAndDeletesItsCopies() {
        Bench bench = new Bench(folder).source("file: '*.csv'", "").file("titled.csv", "Title\nid\n0\n");
        IntStream.range(1, 40).forEach(number -> bench.file(number + ".csv", "id\n" + number + "\n"));
        List<String> queries = new ArrayList<>();
        assertThat(bench.read((delivery, staged) -> {
                    queries.add(delivery.query());
                    return "select count(distinct id) from " + staged;
                }))
                .containsExactly("40");
        assertThat(Pattern.compile("read_csv").matcher(queries.get(0)).results())
                .hasSize(2);
        assertThat(Pattern.compile("'([^']*vaultwright-[^']+)/1.csv'")
                        .matcher(queries.get(0))
                        .results())
                .singleElement()
                .satisfies(copy -> assertThat(Path.of(copy.group(1))).doesNotExist());
    }

    @Test
    void takesAFolderForTextAndPassesOverWhatIsNoDelivery() {
        Bench bench = new Bench(folder.resolve("it's [1] id=9 *"))
                .source("file: '**/*'", "")
                .file("a[1].csv", "id\n1\n")
                .file("a1.csv", "id\n2\n")
                .file("in/deep/B.CSV", "id\n3\n")
                .file("~$a.xlsx", "lock")
                .file(".hidden", "x")
                .file("../it's [1] id=9 other/a1.csv", "id\n4\n");
        assertThat(bench.rows("id")).containsExactlyInAnyOrder("1", "2", "3");
        assertThat(bench.source("file: 'a[1].csv'", "").rows("id")).containsExactly("1");
    }

    @Test
    void namesMissingFilesAndWrongOptions() {
        Bench bench = new Bench(folder).file("s.csv", "id\n1\n");
        assertThat(bench.source("file: in/*.csv", "").findings())
                .startsWith("SO001 sources.s.file No file matches in/*.csv");
        assertThat(bench.source("file: in/*.csv, optional: true", "").rows("id"))
                .isNull();
        assertThat(bench.source("file: 's3://bucket.invalid/s.csv'", "").findings())
                .startsWith("SO012");
        assertThat(bench.source("file: s.csv, loadDate: {fileName: yyyyMMdd}", "")
                        .findings())
                .startsWith("SO007");
        assertThat(bench.source(
                                "file: s.csv, loadDate: {fileName: yyyymmdd}, csv: {delimiter: '\"', encoding: '?', dateFormat: DD/MM/YYYY, decimalMark: x}",
                                "")
                        .findings()
                        .lines())
                .hasSize(5)
                .allMatch(finding -> finding.startsWith("SO004"));
    }
}
