package org.vaultwright.core.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static org.vaultwright.core.edit.Soundness.errors;
import static org.vaultwright.core.file.Library.BUSINESS;
import static org.vaultwright.core.file.Library.FILES;
import static org.vaultwright.core.file.Library.MARTS;
import static org.vaultwright.core.file.Library.VAULT;
import static org.vaultwright.core.file.Library.card;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.SqlText;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.Scd2Table;

class RenamesTest {
    private static final Project SAVED = FILES.project();
    private static final Name OTHER = Name.of("other");

    static Stream<Arguments> cards() {
        Stream<Arguments> own = SAVED.files().stream()
                .flatMap(file -> file.model().cards().stream()
                        .map(card -> arguments(file.path(), card.name(), card.cardKind())));
        return Stream.concat(own, Stream.of(arguments(BUSINESS, Name.of("new_desk"), CardKind.CALENDAR)));
    }

    static Stream<Arguments> columns() {
        return SAVED.files().stream()
                .flatMap(file -> file.model().cards().stream()
                        .flatMap(card -> ColumnChange.columnsOf(card).stream()
                                .distinct()
                                .map(column -> arguments(file.path(), card.name(), column))));
    }

    @ParameterizedTest
    @MethodSource("cards")
    void everyReferenceFollowsACardThereAndBack(Path file, Name name, CardKind kind) {
        ProjectFiles renamed = FILES.with(Renames.card(SAVED, SAVED, file, kind.layoutKey(name), OTHER));
        assertThat(errors(renamed.project())).isEmpty();
        assertThat(renamed.changedSince(FILES)).isNotEmpty();
        assertThat(renamed.project().files())
                .flatMap(each -> Named.names(each.model().diagram().layout()))
                .doesNotContain(kind.layoutKey(name));
        assertUnchanged(renamed.with(Renames.card(renamed.project(), SAVED, file, kind.layoutKey(OTHER), name)));
    }

    @ParameterizedTest
    @MethodSource("columns")
    void everyReferenceFollowsAColumnThereAndBackAndTheSourcesAreReadAsBefore(Path file, Name table, Name column) {
        Project renamed = Renames.attribute(SAVED, SAVED, file, table, column, OTHER);
        assertThat(errors(renamed)).isEmpty();
        assertThat(ColumnChange.columnsOf(card(renamed, file, Card.class, table.text())))
                .contains(OTHER)
                .doesNotContain(column);
        assertThat(sourceColumns(renamed)).isEqualTo(sourceColumns(SAVED));
        assertThat(timestampsRead(renamed)).isEqualTo(timestampsRead(SAVED));
        Project back = Renames.attribute(renamed, SAVED, file, table, OTHER, column);
        assertThat(errors(back)).isEmpty();
        assertThat(back.model(VAULT)).isEqualTo(SAVED.model(VAULT));
    }

    @Test
    void aRenamedTableKeepsItsPlaceItsCommentsAndItsRows() {
        String text = FILES.with(hub(SAVED, SAVED, "hub_member", "hub_reader")).text(VAULT);
        assertThat(text)
                .contains(
                        "  # Anyone with a card\n  hub_reader:  # since 1998\n",
                        "    formerly: hub_member\n",
                        "  hub_reader: [320, 180]  # top left\n",
                        "people: [hub_reader, ");
    }

    @Test
    void onlySavedNamesAreKept() {
        Project typing = hub(hub(SAVED, SAVED, "hub_member", "hub_r"), SAVED, "hub_r", "hub_reader");
        assertThat(formerly(typing, "hub_reader")).isEqualTo(Name.listOf("hub_member"));
        assertThat(formerly(hub(typing, typing, "hub_reader", "hub_patron"), "hub_patron"))
                .isEqualTo(Name.listOf("hub_member", "hub_reader"));
        assertThat(formerly(hub(SAVED, SAVED, "hub_member", "HUB_MEMBER"), "hub_member"))
                .isEmpty();
    }

    @Test
    void aSavedRenameIsUndoneByAnotherThatKeepsTheHashKey() {
        Project saved = hub(SAVED, SAVED, "hub_member", "hub_reader");
        Project back = hub(saved, saved, "hub_reader", "hub_member");
        assertThat(formerly(back, "hub_member")).isEqualTo(Name.listOf("hub_reader"));
        assertThat(card(back, VAULT, Hub.class, "hub_member").hashKey()).isEqualTo(Name.of("member_hk"));
        assertThat(formerly(hub(back, saved, "hub_member", "hub_reader"), "hub_reader"))
                .isEqualTo(Name.listOf("hub_member"));
    }

    @Test
    void aNewHubHasNoHistoryAndItsNewLinksFollowItsKey() {
        Project nothingSaved = SAVED.withFiles(List.of());
        Project renamed = hub(SAVED, nothingSaved, "hub_book", "hub_title");
        assertThat(formerly(renamed, "hub_title")).isEmpty();
        assertThat(Named.names(card(renamed, VAULT, Link.class, "lnk_loan").ends()))
                .isEqualTo(Name.listOf("member_hk", "title_hk"));
    }

    @Test
    void historyIsKeptInAFileThatWasJustMoved() {
        Path moved = Path.of("raw", "core.hdv");
        Project renamed = Renames.card(Renames.file(SAVED, VAULT, moved), SAVED, moved, Name.of("hub_book"), OTHER);
        assertThat(card(renamed, moved, Hub.class, "other").options().formerly())
                .isEqualTo(Name.listOf("hub_book"));
    }

