package org.vaultwright.app.designer.inspector.page;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.vaultwright.app.designer.inspector.form.FormField;
import org.vaultwright.app.designer.inspector.form.FormFields;
import org.vaultwright.app.designer.inspector.form.SettingAccess;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.KeyColumns;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** Fields that say which column of a source fills each part of a key. */
record KeyFields(ReferableNames choices, Supplier<Optional<Name>> source, Function<Name, String> prompt) {
    /** One field for each business key, and one for each column too many. */
    FormField ofHub(SettingAccess<List<Name>> columns, Supplier<List<Name>> keys) {
        return FormFields.varying(
                "",
                columns,
                () -> List.of(
                        keys.get(), Math.max(keys.get().size(), columns.get().size())),
                () -> IntStream.range(
                                0, Math.max(keys.get().size(), columns.get().size()))
                        .mapToObj(i -> column(columns, keys.get(), i))
                        .toList());
    }

    /** The fields of each end and each dependent key. */
    FormField ofLink(SettingAccess<List<KeyColumns>> columns, Supplier<Optional<Link>> link) {
        Supplier<List<Name>> parts = () -> Stream.concat(
                        link.get().stream()
                                .flatMap(each -> Stream.concat(
                                        Named.names(each.ends()).stream(), each.dependentKeyNames().stream())),
                        Named.names(columns.get()).stream())
                .distinct()
                .toList();
        return FormFields.varying(
                "",
                columns,
                parts,
                () -> parts.get().stream()
                        .map(part -> ofHub(
                                        columnsOf(columns, part),
                                        () -> link.get()
                                                .map(each -> keysOf(each, part))
                                                .orElse(List.of()))
                                .withLabel(part.text())
                                .withLayout(FormField.Layout.ABOVE)
                                .withStyleClass("key-part"))
                        .toList());
    }

    private List<Name> keysOf(Link link, Name part) {
        return link.dependentKeyNames().contains(part)
                ? List.of(part)
                : Named.find(link.ends(), part)
                        .flatMap(end -> choices.card(Hub.class, end.hub()))
                        .map(Hub::keyNames)
                        .orElse(List.of());
    }

    private static SettingAccess<List<Name>> columnsOf(SettingAccess<List<KeyColumns>> all, Name part) {
        return all.at(
                part.text(),
                list -> Named.find(list, part).map(KeyColumns::columns).orElse(List.of()),
                (list, columns) -> Stream.concat(
                                list.stream()
                                        .map(each -> each.name().equals(part) ? new KeyColumns(part, columns) : each),
                                Named.find(list, part).isEmpty()
                                        ? Stream.of(new KeyColumns(part, columns))
                                        : Stream.empty())
                        .filter(each -> !each.columns().isEmpty())
                        .toList());
    }

    private FormField column(SettingAccess<List<Name>> columns, List<Name> keys, int position) {
        SettingAccess<Optional<Name>> column = columns.at(
                String.valueOf(position),
                list -> list.stream().skip(position).findFirst(),
                (list, chosen) -> filled(list, keys, position, chosen));
        boolean wanted = position < keys.size();
        return FormFields.optionalName(wanted ? keys.get(position).text() : "Too many", column)
                .offering(() -> choices.sourceColumnNames(source.get().orElse(null)))
                .prompting(wanted ? prompt.apply(keys.get(position)) : "");
    }

    /** A file names all the columns of a key or none, so the others take their keys' own names. */
    private static List<Name> filled(List<Name> columns, List<Name> keys, int position, Optional<Name> chosen) {
        List<Name> all = IntStream.range(0, Math.max(keys.size(), columns.size()))
                .mapToObj(
                        i -> (i == position ? chosen : columns.stream().skip(i).findFirst())
                                .or(() -> keys.stream().skip(i).findFirst()))
                .flatMap(Optional::stream)
                .toList();
        return chosen.isEmpty() && all.equals(keys) ? List.of() : all;
    }
}
