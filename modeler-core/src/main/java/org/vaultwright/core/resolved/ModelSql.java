package org.vaultwright.core.resolved;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.value.Name;

/**
 * One query or expression that a model's author wrote.
 *
 * @param what how a message names it
 * @param connection where it runs; empty for a file's expression, which the embedded engine runs
 * @param rowsOf the source over whose rows it is an expression. Where those are extracted, the embedded engine runs it.
 */
public record ModelSql(
        String text, Place place, String what, Optional<Name> connection, Optional<ResolvedSource> rowsOf) {
    private ModelSql(String text, Place place, String what, Optional<Name> connection) {
        this(text, place, what, connection, Optional.empty());
    }
    /** All of a model's but for {@code afterCreate}, which holds statements. */
    public static List<ModelSql> in(ResolvedModel model) {
        Stream<ModelSql> tests = model.tests().stream()
                .map(test -> new ModelSql(
                        test.sql().text(),
                        Place.of(model.file()).at("tests").at(test.name()),
                        "The test " + test.name(),
                        Optional.of(model.home().connection())));
        return Stream.concat(model.cards().stream().flatMap(card -> in(card).stream()), tests)
                .toList();
    }

    public static List<ModelSql> in(ResolvedCard card) {
        Optional<Name> connection = connectionOf(card);
        List<ModelSql> pieces = new ArrayList<>();
        Optional<ResolvedSource> rows = card instanceof ResolvedSource source ? Optional.of(source) : Optional.empty();
        BiConsumer<String, String> setting = (key, text) -> pieces.add(new ModelSql(
                text,
                card.place().at(key),
                "The '%s' of %s".formatted(key, card.name()),
                connection,
                rows.filter(source -> !key.equals("query"))));
        if (card instanceof ResolvedSource source) {
            setting.accept("query", source.card().query());
            setting.accept("where", source.card().where());
            setting.accept("deleted", source.card().deleted());
            source.card()
                    .rules()
                    .forEach(rule -> pieces.add(new ModelSql(
                            rule.sql(),
                            card.place().at("rules").at(rule.name()),
                            "The rule " + rule.name() + " of " + card.name(),
                            connection)));
            source.card()
                    .derived()
                    .forEach(column -> pieces.add(new ModelSql(
                            column.sql(),
                            card.place().at("derived").at(column.name()),
                            "The derived column " + card.name() + "." + column.name(),
                            connection,
                            rows)));
        } else if (card instanceof ResolvedSourceQuery query) {
            setting.accept("sql", query.sql().text());
        } else if (card instanceof ResolvedSqlTable table) {
            setting.accept("sql", table.sql().text());
        }
        if (card instanceof CalculatedTable table) {
            setting.accept("where", table.where());
            table.calculations()
                    .forEach(each -> pieces.add(new ModelSql(
                            each.sql(),
                            card.place().at("calculations").at(each.column().name()),
                            "The calculation " + card.name() + "."
                                    + each.column().name(),
                            connection)));
        }
        if (card instanceof FactTable fact) {
            fact.totals()
                    .forEach(total -> pieces.add(new ModelSql(
                            total.sql(),
                            total.place().at("sql"),
                            "The total of " + card.name() + "." + total.column().name(),
                            total.source().connection(),
                            Optional.of(total.source()))));
        }
        return pieces;
    }

    private static Optional<Name> connectionOf(ResolvedCard card) {
        if (card instanceof ResolvedSource source) {
            return source.connection();
        }
        return Optional.of((card instanceof ResolvedSourceQuery query ? query.parent() : card)
                .home()
                .connection());
    }
}
