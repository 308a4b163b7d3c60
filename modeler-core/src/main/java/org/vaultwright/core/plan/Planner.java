package org.vaultwright.core.plan;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.resolved.ResolvedExample;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;

/** Turns models into SQL. It is a pure function, and touches no database. */
public interface Planner {
    Plan update(PlanRequest request);

    /** Those of a source's files that an update wouldn't read, since the vault's tables have loaded them. */
    default Set<FileScan.DataFile> loaded(
            ResolvedVault vault, SchemaState state, ResolvedSource source, List<FileScan.DataFile> files) {
        return Set.of();
    }

    /**
     * Rows of an archive that must be written to a file before they can be read as their source is.
     *
     * @param query gives each as a JSON object, on the vault's connection
     * @param source reads such a file, once it is told where that is
     */
    record ArchiveExport(String query, ResolvedSource source) {}

    /** Empty if the run needs no archived delivery of this source, or reads them where they are. */
    default Optional<ArchiveExport> archiveExport(PlanRequest request, ResolvedSource source) {
        return Optional.empty();
    }

    /** The queries that settle the correction which a request asks for. */
    CorrectionQueries correctionQueries(PlanRequest request);

    /** What the vault's earlier loads say about how to read a source. */
    LoadedSourceTraits memory(ResolvedVault vault, SchemaState state, ResolvedSource source);

    /**
     * Queries for the facts that only the rows can tell, of tables that an earlier release or another tool loaded.
     * Their rows are {@code table_name, fact, fact_value}, to be added to the state.
     */
    default List<String> unnotedFactsQueries(ResolvedProject project, ResolvedVault vault, SchemaState state) {
        return List.of();
    }

    /**
     * A query on a source's connection that gives the two numbers of its {@link SourceShape.Past}. Empty where an update
     * would read all rows whatever they are.
     */
    default Optional<String> pastQuery(
            ResolvedProject project, ResolvedVault vault, SchemaState state, ResolvedSource source, SourceShape shape) {
        return Optional.empty();
    }

    /** The SQL that the model's author wrote, in a form that an engine can compile at once. */
    List<TrialQuery> drafts(ResolvedProject project, ResolvedModel model);

    /** Guards that find what is wrong with the loaded data. They write nothing, and all of them run. */
    Plan verify(PlanRequest request);

    /** What an update would do to the definitions of the tables that the request's inspection lists. */
    List<ModelChange> changes(PlanRequest request);

    /** What the databases of a project would hold after an update of an earlier version of it. */
    Inspection loadedBy(ResolvedProject earlier, ResolvedProject project);

    /** The same changes, each with what lies downstream of it. */
    List<ModelChange> traced(ResolvedProject project, List<ModelChange> changes);

    /** Fills empty schemas with an example's rows, and builds its table of them. */
    Plan example(ResolvedProject project, ResolvedExample example);

    /**
     * Statements that add details to a model's latest run.
     *
     * @param refusedAt the run time of a run that stopped before it could record itself, and is recorded first
     */
    List<Statement> record(
            ResolvedProject project,
            ResolvedModel model,
            SchemaState state,
            @Nullable Moment refusedAt,
            List<RunDetail> details);

    /** The queries that explain the request's one target, a Business Vault. */
    ExplanationQueries questions(PlanRequest request);
}
