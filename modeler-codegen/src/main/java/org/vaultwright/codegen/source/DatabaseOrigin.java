package org.vaultwright.codegen.source;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.plan.SpellingRules;
import org.vaultwright.core.plan.StoredType;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.source.TableName;

/** Rows from a table or a query, in the SQL of its connection, or of the embedded engine once they are extracted. */
final class DatabaseOrigin implements RowOrigin {
    private static final String ALIAS = "delivered";
    private static final String ZONED =
            "\\d{4}-\\d\\d-\\d\\d[ T]([01]\\d|2[0-3]):\\d\\d:\\d\\d(\\.\\d{1,6}0*)?(Z|[+-]\\d\\d(:\\d\\d)?)";

    private final ResolvedSource source;
    private final @Nullable SourceShape shape;
    private final Dialect dialect;
    private final SpellingRules rules;

    /** The table that the rows were extracted into, if they were. */
    private final Optional<String> extracted;

    DatabaseOrigin(
            ResolvedSource source,
            @Nullable SourceShape shape,
            SpellingRules rules,
            Dialect dialect,
            Optional<String> extracted) {
        this.extracted = extracted;
        this.source = source;
        this.shape = shape;
        this.dialect = dialect;
        this.rules = rules;
    }

    @Override
    public List<Vetted> read(ChainedQuery stages, boolean isArchived) {
        Map<String, String> columns = new LinkedHashMap<>();
        if (shape != null) {
            RowOrigin.used(source, shape.columns())
                    .forEach(name -> columns.put(column(name), dialect.quoted(spelling(name))));
        }
        Map<String, String> typed = new LinkedHashMap<>();
        List<Vetted> vetted = new ArrayList<>();
        for (TypedColumn column : toType()) {
            TypeConversion.Typing ofSource = typing(asStored(column), column);
            String text = RowOrigin.asDelivered(vetted.size());
            ofSource.evidence().ifPresent(evidence -> {
                columns.put(text, evidence);
                vetted.add(Vetted.of(column.name(), text, ofSource.complaint()));
            });
            String name = column(column.name());
            String value = typing(name, column).value().apply(text);
            // An undeclared column that ends up as text keeps the engine's own type for now, for the expressions' sake.
            boolean staysAsStored = column.type().equals(DataType.TEXT)
                    && Named.find(source.card().typedColumns(), column.name()).isEmpty();
            String kept = ofSource.evidence().isEmpty() ? name : "case when " + text + " is null then " + name + " end";
            if (!(staysAsStored ? kept : value).equals(name)) {
                typed.put(name, staysAsStored ? kept : value);
            }
        }
        if (source.card().badRows() == Source.BadRows.REJECT) {
            columns.put(DeliveryQuery.ROW_DATA, dialect.rowAsJson(ALIAS));
        }
        if (isArchived) {
            columns.put(DeliveryQuery.ARCHIVED, shape == null ? dialect.rowAsJson(ALIAS) : archived(shape));
        }
        List<String> items = new ArrayList<>(shape == null ? List.of(ALIAS + ".*") : List.of());
        columns.forEach((name, value) -> items.add(ChainedQuery.as(value, name)));
        stages.start(
                "delivered",
                ChainedQuery.select(items, extracted.orElseGet(this::relation) + " as " + ALIAS),
                columns.keySet());
        stages.set("typed", typed);
        return vetted;
    }

    @Override
    public String column(Name name) {
        boolean seen = shape != null && Named.find(shape.columns(), name).isPresent();
        return seen || !name.isIdentifier() ? dialect.quoted(RowOrigin.apart(spelling(name))) : dialect.name(name);
    }

    /** Until here an undeclared column has kept the engine's own type, for the expressions' sake. */
    @Override
    public String typed(TypedColumn column) {
        return dialect.cast(column(column.name()), column.type());
    }

    /** An extracted date or number may arrive as text, and an expression must find it in its type too. */
    private List<TypedColumn> toType() {
        List<TypedColumn> columns = new ArrayList<>(
                source.delivered().stream().map(ResolvedSource.Need::column).toList());
        if (shape != null && extracted.isPresent()) {
            shape.columns().stream()
                    .filter(column -> source.reads(column.name())
                            && Named.find(source.needs(), column.name()).isEmpty())
                    .forEach(columns::add);
        }
        return columns;
    }

    /** Each value as a text from which it can be read back exactly, which an engine's own JSON doesn't promise. */
    private String archived(SourceShape seen) {
        List<TypedColumn> kept = seen.columns().stream()
                .filter(column -> RowOrigin.isKeptInArchive(source, column.name()))
                .toList();
        return dialect.jsonObject(
                kept.stream().map(column -> column.name().text()).toList(),
                kept.stream()
                        .map(column -> new TypeConversion(dialect)
                                .inFull(dialect.quoted(column.name().text()), stored(column)))
                        .toList());
    }

    /** With no look at the database, a column is taken to be of its declared type. */
    private @Nullable StoredType stored(TypedColumn column) {
        return shape == null
                ? new StoredType(column.type(), StoredType.Fit.EXACT)
                : shape.storedTypes().get(column.name());
    }

    /** JSON, and an engine without a type for them, spell a time with its zone. It becomes UTC, as in a file. */
    private String asStored(TypedColumn column) {
        String value = dialect.quoted(spelling(column.name()));
        StoredType stored = stored(column);
        if (extracted.isEmpty()
                || !column.type().equals(DataType.TIMESTAMP)
                || stored == null
                || !stored.type().equals(DataType.TEXT)) {
            return value;
        }
        return "case when %s then coalesce(cast(cast(try_cast(%s as timestamptz) as timestamp) as text), %<s) else %<s end"
                .formatted(dialect.matches(value, ZONED), value);
    }

    private TypeConversion.Typing typing(String value, TypedColumn column) {
        return new TypeConversion(dialect)
                .typing(
                        value,
                        stored(column),
                        column,
                        rules,
                        "declare a type that holds it, or cut it on purpose in a query");
    }

    private String spelling(Name name) {
        return Stream.ofNullable(shape)
                .flatMap(seen -> Named.find(seen.columns(), name).stream())
                .map(TypedColumn::name)
                .findFirst()
                .orElse(name)
                .text();
    }

    private String relation() {
        return source.location() instanceof ResolvedSource.InTable table
                ? TableName.sql(table.table(), dialect::name, dialect::quoted)
                : Sql.bracketed(source.card().query());
    }
}
