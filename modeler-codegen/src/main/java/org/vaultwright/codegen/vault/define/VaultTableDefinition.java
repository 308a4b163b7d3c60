package org.vaultwright.codegen.vault.define;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.plan.TableOwnership;
import org.vaultwright.codegen.vault.VaultTableSql;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.ModelPaths;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.SchemaState;
import org.vaultwright.core.plan.SchemaState.StoredColumn;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.LoadedColumn;
import org.vaultwright.core.resolved.ReferenceTable;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.SnapshotTable;
import org.vaultwright.core.resolved.VaultConventions;
import org.vaultwright.core.resolved.VaultTable;

/**
 * A table's definition beside the one under which its rows were loaded. A load records it together with its rows, so
 * a table that has never had any may still change in every way.
 */
public final class VaultTableDefinition {
    /** The fact that holds the newest load date that a table has read. */
    public static final Name NEWEST_LOAD_DATE = Name.of("newest_load_date");

    static final Name COMPARED = Name.of("compared_columns");
    private static final Name WIDENED_TO_TEXT = Name.of("widened_to_text");
    private static final Name COMPARE = Name.of("compare");
    static final Name ORDERED_SINCE = Name.of("ordered_since");
    static final String SINCE = " since ";

    /** The last run of a release that kept no log of a snapshot's or a reference's versions; 0 if none changed it. */
    public static final Name LOGGED_SINCE = Name.of("logged_since");

    /** The facts that hold whichever rows the table has. */
    public static final List<Name> LASTING_FACTS = List.of(
            TableOwnership.FACT,
            TableDdl.SET_UP,
            FrozenSetting.FIRST_NAME,
            LOGGED_SINCE,
            MarkedColumn.FACT,
            TableIndexes.RUNS_INDEXED);

    private static final List<Column> LOG_COLUMNS = List.of(
            Column.of(Name.of("vw_key"), DataType.TEXT, Column.Role.KEY),
            Column.of(Name.of("vw_load_ts"), DataType.TIMESTAMP, Column.Role.LOAD_DATE),
            Column.of(Name.of("vw_stored_ts"), DataType.TIMESTAMP, Column.Role.VALID_FROM),
            Column.of(Name.of("vw_is_row"), DataType.BOOLEAN, Column.Role.EXTRA),
            Column.of(Name.of("vw_run"), DataType.INTEGER, Column.Role.RUN_ID));

    private final VaultTableSql sql;
    private final ExistingVaultTable present;

    /** A run of a part looks at no other source, and takes their columns for text. */
    private final Predicate<Name> isSeen;

    private final boolean typesKnown;
    private final boolean emptiesSets;
    private final Optional<TypedColumn> order;
    private final Optional<ReadPositions> marks;
    private final List<FrozenSetting> commitments;
    private final Map<Name, Optional<ChangePoint>> compared = new LinkedHashMap<>();

    VaultTableDefinition(ModelPlanning planning, ResolvedVault vault, VaultTable table) {
        Optional<ResolvedSource> source = table.sources().stream().findFirst().map(vault::source);
        this.sql = new VaultTableSql(planning, table);
        this.present = new ExistingVaultTable(planning.state(), table);
        this.isSeen =
                name -> planning.request().inspection().of(vault.source(name)).isPresent();
        this.order = source.map(ResolvedSource::orderBy).filter(column -> followsOrder(table));
        this.typesKnown = vault.typesKnown();
        this.emptiesSets = table instanceof SatelliteTable satellite
                && satellite.kind() == Satellite.Kind.MULTI_ACTIVE
                && source.filter(found -> found.isFull() || found.marksDeletions())
                        .isPresent();
        this.marks = source.flatMap(found -> ReadPositions.of(table, found, order));
        this.commitments = FrozenSetting.allOf(sql, order);
        Map<Name, Optional<ChangePoint>> recorded = recordedColumns(present);
        comparedColumns(table).forEach(column -> compared.put(column.name(), since(column, recorded)));
    }

