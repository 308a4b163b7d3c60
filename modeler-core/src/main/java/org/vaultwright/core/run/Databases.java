package org.vaultwright.core.run;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.resolved.ResolvedConnection;
import org.vaultwright.core.resolved.ResolvedProject;

/** The databases of one operation. Each is opened when it is first needed, and none stays open afterwards. */
public final class Databases implements AutoCloseable {
    private static final Name EXPRESSION_ENGINE = Name.of("vw_expressions");

    private final ResolvedProject project;
    private final DatabaseAccess access;
    private final List<ResolvedConnection> written;
    private final List<Path> sourceFiles;
    private final Cancellation cancellation;
    private final Map<Name, SessionPool> opened = new LinkedHashMap<>();

    private Databases(
            ResolvedProject project,
            DatabaseAccess access,
            List<ResolvedConnection> written,
            List<Path> sourceFiles,
            Cancellation cancellation) {
        this.sourceFiles = sourceFiles;
        this.project = project;
        this.access = access;
        this.written = written;
        this.cancellation = cancellation;
    }

    /** For queries alone. Only the file reader, which lives in memory, can be written to. */
    public static Databases reading(ResolvedProject project, Cancellation cancellation) {
        return new Databases(project, DatabaseAccess.READ, List.of(), List.of(), cancellation);
    }

    /** Opens the databases of the connections named for this access, and all others for reading. */
    public static Databases opening(
            ResolvedProject project, DatabaseAccess access, Collection<Name> connections, Cancellation cancellation) {
        return opening(project, access, connections, List.of(), cancellation);
    }

    /** The same for a plan that reads these files. */
    public static Databases opening(
            ResolvedProject project,
            DatabaseAccess access,
            Collection<Name> connections,
            List<Path> sourceFiles,
            Cancellation cancellation) {
        return new Databases(
                project,
                access,
                connections.stream()
                        .flatMap(name -> project.connection(name).stream())
                        .toList(),
                sourceFiles,
                cancellation);
    }

    /** The database of one of the project's connections, or of {@link Plan#FILE_READER}. */
    public synchronized Database of(Name connection) {
        return new Database(connection.equals(Plan.FILE_READER) ? fileReader() : sessions(connection), cancellation);
    }

    /** See {@link Connector#purge}. */
    public void purge(Name connection) {
        ConnectionSettings settings = usable(project.connection(connection).orElseThrow());
        try {
            Connectors.of(settings).purge(opening(settings, DatabaseAccess.WRITE));
        } catch (SQLException e) {
            throw new Failure(
                    "The rows are erased, but the storage of the connection %s may still hold their bytes: %s. Mend that, and erase again."
                            .formatted(connection, e.getMessage()));
        }
    }

    /** The embedded engine with no file in its reach, for compiling what a model says of a file's rows. */
    public synchronized Database expressionEngine() {
        return new Database(embedded(EXPRESSION_ENGINE, DatabaseAccess.READ), cancellation);
    }

    /** Whether the product knows no SQL of this connection's database, beyond a plain select. */
    public boolean isOnlyRead(Name connection) {
        return Connectors.readOnly(project, connection).isPresent();
    }

    /** How many steps may run side by side on this connection. */
    public int parallelism(Name connection) {
        return access == DatabaseAccess.TRIAL ? 1 : of(connection).backend().parallelism();
    }

    private SessionPool fileReader() {
        return embedded(Plan.FILE_READER, access == DatabaseAccess.TRIAL ? access : DatabaseAccess.WRITE);
    }

    private SessionPool embedded(Name name, DatabaseAccess purpose) {
        return open(
                ConnectionSettings.BLANK
                        .withName(name)
                        .withEngine(Connectors.DEFAULT.engine().text()),
                purpose);
    }

    private SessionPool sessions(Name name) {
        ResolvedConnection connection = project.connection(name)
                .orElseThrow(() -> new Failure("There is no connection '%s'. The project has %s."
                        .formatted(
                                name, project.connections().isEmpty() ? "none" : Named.names(project.connections()))));
        Optional<ResolvedConnection> same =
                written.stream().filter(connection::isSameDatabaseAs).findFirst();
        if (same.isEmpty()) {
            return open(usable(connection), DatabaseAccess.READ);
        }
        if (access == DatabaseAccess.WRITE) {
            warnOthersOf(connection);
        }
        // Only the session that made the shadow copies can see them.
        return open(usable(access == DatabaseAccess.TRIAL ? same.get() : connection), access);
    }

    private void warnOthersOf(ResolvedConnection writer) {
        opened.forEach((name, sessions) -> {
            if (!name.equals(writer.name())
                    && project.connection(name).filter(writer::isSameDatabaseAs).isPresent()) {
                sessions.expectWritesByOthers();
            }
        });
    }

    private static ConnectionSettings usable(ResolvedConnection connection) {
        List<Finding> errors = ConnectionSettingsCheck.errors(connection);
        if (!errors.isEmpty()) {
            throw new Failure(errors.stream().map(Finding::message).collect(joining("\n")));
        }
        return Connectors.withFallbacks(connection.settings());
    }

    private SessionPool open(ConnectionSettings settings, DatabaseAccess purpose) {
        return opened.computeIfAbsent(settings.name(), name -> new SessionPool(opening(settings, purpose)));
    }

    private Connector.Opening opening(ConnectionSettings settings, DatabaseAccess purpose) {
        Set<Name> schemas =
                project.models().stream().map(model -> model.home().schema()).collect(toSet());
        return new Connector.Opening(settings, purpose, schemas, sourceFiles, cancellation);
    }

    @Override
    public synchronized void close() {
        List<Failure> failures = new ArrayList<>();
        for (SessionPool sessions : opened.values()) {
            try {
                sessions.close();
            } catch (Failure failure) {
                failures.add(failure);
            }
        }
        opened.clear();
        if (!failures.isEmpty()) {
            throw failures.get(0);
        }
    }
}
