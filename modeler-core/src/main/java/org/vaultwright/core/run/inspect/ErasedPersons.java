package org.vaultwright.core.run.inspect;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.vaultwright.core.hash.KeyRecipe;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.Correction;
import org.vaultwright.core.plan.CorrectionQueries;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.resolved.HubTable;
import org.vaultwright.core.resolved.IdentityMapTable;
import org.vaultwright.core.resolved.ModelLocation;
import org.vaultwright.core.resolved.TableLists;
import org.vaultwright.core.run.Database;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.EngineBackend;
import org.vaultwright.core.run.Failure;

/** Settles the hash keys that an erasure is for. */
record ErasedPersons(PlanRequest request, Correction.Erase asked, CorrectionQueries queries, Databases databases) {
    private static final int KEYS_IN_A_QUERY = 5_000;
    private static final int MOST_LISTED = 10;

    Correction.Erase settled() {
        HubTable hub = Named.find(request.correctedVault().all(HubTable.class), asked.hub())
                .orElseThrow();
        Map<String, List<String>> typed = new LinkedHashMap<>();
        asked.keys().forEach(parts -> typed.put(hashKey(hub, parts), parts));
        Set<String> known = ask(
                hub.home(),
                typed.keySet(),
                keys -> asked.lift() ? queries.erasedKeys(hub, keys) : Optional.of(queries.heldKeys(hub, keys)));
        List<String> unknown = typed.entrySet().stream()
                .filter(key -> !known.contains(key.getKey()))
                .map(key -> String.join(", ", key.getValue()))
                .toList();
        if (!unknown.isEmpty()) {
            throw new Failure("%s has no %skey %s. Nothing was changed."
                    .formatted(hub.name(), asked.lift() ? "erased " : "", listed(unknown)));
        }
        Set<String> merged =
                asked.merged() == Correction.Erase.MergedKeys.KEEP ? Set.of() : mergedWith(hub, typed.keySet());
        if (!merged.isEmpty() && asked.merged() == Correction.Erase.MergedKeys.ASK) {
            throw new Failure(
                    "An identity map merges other keys of %s with these: %s. Give --merged to include them, or --alone to leave them."
                            .formatted(hub.name(), listed(businessKeys(hub, merged))));
        }
        return asked.withHashKeys(
                Stream.concat(typed.keySet().stream(), merged.stream()).toList());
    }

    private static String hashKey(HubTable hub, List<String> parts) {
        if (parts.size() != hub.businessKeys().size()) {
            throw new Failure("A key of %s has the parts %s, which '%s' doesn't match."
                    .formatted(hub.name(), Named.names(hub.businessKeys()), String.join(", ", parts)));
        }
        String key = KeyRecipe.key(hub.conventions().hashing(), hub.card().caseSensitive(), parts);
        if (key.equals(hub.conventions().hashing().ghostKey())) {
            throw new Failure("An empty key of %s stands for nobody.".formatted(hub.name()));
        }
        return key;
    }

    private Set<String> mergedWith(HubTable hub, Set<String> keys) {
        Set<String> merged = new TreeSet<>();
        for (IdentityMapTable map :
                TableLists.ofType(IdentityMapTable.class, request.project().tables())) {
            if (map.hub().id().equals(hub.id())
                    && request.inspection().of(map.home()).table(map.name()).isPresent()) {
                String table =
                        databases.of(map.home().connection()).table(map.home().schema(), map.name());
                merged.addAll(ask(
                        map.home(),
                        keys,
                        some -> Optional.of(
                                "select hk_raw from %1$s where hk_durable in (select hk_durable from %1$s where hk_raw in (%2$s))"
                                        .formatted(table, literals(some)))));
            }
        }
        merged.removeAll(keys);
        return merged;
    }

    /** One that is erased already goes by its hash key. */
    private List<String> businessKeys(HubTable hub, Set<String> hashKeys) {
        Database database = databases.of(hub.home().connection());
        String hashKey = database.name(hub.hashKey().name());
        String parts = hub.businessKeys().stream()
                .map(key -> database.name(key.name()))
                .collect(joining(" || ', ' || "));
        String table = database.table(hub.home().schema(), hub.name());
        return List.copyOf(ask(
                hub.home(),
                hashKeys,
                some -> Optional.of("select coalesce(%1$s, %2$s) from %3$s where %2$s in (%4$s)"
                        .formatted(parts, hashKey, table, literals(some)))));
    }

    private Set<String> ask(ModelLocation where, Set<String> hashKeys, Function<List<String>, Optional<String>> query) {
        List<String> all = List.copyOf(hashKeys);
        Set<String> answers = new TreeSet<>();
        for (int start = 0; start < all.size(); start += KEYS_IN_A_QUERY) {
            query.apply(all.subList(start, Math.min(all.size(), start + KEYS_IN_A_QUERY)))
                    .ifPresent(sql -> answers.addAll(
                            databases.of(where.connection()).query(sql).firstColumn()));
        }
        return answers;
    }

    private String literals(List<String> hashKeys) {
        EngineBackend backend =
                databases.of(request.correctedVault().home().connection()).backend();
        return hashKeys.stream().map(backend::literal).collect(joining(", "));
    }

    private static String listed(List<String> keys) {
        return keys.stream().limit(MOST_LISTED).map(key -> "'" + key + "'").collect(joining(", "))
                + (keys.size() > MOST_LISTED ? " and " + (keys.size() - MOST_LISTED) + " more" : "");
    }
}
