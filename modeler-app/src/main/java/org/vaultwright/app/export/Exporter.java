package org.vaultwright.app.export;

import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.diagram.ColourScheme;
import org.vaultwright.app.diagram.Drawing;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.app.diagram.SvgWriter;
import org.vaultwright.app.export.docs.DocsSite;
import org.vaultwright.codegen.export.Export;
import org.vaultwright.codegen.export.ExportFolder;
import org.vaultwright.codegen.export.FileNames;
import org.vaultwright.codegen.export.dbt.DbtProject;
import org.vaultwright.codegen.export.lineage.ColumnLineage;
import org.vaultwright.codegen.export.lineage.OpenLineageEvents;
import org.vaultwright.codegen.export.script.SqlScripts;
import org.vaultwright.core.Workspace;
import org.vaultwright.core.check.ModelChecks;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.inspect.CheckResult;
import org.vaultwright.core.run.inspect.Preview;
import org.vaultwright.core.run.inspect.TargetModels;

/**
 * Exports a project, for the command line and the designer alike.
 *
 * @param targets model files or groups; none means all models
 * @param engine for a format that loads; null for the connections' own
 * @param offline for one that doesn't: opens no connection and reads no source
 */
public record Exporter(
        ExportFormat format, List<String> targets, @Nullable Name engine, boolean offline) {
    /** {@code findings} are warnings about the project, and {@code notes} say what the export leaves out. */
    public record Result(List<String> files, List<String> notes, List<Finding> findings) {}

    /** Throws a {@link Failure}, with nothing written, if the models have errors or can't be exported. */
    public Result writeTo(Path folder, Workspace workspace) {
        List<Finding> findings = new ArrayList<>();
        Export export = format.loads() ? ofPlan(workspace, findings) : ofModels(workspace, findings);
        new ExportFolder(folder, EnumSpelling.of(format)).write(export);
        return new Result(List.copyOf(export.files().keySet()), export.notes(), findings);
    }

    private Export ofPlan(Workspace workspace, List<Finding> findings) {
        Preview preview = workspace.preview(targets, UpdateOptions.DEFAULT, engine);
        findings.addAll(preview.findings());
        try {
            return format == ExportFormat.SQL ? SqlScripts.of(preview.request()) : DbtProject.of(preview.request());
        } catch (Failure refusal) {
            // What is only a warning to a preview, such as a missing file, may be the reason.
            throw new Failure(refusal.getMessage(), findings);
        }
    }

    private Export ofModels(Workspace workspace, List<Finding> findings) {
        CheckResult checked =
                offline || format == ExportFormat.SVG ? workspace.check(targets, true) : workspace.describe(targets);
        ResolvedProject project = checked.project();
        boolean needsConnections = format == ExportFormat.OPENLINEAGE || (format == ExportFormat.DOCS && !offline);
        checked.findings().stream()
                .filter(finding -> needsConnections || !isAboutConnection(finding))
                .forEach(findings::add);
        if (findings.stream().anyMatch(Finding::isError)) {
            throw new Failure("Nothing was exported: there are errors to mend first.", findings);
        }
        List<ResolvedModel> chosen = TargetModels.of(
                        project.project(), project.surroundings().root(), targets)
                .in(project);
        if (chosen.isEmpty()) {
            throw new Failure("There is no model to export.");
        }
        if (format == ExportFormat.SVG) {
            return pictures(project, chosen);
        }
        List<ResolvedModel> withUpstream = withUpstream(project, chosen);
        return format == ExportFormat.DOCS
                ? DocsSite.of(project, withUpstream)
                : lineage(project, chosen, withUpstream);
    }

    private static Export lineage(
            ResolvedProject project, List<ResolvedModel> chosen, List<ResolvedModel> withUpstream) {
        Export export =
                new OpenLineageEvents(project, new ColumnLineage(project, withUpstream), Instant.now()).of(chosen);
        ModelChecks.connectionsOf(project, withUpstream).stream()
                .filter(connection -> connection.findings().stream().anyMatch(Finding::isError))
                .forEach(connection -> export.note(
                        "The connection %s has variables that are not set. Its datasets' names have the variables' names in place of their values."
                                .formatted(connection.name())));
        return export;
    }

    private static boolean isAboutConnection(Finding finding) {
        return finding.place().file().equals(Project.SETTINGS_FILE)
                && finding.place().keys().contains("connections");
    }

    private static List<ResolvedModel> withUpstream(ResolvedProject project, List<ResolvedModel> chosen) {
        Set<Path> files = chosen.stream()
                .flatMap(model -> Stream.concat(Stream.of(model), model.upstream().stream()))
                .map(ResolvedModel::file)
                .collect(toSet());
        return project.models().stream()
                .filter(model -> files.contains(model.file()))
                .toList();
    }

    private static Export pictures(ResolvedProject project, List<ResolvedModel> models) {
        Export export = new Export();
        FileNames names = new FileNames();
        models.forEach(model -> export.add(
                names.of(model.file()) + ".svg",
                SvgWriter.of(Drawing.of(ModelCards.of(project, model.file()).orElseThrow()), ColourScheme.LIGHT)));
        return export;
    }
}
