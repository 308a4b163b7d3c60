package org.vaultwright.core.plan;

import java.util.Set;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SqlText;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;

/** Which of a source's columns follow which rule, where a stored value can be spelled as text in several ways. */
public record SpellingRules(Source source, Set<Name> keys, Set<Name> oldSpellings) {
    public static SpellingRules of(ResolvedProject project, ResolvedSource source, LoadedSourceTraits memory) {
        Set<Name> keys = project.model(source.home().file())
                .map(vault -> ((ResolvedVault) vault).keyColumnsOf(source))
                .orElse(Set.of());
        return new SpellingRules(source.card(), keys, memory.oldSpellings());
    }

    /** Whether a number in this column becomes a key, or part of one, and so loses its trailing zeros. */
    public boolean makesKey(Name column) {
        return feeds(keys, column) && !keepsOldSpelling(column);
    }

    public boolean keepsOldSpelling(Name column) {
        return feeds(oldSpellings, column);
    }

    private boolean feeds(Set<Name> columns, Name column) {
        return columns.contains(column)
                || source.derived().stream()
                        .anyMatch(derived ->
                                columns.contains(derived.name()) && SqlText.dependsOn(source, derived.sql(), column));
    }
}