    public VaultTableSql sql() {
        return sql;
    }

    public VaultTable table() {
        return sql.table();
    }

    public Optional<ReadPositions> marks() {
        return marks;
    }

    /** Whether it is a used vault's hub or link. This model adds its keys to it, and leaves its shape to the owner. */
    public boolean isShared() {
        return !table().home().equals(sql.planning().model().home());
    }

    /** Each model that feeds the table notes the types of its own columns. */
    private Name keyTypesFact() {
        return isShared()
                ? KeyTypes.FACT.plus(" of "
                        + ModelPaths.between(
                                Project.SETTINGS_FILE, sql.planning().model().file()))
                : KeyTypes.FACT;
    }

    /** The columns that the table has although the model no longer names them. */
    public List<Column> formerColumns() {
        Set<Name> named = table().columns().stream()
                .map(column -> present.column(column).map(StoredColumn::name).orElse(column.name()))
                .collect(toSet());
        return present.stored().stream()
                .flatMap(stored -> stored.columns().stream())
                .filter(column -> column.name().isIdentifier() && !named.contains(column.name()))
                .flatMap(column -> Stream.ofNullable(column.type())
                        .map(type -> Column.of(
                                column.name(),
                                type,
                                fact(FrozenSetting.HASH_DIFF)
                                                .map(Name::of)
                                                .filter(column.name()::equals)
                                                .isPresent()
                                        ? Column.Role.HASH_DIFF
                                        : Column.Role.ATTRIBUTE)))
                .toList();
    }

    /** All of the table's columns, once this run has defined it. */
    public List<Column> allColumns() {
        return Stream.concat(table().columns().stream(), formerColumns().stream())
                .toList();
    }

    /** The columns that a version of a snapshot or a reference brings: all but those that date it. */
    public List<Column> loggedValues() {
        return allColumns().stream()
                .filter(column -> !List.of(Column.Role.LOAD_DATE, Column.Role.VALID_FROM, Column.Role.VALID_TO)
                        .contains(column.role()))
                .toList();
    }

    /** Those of its log of versions, for a table whose rows don't tell which run wrote them. */
    public Optional<List<Column>> logColumns() {
        return sql.hashKey().isPresent()
                ? Optional.empty()
                : Optional.of(Stream.concat(LOG_COLUMNS.stream(), loggedValues().stream())
                        .toList());
    }

    /** What was last noted of the table. */
    public Optional<String> fact(Name fact) {
        return present.fact(fact);
    }

    /** Whether an update has written rows to the table. */
    public boolean isLoaded() {
        return present.fact(FrozenSetting.KIND).isPresent();
    }

    public static boolean isLoaded(SchemaState state, VaultTable table) {
        return new ExistingVaultTable(state, table).fact(FrozenSetting.KIND).isPresent();
    }

    /** The fact that holds the last run in which a table read a source. */
    public static Name lastRunFact(ResolvedSource source) {
        return Name.of("deliveries_of_" + source.name().folded());
    }

    /** False for a new table. One that has read the source may still have no rows. */
    public static boolean hasRead(SchemaState state, VaultTable table, ResolvedSource source) {
        return isLoaded(state, table)
                || new ExistingVaultTable(state, table)
                        .fact(lastRunFact(source))
                        .isPresent();
    }

    /** Whether the table is there although no update has written to it: it is empty, or another tool began it. */
    public boolean isUnclaimed() {
        return present.stored().isPresent() && !isLoaded();
    }

    /** Whether it is a multi-active satellite whose source can leave a key without members. */
    public boolean emptiesSets() {
        return emptiesSets;
    }

    /** The key columns whose types have changed since a hub or a link was last loaded. */
    public List<KeyTypes.Change> retypedKeys() {
        return table() instanceof HubOrLink keyed
                ? present.fact(keyTypesFact())
                        .map(recorded -> new KeyTypes(keyed).changesFrom(recorded, isSeen))
                        .orElse(List.of())
                : List.of();
    }

