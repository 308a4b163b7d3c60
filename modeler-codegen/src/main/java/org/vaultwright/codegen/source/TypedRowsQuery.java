package org.vaultwright.codegen.source;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.source.RowOrigin.Vetted;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.Calculation;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SqlText;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.model.value.ValueText;
import org.vaultwright.core.plan.SpellingRules;
import org.vaultwright.core.plan.StoredType;
import org.vaultwright.core.resolved.DeliveryRule;
import org.vaultwright.core.resolved.ResolvedSource;

/** Types, derives, vets and filters a source's rows, on the engine that can read them. */
final class TypedRowsQuery {
    private static final int LONGEST_VALUE_SHOWN = 80;

    private final ResolvedSource source;
    private final Source card;
    private final RowOrigin origin;
    private final Dialect dialect;
    private final ChainedQuery stages;
    private final List<Vetted> vetted;

    /** @param storedTypes as in {@link SourceShape} */
    TypedRowsQuery(
            ResolvedSource source,
            RowOrigin origin,
            Map<Name, StoredType> storedTypes,
            SpellingRules rules,
            Dialect dialect,
            boolean isArchived) {
        this.source = source;
        this.card = source.card();
        this.origin = origin;
        this.dialect = dialect;
        this.stages = new ChainedQuery(dialect);
        this.vetted = new ArrayList<>(origin.read(stages, isArchived));
        for (int index = 0; index < card.derived().size(); index++) {
            Calculation derived = card.derived().get(index);
            derive("derived_" + (index + 1), derived, storedTypes.get(derived.name()), rules);
        }
        stages.set("vetted", standardColumns());
        filter();
        dedupe();
    }

    /** A needed column in the last step. */
    String value(TypedColumn column) {
        return origin.typed(column);
    }

    /** Leaves out the rows with an earlier load date. One without any stays to be reported. */
    void keepFrom(Moment first) {
        stages.keep("unread", "%s >= %s or %1$s is null".formatted(DeliveryQuery.LOAD_TS, dialect.timestamp(first)));
    }

    /** Leaves out all deliveries but the newest, and the rows that are marked as deleted. */
    void keepPresent() {
        if (source.isDated()) {
            stages.set("dated", Map.of("vw_newest", "max(" + DeliveryQuery.LOAD_TS + ") over ()"));
            stages.keep("current", DeliveryQuery.LOAD_TS + " = vw_newest");
        }
        if (source.marksDeletions()) {
            stages.keep("present", "not " + DeliveryQuery.DELETED);
        }
    }

    void addChecksum() {
        stages.set("summed", Map.of(DeliveryQuery.CHECKSUM, checksum()));
    }

    /** Of all that decides what a row does to the tables. */
    String checksum() {
        List<String> values = new ArrayList<>();
        source.needs().forEach(need -> values.add(value(need.column())));
        if (source.marksDeletions()) {
            values.add(DeliveryQuery.DELETED);
        }
        if (!vetted.isEmpty()) {
            values.add(DeliveryQuery.FAULT);
        }
        return dialect.checksum(values);
    }

    /**
     * Adds a column for each rule, which is true where a row breaks it. A deletion needs no values, and a row that can't be
     * read is reported for that. Where bad rows are rejected, one that breaks a rule of the severity error gets a fault.
     */
    void judge() {
        List<DeliveryRule> rules = DeliveryRule.onRowsOf(card);
        Map<String, String> verdicts = new LinkedHashMap<>();
        List<String> rejections = new ArrayList<>();
        String isJudged =
                DeliveryQuery.FAULT + " is null" + (source.marksDeletions() ? " and not " + DeliveryQuery.DELETED : "");
        for (int index = 0; index < rules.size(); index++) {
            DeliveryRule rule = rules.get(index);
            verdicts.put(
                    DeliveryQuery.breaks(index),
                    "case when " + isJudged + " then not coalesce(" + condition(rule) + ", true) else false end");
            if (isRejectedBy(rule)) {
                rejections.add("when " + DeliveryQuery.breaks(index) + " then "
                        + dialect.text("it breaks the rule " + rule.name()));
            }
        }
        stages.set("judged", verdicts);
        if (!rejections.isEmpty()) {
            stages.set(
                    "sentenced",
                    Map.of(
                            DeliveryQuery.FAULT,
                            "case " + String.join("\n  ", rejections) + " else " + DeliveryQuery.FAULT + " end"));
        }
    }

    private boolean isRejectedBy(DeliveryRule rule) {
        return rule.isError() && card.badRows() == Source.BadRows.REJECT;
    }

    private String condition(DeliveryRule rule) {
        if (rule.kind() == DeliveryRule.Kind.SQL) {
            return Sql.bracketed(
                    Named.find(card.rules(), rule.subject()).orElseThrow().sql());
        }
        DataType type = needed(rule.subject()).type();
        String value = value(rule.subject());
        if (rule.kind() == DeliveryRule.Kind.REQUIRED) {
            return (type.equals(DataType.TEXT) ? "nullif(trim(" + value + "), '')" : value) + " is not null";
        }
        return Named.find(card.columns(), rule.subject()).orElseThrow().values().stream()
                .map(allowed ->
                        dialect.cast(dialect.text(ValueText.plain(allowed, type).orElse(allowed)), type))
                .collect(joining(", ", value + " in (", ")"));
    }