    @Test
    void anAttributeReadsItsOldColumnAndKeepsItsValues() {
        ProjectFiles renamed = FILES.with(
                Renames.attribute(SAVED, SAVED, VAULT, Name.of("sat_member"), Name.of("name"), Name.of("full_name")));
        assertThat(renamed.text(VAULT))
                .contains("      - {name: full_name, from: name, formerly: name}      # as printed on the card\n");
    }

    @Test
    void aTargetIsFollowedIntoCalculationsAndMartsKeepTheirColumns() {
        ProjectFiles renamed = FILES.with(Renames.column(
                Renames.column(SAVED, BUSINESS, Name.of("member_360"), Name.of("fines"), Name.of("debt")),
                BUSINESS,
                Name.of("member_360"),
                Name.of("email"),
                Name.of("mail")));
        assertThat(renamed.text(BUSINESS)).contains("sql: debt > 0");
        assertThat(renamed.text(MARTS)).contains("- {name: email, from: member_360.mail}");
    }

    @Test
    void aSourcesColumnIsFollowedIntoTheTotalsOfFacts() {
        ProjectFiles renamed = FILES.with(Renames.sourceColumn(SAVED, VAULT, Name.of("loans"), Name.of("days"), OTHER));
        assertThat(renamed.text(MARTS)).contains("days: {source: loans, sql: sum(other)}");
    }

    @Test
    void anExpressionKeepsItsLiteralsFunctionsAndTypes() {
        assertThat(SqlText.renameColumn(
                        "cast(DATE as date) > date '2024-01-01' and date(\"date\")::date <> 'date' || $$my date is $$ -- date",
                        Name.of("date"),
                        Name.of("day")))
                .isEqualTo(
                        "cast(day as date) > date '2024-01-01' and date(day)::date <> 'date' || $$my date is $$ -- date");
    }

    @Test
    void aConnectionIsRenamedInEveryEnvironment() {
        Project renamed = Renames.connection(
                Renames.connection(SAVED, Name.of("main"), OTHER), Name.of("desk"), Name.of("counter"));
        assertThat(errors(renamed)).isEmpty();
        assertThat(Named.names(renamed.settings().environments().get(0).connections()))
                .containsExactly(OTHER);
    }

    @Test
    void aMovedFileKeepsItsCommentsAndItsPathsLeadWhereTheyDid() {
        Path moved = Path.of("raw", "core.hdv");
        ProjectFiles files = FILES.with(Renames.file(SAVED, VAULT, moved));
        assertThat(errors(files.project())).isEmpty();
        assertThat(files.text(moved)).isEqualTo(FILES.text(VAULT).replace("data/members*.csv", "../data/members*.csv"));
        assertThat(files.text(BUSINESS)).contains("vault: ../raw/core.hdv");
        assertUnchanged(files.with(Renames.file(files.project(), moved, VAULT)));
        assertThat(errors(Renames.file(SAVED, BUSINESS, Path.of("top.hbv")))).isEmpty();
    }

    @Test
    void refusesWhatWouldBreakTheProject() {
        assertThatThrownBy(() -> hub(SAVED, SAVED, "hub_member", "Member_360"))
                .isInstanceOf(RefusedEdit.class)
                .hasMessageContaining("taken");
        assertThatThrownBy(() -> hub(SAVED, SAVED, "hub_member", "a b")).hasMessageContaining("letters, digits and _");
        assertThatThrownBy(() -> hub(FILES.withText(BUSINESS, "[").project(), SAVED, "hub_member", "other"))
                .hasMessageContaining("library.hbv can't be read");
        assertThatThrownBy(() -> Renames.file(SAVED, VAULT, MARTS)).hasMessageContaining(".hdv");
    }

    private static Project hub(Project project, Project saved, String from, String to) {
        return Renames.card(project, saved, VAULT, Name.of(from), Name.of(to));
    }

    private static List<Name> formerly(Project project, String hub) {
        return card(project, VAULT, Hub.class, hub).options().formerly();
    }

    private static void assertUnchanged(ProjectFiles files) {
        assertThat(files.paths())
                .isEqualTo(FILES.paths())
                .allSatisfy(path -> assertThat(files.text(path)).isEqualToIgnoringWhitespace(FILES.text(path)));
    }

    /** For each table of the vault, the source columns that fill each of its columns. */
    private static List<?> sourceColumns(Project project) {
        ResolvedVault vault =
                (ResolvedVault) Soundness.resolved(project).model(VAULT).orElseThrow();
        return vault.tables().stream()
                .flatMap(table -> table.columns().stream())
                .map(column -> column.origins().stream()
                        .filter(origin -> origin.card().key().folded().startsWith("sources."))
                        .toList())
                .toList();
    }

    /** For each SCD2 input, which of its columns says when a row takes effect. */
    private static List<Integer> timestampsRead(Project project) {
        return Soundness.resolved(project).tables().stream()
                .flatMap(table -> table instanceof Scd2Table scd2 ? scd2.timeline().inputs().stream() : Stream.empty())
                .map(input -> input.history().columns().indexOf(input.effective()))
                .toList();
    }
}
