package org.vaultwright.codegen.vault.define;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.SchemaState.StoredTable;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.VaultTable;

/** The DDL for the product's tables that go with one of a vault's. They follow its name and its columns. */
public record SideTableDdl(ModelPlanning planning, VaultTable table) {
    /** A snapshot's or a reference's log of versions. */
    public static Name logOf(Name table) {
        return ModelPlanning.ownName("versions", table);
    }

    /** Where the rows that a correction removes from a table are kept. */
    public static Name asideOf(Name table) {
        return ModelPlanning.ownName("aside", table);
    }

    /** The names of all that a table of this name can have. */
    public static List<Name> allOf(Name table) {
        Name marks = ReadPositions.nameFor(table);
        return List.of(marks, logOf(table), asideOf(table), asideOf(marks), asideOf(logOf(table)));
    }

    /** As it is stored before this run. Those of a table that someone has dropped go, since they would hold back or bring back its rows. */
    public Optional<StoredTable> stored(Name side) {
        ExistingVaultTable present = new ExistingVaultTable(planning.state(), table);
        int position = allOf(table.name()).indexOf(side);
        return Stream.concat(Stream.of(table.name()), present.oldName().stream())
                .filter(owner -> !isLeftByDroppedTable())
                .flatMap(owner ->
                        planning.ownership().ownedInProject(allOf(owner).get(position)).stream())
                .findFirst();
    }

    /** Adds the step that creates it or gives it these columns, if one is needed. Gives the columns that can't be given. */
    List<ColumnChanges.TypeMismatch> define(Name side, List<Column> columns) {
        claim(side);
        Optional<StoredTable> stored = stored(side);
        if (stored.isEmpty()) {
            step("Create " + side, planning.dialect().createTable(planning.table(side), columns));
            return List.of();
        }
        ColumnChanges changes = ColumnChanges.of(
                planning.dialect(),
                planning.table(side),
                columns,
                column -> ExistingVaultTable.latestFirst(column.name(), column.formerly())
                        .flatMap(name -> Named.find(stored.get().columns(), name).stream())
                        .findFirst(),
                (column, type) -> Named.find(table.columns(), column.name())
                        .flatMap(own -> new TextWidening(planning, table).of(own, type)));
        if (changes.mismatches().isEmpty()) {
            step(
                    "Change the columns of " + side,
                    Stream.concat(changes.additions().stream(), changes.alterations().stream())
                            .map(Statement::of)
                            .toList());
        }
        return changes.mismatches();
    }

    /** The same, where nothing but the user can mend a column that doesn't fit. */
    public void require(Name side, List<Column> columns) {
        define(side, columns)
                .forEach(mismatch -> planning.report(Finding.error(
                        "DV105",
                        table.place(),
                        "In %s, which keeps rows of %s, %s. Change the column there too, or drop that table.",
                        side,
                        table.name(),
                        mismatch)));
    }

    void recreate(Name side, List<Column> columns) {
        step("Create " + side, planning.dialect().recreateTable(planning.table(side), columns));
    }

    private boolean isLeftByDroppedTable() {
        return new ExistingVaultTable(planning.state(), table).stored().isEmpty();
    }

    List<String> dropping() {
        return allOf(table.name()).stream()
                .filter(side -> planning.ownership().ownedInProject(side).isPresent())
                .map(side -> "drop table if exists " + planning.table(side))
                .toList();
    }

    List<String> renaming(Name old) {
        List<String> statements = new ArrayList<>();
        List<Name> before = allOf(old);
        List<Name> after = allOf(table.name());
        for (int index = 0; index < before.size(); index++) {
            if (planning.ownership().ownedInProject(before.get(index)).isPresent()) {
                claim(after.get(index));
                statements.add(
                        planning.dialect().renameTable(table.home().schema(), before.get(index), after.get(index)));
            }
        }
        return statements;
    }

    /** Every vault that uses a hub or a link can set its rows aside. */
    private void claim(Name side) {
        if (table instanceof HubOrLink) {
            planning.ownership().claimShared(table, side);
        } else {
            planning.ownership().claim(table, side);
        }
    }

    private void step(String title, List<Statement> statements) {
        if (!statements.isEmpty()) {
            planning.add(Phase.DEFINE, title, table, new StepAction.Execute(statements), List.of());
        }
    }
}
