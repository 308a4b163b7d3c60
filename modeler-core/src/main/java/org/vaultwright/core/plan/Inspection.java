package org.vaultwright.core.plan;

import java.util.Map;
import java.util.Optional;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ModelLocation;
import org.vaultwright.core.resolved.ResolvedSource;

/** What a read-only look at the databases and the sources found. What it doesn't list is taken to be empty. */
public record Inspection(Map<ModelLocation, SchemaState> schemas, Map<CardId, SourceShape> sources) {
    public static final Inspection NOTHING = new Inspection(Map.of(), Map.of());

    public SchemaState of(ModelLocation home) {
        return schemas.getOrDefault(home, SchemaState.EMPTY);
    }

    public Optional<SourceShape> of(ResolvedSource source) {
        return Optional.ofNullable(sources.get(source.id()));
    }
}
