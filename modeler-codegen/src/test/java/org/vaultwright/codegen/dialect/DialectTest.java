package org.vaultwright.codegen.dialect;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.codegen.vault.HashKeys;
import org.vaultwright.core.hash.KeyRecipe;
import org.vaultwright.core.model.Hashing;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.ResultColumn;

/** Holds each engine's SQL to the recipe in Java. The values travel by bulk copy, or as literals. */
@ParameterizedClass
@MethodSource("org.vaultwright.codegen.Layout#engines")
class DialectTest {
    private static final int SAMPLES = 300;

    private final Random random = new Random(5);
    private final Layout layout;
    private TestProject project;
    private Databases databases;
    private Database database;
    private Dialect dialect;

    DialectTest(Layout layout) {
        this.layout = layout;
    }

    @BeforeEach
    void open() {
        project = TestProject.in(layout);
        databases = project.writing();
        database = databases.of(Name.of("dv"));
        dialect = project.dialect("dv");
    }

    @AfterEach
    void close() {
        if (project != null) {
            databases.close();
            project.close();
        }
    }

    @Test
    void upperCasesAllOfUnicodeAsJavaDoes() {
        database.execute(List.of("create schema s", "create table s.letters (x " + dialect.type(DataType.TEXT) + ")"));
        String all = """
                select string_agg(chr(cast(n as integer)), '' order by n) from range(1, 1114112) as r(n)
                where n not between 55296 and 57343 group by case when n < 131072 then n else n | 255 end""";
        database.copy(databases.of(Plan.FILE_READER), all, List.of(), "s.letters", Name.listOf("x"));

        Optional<QueryDialect.RunFunction> function = dialect.upperFunction(Name.of("s"));
        database.execute(dialect.openStaging());
        function.ifPresent(each -> database.execute(each.create()));
        String upper = function.map(each -> each.name() + "(x)").orElse(dialect.upper("x"));

        List<List<String>> rows = database.query("select x, %s, %s from s.letters".formatted(upper, dialect.trim("x")))
                .rows();

        assertThat(rows.stream()
                        .mapToLong(row -> row.get(0).codePoints().count())
                        .sum())
                .isEqualTo(0x10FFFF - 2048);
        assertThat(rows.stream()
                        .filter(row -> !row.get(1).equals(KeyRecipe.upper(row.get(0)))
                                || !row.get(2).equals(KeyRecipe.trim(row.get(0))))
                        .map(row -> Integer.toHexString(row.get(0).codePointAt(0))))
                .isEmpty();
    }

    @Test
    void setsOfRowsThatDifferInAnyWayHaveOtherChecksums() {
        List<List<String>> sets = List.of(
                List.of("'a', 'b', 5"),
                List.of("'a', 'b', 5", "'a', 'b', 5"),
                List.of("'a', 'b', -5"),
                List.of("'A', 'b', 5"),
                List.of("'b', 'a', 5"),
                List.of("'ab', '', 5"),
                List.of("'ab', null, 5"),
                List.of("null, 'ab', 5"),
                List.of("'a', 'x', 1", "'b', 'y', 2"),
                List.of("'a', 'y', 1", "'b', 'x', 2"),
                List.of("'a', 'x', 2", "'b', 'y', 1"));
        String checksum = dialect.checksum(List.of(
                dialect.cast("a", DataType.TEXT),
                dialect.cast("b", DataType.TEXT),
                dialect.cast("n", DataType.DECIMAL)));

        assertThat(sets.stream()
                        .map(rows -> rows.stream().collect(joining("), (", "(values (", ")) as t (a, b, n)")))
                        .map(rows -> database.query("select " + dialect.sumOfChecksums(checksum) + " from " + rows)
                                .firstColumn()))
                .doesNotHaveDuplicates();
    }

    @Test
    void textsThatDifferInEveryEighthLetterHaveOtherChecksums() {
        String letters = "(" + dialect.numbersUpTo("90") + ")";
        String text = "'0000000' || chr(cast(33 + x.n as integer)) || '0000000' || chr(cast(33 + y.n as integer))";

        assertThat(database.number("select count(distinct %s) from %s x, %<s y"
                        .formatted(dialect.checksum(List.of(text)), letters)))
                .isEqualTo(91 * 91);
    }

