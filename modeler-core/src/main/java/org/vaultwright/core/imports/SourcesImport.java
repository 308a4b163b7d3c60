package org.vaultwright.core.imports;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.edit.NewColumns;
import org.vaultwright.core.edit.NewNames;
import org.vaultwright.core.edit.VaultProposal;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SourceColumn;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.NestedPath;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.browse.ListedTable;
import org.vaultwright.core.run.inspect.TableBrowser;
import org.vaultwright.core.source.SourceEvidence;
import org.vaultwright.core.source.SourceFiles;
import org.vaultwright.core.source.SourceProfile;
import org.vaultwright.core.source.SourceSampler;
import org.vaultwright.core.source.TableName;

/** Adds files or tables to a vault as sources, with the hubs, links and satellites that their rows suggest. */
public final class SourcesImport {
    private static final Path USUAL_MODEL = Path.of("vault.hdv");

    private final ProjectFiles files;
    private final Path file;
    private VaultModel vault;
    private final List<Source> drafts = new ArrayList<>();
    private final Set<Name> importedAgain = new LinkedHashSet<>();
    private final ImportRemarks remarks;

    /** With no model named it is the project's only vault that is loaded here, or else {@code vault.hdv}. */
    public SourcesImport(ProjectFiles project, @Nullable Path model) {
        List<Path> vaults = project.project().files().stream()
                .filter(each -> each.model() instanceof VaultModel found && !found.external())
                .map(Project.ModelFile::path)
                .toList();
        this.file = requireNonNullElse(model, vaults.size() == 1 ? vaults.get(0) : USUAL_MODEL);
        if (!Layer.of(file).equals(Optional.of(Layer.VAULT))
                || (project.paths().contains(file) && !vaults.contains(file))) {
            throw new Failure(file + " can't have sources. Name an .hdv that isn't external.");
        }
        this.files = project.project().settings().connections().isEmpty()
                ? project.with(
                        ImportDestination.connected(project.project(), ImportDestination.embedded(Name.of("dv"))))
                : project;
        this.vault = (VaultModel) files.project()
                .model(file)
                .orElse(VaultModel.BLANK.withConnection(
                        files.project().settings().connections().get(0).name()));
        this.remarks = new ImportRemarks().on(file.toString());
    }

