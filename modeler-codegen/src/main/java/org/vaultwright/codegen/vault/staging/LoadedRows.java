package org.vaultwright.codegen.vault.staging;

import java.math.BigInteger;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.source.DeliveryQuery;
import org.vaultwright.codegen.source.ReadExtent;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.vault.define.ExistingVaultTable;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.VaultTable;

/**
 * Spares a run the rows of a dated table or query that its tables have loaded before. A load date alone would hide a
 * row that turns up late. So a load also notes a checksum of the rows up to that date, and they are left out only
 * while the source still gives the same one.
 */
public final class LoadedRows {
    /** The checksum is that of the very rows that were loaded, since the source may have changed meanwhile. */
    private record Mark(BigInteger checksum, Moment through) {}

    private final ResolvedSource source;
    private final Name fact;
    private final Optional<Mark> mark;

    public LoadedRows(SchemaState state, ResolvedSource source, List<VaultTable> readers) {
        this.source = source;
        this.fact = factOf(source);
        List<Optional<Mark>> marks = readers.stream()
                .map(table -> new ExistingVaultTable(state, table).fact(fact).flatMap(noted -> markIn(noted, table)))
                .distinct()
                .toList();
        this.mark = fits(source) && marks.size() == 1 ? marks.get(0) : Optional.empty();
    }

    static Name factOf(ResolvedSource source) {
        return Name.of("rows_of_" + source.name().folded());
    }

    static boolean fits(ResolvedSource source) {
        return source.connection().isPresent() && source.loadDate() != null;
    }

    /** Empty unless all the tables have loaded the same rows, and in the way that the model now says. */
    public Optional<Moment> loadedThrough() {
        return mark.map(Mark::through);
    }

    /**
     * Empty if there is nothing new. The newest loaded rows are read again to report those that were rejected, and
     * where a delivery would count as empty if the newer ones were gone by the time that they are read.
     */
    Optional<ReadExtent> toRead(Optional<SourceShape.Past> past) {
        Optional<Moment> through = confirmed(past).map(Mark::through);
        if (through.isEmpty()
                || source.card().badRows() == Source.BadRows.REJECT
                || source.card().allowEmpty()) {
            return Optional.of(ReadExtent.summed(through));
        }
        Moment next = new Moment(through.get().time().plus(1, ChronoUnit.MICROS));
        return past.filter(found -> found.newer() > 0).map(found -> ReadExtent.summed(Optional.of(next)));
    }

    /** Stages the next mark, and gives what notes it for a table. Rows ahead of the run may have been rejected for that. */
    Function<VaultTable, Optional<Statement>> notes(
            ModelPlanning planning, StagedSource rows, Optional<SourceShape.Past> past) {
        Dialect dialect = planning.dialect();
        Optional<Mark> spared = confirmed(past);
        String next = planning.staging("mark", source.name());
        String query = Sql.of("""
                select {checksum} || ' ' || {through} as vw_mark
                from {rows}
                where vw_load_ts <= {run_time}{unspared}
                """)
                .with(
                        "checksum",
                        dialect.cast(
                                "%s + (%s)"
                                        .formatted(
                                                dialect.sumOfChecksums(DeliveryQuery.CHECKSUM),
                                                spared.map(Mark::checksum).orElse(BigInteger.ZERO)),
                                DataType.TEXT))
                .with("through", dialect.asText("max(vw_load_ts)", DataType.TIMESTAMP))
                .with("rows", rows.table())
                .with("run_time", planning.run().time())
                .with(
                        "unspared",
                        spared.map(old -> " and vw_load_ts > " + dialect.timestamp(old.through()))
                                .orElse(""))
                .toString();
        planning.stage("Sum up the rows of " + source.name(), source, next, query, List.of(), List.of(rows.step()));
        // Later runs leave these rows out, as long as they are unchanged.
        return table -> Optional.of(new LoadMetadata(planning)
                .note(table.name(), fact, dialect.text(fingerprint(table) + " ") + " || vw_mark")
                .followedBy("from " + next + "\nwhere vw_mark is not null"));
    }

    private Optional<Mark> confirmed(Optional<SourceShape.Past> past) {
        return past.flatMap(found -> mark.filter(noted -> noted.checksum().equals(found.checksum())));
    }

    private Optional<Mark> markIn(String noted, VaultTable table) {
        Matcher parts = Pattern.compile(fingerprint(table) + " (-?\\d+) (.+)").matcher(noted);
        return parts.matches()
                ? Moment.parse(parts.group(2)).map(through -> new Mark(new BigInteger(parts.group(1)), through))
                : Optional.empty();
    }

    private String fingerprint(VaultTable table) {
        return ReadingFingerprint.of(source, table);
    }
}
