package org.vaultwright.core.run;

import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.Scd2Table;

/** A table, and the rows from which it is loaded, are no wider than its engine allows. */
public final class WidthCheck {
    private static final int SHORTEST_TEXT_BYTES = 2;
    private static final int SHORTEST_DECIMAL_BYTES = 5;

    private WidthCheck() {}

    public static Stream<Finding> of(ResolvedProject project, ResolvedModel model) {
        Optional<Connector> engine = project.connection(model.home().connection())
                .filter(connection -> model.isLoaded())
                .flatMap(connection -> Connectors.named(connection.engine()));
        return engine.flatMap(Connector::rowLimits).stream()
                .flatMap(limits -> model.cards().stream()
                        .flatMap(card -> of(card, limits, engine.orElseThrow().label()).stream()));
    }

    private static Optional<Finding> of(ResolvedCard card, Connector.RowLimits limits, String engine) {
        String advice = card instanceof ResolvedSource
                ? "Read it as several sources, each for some of the tables."
                : "Split it into several tables.";
        int columns = workingColumns(card);
        if (columns > limits.columns()) {
            return Optional.of(Finding.error(
                    "CO006",
                    card.place(),
                    "%s is too wide for %s: its load needs %d columns, and %d is the most. %s",
                    card.name(),
                    engine,
                    columns,
                    limits.columns(),
                    advice));
        }
        int shortest = card.columns().stream()
                .mapToInt(column -> bytes(column.type(), SHORTEST_TEXT_BYTES, SHORTEST_DECIMAL_BYTES))
                .sum();
        if (shortest > limits.bytes()) {
            return Optional.of(Finding.error(
                    "CO006",
                    card.place(),
                    "%s is too wide for %s: a row with all its values takes at least %d bytes, and %d is the most. %s",
                    card.name(),
                    engine,
                    shortest,
                    limits.bytes(),
                    advice));
        }
        int longest = card.columns().stream()
                .mapToInt(column -> bytes(column.type(), limits.pointerBytes(), limits.pointerBytes()))
                .sum();
        return Optional.of(Finding.warning(
                        "CO007",
                        card.place(),
                        "A row of %s may take %d bytes, and %s stores at most %d. The load stops at a row in which most columns hold long values. %s",
                        card.name(),
                        longest,
                        engine,
                        limits.bytes(),
                        advice))
                .filter(finding -> longest > limits.bytes());
    }

    /** A merge holds each input's value side by side. A source on the server keeps each declared value's text beside it. */
    private static int workingColumns(ResolvedCard card) {
        int extra = 0;
        if (card instanceof Scd2Table table) {
            extra = table.timeline().targets().stream()
                    .mapToInt(target -> target.candidates().size() - 1)
                    .sum();
        } else if (card instanceof ResolvedSource source && source.connection().isPresent()) {
            extra = (int) source.card().typedColumns().stream()
                    .filter(column -> !column.type().equals(DataType.TEXT))
                    .count();
        }
        return card.columns().size() + extra;
    }

    private static int bytes(DataType type, int text, int decimal) {
        return switch (type.kind()) {
            case TEXT -> text;
            case DECIMAL -> decimal;
            case INTEGER, DOUBLE, TIMESTAMP -> Long.BYTES;
            case DATE -> Integer.BYTES;
            case BOOLEAN -> 1;
        };
    }
}
