package org.vaultwright.codegen.vault.delivery;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.codegen.source.DeliveryQuery;
import org.vaultwright.codegen.source.SourceReading;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.Calculation;
import org.vaultwright.core.model.CsvOptions;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SourceColumn;
import org.vaultwright.core.model.SqlText;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.plan.LoadedSourceTraits;
import org.vaultwright.core.plan.SourceShape;
import org.vaultwright.core.plan.StoredType;
import org.vaultwright.core.resolved.Feed;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.LoadedColumn;
import org.vaultwright.core.resolved.PersonalColumns;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.TableLists;
import org.vaultwright.core.source.SourceExpressions;

/** A source's rows as they were stored in JSON, in the archive or among the rejects, as a source of their own. */
public record JsonRows(ModelPlanning planning, ResolvedSource source) {
    /** The field with the load date of a row that doesn't bring its own. */
    static final Name ARCHIVED_AT = Name.of("vaultwright_archived_at");

    private static final Name LOAD_DATE = Name.of("vaultwright_load_date");
    private static final Name STORED = Name.of("vaultwright_stored");
    private static final Name BLANKED = Name.of("vaultwright_blanked");

    /** Reads archived rows as the source reads its own. Where they are has yet to be said. */
    ResolvedSource archived() {
        Source card = source.card();
        List<TypedColumn> columns = new ArrayList<>(deliveredColumns(Stream.concat(
                        Named.names(source.needs()).stream(),
                        card.expressions().flatMap(sql -> SqlText.columnsIn(sql).stream()))
                .toList()));
        List<Calculation> derived = new ArrayList<>(card.derived());
        TypedColumn loadDate = source.loadDate();
        if (loadDate == null) {
            loadDate = TypedColumn.of(LOAD_DATE, DataType.TIMESTAMP);
            columns.add(TypedColumn.of(ARCHIVED_AT, DataType.TEXT));
            derived.add(Calculation.BLANK
                    .withName(LOAD_DATE)
                    .withType(DataType.TIMESTAMP)
                    .withSql("cast(" + ARCHIVED_AT + " as timestamp)"));
        }
        List<TypedColumn> erasedFields = erasedFields();
        columns.addAll(erasedFields);
        ErasedRow erased = new ErasedRow(vault(), source);
        boolean filtersByErased = new ErasedKeys(planning)
                .marks().stream()
                        .flatMap(mark -> erased.behind(mark).stream())
                        .anyMatch(column -> SqlText.dependsOn(card, card.where(), column));
        Source.Dedupe dedupe = card.dedupe();
        return variant(
                        Source.BLANK
                                .withRecordSource(card.recordSource())
                                .withLoadDate(new Source.LoadDate(loadDate.name(), ""))
                                .withOrderBy(card.orderBy())
                                .withDedupe(
                                        dedupe.by().isEmpty()
                                                ? dedupe
                                                : new Source.Dedupe(
                                                        Stream.concat(
                                                                        dedupe.by().stream(),
                                                                        Named.names(erasedFields).stream())
                                                                .toList(),
                                                        dedupe.keepHighest()))
                                .withDeleted(card.deletion())
                                .withWhere(
                                        filtersByErased
                                                ? Sql.bracketed(card.where()) + " or " + ErasedRow.MARK + " is not null"
                                                : card.where())
                                .withBadRows(card.badRows())
                                .withRules(card.rules())
                                .withCsv(CsvOptions.BLANK
                                        .withNullValues(card.csv().nullValues())
                                        .withDateFormat(card.csv().dateFormat())
                                        .withDecimalMark(
                                                source.connection().isPresent()
                                                        ? "."
                                                        : card.csv().decimalMark())),
                        columns,
                        derived)
                .withLoadDate(loadDate)
                .withOrderBy(source.orderBy())
                .withRecordSource(source.recordSource());
    }

    /** The fields that an erased row has beside its columns, where there can be one. */
    List<TypedColumn> erasedFields() {
        return new ErasedKeys(planning).marks().isEmpty()
                ? List.of()
                : Stream.concat(Stream.of(ErasedRow.MARK), feeds().map(ErasedRow::hashField))
                        .distinct()
                        .map(name -> TypedColumn.of(name, DataType.TEXT))
                        .toList();
    }

