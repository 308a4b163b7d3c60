package org.vaultwright.core.run.readonly;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.JDBCType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.Connectors;
import org.vaultwright.core.run.EngineBackend;
import org.vaultwright.core.run.SqlCheck;

/** No server of these two has run. Each row is what its driver's manual says that a column is reported as. */
class DocumentedTypesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        tinyint          | TINYINT   | 3  | 0 | integer       | true
        bigint           | BIGINT    | 19 | 0 | integer       | true
        bit              | BIT       | 1  | 0 | boolean       | true
        money            | DECIMAL   | 19 | 4 | decimal(19,4) | true
        float            | DOUBLE    | 15 | 0 | double        | true
        real             | REAL      | 7  | 0 | double        | true
        date             | DATE      | 10 | 0 | date          | false
        datetime2        | TIMESTAMP | 27 | 7 | timestamp     | false
        datetimeoffset   | OTHER     | 34 | 7 | timestamp     | false
        timestamp        | BINARY    | 8  | 0 | text          | true
        uniqueidentifier | CHAR      | 36 | 0 | text          | true
        """)
    void sqlServer(String name, JDBCType code, int precision, int scale, String type, boolean exact) {
        assertThat(new SqlServerConnector()
                        .valueType(new EngineBackend.EngineType(name, precision, scale, code.getVendorTypeNumber())))
                .extracting(values -> values.type().toString(), ValueType::exact)
                .containsExactly(type, exact);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        NUMBER                         | NUMERIC   | 10  | 0    | integer       | true
        NUMBER                         | NUMERIC   | 38  | 0    | decimal(38,0) | true
        NUMBER                         | NUMERIC   | 10  | 2    | decimal(10,2) | true
        NUMBER                         | NUMERIC   | 0   | -127 | decimal       | false
        NUMBER                         | NUMERIC   | 0   | 0    | decimal       | false
        NUMBER                         | NUMERIC   | 126 | -127 | decimal       | false
        NUMBER                         | NUMERIC   | 5   | -2   | decimal       | false
        NUMBER                         | NUMERIC   | 2   | 5    | decimal(38,5) | false
        BINARY_DOUBLE                  | OTHER     | 0   | 0    | double        | true
        DATE                           | TIMESTAMP | 0   | 0    | timestamp     | false
        TIMESTAMP WITH LOCAL TIME ZONE | OTHER     | 0   | 6    | timestamp     | false
        RAW                            | VARBINARY | 16  | 0    | text          | true
        """)
    void oracle(String name, JDBCType code, int precision, int scale, String type, boolean exact) {
        assertThat(new OracleConnector()
                        .valueType(new EngineBackend.EngineType(name, precision, scale, code.getVendorTypeNumber())))
                .extracting(values -> values.type().toString(), ValueType::exact)
                .containsExactly(type, exact);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        sqlserver | select [it's]]);] from t         | true
        sqlserver | select 1 as [']) x drop table t --'] | false
        oracle    | select q'[it's);]' from dual     | true
        oracle    | select utl_http.request('a') from dual | false
        mariadb   | select 1--1)                     | false
        mariadb   | select 1 /*!50000 ) */           | false
        mariadb   | select "a\\")", `b)` -- )         | true
        sqlite    | select 1 /* /* */ ) /* */ */     | false
        """)
    void eachEnginesQuotesAndCommentsAreKnown(String engine, String sql, boolean harmless) {
        assertThat(SqlCheck.isHarmless(sql, Connectors.reaching(Name.of(engine)).orElseThrow()))
                .isEqualTo(harmless);
    }
}
