package org.vaultwright.codegen;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.vaultwright.core.plan.Phase;
import org.vaultwright.core.plan.Statement;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.plan.StepAction;
import org.vaultwright.core.run.update.RunEvent;

/**
 * Listens to a run, and holds its plan to an order that doesn't depend on which thread is quicker: each staging table is
 * made by one step, and whatever reads it waits for the steps that write it.
 */
final class StepOrder implements Consumer<RunEvent> {
    private static final Pattern MENTIONED = Pattern.compile("(?i)\\bvw_(?:stg|extract)\\w+");
    private static final Pattern CREATED = Pattern.compile("(?i)^create [\\w ]*table (?:if not exists )?(\\S+)");

    private final Map<Step.Id, Step> steps = new LinkedHashMap<>();

    @Override
    public void accept(RunEvent event) {
        if (event instanceof RunEvent.Started started) {
            steps.put(started.step().id(), started.step());
        }
    }

    void assertNoRace() {
        steps.values().stream()
                .collect(groupingBy(step -> step.id().model()))
                .values()
                .forEach(this::assertNoRace);
    }

    private void assertNoRace(List<Step> ofOneModel) {
        assertThat(ofOneModel.stream().flatMap(StepOrder::created).flatMap(StepOrder::mentioned))
                .as("the staging tables that are made")
                .doesNotHaveDuplicates();
        Map<String, List<Step>> writers = new HashMap<>();
        for (Step step : ofOneModel) {
            Stream.concat(created(step), filled(step))
                    .flatMap(StepOrder::mentioned)
                    .forEach(table -> writers.computeIfAbsent(table, first -> new ArrayList<>())
                            .add(step));
        }
        for (Step reader : ofOneModel) {
            // What a dead run left is dropped before anything is made.
            if (reader.phase() != Phase.OPEN) {
                reader.action().sql().stream()
                        .flatMap(StepOrder::mentioned)
                        .distinct()
                        .forEach(table -> assertOrdered(table, writers.getOrDefault(table, List.of()), reader));
            }
        }
    }

    private void assertOrdered(String table, List<Step> writers, Step user) {
        for (Step writer : writers) {
            assertThat(waitsFor(user, writer) || (writers.contains(user) && waitsFor(writer, user)))
                    .as("'%s' and '%s' take turns with %s", writer.title(), user.title(), table)
                    .isTrue();
        }
    }

    private boolean waitsFor(Step step, Step earlier) {
        if (step.phase() != earlier.phase()) {
            return step.phase().compareTo(earlier.phase()) > 0;
        }
        if (!step.phase().isParallel()) {
            return step.id().number() >= earlier.id().number();
        }
        return step.id().equals(earlier.id())
                || step.wave() > earlier.wave()
                || step.after().stream().map(steps::get).anyMatch(next -> next != null && waitsFor(next, earlier));
    }

    private static Stream<String> created(Step step) {
        if (step.action() instanceof StepAction.Extract extract) {
            return Stream.of(extract.into());
        }
        return step.action().all(Statement.class).stream()
                .flatMap(statement -> CREATED.matcher(statement.sql()).results())
                .map(match -> match.group(1));
    }

    private static Stream<String> filled(Step step) {
        return step.action() instanceof StepAction.Copy copy ? Stream.of(copy.into()) : Stream.empty();
    }

    private static Stream<String> mentioned(String sql) {
        return MENTIONED.matcher(sql).results().map(match -> match.group().toLowerCase(Locale.ROOT));
    }
}
