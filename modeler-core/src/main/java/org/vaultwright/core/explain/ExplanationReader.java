package org.vaultwright.core.explain;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.ExplanationQueries;
import org.vaultwright.core.plan.ExplanationQueries.Member;
import org.vaultwright.core.plan.ExplanationQueries.Question;
import org.vaultwright.core.plan.PlanRequest;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.IdentityMapTable;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Table;
import org.vaultwright.core.resolved.TableLists;
import org.vaultwright.core.resolved.Timeline;
import org.vaultwright.core.resolved.VaultTable;
import org.vaultwright.core.run.Databases;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.Rows;

/** The questions of one explanation, put to open databases. */
record ExplanationReader(Databases databases, ExplanationQueries questions, PlanRequest request) {
    /** Their hash keys are written into the queries, and must fit a statement on every engine. */
    private static final int MOST_MERGED_KEYS = 2_000;

    Explanation explain(Scd2Table table, List<String> parts) {
        requireInputs(table);
        Timeline timeline = table.timeline();
        BusinessKey key = find(timeline.parent(), parts);
        List<String> notes = new ArrayList<>();
        Map<String, Member> members = members(timeline.identityMap(), key, notes);
        ExplanationQueries.Scope scope = new ExplanationQueries.Scope(
                Stream.concat(Stream.of(key.hash()), members.keySet().stream())
                        .distinct()
                        .toList(),
                List.copyOf(members.values()));
        Map<String, BusinessKey> keys =
                members.isEmpty() ? Map.of(key.hash(), key) : keys(timeline.parent(), scope.keys());

        Rows rows = ask(questions.rows(table, scope));
        InputHistoryReader reader = new InputHistoryReader(timeline, keys, members);
        Rows statuses = timeline.inputs().stream().anyMatch(input -> input.deletedBy() != null)
                ? ask(questions.statuses(table, scope))
                : Rows.NONE;
        List<InputHistory> lanes = timeline.inputs().stream()
                .map(input -> reader.of(input, rows, statuses))
                .toList();
        Rows moments = ask(questions.moments(table, scope));
        String durable = Optional.ofNullable(members.get(key.hash()))
                .map(Member::durable)
                .orElse(key.hash());
        return new Explanation(
                table.name(),
                key,
                keys.getOrDefault(durable, key),
                Named.names(timeline.targets()),
                lanes,
                new VersionReader(table, durable, lanes, members).versions(moments),
                durable.equals(key.hash())
                        ? List.of()
                        : new VersionReader(table, key.hash(), lanes, members).versions(moments),
                notes);
    }

    List<OftenChangedKey> busyKeys(Scd2Table table, int limit) {
        requireInputs(table);
        Rows busy = ask(questions.busyKeys(table, limit));
        Map<String, BusinessKey> keys = keys(table.timeline().parent(), busy.firstColumn());
        return busy.rows().stream()
                .map(row -> new OftenChangedKey(requireNonNull(keys.get(Rows.text(row, 0))), Rows.number(row, 1)))
                .toList();
    }

    EditImpact impact(@Nullable Scd2Table before, Scd2Table after) {
        requireInputs(after);
        List<@Nullable String> counts =
                ask(questions.impact(before, after)).rows().get(0);
        return new EditImpact(Rows.number(counts, 0), Rows.number(counts, 1));
    }

    HistoryChange changedKeys(@Nullable Scd2Table before, Scd2Table after, int limit) {
        requireInputs(after);
        List<List<@Nullable String>> rows =
                ask(questions.changedKeys(before, after, limit)).rows();
        if (rows.isEmpty()) {
            return new HistoryChange(after.id(), 0, 0, List.of(), "");
        }
        List<String> hashes =
                rows.stream().flatMap(row -> Stream.ofNullable(row.get(2))).toList();
        List<BusinessKey> examples = keys(after.timeline().parent(), hashes).values().stream()
                .sorted(comparing(BusinessKey::label))
                .toList();
        return new HistoryChange(after.id(), Rows.number(rows.get(0), 0), Rows.number(rows.get(0), 1), examples, "");
    }

