package org.vaultwright.codegen.business;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.vaultwright.codegen.derived.ChangedKeyFinder;
import org.vaultwright.codegen.derived.DefinitionFingerprint;
import org.vaultwright.codegen.derived.DerivedTable;
import org.vaultwright.codegen.derived.InputTables;
import org.vaultwright.codegen.derived.KeyFilter;
import org.vaultwright.codegen.derived.StagingStep;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.CanonicalSettings;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.Pit;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.resolved.PitTable;

/** Adds to a PIT table the snapshots that are due after its last, and takes those of keys with late or corrected rows again. */
final class PitLoad {
    private static final Name FIRST_TAKEN = Name.of("first_snapshot");
    private static final Name LAST_TAKEN = Name.of("last_snapshot");
    private final ModelPlanning planning;
    private final Dialect dialect;
    private final InputTables inputs;
    private final CompleteLoadGuard vault;
    private final PitTable table;
    private final Pit card;

    PitLoad(ModelPlanning planning, InputTables inputs, CompleteLoadGuard vault, PitTable table) {
        this.planning = planning;
        this.dialect = planning.dialect();
        this.inputs = inputs;
        this.vault = vault;
        this.table = table;
        this.card = table.card();
    }

    Step.Id plan() {
        DefinitionFingerprint definition = new DefinitionFingerprint()
                .columns(table.columns())
                .and(card.cadence(), card.anchor(), card.horizonDays(), card.start(), card.end());
        PitQuery query = new PitQuery(dialect, inputs, table, planning.run());
        PitRetention retention = query.retention();
        if (retention.thins()) {
            definition.and(CanonicalSettings.of(card.keep()));
        }
        List<Name> lookUp = List.of(card.snapshotDate(), table.hashKey().name());
        DerivedTable kept = DerivedTable.define(planning, table, lookUp, definition);
        StagingStep staging = new StagingStep(planning, table);
        if (kept.isReshaped()) {
            vault.require(table, table.name() + " needs other columns, and can't be built anew from half a load");
            List<Statement> alongside = new ArrayList<>(noteDates(kept, List.of()));
            List<Step.Id> marked = List.of();
            if (hasRuns()) {
                alongside.addAll(watch(kept, query, "false").stageMarks(staging));
                marked = List.of(
                        staging.add(Phase.LOAD, "Note how far the inputs of " + table.name() + " reach", List.of()));
            }
            return kept.replace(
                    "Rebuild " + table.name(), query.sql(dialect.nullOf(DataType.DATE), "true"), alongside, marked);
        }
        // Old snapshots go only when new ones can take their place.
        String outdated = planning.request().options().rebuild()
                ? "true"
                : kept.notedDefinition() + "\n  is distinct from " + kept.definition();
        String day = dialect.name(card.snapshotDate());
        String unwanted = retention.thins() ? "(" + outdated + "\n  or not " + retention.keeps(day) + ")" : outdated;
        String taken = staging.table("taken", takenDates(kept, outdated));
        String lastTaken = "(select max(vw_day) from " + taken + ")";
        List<Statement> statements = new ArrayList<>(List.of(
                new Statement.Delete(new Statement.Selection(
                        kept.name(), "", List.of(day), Sql.and(List.of(unwanted, vault.isWhole())))),
                kept.insert(query.sql(lastTaken, vault.isWhole()))));
        List<Statement.Note> notes = new ArrayList<>(noteDates(kept, List.of("select vw_day from " + taken)));
        Optional<String> work = Optional.empty();
        if (hasRuns()) {
            String key = dialect.name(table.hashKey().name());
            ChangedKeyFinder.Found late = watch(kept, query, query.firstDay() + " <= " + lastTaken)
                    .stage(staging, List.of("select " + key + " as vw_key from " + kept.name()));
            LocalDate start = card.start();
            String firstTaken = start == null ? "(select min(vw_day) from " + taken + ")" : dialect.date(start);
            String isDue =
                    Sql.and(List.of(vault.isWhole(), "exists (" + late.keys() + ")", lastTaken + " is not null"));
            String isLate =
                    "%s in (%s) and %s <= %s and %s".formatted(key, late.keys(), day, lastTaken, vault.isWhole());
            statements.add(new Statement.Delete(
                    "-- Keys with late or corrected rows\n",
                    new Statement.Selection(kept.name(), "", List.of(key, day), isLate),
                    Statement.Effect.REMOVES));
            statements.add(kept.insert(query.between(firstTaken, lastTaken, isDue, KeyFilter.among(late.keys()))));
            // Its inputs all have a run_id, so there are no digests to keep.
            notes.addAll(late.notes());
            // A snapshot may be due to go on a day on which none is taken.
            work = Optional.of(late.work() + "\nunion all\nselect '' from "
                            + Sql.subquery(query.dueAfter(lastTaken), "due"))
                    .filter(due -> !retention.thins());
        }
        notes.forEach(note -> statements.add(note.followedBy("where " + vault.isWhole())));
        Step.Id found = staging.add(Phase.LOAD, "Find the keys of " + table.name() + " with late rows", List.of());
        String noted = Sql.of("""
                case when {whole}
                then {definition} else coalesce({noted}, 'held back') end
                """)
                .with("whole", vault.isWhole())
                .with("definition", kept.definition())
                .with("noted", kept.notedDefinition())
                .toString();
        Supplier<Step.Id> write = () -> kept.write(kept.titleOfRefill(), statements, noted, List.of(found));
        return work.map(due -> kept.onlyIfAny(due, found, write)).orElseGet(write);
    }