    /** When an attribute began to be compared as it is now; empty if it always was. */
    public Optional<ChangePoint> since(Name attribute) {
        return compared.getOrDefault(attribute, Optional.empty());
    }

    /** Whether old versions may spell a value of this column in another way than the rows that made them. */
    public boolean wasWidenedToText(Column column) {
        List<Name> noted = Name.listOf(present.fact(WIDENED_TO_TEXT).orElse("").split(", ", -1));
        return becameText(column)
                || ExistingVaultTable.latestFirst(column.name(), column.formerly())
                        .anyMatch(noted::contains);
    }

    /** The name under which the table was first loaded, which stays through all its renames. */
    public String firstName() {
        return FrozenSetting.firstName(sql.planning().state(), table());
    }

    /** Whether a loaded satellite or snapshot has attributes that no run has filled yet. */
    public static boolean gainsAttributes(SchemaState state, VaultTable table) {
        List<Column> loaded = comparedWhenLoaded(state, table);
        return !(table instanceof HubOrLink)
                && isLoaded(state, table)
                && (table instanceof ReferenceTable
                        ? table.columns().stream()
                                .anyMatch(column -> new ExistingVaultTable(state, table)
                                        .column(column)
                                        .isEmpty())
                        : !loaded.containsAll(comparedColumns(table)));
    }

    /** The point at which this run begins to fill new attributes, if it does. */
    public Optional<ChangePoint> gainsAttributesAt() {
        return Optional.of(now()).filter(now -> gainsAttributes(sql.planning().state(), table()));
    }

    /** When the source was given its {@code orderBy}; empty if it has none or always had it. */
    public Optional<ChangePoint> orderedSince() {
        boolean isNew = order.isPresent()
                && isLoaded()
                && present.fact(FrozenSetting.ORDER).isEmpty();
        return isNew ? Optional.of(now()) : present.fact(ORDERED_SINCE).map(ChangePoint::parse);
    }

    /** All that a load notes of the definition. An empty value is not noted. */
    public Map<Name, String> facts() {
        Map<Name, String> facts = new LinkedHashMap<>();
        commitments.forEach(commitment -> facts.put(commitment.fact(), commitment.value()));
        if (table() instanceof HubOrLink keyed && typesKnown) {
            facts.put(keyTypesFact(), new KeyTypes(keyed).toString());
        }
        facts.put(OldSpellings.FACT, new OldSpellings(sql.planning().state(), table()).noted());
        facts.put(
                FrozenSetting.FIRST_NAME, FrozenSetting.firstName(sql.planning().state(), table()));
        facts.put(
                WIDENED_TO_TEXT,
                comparedColumns(table()).stream()
                        .filter(this::wasWidenedToText)
                        .map(column -> column.name().folded())
                        .collect(joining(", ")));
        orderedSince().ifPresent(since -> facts.put(ORDERED_SINCE, since.toString()));
        if (table() instanceof SatelliteTable satellite) {
            facts.put(COMPARE, EnumSpelling.of(satellite.card().compare()));
        }
        facts.put(
                COMPARED,
                compared.entrySet().stream()
                        .map(entry -> entry.getKey().folded()
                                + entry.getValue().map(since -> SINCE + since).orElse(""))
                        .collect(joining(", ")));
        return facts;
    }

    /** Records what has changed, if the table has rows by then. */
    public List<Statement> notes() {
        Dialect dialect = sql.dialect();
        List<String> changed = facts().entrySet().stream()
                .filter(fact ->
                        !fact.getValue().equals(present.fact(fact.getKey()).orElse("")))
                .map(fact -> "(" + dialect.text(fact.getKey().folded()) + ", " + dialect.text(fact.getValue()) + ")")
                .toList();
        return changed.isEmpty()
                ? List.of()
                : List.of(new LoadMetadata(sql.planning())
                        .notes(sql.of("""
                        -- The definition that these rows were loaded under
                select {name}, fact, fact_value, {run}
                from (values
                  {values}
                ) as noted (fact, fact_value)
                where exists (select 1 from {target}{real})
                """)
                                .with("name", dialect.text(table().name().folded()))
                                .with("values", String.join(",\n", changed))
                                .with("real", sql.hashKey().isPresent() ? " where run_id <> 0" : "")
                                .toString()));
    }

