package org.vaultwright.codegen.plan;

import static java.util.function.Predicate.not;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.ModelPaths;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.SchemaState.StoredTable;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ModelLocation;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.VaultTable;

/**
 * Whose tables and views these are. A run notes itself in {@code vw_facts} as the owner of each one before it makes it,
 * and stops where one that it needs has another owner or none.
 */
public final class TableOwnership {
    public static final Name FACT = Name.of("owner");

    static final String STAGING_PREFIX = "vw_stg_";

    /** The first release noted no owners, but one of these for each table that it made. */
    private static final List<Name> MADE_BY_AN_UPDATE = Name.listOf("set_up", "kind", "derived_as");

    /** The product's tables that go with one of a model's, as {@code vw_<purpose>_<table>}. */
    private static final List<String> SIDE_TABLES =
            List.of("read", "seen", "keys", "new", "split", "versions", "aside");

    /** Noted for a name whose table has gone, since whatever comes to stand there is someone else's. */
    private static final String NOBODY = "";

    private static final String MOVE_IT = "Rename or drop it, or choose another name or schema in the model.";

    private final ModelPlanning planning;
    private final SchemaState state;
    private final String owner;
    private final boolean isFirstRunWithOwners;
    private final Set<Name> claimed = new LinkedHashSet<>();
    private final Set<Name> toNote = new LinkedHashSet<>();
    private final Set<String> formerOwners = new TreeSet<>();

    TableOwnership(ModelPlanning planning) {
        this.planning = planning;
        this.state = planning.state();
        this.owner = projectPrefix(planning) + path(planning.model());
        this.isFirstRunWithOwners = state.hasRuns()
                && notedOwners().noneMatch(noted -> noted.getValue().endsWith(": " + path(planning.model())));
    }

    /** The project's name and the model's path, as in {@code shop: sales.hdv}. */
    public String owner() {
        return owner;
    }

    /** Claims a table of the model with its views, or reports what is in the way. */
    public void claim(Table table) {
        Name storedAs = storedName(state, table);
        boolean isEarlierWork = isEarlierWork(table, storedAs);
        boolean mayAdopt = planning.request().options().adopt()
                || (planning.model() instanceof ResolvedVault vault
                        && vault.model().continued()
                        && ownerOf(state, storedAs).isEmpty());
        if (isEarlierWork
                || (mayAdopt && (ownerOf(state, storedAs).isPresent() || fitsAsBegunByAnotherTool(table, storedAs)))) {
            adopt(storedAs);
            belongings(table, storedAs)
                    .filter(name -> isEarlierWork
                            ? ownerOf(state, name).isEmpty()
                            : ownerOf(state, name).isPresent())
                    .forEach(this::adopt);
        }
        boolean isOurs = claim(table, storedAs, fitsAsBegunByAnotherTool(table, storedAs));
        table.relations().stream().filter(name -> isOurs).forEach(name -> claim(table, name, false));
    }

    /** Claims one of the product's tables that goes with a card. */
    public void claim(ResolvedCard card, Name relation) {
        if (isOwnTableWithoutNote(relation)) {
            adopt(relation);
        }
        claim(card, relation, false);
    }

    /** Claims a copy or a staging table, which the models of one schema share. */
    public void claimShared(@Nullable ResolvedCard card, Name relation) {
        Optional<String> noted = ownerOf(state, relation);
        if (noted.filter(other -> other.startsWith(projectPrefix(planning)) || isStaging(relation))
                .isPresent()) {
            claimed.add(relation);
            return;
        }
        if (isOwnTableWithoutNote(relation)
                || (noted.isPresent()
                        ? planning.request().options().adopt()
                        : state.fact(relation, Name.of("definition")).isPresent())) {
            adopt(relation);
        }
        claim(card, relation, false);
    }

    /** Whether one of the tables that all of a schema's models write has yet to be created. Its columns tell it from a stranger. */
    public boolean lacksRecordTable(Name name, List<Column> columns) {
        Optional<StoredTable> stored = state.table(name);
        claimed.add(name);
        if (stored.filter(
                        found -> found.isView() || !Named.names(found.columns()).containsAll(Named.names(columns)))
                .isPresent()) {
            refuse(null, stored.get(), "Rename it, or give the model another schema.");
        }
        return stored.isEmpty();
    }

    /** The table of this name, if it is any model's of the project. */
    public Optional<StoredTable> ownedInProject(Name relation) {
        return owned(relation)
                .or(() -> state.table(relation)
                        .filter(stored -> ownerOf(state, relation)
                                .filter(noted -> noted.startsWith(projectPrefix(planning)))
                                .isPresent()));
    }

