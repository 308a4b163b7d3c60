package org.vaultwright.codegen.business;

import static java.util.Comparator.comparing;

import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.Cancellation;
import org.vaultwright.core.run.Databases;

/** What the vault of {@link RandomDeliveries} holds, without its ghosts. */
record VaultRows(
        Map<String, LocalDateTime> hub,
        Map<String, List<Row>> satellites,
        Map<String, List<Flag>> flags,
        List<Match> matches,
        List<Flag> effectivity,
        List<Since> since) {
    static final String GHOST = "0".repeat(64);

    record Row(
            String key,
            LocalDateTime loaded,
            Optional<LocalDateTime> changed,
            Optional<String> x,
            Optional<String> y) {}

    record Flag(String key, LocalDateTime loaded, boolean value, Optional<LocalDateTime> changed) {}

    record Match(String key, String duplicate, String master, LocalDateTime loaded) {}

    record Since(String key, Optional<LocalDateTime> value) {}

    static VaultRows of(TestProject project) {
        try (Databases databases = Databases.reading(project.workspace().resolved(), new Cancellation())) {
            Function<String, Stream<List<String>>> read = columns -> databases
                    .of(Name.of("dv"))
                    .query("select " + columns.replace(" from ", " from raw_vault.") + " where run_id > 0")
                    .rows()
                    .stream();
            Function<String, List<Flag>> flagsIn = columns -> read.apply(columns)
                    .map(row -> new Flag(
                            row.get(0), time(row.get(1)), Boolean.parseBoolean(row.get(2)), maybeTime(row.get(3))))
                    .toList();
            Map<String, List<Row>> satellites = new HashMap<>();
            Map<String, List<Flag>> flags = new HashMap<>();
            for (String source : RandomModel.SOURCES) {
                satellites.put(
                        source,
                        read.apply("c_hk, load_ts, changed, x, y from sat_" + source)
                                .map(row -> new Row(
                                        row.get(0),
                                        time(row.get(1)),
                                        maybeTime(row.get(2)),
                                        Optional.ofNullable(row.get(3)),
                                        Optional.ofNullable(row.get(4))))
                                .toList());
                flags.put(
                        source,
                        flagsIn.apply("c_hk, load_ts, is_deleted, %s from status_%s"
                                .formatted(RandomDeliveries.hasTimedStatus(source) ? "changed" : "null", source)));
            }
            return new VaultRows(
                    read.apply("c_hk, load_ts from hub_c")
                            .collect(Collectors.toMap(row -> row.get(0), row -> time(row.get(1)))),
                    satellites,
                    flags,
                    read.apply("sal_hk, duplicate_hk, master_hk, load_ts from sal")
                            .map(row -> new Match(row.get(0), row.get(1), row.get(2), time(row.get(3))))
                            .filter(match -> !match.duplicate().equals(GHOST)
                                    && !match.master().equals(GHOST))
                            .toList(),
                    flagsIn.apply("sal_hk, load_ts, is_active, null from eff_match"),
                    read.apply("sal_hk, since from sat_match")
                            .map(row -> new Since(row.get(0), maybeTime(row.get(1))))
                            .toList());
        }
    }

    static Optional<Flag> latest(List<Flag> flags, String key, LocalDateTime at) {
        return flags.stream()
                .filter(flag -> flag.key().equals(key) && !flag.loaded().isAfter(at))
                .max(comparing(Flag::loaded));
    }

    private static Optional<LocalDateTime> maybeTime(String text) {
        return Optional.ofNullable(text).map(VaultRows::time);
    }

    private static LocalDateTime time(String text) {
        return Moment.parse(text).orElseThrow().time();
    }
}
