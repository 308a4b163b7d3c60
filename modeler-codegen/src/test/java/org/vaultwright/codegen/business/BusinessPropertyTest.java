package org.vaultwright.codegen.business;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.vaultwright.codegen.Layout;
import org.vaultwright.codegen.TestProject;
import org.vaultwright.core.explain.ExplainedVersion;
import org.vaultwright.core.explain.Explanation;
import org.vaultwright.core.explain.OfferedValue;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CardId;

/** Incremental runs, a rebuild, the explanations and a plain model of the rules all agree. More seeds: {@code -Dvaultwright.seeds=50}. */
class BusinessPropertyTest {
    private static final int RUNS = 3;

    static Stream<Arguments> cases() {
        List<Layout> layouts = Layout.pairings().toList();
        return IntStream.range(0, Integer.getInteger("vaultwright.seeds", layouts.size()))
                .mapToObj(seed -> Arguments.of(seed, layouts.get(seed % layouts.size()), seed % 3 == 1));
    }

    @ParameterizedTest(name = "seed {0} on {1}, external: {2}")
    @MethodSource("cases")
    void allWaysGiveTheSameRows(int seed, Layout layout, boolean external) {
        Random random = new Random(seed * 7919L);
        RandomModel model = RandomModel.draw(random);
        Map<RandomModel.IdMap, PlainIdentityMap> maps = new HashMap<>();
        model.maps().forEach(map -> maps.put(map, new PlainIdentityMap(map)));
        try (TestProject project = TestProject.in(layout)) {
            project.append("vaultwright.yaml", model.calendar())
                    .write("v.hdv", RandomDeliveries.vault(false))
                    .write("foreign.hdv", RandomDeliveries.vault(true))
                    .write("v.hbv", model.yaml(external ? "foreign.hdv" : "v.hdv", "business_vault"));
            for (int run = 0; run < RUNS; run++) {
                LocalDateTime now = RandomDeliveries.day((run + 1) * RandomDeliveries.DAYS_A_RUN)
                        .minusHours(1);
                RandomDeliveries.deliver(project, run, random);
                boolean isSmall = (seed + run) % 2 == 0;
                project.update(isSmall ? TestProject.smallAt(now.toString()) : TestProject.at(now.toString()), "v.hdv");
                project.update(now.toString(), "v.hbv");
                VaultRows vault = VaultRows.of(project);
                maps.values().forEach(map -> map.update(vault, now));
                assertAgrees(project, model, vault, maps, now);
                if (run == RUNS - 1) {
                    assertThat(project.verify("v.hbv")).isEmpty();
                    assertExplained(project, model, vault, maps, random);
                    project.update(TestProject.at(now.toString()).withRebuild(true), "v.hbv");
                    assertAgrees(project, model, vault, maps, now);
                }
            }
        }
    }

    private static void assertAgrees(
            TestProject project,
            RandomModel model,
            VaultRows vault,
            Map<RandomModel.IdMap, PlainIdentityMap> maps,
            LocalDateTime now) {
        maps.forEach((settings, map) -> assertThat(
                        project.rows("bv", "select * from business_vault." + settings.name()))
                .as("%s at %s", settings, now)
                .containsExactlyInAnyOrderElementsOf(map.entries().entrySet().stream()
                        .map(entry -> String.join(
                                " | ",
                                entry.getKey(),
                                entry.getValue().durable(),
                                entry.getValue().master(),
                                new Moment(entry.getValue().from()).toString(),
                                new Moment(entry.getValue().assigned()).toString()))
                        .toList()));
        for (RandomModel.History table : model.tables()) {
            PlainTimeline plain = plain(model, table, vault, maps);
            assertThat(project.rows(
                            "bv",
                            "select c_hk, p, q, record_source, valid_from, valid_to from business_vault."
                                    + table.name()))
                    .as("%s at %s", table, now)
                    .containsExactlyInAnyOrderElementsOf(plain.versions());
            if (table.map().filter(map -> map.unmapped().equals("quarantine")).isPresent()) {
                assertThat(project.rows("bv", "select * from business_vault." + table.name() + "_quarantine"))
                        .containsExactlyInAnyOrderElementsOf(plain.quarantined());
            }
        }
        model.pits()
                .forEach(pit -> assertThat(project.rows("bv", "select * from business_vault." + pit.name()))
                        .as("%s at %s", pit, now)
                        .containsExactlyInAnyOrderElementsOf(snapshots(pit, vault, now)));
    }

