package org.vaultwright.codegen.export;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.vaultwright.codegen.export.lineage.ColumnLineage;
import org.vaultwright.codegen.export.lineage.Derivation;
import org.vaultwright.codegen.export.lineage.QueryColumns;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSqlTable;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.resolver.ProjectResolver;

class QueryColumnsTest {
    private static final Path BUSINESS = Path.of("v.hbv");

    private static ResolvedProject with(String sql) {
        ProjectFiles files = ProjectFiles.empty(Path.of(""))
                .withText(Path.of("v.hdv"), """
                        format: 1
                        sources: {s: {file: s.csv}}
                        hubs: {hub_c: {businessKeys: [id]}}
                        satellites: {sat: {parent: hub_c, source: s, attributes: [a, b]}}
                        """)
                .withText(BUSINESS, """
                        format: 1
                        vault: v.hdv
                        sourceQueries:
                          q: {parent: hub_c, columns: [w], sql: "select c_hk, load_ts, a || b as w from {{ ref('sat') }}"}
                        scd2: {history: {inputs: [q]}}
                        sqlTables:
                          first: {sql: "select b as c from {{ ref('sat_current') }}"}
                          it:
                            sql: |
                              %s
                        """.formatted(sql.replaceAll("@(\\w+)", "{{ ref('$1') }}")));
        return ProjectResolver.resolve(files.project(), RunContext.at(files.root()));
    }

    private static String traced(ResolvedProject project, String table, String column) {
        Derivation derivation = new ColumnLineage(project, project.models())
                .of(new Column.Origin(new CardId(BUSINESS, Name.of(table)), Name.of(column)));
        return derivation.inputs().stream()
                .map(input -> " " + input.card().key() + "." + input.column())
                .sorted()
                .collect(joining("", derivation.kind().name(), ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            select a as x from @sat where b = 'x'; # COPIED sat.a
            select upper(s.a) || h.id as "X" from @sat s join @hub_c h using (c_hk) # QUERIED hub_c.id sat.a
            with t (y) as (select b from @sat_history) select * from (select y as x from t) u # COPIED sat.b
            select a as x from @sat union all select id from @hub_c # COPIED hub_c.id sat.a
            select (select max(b) from @sat s where s.c_hk = h.c_hk) as x from @hub_c h # QUERIED sat.b
            select case when a is null then b::text end x from @sat # QUERIED sat.a sat.b
            select lag(a) over (order by load_ts) as x from @sat # QUERIED sat.a
            select f.c as x from @first f # COPIED first.c
            select 'a' as x from @sat # UNTRACED
            select x from elsewhere.sat # UNTRACED
            """)
    void aColumnIsFollowedThroughItsQuery(String sql, String expected) {
        assertThat(traced(with(sql), "it", "x")).isEqualTo(expected);
    }

    @Test
    void soIsThatOfASourceQuery() {
        assertThat(traced(with("select 1"), "q", "w")).isEqualTo("QUERIED sat.a sat.b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            select * from @first join @first g using (c) # [c]
            select h.id, f.* from @hub_c h, @first f # [id, c]
            select count(*) from @sat # unknown
            select * from elsewhere # unknown
            pivot @sat on a # unknown
            """)
    void itsNamesAreKnownOnlyIfAllAre(String sql, String expected) {
        ResolvedSqlTable table = (ResolvedSqlTable)
                with(sql).card(new CardId(BUSINESS, Name.of("it"))).orElseThrow();
        assertThat(new QueryColumns().namesOf(table).map(Object::toString).orElse("unknown"))
                .isEqualTo(expected);
    }
}
