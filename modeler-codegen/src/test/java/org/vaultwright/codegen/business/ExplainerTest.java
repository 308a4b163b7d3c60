package org.vaultwright.codegen.business;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.vaultwright.codegen.business.Customers.crm;
import static org.vaultwright.codegen.business.Customers.match;
import static org.vaultwright.codegen.business.Customers.web;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.explain.BusinessKey;
import org.vaultwright.core.explain.EditImpact;
import org.vaultwright.core.explain.ExplainedVersion;
import org.vaultwright.core.explain.Explainer;
import org.vaultwright.core.explain.Explanation;
import org.vaultwright.core.explain.IdentityReport;
import org.vaultwright.core.explain.InputHistory;
import org.vaultwright.core.explain.OftenChangedKey;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CardId;

class ExplainerTest {
    private static final CardId CUSTOMER = new CardId(Path.of("v.hbv"), Name.of("customer"));
    private static final CardId MAP = new CardId(Path.of("v.hbv"), Name.of("idm"));

    private static List<String> sentences(Explanation explanation) {
        return explanation.versions().stream()
                .map(version ->
                        version.from() + " " + version.decisions().get(0).sentence())
                .toList();
    }

    @Test
    void everyLossHasItsReasonThoughTheTableWasNeverBuilt() {
        String business = Customers.RANKED.replace("indicator: CRM", "system: OLD, deletedBy: sat_status")
                + "    calendar: cutover\n";
        try (TestProject project = Customers.with(business)) {
            project.append(
                    "vaultwright.yaml", "calendars:\n  cutover: [{system: OLD, from: 2024-01-02, to: 2024-01-09}]\n");
            crm(
                    project,
                    "k,2024-01-01,early",
                    "k,2024-01-03,c1",
                    "k,2024-01-04,",
                    "k,2024-01-05,c2",
                    "k,2024-01-06,,,D",
                    "k,2024-01-07,c3",
                    "k,2024-01-10,late");
            web(project, "k,2024-01-01,w");
            assertThatThrownBy(() -> project.workspace().explainer().explain(CUSTOMER, List.of("k")))
                    .hasMessageContaining("Update v.hdv first");
            project.update("2024-02-01", "v.hdv");

            Explainer explainer = project.workspace().explainer();
            Explanation explanation = explainer.explain(CUSTOMER, List.of(" K "));
            assertThat(sentences(explanation))
                    .containsExactly(
                            "2024-01-01 sat_crm (rank 1) has no row inside its window. sat_web (rank 2) is the first with a value.",
                            "2024-01-03 sat_crm (rank 1) is the first with a value. sat_web (rank 2) comes later by rank.",
                            "2024-01-04 sat_crm (rank 1) is NULL, so the next input is asked. sat_web (rank 2) is the first with a value.",
                            "2024-01-05 sat_crm (rank 1) is the first with a value. sat_web (rank 2) comes later by rank.",
                            "2024-01-06 sat_crm (rank 1) marks the key deleted. sat_web (rank 2) is the first with a value.",
                            "2024-01-07 sat_crm (rank 1) is the first with a value. sat_web (rank 2) comes later by rank.",
                            "2024-01-09 sat_web (rank 2) is the first with a value. sat_crm (rank 1) is outside its window, so an input with an open window comes first.");
            InputHistory lane = explanation.lanes().get(0);
            assertThat(lane.rows())
                    .extracting(InputHistory.Row::fate)
                    .startsWith(InputHistory.Fate.TOO_EARLY, InputHistory.Fate.KEPT)
                    .endsWith(InputHistory.Fate.TOO_LATE);
            assertThat(lane.deletions())
                    .map(deletion -> deletion.from() + " " + deletion.to())
                    .containsExactly("2024-01-06 2024-01-07");
            assertThat(explainer.busyKeys(CUSTOMER, 5))
                    .containsExactly(new OftenChangedKey(new BusinessKey(Customers.hash("k"), List.of("k")), 7));
            assertThatThrownBy(() -> explainer.explain(CUSTOMER, List.of("o'clock")))
                    .hasMessageContaining("hub_c has no key 'o'clock'. Give its id");
        }
    }

