package org.vaultwright.codegen.diff;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.codegen.export.lineage.QueryColumns;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.plan.ModelVersion;
import org.vaultwright.codegen.vault.define.VaultTableDefinition;
import org.vaultwright.codegen.vault.staging.SourceReads;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.Inspection;
import org.vaultwright.core.plan.ModelChange;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.SchemaState.StoredColumn;
import org.vaultwright.core.plan.SchemaState.StoredTable;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedSqlTable;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.VaultTable;

/** Holds one model's tables against those that its schema has. The update's own planning says what it would refuse. */
public final class StoredTablesDiff {
    /** The facts of a vault's table that may change, with what a line calls them. */
    private static final Map<Name, String> LOADING_RULES = Map.of(
            Name.of("compare"),
            "compare",
            Name.of("order_by"),
            "orderBy",
            Name.of("compared_columns"),
            "the columns that it compares");

    private final PlannedDefinitions planned;
    private final ModelPlanning planning;
    private final SchemaState state;
    private final QueryColumns queries = new QueryColumns();
    private final List<ModelChange> changes = new ArrayList<>();

    private StoredTablesDiff(PlanRequest request, ResolvedModel model) {
        this.planned = PlannedDefinitions.of(request, model);
        this.planning = planned.planning();
        this.state = planning.state();
    }

    public static List<ModelChange> of(PlanRequest request) {
        PlanRequest informed = withFileSourcesSeen(request);
        return request.targets().stream()
                .filter(ResolvedModel::isLoaded)
                .flatMap(model -> new StoredTablesDiff(informed, model).find().stream())
                .distinct()
                .toList();
    }

    /** A key's type is compared only for a source that was looked at. That of a file's key stands in the model. */
    private static PlanRequest withFileSourcesSeen(PlanRequest request) {
        Map<CardId, SourceShape> sources = new HashMap<>(request.inspection().sources());
        request.targets().stream()
                .flatMap(model -> model.all(ResolvedSource.class).stream())
                .forEach(source -> sources.putIfAbsent(source.id(), SourceShape.of(List.of())));
        return new PlanRequest(
                request.project(),
                request.targets(),
                request.options(),
                request.runTime(),
                new Inspection(request.inspection().schemas(), sources));
    }

    private List<ModelChange> find() {
        List<Finding> errors =
                planning.findings().stream().filter(Finding::isError).toList();
        errors.forEach(error -> changes.add(ModelChange.refusal(error)));
        Set<Name> refused =
                errors.stream().flatMap(error -> error.place().card().stream()).collect(toSet());
        planned.vaultTables().stream()
                .filter(definition -> !definition.isShared()
                        && !refused.contains(definition.table().name()))
                .forEach(this::vaultTable);
        if (planning.model() instanceof ResolvedVault vault && errors.isEmpty()) {
            editedSources(vault);
        }
        // A model whose tables are someone else's hasn't been planned.
        if (!(planning.model() instanceof ResolvedVault) && errors.isEmpty()) {
            planning.model().tables().forEach(this::derivedTable);
        }
        if (new ModelVersion(planning.model()).hasChangedSince(state)) {
            leftBehind();
        }
        return changes;
    }

    private void vaultTable(VaultTableDefinition definition) {
        VaultTable table = definition.table();
        storedOrNew(table).ifPresent(stored -> {
            List<StoredColumn> seen = PlannedDefinitions.currentViewOf(table, stored.name())
                    .flatMap(state::table)
                    .map(StoredTable::columns)
                    .orElseGet(() -> stored.columns().stream()
                            .filter(column -> wanted(table, column.name()).isPresent())
                            .toList());
            if (!columns(table, seen, false, ModelChange.Effect.SAFE) && definition.isLoaded()) {
                definition.facts().forEach((fact, value) -> {
                    if (LOADING_RULES.containsKey(fact)
                            && !definition.fact(fact).orElse("").equals(value)) {
                        add(
                                table,
                                ModelChange.Kind.DEFINITION,
                                "changes " + LOADING_RULES.get(fact),
                                ModelChange.Effect.SAFE);
                    }
                });
            }
        });
    }

    /** Only where no line about the reading table explains it. */
    private void editedSources(ResolvedVault vault) {
        Set<String> changed = changes.stream().map(ModelChange::object).collect(toSet());
        for (ResolvedSource source : vault.sources()) {
            if (vault.readersOf(source).stream()
                    .filter(table -> !changed.contains(table.name().toString()))
                    .map(table -> new SourceReads(state, source, table))
                    .anyMatch(reads -> reads.lastRun() > 0 && reads.isEdited())) {
                changes.add(ModelChange.of(
                        source.place(),
                        ModelChange.Kind.DEFINITION,
                        "is read differently from now on",
                        ModelChange.Effect.SAFE));
            }
        }
    }

