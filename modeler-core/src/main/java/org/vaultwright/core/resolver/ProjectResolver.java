package org.vaultwright.core.resolver;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.BusinessModel;
import org.vaultwright.core.model.DimensionalModel;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.project.ModelGraph;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.ModelPaths;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.ModelLocation;
import org.vaultwright.core.resolved.NameLookups;
import org.vaultwright.core.resolved.ResolvedBusiness;
import org.vaultwright.core.resolved.ResolvedConnection;
import org.vaultwright.core.resolved.ResolvedDimensional;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.RunContext;

/** Resolves the models layer by layer, so that each finds the ones that it reads. */
public final class ProjectResolver {
    private final Project project;
    private final RunContext surroundings;
    private final NameLookups lookups = new NameLookups();
    private final List<ResolvedConnection> connections;
    private final List<ResolvedModel> models = new ArrayList<>();

    public static ResolvedProject resolve(Project project, RunContext surroundings) {
        return new ProjectResolver(project, surroundings).resolveModels();
    }

    private ProjectResolver(Project project, RunContext surroundings) {
        this.project = project;
        this.surroundings = surroundings;
        this.connections = project.hasSettings()
                ? ConnectionResolver.resolve(project.settings(), surroundings, lookups)
                : List.of();
    }

    private ResolvedProject resolveModels() {
        new ModelGraph(project)
                .inRunOrder(
                        project.files().stream().map(Project.ModelFile::path).toList())
                .forEach(file -> models.add(resolve(file, project.model(file).orElseThrow())));
        EnvironmentSources.vet(project, lookups);
        return new ResolvedProject(project, surroundings, connections, List.copyOf(models), lookups.findings());
    }

    private ResolvedModel resolve(Path file, Model model) {
        List<ResolvedModel> used = used(file, model);
        if (model instanceof VaultModel vault) {
            return new VaultResolver(scope(file, model, connection(file, vault.connection())), vault, used).resolve();
        }
        return model instanceof BusinessModel business
                ? business(file, business, used)
                : marts(file, (DimensionalModel) model, used);
    }

    private ResolvedModel business(Path file, BusinessModel business, List<ResolvedModel> used) {
        ResolverScope scope = scope(file, business, connection(file, business.connection()));
        Place place = Place.of(file).at("vault");
        List<String> paths = business.vault().isEmpty() ? List.of("") : business.vault();
        List<ResolvedModel> vaults = ResolvedModel.withUpstream(NameLookups.each(
                paths, place, (path, at) -> read(paths.size() == 1 ? place : at, path, Layer.VAULT)));
        return vaults.isEmpty()
                ? new ResolvedBusiness(
                        scope.home(), business, null, List.of(), List.of(), List.of(), List.of(), List.of())
                : new BusinessResolver(scope, business, vaults, used).resolve();
    }

    private ResolvedModel marts(Path file, DimensionalModel marts, List<ResolvedModel> used) {
        if (!marts.vault().isEmpty() && !marts.businessVault().isEmpty()) {
            lookups.add(
                    Finding.error(
                            "DM001",
                            Place.of(file).at("vault"),
                            "The model names both a vault and a Business Vault. Keep 'businessVault', which brings its vault along."));
        }
        Optional<ResolvedModel> basis =
                marts.businessVault().isEmpty() && !marts.vault().isEmpty()
                        ? read(Place.of(file).at("vault"), marts.vault(), Layer.VAULT)
                        : read(Place.of(file).at("businessVault"), marts.businessVault(), Layer.BUSINESS);
        ResolverScope scope =
                scope(file, marts, basis.map(read -> read.home().connection()).orElse(Name.EMPTY));
        List<ResolvedModel> below = basis.map(read -> read.withUpstream()).orElse(List.of());
        return basis.map(read ->
                        read instanceof ResolvedBusiness business ? business.vault() : ResolvedVault.together(below))
                .map(vault -> new DimensionalResolver(scope, marts, below, vault, used).resolve())
                .orElseGet(() ->
                        new ResolvedDimensional(scope.home(), marts, null, below, List.of(), List.of(), List.of()));
    }

    /** The models that it uses, and all that those read or use. */
    private List<ResolvedModel> used(Path file, Model model) {
        return ResolvedModel.withUpstream(NameLookups.each(
                model.uses(), Place.of(file).at("uses"), (path, place) -> {
                    Optional<Path> circular = ModelPaths.from(file, path)
                            .filter(other -> Layer.of(other).equals(Optional.of(model.layer())))
                            .filter(other ->
                                    new ModelGraph(project).withUpstream(other).contains(file));
                    if (circular.isEmpty()) {
                        return read(place, path, model.layer());
                    }
                    lookups.add(Finding.error(
                            "MO006",
                            place,
                            "%s uses %s, which leads back to it: a cycle has no order to run in. Move what both need to a model of its own.",
                            file,
                            path));
                    return models.stream()
                            .filter(other -> other.file().equals(circular.get()))
                            .findFirst();
                }));
    }

    private Name connection(Path file, @Nullable Name name) {
        if (project.hasSettings()) {
            lookups.find(name, Place.of(file).at("connection"), "connection", connections);
        }
        return requireNonNullElse(name, Name.EMPTY);
    }

    private ResolverScope scope(Path file, Model model, Name connection) {
        String schema = new Variables(surroundings.variables())
                .fill(model.schema(), Place.of(file).at("schema"), lookups::add);
        return new ResolverScope(
                new ModelLocation(file, connection, Name.of(schema)), project, surroundings, connections, lookups);
    }

    /** The model that a setting names by its path. */
    private Optional<ResolvedModel> read(Place place, String path, Layer layer) {
        Path file = place.file();
        if (path.isBlank()) {
            lookups.missing(place, layer.label() + " to read");
            return Optional.empty();
        }
        Optional<Path> named = ModelPaths.from(file, path);
        if (named.filter(project.unreadable()::contains).isPresent()) {
            lookups.add(Finding.error(
                    "MO005", place, "The model reads %s, which can't be read. Mend that file first.", path));
            return Optional.empty();
        }
        List<ResolvedModel> ofLayer =
                models.stream().filter(model -> model.model().layer() == layer).toList();
        Optional<ResolvedModel> found = named.flatMap(target ->
                ofLayer.stream().filter(model -> model.file().equals(target)).findFirst());
        if (found.isEmpty()) {
            lookups.unknown(
                    Name.of(path),
                    place,
                    layer.extension() + " file",
                    project.files().stream()
                            .filter(other -> other.model().layer() == layer
                                    && !other.path().equals(file))
                            .map(other -> Name.of(ModelPaths.between(file, other.path())))
                            .toList());
        }
        return found;
    }
}
