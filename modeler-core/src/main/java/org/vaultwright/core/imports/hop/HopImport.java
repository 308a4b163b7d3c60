package org.vaultwright.core.imports.hop;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.vaultwright.core.edit.StatusSatellites;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.imports.ImportRemarks;
import org.vaultwright.core.imports.ImportResult;
import org.vaultwright.core.model.BusinessModel;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.DimensionalModel;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.SourceCalendar;
import org.vaultwright.core.model.TableCard;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.project.ProjectSettings;
import org.vaultwright.core.model.value.ColumnRef;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.FactTable;
import org.vaultwright.core.resolved.ResolvedDimensional;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.RunContext;
import org.vaultwright.core.resolved.UnseenDeletion;
import org.vaultwright.core.resolver.ProjectResolver;
import org.vaultwright.core.run.Failure;

/** Turns the models of an Apache Hop Data Vault project into a new project. Hop's files are only read. */
public final class HopImport {
    /** Where the new project keeps the import's remarks. */
    public static final Path REPORT = Path.of("imported-from-hop.md");

    private record Imported(Path path, Model model) {}

    private final HopProject hop;
    private final Path folder;
    private final ImportRemarks remarks = new ImportRemarks();
    private final HopConnections connections;
    private final Map<Path, HopModel> models = new TreeMap<>();
    /** What has become of each of Hop's files. */
    private final Map<Path, Imported> imported = new HashMap<>();

    private final Map<Path, HopVault> vaults = new HashMap<>();
    private final List<SourceCalendar> calendars = new ArrayList<>();
    private final Set<Name> fileNames = new HashSet<>();
    private Project project = new Project(ProjectSettings.BLANK, List.of(), List.of());

    private HopImport(HopProject hop, Path folder) {
        this.hop = hop;
        this.folder = folder;
        this.connections = new HopConnections(hop, remarks);
    }

    /** Whether this is one of Hop's model files, or the folder of a Hop project. */
    public static boolean recognizes(Path path) throws IOException {
        return HopFiles.isModel(path)
                || (HopProject.isHome(path) && !Files.exists(path.resolve(Project.SETTINGS_FILE)));
    }

    /** A name for the folder of the project that this model or folder of Hop's becomes. */
    public static String folderName(Path path) {
        return requireNonNullElse(HopProject.homeOf(path).getFileName(), "hop") + "-vaultwright";
    }

    /**
     * Writes the project and its report to a folder that holds no project yet.
     *
     * @param paths absolute, of model files or of folders that hold some; the models that they read come along
     */
    public static ImportResult write(List<Path> paths, Path folder) throws IOException {
        for (Path file : HopFiles.below(folder)) {
            if (Layer.of(file).isPresent() || file.endsWith(Project.SETTINGS_FILE) || file.endsWith(REPORT)) {
                throw new Failure("%s holds %s already. Import into a folder without a project or models."
                        .formatted(folder, folder.relativize(file)));
            }
        }
        ImportResult result = new HopImport(new HopProject(HopProject.homeOf(paths.get(0))), folder).convert(paths);
        result.files().save(ProjectFiles.empty(folder));
        Files.writeString(folder.resolve(REPORT), "# What changed on the way from Hop\n\n" + result.report());
        return result;
    }

    private ImportResult convert(List<Path> paths) throws IOException {
        for (Path path : paths) {
            readAll(path);
        }
        HopLinks ofVaults = links(Layer.VAULT);
        ofVaults.groups().forEach(group -> addVault(group, ofVaults.usedBy(group)));
        HopLinks ofBusiness = links(Layer.BUSINESS);
        ofBusiness
                .groups()
                .forEach(group ->
                        group.forEach(model -> addBusiness(model, ofBusiness.usedBy(List.of(model)), ofVaults)));
        ResolvedProject resolved = ProjectResolver.resolve(settled(), RunContext.at(folder));
        HopLinks ofStars = links(Layer.DIMENSIONAL);
        ofStars.groups().forEach(group -> addStar(group, ofStars, resolved));
        addStatusSatellites();
        models.values().forEach(HopModel::listUnread);
        try {
            return new ImportResult(
                    ProjectFiles.empty(folder).with(project),
                    project.files().stream().map(Project.ModelFile::path).toList(),
                    remarks.list());
        } catch (RefusedEdit refusal) {
            throw new Failure("The models can't be imported. " + refusal.getMessage());
        }
    }

    private Project settled() {
        project = project.withSettings(connections.addedTo(ProjectSettings.BLANK.withCalendars(calendars)));
        return project;
    }

