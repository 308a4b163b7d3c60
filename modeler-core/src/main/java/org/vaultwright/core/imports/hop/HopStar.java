package org.vaultwright.core.imports.hop;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.DimensionalModel;
import org.vaultwright.core.model.Materialize;
import org.vaultwright.core.model.PickedColumn;
import org.vaultwright.core.model.value.ColumnRef;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.ResolvedBusiness;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Table;

/**
 * Makes a dimensional model of one of Hop's, or of several that share dimensions in a circle. Hop fills each table from a query of the user's. Here it
 * is derived from the vault, so a dimension's hub is found by its natural keys and each column by its name.
 */
final class HopStar {
    private static final String REBUILT =
            "It is now derived from the vault by the names of its columns, with keys and standard columns of Vaultwright's. Its SQL isn't carried over: see whether that filtered or computed anything.";

    /** The types of table that are part of a fact here, with what becomes of them. */
    private static final Map<String, String> PARTS_OF_FACTS = Map.of(
            "DIMENSION_ALIAS", "An alias needs no card here: facts name the dimension itself.",
            "JUNK_DIMENSION", "A junk dimension needs no card here: its columns stand in the facts that use it.",
            "RANGE_DIMENSION", "A range dimension needs no card here: it is a calculation in the facts that use it.");

    private final List<HopTable> tables;
    private final ResolvedVault vault;
    private final List<Scd2Table> merged;
    private final Map<ColumnRef, DataType> numericKeys;
    private final HopCanvas canvas;
    /** Those of all the models that are linked with these. */
    private final List<HopTable> family;

    private final Map<Name, Dimension> dimensions = new HashMap<>();

    /**
     * @param upstream the Business Vault or the vault that it reads
     * @param used the dimensions of the models that it uses
     * @param numericKeys as {@link HopVault#numericKeys}
     */
    HopStar(
            List<HopModel> models,
            List<HopModel> family,
            List<Dimension> used,
            ResolvedModel upstream,
            Map<ColumnRef, DataType> numericKeys) {
        this.tables = models.stream().flatMap(model -> model.tables().stream()).toList();
        this.family = family.stream().flatMap(model -> model.tables().stream()).toList();
        used.forEach(dimension -> dimensions.put(dimension.name(), dimension));
        this.vault = vaultOf(upstream);
        this.merged = upstream.all(Scd2Table.class);
        this.numericKeys = numericKeys;
        this.canvas = new HopCanvas(models);
    }

    static ResolvedVault vaultOf(ResolvedModel upstream) {
        return upstream instanceof ResolvedBusiness business
                ? requireNonNull(business.vault())
                : ResolvedVault.together(upstream.withUpstream());
    }

    /** How many of a model's tables the queries of these models name. */
    static long mentions(List<HopModel> models, ResolvedModel upstream) {
        return upstream.withUpstream().stream()
                .flatMap(model -> model.tables().stream())
                .filter(each -> models.stream()
                        .flatMap(model -> model.tables().stream())
                        .anyMatch(table -> HopQuery.of(table).names(each)))
                .count();
    }

    DimensionalModel model() {
        tables.stream().filter(table -> table.is("DIMENSION")).forEach(this::addDimension);
        for (HopTable table : tables) {
            String part = PARTS_OF_FACTS.get(table.type());
            if (table.is("FACT", "FACTLESS_FACT", "ACCUMULATING_SNAPSHOT_FACT", "BRIDGE")) {
                HopFact.of(table, this)
                        .ifPresentOrElse(
                                fact -> add(table, fact),
                                () -> canvas.leaveOut(table, "no hub or link has its measures"));
            } else if (part != null) {
                table.remark(part);
                table.node().skipAll();
            } else if (!table.is("DIMENSION")) {
                canvas.leaveOut(table, table.unknownType());
            }
        }
        return (DimensionalModel) canvas.drawn(DimensionalModel.BLANK.withMaterialize(Materialize.TABLE));
    }

    private void addDimension(HopTable table) {
        boolean isLookedUpByDay = family.stream()
                .anyMatch(fact -> fact.node().items("dimension_roles").stream()
                        .anyMatch(role -> role.flag("truncateToDateKey", false)
                                && dimensionName(fact, role).equals(table.name())));
        new HopDimension(table, vault, merged)
                .card(isLookedUpByDay)
                .ifPresentOrElse(
                        found -> {
                            Dimension dimension =
                                    found.isOfDays() && family.size() > tables.size() ? withRange(table, found) : found;
                            dimensions.put(table.name(), dimension.withName(table.name()));
                            add(table, dimension);
                        },
                        () -> canvas.leaveOut(table, "no hub or reference table has its natural keys"));
    }

    /** Without a range of its own, a date dimension would have only the days of its own model's facts. */
    private static Dimension withRange(HopTable table, Dimension dates) {
        table.remark(
                "Other models may use it, so it has the days from 1990 to 2050. Change 'from' and 'to' if they need more.");
        return dates.withFrom(LocalDate.of(1990, 1, 1)).withTo(LocalDate.of(2050, 12, 31));
    }

    private void add(HopTable table, Card card) {
        table.node().skip("sourceSql", "sourceType", "sourceConnection");
        if (!(card instanceof Dimension dimension && dimension.isOfDays())) {
            table.remark(REBUILT);
        }
        canvas.add(table, card);
    }

    ResolvedVault vault() {
        return vault;
    }

    Optional<DataType> numberTypeOf(ColumnRef key) {
        return Optional.ofNullable(numericKeys.get(key));
    }

    /** The table that a fact's model knows by a label. */
    Optional<HopTable> named(HopTable fact, String label) {
        return HopTable.find(fact.model().tables(), label);
    }

    /** What has become of the dimension in one of a fact's roles. */
    Optional<Dimension> dimensionOf(HopTable fact, HopNode role) {
        return Optional.ofNullable(dimensions.get(dimensionName(fact, role)));
    }

    private Name dimensionName(HopTable fact, HopNode role) {
        String label = role.text("dimensionTableName");
        return HopTable.nameOf(
                Stream.concat(tables.stream(), family.stream())
                        .filter(table -> table.is("DIMENSION"))
                        .toList(),
                named(fact, label)
                        .map(found -> found.node().text("referencedDimensionName", label))
                        .orElse(label));
    }

    /** An attribute or a measure. One that none of the holders has is remarked on. */
    static Optional<PickedColumn> pick(HopTable table, HopNode field, List<? extends Table> holders) {
        Name name = HopNode.identifier(field.text("fieldName"));
        Optional<PickedColumn> pick = HopQuery.of(table)
                .column(sourceField(field), holders)
                .map(held -> PickedColumn.BLANK
                        .withName(held.column().name().equals(name) ? null : name)
                        .withFrom(held.qualified())
                        .withDescription(field.text("description")));
        if (pick.isEmpty()) {
            table.remark("Its column " + name + " is left out: no table that it can read has one of that name.");
        }
        return pick;
    }

    /** What the table's query calls an attribute or a measure. */
    static Name sourceField(HopNode field) {
        return HopNode.identifier(field.text("sourceFieldName", field.text("fieldName")));
    }
}
