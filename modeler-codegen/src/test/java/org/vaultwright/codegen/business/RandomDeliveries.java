package org.vaultwright.codegen.business;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.vaultwright.codegen.TestProject;

/** Deliveries with few keys, days and values, so that ties, late rows, merges and cycles are common. */
final class RandomDeliveries {
    static final int DAYS_A_RUN = 4;

    private static final int KEYS = 24;
    private static final int KEYS_A_FAMILY = 6;

    private RandomDeliveries() {}

    static LocalDateTime day(int number) {
        return LocalDate.of(2024, 1, 1).plusDays(number).atStartOfDay();
    }

    /** With {@code external}, the same tables as another tool's. */
    static String vault(boolean external) {
        StringBuilder yaml =
                new StringBuilder("format: 1\nconnection: dv\n" + (external ? "external: true\n" : "sources:\n"));
        if (!external) {
            RandomModel.SOURCES.forEach(source -> yaml.append(
                    "  %s: {file: %<s.csv, loadDate: at, deleted: \"op = 'D'\", columns: {changed: timestamp}}\n"
                            .formatted(source)));
            yaml.append(
                    "  matches: {file: matches.csv, loadDate: at, deleted: \"op = 'D'\", columns: {since: date}}\n");
        }
        yaml.append("""
                hubs:
                  hub_c: {businessKeys: [id]}
                links:
                  sal:
                    ends: {master_hk: hub_c, duplicate_hk: hub_c}
                    feeds: [{source: matches, keys: {master_hk: [master], duplicate_hk: [duplicate]}}]
                satellites:
                  sat_match: {parent: sal, source: matches, attributes: [since]}
                  eff_match: {parent: sal, source: matches, kind: effectivity}
                """);
        RandomModel.SOURCES.forEach(
                source -> yaml.append("""
                  sat_%1$s: {parent: hub_c, source: %1$s, attributes: [x, y, changed]}
                  status_%1$s: {parent: hub_c, source: %1$s, kind: status, extras: [%2$s]}
                """.formatted(source, hasTimedStatus(source) ? "changed" : "")));
        return external
                ? yaml.toString().replaceAll(" *feeds: .*\n", "").replaceAll(", source: \\w+", "")
                : yaml.toString();
    }

    static boolean hasTimedStatus(String source) {
        return !source.equals("c");
    }

    /** Later runs bring less, so that many keys stay as they are. */
    static void deliver(TestProject project, int run, Random random) {
        int rarity = 4 + 6 * run;
        for (String source : RandomModel.SOURCES) {
            StringBuilder csv = new StringBuilder("id,at,op,changed,x,y\n");
            for (int day = run * DAYS_A_RUN; day < (run + 1) * DAYS_A_RUN; day++) {
                for (int key = 0; key < KEYS; key++) {
                    if (random.nextInt(rarity) == 0) {
                        csv.append(String.join(
                                        ",",
                                        "K" + key,
                                        day(day).toLocalDate().toString(),
                                        operation(random),
                                        someDay(random),
                                        value(random),
                                        value(random))
                                + "\n");
                    }
                }
            }
            project.write(source + ".csv", csv.toString());
        }
        StringBuilder csv = new StringBuilder("duplicate,master,at,op,since\n");
        for (int day = run * DAYS_A_RUN; day < (run + 1) * DAYS_A_RUN; day++) {
            Set<String> pairs = new TreeSet<>();
            for (int count = random.nextInt(5); count > 0; count--) {
                int family = random.nextInt(KEYS / KEYS_A_FAMILY - 1) * KEYS_A_FAMILY;
                String master = random.nextInt(15) == 0 ? "" : "K" + (family + random.nextInt(KEYS_A_FAMILY));
                pairs.add("K" + (family + random.nextInt(KEYS_A_FAMILY)) + "," + master);
            }
            // Ending a match that exists makes its duplicate fall back, or split off.
            if (run > 0) {
                List<String> known = project.rows("""
                        select d.id || ',' || m.id from raw_vault.sal l
                        join raw_vault.hub_c d on d.c_hk = l.duplicate_hk join raw_vault.hub_c m on m.c_hk = l.master_hk
                        where d.id is not null and m.id is not null order by 1""");
                known.stream().filter(pair -> random.nextInt(10) == 0).forEach(pairs::add);
            }
            for (String pair : pairs) {
                csv.append(String.join(
                                ",",
                                pair,
                                day(day).toLocalDate().toString(),
                                random.nextInt(3) == 0 ? "D" : "U",
                                someDay(random))
                        + "\n");
            }
        }
        project.write("matches.csv", csv.toString());
    }

    private static String operation(Random random) {
        return random.nextInt(4) == 0 ? "D" : "U";
    }

    private static String someDay(Random random) {
        return random.nextInt(5) == 0
                ? ""
                : day(random.nextInt(14)).toLocalDate().toString();
    }

    private static String value(Random random) {
        return RandomModel.pick(random, List.of("", "u", "v", "w"));
    }
}
