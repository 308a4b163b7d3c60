package org.vaultwright.core.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.vaultwright.core.finding.Place;

class SettingHelpTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.hdv            | satellites s parent                         | The hub or link whose keys it describes.
            a.hdv            | sources s csv delimiter                     | The character between fields.
            a.hdv            | satellites s attributes 0 from              | The column that it is read from.
            a.hdv            | hubs h feeds 0 keys 0                       | The sources that bring it keys
            a.hbv            | scd2 t inputs i functionalTimestamp         | The column that says when this input's rows
            a.hbv            | scd2 t functionalTimestamp                  | The column that says when a row takes effect.
            a.hbv            | pits p clusterBy                            | The columns by which the engine clusters it.
            a.hdm            | dimensions d calculations c type            | Columns that are computed
            a.hdm            | facts f dimensions k at                     | The measure that
            vaultwright.yaml | calendars c 0 to                            | The first moment at which it no longer counts.
            vaultwright.yaml | environments e connections c host           | Where the server listens.
            """)
    void aSettingHasTheLineOfItsOwnTableOrOfTheSettingAroundIt(String file, String keys, String start) {
        assertThat(SettingHelp.at(new Place(Path.of(file), List.of(keys.split(" ")))))
                .startsWith(start);
    }
}
