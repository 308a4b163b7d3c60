package org.vaultwright.core.resolver;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.NearestName;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Example;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.QualifiedNames;
import org.vaultwright.core.model.value.ValueText;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.LinkTable;
import org.vaultwright.core.resolved.ResolvedExample;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedSqlTable;
import org.vaultwright.core.resolved.ResolvedVault;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.TableLists;
import org.vaultwright.core.resolved.VaultTable;

/** Looks up the tables and columns of one example, and adds the keys that its rows imply to their hubs and links. */
public final class ExampleResolver {
    /** The load date of an example that states none. */
    private static final Moment SOME_DAY = Moment.parse("2000-01-01").orElseThrow();

    private static final int MOST_NAMES_LISTED = 8;

    private final ResolvedModel model;
    private final Example card;
    private final Place place;
    private final Consumer<Finding> found;
    private final List<ResolvedExample.GivenRow> rows = new ArrayList<>();
    private boolean isSound = true;

    public ExampleResolver(ResolvedModel model, Example card, Consumer<Finding> found) {
        this.model = model;
        this.card = card;
        this.place = placeOf(model.file(), card);
        this.found = found;
    }

    public static Place placeOf(Path file, Example example) {
        return Place.of(file).at("examples").at(example.name());
    }

    /** The vaults' table that a model's example names. */
    public static Optional<VaultTable> givenTable(ResolvedModel model, Name name) {
        return vaultTables(model)
                .filter(table -> table.name().equals(QualifiedNames.bare(name)))
                .filter(table -> table.name().equals(name)
                        || QualifiedNames.of(table.home().file(), table.name()).equals(name))
                .findFirst();
    }

    private static Stream<VaultTable> vaultTables(ResolvedModel model) {
        return model.upstream().stream()
                .flatMap(below -> below instanceof ResolvedVault vault ? vault.tables().stream() : Stream.empty());
    }

    /** Empty if it has faults, which are reported. */
    public Optional<ResolvedExample> resolve() {
        Optional<Table> table = Named.find(model.tables(), card.table()).map(Table.class::cast);
        if (table.isEmpty()) {
            unknown(
                    place.at("table"),
                    requireNonNullElse(card.table(), Name.EMPTY),
                    "table of its model",
                    Named.names(model.tables()));
        } else if (!(table.get() instanceof ResolvedSqlTable)) {
            vetColumns(
                    card.expect(),
                    place.at("expect"),
                    table.get(),
                    Named.names(table.get().columns()));
        }
        for (Example.Given given : card.given()) {
            Place at = place.at("given").at(given.name());
            givenTable(model, given.name())
                    .ifPresentOrElse(
                            stored -> take(stored, given.rows(), at),
                            () -> unknown(
                                    at,
                                    given.name(),
                                    "table in its vaults",
                                    vaultTables(model).map(Table::name).toList()));
        }
        List<Moment> dates =
                rows.stream().flatMap(row -> loadDateOf(row).stream()).sorted().toList();
        Moment first = dates.isEmpty() ? SOME_DAY : dates.get(0);
        Moment last = dates.isEmpty() ? SOME_DAY : dates.get(dates.size() - 1);
        return table.filter(sound -> isSound)
                .map(sound -> new ResolvedExample(
                        card,
                        place,
                        sound,
                        completed(first),
                        new Moment(last.time().toLocalDate().plusDays(1).atStartOfDay())));
    }

    private void take(VaultTable table, List<Example.Row> given, Place at) {
        Optional<HubOrLink> parent = TableLists.subjectOf(table);
        List<Name> keyNames = parent.map(ExampleResolver::keyNames).orElse(List.of());
        vetColumns(
                given,
                at,
                table,
                Stream.concat(
                                keyNames.stream(),
                                table.columns().stream()
                                        .filter(not(Column::isHash))
                                        .map(Column::name))
                        .distinct()
                        .toList());
        for (int index = 0; index < given.size(); index++) {
            Example.Row row = given.get(index);
            Place here = at.at(index);
            Map<Name, String> values = new HashMap<>();
            table.columns().stream()
                    .filter(not(Column::isHash))
                    .forEach(column -> value(row, column, here).ifPresent(value -> values.put(column.name(), value)));
            rows.add(new ResolvedExample.GivenRow(table, parent.map(keyed -> key(keyed, row, here)), values));
        }
    }

    private static List<Name> keyNames(HubOrLink parent) {
        return parent instanceof LinkTable link
                ? Stream.concat(Named.names(link.ends()).stream(), Named.names(link.dependentKeys()).stream())
                        .toList()
                : Stream.concat(
                                Named.names(((HubTable) parent).businessKeys()).stream(),
                                Stream.of(parent.hashKey().name()))
                        .toList();
    }

    private Optional<String> value(Example.Row row, Column column, Place at) {
        List<String> parts = row.partsOf(column.name());
        Optional<String> value = parts.stream().findFirst().flatMap(text -> ValueText.plain(text, column.type()));
        if (parts.size() > 1 || (value.isEmpty() && !parts.isEmpty())) {
            report(
                    at.at(column.name()),
                    "gives %s the value '%s', which is no %s."
                            .formatted(column.name(), String.join(", ", parts), column.type()));
        }
        return value;
    }

