package org.vaultwright.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.CorrectionQueries;
import org.vaultwright.core.plan.ExplanationQueries;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.Inspection;
import org.vaultwright.core.plan.LoadedSourceTraits;
import org.vaultwright.core.plan.ModelChange;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.plan.Planner;
import org.vaultwright.core.plan.RunDetail;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.SourceQuestion;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.plan.TrialQuery;
import org.vaultwright.core.resolved.ResolvedExample;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.run.inspect.Previewer;

/** Plans for Snowflake, and has sqlglot rewrite each statement so that DuckDB can run it. */
final class Rehearsal implements Planner {
    static final String PYTHON = "SQLGLOT_PYTHON";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Map<String, String> REWRITTEN = new HashMap<>();
    private static Process rewriter;

    private final SqlPlanner planner = new SqlPlanner();

    @Override
    public Plan update(PlanRequest request) {
        return rewritten(planner.update(onSnowflake(request)));
    }

    @Override
    public Optional<String> pastQuery(
            ResolvedProject project, ResolvedVault vault, SchemaState state, ResolvedSource source, SourceShape shape) {
        return planner.pastQuery(Previewer.on(Name.of("snowflake"), project), vault, state, source, shape)
                .map(query -> rewritten(query, source.connection().orElseThrow()));
    }

    @Override
    public Set<FileScan.DataFile> loaded(
            ResolvedVault vault, SchemaState state, ResolvedSource source, List<FileScan.DataFile> files) {
        return planner.loaded(vault, state, source, files);
    }

    @Override
    public LoadedSourceTraits memory(ResolvedVault vault, SchemaState state, ResolvedSource source) {
        return planner.memory(vault, state, source);
    }

    @Override
    public CorrectionQueries correctionQueries(PlanRequest request) {
        return planner.correctionQueries(request);
    }

    @Override
    public Optional<ArchiveExport> archiveExport(PlanRequest request, ResolvedSource source) {
        return planner.archiveExport(request, source);
    }

    @Override
    public List<TrialQuery> drafts(ResolvedProject project, ResolvedModel model) {
        return planner.drafts(project, model);
    }

    @Override
    public Plan verify(PlanRequest request) {
        return rewritten(planner.verify(onSnowflake(request)));
    }

    @Override
    public ExplanationQueries questions(PlanRequest request) {
        return planner.questions(request);
    }

    private static PlanRequest onSnowflake(PlanRequest request) {
        return new PlanRequest(
                Previewer.on(Name.of("snowflake"), request.project()),
                request.targets(),
                request.options(),
                request.runTime(),
                request.inspection());
    }

    private static Plan rewritten(Plan plan) {
        return new Plan(plan.models().stream()
                .map(model -> new Plan.ModelPlan(
                        model.file(),
                        model.reads(),
                        model.steps().stream().map(Rehearsal::rewritten).toList(),
                        model.findings()))
                .toList());
    }

    private static Step rewritten(Step step) {
        return step.doing(rewritten(step.action(), step.connection()));
    }

    private static StepAction rewritten(StepAction action, Name on) {
        if (action instanceof StepAction.Execute execute) {
            return new StepAction.Execute(execute.statements().stream()
                    .map(each -> rewritten(each, on))
                    .toList());
        }
        if (action instanceof StepAction.Copy copy) {
            return new StepAction.Copy(
                    copy.from(),
                    rewritten(copy.query(), copy.from()),
                    copy.bounds() == null ? null : rewritten(copy.bounds(), on),
                    copy.into(),
                    copy.columns());
        }
        if (action instanceof StepAction.Gate gate) {
            return new StepAction.Gate(rewritten(gate.query(), on));
        }
        if (action instanceof StepAction.Share share) {
            return new StepAction.Share(rewritten(share.query(), on), share.message());
        }
        if (action instanceof StepAction.Comparison comparison) {
            SourceQuestion total = comparison.expected();
            return new StepAction.Comparison(
                    rewritten(comparison.query(), on),
                    comparison.subject(),
                    new SourceQuestion(
                            total.source(),
                            total.first(),
                            total.connection(),
                            rewritten(total.query(), total.connection())));
        }
        if (!(action instanceof StepAction.Probe probe)) {
            return action;
        }
        return probe instanceof StepAction.Guard
                ? new StepAction.Guard(rewritten(probe.query(), on), probe.message(), probe.advice())
                : new StepAction.Notice(rewritten(probe.query(), on), probe.message(), probe.advice());
    }

    private static Statement rewritten(Statement statement, Name on) {
        return statement instanceof Statement.Counted counted
                ? new Statement.Counted(counted.table(), rewritten(counted.statement(), on))
                : new Statement.Other(rewritten(statement.sql(), on), statement.effect());
    }

    private static synchronized String rewritten(String sql, Name on) {
        return on.equals(Plan.FILE_READER) ? sql : REWRITTEN.computeIfAbsent(sql, Rehearsal::ask);
    }

    private static String ask(String sql) {
        try {
            if (rewriter == null) {
                rewriter = new ProcessBuilder(System.getenv(PYTHON), "-X", "utf8", "../.ci/snowflake_to_duckdb.py")
                        .redirectError(ProcessBuilder.Redirect.INHERIT)
                        .start();
            }
            Writer questions = rewriter.outputWriter(StandardCharsets.UTF_8);
            BufferedReader answers = rewriter.inputReader(StandardCharsets.UTF_8);
            questions.write(JSON.writeValueAsString(sql) + "\n");
            questions.flush();
            JsonNode answer = JSON.readTree(answers.readLine());
            assertThat(answer.path("error").asText()).as(sql).isEmpty();
            return answer.path("sql").asText();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public List<ModelChange> changes(PlanRequest request) {
        return planner.changes(onSnowflake(request));
    }

    @Override
    public Inspection loadedBy(ResolvedProject earlier, ResolvedProject project) {
        return planner.loadedBy(
                Previewer.on(Name.of("snowflake"), earlier), Previewer.on(Name.of("snowflake"), project));
    }

    @Override
    public List<ModelChange> traced(ResolvedProject project, List<ModelChange> changes) {
        return planner.traced(project, changes);
    }

    @Override
    public Plan example(ResolvedProject project, ResolvedExample example) {
        return rewritten(planner.example(Previewer.on(Name.of("snowflake"), project), example));
    }

    @Override
    public List<Statement> record(
            ResolvedProject project,
            ResolvedModel model,
            SchemaState state,
            @Nullable Moment refusedAt,
            List<RunDetail> details) {
        return planner.record(Previewer.on(Name.of("snowflake"), project), model, state, refusedAt, details).stream()
                .map(each -> rewritten(each, model.home().connection()))
                .toList();
    }
}