    /**
     * A query for each stored row's JSON, {@code vw_stored}, what an erasure leaves of it, {@code vw_blanked}, and a {@code
     * vw_fault} where its keys can't be read.
     *
     * @param rows a query with {@code row_data}
     */
    public String erasing(String rows) {
        Stream<TypedColumn> naturalKeys = new ErasedKeys(planning)
                .marks().stream()
                        .filter(mark -> mark.table().sources().contains(source.name()))
                        .flatMap(mark -> mark.route() instanceof PersonalColumns.BusinessKey key
                                ? key.parts().stream().map(LoadedColumn::from)
                                : Stream.empty());
        List<Name> keys = Stream.concat(feeds().flatMap(feed -> HashedRows.keyParts(feed).stream()), naturalKeys)
                .map(TypedColumn::name)
                .toList();
        Source card = source.card();
        List<Calculation> derived = card.derived().stream()
                .filter(column -> keys.stream()
                        .anyMatch(key ->
                                SqlText.dependsOn(card, planning.dialect().quoted(key.text()), column.name())))
                .toList();
        List<TypedColumn> columns = new ArrayList<>(deliveredColumns(keys));
        columns.addAll(erasedFields());
        Stream.of(STORED, BLANKED).forEach(name -> columns.add(TypedColumn.of(name, DataType.TEXT)));
        DeliveryQuery typed = inTheVault(variant(Source.BLANK, columns, derived), rows);
        return Sql.of("""
                select {stored} as vw_stored, {blanked} as vw_blanked, vw_fault
                from (
                  {hashed}
                ) hashed
                """)
                .with("stored", typed.column(STORED))
                .with("blanked", typed.column(BLANKED))
                .with(
                        "hashed",
                        new HashedRows(planning, typed, vault().readersOf(source))
                                .query(List.of(typed.column(BLANKED))))
                .toString();
    }

    /** Reads them on the vault's connection. {@code rows} is a query with {@code row_data}. */
    DeliveryQuery inTheVault(ResolvedSource variant, String rows) {
        Dialect dialect = planning.dialect();
        Map<Name, StoredType> types = new HashMap<>(source.connection()
                .flatMap(own -> shape())
                .map(SourceShape::storedTypes)
                .orElse(Map.of()));
        List<TypedColumn> columns = new ArrayList<>();
        List<String> items = new ArrayList<>();
        for (Name column : Named.names(variant.delivered())) {
            Name spelled = source.connection()
                    .flatMap(own -> shape())
                    .flatMap(shape -> Named.find(shape.columns(), column))
                    .map(TypedColumn::name)
                    .orElse(column.isIdentifier() ? Name.of(dialect.stored(column)) : column);
            columns.add(TypedColumn.of(spelled, DataType.TEXT));
            types.put(spelled, new StoredType(DataType.TEXT, StoredType.Fit.EXACT));
            items.add((List.of(STORED, BLANKED).contains(column) ? "row_data" : dialect.jsonField("row_data", column))
                    + " as " + dialect.quoted(spelled.text()));
        }
        ResolvedSource query = variant.withLocation(new ResolvedSource.InQuery(planning.connection()))
                .withCard(variant.card()
                        .withQuery("select " + Sql.list(items) + "\nfrom " + Sql.bracketed(rows) + " stored"));
        SourceShape shape = SourceShape.of(columns)
                .withStoredTypes(types)
                .withMemory(shape().map(SourceShape::memory).orElse(LoadedSourceTraits.NONE));
        return SourceReading.plan(planning, query, shape).orElseThrow();
    }

    /** The delivered columns behind some, each in the type that the source gives it. */
    private List<TypedColumn> deliveredColumns(List<Name> wanted) {
        Optional<List<TypedColumn>> seen =
                source.connection().flatMap(own -> shape()).map(SourceShape::columns);
        return SourceExpressions.deliveredBehind(source.card(), wanted).stream()
                .map(name -> Named.find(source.delivered(), name)
                        .map(ResolvedSource.Need::column)
                        .or(() -> seen.flatMap(columns -> Named.find(columns, name)))
                        .orElse(TypedColumn.of(name, DataType.TEXT)))
                .toList();
    }

    private ResolvedSource variant(Source card, List<TypedColumn> columns, List<Calculation> derived) {
        List<ResolvedSource.Need> needs = Stream.concat(
                        columns.stream(), derived.stream().map(column -> TypedColumn.of(column.name(), column.type())))
                .map(column -> new ResolvedSource.Need(column, source.place()))
                .toList();
        return new ResolvedSource(
                source.home(),
                card.withName(source.name())
                        .withColumns(columns.stream()
                                .map(column -> SourceColumn.of(column.name(), column.type()))
                                .toList())
                        .withDerived(derived),
                source.location(),
                needs,
                null,
                null,
                null);
    }

    private Stream<Feed> feeds() {
        return TableLists.ofType(HubOrLink.class, vault().fedBy(source)).stream()
                .flatMap(table -> HashedRows.feedsOf(table, source));
    }

    private Optional<SourceShape> shape() {
        return planning.request().inspection().of(source);
    }

    private ResolvedVault vault() {
        return (ResolvedVault) planning.model();
    }
}
