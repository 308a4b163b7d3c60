package org.vaultwright.core.source;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Calculation;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SqlText;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.plan.StoredType;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.ResultColumn;

/** Has the engine compile a source's expressions, and learns the types of its derived columns. */
final class ExpressionCheck {
    private final ResolvedSource source;
    private final Database engine;
    private final String relation;
    private final List<Finding> findings = new ArrayList<>();
    private final Map<Name, StoredType> storedTypes;

    /** What an expression can name, as select items. */
    private final Map<Name, String> scope = new LinkedHashMap<>();

    /** {@code relation} follows {@code from} to give the source's columns, and is null for files. */
    ExpressionCheck(ResolvedSource source, SourceShape shape, Database engine, @Nullable String relation) {
        this.source = source;
        this.engine = engine;
        this.relation = relation == null ? "" : " from " + relation + " as delivered";
        this.storedTypes = new HashMap<>(shape.storedTypes());
        for (TypedColumn column : shape.columns()) {
            String name = engine.quoted(column.name().text());
            DataType type = Named.find(source.delivered(), column.name())
                    .map(need -> need.column().type())
                    .orElse(column.type());
            scope.put(
                    column.name(),
                    relation != null && type.equals(column.type()) ? name : nullOf(type) + " as " + name);
        }
    }

    /** The shape's stored types, and those of the derived columns. */
    Map<Name, StoredType> compile() {
        Source card = source.card();
        for (Calculation derived : card.derived()) {
            storedTypes.remove(derived.name());
            describe(
                            derived.sql(),
                            "",
                            source.place().at("derived").at(derived.name()),
                            "derived column " + derived.name())
                    .flatMap(ResultColumn::storedType)
                    .ifPresent(type -> storedTypes.put(derived.name(), type));
            scope.put(derived.name(), nullOf(derived.type()) + " as " + engine.name(derived.name()));
        }
        condition(
                card.where(), source.place().at("where"), "'where'", " where " + bracketed(card.where()) + " is null");
        condition(card.deleted(), source.place().at("deleted"), "'deleted'", "");
        card.rules()
                .forEach(rule -> condition(
                        rule.sql(),
                        source.place().at("rules").at(rule.name()),
                        "rule " + rule.name(),
                        " where " + bracketed(rule.sql()) + " is null"));
        if (!findings.isEmpty()) {
            throw new UnreadableSource(findings, List.of());
        }
        return Map.copyOf(storedTypes);
    }

    private void condition(String sql, Place place, String setting, String filter) {
        describe(sql, filter, place, setting)
                .filter(result -> !DataType.BOOLEAN.equals(result.type()))
                .ifPresent(result -> findings.add(Finding.error(
                        "SO009",
                        place,
                        "The %s of the source %s must be true or false. Write a comparison, such as op = 'D'.",
                        setting,
                        source.name())));
    }

    /** The second column makes the engine refuse an aggregate, which has no value for a single row. */
    private Optional<ResultColumn> describe(String sql, String filter, Place place, String what) {
        if (sql.isBlank()) {
            return Optional.empty();
        }
        try {
            return Optional.of(
                    engine.describe("select " + bracketed(sql) + " as vw_value, vw_row from (select 1 as vw_row, "
                                    + String.join(", ", scope.values()) + relation + ") as typed" + filter)
                            .get(0));
        } catch (Failure e) {
            findings.add(Finding.error(
                    "SO009",
                    place,
                    "The %s of the source %s doesn't compile: %s",
                    what,
                    source.name(),
                    e.getMessage()
                            .replaceFirst("(?s)\\s*(LINE \\d+|Position):.*", "")
                            .replaceAll("\\s+", " ")));
            return Optional.empty();
        }
    }

    static String bracketed(String userSql) {
        return "(\n" + SqlText.unterminated(userSql) + "\n)";
    }

    static String nullOf(DataType type) {
        String standard = switch (type.kind()) {
            case INTEGER -> "bigint";
            case DECIMAL -> "decimal(" + type.precision() + "," + type.scale() + ")";
            case DOUBLE -> "double precision";
            default -> type.toString();
        };
        return "cast(null as " + standard + ")";
    }
}
