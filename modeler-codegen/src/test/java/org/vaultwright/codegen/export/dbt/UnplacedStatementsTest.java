package org.vaultwright.codegen.export.dbt;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.codegen.export.client.EngineCli;
import org.vaultwright.codegen.export.script.ScriptText;
import org.vaultwright.codegen.export.script.ScriptedRun;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.ResolvedProject;

/** An export that has no place for a part of a plan must fail, since one that went on would load other rows. */
class UnplacedStatementsTest {

    private static final Path VAULT = Path.of("v.hdv");

    private final TestProject project = TestProject.in(Layout.DUCKDB)
            .write(VAULT.toString(), "format: 1\nconnection: dv\nhubs: {hub_c: {businessKeys: [id]}}\n");
    private final ResolvedProject resolved = project.workspace().resolved();
    private final EngineCli client = EngineCli.of(resolved, Name.of("dv"));

    @AfterEach
    void close() {
        project.close();
    }

    private static Step load(StepAction action) {
        return new Step(
                new Step.Id(VAULT, 1),
                Phase.LOAD,
                Step.FIRST_WAVE,
                Step.Role.ORDINARY,
                "Load hub_c",
                null,
                Name.of("dv"),
                action,
                List.of());
    }

    @Test
    void aLoadWhoseRowsComeFromNoInsertIsNoModel() {
        Step merging = load(new StepAction.Execute(List.of(Statement.adding("merge into raw_vault.hub_c"))));

        assertThatThrownBy(() ->
                        new IncrementalModelParts(client, resolved.tables().get(0), List.of(merging)))
                .hasMessageContaining("The load of hub_c adds rows");
    }

    @Test
    void aStepThatOnlyTheRunnerCanCarryOutIsNoPartOfAScript() {
        ScriptedRun.Task gate = ScriptedRun.Task.of(load(new StepAction.Gate("select 1")));

        assertThatThrownBy(() -> new ScriptText(client).task(gate)).hasMessageContaining("the step 'Load hub_c'");
    }
}
