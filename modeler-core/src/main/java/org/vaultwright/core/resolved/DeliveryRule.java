package org.vaultwright.core.resolved;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SourceColumn;
import org.vaultwright.core.model.SourceRule;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Name;

/**
 * One thing that a source's deliveries are held to: a rule in SQL, a column's {@code required} or {@code values}, or its freshness.
 *
 * @param subject the column or the rule that the model names
 */
public record DeliveryRule(Name source, Kind kind, Name subject, SourceRule.Severity severity) {
    public enum Kind {
        REQUIRED,
        VALUES,
        SQL,
        FRESHNESS
    }

    /** Those on each row, in the order of the file. */
    public static List<DeliveryRule> onRowsOf(Source source) {
        List<DeliveryRule> rules = new ArrayList<>();
        for (SourceColumn column : source.columns()) {
            if (column.required()) {
                rules.add(new DeliveryRule(source.name(), Kind.REQUIRED, column.name(), SourceRule.Severity.WARN));
            }
            if (!column.values().isEmpty()) {
                rules.add(new DeliveryRule(source.name(), Kind.VALUES, column.name(), SourceRule.Severity.WARN));
            }
        }
        source.rules()
                .forEach(rule -> rules.add(new DeliveryRule(source.name(), Kind.SQL, rule.name(), rule.severity())));
        return rules;
    }

    public static Optional<DeliveryRule> freshnessOf(Source source) {
        return source.freshness()
                .limit()
                .map(limit -> new DeliveryRule(
                        source.name(),
                        Kind.FRESHNESS,
                        Name.of("freshness"),
                        source.freshness().severity()));
    }

    public static List<DeliveryRule> allOf(Source source) {
        return Stream.concat(onRowsOf(source).stream(), freshnessOf(source).stream())
                .toList();
    }

    public String name() {
        return kind == Kind.REQUIRED || kind == Kind.VALUES ? subject + " " + EnumSpelling.of(kind) : subject.text();
    }

    public boolean isError() {
        return severity == SourceRule.Severity.ERROR;
    }

    /** The title of the step that counts the rows which break it. */
    public String stepTitle() {
        return "Hold %s to its rule %s".formatted(source, name());
    }
}
