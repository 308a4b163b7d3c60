package org.vaultwright.codegen.dialect;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.hash.KeyRecipe;
import org.vaultwright.core.model.Hashing;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Name;

/** The embedded engine. Its tables get no index, since one would block widening and renaming. */
final class DuckDb extends Dialect {
    private static final String SCRATCH = "vw_scratch";

    private static final Set<String> RESERVED = words("""
            all analyse analyze and anti any array as asc asof asymmetric at authorization between bigint binary bit
            boolean both by case cast char character check coalesce collate collation column columns concurrently
            constraint create cross dec decimal default deferrable desc describe distinct do else end except exists
            extract false fetch float for foreign freeze from full generated glob group grouping grouping_id having
            ilike in initially inner inout int integer intersect interval into is isnull join lambda lateral leading
            left like limit map national natural nchar none not notnull null nullif numeric offset on only or order
            out outer overlaps overlay pivot pivot_longer pivot_wider placing position positional precision primary
            qualify real references returning right row select semi setof show similar smallint some struct substring
            summarize symmetric table tablesample then time timestamp to trailing treat trim true try_cast union
            unique unpack unpivot using values varchar variadic verbose when where window with xmlattributes
            xmlconcat xmlelement xmlexists xmlforest xmlnamespaces xmlparse xmlpi xmlroot xmlserialize xmltable""");

    /** Ranges that hold every letter whose capital is several letters. The engine gives each of them only one. */
    private static final List<String> EXPANDING_RANGES =
            List.of("ß", "ŉ", "ǰ", "\u0390", "\u03b0", "և", "ẖ-ẚ", "ὐ-ῼ", "ﬀ-ﬗ");

    private static final List<String> EXPANDING = EXPANDING_RANGES.stream()
            .flatMapToInt(range -> IntStream.rangeClosed(range.charAt(0), range.charAt(range.length() - 1)))
            .mapToObj(Character::toString)
            .filter(letter -> KeyRecipe.upper(letter).length() > 1)
            .toList();

    private static final String CAPITALS =
            EXPANDING.stream().map(KeyRecipe::upper).collect(joining(" "));

    @Override
    public Name engine() {
        return Name.of("duckdb");
    }

    @Override
    protected Set<String> reservedWords() {
        return RESERVED;
    }

    @Override
    public boolean readsFiles() {
        return true;
    }

    @Override
    public String hash(Hashing.Algorithm algorithm, String text) {
        return EnumSpelling.of(algorithm) + "(" + text + ")";
    }

    /** The engine's own {@code hash} is the same for many texts that differ in every eighth letter alone. */
    @Override
    public String checksum(List<String> values) {
        String parts = Sql.list(values.stream()
                .map(value -> "strlen(%s), ':', %<s, ';'".formatted(cast(value, DataType.TEXT))));
        return cast("md5_number(concat(" + parts + ")) >> 65", DataType.INTEGER);
    }

    /** A number is stored and joined far more cheaply than its hex digits. */
    @Override
    public String digest(String text) {
        return cast("md5_number(" + text + ") >> 2", digestType());
    }

    @Override
    public DataType digestType() {
        return DataType.decimal(DataType.MAX_PRECISION, 0);
    }

    @Override
    public String upper(String text) {
        return Sql.of("""
                case when strlen({text}) = length({text}) or not regexp_matches({text}, '[{ranges}{late}]') then upper({text})
                  else array_to_string([
                    coalesce(string_split('{capitals}', ' ')[instr('{letters}', vw_letter)],
                      if(regexp_matches(vw_letter, '[{late}]'), vw_letter, upper(vw_letter)))
                    for vw_letter in string_split({text}, '')], '') end""")
                .with("text", text)
                .with("ranges", String.join("", EXPANDING_RANGES))
                .with("late", KeyRecipe.LATE_LETTERS)
                .with("letters", String.join("", EXPANDING))
                .with("capitals", CAPITALS)
                .toString();
    }

    @Override
    public Optional<RunFunction> upperFunction(Name schema) {
        String name = SCRATCH + ".upper_exact";
        String create = "create or replace macro " + name + "(vw_text) as\n" + upper("vw_text");
        return Optional.of(new RunFunction(name, List.of(create), List.of()));
    }

