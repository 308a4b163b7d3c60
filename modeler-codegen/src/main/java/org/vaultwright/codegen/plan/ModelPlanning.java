package org.vaultwright.codegen.plan;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.dialect.QueryDialect;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.ModelLocation;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.Table;

/** One model while it is planned: what its load patterns may know, and the steps that they have added. */
public final class ModelPlanning {
    private final PlanRequest request;
    private final ResolvedModel model;
    private final Function<Name, Dialect> dialects;
    private final RunValues run;
    private final TableOwnership ownership;
    private final List<Step> steps = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final Set<Name> scratchNames = new HashSet<>();
    private final Set<String> staging = new LinkedHashSet<>();
    private final Map<CardId, Derived> derived = new HashMap<>();
    private Optional<QueryDialect.RunFunction> upperFunction = Optional.empty();
    private final Map<Name, String> standIns = new HashMap<>();
    private int wave = Step.FIRST_WAVE;
    private Optional<Step.Id> gate = Optional.empty();

    /** How the run leaves a derived table. */
    public record Derived(String fingerprint, boolean isView) {}

    /** {@code dialects} gives the dialect of a connection. */
    public ModelPlanning(PlanRequest request, ResolvedModel model, Function<Name, Dialect> dialects, RunValues run) {
        this.request = request;
        this.model = model;
        this.dialects = dialects;
        this.run = run;
        this.ownership = new TableOwnership(this);
    }

    public TableOwnership ownership() {
        return ownership;
    }

    public PlanRequest request() {
        return request;
    }

    public ResolvedModel model() {
        return model;
    }

    public Name connection() {
        return model.home().connection();
    }

    public Dialect dialect() {
        return dialect(connection());
    }

    public Dialect dialect(Name connection) {
        return dialects.apply(connection);
    }

    public RunValues run() {
        return run;
    }

    /** What the run does to this model in the place of loading it. */
    public Optional<Correction> correction() {
        return Optional.ofNullable(request.options().correction())
                .filter(correction -> correction.vault().equals(model.file())
                        || (correction instanceof Correction.Erase && model instanceof ResolvedVault));
    }

    /** Has the load patterns read a staging table where they would read this one, as if it held only those rows. */
    public void readInstead(Name table, String standIn) {
        standIns.put(table, standIn);
    }

    /** What the load patterns read for a table in this model's schema. */
    public String stored(Name table) {
        return standIns.getOrDefault(table, table(table));
    }

    /** What the model's schema held before the run. */
    public SchemaState state() {
        return request.inspection().of(model.home());
    }

    /** False if the {@link #state} is only assumed, as for a script that will run many times. */
    public boolean knowsState() {
        return request.inspection().schemas().containsKey(model.home());
    }

    /** Whether a statement on the model's connection can read that connection's tables. */
    public boolean reaches(Name other) {
        ResolvedProject project = request.project();
        return project.connection(other)
                .filter(project.connection(connection()).orElseThrow()::isSameDatabaseAs)
                .isPresent();
    }

    /** A table of any model, as its own connection names it. */
    public String table(Table table) {
        return table(table.home(), table.name());
    }

    public String table(ModelLocation home, Name name) {
        return dialect(home.connection()).table(home.schema(), name);
    }

    /** A table in this model's schema. */
    public String table(Name name) {
        return table(model.home(), name);
    }

    /** A name for one of the product's own tables, such as {@code vw_<purpose>_<owner>}, short enough for every engine. */
    public static Name ownName(String purpose, Name owner) {
        return Dialect.shortened("vw_" + purpose + "_" + owner.folded());
    }

    /**
     * The same for a table that lasts as long as the run, and never a name that it has given before. A run may read one
     * source twice, and the purpose of one table with its owner may spell the same as those of another.
     */
    public Name scratchName(String purpose, Name owner) {
        Name name = ownName(purpose, owner);
        for (int number = 2; !scratchNames.add(name); number++) {
            name = ownName(purpose + number, owner);
        }
        return name;
    }