    @ParameterizedTest
    @EnumSource(Hashing.Algorithm.class)
    void hashesKeysOfAnyTextAsJavaDoes(Hashing.Algorithm algorithm) {
        int[] letters = "aZ9 \t\n\r\u00a0\u2003\\|^'\"$%ßŉǆıİςσᾳﬃéя漢\u0301\u0345\u2c5f\u0264😀\ud801\udd97\ud801\udc28"
                .codePoints()
                .toArray();
        Supplier<String> part = () -> random.ints(random.nextInt(5), 0, letters.length)
                .mapToObj(i -> Character.toString(letters[i]))
                .collect(joining());
        List<List<String>> keys = Stream.generate(() -> List.of(part.get(), part.get()))
                .limit(SAMPLES)
                .toList();
        Hashing hashing = Hashing.BLANK.withDigest(algorithm);
        HashKeys sql = new HashKeys(dialect, hashing);
        HashKeys.Part a = HashKeys.Part.of("a", DataType.TEXT);

        List<List<String>> rows = select(
                keys.stream()
                        .map(key -> dialect.text(key.get(0)) + " as a, " + dialect.text(key.get(1)) + " as b")
                        .toList(),
                sql.of(List.of(a)) + ", " + sql.of(List.of(a, HashKeys.Part.of("b", DataType.TEXT))));

        assertThat(rows)
                .isEqualTo(keys.stream()
                        .map(key -> List.of(
                                KeyRecipe.key(hashing, false, key.subList(0, 1)), KeyRecipe.key(hashing, false, key)))
                        .toList());
    }

    @Test
    void spellsEveryTypeAsJavaDoes() {
        spells(
                DataType.INTEGER,
                () -> random.nextLong() >> random.nextInt(64),
                0L,
                Long.MIN_VALUE,
                Long.MAX_VALUE,
                100L);
        spells(DataType.BOOLEAN, random::nextBoolean);
        for (DataType type : List.of(
                DataType.DECIMAL,
                DataType.decimal(3, 3),
                DataType.decimal(38, 38),
                DataType.decimal(38, 0),
                DataType.decimal(5, 2))) {
            spells(type, () -> decimal(type), BigDecimal.ZERO);
        }
        spells(
                DataType.DOUBLE,
                () -> random.nextBoolean()
                        ? Double.longBitsToDouble(random.nextLong())
                        : random.nextInt() / Math.pow(2, random.nextInt(40)),
                0.0,
                -0.0,
                1.0,
                0.1,
                1e15,
                1e22,
                Double.MIN_VALUE,
                Double.MAX_VALUE,
                Double.NaN,
                Double.POSITIVE_INFINITY,
                Double.NEGATIVE_INFINITY);
        spells(
                DataType.DATE,
                () -> time().toLocalDate(),
                LocalDate.of(1, 1, 1),
                LocalDate.of(1582, 10, 10),
                LocalDate.of(9999, 12, 31));
        spells(
                DataType.TIMESTAMP,
                this::time,
                LocalDateTime.of(2024, 1, 31, 8, 0),
                LocalDateTime.of(1969, 12, 31, 23, 59, 59, 999_999_000));
    }

    @Test
    void aDoubleInFullIsReadBackExactly() {
        List<Double> numbers = List.of(0.1, 123456789012.5, 0.1 + 0.2, -1e-300, Double.MAX_VALUE);

        assertThat(select(
                        numbers.stream()
                                .map(number -> dialect.cast("'" + number + "'", DataType.DOUBLE) + " as a")
                                .toList(),
                        dialect.doubleInFull("a")))
                .map(row -> Double.valueOf(row.get(0)))
                .isEqualTo(numbers);
    }

    @Test
    void aStoredColumnIsFoundToHaveTheTypeThatTheDialectSays() {
        List<DataType> types = List.of(
                DataType.TEXT,
                DataType.INTEGER,
                DataType.decimal(19, 0),
                DataType.decimal(38, 0),
                DataType.DOUBLE,
                DataType.BOOLEAN,
                DataType.DATE,
                DataType.TIMESTAMP);
        String columns = IntStream.range(0, types.size())
                .mapToObj(i -> "c" + i + " " + dialect.type(types.get(i)))
                .collect(joining(", "));
        database.execute(List.of("create schema s", "create table s.t (" + columns + ")"));

        assertThat(database.describe("select * from s.t"))
                .map(ResultColumn::type)
                .isEqualTo(types.stream().map(dialect::reported).toList());
    }

