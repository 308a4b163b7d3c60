package org.vaultwright.app.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.vaultwright.app.cli.Cli;
import org.vaultwright.app.cli.Terminal;
import org.vaultwright.core.sample.Sample;

class ExportCommandTest {
    private static final String HOSTILE = "<script>document.title = 'ran'</script><img src=x onerror=alert(1)>";
    private static final String AS_TEXT = "&lt;script&gt;document.title = 'ran'&lt;/script&gt;&lt;img";

    @TempDir
    Path temp;

    private Path root;
    private StringWriter out = new StringWriter();
    private StringWriter err = new StringWriter();

    @BeforeEach
    void copySample() throws IOException {
        root = temp.resolve("shop");
        Sample.RETAIL.copyTo(root);
    }

    private int export(String... words) {
        out = new StringWriter();
        err = new StringWriter();
        String[] line = Stream.of(Stream.of("export"), Stream.of(words), Stream.of("--out", "out"))
                .flatMap(each -> each)
                .toArray(String[]::new);
        return Cli.run(new Terminal(new PrintWriter(out), new PrintWriter(err), false, root), line);
    }

    private void edit(String file, String old, String replacement) throws IOException {
        String text = Files.readString(root.resolve(file));
        assertThat(text).contains(old);
        Files.writeString(root.resolve(file), text.replace(old, replacement));
    }

    private Path written(String file) {
        return root.resolve("out").resolve(file);
    }

    @ParameterizedTest
    @CsvSource({
        "sql, 3-update.sql",
        "dbt, dbt_project.yml",
        "docs, index.html",
        "openlineage, retail.hbv.customer_360.json",
        "svg, retail.hdm.svg"
    })
    void eachFormatIsWrittenAndCanBeWrittenAgain(String format, String file) throws IOException {
        assertThat(export(format)).as(err::toString).isZero();
        assertThat(export(format, "--json")).isZero();

        assertThat(written(file)).isNotEmptyFile();
        assertThat(new ObjectMapper().readTree(out.toString()).get("files"))
                .map(JsonNode::asText)
                .contains(file);
        assertThat(root.resolve("warehouse.duckdb")).doesNotExist();
    }

    @Test
    void aDescriptionThatHoldsAScriptShowsAsText() throws Exception {
        edit("retail.hdv", "Every customer number that any system has used.", '"' + HOSTILE + " zebra\"");
        assertThat(export("docs")).isZero();

        String page = Browser.open(written("retail.hdv.hub_customer.html"), "?q=ZEBRA#column-customer_id", temp);

        assertThat(page)
                .contains(
                        "<title>hub_customer · retail</title>",
                        "<p class=\"lead\">" + AS_TEXT,
                        "<span class=\"description\">" + AS_TEXT,
                        "1 result<")
                .contains("<details id=\"column-customer_id\" open", "aria-current=\"page\"")
                .doesNotContain("<img src=\"x\"");
    }

    @Test
    void aMartsColumnLeadsToItsSourcesAndEveryLinkLeadsSomewhere() throws IOException {
        assertThat(export("docs", "retail.hdm")).isZero();

        assertThat(written("retail.hdm.html"))
                .content()
                .containsSubsequence(
                        "Bus matrix",
                        ">dim_customer<",
                        ">dim_date<",
                        ">dim_product<",
                        ">fact_order<",
                        "<code>date_key</code>",
                        "<td></td>",
                        ">fact_order_line<");
        String tier = Files.readString(written("retail.hdm.dim_customer.html"))
                .replaceFirst("(?s).*<details id=\"column-tier\">(.*?)</details>.*", "$1");
        assertThat(tier)
                .containsSubsequence(
                        "customer_360.html#column-tier",
                        "The first by rank of",
                        "sources.oracle.html#column-tier",
                        "sources.kafka.html#column-tier");
        try (Stream<Path> files = Files.list(written(""))) {
            for (Path page :
                    files.filter(file -> file.toString().endsWith(".html")).toList()) {
                for (MatchResult link : Pattern.compile("(?:href|src|srcset)=\"(?!data:)([^\"#]*)#?([^\"]*)\"")
                        .matcher(Files.readString(page))
                        .results()
                        .toList()) {
                    assertThat(written(link.group(1)))
                            .content()
                            .contains(link.group(2).isEmpty() ? "\n" : "id=\"" + link.group(2) + "\"");
                }
            }
        }
    }

    @Test
    void picturesAndOfflineDocsNeedNoSourceAndNoPassword() throws Exception {
        edit("vaultwright.yaml", "file: warehouse.duckdb", "file: \"${NOT_SET_ANYWHERE}\"");
        Files.delete(root.resolve("data/matches.csv"));

        assertThat(export("docs")).isEqualTo(1);
        assertThat(err.toString()).contains("NOT_SET_ANYWHERE");
        assertThat(export("docs", "--offline")).as(err::toString).isZero();
        assertThat(export("svg", "retail.hbv")).isZero();
        assertThat(DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(written("retail.hbv.svg").toFile())
                        .getDocumentElement()
                        .getTextContent())
                .contains("customer_360");
        assertThat(written("retail.hdv.svg")).doesNotExist();
    }

    @Test
    void aRefusalSaysWhyAndWritesNothing() throws IOException {
        assertThat(export("pdf")).isEqualTo(2);
        assertThat(export("docs", "--engine", "postgresql")).isEqualTo(2);
        assertThat(export("sql", "--engine", "oracle")).isEqualTo(1);
        Files.delete(root.resolve("data/matches.csv"));
        assertThat(export("sql")).isEqualTo(1);
        assertThat(err.toString()).contains("No file matches data/matches.csv", "the source matches of retail.hdv");
        edit("retail.hdv", "parent: hub_product", "parent: hub_prodcut");
        assertThat(export("svg")).isEqualTo(1);
        assertThat(err.toString()).contains("hub_prodcut");
        assertThat(written("")).doesNotExist();
    }
}
