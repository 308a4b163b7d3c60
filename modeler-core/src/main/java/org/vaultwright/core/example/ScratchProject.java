package org.vaultwright.core.example;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import org.vaultwright.core.model.BusinessModel;
import org.vaultwright.core.model.Example;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.project.ProjectSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.model.value.ValueText;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ModelLocation;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.resolved.VaultTable;
import org.vaultwright.core.resolver.ExampleResolver;
import org.vaultwright.core.resolver.ProjectResolver;
import org.vaultwright.core.run.Connectors;
import org.vaultwright.core.run.TemporaryFolder;
import org.vaultwright.core.run.update.ShadowRun;

/** A project whose models all lie in schemas that last only as long as one example. */
final class ScratchProject {
    private ScratchProject() {}

    /** Everything in an embedded database that no file holds. The schemas keep their names. */
    static ResolvedProject embedded(ResolvedProject real) {
        String nowhere = TemporaryFolder.newPath() + "." + Connectors.DEFAULT.engine();
        Project project = real.project();
        ProjectSettings settings = project.settings()
                .withEnvironments(List.of())
                .withConnections(real.connections().stream()
                        .map(connection -> ConnectionSettings.BLANK
                                .withName(connection.name())
                                .withEngine(Connectors.DEFAULT.engine().text())
                                .withFile(nowhere))
                        .toList());
        return resolved(
                real,
                project.withSettings(settings),
                real.surroundings().in(null),
                (model, home) -> model.inSchema(home.schema().text()));
    }

    /** Everything on one of the project's connections, in schemas of other names. */
    static ResolvedProject on(Name connection, ResolvedProject real) {
        String tag = "vw_trial_" + Long.toHexString(new Random().nextLong()) + "_";
        List<Name> schemas = real.models().stream()
                .map(model -> model.home().schema())
                .distinct()
                .toList();
        return resolved(real, real.project(), real.surroundings(), (model, home) -> {
            Model moved = model instanceof VaultModel vault
                    ? vault.withConnection(connection)
                    : model instanceof BusinessModel business ? business.withConnection(connection) : model;
            return moved.inSchema(tag + schemas.indexOf(home.schema()));
        });
    }

    private static ResolvedProject resolved(
            ResolvedProject real, Project project, RunContext context, BiFunction<Model, ModelLocation, Model> move) {
        List<Project.ModelFile> files = real.models().stream()
                .map(model -> new Project.ModelFile(
                        model.file(), move.apply(ShadowRun.withoutAfterCreate(model.model()), model.home())))
                .toList();
        return ProjectResolver.resolve(project.withFiles(files), context.knowing(typesShown(real)));
    }

    /** No database is asked for the types of its columns, so the values that the examples give them decide. */
    private static Map<CardId, List<TypedColumn>> typesShown(ResolvedProject project) {
        Map<Column.Origin, List<String>> values = new LinkedHashMap<>();
        for (ResolvedModel model : project.models()) {
            model.model().examples().stream()
                    .flatMap(example -> example.given().stream())
                    .forEach(given -> ExampleResolver.givenTable(model, given.name())
                            .ifPresent(table -> collect(table, given.rows(), values)));
        }
        Map<CardId, List<TypedColumn>> types = new HashMap<>();
        values.forEach((column, texts) -> types.computeIfAbsent(column.card(), card -> new ArrayList<>())
                .add(TypedColumn.of(column.column(), ValueText.typeOf(texts))));
        return types;
    }

    private static void collect(VaultTable table, List<Example.Row> rows, Map<Column.Origin, List<String>> values) {
        for (Column column : table.columns()) {
            List<Column.Origin> origins = table.conventions().external()
                    ? List.of(new Column.Origin(table.id(), column.name()))
                    : column.origins();
            if (column.role() == Column.Role.ATTRIBUTE || column.role() == Column.Role.EXTRA) {
                rows.stream()
                        .flatMap(row -> row.partsOf(column.name()).stream())
                        .forEach(text ->
                                origins.forEach(origin -> values.computeIfAbsent(origin, key -> new ArrayList<>())
                                        .add(text)));
            }
        }
    }
}