    private static void assertExplained(
            TestProject project,
            RandomModel model,
            VaultRows vault,
            Map<RandomModel.IdMap, PlainIdentityMap> maps,
            Random random) {
        for (RandomModel.History table : model.tables()) {
            String key = RandomModel.pick(
                    random, vault.hub().keySet().stream().sorted().toList());
            Explanation explanation = project.workspace()
                    .explainer()
                    .explain(new CardId(Path.of("v.hbv"), Name.of(table.name())), List.of(key));
            String durable = explanation.durable().hash();
            PlainTimeline plain = plain(model, table, vault, maps);
            assertThat(explanation.versions())
                    .map(version -> row(durable, version))
                    .isEqualTo(plain.versions(durable));
            if (!durable.equals(key)) {
                assertThat(explanation.beforeMapping())
                        .map(version -> row(key, version))
                        .isEqualTo(plain.versions(key));
            }
            assertThat(explanation.versions().stream()
                            .flatMap(version -> version.turns().stream())
                            .flatMap(turn -> turn.decisions().stream()))
                    .allSatisfy(decision -> assertThat(decision.winner().map(OfferedValue::value))
                            .isEqualTo(Optional.ofNullable(decision.value())));
        }
    }

    private static String row(String key, ExplainedVersion version) {
        String values = version.decisions().stream()
                .map(decision -> requireNonNullElse(decision.value(), "NULL"))
                .collect(joining(" | "));
        return String.join(
                " | ",
                key,
                values,
                version.recordSource(),
                version.from().toString(),
                Objects.toString(version.to(), "9999-12-31 23:59:59"));
    }

    private static PlainTimeline plain(
            RandomModel model,
            RandomModel.History table,
            VaultRows vault,
            Map<RandomModel.IdMap, PlainIdentityMap> maps) {
        return new PlainTimeline(
                model,
                table,
                vault,
                table.map().map(map -> maps.get(map).entries()).orElse(Map.of()));
    }

    /** Every load date is a midnight, so both anchors see the same rows on a date. */
    private static List<String> snapshots(RandomModel.Snapshots pit, VaultRows vault, LocalDateTime now) {
        List<List<VaultRows.Row>> satellites =
                List.of(vault.satellites().get("a"), vault.satellites().get("b"));
        LocalDate first = satellites.stream()
                .flatMap(List::stream)
                .map(VaultRows.Row::loaded)
                .min(Comparator.naturalOrder())
                .orElseThrow()
                .toLocalDate();
        List<String> rows = new ArrayList<>();
        for (LocalDate day :
                first.datesUntil(now.toLocalDate().plusDays(1 - pit.horizon())).toList()) {
            boolean due = !pit.weekly() || day.getDayOfWeek() == (pit.atStart() ? DayOfWeek.MONDAY : DayOfWeek.SUNDAY);
            if (due && (pit.atStart() || day.isBefore(now.toLocalDate()))) {
                vault.hub().forEach((key, loaded) -> {
                    if (!loaded.toLocalDate().isAfter(day)) {
                        rows.add(key + " | " + day + " | "
                                + satellites.stream()
                                        .map(satellite -> pointer(satellite, key, day))
                                        .collect(joining(" | ")));
                    }
                });
            }
        }
        return rows;
    }

    private static String pointer(List<VaultRows.Row> satellite, String key, LocalDate day) {
        return satellite.stream()
                .filter(row -> row.key().equals(key))
                .map(row -> row.loaded().toLocalDate())
                .filter(loaded -> !loaded.isAfter(day))
                .max(Comparator.naturalOrder())
                .map(LocalDate::toString)
                .orElse("1900-01-01");
    }
}
