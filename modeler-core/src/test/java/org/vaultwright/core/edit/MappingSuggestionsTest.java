package org.vaultwright.core.edit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.vaultwright.core.model.Mapping;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.Scd2Input;
import org.vaultwright.core.model.value.Name;

class MappingSuggestionsTest {
    private static final Scd2 TABLE = Scd2.BLANK.withInputs(Stream.of("a", "b", "c")
            .map(name -> Scd2Input.BLANK.withName(Name.of(name)))
            .toList());

    @Test
    void likeNamesShareATargetRankedByInput() {
        assertThat(rows(TABLE, Map.of("c", "EMail", "b", "email phone_no", "a", "email_addr tel city")))
                .containsExactly(
                        "email < a.email_addr 1",
                        "email < b.email 2",
                        "email < c.EMail 3",
                        "tel < a.tel 1",
                        "tel < b.phone_no 2",
                        "city < a.city null");
    }

    @Test
    void anEqualNameGoesBeforeALikeOne() {
        assertThat(rows(TABLE, Map.of("a", "email", "b", "email_text email")))
                .containsExactly("email < a.email 1", "email < b.email 2", "email_text < b.email_text null");
    }

    @Test
    void namesThatOnlyStartAlikeStayApart() {
        assertThat(rows(TABLE, Map.of("a", "billing_address country", "b", "billing_number country_code")))
                .hasSize(4)
                .allMatch(row -> row.endsWith("null"));
    }

    @Test
    void existingRowsStayAndAreNeverPartlyRanked() {
        Scd2 mapped = TABLE.withMappings(List.of(
                Mapping.BLANK
                        .withTarget(Name.of("mail"))
                        .withFrom(Name.of("b.email"))
                        .withRank(4),
                Mapping.BLANK.withTarget(Name.of("city")).withFrom(Name.of("b.town"))));
        assertThat(rows(mapped, Map.of("a", "email city", "b", "email town city")))
                .containsExactly(
                        "mail < b.email 4",
                        "city < b.town null",
                        "mail < a.email 5",
                        "city < a.city null",
                        "city_2 < b.city null");
    }

    private static List<String> rows(Scd2 table, Map<String, String> attributes) {
        Map<Name, List<Name>> named = new HashMap<>();
        attributes.forEach((input, columns) -> named.put(Name.of(input), Name.listOf(columns.split(" "))));
        return MappingSuggestions.suggest(table, named).mappings().stream()
                .map(row -> row.target() + " < " + row.from() + " " + row.rank())
                .toList();
    }
}
