package org.vaultwright.core.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.vaultwright.core.file.Library.BUSINESS;
import static org.vaultwright.core.file.Library.FILES;
import static org.vaultwright.core.file.Library.VAULT;
import static org.vaultwright.core.file.Library.edit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.vaultwright.core.edit.CardRemoval;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Diagram;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SourceColumn;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Point;

class PatchingTest {
    private static final String TEXT = FILES.text(VAULT);

    @Test
    void anEqualProjectChangesNothing() {
        assertThat(FILES.with(ProjectFiles.read(FILES.root()).project()).changedSince(FILES))
                .isEmpty();
    }

    @Test
    void movingACardChangesOneLine() {
        Model vault = FILES.project().model(VAULT).orElseThrow();
        List<Diagram.Placement> layout = new ArrayList<>(vault.diagram().layout());
        layout.set(0, new Diagram.Placement(Name.of("hub_member"), new Point(-40, 180)));
        ProjectFiles moved = FILES.with(
                FILES.project().withModel(VAULT, vault.drawnAs(vault.diagram().withLayout(layout))));
        assertThat(moved.changedSince(FILES)).containsExactly(VAULT);
        assertThat(moved.text(VAULT)).isEqualTo(TEXT.replace("[320, 180]", "[-40, 180]"));
    }

    @Test
    void aChangeOfLetterCaseIsAChange() {
        assertThat(hub("hub_book", hub -> hub.withKeyNames(Name.listOf("ISBN"))))
                .isEqualTo(TEXT.replace("[isbn]", "[ISBN]"));
    }

    @Test
    void aNewSettingTakesTheStyleOfItsNeighbours() {
        assertThat(hub("hub_book", hub -> hub.withCaseSensitive(true)))
                .isEqualTo(TEXT.replace("[isbn],", "[isbn], caseSensitive: true,"));
        assertThat(hub("hub_member", hub -> hub.withCaseSensitive(true)))
                .isEqualTo(TEXT.replace("[member_no]\n", "[member_no]\n    caseSensitive: true\n"));
    }

    @Test
    void aSettingThatReturnsToItsDefaultGoesAndLeavesItsComment() {
        assertThat(edit(FILES, Library.MARTS, Dimension.class, "dim_member", dimension -> dimension.withType(1))
                        .text(Library.MARTS))
                .isEqualTo(FILES.text(Library.MARTS).replace("type: 2   # members move", "# members move"));
    }

    @Test
    void commentsMoveWithTheirItems() {
        ProjectFiles files = edit(
                FILES,
                VAULT,
                Satellite.class,
                "sat_member",
                satellite -> satellite.withAttributes(List.of(
                        satellite.attributes().get(1), satellite.attributes().get(0))));
        assertThat(files.text(VAULT)).contains("""
                    attributes:
                      # Checked once a year
                      - email
                      - name      # as printed on the card
                  sat_loan:
                """);
    }

    @Test
    void textOfSeveralLinesBecomesABlock() {
        assertThat(hub("hub_book", hub -> hub.withDescription("A title,\nnot a copy")))
                .contains("""
                  hub_book:
                    description: |-
                      A title,
                      not a copy
                    businessKeys: [isbn]
                """);
    }

    @Test
    void aGrowingListWraps() {
        ProjectFiles files = FILES;
        for (int count = 1; count <= 30; count++) {
            List<Name> keys = IntStream.range(0, count)
                    .mapToObj(at -> Name.of("part_" + at))
                    .toList();
            files = edit(files, VAULT, Hub.class, "hub_member", hub -> hub.withKeyNames(keys));
        }
        assertThat(files.text(VAULT).lines().filter(line -> line.contains("part_")))
                .hasSize(4)
                .allMatch(line -> line.length() <= YamlEmitter.WIDTH);
    }

    @Test
    void aliasesStayUntilAnEditWouldReachThemUnasked() {
        String text =
                "format: 1\nhubs:\n  a: &a  # first\n    businessKeys: &k [id]\n  b:\n    <<: *a\n  c: {businessKeys: *k}\n";
        ProjectFiles files = FILES.withText(VAULT, text);
        assertThat(edit(files, VAULT, Hub.class, "c", hub -> hub.withCaseSensitive(true))
                        .text(VAULT))
                .isEqualTo(text.replace("*k", "*k, caseSensitive: true"));
        assertThat(edit(files, VAULT, Hub.class, "a", hub -> hub.withKeyNames(Name.listOf("code")))
                        .text(VAULT))
                .isEqualTo(
                        "format: 1\nhubs:\n  a: &a  # first\n    businessKeys: &k [code]\n  b:\n    businessKeys: [id]\n  c: {businessKeys: [id]}\n");
    }

