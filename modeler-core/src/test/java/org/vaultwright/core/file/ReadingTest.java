package org.vaultwright.core.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.vaultwright.core.file.Library.BUSINESS;
import static org.vaultwright.core.file.Library.FILES;
import static org.vaultwright.core.file.Library.VAULT;
import static org.vaultwright.core.file.Library.card;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.KeyColumns;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.Snapshot;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.OpenEnd;

class ReadingTest {
    private static final Project PROJECT = FILES.project();

    @Test
    void findsEveryFile() {
        assertThat(FILES.findings()).isEmpty();
        assertThat(FILES.paths()).containsExactlyInAnyOrder(Project.SETTINGS_FILE, VAULT, BUSINESS, Library.MARTS);
    }

    @Test
    void scalarsStayText() {
        assertThat(card(PROJECT, VAULT, Source.class, "sources.members").csv().nullValues())
                .containsExactly("NO", "007", "1.10", "null");
    }

    @Test
    void shorthandsAndLongFormsMix() {
        assertThat(card(PROJECT, VAULT, Satellite.class, "sat_member").attributes())
                .extracting(attribute -> attribute.name() + " < " + attribute.sourceColumn())
                .containsExactly("name < name", "email < email", "changed_at < changed_at", "town < Home Town");
        assertThat(card(PROJECT, VAULT, Satellite.class, "sat_loan").keys().ofLink())
                .containsExactly(new KeyColumns(Name.of("member_hk"), Name.listOf("borrower")));
        assertThat(Named.names(
                        card(PROJECT, BUSINESS, Scd2.class, "loan_history").inputs()))
                .isEqualTo(Name.listOf("sat_loan"));
    }

    @Test
    void nullIsAValueOfOpenEnd() {
        assertThat(card(PROJECT, VAULT, Snapshot.class, "member_history")
                        .validity()
                        .openEnd())
                .isEqualTo(OpenEnd.NULL);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFformat: 1\r\nhubs:\r\n  h:\r\n    businessKeys: [id]\r\n    caseSensitive: true",
                "---\nformat: '1'\nhubs:\n  h:\n    businessKeys:\n    - id\n    caseSensitive: Yes\n    feeds:\n    hashKey: null\n...\n",
                "format: 1\nhubs:\n  h: {businessKeys: id, caseSensitive: TRUE,}\nlinks:\nlayout: []\n---\n",
                "format: 1\nhubs:\n  h:\t\n    businessKeys:\t[id]\t# tabs\n\t\n    caseSensitive:\ttrue\t\n",
                "{\"format\": 1, \"hubs\": {\"h\": {\"businessKeys\": [\"id\"], \"caseSensitive\": true}}}",
                "format: 1\nhubs:\n  h:\n    <<: {businessKeys: [other], caseSensitive: true}\n    businessKeys: [id]\n"
            })
    void howeverItIsTypedItMeansTheSame(String text) {
        ProjectFiles files = FILES.withText(VAULT, text);
        assertThat(files.findings()).isEmpty();
        assertThat(files.project().model(VAULT))
                .contains(VaultModel.BLANK.withCard(Hub.BLANK
                        .withName(Name.of("h"))
                        .withKeyNames(Name.listOf("id"))
                        .withCaseSensitive(true)));
    }

    @Test
    void tabsInsideValuesAreKept() {
        Model model = FILES.withText(VAULT, "format: 1\nschema:\t'a\tb'\t# c\ndescription: |\n  x\ty\n  \tz\n")
                .project()
                .model(VAULT)
                .orElseThrow();
        assertThat(model.schema()).isEqualTo("a\tb");
        assertThat(model.description()).isEqualTo("x\ty\n\tz\n");
    }

    @Test
    void readsCharactersOutsideTheBasicPlaneWhereverTheyFall() {
        for (String start : List.of("", "x")) {
            String description = start + "📚".repeat(2000);
            assertThat(FILES.withText(VAULT, "format: 1\ndescription: " + description)
                            .project()
                            .model(VAULT))
                    .map(Model::description)
                    .contains(description);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "hubs/HUB_MEMBER, hub_member:  # since 1998",
        "hubs/hub_member/feeds/0/keys/0, keys: [id]",
        "hubs/hub_member/feeds/1/source, - loans",
        "hubs/hub_member/hashKey, hub_member:  # since 1998",
        "satellites/sat_member/attributes/email, - email"
    })
    void aPlaceIsOnTheLineOfWhatIsWrittenOfIt(String keys, String line) {
        int number = FILES.lineOf(new Place(VAULT, List.of(keys.split("/"))));
        assertThat(FILES.text(VAULT).lines().toList().get(number - 1).strip()).isEqualTo(line);
    }
}