    @Override
    public String trim(String text) {
        return "regexp_replace(" + text + ", '^[ \\t\\n\\r\\xA0]+|[ \\t\\n\\r\\xA0]+$', '', 'g')";
    }

    /** The optimizer may join by a plain inequality first, which pairs every row with every other. */
    @Override
    public String differAfterJoin(String one, String other) {
        return "case when " + super.differAfterJoin(one, other) + " then 1 else 0 end = 1";
    }

    /** Few texts need it, and looking is quicker than replacing. */
    @Override
    public String escapedColumn(String column) {
        return Sql.of("""
                if(contains({text}, '\\') or contains({text}, '|') or contains({text}, '^'),
                  regexp_replace({text}, '[\\\\|^]', '\\\\\\0', 'g'), {text})""").with("text", column).toString();
    }

    @Override
    public Optional<String> joinedAtOnce(List<String> texts, String separator) {
        return Optional.of(texts.stream().collect(joining(", " + separator + ",\n  ", "concat(", ")")));
    }

    @Override
    public String asText(String value, DataType type) {
        return switch (type.kind()) {
            case TEXT -> value;
            case INTEGER, BOOLEAN, DATE -> cast(value, DataType.TEXT);
            case DECIMAL -> decimalAsText(value, type);
            case DOUBLE -> doubleAsText(value, "printf('%.16e', " + value + ")");
            case TIMESTAMP -> "strftime(" + value + ", '%Y-%m-%d %H:%M:%S.%f')";
        };
    }

    /** A type without whole digits prints {@code .5}. Two {@code rtrim} would take longer than the one pattern. */
    private String decimalAsText(String value, DataType type) {
        String printed = cast(value, DataType.TEXT);
        String whole = type.precision() == type.scale() ? "regexp_replace(" + printed + ", '0?\\.', '0.')" : printed;
        return type.scale() == 0 ? whole : "regexp_replace(" + whole + ", '\\.?0+$', '')";
    }

    @Override
    public String epochMicroseconds(String timestamp) {
        return "epoch_us(" + timestamp + ")";
    }

    @Override
    public String plusMicroseconds(String timestamp, String count) {
        return "(" + timestamp + " + to_microseconds(cast(" + count + " as bigint)))";
    }

    @Override
    public List<String> openStaging() {
        return List.of("attach if not exists ':memory:' as " + SCRATCH);
    }

    /** In memory, from where it spills to disk as needed: nothing is left to sweep, and the file doesn't grow. */
    @Override
    public String stagingTable(Name schema, Name table) {
        return SCRATCH + "." + name(table);
    }

    /** The engine answers most {@code not exists} with two joins and a grouping, and this with one join. */
    @Override
    public String lacks(String relation, String column, String value) {
        return "%s not in (select %s from %s where %2$s is not null)".formatted(value, column, relation);
    }

    /** A window would copy and sort all columns. */
    @Override
    public String latestOfEach(String rows, String key, String time) {
        return Sql.of("""
                select r.* from {rows} r
                anti join (select {key}, max({time}) as vw_latest from {rows} group by {key} having count(*) > 1) several
                  on several.{key} = r.{key} and r.{time} < several.vw_latest
                """)
                .with("rows", rows)
                .with("key", key)
                .with("time", time)
                .toString();
    }

    /** It has one, but searches back from every row, so that a key's long history takes the square of its length. */
    @Override
    public Optional<String> lastKnown(String value) {
        return Optional.empty();
    }

    @Override
    public String matches(String text, String regex) {
        return "regexp_full_match(" + text + ", " + text(regex) + ")";
    }

    @Override
    public String rowAsJson(String alias) {
        return cast("to_json(" + alias + ")", DataType.TEXT);
    }

    @Override
    public String jsonField(String json, Name field) {
        return Sql.of("""
            coalesce({json} ->> {pointer},
              {json} ->> ('/' || replace(replace(list_filter(json_keys({json}), lambda vw_name: lower(trim(vw_name)) = {name})[1], '~', '~0'), '/', '~1')))
            """)
                .with("json", json)
                .with("pointer", text("/" + field.text().replace("~", "~0").replace("/", "~1")))
                .with("name", text(field.folded()))
                .toString();
    }
}