    /** Names a new staging table on the model's connection. The run drops it at its end. */
    public String staging(String purpose, Name owner) {
        Name name = scratchName("stg_" + purpose, owner);
        String table = dialect().stagingTable(model.home().schema(), name);
        staging.add(table);
        if (table.equals(table(name))) {
            ownership.claimShared(null, name);
        }
        return table;
    }

    /** {@link Dialect#upper} for a step of an update, in a form that keeps the step short. No view may hold it. */
    public String upper(String text) {
        upperFunction = dialect().upperFunction(model.home().schema());
        return upperFunction
                .map(function -> function.name() + "(" + text + ")")
                .orElseGet(() -> dialect().upper(text));
    }

    /** The function that {@link #upper} has called, if it has. */
    Optional<QueryDialect.RunFunction> upperFunction() {
        return upperFunction;
    }

    /** The staging tables named so far. */
    public Set<String> stagingTables() {
        return Collections.unmodifiableSet(staging);
    }

    /** Adds a step on the model's connection, for a card or for the model as a whole. */
    public Step.Id add(Phase phase, String title, @Nullable ResolvedCard card, StepAction action, List<Step.Id> after) {
        return add(phase, Step.Role.ORDINARY, title, card, action, after);
    }

    Step.Id add(
            Phase phase,
            Step.Role role,
            String title,
            @Nullable ResolvedCard card,
            StepAction action,
            List<Step.Id> after) {
        Step.Id id = new Step.Id(model.file(), steps.size() + 1);
        steps.add(new Step(
                id,
                phase,
                phase == Phase.LOAD ? wave : Step.FIRST_WAVE,
                role,
                title,
                card == null ? null : card.id(),
                connection(),
                action,
                phase == Phase.LOAD
                        ? Stream.concat(after.stream(), gate.stream()).toList()
                        : after));
        return id;
    }

    /**
     * Adds loads that are left out unless a query has a row. A script runs them whatever it has.
     *
     * @param after the step that stages what the query reads
     */
    public Step.Id onlyIfAny(String query, Table table, Step.Id after, Supplier<Step.Id> loads) {
        if (!run.isScripted()) {
            String title = "See whether " + table.name() + " has anything to do";
            gate = Optional.of(add(Phase.LOAD, title, table, new StepAction.Gate(query), List.of(after)));
        }
        Step.Id last = loads.get();
        gate = Optional.empty();
        return last;
    }

    /** Adds the step that fills a {@link #staging} table. A wide one names the columns that it is joined and filtered by. */
    public Step.Id stage(
            String title, ResolvedCard card, String table, String query, List<Name> chosenBy, List<Step.Id> after) {
        return add(Phase.STAGE, title, card, new StepAction.Execute(dialect().stage(table, query, chosenBy)), after);
    }

    /** Makes the loads that are added from now on start after all those before, with no edge between any two. */
    public void nextWave() {
        if (steps.stream().anyMatch(step -> step.phase() == Phase.LOAD && step.wave() == wave)) {
            wave++;
        }
    }

    /** Notes how a card's table is kept. One of the product's own tables has no card. */
    public void keeps(@Nullable Table card, Derived way) {
        if (card != null) {
            derived.put(card.id(), way);
        }
    }

    /** For a derived table that has been planned. */
    public Derived wayOf(Table table) {
        return requireNonNull(derived.get(table.id()));
    }

    /** Says why the model can't run as it stands, or warns of what the run will do. */
    public void report(Finding finding) {
        findings.add(finding);
    }

    public boolean hasErrors() {
        return findings.stream().anyMatch(Finding::isError);
    }

    public List<Finding> findings() {
        return List.copyOf(findings);
    }

    /** The steps so far, phase by phase. */
    public List<Step> steps() {
        return steps.stream()
                .sorted(comparing(Step::phase))
                .map(new StepStatements(dialect())::spelled)
                .toList();
    }

    /** The same in as few statements as can be, for a plan that is run and not taken apart. */
    public List<Step> foldedSteps() {
        return steps.stream()
                .sorted(comparing(Step::phase))
                .map(new StepStatements(dialect())::folded)
                .toList();
    }
}
