package org.vaultwright.core.check;

import java.util.function.Consumer;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Freshness;
import org.vaultwright.core.model.SourceColumn;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.ValueText;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;

/** Each of a source's rules can be broken, and can be kept. */
final class SourceRuleCheck implements Check<ResolvedVault> {
    @Override
    public void examine(ResolvedVault vault, Consumer<Finding> found) {
        for (ResolvedSource source : vault.sources()) {
            source.card().rules().stream()
                    .filter(rule -> rule.sql().isBlank())
                    .forEach(rule -> found.accept(Finding.error(
                            "DV060",
                            source.place().at("rules").at(rule.name()),
                            "The rule %s of %s has no condition. Set 'sql'.",
                            rule.name(),
                            source.name())));
            source.card().columns().forEach(column -> values(source, column, found));
            freshness(source, found);
        }
    }

    private static void values(ResolvedSource source, SourceColumn column, Consumer<Finding> found) {
        DataType type =
                Named.find(source.needs(), column.name()).orElseThrow().column().type();
        column.values().stream()
                .filter(value -> ValueText.plain(value, type).isEmpty())
                .forEach(value -> found.accept(Finding.error(
                        "DV061",
                        source.place().at("columns").at(column.name()).at("values"),
                        "%s.%s is %s, so it can never be '%s'. Correct that value, or the type.",
                        source.name(),
                        column.name(),
                        type,
                        value)));
    }

    private static void freshness(ResolvedSource source, Consumer<Finding> found) {
        Freshness freshness = source.card().freshness();
        Place place = source.place().at("freshness");
        if (freshness.equals(Freshness.BLANK)) {
            return;
        }
        if (freshness.limit().isEmpty()) {
            found.accept(Finding.error(
                    "DV062", place, "The freshness of %s must be an age, such as 90m, 26h or 7d.", source.name()));
        } else if (!source.isDated() && !source.card().optional()) {
            found.accept(Finding.warning(
                    "DV063",
                    place,
                    "The load date of %s is the run time, so it is never too old. Give it a 'loadDate', or remove 'freshness'.",
                    source.name()));
        }
    }
}