    private void readAll(Path path) throws IOException {
        if (!Files.exists(path)) {
            throw new Failure("There is no file or folder " + path + ".");
        }
        if (!HopProject.homeOf(path).equals(hop.home())) {
            throw new Failure("%s isn't part of the Hop project in %s. Import one project at a time."
                    .formatted(path, hop.home()));
        }
        boolean found = false;
        for (Path file : Files.isDirectory(path) ? HopFiles.below(path) : List.of(path)) {
            if (HopFiles.isModel(file)) {
                found = true;
                read(file);
            } else if (file.toString().matches(".*\\.(hpl|hwf|hsm)")) {
                remarks.on("Other files")
                        .add(hop.label(file), "Pipelines, workflows and source models aren't carried over.");
            }
        }
        if (!found) {
            throw new Failure(
                    path + " is no Hop model and holds none. Those are XML files that end in .hdv, .hbv or .hdm.");
        }
    }

    private void read(Path file) throws IOException {
        if (models.containsKey(file)) {
            return;
        }
        HopModel model = HopModel.read(hop, file, remarks);
        models.put(file, model);
        for (Path needed : Stream.concat(model.vaultFile().stream(), model.partners().stream())
                .toList()) {
            if (HopFiles.isModel(needed)) {
                read(needed);
            } else {
                model.remarks().add("It reads " + needed + ", where there is no Hop model.");
            }
        }
    }

    private HopLinks links(Layer layer) {
        return new HopLinks(
                models.values().stream().filter(model -> model.layer() == layer).toList());
    }

    /** What has become of these models, less any that is left out. */
    private List<Imported> importsOf(List<HopModel> some) {
        return some.stream()
                .flatMap(model -> Stream.ofNullable(imported.get(model.file())))
                .distinct()
                .toList();
    }

    /** The paths of those that no other of them brings along. */
    private static List<String> outermost(List<Imported> some) {
        return some.stream()
                .map(each -> each.path().toString())
                .filter(path ->
                        some.stream().noneMatch(other -> other.model().uses().contains(path)))
                .toList();
    }

    private void addVault(List<HopModel> group, List<HopModel> used) {
        Path path = pathOf(group);
        HopVault converter =
                new HopVault(group, used, connections, new HopSources(hop, connections, folder.resolve(path), remarks));
        VaultModel vault = converter.model();
        List<Imported> owners = importsOf(used);
        if (!owners.isEmpty() && owners.get(0).model() instanceof VaultModel owner) {
            VaultModel fitted = vault.withConnection(owner.connection())
                    .withHashing(owner.hashing())
                    .withColumns(owner.columns());
            if (!fitted.equals(vault)) {
                group.get(0)
                        .remarks()
                        .add("It shares tables with " + owners.get(0).path()
                                + ", so it has that model's configuration.");
            }
            vault = fitted.withSchema(owner.schema());
        }
        group.forEach(model -> vaults.put(model.file(), converter));
        add(group, path, vault.using(outermost(owners)));
    }

    private void addBusiness(HopModel model, List<HopModel> used, HopLinks ofVaults) {
        Optional<HopModel> own = Stream.concat(Stream.of(model), used.stream())
                .flatMap(each -> each.vaultFile().stream())
                .filter(vaults::containsKey)
                .findFirst()
                .map(models::get);
        if (own.isEmpty()) {
            leaveOut(model, "It is left out, since its Data Vault is missing.");
            return;
        }
        List<HopModel> family = ofVaults.familyOf(own.get());
        List<Imported> read = importsOf(family);
        VaultModel vault = (VaultModel) read.get(0)
                .model()
                .withCards(read.stream()
                        .flatMap(each -> each.model().cards().stream())
                        .toList());
        Function<String, Name> inVault = label -> family.stream()
                .flatMap(each -> Stream.ofNullable(vaults.get(each.file())))
                .filter(converter -> converter.knows(label))
                .findFirst()
                .map(converter -> converter.nameOf(label))
                .orElseGet(() -> HopNode.identifier(label));
        BusinessModel business = new HopBusiness(model, vault, inVault, tablesOf(used), calendars)
                .model()
                .withVault(outermost(read))
                .withConnection(
                        model.settings().text("targetDatabase").isEmpty()
                                ? vault.connection()
                                : connections.writtenBy(model));
        add(List.of(model), pathOf(List.of(model)), business.using(outermost(importsOf(used))));
    }

