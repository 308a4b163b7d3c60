package org.vaultwright.codegen.vault;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.run.update.RunEvent;
import org.vaultwright.core.run.update.RunReport;

/** What senders do to their files from one delivery to the next. */
class ChangingFilesTest extends VaultTestBase {
    private static final String VALUES =
            "select a, v from raw_vault.sat_current join raw_vault.hub_a using (a_hk) order by 1";

    @Test
    void aColumnThatIsGainedIsNullInOlderFilesAndOneThatIsLostStopsTheRun() {
        satellite("loadDate: {fileName: yyyyMMdd}", "attributes: [v]");
        project.write("s20240101.csv", "a\nK\n").write("s20240102.csv", "a,v\nL,1\n");
        load(2);
        assertThat(rows(VALUES)).containsExactly("K | NULL", "L | 1");

        project.write("s20240103.csv", "a\nL\n");
        assertThat(refusal(3)).contains("s20240103.csv", "v");
    }

    @Test
    void aDeclaredFieldThatNoObjectHasIsNullAndTheRunSaysSo() {
        satellite("columns: {v: text}", "attributes: [v]");
        edit("s*.csv", "s.json");
        project.write("s.json", "{\"a\": \"K\"}");

        assertThat(TestProject.notices(load(1))).contains("v", "NULL");
        assertThat(rows(VALUES)).containsExactly("K | NULL");
    }

    @Test
    void aDecimalMarkThatWasProvedHoldsForALaterFile() {
        satellite("columns: {v: 'decimal(9,3)'}", "attributes: [v]");
        assertThat(refusal(1, "a;v", "K;1.000")).contains("decimalMark");
        load(2, "a;v", "K;1.234,5");
        load(3, "a;v", "L;1.000");

        assertThat(rows(VALUES)).containsExactly("K | 1234.5", "L | 1000");
    }

    @Test
    void anOrderOfDayAndMonthThatWasProvedHoldsOnlyForItsSeparator() {
        satellite("columns: {v: date}", "attributes: [v]");
        load(1, "a,v", "K,01/31/2024");
        load(2, "a,v", "L,02/03/2024");
        assertThat(project.rows(VALUES)).containsExactly("K | 2024-01-31", "L | 2024-02-03");

        assertThat(refusal(3, "a,v", "M,02-03-2024")).contains("dateFormat");
    }

    @Test
    void strayQuotesThatWouldSwallowRowsAskForTheQuote() {
        satellite("", "attributes: [v]");
        assertThat(refusal(1, "a,v", "K,\"Big", "L,plain", "M,27\"")).contains("csv.quote");

        edit("s*.csv,", "s*.csv, csv: {quote: none}");
        load(2);
        assertThat(rows(VALUES)).containsExactly("K | \"Big", "L | plain", "M | 27\"");
    }

    @Test
    void anotherQuoteAndAnEscapeCanBeNamed() {
        satellite("csv: {quote: \"'\", escape: '\\'}", "attributes: [v]");
        load(1, "a,v", "K,'it\\'s, \"so\"'");

        assertThat(rows(VALUES)).containsExactly("K | it's, \"so\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aByteOrderMarkNamesTheEncoding(String encoding) {
        satellite("csv: {encoding: windows-1252}", "attributes: [v]");
        project.write("s.csv", "\uFEFFa,v\nK,Zürich\n".getBytes(Charset.forName(encoding)));
        load(1);

        assertThat(rows(VALUES)).containsExactly("K | Zürich");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Total,3", "(2 rows affected)"})
    void aFooterIsNoKey(String footer) {
        satellite("columns: {v: integer}", "attributes: [v]");

        assertThat(refusal(1, "a,v", "K,1", "L,2", footer)).contains("s.csv", "line 4");
    }

    @Test
    void aFileThatIsSwappedDuringTheRunStopsIt() {
        satellite("", "attributes: [v]");
        deliver("a,v", "K,1");

        RunReport report = project.workspace().update(List.of(), TestProject.at(day(1)), event -> {
            if (event instanceof RunEvent.Planned) {
                deliver("v,a", "10,K");
            }
        });

        assertThat(report.failureText()).contains("s.csv", "changed");
        assertThat(rows(VALUES)).isEmpty();
    }

    @Test
    void aNumberIsOneKeyWhateverItsType() {
        satellite("", "attributes: [v]");
        edit("s*.csv", "s.json");
        project.write("s.json", "{\"a\": 7, \"v\": 1}").update(day(1));
        project.write("s.json", "{\"a\": 7.0, \"v\": 2}").update(day(2));

        assertThat(rows(VALUES)).containsExactly("7 | 2");
    }

    @Test
    void aHubThatHoldsTheOldSpellingOfANumberGainsNoSecondKey() {
        satellite("", "attributes: [v]");
        edit("s*.csv", "s.json");
        project.write("s.json", "{\"a\": \"7.0\", \"v\": 1}").update(day(1));
        project.execute("dv", "delete from raw_vault.vw_facts where fact = 'old_spellings'");
        project.write("s.json", "{\"a\": 7.0, \"v\": 2}").update(day(2));
        project.update(day(3));

        assertThat(rows("select '#' || a from raw_vault.hub_a where run_id > 0"))
                .containsExactly("#7.0");
    }
}
