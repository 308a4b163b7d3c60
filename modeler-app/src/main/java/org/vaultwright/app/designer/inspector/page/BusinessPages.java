package org.vaultwright.app.designer.inspector.page;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;
import static org.vaultwright.app.designer.inspector.page.CommonFields.description;
import static org.vaultwright.app.designer.inspector.page.CommonFields.storage;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.gesture.Outcome;
import org.vaultwright.app.designer.gesture.SameAs;
import org.vaultwright.app.designer.inspector.editor.SqlEditor;
import org.vaultwright.app.designer.inspector.form.Field;
import org.vaultwright.app.designer.inspector.form.Fields;
import org.vaultwright.app.designer.inspector.form.Listing;
import org.vaultwright.app.designer.inspector.form.Slot;
import org.vaultwright.app.designer.inspector.form.Syntax;
import org.vaultwright.app.designer.inspector.live.ClustersView;
import org.vaultwright.core.model.Bridge;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.IdentityMap;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Named;
import org.vaultwright.core.model.Pit;
import org.vaultwright.core.model.SourceQuery;
import org.vaultwright.core.model.SqlTable;
import org.vaultwright.core.resolve.BridgeTable;
import org.vaultwright.core.resolve.CardId;
import org.vaultwright.core.resolve.KeyedTable;
import org.vaultwright.core.resolve.Table;
import org.vaultwright.core.resolve.Tables;

/** The fields of a Business Vault's cards, SCD2 tables aside. */
record BusinessPages(Choices choices) {
    List<Page> sourceQuery(Slot<SourceQuery> query) {
        return List.of(Page.of(
                "General",
                Fields.optionalName("Parent", query.optional("parent", SourceQuery::parent, SourceQuery::withParent))
                        .offering(choices::hubsAndLinks),
                SqlEditor.query(
                        "Query",
                        query.at("sql", SourceQuery::sql, SourceQuery::withSql),
                        () -> choices.upstream()
                                .<Table>flatMap(model -> model.tables().stream())
                                .toList()),
                Fields.remark(
                        query,
                        () -> choices.table(KeyedTable.class, query.get().parent())
                                .map(parent -> "It returns %s, %s and these columns."
                                        .formatted(
                                                parent.hashKey().name(),
                                                parent.conventions().loadDate().name()))
                                .orElse("")),
                CommonFields.typedColumns(
                        "Columns",
                        query.at("columns", SourceQuery::columns, SourceQuery::withColumns),
                        List::of,
                        name -> choices.columnName(query, name)),
                description(query, SourceQuery::description, SourceQuery::withDescription)));
    }

    List<Page> identityMap(Slot<IdentityMap> map) {
        Supplier<List<Name>> ends = () -> choices.endsOf(map.get().link());
        Page general = Page.of(
                "General",
                Fields.optionalName("Hub", map.optional("hub", IdentityMap::hub, this::withHub))
                        .offering(() -> choices.names(Hub.class)),
                Fields.optionalName("Same-as link", map.optional("link", IdentityMap::link, this::withLink))
                        .offering(() -> Named.names(choices.cards(Link.class).stream()
                                .filter(link -> SameAs.withLink(map.get(), link).isPresent())
                                .toList())),
                linkMaker(map),
                Fields.optionalName("Master", map.optional("master", IdentityMap::master, IdentityMap::withMaster))
                        .offering(ends),
                Fields.optionalName(
                                "Duplicate",
                                map.optional("duplicate", IdentityMap::duplicate, IdentityMap::withDuplicate))
                        .offering(ends),
                Fields.typed(
                                "Merged since",
                                map.at("since", IdentityMap::since, IdentityMap::withSince),
                                Syntax.NAME,
                                IdentityMap.ALWAYS)
                        .offering(() -> Stream.concat(
                                        Stream.of(IdentityMap.ALWAYS, IdentityMap.LOAD_DATE),
                                        choices
                                                .qualifiedColumns(Named.names(choices.satellitesOf(
                                                        map.get().link())))
                                                .stream())
                                .toList()),
                Fields.choice("Unmapped keys", map.at("unmapped", IdentityMap::unmapped, IdentityMap::withUnmapped)),
                Fields.remark(map, () -> switch (map.get().unmapped()) {
                            case SELF -> "They keep a history of their own.";
                            case QUARANTINE -> "Their rows are left out, and listed in a quarantine table.";
                            case DROP -> "Their rows are left out.";
                        })
                        .withStyleClass("aside"),
                Fields.flag(
                        "A durable key never changes once it is assigned",
                        map.at("frozen", IdentityMap::frozen, IdentityMap::withFrozen)),
                description(map, IdentityMap::description, IdentityMap::withDescription),
                storage(map, IdentityMap::withOptions, choices));
        return List.of(
                general,
                Page.of(
                        "Clusters",
                        Fields.display(
                                "Clusters",
                                map,
                                () -> new ClustersView(
                                        choices.session(), () -> CardId.of(choices.file(), map.get())))));
    }

    private IdentityMap withLink(IdentityMap map, @Nullable Name link) {
        return choices.card(Link.class, link)
                .flatMap(found -> SameAs.withLink(map, found))
                .orElse(map.withLink(link));
    }

    private IdentityMap withHub(IdentityMap map, @Nullable Name hub) {
        return choices.card(Hub.class, hub)
                .flatMap(found -> choices.board().map(board -> new SameAs(board).withHub(map, found.name())))
                .orElse(map.withHub(hub));
    }

    private Optional<Outcome.Edit> missingLink(Slot<IdentityMap> map) {
        return choices.board().flatMap(board -> new SameAs(board).missingLink(map.get()));
    }

