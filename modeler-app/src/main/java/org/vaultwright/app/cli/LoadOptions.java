package org.vaultwright.app.cli;

import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.UpdateOptions;
import picocli.CommandLine.Option;

/** The options of an update, which its preview takes as well. */
final class LoadOptions {
    @Option(
            names = "--now",
            paramLabel = "TIME",
            description = "The run time, such as 2024-03-01T08:00:00; in UTC unless it has an offset.")
    @Nullable
    Moment now;

    @Option(names = "--table", paramLabel = "NAME", description = "Only this table and what it needs.")
    @Nullable
    Name table;

    @Option(names = "--source", paramLabel = "NAME", description = "Only what this source feeds.")
    @Nullable
    Name source;

    @Option(
            names = "--rebuild",
            description = "Compute derived tables afresh. A Data Vault and durable keys are never rebuilt.")
    boolean rebuild;

    @Option(
            names = "--no-ddl",
            description = "Create and change no table; if that is needed, stop and print a script of the DDL.")
    boolean noDdl;

    @Option(names = "--publish", description = "Write descriptions as comments in the database, and fill vw_catalog.")
    boolean publish;

    @Option(names = "--adopt", description = "Take over the tables of a model or a project that was renamed or moved.")
    boolean adopt;

    UpdateOptions chosen() {
        return new UpdateOptions(
                now, table, source, rebuild, noDdl, publish, adopt, null, UpdateOptions.DEFAULT.smallDelivery());
    }
}
