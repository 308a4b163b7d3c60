package org.vaultwright.core.imports.database;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.hash.KeyRecipe;
import org.vaultwright.core.hash.KeyRecipe.Part;
import org.vaultwright.core.model.Hashing;
import org.vaultwright.core.model.value.Name;

/** Finds the recipe that gives a vault's hash keys, and with it the columns that each key was hashed from. */
final class HashRecipeSearch {
    /** More columns than this are tried only as they stand. */
    private static final int MOST_REORDERED = 5;

    record HubKey(List<FoundColumn> columns, boolean caseSensitive) {}

    record LinkKey(List<VaultTableClassifier.End> ends, List<FoundColumn> dependentKeys) {}

    /** The hubs and links whose sampled keys a recipe gives. */
    record Fit(Hashing hashing, Map<Name, HubKey> hubs, Map<Name, LinkKey> links) {}

    private final FoundSchema schema;
    private final VaultTableClassifier anatomy;
    private final Map<Name, List<List<@Nullable String>>> joined = new HashMap<>();

    HashRecipeSearch(FoundSchema schema, VaultTableClassifier anatomy) {
        this.schema = schema;
        this.anatomy = anatomy;
    }

    /** The recipe that explains the most tables. Plain keys fit several, and then stored bytes point to automate-dv. */
    Fit best() {
        boolean bytes = anatomy.hubs().stream().anyMatch(hub -> hub.key().holdsBytes());
        boolean isLong = anatomy.hubs().stream()
                .flatMap(hub -> hub.values(hub.key()).stream())
                .anyMatch(key -> key.length() == Hashing.Algorithm.SHA256.hexLength() && !key.contains("-"));
        return Stream.of(Hashing.Preset.values())
                .sorted(comparing(preset -> bytes != (preset == Hashing.Preset.AUTOMATE_DV)))
                .map(preset -> fit(Hashing.BLANK
                        .withPreset(preset)
                        .withDigest(isLong ? Hashing.Algorithm.SHA256 : Hashing.Algorithm.MD5)))
                .max(comparingInt(fit -> fit.hubs().size() + fit.links().size()))
                .orElseThrow();
    }

    List<FoundColumn> others(VaultTableClassifier.FoundLink link) {
        return anatomy.payload(link.table()).stream()
                .filter(column ->
                        link.ends().stream().noneMatch(end -> end.column().equals(column)))
                .toList();
    }

    private Fit fit(Hashing hashing) {
        Fit fit = new Fit(hashing, new HashMap<>(), new HashMap<>());
        for (FoundTable hub : anatomy.hubs()) {
            int own = hub.columns().indexOf(hub.key());
            choices(anatomy.payload(hub)).stream()
                    .filter(not(List::isEmpty))
                    .flatMap(columns -> Stream.of(new HubKey(columns, false), new HubKey(columns, true)))
                    .filter(key ->
                            gives(hub.sample(), own, row -> KeyRecipe.key(hashing, parts(row, hub.columns(), key))))
                    .findFirst()
                    .ifPresent(key -> fit.hubs().put(hub.name(), key));
        }
        anatomy.links().stream()
                .filter(link -> link.ends().stream()
                        .allMatch(end -> fit.hubs().containsKey(end.hub().name())))
                .forEach(link -> linkKey(fit, link)
                        .ifPresent(key -> fit.links().put(link.table().name(), key)));
        return fit;
    }

    private Optional<LinkKey> linkKey(Fit fit, VaultTableClassifier.FoundLink link) {
        FoundTable table = link.table();
        List<List<@Nullable String>> rows = joined.computeIfAbsent(table.name(), name -> withHubs(link));
        List<List<FoundColumn>> dependents = choices(others(link));
        return choices(link.ends()).stream()
                .filter(ends -> ends.size() == link.ends().size())
                .flatMap(ends -> dependents.stream().map(dependent -> new LinkKey(ends, dependent)))
                .filter(key -> gives(
                        rows,
                        table.columns().indexOf(table.key()),
                        row -> KeyRecipe.linkKey(
                                fit.hashing(),
                                key.ends().stream()
                                        .map(end -> parts(
                                                row.subList(offset(link, end), row.size()),
                                                end.hub().columns(),
                                                requireNonNull(
                                                        fit.hubs().get(end.hub().name()))))
                                        .toList(),
                                parts(row, table.columns(), new HubKey(key.dependentKeys(), false)))))
                .findFirst();
    }

    /** A link's rows, each followed by those of its hubs. Rows with a ghost end say nothing of the recipe. */
    private List<List<@Nullable String>> withHubs(VaultTableClassifier.FoundLink link) {
        StringBuilder query = new StringBuilder("select * from " + numbered(link.table(), "l"));
        for (VaultTableClassifier.End end : link.ends()) {
            String alias = "h" + link.ends().indexOf(end) + "_";
            String key = "l" + link.table().columns().indexOf(end.column());
            String hubKey = alias + end.hub().columns().indexOf(end.hub().key());
            query.append(" join %s on %s = %s and %s"
                    .formatted(numbered(end.hub(), alias), hubKey, key, FoundTable.isReal(key)));
        }
        return schema.first(query.toString());
    }

    private static String numbered(FoundTable table, String prefix) {
        return IntStream.range(0, table.columns().size())
                .mapToObj(at -> table.columns().get(at).text() + " as " + prefix + at)
                .collect(joining(", ", "(select ", " from " + table.sql() + ") as " + prefix));
    }

    private static int offset(VaultTableClassifier.FoundLink link, VaultTableClassifier.End end) {
        return link.table().columns().size()
                + link.ends().stream()
                        .takeWhile(not(end::equals))
                        .mapToInt(each -> each.hub().columns().size())
                        .sum();
    }

    private static boolean gives(
            List<List<@Nullable String>> rows, int own, Function<List<@Nullable String>, String> recipe) {
        return rows.stream()
                .allMatch(row ->
                        FoundTable.isGhost(row.get(own)) || recipe.apply(row).equalsIgnoreCase(row.get(own)));
    }

    private static List<Part> parts(List<@Nullable String> row, List<FoundColumn> columns, HubKey key) {
        return key.columns().stream()
                .map(column -> new Part(row.get(columns.indexOf(column)), key.caseSensitive()))
                .toList();
    }

    /** Every choice of these in every order: all of them as they stand first, and none last. */
    private static <T> List<List<T>> choices(List<T> all) {
        List<List<T>> choices = new ArrayList<>(List.of(List.of()));
        List<T> movable = all.subList(0, Math.min(all.size(), MOST_REORDERED));
        for (int at = 0; at < choices.size(); at++) {
            List<T> start = choices.get(at);
            movable.stream()
                    .filter(not(start::contains))
                    .forEach(next -> choices.add(
                            Stream.concat(start.stream(), Stream.of(next)).toList()));
        }
        choices.add(0, all);
        return choices.stream()
                .distinct()
                .sorted(comparingInt(choice -> -choice.size()))
                .toList();
    }
}
