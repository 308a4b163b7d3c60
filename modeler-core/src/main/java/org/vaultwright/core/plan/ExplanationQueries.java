package org.vaultwright.core.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.IdentityMapTable;
import org.vaultwright.core.resolved.Scd2Table;

/** The read-only queries behind the explanations of one Business Vault. Each method names its query's columns. */
public interface ExplanationQueries {
    /** A query and where it runs. */
    record Question(Name connection, String sql) {}

    /** A row of an identity map. */
    record Member(String raw, String durable, Moment from) {}

    /** The raw keys that one explanation covers, and the map's rows for them. */
    record Scope(List<String> keys, List<Member> members) {}

    /** The hash key and the parts of the keys that these parts name, as a user types them. */
    Question keysNamed(HubOrLink parent, List<String> parts);

    /** The same columns, for hash keys. */
    Question keysOf(HubOrLink parent, List<String> hashes);

    /** Raw key, durable key and start, of all keys that share this one's durable key. */
    Question members(IdentityMapTable map, String hash);

    /** Input number from 1, raw key, effective time, load date, whether in a window, and a value for each candidate of each target. */
    Question rows(Scd2Table table, Scope scope);

    /** In order, the status changes: input number from 1, raw key, effective time and whether it is deleted. */
    Question statuses(Scd2Table table, Scope scope);

    /**
     * In order, the moments at which an input has a row in effect: key, moment, and where a version starts its
     * record source and its end; for each input the effective time and raw key of its row; for each
     * target its value and its winner's place from 1.
     */
    Question moments(Scd2Table table, Scope scope);

    /** Hash key and number of versions, the most first. */
    Question busyKeys(Scd2Table table, int limit);

    /** The number of keys whose history differs between two definitions, and of all keys. */
    Question impact(@Nullable Scd2Table before, Scd2Table after);

    /**
     * The same two numbers, and the hash key of one that differs: a row for each of the first few, or one with NULL.
     * Without an earlier definition, the stored rows stand for it.
     */
    Question changedKeys(@Nullable Scd2Table before, Scd2Table after, int limit);

    /** The numbers of keys, of clusters, and of clusters with several durable keys. */
    Question clusterCounts(IdentityMapTable map);

    /** Master, number of keys and number of durable keys, of the largest clusters with at least so many durable keys. */
    Question clusters(IdentityMapTable map, int durableKeys, int limit);
}
