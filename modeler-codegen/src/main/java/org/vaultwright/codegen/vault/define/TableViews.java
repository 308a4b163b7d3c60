package org.vaultwright.codegen.vault.define;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.DependentViews;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.plan.PolicyGuard;
import org.vaultwright.codegen.vault.VaultViews;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.SchemaState.StoredTable;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.SnapshotTable;
import org.vaultwright.core.resolved.VaultTable;

/** Keeps the views of a satellite or a snapshot in step with its columns. */
final class TableViews {
    private static final Name HIDES_EMPTY_SETS = Name.of("views hide empty sets");

    private record View(Name name, String query, List<Name> columns) {}

    private final VaultTableDefinition definition;
    private final ModelPlanning planning;
    private final VaultTable table;
    private final List<View> views = new ArrayList<>();

    TableViews(VaultTableDefinition definition) {
        this.definition = definition;
        this.planning = definition.sql().planning();
        this.table = definition.table();
        Dialect dialect = planning.dialect();
        String from = planning.table(table);
        List<Name> columns = Named.names(table.columns());
        if (table instanceof SatelliteTable satellite) {
            List<Name> withEnds = Stream.concat(
                            columns.stream(), Stream.of(SatelliteTable.LOAD_END, SatelliteTable.IS_CURRENT))
                    .toList();
            views.add(new View(satellite.historyView(), VaultViews.history(dialect, satellite, from), withEnds));
            views.add(new View(satellite.currentView(), VaultViews.current(dialect, satellite, from), columns));
        } else if (table instanceof SnapshotTable snapshot) {
            views.add(new View(snapshot.currentView(), VaultViews.current(dialect, snapshot, from), columns));
        }
    }

    List<Statement> all() {
        return making(views);
    }

    /** For a table whose columns stay as they are. */
    List<Statement> outdated() {
        return making(views.stream().filter(this::isOutdated).toList());
    }

    /** Drops the views that went with the table's old name. */
    List<String> dropping(Name oldName) {
        return views.stream()
                .map(view -> oldName.plus(
                        view.name().text().substring(table.name().text().length())))
                .filter(name -> stored(name).isPresent())
                .flatMap(name -> new DependentViews(planning)
                        .around(table, name, List.of("drop view " + planning.table(name))).stream())
                .toList();
    }

    private boolean isOutdated(View view) {
        Optional<StoredTable> stored = stored(view.name());
        if (stored.isEmpty() || showsDeletions(stored.get())) {
            return true;
        }
        // No load needs a view, so one that is only behind doesn't stop a run that may not change it.
        if (planning.request().options().noDdl()) {
            return false;
        }
        boolean retyped = table.columns().stream()
                .anyMatch(column -> !Named.find(stored.get().columns(), column.name())
                        .equals(definition.present().column(column)));
        // The open end of a snapshot is free to change until it has rows.
        boolean unsettled = table instanceof SnapshotTable && !definition.isLoaded();
        return retyped || unsettled || !Named.names(stored.get().columns()).equals(view.columns());
    }

    /** Whether it is from before the table stored rows that it must hide. */
    private boolean showsDeletions(StoredTable view) {
        return table instanceof SnapshotTable snapshot
                ? snapshot.flagsDeletions()
                        && Named.find(view.columns(), SatelliteTable.IS_DELETED.name())
                                .isEmpty()
                : definition.emptiesSets() && definition.fact(HIDES_EMPTY_SETS).isEmpty();
    }

    private boolean onlyGainsColumns(StoredTable stored, View view) {
        List<Name> present = Named.names(stored.columns());
        return present.equals(view.columns().stream().limit(present.size()).toList())
                && table.columns().stream()
                        .allMatch(column -> Named.find(stored.columns(), column.name()).stream()
                                .allMatch(found -> planning.dialect()
                                        .reported(column.type())
                                        .equals(found.type())));
    }

    private List<Statement> making(List<View> chosen) {
        List<Statement> statements =
                new ArrayList<>(chosen.stream().flatMap(this::making).toList());
        if (!chosen.isEmpty() && definition.emptiesSets()) {
            statements.add(new LoadMetadata(planning).noteOnce(table.name(), HIDES_EMPTY_SETS));
        }
        return statements;
    }

    private Stream<Statement> making(View view) {
        Optional<StoredTable> stored = stored(view.name());
        if (stored.isEmpty()) {
            return Stream.of(new Statement.CreateView(planning.table(view.name()), view.query()));
        }
        List<String> others = new DependentViews(planning).othersReading(stored.get());
        if (!others.isEmpty() && onlyGainsColumns(stored.get(), view)) {
            return Stream.of(Statement.of(planning.dialect().redefineView(planning.table(view.name()), view.query())));
        }
        // No load needs the view, and a delivery that is missed may never come again.
        if (!others.isEmpty() && !showsDeletions(stored.get())) {
            planning.report(Finding.warning(
                    "CO025",
                    table.place(),
                    "%s is out of date and stays so, since views that aren't part of this project read it: %s. Drop them, update, and make them again.",
                    view.name(),
                    String.join(", ", others)));
            return Stream.empty();
        }
        new PolicyGuard(planning).guard(table, stored.get(), PolicyGuard.DROP_IT);
        Name aside = ModelPlanning.ownName("new", view.name());
        planning.ownership().claim(table, aside);
        List<String> replacing =
                planning.dialect().replaceView(table.home().schema(), aside, view.name(), view.query());
        return new DependentViews(planning)
                .around(table, view.name(), replacing).stream().map(Statement::of);
    }

    private Optional<StoredTable> stored(Name view) {
        return planning.ownership().owned(view).filter(StoredTable::isView);
    }
}