    @Test
    void whatCannotBePatchedIsRewrittenWithItsComments() {
        // The spaces on the third line would become part of the new block.
        ProjectFiles files = FILES.withText(VAULT, "format: 1\ndescription: a\n      \nschema: raw  # kept\n");
        Model edited = files.project().model(VAULT).orElseThrow().describedAs("a\nb");
        assertThat(files.with(files.project().withModel(VAULT, edited)).text(VAULT))
                .isEqualTo("# kept\nformat: 1\ndescription: |-\n  a\n  b\nschema: raw\n");
    }

    @Test
    void aLastLineWithoutItsEndKeepsItsValue() {
        ProjectFiles files = FILES.withText(VAULT, "format: 1\ndescription: |\n  two\n  lines");
        Model edited = files.project().model(VAULT).orElseThrow().inSchema("raw");
        assertThat(files.with(files.project().withModel(VAULT, edited)).text(VAULT))
                .isEqualTo("format: 1\ndescription: |-\n  two\n  lines\nschema: raw\n");
    }

    @Test
    void aNewFileHasNoDefaultsAndQuotesWhatYamlWouldMisread() {
        Source source = Source.BLANK
                .withName(Name.of("no"))
                .withFile("${DIR}/in.csv")
                .withWhere("a: b")
                .withColumns(List.of(
                        SourceColumn.of(Name.of("fee"), DataType.decimal(8, 2)),
                        SourceColumn.of(Name.of("2024"), DataType.TEXT)));
        assertThat(ModelText.of(VaultModel.BLANK.withCard(source))).isEqualTo("""
                format: 1

                sources:
                  "no":
                    file: ${DIR}/in.csv
                    where: "a: b"
                    columns: {fee: "decimal(8,2)", 2024: text}
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            scd2/member_360/calendar           | old_desk  | calendar: new_desk     | calendar: old_desk
            scd2/member_360/inputs/q_fines     | q_fees    | '  q_fines:\\n    mapp' | '  q_fees:\\n    mapp'
            bridges/br_loans/links/0           | lnk_lent  | [lnk_loan, lnk_same    | [lnk_lent, lnk_same
            scd2/member_360/mappings/2/from    | q_fines.x | q_fines.fines          | q_fines.x
            pits/pit_member/anchor             | start     | '], start:'            | '], anchor: start, start:'
            """)
    void aSuggestedFixReplacesOneScalar(String keys, String value, String before, String after) {
        assertThat(FILES.withValue(new Place(BUSINESS, List.of(keys.split("/"))), value)
                        .text(BUSINESS))
                .isEqualTo(FILES.text(BUSINESS).replace(before.translateEscapes(), after.translateEscapes()));
    }

    @Test
    void aFixBelowAShorthandLeavesTheShorthandsValue() {
        assertThat(FILES.withValue(new Place(VAULT, List.of("hubs", "hub_member", "feeds", "1", "keys")), "borrower")
                        .text(VAULT))
                .isEqualTo(TEXT.replace("- loans\n", "- {source: loans, keys: [borrower]}\n"));
    }

    @Test
    void refusesWhatNoFileCouldHold() {
        Project project = FILES.project();
        VaultModel twins =
                VaultModel.BLANK.withHubs(List.of(Hub.BLANK.withName(Name.of("a")), Hub.BLANK.withName(Name.of("A"))));
        assertThatThrownBy(() -> FILES.with(project.withModel(VAULT, twins)))
                .isInstanceOf(RefusedEdit.class)
                .hasMessageContaining("'A' is taken");
        assertThatThrownBy(() -> FILES.with(project.withModel(Path.of("..", "out.hdv"), VaultModel.BLANK)))
                .hasMessageContaining("project's folder");
        assertThatThrownBy(() -> FILES.with(project.withModel(Path.of("a.hbv"), VaultModel.BLANK)))
                .hasMessageContaining(".hdv");
    }

    @Test
    void anUnreadableFileIsKeptAndNeverOverwritten() {
        ProjectFiles broken = FILES.withText(VAULT, "format: 1\nhubs: [").withText(Project.SETTINGS_FILE, "format: 7");
        Project project = broken.project();
        assertThat(broken.with(CardRemoval.file(project, BUSINESS)).changedSince(broken))
                .containsExactly(BUSINESS);
        assertThatThrownBy(() -> broken.with(project.withModel(VAULT, VaultModel.BLANK)))
                .isInstanceOf(RefusedEdit.class);
        assertThatThrownBy(() ->
                        broken.with(project.withSettings(project.settings().withName("x"))))
                .hasMessageContaining("format 7");
    }

    private static String hub(String name, UnaryOperator<Hub> change) {
        return edit(FILES, VAULT, Hub.class, name, change).text(VAULT);
    }
}