    private void derivedTable(Table table) {
        ModelPlanning.Derived way = planning.wayOf(table);
        storedOrNew(table).ifPresent(stored -> {
            boolean isCurrent = state.fact(stored.name(), PlannedDefinitions.FINGERPRINT)
                    .filter(way.fingerprint()::equals)
                    .isPresent();
            if (stored.isView() != way.isView()) {
                add(
                        table,
                        ModelChange.Kind.DEFINITION,
                        way.isView() ? "becomes a view" : "becomes a table",
                        ModelChange.Effect.REBUILD);
            }
            if (!isCurrent
                    && !(table instanceof ResolvedSqlTable query
                            ? queryColumns(query, stored)
                            : columns(table, stored.columns(), stored.isView(), ModelChange.Effect.REBUILD))) {
                add(
                        table,
                        ModelChange.Kind.DEFINITION,
                        "changes in its rules or in what it reads",
                        ModelChange.Effect.REBUILD);
            }
        });
    }

    private Optional<StoredTable> storedOrNew(Table table) {
        Optional<StoredTable> stored = table.card().names().stream()
                .flatMap(name -> state.table(name).stream())
                .reduce((older, newer) -> newer);
        if (stored.isEmpty()) {
            add(table, ModelChange.Kind.NEW, "is new", ModelChange.Effect.SAFE);
        } else if (!stored.get().name().equals(table.name())) {
            add(
                    table,
                    ModelChange.Kind.RENAMED,
                    "is renamed from " + stored.get().name(),
                    ModelChange.Effect.BREAKING);
        }
        return stored;
    }

    /** Adds a line for each column that differs, and says whether any does. An engine sizes a view's decimals as it likes. */
    private boolean columns(Table table, List<StoredColumn> stored, boolean isView, ModelChange.Effect ofGain) {
        int before = changes.size();
        for (Column column : table.columns()) {
            Optional<StoredColumn> old = Named.find(stored, column.name())
                    .or(() -> stored.stream()
                            .filter(each -> column.formerly().contains(each.name()))
                            .findFirst());
            DataType was = old.map(StoredColumn::type).orElse(null);
            DataType now = planning.dialect().reported(column.type());
            if (old.isEmpty()) {
                addColumn(table, column.name(), "gains the column " + column.name(), ofGain);
            } else if (!old.get().name().equals(column.name())) {
                addColumn(
                        table,
                        column.name(),
                        "renames the column %s to %s".formatted(old.get().name(), column.name()),
                        ModelChange.Effect.BREAKING);
            } else if (was != null && (isView ? was.kind() != now.kind() : !was.equals(now))) {
                addColumn(
                        table,
                        column.name(),
                        "retypes the column %s from %s to %s".formatted(column.name(), was, column.type()),
                        ModelChange.Effect.BREAKING);
            }
        }
        stored.stream()
                .filter(column -> wanted(table, column.name()).isEmpty())
                .forEach(column -> addColumn(
                        table, column.name(), "loses the column " + column.name(), ModelChange.Effect.BREAKING));
        return changes.size() > before;
    }

    /** The same by their names alone, and only where the query tells them. */
    private boolean queryColumns(ResolvedSqlTable table, StoredTable stored) {
        int before = changes.size();
        List<Name> old = stored.columns().stream()
                .map(column -> Name.of(StringUtils.strip(column.name().text(), "\"")))
                .toList();
        queries.namesOf(table).filter(names -> !old.isEmpty()).ifPresent(names -> {
            names.stream()
                    .filter(not(old::contains))
                    .forEach(name -> addColumn(table, name, "gains the column " + name, ModelChange.Effect.REBUILD));
            old.stream()
                    .filter(not(names::contains))
                    .forEach(name -> addColumn(table, name, "loses the column " + name, ModelChange.Effect.BREAKING));
        });
        return changes.size() > before;
    }

    private static Optional<Column> wanted(Table table, Name stored) {
        return table.columns().stream()
                .filter(column ->
                        column.name().equals(stored) || column.formerly().contains(stored))
                .findFirst();
    }

    /** An update drops no table. */
    private void leftBehind() {
        Set<Name> inModel = planning.model().tables().stream()
                .flatMap(table -> table.claimedNames().stream())
                .collect(toSet());
        state.tables().keySet().stream()
                .filter(name -> !inModel.contains(name)
                        && planning.ownership().owned(name).isPresent())
                .filter(name -> Stream.of(Name.of("kind"), PlannedDefinitions.DERIVED_AS)
                        .anyMatch(fact -> state.fact(name, fact).isPresent()))
                .sorted()
                .forEach(name -> changes.add(ModelChange.of(
                        Place.of(planning.model().file()), ModelChange.Kind.REMOVED,
                        "no longer loads %s, which stays in the database".formatted(name), ModelChange.Effect.SAFE)));
    }

    private void add(Table table, ModelChange.Kind kind, String what, ModelChange.Effect effect) {
        changes.add(ModelChange.of(table.place(), kind, what, effect));
    }

    private void addColumn(Table table, Name column, String what, ModelChange.Effect effect) {
        changes.add(ModelChange.of(table.place(), ModelChange.Kind.COLUMN, what, effect)
                .withColumn(column));
    }
}
