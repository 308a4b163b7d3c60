package org.vaultwright.codegen.vault;

import java.time.LocalDate;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.plan.UpdateOptions;
import org.vaultwright.core.run.update.RunReport;

/** A vault with the source {@code s}, and the hubs {@code hub_a} and {@code hub_b} for its columns {@code a} and {@code b}. */
abstract class VaultTestBase {
    static final String LINK = "links: {lnk: {ends: {a_hk: hub_a, b_hk: hub_b}, feeds: [s]}}\n";

    final TestProject project;

    VaultTestBase() {
        this(Layout.chosen());
    }

    VaultTestBase(Layout layout) {
        project = TestProject.in(layout);
    }

    @AfterEach
    void close() {
        project.close();
    }

    /** {@code source} holds the settings of {@code s}, and {@code tables} whole sections of the file. */
    static String vault(String source, String tables) {
        return """
                format: 1
                connection: dv
                sources:
                  s: {file: s*.csv, %s}
                hubs:
                  hub_a: {businessKeys: [a]}
                  hub_b: {businessKeys: [b]}
                %s
                """.formatted(source, tables);
    }

    static String day(int day) {
        return LocalDate.of(2024, 1, 1).plusDays(day - 1).toString();
    }

    /** Spells a date of January 2024 as its day, and a microsecond after it as {@code +1}. */
    static List<String> inDays(List<String> rows) {
        return rows.stream()
                .map(row -> row.replace("9999-12-31 23:59:59", "open")
                        .replaceAll("2024-01-0?(\\d+)", "d$1")
                        .replaceAll(" 00:00:00\\.0+(\\d+)", "+$1"))
                .toList();
    }

    void model(String source, String tables) {
        project.write("v.hdv", vault(source, tables));
    }

    void satellite(String source, String settings) {
        model(source, "satellites: {sat: {parent: hub_a, source: s, " + settings + "}}");
    }

    void edit(String old, String replacement) {
        project.edit("v.hdv", old, replacement);
    }

    /** Replaces the source's file. {@code d3} stands for the third of January 2024. */
    void deliver(String... lines) {
        String text = String.join("\n", lines) + "\n";
        project.write(
                "s.csv",
                Pattern.compile("\\bd(\\d+)\\b")
                        .matcher(text)
                        .replaceAll(date -> day(Integer.parseInt(date.group(1)))));
    }

    /** Delivers these lines, if there are any, and updates on that day. */
    RunReport load(int day, String... lines) {
        if (lines.length > 0) {
            deliver(lines);
        }
        return project.update(options(day));
    }

    UpdateOptions options(int day) {
        return TestProject.at(day(day));
    }

    String refusal(int day, String... lines) {
        if (lines.length > 0) {
            deliver(lines);
        }
        return project.failure(day(day));
    }

    List<String> rows(String sql) {
        return inDays(project.rows(sql));
    }

    /** The versions of {@code sat} on {@code hub_a} in order: key, load date and these columns. */
    List<String> history(String columns) {
        return rows(
                "select a, s.load_ts, %s from raw_vault.sat_history s join raw_vault.hub_a using (a_hk) order by 1, 2, 3"
                        .formatted(columns));
    }

    List<String> rejects() {
        return rows("select table_name, reason from raw_vault.vw_rejects order by 1, 2");
    }
}
