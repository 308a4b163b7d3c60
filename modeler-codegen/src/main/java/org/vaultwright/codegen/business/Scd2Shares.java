package org.vaultwright.codegen.business;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.vaultwright.codegen.derived.KeyFilter;
import org.vaultwright.codegen.derived.TableLocator;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.Inspection;
import org.vaultwright.core.plan.LoadedDelivery;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.TableLists;

/**
 * Spreads the timelines of a whole SCD2 table over several sessions, on an engine that would compute them on one core. Each
 * stages the versions of a share of the keys, and the table still takes them all in one transaction.
 */
record Scd2Shares(ModelPlanning planning, TableLocator inputs, Scd2Table table) {
    private static final int SHARES = 4;

    /** A query for all of the table's rows, and the steps that it waits for. */
    record Staged(String query, List<Step.Id> steps) {}

    /** Keys that an identity map merges would fall into different shares. */
    boolean areWorthwhile() {
        return planning.dialect().runsWindowsOnOneCore()
                && !planning.run().isScripted()
                && table.timeline().identityMap() == null
                && !isKnownToBeSmall();
    }

    Staged stage(Step.Id after) {
        Dialect dialect = planning.dialect();
        List<String> queries = new ArrayList<>();
        List<Step.Id> steps = new ArrayList<>();
        for (int share = 0; share < SHARES; share++) {
            String staging = planning.staging("share" + (share + 1), table.name());
            String versions = new Scd2Query(dialect, inputs, table, keysOf(share)).sql();
            queries.add("select * from " + staging);
            steps.add(planning.add(
                    Phase.LOAD,
                    "Find the versions of %s, share %s of %s".formatted(table.name(), share + 1, SHARES),
                    table,
                    new StepAction.Execute(dialect.stage(
                            staging, versions, List.of(table.hashKey().name()))),
                    List.of(after)));
        }
        return new Staged(Sql.unionAll(queries), steps);
    }

    /** It names the other shares, since an optimizer takes an equality to hold for next to no rows. */
    private KeyFilter keysOf(int share) {
        String others = Sql.list(
                IntStream.range(0, SHARES).filter(other -> other != share).mapToObj(String::valueOf));
        return column -> List.of("mod(ascii(right(%s, 1)), %s) not in (%s)"
                .formatted(planning.dialect().cast(column, DataType.TEXT), SHARES, others));
    }

    /** Where nothing has been counted, as in another tool's vault, it may be of any size. */
    private boolean isKnownToBeSmall() {
        long rows = TableLists.ofType(SatelliteTable.class, table.reads()).stream()
                .flatMap(this::sourcesOf)
                .mapToLong(this::rowsDelivered)
                .sum();
        return rows > 0 && rows <= planning.request().options().smallDelivery();
    }

    private Stream<ResolvedSource> sourcesOf(SatelliteTable input) {
        return planning.request().project().model(input.home().file()).stream()
                .flatMap(vault -> vault.all(ResolvedSource.class).stream())
                .filter(source -> input.sources().contains(source.name()));
    }

    /** To earlier runs, and in the files that this one will read. */
    private long rowsDelivered(ResolvedSource source) {
        Inspection inspection = planning.request().inspection();
        long earlier = inspection.of(source.home()).deliveriesOf(source.name()).stream()
                .mapToLong(LoadedDelivery::rows)
                .sum();
        return earlier
                + inspection.of(source).stream()
                        .flatMap(shape -> shape.scanned().stream())
                        .mapToLong(FileScan.DataFile::rows)
                        .sum();
    }
}
