package org.vaultwright.codegen.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.Planning;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.DataType;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.TypedColumn;
import org.vaultwright.core.plan.Action;
import org.vaultwright.core.plan.FileScan;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Plan;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.resolve.Column;
import org.vaultwright.core.resolve.ResolvedSource;

/**
 * Plans the way from a source's definition to its typed rows. Files are read by the embedded engine,
 * and a table or query by its own connection; where the model lives elsewhere, the rows are copied.
 */
public final class SourceReading {
    private final Planning planning;
    private final ResolvedSource source;
    private final @Nullable SourceShape shape;
    private final Aliases aliases;
    private final LoadDates dates;

    private SourceReading(Planning planning, ResolvedSource source, Set<FileScan.DataFile> skipped) {
        this.planning = planning;
        this.source = source;
        this.shape = planning.request()
                .inspection()
                .of(source)
                .map(whole -> whole.without(skipped))
                .orElse(null);
        this.aliases = new Aliases(source, planning.dialect());
        this.dates = new LoadDates(planning, source, shape);
    }

    /** Adds the staging steps that it needs. Empty if no file is left to read, as when an optional source has none today. */
    public static Optional<Delivery> plan(Planning planning, ResolvedSource source, Set<FileScan.DataFile> skipped) {
        return new SourceReading(planning, source, skipped).delivery();
    }

    private Optional<Delivery> delivery() {
        if (shape != null && source.connection().isEmpty()) {
            if (shape.scans().isEmpty()) {
                return Optional.empty();
            }
            if (shape.scans().stream().allMatch(scan -> scan.layout().header().isEmpty())) {
                return Optional.of(withoutRows());
            }
        }
        Name reader = reader();
        Dialect dialect = planning.dialect(reader);
        Origin origin = source.location() instanceof ResolvedSource.InFiles files
                ? new FileOrigin(source, files, shape, dialect)
                : new DatabaseOrigin(source, shape, dialect);
        RowQuery rows = new RowQuery(source, origin, shape == null ? Map.of() : shape.exactTypes(), dialect);
        return Optional.of(
                reader.equals(planning.connection())
                        ? new Delivery(rows.select(columns(rows::value)), List.of(), aliases, dates)
                        : copied(reader, rows));
    }

    private Name reader() {
        return source.connection()
                .map(own -> planning.reaches(own) ? planning.connection() : own)
                .orElse(planning.dialect().readsFiles() ? planning.connection() : Plan.FILE_READER);
    }

    private Delivery copied(Name reader, RowQuery rows) {
        List<String> values = new ArrayList<>();
        source.needs()
                .forEach(need -> values.add(Stages.as(
                        rows.value(need.column()), planning.dialect(reader).name(aliases.of(need.name())))));
        standardColumns().forEach(column -> values.add(column.name().text()));
        String table = planning.staging("copy", source.name());
        List<Column> columns = readColumns().stream()
                .map(column -> Column.of(column.name(), column.type(), Column.Role.ATTRIBUTE))
                .toList();
        Action create =
                new Action.Execute(List.of(Statement.of(planning.dialect().createStaging(table, columns))));
        Step.Id created = planning.add(Phase.STAGE, "Make room for " + source.name(), source, create, List.of());
        Action copy = new Action.Copy(reader, rows.select(values), null, table, readColumns());
        Step.Id copied = planning.add(Phase.STAGE, "Copy " + source.name(), source, copy, List.of(created));
        return new Delivery(fromTable(table), List.of(copied), aliases, dates);
    }

    /** Files that are empty to the last byte have no columns for an expression to name. */
    private Delivery withoutRows() {
        Dialect dialect = planning.dialect();
        String nothing = Sql.list(readColumns().stream()
                .map(column -> Stages.as(dialect.nullOf(column.type()), dialect.name(column.name()))));
        return new Delivery(
                fromTable("(select " + nothing + ") as delivered") + "\nwhere false", List.of(), aliases, dates);
    }

    private String fromTable(String table) {
        return Stages.select(columns(column -> aliases.sql(column.name())), table);
    }

    private List<String> columns(Function<TypedColumn, String> value) {
        List<String> items = new ArrayList<>();
        source.needs().forEach(need -> items.add(Stages.as(value.apply(need.column()), aliases.sql(need.name()))));
        items.add(Stages.as(dates.ofRow(), Delivery.LOAD_TS));
        items.addAll(List.of(
                Delivery.RECORD_SOURCE, Delivery.DELETED, Stages.as(dates.fault(), Delivery.FAULT), Delivery.PLACE));
        if (rejects()) {
            items.add(Delivery.ROW_DATA);
        }
        return items;
    }

    /** What the reading engine knows of a row, which is all but the run time. */
    private List<TypedColumn> readColumns() {
        return Stream.concat(
                        source.needs().stream()
                                .map(need -> TypedColumn.of(
                                        aliases.of(need.name()), need.column().type())),
                        standardColumns().stream())
                .toList();
    }

    private List<TypedColumn> standardColumns() {
        List<TypedColumn> columns = new ArrayList<>();
        if (source.isDated()) {
            columns.add(TypedColumn.of(Name.of(Delivery.LOAD_TS), DataType.TIMESTAMP));
        }
        columns.add(TypedColumn.of(Name.of(Delivery.DELETED), DataType.BOOLEAN));
        Stream.of(Delivery.RECORD_SOURCE, Delivery.FAULT, Delivery.PLACE, Delivery.ROW_DATA)
                .filter(name -> rejects() || !name.equals(Delivery.ROW_DATA))
                .forEach(name -> columns.add(TypedColumn.of(Name.of(name), DataType.TEXT)));
        return columns;
    }

    private boolean rejects() {
        return source.card().badRows() == Source.BadRows.REJECT;
    }
}
