package org.vaultwright.core.imports.hop;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.vaultwright.core.imports.ImportDestination;
import org.vaultwright.core.imports.ImportRemarks;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.project.Environment;
import org.vaultwright.core.model.project.ProjectSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.run.ConnectionSetting;
import org.vaultwright.core.run.Connector;
import org.vaultwright.core.run.Connectors;

/**
 * The connections that the models use. One that is only written to becomes the embedded database, and Hop's server
 * goes into an environment, so that a first update changes nothing there.
 */
final class HopConnections {
    static final Name SERVER = Name.of("server");

    private static final Pattern VARIABLE = Pattern.compile("\\$\\{\\w+}");

    private final HopProject project;
    private final ImportRemarks remarks;
    private final Map<Name, String> used = new LinkedHashMap<>();
    private final Set<Name> read = new HashSet<>();

    HopConnections(HopProject project, ImportRemarks remarks) {
        this.project = project;
        this.remarks = remarks.on("Connections");
    }

    Name writtenBy(HopModel model) {
        return use(model.settings().text("targetDatabase", "vault"));
    }

    Name readFrom(String connection) {
        read.add(use(connection));
        return use(connection);
    }

    ProjectSettings addedTo(ProjectSettings settings) {
        List<ConnectionSettings> own = new ArrayList<>();
        List<ConnectionSettings> servers = new ArrayList<>();
        used.forEach((name, label) -> {
            Optional<ConnectionSettings> server =
                    project.metadata("rdbms", label).flatMap(node -> server(name, node));
            if (server.isEmpty()) {
                remarks.add(
                        name,
                        "Hop's metadata has no such connection, or one to a database that the import doesn't carry over (it does "
                                + Connectors.choices() + "). The embedded database stands in.");
            } else if (!read.contains(name)) {
                servers.add(server.get());
                remarks.add(
                        name,
                        "An update loads the embedded database. With --env " + SERVER
                                + " it loads the one that Hop used.");
            }
            own.add(server.filter(found -> read.contains(name)).orElseGet(() -> ImportDestination.embedded(name)));
        });
        // An environment must name all that a run writes to.
        List<ConnectionSettings> all = Stream.concat(
                        servers.stream(),
                        own.stream()
                                .filter(each -> Named.find(servers, each.name()).isEmpty()))
                .toList();
        return settings.withConnections(own)
                .withEnvironments(
                        servers.isEmpty()
                                ? List.of()
                                : List.of(Environment.BLANK.withName(SERVER).withConnections(all)));
    }

    private Name use(String label) {
        Name name = HopNode.identifier(label);
        used.putIfAbsent(name, label);
        return name;
    }

    private Optional<ConnectionSettings> server(Name name, HopNode entry) {
        return entry.items("rdbms").stream()
                .findFirst()
                .flatMap(database -> Connectors.named(Name.of(database.tag())).map(connector -> {
                    ConnectionSettings settings = ConnectionSettings.BLANK
                            .withName(name)
                            .withEngine(connector.engine().text());
                    for (Connector.Parameter parameter : connector.settings()) {
                        settings = parameter.setting().set(settings, value(name, parameter.setting(), database));
                    }
                    listUnread(name, database);
                    return settings;
                }));
    }

    private String value(Name name, ConnectionSetting setting, HopNode database) {
        return switch (setting) {
            case HOST, ACCOUNT -> project.withFallbacks(database.text("hostname"));
            case PORT -> project.withFallbacks(database.text("port"));
            case DATABASE, FILE -> project.withFallbacks(database.text("databaseName"));
            case USER -> project.withFallbacks(database.text("username"));
            case WAREHOUSE ->
                project.withFallbacks(
                        database.text("warehouse", database.child("attributes").text("warehouse")));
            case PASSWORD -> password(name, database.text("password"));
            default -> "";
        };
    }

    private String password(Name name, String stored) {
        // That word alone is how Hop stores no password.
        if (stored.isEmpty() || stored.equals("Encrypted")) {
            return "";
        }
        String variable = VARIABLE.matcher(stored).matches()
                ? stored
                : "${" + name.text().toUpperCase(Locale.ROOT) + "_PASSWORD}";
        remarks.add(
                name, "No password is copied. Set the environment variable " + variable.replaceAll("[${}]", "") + ".");
        return variable;
    }

    private void listUnread(Name name, HopNode database) {
        database.skip("pluginId", "pluginName");
        database.expect("accessType", "0");
        if (!database.child("sshTunnelEnabled").peek().equals("true")) {
            database.children().stream()
                    .filter(each -> each.tag().startsWith("sshTunnel"))
                    .forEach(HopNode::skipAll);
        }
        database.listUnread(text -> remarks.add(name, text));
    }
}