    /** False if every value is sure to fit. */
    boolean findsFaults() {
        return !faults().isEmpty() || DeliveryRule.onRowsOf(card).stream().anyMatch(this::isRejectedBy);
    }

    String select(List<String> items) {
        return stages.select(items);
    }

    private void derive(String step, Calculation derived, @Nullable StoredType computed, SpellingRules rules) {
        String column = origin.column(derived.name());
        TypeConversion.Typing typing = new TypeConversion(dialect)
                .typing(
                        column,
                        computed,
                        TypedColumn.of(derived.name(), derived.type()),
                        rules,
                        "round or convert it in its sql, or change its type");
        stages.set(step, Map.of(column, Sql.bracketed(derived.sql())));
        String text = RowOrigin.asDelivered(vetted.size());
        typing.evidence().ifPresent(evidence -> {
            stages.set(step + "_text", Map.of(text, evidence));
            vetted.add(Vetted.of(derived.name(), text, typing.complaint()));
        });
        stages.set(step + "_typed", Map.of(column, dialect.cast(typing.value().apply(text), derived.type())));
    }

    private Map<String, String> standardColumns() {
        Map<String, String> columns = new LinkedHashMap<>();
        TypedColumn loadDate = source.loadDate();
        if (loadDate != null) {
            columns.put(DeliveryQuery.LOAD_TS, dialect.cast(origin.column(loadDate.name()), DataType.TIMESTAMP));
        }
        TypedColumn recordSource = source.recordSource();
        if (recordSource != null) {
            columns.put(
                    DeliveryQuery.RECORD_SOURCE,
                    "coalesce(nullif(" + new TypeConversion(dialect).text(value(recordSource), recordSource.type())
                            + ", ''), " + dialect.text(source.fixedRecordSource()) + ")");
        }
        if (source.marksDeletions()) {
            columns.put(DeliveryQuery.DELETED, "coalesce(" + Sql.bracketed(card.deletion()) + ", false)");
        }
        columns.put(DeliveryQuery.FAULT, fault());
        return columns;
    }

    private String fault() {
        return !faults().isEmpty()
                ? Sql.of("""
                        case
                          {cases}
                        end
                        """).with("cases", String.join("\n", faults())).toString()
                : dialect.nullOf(DataType.TEXT);
    }

    private List<String> faults() {
        List<String> cases = new ArrayList<>();
        for (Vetted each : vetted) {
            cases.add("when " + isUnreadable(each) + "\n  then " + dialect.text(each.column() + " is '") + " || "
                    + dialect.storable("left(" + each.asDelivered() + ", " + LONGEST_VALUE_SHOWN + ")") + "\n    || "
                    + dialect.text("', " + each.complaint()));
        }
        cases.addAll(whenEmpty(source.loadDate(), "load date"));
        cases.addAll(whenEmpty(source.orderBy(), "order value"));
        return cases;
    }

    private List<String> whenEmpty(@Nullable TypedColumn column, String role) {
        return column == null
                ? List.of()
                : List.of("when " + origin.column(column.name()) + " is null then "
                        + dialect.text("the " + role + " " + column.name() + " is empty: give every row one"));
    }

    /** The condition can't judge a value that could not be read, so such a row stays to be reported. */
    private void filter() {
        if (!card.where().isBlank()) {
            List<String> keep = new ArrayList<>(List.of(Sql.bracketed(card.where())));
            keep.addAll(unreadableBehind(card.where()));
            stages.keep("filtered", String.join("\n  or ", keep));
        }
    }

    /** A row whose rank can't be told neither wins nor loses. */
    private void dedupe() {
        Name highest = card.dedupe().keepHighest();
        if (highest == null) {
            return;
        }
        List<String> group =
                new ArrayList<>(card.dedupe().by().stream().map(this::value).toList());
        List<String> unknown =
                new ArrayList<>(unreadableBehind(Stream.concat(card.dedupe().by().stream(), Stream.of(highest))
                        .map(name -> dialect.quoted(name.folded()))
                        .collect(joining(", "))));
        if (source.isDated()) {
            group.add(DeliveryQuery.LOAD_TS);
            unknown.add(DeliveryQuery.LOAD_TS + " is null");
        }
        group.add("vw_unranked");
        boolean isText = needed(highest).type().equals(DataType.TEXT);
        stages.set("rankable", Map.of("vw_unranked", Sql.or(unknown)));
        stages.set(
                "ranked",
                Map.of(
                        "vw_rank",
                        "rank() over (partition by " + String.join(", ", group) + "\n  order by "
                                + (isText ? dialect.byCodePoint(value(highest)) : value(highest))
                                + " desc nulls last)"));
        stages.keep("deduped", "vw_rank = 1 or vw_unranked");
    }

    private List<String> unreadableBehind(String sql) {
        return vetted.stream()
                .filter(each -> SqlText.dependsOn(card, sql, each.column()))
                .map(each -> "(" + isUnreadable(each) + ")")
                .toList();
    }

    private String isUnreadable(Vetted each) {
        return origin.column(each.column()) + " is null and " + each.isPresent();
    }

    private String value(Name column) {
        return value(needed(column));
    }

    private TypedColumn needed(Name column) {
        return Named.find(source.needs(), column).orElseThrow().column();
    }
}