    /** The tables that updates of this model made, and that none of this run's steps is for. */
    public List<Name> unclaimed() {
        return state.tables().values().stream()
                .filter(table -> !table.isView() && !isStaging(table.name()) && !claimed.contains(table.name()))
                .map(StoredTable::name)
                .filter(name -> owned(name).isPresent())
                .sorted()
                .toList();
    }

    /** The table or view of this name, if it is this model's. */
    public Optional<StoredTable> owned(Name relation) {
        return state.table(relation)
                .filter(stored -> toNote.contains(relation)
                        || ownerOf(state, relation).filter(owner::equals).isPresent());
    }

    /** All that the run writes in the model's schema. */
    public Set<Name> claimed() {
        return Collections.unmodifiableSet(claimed);
    }

    /** The staging tables that an update made and didn't live to drop. */
    Stream<Name> leftovers() {
        return state.tables().values().stream()
                .filter(table -> !table.isView())
                .map(StoredTable::name)
                .filter(name -> isStaging(name)
                        && (toNote.contains(name) || ownerOf(state, name).isPresent()));
    }

    /** Whether a view of this model's is one that an update of the project made. Where its schema wasn't looked at, its name must do. */
    boolean isProjectsView(ResolvedModel model, Name view) {
        SchemaState schema = planning.request().inspection().schemas().get(model.home());
        Optional<Table> card = model.tables().stream()
                .map(Table.class::cast)
                .filter(table -> table.card().names().stream()
                        .flatMap(name -> relationsUnder(table, name))
                        .anyMatch(view::equals))
                .findFirst();
        if (schema == null) {
            return card.isPresent();
        }
        return ownerOf(schema, view)
                .map(noted -> noted.startsWith(projectPrefix(planning))
                        || planning.request().options().adopt())
                .orElseGet(() -> wasMadeWithoutOwner(
                                schema,
                                card.map(table -> storedName(schema, table)).orElse(view))
                        || schema.fact(view, Name.of("definition")).isPresent());
    }

    /** The paths of the models whose tables this run takes over. */
    List<String> formerModels() {
        return formerOwners.stream()
                .map(former -> StringUtils.substringAfter(former, ": "))
                .distinct()
                .toList();
    }

    /** Notes the new claims, and gives up the names whose tables have gone. */
    Optional<Statement> notes() {
        Dialect dialect = planning.dialect();
        Stream<Name> gone = notedOwners()
                .filter(noted -> noted.getValue().equals(owner))
                .map(Map.Entry::getKey)
                .filter(name -> state.table(name).isEmpty() && !claimed.contains(name) && !isStaging(name))
                .sorted();
        BiFunction<Name, String, String> row =
                (name, value) -> "(" + dialect.text(name.folded()) + ", " + dialect.text(value) + ")";
        List<String> rows = Stream.concat(
                        toNote.stream().map(name -> row.apply(name, owner)), gone.map(name -> row.apply(name, NOBODY)))
                .toList();
        return rows.isEmpty()
                ? Optional.empty()
                : Optional.of(new LoadMetadata(planning)
                        .notes(Sql.of("""
                -- An update changes only the tables and views that are noted as its model's
                select table_name, {fact}, fact_value, {run}
                from (values
                  {rows}
                ) as noted (table_name, fact_value)
                """)
                                .with("fact", dialect.text(FACT.folded()))
                                .with("run", planning.run().id())
                                .with("rows", String.join(",\n", rows))));
    }

    private boolean claim(@Nullable ResolvedCard card, Name relation, boolean mayBeContinued) {
        Optional<StoredTable> stored = state.table(relation);
        Optional<String> noted = ownerOf(state, relation);
        boolean isFirstClaim = claimed.add(relation);
        if (stored.isPresent() && owned(relation).isEmpty()) {
            if (isFirstClaim) {
                refuse(
                        card,
                        stored.get(),
                        noted.isPresent()
                                ? "If that model was renamed or moved and is now this one, update once with --adopt. Otherwise choose another name or schema."
                                : mayBeContinued
                                        ? "If another tool began this table and Vaultwright is to go on with it, update once with --adopt. Otherwise choose another name or schema."
                                        : MOVE_IT);
            }
            return false;
        }
        if (noted.filter(owner::equals).isEmpty()) {
            toNote.add(relation);
        }
        return true;
    }

    private void adopt(Name relation) {
        Optional<String> noted = ownerOf(state, relation);
        if (state.table(relation).isPresent() && noted.filter(owner::equals).isEmpty()) {
            toNote.add(relation);
            noted.ifPresent(formerOwners::add);
        }
    }

