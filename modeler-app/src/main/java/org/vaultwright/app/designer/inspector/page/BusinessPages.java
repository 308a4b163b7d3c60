package org.vaultwright.app.designer.inspector.page;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;
import static org.vaultwright.app.designer.inspector.form.PlainSettings.setting;
import static org.vaultwright.app.designer.inspector.page.CommonFields.description;
import static org.vaultwright.app.designer.inspector.page.CommonFields.storage;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.gesture.DropOutcome;
import org.vaultwright.app.designer.gesture.SameAsWiring;
import org.vaultwright.app.designer.inspector.editor.SqlEditor;
import org.vaultwright.app.designer.inspector.form.FormField;
import org.vaultwright.app.designer.inspector.form.FormFields;
import org.vaultwright.app.designer.inspector.form.ListField;
import org.vaultwright.app.designer.inspector.form.SettingAccess;
import org.vaultwright.app.designer.inspector.live.ClustersView;
import org.vaultwright.core.model.Bridge;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.IdentityMap;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Pit;
import org.vaultwright.core.model.SourceQuery;
import org.vaultwright.core.model.SqlTable;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.BridgeTable;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.TableLists;

/** The fields of a Business Vault's cards, SCD2 tables aside. */
record BusinessPages(ReferableNames choices) {
    List<InspectorTab> sourceQuery(SettingAccess<SourceQuery> query) {
        return List.of(InspectorTab.of(
                "General",
                setting(query, "parent").offering(choices::hubsAndLinks),
                SqlEditor.query(
                        "Query",
                        query.at("sql", SourceQuery::sql),
                        () -> choices.upstream()
                                .<Table>flatMap(model -> model.tables().stream())
                                .toList()),
                FormFields.remark(
                        query,
                        () -> choices.table(HubOrLink.class, query.get().parent())
                                .map(parent -> "It returns %s, %s and these columns."
                                        .formatted(
                                                parent.hashKey().name(),
                                                parent.conventions().loadDate().name()))
                                .orElse("")),
                CommonFields.typedColumns(
                        "Columns",
                        query.at("columns", SourceQuery::columns),
                        List::of,
                        name -> choices.columnName(query, name)),
                description(query)));
    }

    List<InspectorTab> identityMap(SettingAccess<IdentityMap> map) {
        Supplier<List<Name>> ends = () -> choices.endsOf(map.get().link());
        InspectorTab general = InspectorTab.of(
                "General",
                FormFields.optionalName("Hub", map.optional("hub", IdentityMap::hub, this::withHub))
                        .offering(() -> choices.names(Hub.class)),
                FormFields.optionalName("Same-as link", map.optional("link", IdentityMap::link, this::withLink))
                        .offering(() -> Named.names(choices.cards(Link.class).stream()
                                .filter(link ->
                                        SameAsWiring.withLink(map.get(), link).isPresent())
                                .toList())),
                linkMaker(map),
                setting(map, "master").offering(ends),
                setting(map, "duplicate").offering(ends),
                setting(map, "since", "Merged since")
                        .offering(() -> Stream.concat(
                                        Stream.of(IdentityMap.ALWAYS, IdentityMap.LOAD_DATE),
                                        choices
                                                .qualifiedColumns(Named.names(choices.satellitesOf(
                                                        map.get().link())))
                                                .stream())
                                .toList()),
                setting(map, "unmapped", "Unmapped keys"),
                FormFields.remark(map, () -> switch (map.get().unmapped()) {
                            case SELF -> "They keep a history of their own.";
                            case QUARANTINE -> "Their rows are left out, and listed in a quarantine table.";
                            case DROP -> "Their rows are left out.";
                        })
                        .withStyleClass("aside"),
                setting(map, "frozen", "A durable key never changes once it is assigned"),
                description(map),
                storage(map, choices));
        return List.of(
                general,
                InspectorTab.of(
                        "Clusters",
                        FormFields.display(
                                "Clusters",
                                map,
                                () -> new ClustersView(
                                        choices.session(), () -> CardId.of(choices.file(), map.get())))));
    }

    private IdentityMap withLink(IdentityMap map, @Nullable Name link) {
        return choices.card(Link.class, link)
                .flatMap(found -> SameAsWiring.withLink(map, found))
                .orElse(map.withLink(link));
    }

