package org.vaultwright.codegen.business;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.hash.KeyRecipe;
import org.vaultwright.core.model.Hashing;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.RowCounts;
import org.vaultwright.core.run.update.RunReport;

/** A small vault for the tests of a Business Vault: customers from two systems, and which of them are the same. */
public final class Customers {
    public static final String VAULT = """
            format: 1
            connection: dv
            sources:
              crm: {file: crm.csv, loadDate: at, deleted: "op = 'D'", columns: {changed: timestamp}}
              web: {file: web.csv, loadDate: at}
              matches: {file: matches.csv, loadDate: at, deleted: "op = 'D'"}
            hubs:
              hub_c: {businessKeys: [id]}
            links:
              sal:
                ends: {master_hk: hub_c, duplicate_hk: hub_c}
                feeds: [{source: matches, keys: {master_hk: [master], duplicate_hk: [duplicate]}}]
            satellites:
              sat_crm: {parent: hub_c, source: crm, attributes: [email, changed]}
              sat_status: {parent: hub_c, source: crm, kind: status}
              sat_web: {parent: hub_c, source: web, attributes: [email]}
              eff_sal: {parent: sal, source: matches, kind: effectivity}
            """;

    public static final String MAP = """
            identityMaps:
              idm: {hub: hub_c, link: sal, master: master_hk, duplicate: duplicate_hk}
            """;

    public static final String RANKED = """
            scd2:
              customer:
                inputs: {sat_crm: {indicator: CRM}, sat_web: {indicator: WEB}}
                mappings:
                  - {target: email, from: sat_crm.email, rank: 1}
                  - {target: email, from: sat_web.email, rank: 2}
            """;

    private Customers() {}

    /** The vault in the same database, and in another. */
    public static Stream<Layout> nearAndFar() {
        return Stream.of(Layout.chosen(), System.getenv("PGHOST") == null ? Layout.SPLIT : Layout.MIXED)
                .distinct();
    }

    public static TestProject with(String business) {
        return with(Layout.chosen(), business);
    }

    public static TestProject with(Layout layout, String business) {
        return TestProject.in(layout)
                .write("v.hdv", VAULT)
                .write("v.hbv", "format: 1\nvault: v.hdv\nconnection: bv\n" + business)
                .write("crm.csv", "id,at,email,changed,op\n")
                .write("web.csv", "id,at,email\n")
                .write("matches.csv", "duplicate,master,at,op\n");
    }

    /** Adds rows of {@code id,at,email}, and perhaps {@code changed,op}. */
    public static void crm(TestProject project, String... rows) {
        append(project, "crm.csv", 5, rows);
    }

    public static void web(TestProject project, String... rows) {
        append(project, "web.csv", 3, rows);
    }

    /** Adds rows of {@code duplicate,master,at}, and perhaps {@code op}. */
    public static void match(TestProject project, String... rows) {
        append(project, "matches.csv", 4, rows);
    }

    /** The table {@code customer}, with {@code open} for its default open end. */
    public static List<String> history(TestProject project) {
        return project
                .rows(
                        "bv",
                        "select id, email, valid_from, valid_to, record_source from business_vault.customer order by id, valid_from")
                .stream()
                .map(row -> row.replace("9999-12-31 23:59:59", "open"))
                .toList();
    }

    public static String hash(String id) {
        return KeyRecipe.key(Hashing.BLANK, false, List.of(id));
    }

    /** What a run wrote to one table. */
    public static RowCounts written(RunReport report, String table) {
        return report.tables().stream()
                .filter(result -> result.table().key().equals(Name.of(table)))
                .findFirst()
                .orElseThrow()
                .rows();
    }

    private static void append(TestProject project, String file, int fields, String... rows) {
        project.append(
                file,
                Stream.of(rows)
                        .map(row -> row + ",".repeat(fields - row.split(",", -1).length) + "\n")
                        .collect(joining()));
    }
}