    private ResolvedExample.Key key(HubOrLink parent, Example.Row row, Place at) {
        if (parent instanceof LinkTable link) {
            return new ResolvedExample.Key(
                    partsIn(row, link.dependentKeys()),
                    link.ends().stream()
                            .map(end -> hubKey(end.hub(), row.partsOf(end.name()), at.at(end.name())))
                            .toList());
        }
        HubTable hub = (HubTable) parent;
        List<String> whole = row.partsOf(hub.hashKey().name());
        ResolvedExample.Key key = hubKey(hub, whole.isEmpty() ? partsIn(row, hub.businessKeys()) : whole, at);
        if (isGhost(key)) {
            report(at, "has a row without a key. Give it %s.".formatted(Named.names(hub.businessKeys())));
        }
        return key;
    }

    private ResolvedExample.Key hubKey(HubTable hub, List<String> parts, Place at) {
        int size = hub.businessKeys().size();
        if (!parts.isEmpty() && parts.size() != size) {
            report(
                    at,
                    "gives %s for the key of %s, which is %s. Give a value for each part."
                            .formatted(parts, hub.name(), Named.names(hub.businessKeys())));
        }
        return new ResolvedExample.Key(parts.size() == size ? parts : Collections.nCopies(size, ""), List.of());
    }

    private static List<String> partsIn(Example.Row row, List<Column> columns) {
        return columns.stream()
                .map(column -> String.join(", ", row.partsOf(column.name())))
                .toList();
    }

    private static boolean isGhost(ResolvedExample.Key key) {
        return key.ends().isEmpty() && key.parts().stream().allMatch(String::isBlank);
    }

    private static Optional<Moment> loadDateOf(ResolvedExample.GivenRow row) {
        return Optional.ofNullable(
                        row.values().get(row.table().conventions().loadDate().name()))
                .flatMap(Moment::parse);
    }

    /** Each row with a load date, and a row in a hub or a link for each key that only other rows name, from the first of those. */
    private List<ResolvedExample.GivenRow> completed(Moment first) {
        List<ResolvedExample.GivenRow> all = new ArrayList<>();
        rows.forEach(row -> all.add(dated(row, loadDateOf(row).orElse(first))));
        all.sort(comparing(row -> loadDateOf(row).orElseThrow()));
        List<ResolvedExample.GivenRow> implied = new ArrayList<>();
        for (ResolvedExample.GivenRow row : all) {
            row.key()
                    .ifPresent(key -> imply(
                            TableLists.subjectOf(row.table()).orElseThrow(),
                            key,
                            loadDateOf(row).orElseThrow(),
                            implied));
        }
        all.addAll(implied);
        return all;
    }

    private void imply(
            HubOrLink table, ResolvedExample.Key key, Moment loaded, List<ResolvedExample.GivenRow> implied) {
        ResolvedExample.GivenRow row = new ResolvedExample.GivenRow(table, Optional.of(key), Map.of());
        if (!isGhost(key)
                && Stream.concat(rows.stream(), implied.stream())
                        .noneMatch(other -> other.table().id().equals(table.id())
                                && isSameKey(table, other.key().orElseThrow(), key))) {
            implied.add(dated(row, loaded));
        }
        for (int end = 0; table instanceof LinkTable link && end < link.ends().size(); end++) {
            imply(link.ends().get(end).hub(), key.ends().get(end), loaded, implied);
        }
    }

    /** As the hash sees it, so that two spellings of one key don't give its hub two rows. */
    private static boolean isSameKey(HubOrLink table, ResolvedExample.Key one, ResolvedExample.Key other) {
        UnaryOperator<String> compared =
                part -> table instanceof HubTable hub && hub.card().caseSensitive()
                        ? part.strip()
                        : part.strip().toUpperCase(Locale.ROOT);
        return one.parts().stream()
                        .map(compared)
                        .toList()
                        .equals(other.parts().stream().map(compared).toList())
                && IntStream.range(0, one.ends().size())
                        .allMatch(end -> isSameKey(
                                ((LinkTable) table).ends().get(end).hub(),
                                one.ends().get(end),
                                other.ends().get(end)));
    }

    private static ResolvedExample.GivenRow dated(ResolvedExample.GivenRow row, Moment loaded) {
        Map<Name, String> values = new HashMap<>(row.values());
        values.put(row.table().conventions().loadDate().name(), loaded.inFull());
        return new ResolvedExample.GivenRow(row.table(), row.key(), values);
    }

    private void vetColumns(List<Example.Row> written, Place at, Table table, List<Name> known) {
        for (int index = 0; index < written.size(); index++) {
            for (Name column : Named.names(written.get(index).cells())) {
                if (!known.contains(column)) {
                    unknown(at.at(index).at(column), column, "column in " + table.name(), known);
                }
            }
        }
    }

    private void unknown(Place at, Name name, String what, List<Name> known) {
        report(
                at,
                "names '%s', and there is no such %s. %s"
                        .formatted(
                                name,
                                what,
                                NearestName.hint(name, known, MOST_NAMES_LISTED).orElse("Add one first.")));
    }

    /** A warning, since no example may keep the night's data from being loaded. */
    private void report(Place at, String fault) {
        isSound = false;
        found.accept(Finding.warning("MO030", at, "The example %s %s", card.name(), fault));
    }
}
