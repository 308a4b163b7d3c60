package org.vaultwright.core.resolver;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.vaultwright.core.file.ProjectFiles;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.RunContext;

/** A small project in memory, which a test changes in one place and resolves. */
public record Draft(ProjectFiles files, RunContext surroundings) {
    private static final Path ROOT = Path.of("/project");

    public static final Draft SHOP = new Draft(ProjectFiles.empty(ROOT), new RunContext(ROOT, null, Map.of(), Map.of()))
            .with("vaultwright.yaml", """
                    format: 1
                    connections:
                      dv: {engine: duckdb, file: w.duckdb}
                      bv: {engine: duckdb, file: ./w.duckdb}
                    calendars:
                      cutover: [{system: OLD, to: 2024-03-01}, {system: NEW, from: 2024-03-01}]
                    groups:
                      nightly: [v.hdv, v.hbv]
                    """)
            .with("v.hdv", """
                    format: 1
                    connection: dv
                    sources:
                      crm: {file: crm.csv, delivery: full, columns: {changed: date, score: integer}}
                      web: {file: web.csv, columns: {points: "decimal(5,2)"}}
                      orders: {file: orders.csv, columns: {placed: date}}
                    hubs:
                      hub_customer: {businessKeys: [id], feeds: [{source: crm}, {source: web, keys: [login]}]}
                      hub_order: {businessKeys: [order_no]}
                    links:
                      lnk_placed: {ends: {order_hk: hub_order, customer_hk: hub_customer}, feeds: [{source: orders}]}
                      sal_same:
                        ends: {master_hk: hub_customer, twin_hk: hub_customer}
                        feeds: [{source: crm, keys: {twin_hk: [twin]}}]
                    satellites:
                      sat_crm: {parent: hub_customer, source: crm, attributes: [email, changed, score]}
                      sat_web: {parent: hub_customer, source: web, attributes: [mail, points]}
                      sat_gone: {parent: hub_customer, source: crm, kind: status}
                      sat_order: {parent: lnk_placed, source: orders, attributes: [placed]}
                    snapshots:
                      crm_history: {source: crm, uniqueKey: [id]}
                    """)
            .with("v.hbv", """
                    format: 1
                    vault: v.hdv
                    connection: bv
                    identityMaps:
                      idm: {hub: hub_customer, link: sal_same, master: master_hk, duplicate: twin_hk}
                    scd2:
                      customer:
                        calendar: cutover
                        inputs: {sat_crm: {system: OLD}, sat_web: {system: NEW}}
                        mappings:
                          - {target: email, from: sat_web.mail, rank: 2}
                          - {target: email, from: sat_crm.email, rank: 1}
                      orders: {inputs: [sat_order]}
                    pits:
                      pit: {parent: hub_customer, satellites: [sat_crm]}
                    bridges:
                      br: {links: [lnk_placed, {link: sal_same, join: {twin_hk: customer_hk}}]}
                    sqlTables:
                      last: {sql: "select * from {{ ref('first') }}"}
                      first: {sql: "select * from {{ ref('sat_crm_current') }} -- not {{ ref('this') }}"}
                    """)
            .with("v.hdm", """
                    format: 1
                    businessVault: v.hbv
                    dimensions:
                      dim_customer: {hub: hub_customer, type: 2, attributes: [customer.email]}
                    facts:
                      fact_order:
                        grain: lnk_placed
                        measures: [sat_order.placed]
                        dimensions: {customer_key: {dimension: dim_customer, at: placed}}
                    """);

    public Draft with(String file, String text) {
        return new Draft(files.withText(Path.of(file), text), surroundings);
    }

    /** Replaces a text in the first file that holds it. */
    public Draft edit(String old, String replacement) {
        String file = Stream.of("vaultwright.yaml", "v.hdv", "v.hbv", "v.hdm")
                .filter(name -> files.text(Path.of(name)).contains(old))
                .findFirst()
                .orElseThrow();
        return with(
                file,
                files.text(Path.of(file)).replaceFirst(Pattern.quote(old), Matcher.quoteReplacement(replacement)));
    }

    public Draft where(UnaryOperator<RunContext> change) {
        return new Draft(files, change.apply(surroundings));
    }

    public ResolvedProject resolved() {
        assertThat(files.findings()).isEmpty();
        return ProjectResolver.resolve(files.project(), surroundings);
    }

    public <T> T table(Class<T> type, String name) {
        return type.cast(Named.find(resolved().tables(), Name.of(name)).orElseThrow());
    }
}
