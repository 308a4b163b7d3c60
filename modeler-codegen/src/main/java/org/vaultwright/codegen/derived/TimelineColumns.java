package org.vaultwright.codegen.derived;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.codegen.dialect.Dialect;
import org.vaultwright.codegen.plan.ModelPlanning;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.Timeline;
import org.vaultwright.core.resolved.Timeline.Candidate;
import org.vaultwright.core.resolved.Timeline.Input;
import org.vaultwright.core.resolved.Timeline.Target;

/** What the steps of a timeline query call their columns. */
public record TimelineColumns(Dialect dialect, Timeline timeline) {
    /** A column in which the rows of all inputs hold their values for a target. */
    record Slot(String name, Target target, List<Candidate> candidates) {
        Optional<Candidate> of(Input input) {
            return candidates.stream()
                    .filter(each -> each.input().name().equals(input.name()))
                    .findFirst();
        }
    }

    /** From 1, in input order. */
    int number(Input input) {
        return Named.names(timeline.inputs()).indexOf(input.name()) + 1;
    }

    /** One for each target, and more where an input offers it several columns. */
    List<Slot> slots() {
        List<Slot> slots = new ArrayList<>();
        for (Target target : timeline.targets()) {
            target.candidates().stream()
                    .collect(groupingBy(candidate -> slot(target, candidate), LinkedHashMap::new, toList()))
                    .forEach((name, candidates) -> slots.add(new Slot(name, target, candidates)));
        }
        return slots;
    }

    public String slot(Target target, Candidate candidate) {
        long earlier = target.candidates().stream()
                .limit(position(target, candidate) - 1L)
                .filter(other -> other.input().name().equals(candidate.input().name()))
                .count();
        return dialect.name(earlier == 0 ? target.name() : ModelPlanning.ownName("alt" + earlier, target.name()));
    }

    /** From 1, in rank order. */
    static int position(Target target, Candidate candidate) {
        return target.candidates().stream().map(Candidate::place).toList().indexOf(candidate.place()) + 1;
    }

    /** A candidate's value at a moment. */
    String offer(Target target, Candidate candidate) {
        return dialect.name(ModelPlanning.ownName(String.valueOf(position(target, candidate)), target.name()));
    }

    /** When an input's row in force took effect; NULL while it has none. */
    public String since(Input input) {
        return "vw_since_" + number(input);
    }

    /** The raw key of that row. */
    public String rawKey(Input input) {
        return "vw_raw_" + number(input);
    }

    String isOpen(Input input) {
        return "vw_open_" + number(input);
    }

    /** What is passed on of a row from step to step. */
    List<String> row() {
        return Stream.concat(
                        Stream.of("vw_effective", "vw_loaded"), slots().stream().map(Slot::name))
                .toList();
    }

    /** The same columns, where there is no row. */
    List<String> noRow() {
        return Stream.concat(
                        Stream.of(DataType.TIMESTAMP, DataType.TIMESTAMP),
                        slots().stream().map(slot -> slot.target().column().type()))
                .map(dialect::nullOf)
                .toList();
    }

    /** The condition that a row comes from one of these inputs. */
    String isFrom(List<Input> inputs) {
        return inputs.stream().map(input -> String.valueOf(number(input))).collect(joining(", ", "vw_input in (", ")"));
    }

    /** The inputs whose keys a status satellite can delete. */
    List<Input> deletable() {
        return timeline.inputs().stream()
                .filter(input -> input.deletedBy() != null)
                .toList();
    }

    List<Input> lasting() {
        return timeline.inputs().stream()
                .filter(input -> input.deletedBy() == null)
                .toList();
    }
}
