package org.vaultwright.core.resolver;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Snapshot;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SourceColumn;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.project.SourceLocation;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.VaultTable;

/** Types a source's columns as the vault asks for them, and remembers which it asked for. */
final class SourceColumns implements Named {
    private final ResolverScope scope;
    private final Source card;
    private final Place place;
    /** The file that says where its rows are, and to which a path is relative. */
    private final Path locatedIn;

    private final Set<Name> timestamps = new HashSet<>();
    private final Map<Name, ResolvedSource.Need> needs = new LinkedHashMap<>();

    SourceColumns(ResolverScope scope, Source card, List<Snapshot> snapshots) {
        this.scope = scope;
        Optional<SourceLocation> elsewhere = EnvironmentSources.of(scope, card);
        this.card = elsewhere.map(location -> location.appliedTo(card)).orElse(card);
        this.locatedIn =
                elsewhere.isPresent() ? Project.SETTINGS_FILE : scope.home().file();
        this.place = scope.place(card);
        Stream.concat(
                        Stream.ofNullable(card.loadDate().column()),
                        snapshots.stream()
                                .filter(snapshot -> card.name().equals(snapshot.source()))
                                .flatMap(snapshot -> Stream.ofNullable(snapshot.updatedAt())))
                .forEach(timestamps::add);
    }

    @Override
    public Name name() {
        return card.name();
    }

    Source card() {
        return card;
    }

    /** Whether the types of its undeclared columns have yet to be read from its database. */
    boolean isUnseen() {
        return card.file().isEmpty() && scope.discovered(card).isEmpty();
    }

    TypedColumn take(Name name, Place askedAt) {
        return take(name, askedAt, DataType.TEXT);
    }

    /** A column that the model reads. While the source {@link #isUnseen}, an undeclared one has the type assumed. */
    TypedColumn take(Name name, Place askedAt, DataType assumed) {
        return needs.computeIfAbsent(name, key -> new ResolvedSource.Need(typed(name, assumed), askedAt))
                .column();
    }

    /** Every column that it is known to have. */
    List<Name> known() {
        return Stream.<List<? extends Named>>of(scope.discovered(card), card.columns(), card.derived())
                .flatMap(List::stream)
                .map(Named::name)
                .distinct()
                .toList();
    }

    /**
     * The same source as the history of another. It is read as that one is, but where it says otherwise: the other's
     * types, derived columns and rules are its own, and the same columns are taken from it.
     */
    ResolvedSource asHistoryOf(ResolvedSource main, List<VaultTable> readers) {
        Source other = main.card();
        Set<Name> ownToMain = Stream.of(main.loadDate(), main.recordSource())
                .filter(Objects::nonNull)
                .map(TypedColumn::name)
                .filter(name -> !name.equals(other.orderBy())
                        && readers.stream()
                                .flatMap(table -> table.columns().stream())
                                .flatMap(main::columnsFilling)
                                .noneMatch(name::equals))
                .collect(toSet());
        Predicate<Named> isInherited = column -> !ownToMain.contains(column.name())
                && Named.find(card.typedColumns(), column.name()).isEmpty()
                && Named.find(card.derived(), column.name()).isEmpty();
        Source merged = card.withDelivery(other.delivery())
                .withDeleted(other.deleted())
                .withOrderBy(other.orderBy())
                .withBadRows(other.badRows())
                .declaring(main.delivered().stream()
                        .map(ResolvedSource.Need::column)
                        .filter(isInherited)
                        .filter(column -> !column.type().equals(DataType.TEXT))
                        .toList())
                .withDerived(Stream.concat(
                                card.derived().stream(),
                                other.derived().stream().filter(isInherited))
                        .toList());
        SourceColumns history = new SourceColumns(scope, merged, List.of());
        main.needs().stream()
                .filter(need -> !ownToMain.contains(need.name()))
                .forEach(need -> history.take(need.name(), place));
        return history.resolved();
    }

    /** To be called once the tables have taken their columns. */
    ResolvedSource resolved() {
        card.columns().forEach(column -> take(column.name(), place.at("columns").at(column.name())));
        card.derived().forEach(column -> take(column.name(), place.at("derived").at(column.name())));
        card.dedupe().by().forEach(column -> take(column, place.at("dedupe").at("by")));
        takeIfSet(card.dedupe().keepHighest(), place.at("dedupe").at("keepHighest"));
        TypedColumn loadDate = takeIfSet(card.loadDate().column(), place.at("loadDate"));
        TypedColumn orderBy = takeIfSet(card.orderBy(), place.at("orderBy"));
        TypedColumn recordSource = takeIfSet(card.recordSource().column(), place.at("recordSource"));
        return new ResolvedSource(
                scope.home(), card, location(), List.copyOf(needs.values()), loadDate, orderBy, recordSource);
    }

    private @Nullable TypedColumn takeIfSet(@Nullable Name name, Place askedAt) {
        return name == null ? null : take(name, askedAt);
    }

    private TypedColumn typed(Name name, DataType assumed) {
        return Named.find(card.derived(), name)
                .map(derived -> new TypedColumn(derived.name(), derived.type(), derived.description()))
                .or(() -> Named.find(card.typedColumns(), name))
                .orElseGet(() -> new TypedColumn(
                        name,
                        undeclaredType(name, assumed),
                        Named.find(card.columns(), name)
                                .map(SourceColumn::description)
                                .orElse("")));
    }

    private DataType undeclaredType(Name name, DataType assumed) {
        if (timestamps.contains(name)) {
            return DataType.TIMESTAMP;
        }
        if (!card.file().isEmpty()) {
            return DataType.TEXT;
        }
        return Named.find(scope.discovered(card), name).map(TypedColumn::type).orElse(assumed);
    }

    private ResolvedSource.Location location() {
        if (card.table().isEmpty() && card.query().isEmpty()) {
            Path folder = scope.surroundings().root().resolve(locatedIn).resolveSibling("");
            return new ResolvedSource.InFiles(folder, scope.fill(card.file(), place.at("file")));
        }
        if (scope.project().hasSettings()) {
            scope.lookups()
                    .findIfSet(card.connection(), place.at("connection"), "connection", scope.connections(), List.of());
        }
        Name connection = requireNonNullElse(card.connection(), scope.home().connection());
        return card.table().isEmpty()
                ? new ResolvedSource.InQuery(connection)
                : new ResolvedSource.InTable(connection, scope.fill(card.table(), place.at("table")));
    }
}
