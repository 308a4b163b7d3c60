package org.vaultwright.codegen.vault.delivery;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.vaultwright.codegen.plan.CanonicalSettings;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.Feed;
import org.vaultwright.core.resolved.PersonalColumns;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.source.SourceExpressions;
import org.vaultwright.core.source.UsedColumns;

/**
 * What is left of an erased person's row in JSON, as the archive and {@code vw_rejects} keep it: the columns that the model
 * reads, less those behind a personal value, and the row's hash keys, since its business keys may be gone.
 */
record ErasedRow(ResolvedVault vault, ResolvedSource source) {
    /** The field that tells such a row. */
    static final Name MARK = Name.of("vaultwright_erased");

    /** The field with the hash key of a feed. */
    static Name hashField(Feed feed) {
        List<Object> parts = new ArrayList<>(Named.names(HashedRows.keyParts(feed)));
        parts.add(feed instanceof Feed.OfHub hub ? hub.caseSensitive() : "link");
        return Name.of("vaultwright_hash_"
                + LoadMetadata.fingerprint(CanonicalSettings.of(parts)).substring(0, 8));
    }

    /** Those that a mark's values come from. */
    Set<Name> behind(PersonalColumns mark) {
        Set<Name> behind = SourceExpressions.deliveredBehind(source.card(), mark.filledFrom(source));
        behind.removeAll(new UsedColumns(vault, source).placing());
        return behind;
    }

    Set<Name> readColumns() {
        return new UsedColumns(vault, source).all();
    }
}
