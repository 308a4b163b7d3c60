package org.vaultwright.core.imports.database;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.imports.ImportDestination;
import org.vaultwright.core.imports.ImportRemarks;
import org.vaultwright.core.imports.ImportResult;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.DatabaseAccess;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Failure;

/** Reads the tables of a vault that another tool loaded into a model. */
public final class DatabaseImport {

    /**
     * What to import.
     *
     * @param continued whether Vaultwright loads it from now on, and doesn't only read it
     * @param into a new schema for the tables in our types: copies if they are continued, else views
     * @param loadDate this and {@code recordSource} name the columns, where their names don't give them away
     */
    public record Request(
            Name connection,
            Name schema,
            boolean continued,
            @Nullable Name into,
            @Nullable Name loadDate,
            @Nullable Name recordSource) {

        Name home() {
            return requireNonNullElse(into, schema);
        }
    }

    private DatabaseImport() {}

    /** The project with one more model. Only a request with {@code into} writes to the database. */
    public static ImportResult read(
            ProjectFiles files, RunContext surroundings, Request request, Cancellation cancellation) {
        if (!request.home().isIdentifier() || !request.schema().isIdentifier()) {
            throw new Failure("A schema's name holds only letters, digits and _.");
        }
        Path file = Path.of(request.home().folded() + Layer.VAULT.extension());
        if (files.paths().contains(file) || Files.exists(files.root().resolve(file))) {
            throw new Failure("The project has " + file + " already. Rename or delete it first.");
        }
        ImportRemarks remarks = new ImportRemarks().on("Schema " + request.schema());
        DatabaseAccess access = request.into() == null ? DatabaseAccess.READ : DatabaseAccess.WRITE;
        try (Databases databases = Databases.opening(
                ImportDestination.resolved(files, surroundings), access, List.of(request.connection()), cancellation)) {
            VaultModel model = model(schema(databases.of(request.connection()), request), request, remarks);
            return new ImportResult(files.with(files.project().withModel(file, model)), List.of(file), remarks.list());
        }
    }

    private static FoundSchema schema(Database database, Request request) {
        FoundSchema schema = new FoundSchema(database, request.schema());
        if (schema.tables().isEmpty()) {
            throw new Failure("%s has no table in a schema %s. Its schemas with tables: %s."
                    .formatted(
                            request.connection(),
                            request.schema(),
                            database.tables().firstColumn().stream()
                                    .distinct()
                                    .reduce((some, next) -> some + ", " + next)
                                    .orElse("none")));
        }
        return schema;
    }

    private static VaultModel model(FoundSchema schema, Request request, ImportRemarks remarks) {
        VaultTableClassifier anatomy = new VaultTableClassifier(schema, request, remarks);
        ImportedVaultCards cards = new ImportedVaultCards(schema, anatomy, request.continued(), remarks);
        List<ImportedVaultCards.Taken> taken = cards.taken();
        if (taken.stream().noneMatch(each -> each.card() instanceof Hub)) {
            throw new Failure(schema.name()
                    + (anatomy.hubs().isEmpty() ? " holds no hub." : " can't be continued. Import it to be read only.")
                    + remarks.list().stream().map(remark -> "\n- " + remark).collect(joining()));
        }
        schema.views().forEach(view -> remarks.add(view, "Left out: it is a view."));
        if (request.into() == null) {
            refuseObstacles(new ImportObstacles(schema, anatomy.standard(), cards.hashing()), taken, request);
        } else {
            new TableConversion(schema, request.home(), anatomy.standard(), cards.hashing(), request.continued())
                    .run(taken);
            remarks.add("Its tables are unchanged. The model uses "
                    + (request.continued() ? "copies of them" : "views on them") + " in " + request.home() + ".");
        }
        if (request.continued()) {
            remarks.add(
                    "A database doesn't say where its rows came from. Add the sources, connect them to the hubs, links and satellites, and stop the other tool before the first update.");
        }
        return VaultModel.BLANK
                .withConnection(request.connection())
                .withSchema(request.home().folded())
                .withExternal(!request.continued())
                .withContinued(request.continued())
                .withHashing(cards.hashing())
                .withColumns(anatomy.standard())
                .withCards(
                        taken.stream().<Card>map(ImportedVaultCards.Taken::card).toList());
    }

    private static void refuseObstacles(
            ImportObstacles obstacles, List<ImportedVaultCards.Taken> tables, Request request) {
        StringBuilder reasons = new StringBuilder();
        for (ImportedVaultCards.Taken taken : tables) {
            List<String> found = request.continued() ? obstacles.toLoading(taken) : obstacles.toReading(taken);
            if (!found.isEmpty()) {
                reasons.append("\n- ")
                        .append(taken.table().name())
                        .append(": ")
                        .append(String.join("; ", found))
                        .append('.');
            }
        }
        if (!reasons.isEmpty()) {
            throw new Failure(
                    "These tables of %s can't be %s as they are. Name a new schema to convert them into (--into), which leaves them unchanged.%s"
                            .formatted(request.schema(), request.continued() ? "loaded" : "read", reasons));
        }
    }
}
