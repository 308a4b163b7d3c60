package org.vaultwright.core.run;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.resolved.ModelLocation;
import org.vaultwright.core.resolved.ResolvedConnection;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedVault;

/** The locks on all schemas that one run writes. */
public final class SchemaLocks implements AutoCloseable {
    private final List<Connector.Lock> held = new ArrayList<>();

    private SchemaLocks() {}

    /** Takes all or none. The models must be free of errors. */
    public static SchemaLocks on(ResolvedProject project, List<ResolvedModel> models) {
        Map<ResolvedConnection, List<ModelLocation>> byDatabase = new LinkedHashMap<>();
        for (ResolvedModel model :
                models.stream().flatMap(SchemaLocks::withThoseItWrites).toList()) {
            ResolvedConnection own =
                    project.connection(model.home().connection()).orElseThrow();
            ResolvedConnection first = byDatabase.keySet().stream()
                    .filter(own::isSameDatabaseAs)
                    .findFirst()
                    .orElse(own);
            byDatabase.computeIfAbsent(first, key -> new ArrayList<>()).add(model.home());
        }
        SchemaLocks locks = new SchemaLocks();
        try {
            byDatabase.forEach((connection, homes) -> locks.held.add(take(connection, homes)));
            return locks;
        } catch (Failure failure) {
            locks.close();
            throw failure;
        }
    }

    /** A vault adds keys to the hubs and links of those that it uses. */
    private static Stream<ResolvedModel> withThoseItWrites(ResolvedModel model) {
        return model instanceof ResolvedVault
                ? model.withUpstream().stream().filter(ResolvedModel::isLoaded)
                : Stream.of(model);
    }

    private static Connector.Lock take(ResolvedConnection connection, List<ModelLocation> homes) {
        ConnectionSettings settings = Connectors.withFallbacks(connection.settings());
        try {
            return Connectors.of(settings)
                    .lock(settings, homes.stream().map(ModelLocation::schema).collect(toSet()))
                    .orElseThrow(() -> new Failure(
                            "Another update is already running on the connection %s, where %s is loaded. Nothing was done; try again when it has ended."
                                    .formatted(
                                            connection.name(),
                                            homes.stream()
                                                    .map(home -> home.file().toString())
                                                    .distinct()
                                                    .collect(joining(", ")))));
        } catch (SQLException e) {
            String message = SessionPool.unreachable(settings, e).getMessage();
            throw new Failure(message, List.of(Finding.error("CO010", connection.place(), "%s", message)));
        }
    }

    public boolean areHeld() {
        return held.stream().allMatch(Connector.Lock::isHeld);
    }

    @Override
    public void close() {
        held.forEach(Connector.Lock::close);
    }
}