    IdentityReport identities(IdentityMapTable map, int limit) {
        if (!isBuilt(map)) {
            return IdentityReport.EMPTY;
        }
        List<@Nullable String> counts = ask(questions.clusterCounts(map)).rows().get(0);
        return new IdentityReport(
                Rows.number(counts, 0),
                Rows.number(counts, 1),
                Rows.number(counts, 2),
                clusters(map, 1, limit),
                clusters(map, 2, limit));
    }

    private List<IdentityReport.Cluster> clusters(IdentityMapTable map, int durableKeys, int limit) {
        Rows clusters = ask(questions.clusters(map, durableKeys, limit));
        Map<String, BusinessKey> keys = keys(map.hub(), clusters.firstColumn());
        return clusters.rows().stream()
                .map(row -> new IdentityReport.Cluster(
                        requireNonNull(keys.get(Rows.text(row, 0))), Rows.number(row, 1), Rows.number(row, 2)))
                .toList();
    }

    private BusinessKey find(HubOrLink parent, List<String> parts) {
        List<Name> wanted = BusinessKey.partNames(parent);
        List<BusinessKey> found =
                parts.size() == wanted.size() ? keysIn(ask(questions.keysNamed(parent, parts))) : List.of();
        if (found.isEmpty() && parts.size() == 1) {
            found = keysIn(ask(questions.keysOf(parent, parts)));
        }
        if (found.size() > 1) {
            throw new Failure("%s has several keys '%s'. Give one's hash key instead: %s."
                    .formatted(
                            parent.name(),
                            String.join(", ", parts),
                            found.stream().map(BusinessKey::hash).collect(joining(", "))));
        }
        return found.stream()
                .findFirst()
                .orElseThrow(() -> new Failure("%s has no key '%s'. Give its %s, or its hash key."
                        .formatted(
                                parent.name(),
                                String.join(", ", parts),
                                wanted.stream().map(Name::text).collect(joining(", then its ")))));
    }

    private Map<String, Member> members(@Nullable IdentityMapTable map, BusinessKey key, List<String> notes) {
        Map<String, Member> members = new LinkedHashMap<>();
        if (map != null && !isBuilt(map)) {
            notes.add("The identity map " + map.name()
                    + " has not been built yet, so no key counts as mapped. Run an update.");
        } else if (map != null) {
            Question question = questions.members(map, key.hash());
            List<List<@Nullable String>> rows = databases
                    .of(question.connection())
                    .query(question.sql(), MOST_MERGED_KEYS + 1)
                    .rows();
            if (rows.size() > MOST_MERGED_KEYS) {
                throw new Failure("%s merges more than %s keys with '%s', which are too many to explain."
                        .formatted(map.name(), MOST_MERGED_KEYS, key.label()));
            }
            rows.forEach(row -> members.put(
                    Rows.text(row, 0), new Member(Rows.text(row, 0), Rows.text(row, 1), ResultValues.moment(row, 2))));
        }
        return members;
    }

    /** One for each hash, whether or not the parent holds it. */
    private Map<String, BusinessKey> keys(HubOrLink parent, List<String> hashes) {
        Map<String, BusinessKey> keys = new HashMap<>();
        hashes.forEach(hash -> keys.put(hash, new BusinessKey(hash, List.of())));
        if (!hashes.isEmpty()) {
            keysIn(ask(questions.keysOf(parent, hashes))).forEach(key -> keys.put(key.hash(), key));
        }
        return keys;
    }

    private static List<BusinessKey> keysIn(Rows rows) {
        return rows.rows().stream()
                .map(row -> new BusinessKey(
                        Rows.text(row, 0),
                        row.stream()
                                .skip(1)
                                .map(part -> requireNonNullElse(part, ""))
                                .toList()))
                .toList();
    }

    private void requireInputs(Scd2Table table) {
        TableLists.ofType(VaultTable.class, table.reads()).stream()
                .filter(not(this::isBuilt))
                .findFirst()
                .ifPresent(missing -> {
                    throw new Failure("%s has not been loaded yet. Update %s first."
                            .formatted(missing.name(), missing.home().file()));
                });
    }

    private boolean isBuilt(Table table) {
        return request.inspection().of(table.home()).table(table.name()).isPresent();
    }

    private Rows ask(Question question) {
        return databases.of(question.connection()).query(question.sql());
    }
}
