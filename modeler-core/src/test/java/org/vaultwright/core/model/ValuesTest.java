package org.vaultwright.core.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Moment;

class ValuesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2024-03-01                 | 2024-03-01
            2024-03-01T08:00           | 2024-03-01 08:00:00
            2024-03-01 08:00:00.25     | 2024-03-01 08:00:00.250000
            2024-03-01T01:00:00+02:00  | 2024-02-29 23:00:00
            2024-03-01T01:00:00Z       | 2024-03-01 01:00:00
            2024-02-30                 |
            2024-03-01 08:00.5         |
            2024-03-01T08:00+19:00     |
            2024-03-01 08:00:00.1234567 |
            """)
    void aMomentIsReadInUtcAndNeverRounded(String written, String read) {
        assertThat(Moment.parse(written).map(Moment::toString)).isEqualTo(Optional.ofNullable(read));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            integer       | decimal        | decimal
            integer       | decimal(10,2)  | decimal(21,2)
            decimal(5,3)  | decimal(6,1)   | decimal(8,3)
            date          | timestamp      | timestamp
            decimal(38,0) | decimal(2,1)   |
            integer       | double         |
            text          | date           |
            """)
    void aTypeWidensOnlyWithoutLoss(String one, String other, String wider) {
        DataType first = DataType.parse(one).orElseThrow();
        DataType second = DataType.parse(other).orElseThrow();

        assertThat(first.widenedFor(second).map(DataType::toString)).isEqualTo(Optional.ofNullable(wider));
        assertThat(second.widenedFor(first)).isEqualTo(first.widenedFor(second));
    }
}
