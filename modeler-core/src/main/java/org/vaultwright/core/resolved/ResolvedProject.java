package org.vaultwright.core.resolved;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/**
 * A whole project, resolved.
 *
 * @param models layer by layer
 * @param findings the names that could not be resolved; {@code ModelChecks} adds the rules
 */
public record ResolvedProject(
        Project project,
        RunContext surroundings,
        List<ResolvedConnection> connections,
        List<ResolvedModel> models,
        List<Finding> findings) {

    public Optional<ResolvedModel> model(Path file) {
        return models.stream().filter(model -> model.file().equals(file)).findFirst();
    }

    public Optional<ResolvedConnection> connection(Name name) {
        return Named.find(connections, name);
    }

    public Optional<ResolvedCard> card(CardId id) {
        return model(id.file()).flatMap(model -> model.card(id.key()));
    }

    public List<Table> tables() {
        return models.stream().<Table>flatMap(model -> model.tables().stream()).toList();
    }

    /** The first of the names that mean this connection's database. */
    public Name database(Name connection) {
        return connection(connection)
                .flatMap(own ->
                        connections.stream().filter(own::isSameDatabaseAs).findFirst())
                .map(ResolvedConnection::name)
                .orElse(connection);
    }
}
