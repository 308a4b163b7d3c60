package org.vaultwright.core.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.vaultwright.core.edit.Soundness.errors;
import static org.vaultwright.core.file.Library.BUSINESS;
import static org.vaultwright.core.file.Library.FILES;
import static org.vaultwright.core.file.Library.MARTS;
import static org.vaultwright.core.file.Library.VAULT;
import static org.vaultwright.core.file.Library.card;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

class CardRemovalTest {
    private static final Project PROJECT = FILES.project();

    @ParameterizedTest
    @MethodSource("org.vaultwright.core.edit.RenamesTest#cards")
    void noSettingNamesARemovedCardButSqlAndSince(Path file, Name name, CardKind kind) {
        Project project = FILES.with(CardRemoval.cards(PROJECT, file, List.of(kind.layoutKey(name))))
                .project();
        assertThat(project).isNotEqualTo(PROJECT);
        assertThat(errors(project))
                .filteredOn(message -> !message.contains("ref(") && !message.startsWith("idm_member names"))
                .noneMatch(message -> message.contains("'" + name));
    }

    @Test
    void aHubTakesItsEndsAndTheirKeysAlong() {
        Project project = CardRemoval.cards(PROJECT, VAULT, Name.listOf("hub_member"));
        Link link = card(project, VAULT, Link.class, "lnk_loan");
        assertThat(Named.names(link.ends())).isEqualTo(Name.listOf("book_hk"));
        assertThat(link.feeds().get(0).keys()).isEmpty();
        assertThat(card(project, VAULT, Satellite.class, "sat_same_member").drivingKey())
                .isEmpty();
        assertThat(Named.names(project.model(BUSINESS).orElseThrow().diagram().layout()))
                .isEqualTo(Name.listOf("member_360"));
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.core.edit.RenamesTest#cards")
    void noMappingOrPickNamesARemovedColumn(Path file, Name name, CardKind kind) {
        Name key = kind.layoutKey(name);
        for (Name column : PROJECT.model(file)
                .flatMap(model -> model.card(key))
                .map(ColumnChange::columnsOf)
                .orElse(List.of())) {
            ProjectFiles files = FILES.with(CardRemoval.columns(PROJECT, file, key, List.of(column)));

            assertThat(ColumnChange.columnsOf(
                            files.project().model(file).orElseThrow().card(key).orElseThrow()))
                    .doesNotContain(column);
            assertThat(files.paths())
                    .allSatisfy(path -> assertThat(files.text(path).replaceAll("since: .*", ""))
                            .doesNotContainPattern(name + "\\." + column + "\\b"));
        }
    }

    @Test
    void aLinkedCardLeavesOnlyItsCanvas() {
        ProjectFiles files = FILES.with(CardRemoval.cards(PROJECT, BUSINESS, Name.listOf("sat_borrower")));
        assertThat(files.changedSince(FILES)).containsExactly(BUSINESS);
        assertThat(files.text(BUSINESS)).doesNotContain("sat_borrower");
    }

    @Test
    void aCalendarStaysWhileAnotherModelUsesIt() {
        Path second = Path.of("business", "second.hbv");
        Project two = PROJECT.withModel(second, PROJECT.model(BUSINESS).orElseThrow());
        Project one = CardRemoval.cards(two, BUSINESS, Name.listOf("calendars.new_desk"));
        assertThat(one.settings().calendars()).hasSize(1);
        assertThat(card(one, BUSINESS, Scd2.class, "member_360").inputs()).allMatch(input -> input.system() == null);
        assertThat(CardRemoval.cards(one, second, Name.listOf("calendars.new_desk"))
                        .settings()
                        .calendars())
                .isEmpty();
    }

    @Test
    void aFileLeavesItsGroups() {
        Project project = CardRemoval.file(PROJECT, MARTS);
        assertThat(project.model(MARTS)).isEmpty();
        assertThat(errors(project)).isEmpty();
    }
}
