package org.vaultwright.app.designer.panel;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;

/** What an update is for. Another model may have a table or a source of the same name, so the models are named too. */
public record UpdateScope(List<String> targets, UpdateOptions options) {
    public static final UpdateScope ALL = new UpdateScope(List.of(), UpdateOptions.DEFAULT);

    /** A table and what it needs, or a source and what it feeds, by its id in the file that defines it. */
    public static UpdateScope of(ResolvedProject project, CardId id) {
        Optional<ResolvedModel> holder = project.model(id.file());
        if (holder.flatMap(model -> model.model().card(id.key())).orElse(null) instanceof Source source) {
            Stream<ResolvedModel> readers = project.models().stream()
                    .filter(model -> model.upstream().stream()
                            .anyMatch(read -> read.file().equals(id.file())));
            return new UpdateScope(files(id, readers), UpdateOptions.DEFAULT.withSource(source.name()));
        }
        return new UpdateScope(
                files(id, holder.stream().flatMap(model -> model.upstream().stream())),
                UpdateOptions.DEFAULT.withTable(id.key()));
    }

    private static List<String> files(CardId id, Stream<ResolvedModel> others) {
        return Stream.concat(
                        Stream.of(id.file()),
                        others.filter(ResolvedModel::isLoaded).map(ResolvedModel::file))
                .map(Path::toString)
                .toList();
    }
}
