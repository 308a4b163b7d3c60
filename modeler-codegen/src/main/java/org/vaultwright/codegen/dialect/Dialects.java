package org.vaultwright.codegen.dialect;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.run.Connectors;

/** The dialect of each engine. */
public final class Dialects {
    /** That of the embedded engine, which reads every file. */
    public static final Dialect EMBEDDED = new DuckDb();

    private static final List<Dialect> ALL =
            List.of(EMBEDDED, new PostgreSql(), new Snowflake(), new Spark(), new Databricks());

    private Dialects() {}

    public static List<Dialect> all() {
        return ALL;
    }

    public static Dialect of(Name engine) {
        return ALL.stream()
                .filter(dialect -> dialect.engine().equals(engine))
                .findFirst()
                .orElseThrow();
    }

    /** Gives the dialect of each connection of a project that is free of errors, and of the file reader. That also works on the rows of a database that is only read. */
    public static Function<Name, Dialect> in(ResolvedProject project) {
        Map<Name, Dialect> known = new ConcurrentHashMap<>();
        return connection -> known.computeIfAbsent(connection, unknown -> of(project, connection));
    }

    private static Dialect of(ResolvedProject project, Name connection) {
        return connection.equals(Plan.FILE_READER)
                        || Connectors.readOnly(project, connection).isPresent()
                ? EMBEDDED
                : of(project.connection(connection).orElseThrow().engine());
    }
}
