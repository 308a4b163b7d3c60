package org.vaultwright.core.run.inspect;

import java.math.BigInteger;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.vaultwright.core.plan.Inspection;
import org.vaultwright.core.plan.Planner;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.Rows;

/** Asks the dated tables and queries among a look's sources whether the rows that were loaded are unchanged. Each takes a scan. */
record LoadedRowsProbe(ResolvedProject project, Inspection seen, Planner planner, Databases databases) {
    Inspection added() {
        Map<CardId, SourceShape> shapes = new ConcurrentHashMap<>(seen.sources());
        project.models().stream().flatMap(model -> model.all(ResolvedSource.class).stream()).toList().parallelStream()
                .forEach(source -> seen.of(source)
                        .filter(shape -> shape.extraction().isEmpty())
                        .ifPresent(shape -> shapes.put(source.id(), withPast(source, shape))));
        return new Inspection(seen.schemas(), shapes);
    }

    /** A source that can't answer is read whole, and that step says what is wrong with it. */
    private SourceShape withPast(ResolvedSource source, SourceShape shape) {
        ResolvedVault vault = (ResolvedVault) project.model(source.id().file()).orElseThrow();
        try {
            return planner.pastQuery(project, vault, seen.of(vault.home()), source, shape)
                    .map(query -> databases
                            .of(source.connection().orElseThrow())
                            .query(query)
                            .rows()
                            .get(0))
                    .map(row -> shape.withPast(
                            Optional.of(new SourceShape.Past(new BigInteger(Rows.text(row, 0)), Rows.number(row, 1)))))
                    .orElse(shape);
        } catch (Failure failure) {
            return shape;
        }
    }
}
