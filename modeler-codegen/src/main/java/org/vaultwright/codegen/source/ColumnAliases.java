package org.vaultwright.codegen.source;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.ResolvedSource;

/** Distinct identifiers for a source's needed columns, whose own names may be any text. */
public final class ColumnAliases {
    private static final int LONGEST_STEM = Name.LONGEST - 8;

    private final Dialect dialect;
    private final Map<Name, Name> aliases = new HashMap<>();

    public ColumnAliases(ResolvedSource source, Dialect dialect) {
        this.dialect = dialect;
        Set<Name> taken = new HashSet<>();
        for (Name column : Named.names(source.needs())) {
            Name stem = stem(column);
            Name alias = stem;
            for (int number = 2; !taken.add(alias); number++) {
                alias = stem.plus("_" + number);
            }
            aliases.put(column, alias);
        }
    }

    private static Name stem(Name column) {
        String letters = column.folded().replaceAll("[^a-z0-9_]+", "_");
        String stem = letters.matches("(?!vw_)[a-z].*") ? letters : "c_" + letters;
        return Name.of(stem.substring(0, Math.min(stem.length(), LONGEST_STEM)));
    }

    Name of(Name column) {
        return requireNonNull(aliases.get(column), () -> "the model doesn't need " + column);
    }

    public String sql(Name column) {
        return dialect.name(of(column));
    }
}