    /** Another tool's rows don't say which are new. */
    private boolean hasRuns() {
        return !table.parent().conventions().external();
    }

    private ChangedKeyFinder watch(DerivedTable kept, PitQuery query, String isLate) {
        ChangedKeyFinder changes = new ChangedKeyFinder(planning, inputs, table, kept);
        query.inputs().forEach(input -> changes.watchWhere(input, table.hashKey(), isLate));
        // A release that noted no watermarks leaves a table that is taken to be right, unless its vault has been
        // corrected.
        SchemaState vaultState =
                planning.request().inspection().schemas().get(table.parent().home());
        if (vaultState != null
                && planning.request().options().correction() == null
                && vaultState.fact(SchemaState.RUNS, LoadMetadata.CORRECTED).isEmpty()) {
            changes.assumeRead(vaultState.lastRunId());
        }
        return changes;
    }

    /** The first and the last date that it has ever taken, whether or not they have rows now. */
    private Sql takenDates(DerivedTable kept, String outdated) {
        LoadMetadata facts = new LoadMetadata(planning);
        Stream<String> noted = Stream.of(FIRST_TAKEN, LAST_TAKEN)
                .map(fact -> "select " + dialect.cast(facts.latest(table.name(), fact), DataType.DATE));
        return Sql.of("""
            select vw_day from (
              {dates}) dates
            where not ({outdated})
            """)
                .with(
                        "dates",
                        Sql.unionAll(
                                Stream.concat(heldDates(kept).stream(), noted).toList()))
                .with("outdated", outdated);
    }

    private List<Statement.Note> noteDates(DerivedTable kept, List<String> earlier) {
        String dates = Sql.unionAll(
                Stream.concat(heldDates(kept).stream(), earlier.stream()).toList());
        BiFunction<Name, String, Statement.Note> note = (fact, aggregate) -> new LoadMetadata(planning)
                .note(
                        table.name(),
                        fact,
                        "(select " + dialect.asText(aggregate + "(vw_day)", DataType.DATE) + " from (\n" + dates
                                + ") dates)");
        return List.of(note.apply(FIRST_TAKEN, "min"), note.apply(LAST_TAKEN, "max"));
    }

    private List<String> heldDates(DerivedTable kept) {
        return Stream.of("min", "max")
                .map(aggregate -> "select %s(%s) as vw_day from %s"
                        .formatted(aggregate, dialect.name(card.snapshotDate()), kept.name()))
                .toList();
    }
}
