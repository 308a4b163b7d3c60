package org.vaultwright.core.resolver;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.project.Environment;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.project.ProjectSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.NameLookups;
import org.vaultwright.core.resolved.ResolvedConnection;
import org.vaultwright.core.resolved.RunContext;

/** Chooses each connection's settings for the environment, and fills them in. */
final class ConnectionResolver {
    private static final Place SETTINGS = Place.of(Project.SETTINGS_FILE);

    private static final String DRIVERS_VARIABLE = "VAULTWRIGHT_DRIVERS";

    private ConnectionResolver() {}

    static List<ResolvedConnection> resolve(ProjectSettings settings, RunContext surroundings, NameLookups lookups) {
        Name chosen = surroundings.environment();
        Map<Name, ResolvedConnection> connections = new LinkedHashMap<>();
        for (ConnectionSettings each : settings.connections()) {
            connections.put(each.name(), resolve(each, SETTINGS, chosen != null, surroundings));
        }
        if (chosen != null) {
            Optional<Environment> environment = Named.find(settings.environments(), chosen);
            if (environment.isEmpty()) {
                lookups.add(Finding.error(
                        "PR002",
                        SETTINGS.at("environments"),
                        "There is no environment '%s'. The project has %s.",
                        chosen,
                        settings.environments().isEmpty() ? "none" : Named.names(settings.environments())));
            }
            for (ConnectionSettings each :
                    environment.map(Environment::connections).orElse(List.of())) {
                connections.put(
                        each.name(), resolve(each, SETTINGS.at("environments").at(chosen), false, surroundings));
            }
        }
        return List.copyOf(connections.values());
    }

    private static ResolvedConnection resolve(
            ConnectionSettings written, Place owner, boolean outsideEnvironment, RunContext surroundings) {
        Place place = owner.at("connections").at(written.name());
        List<Finding> findings = new ArrayList<>();
        if (!written.secrets().stream().allMatch(Variables::usedIn)) {
            findings.add(Finding.warning(
                    "PR003",
                    place,
                    "The connection %s holds a secret in the file. Write ${NAME} there, and set that environment variable.",
                    written.name()));
        }
        Variables variables = new Variables(surroundings.variables());
        ConnectionSettings filled = written.map(text -> variables.fill(text, place, findings::add));
        UnaryOperator<String> absolute = path -> {
            try {
                return path.isEmpty()
                        ? path
                        : surroundings.root().resolve(path).normalize().toString();
            } catch (InvalidPathException e) {
                findings.add(Finding.error(
                        "PR004",
                        place,
                        "The connection %s names a file that can't exist: %s. Correct the path.",
                        written.name(),
                        e.getReason()));
                return path;
            }
        };
        ConnectionSettings located = filled.withFile(absolute.apply(filled.file()))
                .withPrivateKeyFile(absolute.apply(filled.privateKeyFile()))
                .withDriver(filled.driver().isEmpty() ? "" : driver(filled, place, surroundings, findings));
        return new ResolvedConnection(located, place, outsideEnvironment, List.copyOf(findings));
    }

    /** A jar is code, and a project may be anyone's. So it counts only from a folder that the user has filled. */
    private static String driver(
            ConnectionSettings settings, Place place, RunContext surroundings, List<Finding> findings) {
        String named = surroundings.variables().getOrDefault(DRIVERS_VARIABLE, "");
        Path folder = (named.isEmpty()
                        ? Path.of(System.getProperty("user.home"), ".vaultwright", "drivers")
                        : Path.of(named))
                .toAbsolutePath()
                .normalize();
        Optional<Path> jar = inside(folder, settings.driver()).filter(path -> !path.startsWith(surroundings.root()));
        if (jar.isEmpty()) {
            findings.add(Finding.error(
                    "PR007",
                    place.at("driver"),
                    "The connection %s names the driver %s. A driver counts only from the folder %s, and never from a project. Put the jar there, or name another folder outside the project in %s.",
                    settings.name(),
                    settings.driver(),
                    folder,
                    DRIVERS_VARIABLE));
        }
        return jar.map(Path::toString).orElse(settings.driver());
    }

    private static Optional<Path> inside(Path folder, String path) {
        try {
            return Optional.of(folder.resolve(path).normalize()).filter(found -> found.startsWith(folder));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }
}