    /** Their tables here, by Hop's labels and by their names. */
    private Map<Name, Card> tablesOf(List<HopModel> used) {
        Map<Name, Card> cards = new HashMap<>();
        for (HopModel model : used) {
            for (HopTable table : model.tables()) {
                importsOf(List.of(model)).stream()
                        .flatMap(each -> each.model().card(table.name()).stream())
                        .forEach(card -> Stream.of(Name.of(table.label()), card.name())
                                .forEach(name -> cards.putIfAbsent(name, card)));
            }
        }
        return cards;
    }

    private void addStar(List<HopModel> group, HopLinks links, ResolvedProject resolved) {
        List<HopModel> family = links.familyOf(group.get(0));
        Optional<ResolvedModel> basis =
                resolved.models().stream().max(Comparator.comparingLong(model -> HopStar.mentions(family, model)));
        if (basis.isEmpty()) {
            group.forEach(model ->
                    leaveOut(model, "It is left out, since it needs a vault to read. Import it together with one."));
            return;
        }
        ResolvedModel upstream = basis.get();
        Map<ColumnRef, DataType> numericKeys = new HashMap<>();
        vaults.forEach((file, vault) -> {
            if (upstream.withUpstream().stream()
                    .anyMatch(model -> model.file()
                            .equals(requireNonNull(imported.get(file)).path()))) {
                numericKeys.putAll(vault.numericKeys());
            }
        });
        List<Imported> used = importsOf(links.usedBy(group));
        List<Dimension> shared = used.stream()
                .flatMap(each -> ((DimensionalModel) each.model()).dimensions().stream())
                .toList();
        DimensionalModel star = new HopStar(group, family, shared, upstream, numericKeys)
                .model()
                .withUses(outermost(used));
        String file = upstream.file().toString();
        group.forEach(model -> model.settings()
                .expect("targetDatabase", upstream.home().connection().text()));
        add(
                group,
                pathOf(group),
                upstream instanceof ResolvedVault ? star.withVault(file) : star.withBusinessVault(file));
    }

    /** The check refuses a fact that can't see what a full delivery lacks. */
    private void addStatusSatellites() {
        for (ResolvedModel model :
                ProjectResolver.resolve(project, RunContext.at(folder)).models()) {
            if (model instanceof ResolvedDimensional star) {
                for (FactTable fact : star.all(FactTable.class)) {
                    UnseenDeletion.in(fact, star.vault())
                            .forEach(unseen -> remarks.on("Deleted rows")
                                    .add(
                                            fact.name(),
                                            "It leaves out the rows that %s no longer delivers, as the status satellite %s tells. Set 'keepDeleted: true' to keep them."
                                                    .formatted(
                                                            unseen.source(),
                                                            unseen.status().name())));
                    project = StatusSatellites.addFor(project, star, fact);
                }
            }
        }
    }

    private static void leaveOut(HopModel model, String text) {
        model.remarks().add(text);
        model.root().skipAll();
        model.settings().skipAll();
    }

    /** A model whose tables are named like those of an earlier one gets a schema of its own. */
    private void add(List<HopModel> group, Path path, Model model) {
        boolean clashes = project.files().stream()
                .map(Project.ModelFile::model)
                .filter(other -> other.schema().equals(model.schema()))
                .anyMatch(other -> model.cards().stream()
                        .anyMatch(card -> card instanceof TableCard
                                && other.card(card.layoutKey()).isPresent()));
        String schema = clashes
                ? model.schema() + "_"
                        + HopNode.identifier(path.toString().replaceFirst("\\.\\w+$", ""))
                                .folded()
                : model.schema();
        if (clashes) {
            group.get(0)
                    .remarks()
                    .add("Another model has tables of the same names, so this one loads the schema " + schema + ".");
        }
        project = project.withModel(path, model.inSchema(schema));
        group.forEach(origin -> imported.put(origin.file(), new Imported(path, model.inSchema(schema))));
    }

    private Path pathOf(List<HopModel> group) {
        HopModel first = group.get(0);
        String extension = first.layer().extension();
        String stem = first.stem().replaceFirst("^\\.*", "");
        Name name = Name.of(stem + extension);
        for (int number = 2; !fileNames.add(name); number++) {
            name = Name.of(stem + "-" + number + extension);
        }
        for (HopModel other : group.subList(1, group.size())) {
            other.remarks()
                    .add("It and " + hop.label(first.file()) + " use each other's tables, so both are now " + name
                            + ", with that model's configuration.");
        }
        return Path.of(name.text());
    }
}