    @Test
    void withoutRanksTheNewestWinsAndTheWinnerMayChangeInsideAVersion() {
        try (TestProject project = Customers.with(Customers.RANKED.replaceAll(", rank: \\d", ""))) {
            crm(project, "k,2024-01-01,a", "k,2024-01-03,c");
            web(project, "k,2024-01-02,a", "k,2024-01-03,w");
            project.update("2024-02-01", "v.hdv");

            Explanation explanation = project.workspace().explainer().explain(CUSTOMER, List.of("k"));
            assertThat(sentences(explanation))
                    .containsExactly(
                            "2024-01-01 sat_web has no row yet. sat_crm has the newest value.",
                            "2024-01-03 sat_crm has the newest value. sat_web has a row just as new, but is listed later.");
            Moment second = Moment.parse("2024-01-02T12:00").orElseThrow();
            ExplainedVersion version = explanation.versions().stream()
                    .filter(each -> each.contains(second))
                    .findFirst()
                    .orElseThrow();
            assertThat(version.decisionsAt(second).get(0).sentence())
                    .isEqualTo("sat_web has the newest value. sat_crm has an older row.");
        }
    }

    @ParameterizedTest
    @MethodSource("org.vaultwright.codegen.business.Customers#nearAndFar")
    void mergedKeysAreExplainedTogetherAndAnEditIsCounted(Layout layout) {
        String business =
                Customers.MAP.replace("}", ", since: load-date}") + Customers.RANKED + "    identityMap: idm\n";
        try (TestProject project = Customers.with(layout, business)) {
            crm(project, "M,2024-01-01,m", "X,2024-01-01,x");
            web(project, "D,2024-01-02,d");
            match(project, "D,M,2024-01-05");
            project.update("2024-02-01", "v.hdv");
            assertThat(project.workspace()
                            .explainer()
                            .explain(CUSTOMER, List.of("D"))
                            .notes())
                    .singleElement()
                    .asString()
                    .contains("idm has not been built");
            project.update("2024-02-01", "v.hbv");
            Project saved = project.workspace().resolved().project();

            Explainer explainer =
                    project.edit("v.hbv", "rank: 1", "rank: 3").workspace().explainer();
            Explanation explanation = explainer.explain(CUSTOMER, List.of("D"));
            assertThat(explanation.durable().label()).isEqualTo("M");
            assertThat(explanation.beforeMapping())
                    .map(version -> version.from() + " " + version.to())
                    .containsExactly("2024-01-02 2024-01-05");
            assertThat(explanation.versions())
                    .map(version -> version.decisions().get(0).value())
                    .containsExactly("m", "d");
            assertThat(explainer.impact(CUSTOMER, saved)).isEqualTo(new EditImpact(1, 3));
            assertThat(explainer.identities(MAP, 5).largest())
                    .extracting(cluster -> cluster.master().label(), IdentityReport.Cluster::keyCount)
                    .containsExactly(tuple("M", 2L));
            assertThat(explainer.identities(MAP, 5).conflicts()).isEmpty();
        }
    }

    @Test
    void aLinksKeyIsNamedByTheKeysOfItsEnds() {
        try (TestProject project = Customers.with("scd2:\n  customer: {inputs: [eff_sal]}\n")) {
            match(project, "D,M,2024-01-01", "D,M,2024-01-02,D");
            project.update("2024-02-01");

            assertThat(project.workspace()
                            .explainer()
                            .explain(CUSTOMER, List.of("m", "d"))
                            .versions())
                    .map(version -> version.decisions().get(0).value())
                    .containsExactly("true", "false");
        }
    }
}
