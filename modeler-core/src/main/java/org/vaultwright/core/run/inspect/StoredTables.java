package org.vaultwright.core.run.inspect;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.DimensionTable;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.ModelLocation;
import org.vaultwright.core.resolved.PitTable;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedSqlTable;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.VaultTable;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.browse.ColumnProfile;
import org.vaultwright.core.run.browse.EmptyTableReason;
import org.vaultwright.core.run.browse.RelationBrowser;
import org.vaultwright.core.run.browse.TableSize;

/** The rows of a project's own tables, as an analyst wants to see them. It changes none. */
public final class StoredTables {
    private final ResolvedProject project;
    private final Databases databases;
    private final Map<ModelLocation, Map<Name, SchemaState.StoredTable>> schemas = new HashMap<>();

    public StoredTables(ResolvedProject project, Databases databases) {
        this.project = project;
        this.databases = databases;
    }

    /** Whether an update gives it a row that stands for "no key". */
    public static boolean hasGhost(ResolvedCard table) {
        return table instanceof HubOrLink || table instanceof SatelliteTable;
    }

    /** With the business keys beside the hash keys, and no ghost row. */
    public RelationBrowser rows(Table table) {
        require(table);
        return new RelationBrowser(
                databaseOf(table),
                "(" + new RowsWithBusinessKeys(project, this, table).query() + " where " + isReal(table)
                        + ") as shown");
    }

    /** Neither a ghost row nor a dimension's unknown member counts. */
    public List<ColumnProfile> profile(Table table) {
        require(table);
        String real = table instanceof DimensionTable dimension
                ? isNoGhost(databaseOf(table)
                        .cast("t." + databaseOf(table).name(dimension.key().name()), DataType.TEXT))
                : isReal(table);
        return new RelationBrowser(
                        databaseOf(table), "(select * from " + nameOf(table) + " t where " + real + ") as shown")
                .profile();
    }

    /** Leaves out what is missing, and views, which can't be counted without computing them. */
    public Map<CardId, TableSize> holdings(List<? extends Table> tables) {
        Map<CardId, TableSize> holdings = new LinkedHashMap<>();
        for (Table table : tables) {
            if (stored(table).filter(not(SchemaState.StoredTable::isView)).isPresent()) {
                long rows = databaseOf(table).number("select count(*) " + realRows(table));
                holdings.put(
                        table.id(), new TableSize(rows, rows == 0 ? Optional.of(whyEmpty(table)) : Optional.empty()));
            }
        }
        return holdings;
    }

    /** For a table that has no rows. */
    public EmptyTableReason whyEmpty(Table table) {
        if (table instanceof VaultTable vault && vault.conventions().external()) {
            return EmptyTableReason.because("The tool that loads this vault has written none.");
        } else if (table instanceof VaultTable vault) {
            return EmptyTableReason.because(
                    vault.sources().isEmpty()
                            ? "Nothing feeds it. Drop a source's key column on it."
                            : "No update has found a row for it in %s. See whether that has rows, and whether its filter lets them pass."
                                    .formatted(vault.sources().stream()
                                            .map(Name::text)
                                            .collect(joining(" or "))));
        }
        List<Table> read = table instanceof PitTable pit
                ? pit.pointers().stream()
                        .<Table>map(PitTable.Pointer::satellite)
                        .toList()
                : table.reads();
        List<Table> empty = read.stream().filter(this::isEmpty).toList();
        if (table instanceof PitTable pit && empty.size() < read.size()) {
            return EmptyTableReason.ofPit(
                    pit.card(),
                    read.stream()
                            .filter(not(empty::contains))
                            .map(satellite -> firstLoad(satellite, pit))
                            .min(Comparator.naturalOrder())
                            .orElseThrow());
        } else if (!empty.isEmpty()) {
            return EmptyTableReason.because("It reads %s, which has no rows either."
                    .formatted(empty.get(0).name()));
        }
        return EmptyTableReason.because(
                table instanceof ResolvedSqlTable
                        ? "Its query gave no row."
                        : "What it reads has rows, but none of them passed its joins and rules when it was last updated.");
    }

    Optional<SchemaState.StoredTable> stored(Table table) {
        return Optional.ofNullable(schemas.computeIfAbsent(
                        table.home(), home -> new SchemaReader(databaseOf(table), home).tables())
                .get(table.name()));
    }

    /** The model may be ahead of the database. */
    boolean holds(Table table, Name column) {
        return stored(table)
                .filter(found ->
                        found.columns().stream().anyMatch(each -> each.name().equals(column)))
                .isPresent();
    }

    Database databaseOf(Table table) {
        return databases.of(table.home().connection());
    }

    String nameOf(Table table) {
        return databaseOf(table).table(table.home().schema(), table.name());
    }

    private void require(Table table) {
        if (stored(table).isEmpty()) {
            throw new Failure("%s isn't in the database yet. Update %s first."
                    .formatted(table.name(), table.home().file()));
        }
    }

    private boolean isEmpty(Table table) {
        return stored(table).isEmpty()
                || databaseOf(table)
                        .query("select 1 " + realRows(table) + " limit 1")
                        .rows()
                        .isEmpty();
    }

    private LocalDateTime firstLoad(Table satellite, PitTable pit) {
        Database database = databaseOf(satellite);
        String loadDate = database.name(pit.parent().conventions().loadDate().name());
        String earliest = database.query("select min(" + loadDate + ") " + realRows(satellite))
                .firstColumn()
                .get(0);
        return Moment.parse(earliest)
                .orElseThrow(() -> new Failure("'" + earliest + "' is no load date."))
                .time();
    }

    private String realRows(Table table) {
        return "from " + nameOf(table) + " t where " + isReal(table);
    }

    private String isReal(Table table) {
        Name key =
                table.columns().isEmpty() ? Name.EMPTY : table.columns().get(0).name();
        return hasGhost(table) && holds(table, key)
                ? isNoGhost("t." + databaseOf(table).name(key))
                : "true";
    }

    /** Our ghost key is all zeros, and other tools have one more that is all f. A numbered dimension has -1. */
    private static String isNoGhost(String key) {
        return "lower(%s) not in (repeat('0', length(%<s)), repeat('f', length(%<s)), '-1')".formatted(key);
    }
}
