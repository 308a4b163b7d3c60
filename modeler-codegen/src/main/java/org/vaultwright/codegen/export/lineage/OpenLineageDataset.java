package org.vaultwright.codegen.export.lineage;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.vaultwright.codegen.export.client.EngineCli;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.run.Connectors;
import org.vaultwright.core.run.readonly.ReadOnlyConnector;
import org.vaultwright.core.source.TableName;

/** A table or a source under the name that OpenLineage's conventions give it, so that other tools' events meet ours. */
record OpenLineageDataset(String namespace, String name) {
    static OpenLineageDataset of(ResolvedProject project, ResolvedCard card) {
        if (!(card instanceof ResolvedSource source)) {
            EngineCli client = EngineCli.of(project, card.home().connection());
            return in(
                    client,
                    List.of(
                            client.dialect().stored(card.home().schema()),
                            client.dialect().stored(card.name())));
        }
        if (source.location() instanceof ResolvedSource.InFiles files) {
            return new OpenLineageDataset(
                    "file",
                    FilenameUtils.separatorsToUnix(requireNonNullElse(
                            FilenameUtils.concat(files.folder().toString(), files.pattern()), files.pattern())));
        }
        Name connection = source.connection().orElseThrow();
        Optional<ReadOnlyConnector> readOnly = Connectors.readOnly(project, connection);
        if (readOnly.isPresent()) {
            ConnectionSettings settings =
                    project.connection(connection).orElseThrow().settings();
            List<String> parts = source.location() instanceof ResolvedSource.InTable table
                    ? TableName.names(table.table())
                    : List.of("query:" + source.name().folded());
            boolean lacksDatabase =
                    !settings.database().isEmpty() && !parts.get(0).equals(settings.database());
            return new OpenLineageDataset(
                    readOnly.get().namespace(settings),
                    (lacksDatabase ? settings.database() + "." : "") + String.join(".", parts));
        }
        EngineCli client = EngineCli.of(project, connection);
        return source.location() instanceof ResolvedSource.InTable table
                ? in(client, client.partsOf(table.table()))
                : in(client, List.of("query:" + source.name().folded()));
    }

    private static OpenLineageDataset in(EngineCli client, List<String> parts) {
        Stream<String> database = parts.size() > 2 ? Stream.empty() : Stream.of(client.database());
        return new OpenLineageDataset(
                client.namespace(), Stream.concat(database, parts.stream()).collect(joining(".")));
    }
}