    ExistingVaultTable present() {
        return present;
    }

    /** Reports each change that the loaded rows wouldn't survive. */
    List<Finding> brokenCommitments() {
        return commitments.stream()
                .flatMap(commitment -> present
                        .fact(commitment.fact())
                        .filter(commitment.keeps().negate())
                        .stream()
                        .map(recorded -> Finding.error(
                                "DV100",
                                commitment.place(),
                                "%s was loaded with the %s '%s', and the model now has %s. Its history would no longer fit. Change that back, or load a table of another name.",
                                table().name(),
                                commitment.label(),
                                recorded,
                                commitment.value().isEmpty() ? "none" : "'" + commitment.value() + "'")))
                .toList();
    }

    /** Hubs and links go by load dates alone, and a timestamp snapshot uses the order only to settle ties. */
    private static boolean followsOrder(VaultTable table) {
        return table instanceof SnapshotTable snapshot ? snapshot.updatedAt() == null : !(table instanceof HubOrLink);
    }

    private static List<Column> comparedColumns(VaultTable table) {
        if (table instanceof SatelliteTable satellite) {
            return LoadedColumn.columns(satellite.attributes());
        }
        if (table instanceof SnapshotTable snapshot) {
            return LoadedColumn.columns(snapshot.checked());
        }
        return table instanceof LinkTable link ? LoadedColumn.columns(link.attributes()) : List.of();
    }

    /** The columns whose values a table has loaded and compared. */
    public static List<Column> comparedWhenLoaded(SchemaState state, VaultTable table) {
        Set<Name> recorded =
                recordedColumns(new ExistingVaultTable(state, table)).keySet();
        return table.columns().stream()
                .filter(column -> ExistingVaultTable.latestFirst(column.name(), column.formerly())
                        .anyMatch(recorded::contains))
                .toList();
    }

    private static Map<Name, Optional<ChangePoint>> recordedColumns(ExistingVaultTable present) {
        return present.fact(COMPARED).stream()
                .flatMap(list -> Stream.of(list.split(", ", -1)))
                .map(entry -> entry.split(SINCE, 2))
                .collect(toMap(
                        parts -> Name.of(parts[0]),
                        parts -> Stream.of(parts).skip(1).findFirst().map(ChangePoint::parse)));
    }

    private Optional<ChangePoint> since(Column column, Map<Name, Optional<ChangePoint>> recorded) {
        if (!isLoaded()) {
            return Optional.empty();
        }
        return ExistingVaultTable.latestFirst(column.name(), column.formerly())
                .filter(name -> recorded.containsKey(name) && !becameExact(column) && !becameText(column))
                .findFirst()
                .map(recorded::get)
                .orElseGet(() -> Optional.of(now()));
    }

    private boolean becameText(Column column) {
        return column.type().equals(DataType.TEXT)
                && present.column(column)
                        .filter(stored -> !DataType.TEXT.equals(stored.type()))
                        .isPresent();
    }

    /** Rows that were no change under {@code normalized} must not turn up as late ones. */
    private boolean becameExact(Column column) {
        return column.type().equals(DataType.TEXT)
                && table() instanceof SatelliteTable satellite
                && satellite.card().compare() == Satellite.Compare.EXACT
                && present.fact(COMPARE).equals(Optional.of(EnumSpelling.of(Satellite.Compare.NORMALIZED)));
    }

    private ChangePoint now() {
        return new ChangePoint(
                sql.planning().state().lastRunId(),
                present.fact(NEWEST_LOAD_DATE).flatMap(Moment::parse).orElse(VaultConventions.GHOST_DATE));
    }
}
