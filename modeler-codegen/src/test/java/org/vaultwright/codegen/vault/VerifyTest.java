package org.vaultwright.codegen.vault;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class VerifyTest extends VaultTestBase {
    private static final String TABLES = LINK + """
            satellites: {sat: {parent: hub_a, source: s, attributes: [v]}}
            references: {ref: {source: s, keys: [a], attributes: [v]}}
            snapshots: {snap: {source: s, uniqueKey: [a]}}""";

    @Test
    void findsEachKindOfDamage() {
        model("", TABLES);
        load(1, "a,b,v", "K,L,x");
        assertThat(project.verify()).isEmpty();

        project.execute(
                "dv",
                "insert into raw_vault.hub_a select * from raw_vault.hub_a where run_id > 0",
                "delete from raw_vault.hub_b",
                "insert into raw_vault.sat select a_hk, timestamp '2024-02-01', record_source, v, run_id from raw_vault.sat_current",
                "insert into raw_vault.ref (v) values ('x')",
                "insert into raw_vault.snap (a, valid_from) values ('K', timestamp '2024-02-01')");
        assertThat(project.verify())
                .contains(
                        "hub_a holds a key more than once",
                        "hub_b doesn't have exactly one ghost",
                        "lnk has orphans: keys that hub_b lacks",
                        "sat has versions that repeat",
                        "ref has rows without a key",
                        "snap has versions that overlap");
    }

    @Test
    void anExternalVaultIsOnlyReadAndHasGhostsOfItsOwn() {
        project.write("v.hdv", """
                format: 1
                connection: dv
                external: true
                hashing: {algorithm: md5}
                hubs: {hub_a: {businessKeys: [a]}}
                satellites: {sat: {parent: hub_a, attributes: [v]}}
                """);
        project.execute(
                "dv",
                "create schema raw_vault",
                "create table raw_vault.hub_a (a_hk text, a text, load_ts timestamp, record_source text)",
                "create table raw_vault.sat (a_hk text, load_ts timestamp, record_source text, v text)",
                "insert into raw_vault.sat values ('%s', timestamp '1900-01-01', 'ERROR', null)"
                        .formatted("f".repeat(32)));
        assertThat(project.verify()).isEmpty();

        project.execute("dv", "update raw_vault.sat set a_hk = 'abc'");
        assertThat(project.verify()).contains("sat has orphans");
    }
}
