package org.vaultwright.core.run;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.ConnectionSettings;
import org.vaultwright.core.resolve.Home;
import org.vaultwright.core.resolve.ResolvedConnection;
import org.vaultwright.core.resolve.ResolvedModel;
import org.vaultwright.core.resolve.ResolvedProject;

/** The locks on all schemas that one run writes. */
public final class Locks implements AutoCloseable {
    private final List<Connector.Lock> held = new ArrayList<>();

    private Locks() {}

    /** Takes all or none. The models must be free of errors. */
    public static Locks on(ResolvedProject project, List<ResolvedModel> models) {
        Map<ResolvedConnection, List<Home>> byDatabase = new LinkedHashMap<>();
        for (ResolvedModel model : models) {
            ResolvedConnection own =
                    project.connection(model.home().connection()).orElseThrow();
            ResolvedConnection first = byDatabase.keySet().stream()
                    .filter(own::isSameDatabaseAs)
                    .findFirst()
                    .orElse(own);
            byDatabase.computeIfAbsent(first, key -> new ArrayList<>()).add(model.home());
        }
        Locks locks = new Locks();
        try {
            byDatabase.forEach((connection, homes) -> locks.held.add(take(connection, homes)));
            return locks;
        } catch (Failure failure) {
            locks.close();
            throw failure;
        }
    }

    private static Connector.Lock take(ResolvedConnection connection, List<Home> homes) {
        ConnectionSettings settings = Connectors.withFallbacks(connection.settings());
        try {
            return Connectors.of(settings)
                    .lock(settings, homes.stream().map(Home::schema).collect(toSet()))
                    .orElseThrow(() -> new Failure(
                            "Another update is already running on the connection %s, where %s is loaded. Nothing was done; try again when it has ended."
                                    .formatted(
                                            connection.name(),
                                            homes.stream()
                                                    .map(home -> home.file().toString())
                                                    .collect(joining(", ")))));
        } catch (SQLException e) {
            String message = Sessions.unreachable(settings, e).getMessage();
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