    private IdentityMap withHub(IdentityMap map, @Nullable Name hub) {
        return choices.card(Hub.class, hub)
                .flatMap(found ->
                        choices.modelCards().map(modelCards -> new SameAsWiring(modelCards).withHub(map, found.name())))
                .orElse(map.withHub(hub));
    }

    private Optional<DropOutcome.Edit> missingLink(SettingAccess<IdentityMap> map) {
        return choices.modelCards().flatMap(modelCards -> new SameAsWiring(modelCards).missingLink(map.get()));
    }

    private FormField linkMaker(SettingAccess<IdentityMap> map) {
        return FormFields.column(List.of(
                        FormFields.remark(
                                map,
                                () ->
                                        "The hub has none. A new one goes into the vault, where you drop a source's two key columns on its ends."),
                        FormFields.action(
                                "Make its same-as link",
                                map,
                                drafts -> missingLink(map)
                                        .ifPresent(edit -> choices.session().edit(edit.text(), edit.change())))))
                .withRelevant(() -> missingLink(map).isPresent());
    }

    List<InspectorTab> pit(SettingAccess<Pit> pit) {
        SettingAccess<Pit.Keep> keep = pit.at("keep", Pit::keep);
        return List.of(InspectorTab.of(
                "General",
                setting(pit, "parent").offering(choices::hubsAndLinks),
                ListField.names(
                                pit.at("satellites", Pit::satellites),
                                "satellite",
                                () -> Named.names(choices.satellitesOf(pit.get().parent())))
                        .field("Satellites"),
                setting(pit, "cadence"),
                setting(pit, "anchor"),
                setting(pit, "horizonDays", "Horizon in days"),
                setting(pit, "start").prompting("the earliest row's day"),
                setting(pit, "end").prompting("the horizon"),
                setting(pit, "snapshotDate", "Date column"),
                setting(pit, "pointerSuffix"),
                setting(pit, "hashPointers", "Add hash pointers, for inner joins"),
                FormFields.group(
                        "Keep only the latest",
                        keep,
                        setting(keep, "daily", "Days"),
                        setting(keep, "weekly", "Weeks"),
                        setting(keep, "monthly", "Months"),
                        setting(keep, "yearly", "Years")),
                description(pit),
                storage(pit, choices)));
    }

    List<InspectorTab> bridge(SettingAccess<Bridge> bridge) {
        return List.of(InspectorTab.of(
                "General",
                ListField.of(
                                bridge.at("links", Bridge::links),
                                "link",
                                name -> new Bridge.Hop(Name.of(name), List.of()))
                        .offering(
                                () -> choices.names(Link.class),
                                hop -> hop.link().text())
                        .line(hop -> List.of(setting(hop, "link").offering(() -> choices.names(Link.class))))
                        .details(hop -> List.of(joins(bridge, hop)))
                        .field("Links, in the order in which they are joined"),
                FormFields.remark(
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
                description(bridge),
                storage(bridge, choices)));
    }

    private FormField joins(SettingAccess<Bridge> bridge, SettingAccess<Bridge.Hop> hop) {
        SettingAccess<List<Bridge.Join>> joins = hop.at("join", Bridge.Hop::join);
        Supplier<List<Name>> ends = () -> choices.endsOf(hop.get().link());
        Supplier<List<Name>> earlier = () -> bridge.get().links().stream()
                .takeWhile(not(hop.get()::equals))
                .flatMap(each -> choices.endsOf(each.link()).stream())
                .toList();
        return ListField.of(joins, "end", end -> new Bridge.Join(Name.of(end), Name.of(end)))
                .placed((join, position) -> joins.place().at(join.end()))
                .offering(ends, join -> join.end().text())
                .line(join -> List.of(
                        setting(join, "end", "Its end").offering(ends),
                        setting(join, "earlier", "Earlier column").offering(earlier)))
                .field("Join on (ends of the same name, if none is listed)");
    }

    List<InspectorTab> sqlTable(SettingAccess<SqlTable> table) {
        return List.of(InspectorTab.of(
                "General",
                SqlEditor.query(
                        "Query",
                        table.at("sql", SqlTable::sql),
                        () -> TableLists.ofType(Table.class, choices.tables())),
                setting(table, "materialize", "Stored as"),
                description(table),
                storage(table, choices)));
    }
}
