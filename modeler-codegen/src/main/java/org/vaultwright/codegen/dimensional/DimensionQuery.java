package org.vaultwright.codegen.dimensional;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.vaultwright.codegen.derived.TableLocator;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.codegen.sql.With;
import org.vaultwright.codegen.vault.RowText;
import org.vaultwright.core.model.value.OpenEnd;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.DateDimension;
import org.vaultwright.core.resolved.DeletionRule;
import org.vaultwright.core.resolved.DimensionTable;
import org.vaultwright.core.resolved.HubDimension;
import org.vaultwright.core.resolved.ReferenceDimension;
import org.vaultwright.core.resolved.ReferenceTable;
import org.vaultwright.core.resolved.ValidityColumns;
import org.vaultwright.core.resolved.VaultConventions;

/** All the rows of a dimension: its members with their keys and calculations, and the unknown member. */
record DimensionQuery(ModelPlanning planning, TableLocator locator, DimensionTable dimension) {
    String sql() {
        return rows(dimension.where());
    }

    /** The same, with the rows that its {@code where} leaves out. */
    String unfiltered() {
        return rows("");
    }

    /**
     * The rows of a hub's or a reference table's dimension before they have keys: the step {@code members}, with a hash
     * as {@code vw_key}, the business keys and the attributes, {@code vw_from}, and for type 2 {@code vw_to}.
     * {@code vw_since} says in which order rows are numbered.
     */
    With members() {
        if (dimension instanceof HubDimension ofHub) {
            return new HubMembers(planning.dialect(), locator, ofHub).steps();
        }
        With with = new With();
        with.step("members", "one row for each key", referenceRows((ReferenceDimension) dimension));
        return with;
    }

    /** Its keys are compared exactly, so they are hashed as a hashdiff is: with their letter case and their spaces. */
    private Sql referenceRows(ReferenceDimension ofReference) {
        Dialect dialect = planning.dialect();
        ReferenceTable reference = ofReference.reference();
        Function<Column, String> typed = column -> dialect.cast(dialect.name(column.name()), column.type());
        List<Column> keys = ofReference.businessKeys();
        Stream<String> columns = Stream.concat(
                keys.stream().map(key -> typed.apply(key) + " as " + dialect.name(key.name())),
                ofReference.attributes().stream()
                        .map(picked -> typed.apply(picked.from()) + " as " + dialect.name(picked.name())));
        return Sql.of("""
                select {hash} as vw_key,
                  {ghostDate} as vw_from, {loadDate} as vw_since,
                  {columns}
                from {reference} r
                """)
                .with(
                        "hash",
                        new DimensionKeys(planning, dimension)
                                .hashes()
                                .hashDiff(keys.stream()
                                        .map(key -> new RowText.Value(typed.apply(key), key.type()))
                                        .toList()))
                .with("ghostDate", dialect.timestamp(VaultConventions.GHOST_DATE))
                .with(
                        "loadDate",
                        dialect.name(reference.conventions().loadDate().name()))
                .with("columns", Sql.list(columns))
                .with("reference", locator.table(reference));
    }

    private String rows(String where) {
        With with = dimension instanceof DateDimension ? new With() : members();
        String keyed = dimension instanceof DateDimension dates
                ? new DateRows(planning, dates).addTo(with)
                : with.step("keyed", "each row under its key", keyed());
        List<Column> columns = dimension.columns();
        List<String> parts =
                new ArrayList<>(List.of(CalculatedRows.select(with, planning.dialect(), keyed, dimension, where)));
        if (dimension.card().unknownMember()) {
            parts.add(Sql.comment("the unknown member") + "\nselect "
                    + Sql.list(columns.stream().map(this::unknown)));
        }
        return with.select(Sql.unionAll(parts));
    }

    private Sql keyed() {
        Dialect dialect = planning.dialect();
        boolean numbered = dimension.hasSequenceKeys();
        String history = """
                row_number() over (partition by m.vw_key order by m.vw_from) as version,
                m.vw_from as valid_from, m.vw_to as valid_to, m.vw_to = %s as is_current,""".formatted(dialect.timestamp(OpenEnd.DEFAULT));
        return Sql.of("""
                select {key} as {name},
                  {history}
                  m.*
                from members m
                {numbers}
                """)
                .with(
                        "key",
                        numbered
                                ? "k.sequence_key"
                                : new DimensionKeys(planning, dimension).hashOf("m.vw_key", "m.vw_from"))
                .with("name", dialect.name(dimension.key().name()))
                .with("history", dimension.keepsHistory() ? history : "")
                .with(
                        "numbers",
                        numbered
                                ? "join " + new SequenceKeys(planning, dimension).table()
                                        + " k on k.hash_key = m.vw_key and k.valid_from = m.vw_from"
                                : "");
    }

    /** It is always current and never deleted, so that a join which asks for such rows loses no fact. */
    private String unknown(Column column) {
        Dialect dialect = planning.dialect();
        if (column.equals(dimension.key())) {
            return new DimensionKeys(planning, dimension).unknown();
        }
        if (column.equals(DeletionRule.IS_DELETED)) {
            return "false";
        }
        Map<Column, String> history = Map.of(
                DimensionTable.VERSION,
                "1",
                ValidityColumns.DEFAULT.from(),
                dialect.timestamp(VaultConventions.GHOST_DATE),
                ValidityColumns.DEFAULT.to(),
                dialect.timestamp(OpenEnd.DEFAULT),
                DimensionTable.IS_CURRENT,
                "true");
        return dimension.keepsHistory() && history.containsKey(column)
                ? requireNonNull(history.get(column))
                : dialect.nullOf(column.type());
    }
}
