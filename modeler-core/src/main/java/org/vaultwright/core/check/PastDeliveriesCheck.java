package org.vaultwright.core.check;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.source.UsedColumns;

/** A source's {@code archive} and {@code history} can give its tables their rows. */
final class PastDeliveriesCheck implements Check<ResolvedVault> {
    @Override
    public void examine(ResolvedVault vault, Consumer<Finding> found) {
        for (ResolvedSource source : vault.sources()) {
            Source.Archive archive = source.card().archive();
            Stream.ofNullable(archive)
                    .flatMap(kept -> kept.except().stream())
                    .filter(column -> new UsedColumns(vault, source).all().contains(column))
                    .forEach(column -> found.accept(Finding.error(
                            "DV073",
                            source.place().at("archive"),
                            "The archive of %s leaves out %s, which the model reads. It couldn't be loaded again without it.",
                            source.name(),
                            column)));
            vault.historyOf(source)
                    .flatMap(history -> fault(vault, history))
                    .ifPresent(fault -> found.accept(Finding.error(
                            "DV074",
                            source.place().at("history"),
                            "%s can't be the history of %s: %s.",
                            source.card().history(),
                            source.name(),
                            fault)));
        }
    }

    private static Optional<String> fault(ResolvedVault vault, ResolvedSource history) {
        if (!history.isDated()) {
            return Optional.of("it has no 'loadDate' to say when its rows were delivered");
        }
        if (!vault.readersOf(history).isEmpty()) {
            return Optional.of("it feeds " + vault.readersOf(history).get(0).name() + " itself");
        }
        if (history.card().history() != null || history.card().isArchived()) {
            return Optional.of("it has a 'history' or an 'archive' of its own");
        }
        return vault.sources().stream()
                                .filter(main ->
                                        history.name().equals(main.card().history()))
                                .count()
                        > 1
                ? Optional.of("another source names it too")
                : Optional.empty();
    }
}