    private void refuse(@Nullable ResolvedCard card, StoredTable stored, String advice) {
        ModelLocation home = planning.model().home();
        planning.report(Finding.error(
                "CO024",
                card != null && card.home().equals(home) ? card.place() : Place.of(home.file()),
                "The %s %s.%s is in the way: %s. %s",
                stored.isView() ? "view" : "table",
                home.schema(),
                stored.name(),
                ownerOf(state, stored.name())
                        .map(noted -> "it belongs to " + described(noted))
                        .orElse("no update of this model made it"),
                advice));
    }

    private static String described(String owner) {
        String project = StringUtils.substringBefore(owner, ": ");
        return StringUtils.substringAfter(owner, ": ")
                + (project.isEmpty() ? " of a project without a name" : " of the project " + project);
    }

    /** A derived table whose first load failed has no facts yet, and is known by its columns. */
    private boolean isEarlierWork(Table table, Name storedAs) {
        return wasMadeWithoutOwner(state, storedAs)
                || (isFirstRunWithOwners
                        && !(table instanceof VaultTable)
                        && state.fact(storedAs, FACT).isEmpty()
                        && state.table(storedAs)
                                .filter(stored -> !stored.isView()
                                        && Named.names(stored.columns()).equals(Named.names(table.columns())))
                                .isPresent());
    }

    private static boolean wasMadeWithoutOwner(SchemaState schema, Name table) {
        return schema.fact(table, FACT).isEmpty()
                && MADE_BY_AN_UPDATE.stream()
                        .anyMatch(fact -> schema.fact(table, fact).isPresent());
    }

    private boolean isOwnTableWithoutNote(Name relation) {
        return isFirstRunWithOwners
                && state.fact(relation, FACT).isEmpty()
                && state.table(relation).filter(stored -> !stored.isView()).isPresent();
    }

    /** A table without the model's keys and dates is something else, and is never taken over. */
    private boolean fitsAsBegunByAnotherTool(Table table, Name storedAs) {
        return table instanceof VaultTable
                && state.table(storedAs)
                        .filter(stored -> !stored.isView()
                                && table.columns().stream()
                                        .filter(Column::isEssential)
                                        .allMatch(column -> Stream.concat(
                                                        Stream.of(column.name()), column.formerly().stream())
                                                .anyMatch(Named.names(stored.columns())::contains)))
                        .isPresent();
    }

    /** The views and side tables that updates may have made for a table. */
    private Stream<Name> belongings(Table table, Name storedAs) {
        Stream<Name> sideTables = Stream.concat(
                SIDE_TABLES.stream()
                        .map(purpose -> ModelPlanning.ownName(purpose, storedAs))
                        .flatMap(side -> Stream.of(side, ModelPlanning.ownName("aside", side))),
                table instanceof Scd2Table && table.companions().size() == 1
                        ? Stream.of(Scd2Table.quarantineOf(storedAs))
                        : Stream.empty());
        return Stream.concat(
                sideTables.filter(name ->
                        state.table(name).filter(not(StoredTable::isView)).isPresent()),
                relationsUnder(table, storedAs)
                        .filter(name ->
                                state.table(name).filter(StoredTable::isView).isPresent()));
    }

    /** Its relations as they are called while it has this name. */
    private static Stream<Name> relationsUnder(Table table, Name name) {
        return table.relations().stream()
                .map(relation ->
                        name.plus(relation.without(table.name().folded()).text()));
    }

    /** The latest of its names that the schema has, or else its own. */
    private static Name storedName(SchemaState schema, Table table) {
        return table.card().names().stream()
                .filter(name -> schema.table(name).isPresent())
                .reduce((older, newer) -> newer)
                .orElse(table.name());
    }

    private Stream<Map.Entry<Name, String>> notedOwners() {
        return state.facts().entrySet().stream()
                .filter(fact -> fact.getKey().fact().equals(FACT))
                .map(fact -> Map.entry(fact.getKey().table(), fact.getValue()));
    }

    private static Optional<String> ownerOf(SchemaState schema, Name relation) {
        return schema.fact(relation, FACT).filter(not(NOBODY::equals));
    }

    private static boolean isStaging(Name relation) {
        return relation.folded().startsWith(STAGING_PREFIX);
    }

    private static String projectPrefix(ModelPlanning planning) {
        return planning.request().project().project().settings().name().strip().replace(":", "") + ": ";
    }

    private static String path(ResolvedModel model) {
        return ModelPaths.between(Project.SETTINGS_FILE, model.file());
    }
}
