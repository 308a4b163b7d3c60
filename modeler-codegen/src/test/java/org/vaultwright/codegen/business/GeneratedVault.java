package org.vaultwright.codegen.business;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.codegen.benchmark.Command;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.core.model.Hashing;

/** A vault whose rows are made by the engine itself, since loading them from files is not what is measured. */
final class GeneratedVault implements AutoCloseable {
    private static final List<String> SOURCES = List.of("a", "b", "c");

    private final TestProject project;
    private final Dialect dialect;
    private int run = 1;

    GeneratedVault(Layout layout, String business) {
        project = TestProject.in(layout)
                .append(
                        "vaultwright.yaml",
                        "calendars:\n  cutover: [{system: OLD, to: 2024-05-01}, {system: NEW, from: 2024-02-01}]\n")
                .write("none.csv", "id,other,op,email,tier\n")
                .write("v.hdv", """
                        format: 1
                        connection: dv
                        sources:
                          none: {file: none.csv, deleted: "op = 'D'"}
                        hubs:
                          hub_c: {businessKeys: [id]}
                        links:
                          sal:
                            ends: {master_hk: hub_c, duplicate_hk: hub_c}
                            feeds: [{source: none, keys: {master_hk: [other], duplicate_hk: [id]}}]
                        satellites:
                          sat_a: {parent: hub_c, source: none, attributes: [email, tier]}
                          sat_b: {parent: hub_c, source: none, attributes: [email, tier]}
                          sat_c: {parent: hub_c, source: none, attributes: [email, tier]}
                          status_a: {parent: hub_c, source: none, kind: status}
                        """)
                .write("v.hbv", "format: 1\nvault: v.hdv\nconnection: bv\n" + business);
        project.update("2024-01-01", "v.hdv");
        dialect = project.dialect("dv");
    }

    TestProject project() {
        return project;
    }

    void addKeys(int count) {
        insert("hub_c (c_hk, id, load_ts, run_id)", count, key("n"), "cast(n as text)", second("0"));
    }

    /** Five rows for each key in the first half of 2024, every seventh without an email. */
    void addHistories(int keys) {
        for (int round = 0; round < 5; round++) {
            String email = "case when mod(n + %s, 7) > 0 then 'user' || n || '@%<s.example' end".formatted(round);
            addRows(
                    SOURCES.get(round % 3),
                    keys,
                    "n",
                    second((round * 30 * 86_400) + " + mod(n, 86400)"),
                    email,
                    "'tier' || mod(n + " + round + ", 4)");
        }
    }

    void changeOneInAHundred(int keys) {
        run++;
        addRows(
                "c",
                keys / 100,
                "n * 100 + " + run,
                second(String.valueOf((200 + run) * 86_400)),
                "'new@example'",
                "'run" + run + "'");
        insert(
                "sal (sal_hk, duplicate_hk, master_hk, load_ts, run_id)",
                keys / 2000,
                key("-n * 100 - " + run),
                key("n * 2000 + " + run),
                key("n * 2000 + 1"),
                second("0"));
    }

    void addVersionsOfOneKey(int count) {
        addRows("a", count, "0", second("n"), "'user' || n", "null");
        addRows("b", count, "0", second("n"), "'other' || n", "null");
    }

    void addRowsDeletedInReverse(int count) {
        addRows("a", count, "n", second("n"), "'user' || n", "null");
        insert("status_a (c_hk, load_ts, is_deleted, run_id)", count, key("n"), second(2 * count + " - n"), "true");
    }

    void addMatches(int count, String duplicate, String master) {
        insert(
                "sal (sal_hk, duplicate_hk, master_hk, load_ts, run_id)",
                count,
                key("n"),
                key(duplicate),
                key(master),
                second("0"));
    }

    void update(String now, boolean rebuild) {
        Command command = Command.in(project.root());
        if (rebuild) {
            command.run("update", "v.hbv", "--now", now, "--rebuild");
        } else {
            command.run("update", "v.hbv", "--now", now);
        }
    }

    void verify() {
        assertThat(project.verify("v.hbv")).isEmpty();
    }

    private void addRows(String source, int count, String key, String loaded, String email, String tier) {
        insert("sat_" + source + " (c_hk, load_ts, email, tier, run_id)", count, key(key), loaded, email, tier);
    }

    private void insert(String into, int count, String... values) {
        String table = "raw_vault." + into.substring(0, into.indexOf(' '));
        project.execute(
                "dv",
                "insert into raw_vault.%s select %s, %s from (%s) numbers"
                        .formatted(
                                into, String.join(", ", values), run, dialect.numbersUpTo(String.valueOf(count - 1))));
        dialect.analyze(table, List.of()).forEach(sql -> project.execute("dv", sql));
    }

    private String key(String number) {
        return dialect.hash(Hashing.Algorithm.SHA256, "cast(" + number + " as text)");
    }

    private String second(String number) {
        return dialect.plusMicroseconds("timestamp '2024-01-01 00:00:00'", "cast(" + number + " as bigint) * 1000000");
    }

    @Override
    public void close() {
        project.close();
    }
}