    /** An absolute path: of a file, of a folder of files, or with wildcards. */
    public void addFiles(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            String name = String.valueOf(path.getFileName()).replaceFirst("(\\.\\w+)+$", "");
            add(
                    name,
                    Source.BLANK.withFile(
                            ImportDestination.pathFrom(files.root().resolve(file), path)));
            return;
        }
        try (Stream<Path> entries = Files.list(path)) {
            for (Path entry : entries.filter(
                            each -> !String.valueOf(each.getFileName()).startsWith("."))
                    .sorted()
                    .toList()) {
                if (Files.isRegularFile(entry) && SourceFiles.isReadable(entry)) {
                    addFiles(entry);
                } else {
                    remarks.add(
                            String.valueOf(entry.getFileName()),
                            "Left out: it is no CSV, TSV, JSON, Parquet or xlsx file.");
                }
            }
        }
    }

    /** A table's name, or one with {@code *} in it for all the tables that match. */
    public void addTables(Name connection, String pattern, RunContext surroundings, Cancellation cancellation) {
        if (!pattern.contains("*")) {
            addTable(connection, pattern);
            return;
        }
        try (Databases databases = Databases.reading(ImportDestination.resolved(files, surroundings), cancellation)) {
            List<ListedTable> all = new TableBrowser(databases).tables(connection);
            String wanted = String.join(".", TableName.names(pattern));
            List<ListedTable> matching = all.stream()
                    .filter(table -> FilenameUtils.wildcardMatch(
                            String.join(".", TableName.names(table.sql())), wanted, IOCase.INSENSITIVE))
                    .toList();
            if (matching.isEmpty()) {
                throw new Failure("No table on the connection %s matches %s. It has %s."
                        .formatted(
                                connection,
                                pattern,
                                all.isEmpty()
                                        ? "none"
                                        : "such as "
                                                + all.stream()
                                                        .limit(3)
                                                        .map(ListedTable::sql)
                                                        .collect(joining(", "))));
            }
            for (ListedTable table : matching) {
                if (table.isView()) {
                    remarks.add(table.sql(), "Left out: it is a view. Name it in full to import it.");
                } else {
                    addTable(connection, table.sql());
                }
            }
        }
    }

    private void addTable(Name connection, String table) {
        add(
                StringUtils.remove(table.substring(table.lastIndexOf('.') + 1), '"'),
                Source.BLANK
                        .withTable(table)
                        .withConnection(connection.equals(vault.connection()) ? null : connection));
    }

    /** Reads the sources. One that can't be read stops the import. */
    public ImportResult propose(RunContext surroundings, Cancellation cancellation) {
        VaultModel asFound = vault;
        ResolvedProject project = ImportDestination.resolved(withVault(), surroundings);
        List<ResolvedSource> sources = project.model(file).orElseThrow().all(ResolvedSource.class);
        sources.stream()
                .filter(source -> importedAgain.contains(source.name()))
                .forEach(source -> addNewColumns(
                        source,
                        new SourceSampler(project, cancellation)
                                .sample(source, 0)
                                .profile()));
        if (drafts.isEmpty() && vault.equals(asFound)) {
            throw new Failure("There is nothing to import: no file, table or column was found that " + file
                    + " doesn't read already.");
        }
        List<SourceEvidence> evidence = TableBrowser.evidenceOf(
                project,
                drafts.stream()
                        .map(draft -> Named.find(sources, draft.name()).orElseThrow())
                        .toList(),
                cancellation);
        evidence.forEach(source -> vault = (VaultModel) vault.withCard(
                source.profile().declaredOn(Named.find(drafts, source.source()).orElseThrow())));
        List<Name> before = vault.cards().stream().map(Card::layoutKey).toList();
        vault = VaultProposal.propose(vault, evidence);
        vault.cards().stream()
                .filter(card -> !before.contains(card.layoutKey()))
                .forEach(
                        card -> remarks.add(
                                card.name(),
                                "Proposed from the declared keys, and from the columns' names and values. Review the keys before the first update."));
        drafts.stream()
                .filter(draft -> !VaultProposal.feedsSomething(vault, draft.name()))
                .forEach(
                        draft -> remarks.add(draft.name(), "No key could be made out in it, so it feeds nothing yet."));
        return new ImportResult(withVault(), List.of(file), remarks.list());
    }

    private void addNewColumns(ResolvedSource source, SourceProfile profile) {
        Source card = source.card();
        Set<Name> roots = Stream.concat(
                        Stream.of(card.each()), card.nestedColumns().stream().map(SourceColumn::path))
                .flatMap(path -> NestedPath.steps(path).stream().limit(1))
                .collect(toSet());
        SourceProfile unread = new SourceProfile(
                profile.source(),
                profile.rows(),
                profile.columns().stream()
                        .filter(column -> !source.reads(column.name()) && !roots.contains(column.name()))
                        .toList());
        List<Name> columns = Named.names(unread.columns());
        Optional<VaultModel> widened =
                columns.isEmpty() ? Optional.empty() : NewColumns.stored(vault, source.name(), columns);
        widened.ifPresent(model -> vault = (VaultModel) model.withCard(unread.declaredOn(card)));
        remarks.add(
                source.name(),
                widened.isEmpty()
                        ? "It is a source already."
                        : "It is a source already, and its satellite gains "
                                + columns.stream().map(Name::text).collect(joining(", ")) + ".");
    }

    private void add(String wanted, Source unnamed) {
        Optional<Source> known = vault.sources().stream()
                .filter(each -> each.file().equals(unnamed.file())
                        && TableName.names(each.table()).equals(TableName.names(unnamed.table()))
                        && Objects.equals(each.connection(), unnamed.connection()))
                .findFirst();
        if (known.isPresent()) {
            if (!drafts.contains(known.get())) {
                importedAgain.add(known.get().name());
            }
            return;
        }
        Source draft = unnamed.withName(
                NewNames.claim(NewNames.identifier(Name.of(wanted)), new HashSet<>(Named.names(vault.sources()))));
        drafts.add(draft);
        vault = (VaultModel) vault.withCard(draft);
    }

    private ProjectFiles withVault() {
        try {
            return files.with(files.project().withModel(file, vault));
        } catch (RefusedEdit refusal) {
            throw new Failure(String.valueOf(refusal.getMessage()));
        }
    }
}
