package org.vaultwright.codegen.source;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.vaultwright.codegen.dialect.Dialects;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.plan.RunValues;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.Inspection;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.resolver.ProjectResolver;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.DatabaseAccess;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Rows;
import org.vaultwright.core.source.SourceInspector;
import org.vaultwright.core.source.SourceSample;
import org.vaultwright.core.source.SourceSampler;

/** A project with one source {@code s}, which it reads as an update would. */
final class Bench {
    private static final Moment NOW = Moment.parse("2024-06-01").orElseThrow();
    private static final String EMBEDDED = "{engine: duckdb, file: %s.duckdb}";

    private final Path folder;
    private String vaultConnection = EMBEDDED.formatted("dv");
    private String otherConnection = EMBEDDED.formatted("erp");
    private String source = "file: s.csv";
    private String attributes = "";
    private boolean offline;

    Bench(Path folder) {
        this.folder = folder;
    }

    /** Its settings as the inside of a YAML mapping, and the columns that the model takes besides {@code id}. */
    Bench source(String settings, String columns) {
        source = settings;
        attributes = columns;
        return this;
    }

    Bench connections(String dv, String erp) {
        vaultConnection = dv;
        otherConnection = erp;
        return this;
    }

    Bench offline() {
        offline = true;
        return this;
    }

    Bench file(String name, String text) {
        return file(name, text, StandardCharsets.UTF_8);
    }

    Bench file(String name, String text, Charset charset) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.writeString(folder.resolve(name), text, charset);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Bench execute(Name connection, String sql) {
        try (Databases databases =
                Databases.opening(resolved(Map.of()), DatabaseAccess.WRITE, List.of(connection), new Cancellation())) {
            databases.of(connection).execute(sql);
        }
        return this;
    }

    /** The findings, each as its code, its place and its message. */
    String findings() {
        ResolvedProject project = resolved(Map.of());
        try (Databases databases = Databases.reading(project, new Cancellation());
                SourceInspector inspector = new SourceInspector(project, databases, new Cancellation())) {
            return inspector.inspect(source(project)).findings().stream()
                    .map(finding -> finding.code() + " "
                            + String.join(".", finding.place().keys()) + " " + finding.message())
                    .collect(joining("\n"));
        }
    }

    SourceSample sample(int rows) {
        ResolvedProject project = resolved(Map.of());
        return new SourceSampler(project, new Cancellation()).sample(source(project), rows);
    }

    /** These columns of the delivery, with cells parted by a bar. */
    List<String> rows(String columns) {
        return read((delivery, staged) -> "select " + columns + " from " + delivery.whole(staged) + " s");
    }

    List<String> deliveryDates() {
        return read(DeliveryQuery::deliveryDates);
    }

    /** The rows of a query on the delivery and its staged form; null if nothing is delivered. */
    List<String> read(BiFunction<DeliveryQuery, String, String> query) {
        ResolvedProject first = resolved(Map.of());
        try (Databases databases =
                        Databases.opening(first, DatabaseAccess.WRITE, Name.listOf("dv"), new Cancellation());
                SourceInspector inspector = new SourceInspector(first, databases, new Cancellation())) {
            CardId id = source(first).id();
            ResolvedProject project = offline
                    ? first
                    : resolved(Map.of(id, shape(inspector, first).columns()));
            Inspection inspection =
                    offline ? Inspection.NOTHING : new Inspection(Map.of(), Map.of(id, shape(inspector, project)));
            ModelPlanning planning = new ModelPlanning(
                    new PlanRequest(project, project.models(), UpdateOptions.DEFAULT, NOW, inspection),
                    project.models().get(0),
                    Dialects.in(project),
                    new RunValues("1", Dialects.EMBEDDED.timestamp(NOW), false));
            return SourceReading.plan(planning, source(project), ReadExtent.without(Set.of()))
                    .map(delivery -> run(
                            planning,
                            databases,
                            "with staged as (" + delivery.query() + ") " + query.apply(delivery, "staged")))
                    .orElse(null);
        }
    }

    private static List<String> run(ModelPlanning planning, Databases databases, String query) {
        Database vault = databases.of(planning.connection());
        vault.execute("create schema if not exists raw_vault");
        for (Step step : planning.steps()) {
            if (step.action() instanceof StepAction.Copy copy) {
                vault.copy(
                        databases.of(copy.from()), copy.query(), List.of(), copy.into(), Named.names(copy.columns()));
            } else {
                vault.execute(step.action().sql());
            }
        }
        Rows rows = vault.query(query);
        planning.stagingTables().forEach(table -> vault.execute("drop table " + table));
        return rows.rows().stream()
                .map(row -> row.stream()
                        .map(cell -> requireNonNullElse(cell, "NULL"))
                        .collect(joining("|")))
                .toList();
    }

    private static SourceShape shape(SourceInspector inspector, ResolvedProject project) {
        SourceInspector.Result result = inspector.inspect(source(project));
        assertThat(result.findings()).isEmpty();
        return result.shape().orElseThrow();
    }

    private static ResolvedSource source(ResolvedProject project) {
        return ((ResolvedVault) project.models().get(0)).sources().get(0);
    }

    private ResolvedProject resolved(Map<CardId, List<TypedColumn>> discovered) {
        ProjectFiles files = ProjectFiles.empty(folder)
                .withText(
                        Path.of("vaultwright.yaml"),
                        "format: 1\nconnections: {dv: %s, erp: %s}".formatted(vaultConnection, otherConnection))
                .withText(Path.of("v.hdv"), """
                        format: 1
                        connection: dv
                        sources:
                          s: {%s}
                        hubs:
                          hub_c: {businessKeys: [id], feeds: [{source: s}]}
                        satellites:
                          sat_c: {parent: hub_c, source: s, attributes: [%s]}
                        """.formatted(source, attributes));
        assertThat(files.findings()).isEmpty();
        return ProjectResolver.resolve(files.project(), RunContext.at(folder).knowing(discovered));
    }
}
