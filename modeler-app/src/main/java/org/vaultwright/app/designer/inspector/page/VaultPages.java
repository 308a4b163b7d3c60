package org.vaultwright.app.designer.inspector.page;

import static java.util.Objects.requireNonNullElse;
import static org.vaultwright.app.designer.inspector.form.PlainSettings.setting;
import static org.vaultwright.app.designer.inspector.page.CommonFields.attributes;
import static org.vaultwright.app.designer.inspector.page.CommonFields.description;
import static org.vaultwright.app.designer.inspector.page.CommonFields.storage;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.vaultwright.app.designer.inspector.form.FormField;
import org.vaultwright.app.designer.inspector.form.FormFields;
import org.vaultwright.app.designer.inspector.form.ListField;
import org.vaultwright.app.designer.inspector.form.SettingAccess;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.KeyName;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Reference;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Snapshot;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.StandardColumns;
import org.vaultwright.core.model.Validity;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.SatelliteTable;

/** The fields of a Data Vault's tables. */
record VaultPages(ReferableNames choices) {
    List<InspectorTab> hub(SettingAccess<Hub> hub) {
        SettingAccess<List<KeyName>> keys = hub.at("businessKeys", Hub::businessKeys);
        return List.of(InspectorTab.of(
                "General",
                keyNames(
                                hub,
                                keys,
                                "business key",
                                () -> hub.get().feeds().stream()
                                        .flatMap(feed -> choices.sourceColumnNames(feed.source()).stream())
                                        .toList())
                        .field("Business keys"),
                ListField.of(hub.at("feeds", Hub::feeds), "source", name -> new Hub.Feed(Name.of(name), List.of(), ""))
                        .offering(this::sources)
                        .line(feed -> List.of(source(feed.at("source", Hub.Feed::source))))
                        .details(feed -> List.of(
                                new KeyFields(
                                                choices,
                                                () -> Optional.of(feed.get().source()),
                                                Name::text)
                                        .ofHub(
                                                feed.at("keys", Hub.Feed::keys),
                                                () -> hub.get().keyNames()),
                                setting(feed, "description")))
                        .unfolded()
                        .field("Feeds"),
                CommonFields.hashKey(hub, choices),
                setting(hub, "caseSensitive", "Letter case tells keys apart"),
                setting(hub, "personal", "Its business keys are personal data"),
                description(hub),
                storage(hub, choices)));
    }

    List<InspectorTab> link(SettingAccess<Link> link) {
        Supplier<Optional<Name>> firstSource =
                () -> link.get().feeds().stream().map(Link.Feed::source).findFirst();
        InspectorTab general = InspectorTab.of(
                "General",
                ListField.keyed(link.at("ends", Link::ends), "hub", hub -> endOn(hub, link.get()))
                        .offering(() -> choices.names(Hub.class))
                        .line(end -> List.of(
                                FormFields.name("Column", choices.columnName(link, end.at("name", Link.End::name))),
                                setting(end, "hub").offering(() -> choices.names(Hub.class))))
                        .details(end -> List.of(CommonFields.formerly(end.at("formerly", Link.End::formerly))))
                        .field("Ends"),
                keyNames(
                                link,
                                link.at("dependentKeys", Link::dependentKeys),
                                "dependent key",
                                () -> choices.sourceColumnNames(
                                        firstSource.get().orElse(null)))
                        .field("Dependent keys"),
                attributes("Attributes", link, link.at("attributes", Link::attributes), firstSource, choices),
                CommonFields.hashKey(link, choices),
                description(link),
                storage(link, choices));
        FormField feeds = ListField.of(
                        link.at("feeds", Link::feeds), "source", name -> new Link.Feed(Name.of(name), List.of(), ""))
                .offering(this::sources)
                .line(feed -> List.of(source(feed.at("source", Link.Feed::source))))
                .details(feed -> List.of(
                        new KeyFields(choices, () -> Optional.of(feed.get().source()), Name::text)
                                .ofLink(feed.at("keys", Link.Feed::keys), () -> Optional.of(link.get())),
                        setting(feed, "description")))
                .unfolded()
                .field("");
        return List.of(general, InspectorTab.of("Feeds", feeds));
    }

    List<InspectorTab> satellite(SettingAccess<Satellite> satellite) {
        SettingAccess<Optional<Name>> source = satellite.optional("source", Satellite::source);
        InspectorTab general = InspectorTab.of(
                "General",
                setting(satellite, "parent").offering(choices::hubsAndLinks),
                optionalSource(source),
                setting(satellite, "kind"),
                setting(satellite, "compare"),
                setting(satellite, "hashDiff")
                        .withPrompt(() -> choices.table(
                                        SatelliteTable.class, satellite.get().name())
                                .flatMap(SatelliteTable::hashDiff)
                                .map(column -> column.name().text())
                                .orElse("none")),
                parentKeys(satellite, source),
                ListField.names(
                                satellite.at("activeKeys", Satellite::activeKeys),
                                "column",
                                () -> Named.names(satellite.get().attributes()))
                        .field("Active keys")
                        .when(() -> satellite.get().kind() == Satellite.Kind.MULTI_ACTIVE),
                FormFields.choice(
                                "Rows",
                                satellite.optional("rows", Satellite::rows),
                                List.of(
                                        Optional.empty(),
                                        Optional.of(Satellite.Rows.SETS),
                                        Optional.of(Satellite.Rows.MEMBERS)),
                                rows -> rows.map(EnumSpelling::of).orElse("not stated"))
                        .withHint("Sets: a key comes with all its rows. Members: each row changes or removes one.")
                        .when(() -> satellite.get().kind() == Satellite.Kind.MULTI_ACTIVE),
                ListField.names(
                                satellite.at("drivingKey", Satellite::drivingKey),
                                "end",
                                () -> choices.endsOf(satellite.get().parent()))
                        .field("Driving key")
                        .when(() -> satellite.get().kind() == Satellite.Kind.EFFECTIVITY),
                CommonFields.personal(satellite.at("personal", Satellite::personal), choices),
                description(satellite),
                storage(satellite, choices));
        return List.of(
                general,
                InspectorTab.of(
                        "Attributes",
                        attributes(
                                "Attributes",
                                satellite,
                                satellite.at("attributes", Satellite::attributes),
                                source::get,
                                choices),
                        attributes(
                                "Extras", satellite, satellite.at("extras", Satellite::extras), source::get, choices)));
    }

