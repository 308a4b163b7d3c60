package org.vaultwright.codegen.export.lineage;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.vaultwright.codegen.export.client.Client;
import org.vaultwright.core.resolve.Resolved;
import org.vaultwright.core.resolve.ResolvedProject;
import org.vaultwright.core.resolve.ResolvedSource;

/** A table or a source under the name that OpenLineage's conventions give it, so that other tools' events meet ours. */
record Dataset(String namespace, String name) {
    static Dataset of(ResolvedProject project, Resolved card) {
        if (!(card instanceof ResolvedSource source)) {
            Client client = Client.of(project, card.home().connection());
            return in(
                    client,
                    List.of(
                            client.dialect().stored(card.home().schema()),
                            client.dialect().stored(card.name())));
        }
        if (source.location() instanceof ResolvedSource.InFiles files) {
            return new Dataset(
                    "file",
                    FilenameUtils.separatorsToUnix(requireNonNullElse(
                            FilenameUtils.concat(files.folder().toString(), files.pattern()), files.pattern())));
        }
        Client client = Client.of(project, source.connection().orElseThrow());
        return source.location() instanceof ResolvedSource.InTable table
                ? in(client, client.partsOf(table.table()))
                : in(client, List.of("query:" + source.name().folded()));
    }

    private static Dataset in(Client client, List<String> parts) {
        Stream<String> database = parts.size() > 2 ? Stream.empty() : Stream.of(client.database());
        return new Dataset(
                client.namespace(), Stream.concat(database, parts.stream()).collect(joining(".")));
    }
}