    private Field linkMaker(Slot<IdentityMap> map) {
        return Fields.column(List.of(
                        Fields.remark(
                                map,
                                () ->
                                        "The hub has none. A new one goes into the vault, where you drop a source's two key columns on its ends."),
                        Fields.action(
                                "Make its same-as link",
                                map,
                                drafts -> missingLink(map)
                                        .ifPresent(edit -> choices.session().edit(edit.text(), edit.change())))))
                .withRelevant(() -> missingLink(map).isPresent());
    }

    List<Page> pit(Slot<Pit> pit) {
        return List.of(Page.of(
                "General",
                Fields.optionalName("Parent", pit.optional("parent", Pit::parent, Pit::withParent))
                        .offering(choices::hubsAndLinks),
                Listing.names(
                                pit.at("satellites", Pit::satellites, Pit::withSatellites),
                                "satellite",
                                () -> Named.names(choices.satellitesOf(pit.get().parent())))
                        .field("Satellites"),
                Fields.choice("Cadence", pit.at("cadence", Pit::cadence, Pit::withCadence)),
                Fields.choice("Anchor", pit.at("anchor", Pit::anchor, Pit::withAnchor)),
                Fields.typed(
                        "Horizon in days",
                        pit.at("horizonDays", Pit::horizonDays, Pit::withHorizonDays),
                        Syntax.COUNT,
                        Pit.BLANK.horizonDays()),
                Fields.typed("Start", pit.optional("start", Pit::start, Pit::withStart), Syntax.DATE.optional())
                        .prompting("the earliest row's day"),
                Fields.typed("End", pit.optional("end", Pit::end, Pit::withEnd), Syntax.DATE.optional())
                        .prompting("the horizon"),
                Fields.typed(
                        "Date column",
                        pit.at("snapshotDate", Pit::snapshotDate, Pit::withSnapshotDate),
                        Syntax.NAME,
                        Pit.BLANK.snapshotDate()),
                Fields.typed(
                        "Pointer suffix",
                        pit.at("pointerSuffix", Pit::pointerSuffix, Pit::withPointerSuffix),
                        Syntax.TEXT,
                        Pit.BLANK.pointerSuffix()),
                Fields.flag(
                        "Add hash pointers, for inner joins",
                        pit.at("hashPointers", Pit::hashPointers, Pit::withHashPointers)),
                description(pit, Pit::description, Pit::withDescription),
                storage(pit, Pit::withOptions, choices)));
    }

    List<Page> bridge(Slot<Bridge> bridge) {
        return List.of(Page.of(
                "General",
                Listing.of(
                                bridge.at("links", Bridge::links, Bridge::withLinks),
                                "link",
                                name -> new Bridge.Hop(Name.of(name), List.of()))
                        .offering(
                                () -> choices.names(Link.class),
                                hop -> hop.link().text())
                        .line(hop -> List.of(Fields.name(
                                        "Link",
                                        hop.at(
                                                "link",
                                                Bridge.Hop::link,
                                                (old, link) -> new Bridge.Hop(link, old.join())))
                                .offering(() -> choices.names(Link.class))))
                        .details(hop -> List.of(joins(bridge, hop)))
                        .field("Links, in the order in which they are joined"),
                Fields.remark(
                        bridge,
                        () -> choices.table(BridgeTable.class, bridge.get().name()).stream()
                                .flatMap(table -> table.hops().stream())
                                .flatMap(hop -> hop.joins().stream()
                                        .map(join -> "%s.%s joins %s."
                                                .formatted(
                                                        hop.active().link().name(),
                                                        join.end().name(),
                                                        join.earlier().name())))
                                .collect(joining("\n"))),
                description(bridge, Bridge::description, Bridge::withDescription),
                storage(bridge, Bridge::withOptions, choices)));
    }

    private Field joins(Slot<Bridge> bridge, Slot<Bridge.Hop> hop) {
        Slot<List<Bridge.Join>> joins = hop.at("join", Bridge.Hop::join, (old, all) -> new Bridge.Hop(old.link(), all));
        Supplier<List<Name>> ends = () -> choices.endsOf(hop.get().link());
        Supplier<List<Name>> earlier = () -> bridge.get().links().stream()
                .takeWhile(not(hop.get()::equals))
                .flatMap(each -> choices.endsOf(each.link()).stream())
                .toList();
        return Listing.of(joins, "end", end -> new Bridge.Join(Name.of(end), Name.of(end)))
                .placed((join, position) -> joins.place().at(join.end()))
                .offering(ends, join -> join.end().text())
                .line(join -> List.of(
                        Fields.name(
                                        "Its end",
                                        join.at(
                                                "end",
                                                Bridge.Join::end,
                                                (old, end) -> new Bridge.Join(end, old.earlier())))
                                .offering(ends),
                        Fields.name(
                                        "Earlier column",
                                        join.at(
                                                "earlier",
                                                Bridge.Join::earlier,
                                                (old, name) -> new Bridge.Join(old.end(), name)))
                                .offering(earlier)))
                .field("Join on (ends of the same name, if none is listed)");
    }

    List<Page> sqlTable(Slot<SqlTable> table) {
        return List.of(Page.of(
                "General",
                SqlEditor.query(
                        "Query",
                        table.at("sql", SqlTable::sql, SqlTable::withSql),
                        () -> Tables.ofType(Table.class, choices.tables())),
                Fields.choice("Stored as", table.at("materialize", SqlTable::materialize, SqlTable::withMaterialize)),
                description(table, SqlTable::description, SqlTable::withDescription),
                storage(table, SqlTable::withOptions, choices)));
    }
}