    @Test
    void countsMicrosecondsExactly() {
        List<LocalDateTime> times = Stream.generate(this::time).limit(SAMPLES).toList();

        assertThat(select(
                        times.stream()
                                .map(time -> dialect.timestamp(new Moment(time)) + " as a")
                                .toList(),
                        dialect.epochMicroseconds(dialect.plusMicroseconds("a", "n"))))
                .isEqualTo(IntStream.range(0, SAMPLES)
                        .mapToObj(n -> List.of(String.valueOf(times.get(n).toEpochSecond(ZoneOffset.UTC) * 1_000_000
                                + times.get(n).get(ChronoField.MICRO_OF_SECOND)
                                + n)))
                        .toList());
    }

    @Test
    void aCastThatCannotSucceedGivesNull() {
        assertThat(tried(DataType.INTEGER, "1e3", "-9223372036854775808", "9223372036854775808", "1e99999"))
                .containsExactly("1000", "-9223372036854775808", null, null);
        assertThat(tried(DataType.decimal(5, 2), "999.99", "1000", "-999.999")).containsExactly("999.99", null, null);
        assertThat(tried(DataType.DATE, "2024-02-29", "2023-02-29", "2024-13-01", "2024-04-31"))
                .containsExactly("2024-02-29", null, null, null);
        assertThat(tried(DataType.TIMESTAMP, "2024-02-29 08:00:00.5", "2024-02-29 25:00:00"))
                .containsExactly("2024-02-29 08:00:00.500000", null);
    }

    @Test
    void quotesEveryWordThatTheEngineReserves() {
        Assumptions.assumeTrue(layout == Layout.DUCKDB || layout == Layout.POSTGRESQL, "it has no list to ask for");
        List<String> reserved = database.query(
                        layout == Layout.POSTGRESQL
                                ? "select word from pg_get_keywords() where catcode <> 'U'"
                                : "select keyword_name from duckdb_keywords() where keyword_category <> 'unreserved'")
                .firstColumn();

        assertThat(reserved)
                .hasSizeGreaterThan(100)
                .allMatch(word -> dialect.name(Name.of(word)).equals('"' + word + '"'));
        assertThat(dialect.name(Name.of("Customer_1"))).isEqualTo("customer_1");
        assertThat(dialect.name(Name.of("1st"))).isEqualTo("\"1st\"");
    }

    private void spells(DataType type, Supplier<Object> any, Object... edges) {
        List<Object> values = Stream.concat(
                        Stream.of(edges), Stream.generate(any).limit(SAMPLES))
                .toList();
        List<String> literals = values.stream()
                .map(value -> value instanceof Double ? value.toString() : KeyRecipe.asText(value))
                .map(text -> dialect.cast(dialect.text(text), type) + " as a")
                .toList();

        List<List<String>> spelled = select(literals, dialect.asText("a", type));
        for (int i = 0; i < values.size(); i++) {
            assertThat(spelled.get(i)).as(literals.get(i)).containsExactly(KeyRecipe.asText(values.get(i)));
        }
    }

    private List<String> tried(DataType type, String... texts) {
        return select(
                        Stream.of(texts)
                                .map(text -> dialect.cast(dialect.text(text), DataType.TEXT) + " as a")
                                .toList(),
                        dialect.tryCast("a", type))
                .stream()
                .map(row -> row.get(0))
                .toList();
    }

    private List<List<String>> select(List<String> rows, String expressions) {
        String all = IntStream.range(0, rows.size())
                .mapToObj(n -> "select " + n + " as n, " + rows.get(n))
                .collect(joining(" union all "));
        if (layout == Layout.SPARK) {
            // Each branch of a union would be a task of its own.
            all = IntStream.range(0, rows.size())
                    .mapToObj(n -> "struct(" + n + " as n, " + rows.get(n) + ")")
                    .collect(joining(", ", "select inline(array(", "))"));
        }
        database.execute(List.of(
                "create schema if not exists s", "drop table if exists s.sample", "create table s.sample as " + all));
        return database.query("select " + expressions + " from s.sample order by n")
                .rows();
    }

    private BigDecimal decimal(DataType type) {
        BigInteger digits = new BigInteger(128, random)
                .multiply(BigInteger.TEN.pow(random.nextInt(4)))
                .mod(BigInteger.TEN.pow(1 + random.nextInt(type.precision())));
        return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), type.scale());
    }

    private LocalDateTime time() {
        return LocalDate.of(1, 1, 1)
                .plusDays(random.nextInt(3_652_000))
                .atStartOfDay()
                .plusNanos(random.nextLong(86_400_000_000L) * 1000);
    }
}
