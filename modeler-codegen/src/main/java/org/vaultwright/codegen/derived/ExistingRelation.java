package org.vaultwright.codegen.derived;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.DependentViews;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.plan.PolicyGuard;
import org.vaultwright.codegen.vault.TableSetup;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.SchemaState.StoredTable;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.Table;

/** What the database holds under a derived table's name once its former names have been followed, and what is noted of it. */
final class ExistingRelation {
    static final Name DEFINITION = Name.of("definition");

    /** The kind of card from which it was derived. */
    private static final Name KIND = Name.of("derived_as");

    private final ModelPlanning planning;
    private final TableShape shape;
    private final @Nullable StoredTable stored;

    /** Adds the steps that rename it, and that keep the run from replacing rows which it can't make again. */
    ExistingRelation(ModelPlanning planning, TableShape shape) {
        this.planning = planning;
        this.shape = shape;
        if (shape.card() == null) {
            planning.ownership().claimShared(shape.about(), shape.name());
        }
        this.stored =
                planning.state().table(shape.name()).or(this::followFormerName).orElse(null);
        if (planning.ownership()
                .owned(shape.aside())
                .filter(not(StoredTable::isView))
                .isPresent()) {
            tidy(
                    "Drop what a failed run built for " + shape.name(),
                    List.of(Statement.of("drop table if exists " + planning.table(shape.aside()))));
        }
    }

    Optional<StoredTable> stored() {
        return Optional.ofNullable(stored);
    }

    boolean isView() {
        return stored != null && stored.isView();
    }

    boolean has(String fingerprint) {
        return fact(DEFINITION).filter(fingerprint::equals).isPresent();
    }

    /** The name under which a new shape is built. */
    Name aside() {
        planning.ownership().claim(shape.about(), shape.aside());
        return shape.aside();
    }

    /** Refuses to take the place of an identity map, or of a vault's table, whose rows can't be made again. */
    void protect() {
        Table card = shape.card();
        boolean isMap =
                fact(KIND).filter(CardKind.IDENTITY_MAP.section()::equals).isPresent();
        if (card != null && (isMap || fact(Name.of("kind")).isPresent())) {
            planning.report(Finding.error(
                    "BV101",
                    card.place(),
                    "%s.%s holds %s, and the %s %2$s would replace them. Choose another name in the model, or rename or drop what is in the database.",
                    card.home().schema(),
                    card.name(),
                    isMap ? "the durable keys of an identity map" : "the rows of a Data Vault",
                    card.card().cardKind().label()));
        }
    }

    /** Applies a {@code clusterBy} that has changed since the table was made. */
    void recluster() {
        Table card = shape.card();
        if (card != null && !fact(TableShape.CLUSTERING).orElse("").equals(shape.clustering())) {
            Stream<Statement> clustering =
                    new TableSetup(planning, card).clustering().stream().map(Statement::of);
            tidy(
                    "Cluster " + shape.name(),
                    Stream.concat(clustering, Stream.of(shape.noteClustering(planning)))
                            .toList());
        }
    }

    /** Notes the fingerprint under which it was made, which is SQL, and from what kind of card. */
    List<Statement> noteDefinition(String value) {
        LoadMetadata facts = new LoadMetadata(planning);
        List<Statement> notes = new ArrayList<>(List.of(facts.note(shape.name(), DEFINITION, value)));
        Optional.ofNullable(shape.card())
                .map(card -> card.card().cardKind().section())
                .filter(kind -> !fact(KIND).equals(Optional.of(kind)))
                .ifPresent(kind -> notes.add(
                        facts.note(shape.name(), KIND, planning.dialect().text(kind))));
        return notes;
    }

    /** Statements that take it away or replace it, with the views that depend on it looked after. */
    List<Statement> replacing(List<String> sql) {
        Table card = shape.card();
        if (stored != null && (card == null || isView() || !new TableSetup(planning, card).attachesPolicies())) {
            new PolicyGuard(planning)
                    .guard(
                            shape.about(),
                            stored,
                            isView() || card == null
                                    ? PolicyGuard.DROP_IT
                                    : "Put the statements that attach them into its 'afterCreate'.");
        }
        Name storedAs = stored().map(StoredTable::name).orElse(shape.name());
        return new DependentViews(planning)
                .around(shape.about(), storedAs, shape.name(), sql).stream()
                        .map(Statement::of)
                        .toList();
    }

    /** Puts the table that was built aside in its place. */
    List<Statement> swapIn() {
        Dialect dialect = planning.dialect();
        Name schema = planning.model().home().schema();
        return replacing(
                isView()
                        ? List.of(drop(), dialect.renameTable(schema, aside(), shape.name()))
                        : dialect.replaceTable(schema, aside(), shape.name()));
    }

    String drop() {
        return (isView() ? "drop view if exists " : "drop table if exists ") + planning.table(shape.name());
    }

    /** DDL that the loads can do without. */
    private void tidy(String title, List<Statement> statements) {
        if (!planning.request().options().noDdl()) {
            planning.add(Phase.DEFINE, title, shape.card(), new StepAction.Execute(statements), List.of());
        }
    }

    private Optional<String> fact(Name fact) {
        return stored().flatMap(table -> planning.state()
                .fact(table.name(), fact)
                .or(() -> planning.state().fact(shape.name(), fact)));
    }

    private Optional<StoredTable> followFormerName() {
        Optional<StoredTable> former = shape.formerly().stream()
                .flatMap(name -> planning.ownership().owned(name).stream())
                .reduce((older, newer) -> newer);
        former.ifPresent(table -> planning.add(
                Phase.DEFINE,
                "Rename " + table.name() + " to " + shape.name(),
                shape.card(),
                new StepAction.Execute(rename(table)),
                List.of()));
        return former;
    }

    /** The facts go first, so that a run which is cut off between the two finds the former name again. */
    private List<Statement> rename(StoredTable former) {
        Dialect dialect = planning.dialect();
        Name schema = planning.model().home().schema();
        LoadMetadata notes = new LoadMetadata(planning);
        String facts = planning.table(LoadMetadata.TABLE);
        String ofOlderNamesake = "%s and exists (select 1 from %s where %s)"
                .formatted(notes.about(shape.name()), facts, notes.about(former.name()));
        return List.of(
                new Statement.Delete(new Statement.Selection(facts, "", List.of("table_name", "fact"), ofOlderNamesake))
                        .uncounted(),
                notes.follow(former.name(), shape.name()),
                Statement.of(
                        former.isView()
                                ? dialect.renameView(schema, former.name(), shape.name())
                                : dialect.renameTable(schema, former.name(), shape.name())));
    }
}