    List<InspectorTab> reference(SettingAccess<Reference> table) {
        SettingAccess<Optional<Name>> source = table.optional("source", Reference::source);
        return List.of(InspectorTab.of(
                "General",
                optionalSource(source),
                attributes("Keys", table, table.at("keys", Reference::keys), source::get, choices),
                attributes("Attributes", table, table.at("attributes", Reference::attributes), source::get, choices),
                CommonFields.personal(table.at("personal", Reference::personal), choices),
                description(table),
                storage(table, choices)));
    }

    List<InspectorTab> snapshot(SettingAccess<Snapshot> table) {
        SettingAccess<Optional<Name>> source = table.optional("source", Snapshot::source);
        Supplier<List<Name>> columns =
                () -> choices.sourceColumnNames(table.get().source());
        InspectorTab general = InspectorTab.of(
                "General",
                optionalSource(source),
                attributes("Unique key", table, table.at("uniqueKey", Snapshot::uniqueKey), source::get, choices),
                attributes(
                        "Attributes (all other columns, if none is listed)",
                        table,
                        table.at("attributes", Snapshot::attributes),
                        source::get,
                        choices),
                CommonFields.personal(table.at("personal", Snapshot::personal), choices),
                description(table),
                storage(table, choices));
        InspectorTab versions = InspectorTab.of(
                "Versions",
                setting(table, "strategy"),
                ListField.names(table.at("checkColumns", Snapshot::checkColumns), "column", columns)
                        .field("Columns to check (all attributes, if none is listed)")
                        .when(() -> table.get().strategy() == Snapshot.Strategy.CHECK),
                ListField.names(table.at("exceptColumns", Snapshot::exceptColumns), "column", columns)
                        .field("Columns that open no version")
                        .when(() -> table.get().strategy() == Snapshot.Strategy.CHECK),
                setting(table, "updatedAt").offering(columns),
                setting(table, "hardDeletes"),
                CommonFields.validity(table.inline(Snapshot::validity, Snapshot::withValidity), () -> Validity.BLANK));
        return List.of(general, versions);
    }

    private FormField parentKeys(SettingAccess<Satellite> satellite, SettingAccess<Optional<Name>> source) {
        SettingAccess<Satellite.Keys> keys = satellite.at("keys", Satellite::keys);
        KeyFields fields = new KeyFields(choices, source::get, key -> "as its parent's feed");
        return FormFields.group(
                        "Source columns of the parent's key",
                        keys,
                        fields.ofLink(
                                keys.inline(Satellite.Keys::ofLink, (old, all) -> new Satellite.Keys(List.of(), all)),
                                () -> choices.card(Link.class, satellite.get().parent())),
                        fields.ofHub(
                                keys.inline(Satellite.Keys::ofHub, (old, all) -> new Satellite.Keys(all, List.of())),
                                () -> choices.card(Hub.class, satellite.get().parent())
                                        .map(Hub::keyNames)
                                        .orElse(List.of())))
                .withRelevant(() -> choices.hubsAndLinks()
                                .contains(requireNonNullElse(satellite.get().parent(), Name.EMPTY))
                        || !keys.get().equals(Satellite.Keys.BLANK));
    }

    private ListField<KeyName> keyNames(
            SettingAccess<? extends Card> table,
            SettingAccess<List<KeyName>> keys,
            String noun,
            Supplier<List<Name>> offered) {
        return ListField.of(keys, noun, name -> KeyName.of(Name.of(name)))
                .offering(offered, key -> key.name().text())
                .line(key -> List.of(FormFields.name("Name", choices.columnName(table, key.at("name", KeyName::name)))))
                .details(key -> List.of(CommonFields.formerly(key.at("formerly", KeyName::formerly))));
    }

    /** A new end takes the name of its hub's hash key, with a number if the link has that already. */
    private Link.End endOn(Name hub, Link link) {
        Name key = choices.table(HubTable.class, hub)
                .map(table -> table.hashKey().name())
                .orElse(StandardColumns.hashKeyOf(hub));
        Name free = IntStream.iterate(1, i -> i + 1)
                .mapToObj(i -> i == 1 ? key : key.plus("_" + i))
                .filter(name -> Named.find(link.ends(), name).isEmpty())
                .findFirst()
                .orElseThrow();
        return new Link.End(free, hub);
    }

    private FormField source(SettingAccess<Name> name) {
        return FormFields.name("Source", name).offering(this::sources);
    }

    private FormField optionalSource(SettingAccess<Optional<Name>> name) {
        return FormFields.optionalName("Source", name).offering(this::sources);
    }

    private List<Name> sources() {
        return choices.names(Source.class);
    }
}
