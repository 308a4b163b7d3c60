package org.vaultwright.app.designer.panel.timeline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.panel.timeline.TimelineTrack.Look;
import org.vaultwright.app.designer.panel.timeline.TimelineTrack.Segment;
import org.vaultwright.app.text.Wording;
import org.vaultwright.core.explain.BusinessKey;
import org.vaultwright.core.explain.ExplainedVersion;
import org.vaultwright.core.explain.Explanation;
import org.vaultwright.core.explain.InputHistory;
import org.vaultwright.core.explain.OfferedValue;
import org.vaultwright.core.explain.SurvivorshipDecision;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.Timeline;

/** Turns an explanation into the tracks of one target: its inputs in rank order, then the versions. */
record TimelineTracks(Explanation explanation, Timeline.Target target, Function<Name, String> shortName) {
    List<TimelineTrack> all(Optional<Explanation> beforeEdit) {
        List<TimelineTrack> tracks = new ArrayList<>();
        List<Segment> versions = versions(explanation.versions());
        Set<Name> seen = new HashSet<>();
        for (Timeline.Candidate candidate : target.candidates()) {
            int position = positionOf(candidate.input().name());
            if (position >= 0 && seen.add(candidate.input().name())) {
                String rank = candidate.rank() == null ? "" : candidate.rank() + "  ";
                tracks.addAll(lanes(rank + shortName.apply(candidate.input().name()), position, versions));
            }
        }
        if (!explanation.beforeMapping().isEmpty()) {
            tracks.add(new TimelineTrack(
                    "before its merge", TimelineTrack.Kind.UNMERGED, -1, versions(explanation.beforeMapping())));
        }
        tracks.add(new TimelineTrack(explanation.table().text(), TimelineTrack.Kind.RESULT, -1, versions));
        beforeEdit
                .filter(before -> before.targets().contains(target.name()))
                .ifPresent(before -> tracks.add(new TimelineTrack(
                        "before the edit", TimelineTrack.Kind.EARLIER, -1, versions(before.versions()))));
        return tracks;
    }

    /** One bar for as long as the value and its winner stay, with a seam where another column begins a version. */
    private List<Segment> versions(List<ExplainedVersion> versions) {
        List<Segment> bars = new ArrayList<>();
        List<Segment> seams = new ArrayList<>();
        for (ExplainedVersion version : versions) {
            for (ExplainedVersion.Turn turn : version.turns()) {
                SurvivorshipDecision decision = turn.decisions().stream()
                        .filter(each -> each.target().equals(target.name()))
                        .findFirst()
                        .orElseThrow();
                int winner = decision.winner()
                        .map(claim -> positionOf(claim.input()))
                        .orElse(-1);
                boolean begins = turn.at().equals(version.from());
                String detail = "Version from %s, record source %s"
                        .formatted(Wording.moment(version.from()), version.recordSource());
                Segment bar = new Segment(
                        turn.at(),
                        version.to(),
                        Look.VERSION,
                        Wording.value(decision.value()),
                        detail,
                        winner,
                        decision);
                Segment last = bars.isEmpty() ? null : bars.get(bars.size() - 1);
                if (last == null || (begins && !turn.at().equals(last.to()))) {
                    bars.add(bar);
                } else if (last.input() == winner
                        && winningKey(last).equals(winningKey(bar))
                        && Objects.equals(requireNonNull(last.decision()).value(), decision.value())) {
                    bars.set(bars.size() - 1, endedAt(last, version.to()));
                    if (begins) {
                        seams.add(new Segment(turn.at(), turn.at(), Look.SEAM, "", detail, -1, null));
                    }
                } else {
                    bars.set(bars.size() - 1, endedAt(last, turn.at()));
                    bars.add(bar);
                }
            }
        }
        return Stream.concat(bars.stream(), seams.stream()).toList();
    }

    /** An input has a track for each of the merged keys that it knows. */
    private List<TimelineTrack> lanes(String label, int position, List<Segment> versions) {
        InputHistory lane = explanation.lanes().get(position);
        Map<BusinessKey, List<InputHistory.Row>> byKey =
                lane.rows().stream().collect(groupingBy(InputHistory.Row::key, LinkedHashMap::new, toList()));
        if (byKey.isEmpty()) {
            byKey = Map.of(explanation.key(), List.of());
        }
        boolean alone = byKey.keySet().equals(Set.of(explanation.key()));
        List<TimelineTrack> tracks = new ArrayList<>();
        byKey.forEach((key, rows) -> {
            List<InputHistory.Deletion> deletions = lane.deletions().stream()
                    .filter(span -> span.key().equals(key))
                    .toList();
            List<Segment> segments = segments(
                    new InputHistory(lane.input(), lane.indicator(), lane.windows(), rows, deletions), position);
            versions.stream()
                    .filter(bar -> bar.input() == position && winningKey(bar).equals(Optional.of(key)))
                    .forEach(bar ->
                            segments.add(new Segment(bar.from(), bar.to(), Look.WINNING, "", "", position, null)));
            tracks.add(new TimelineTrack(
                    alone ? label : label + " · " + key.label(), TimelineTrack.Kind.INPUT, position, segments));
        });
        return tracks;
    }

    private static Optional<BusinessKey> winningKey(Segment bar) {
        return Optional.ofNullable(bar.decision())
                .flatMap(SurvivorshipDecision::winner)
                .map(OfferedValue::row)
                .map(InputHistory.Row::key);
    }

    private List<Segment> segments(InputHistory lane, int position) {
        List<Segment> segments = new ArrayList<>(shut(lane));
        InputHistory.Row inForce = null;
        InputHistory.Row shown = null;
        List<Segment> marks = new ArrayList<>();
        Map<Moment, List<InputHistory.Row>> rows =
                lane.rows().stream().collect(groupingBy(InputHistory.Row::effective));
        Segment open = null;
        for (Moment edge : edges(lane)) {
            for (InputHistory.Row row : rows.getOrDefault(edge, List.of())) {
                if (row.fate() == InputHistory.Fate.KEPT) {
                    inForce = row;
                } else if (inForce != null) {
                    marks.add(new Segment(edge, edge, Look.LEFT_OUT, "", describe(row), -1, null));
                }
                shown = inForce == null ? row : inForce;
            }
            Segment next = shown == null ? null : segmentAt(edge, lane, shown, position);
            if (open == null
                    || next == null
                    || open.look() != next.look()
                    || !open.text().equals(next.text())) {
                if (open != null) {
                    segments.add(endedAt(open, edge));
                }
                open = next;
            }
        }
        if (open != null) {
            segments.add(open);
        }

        segments.addAll(marks);
        return segments;
    }

    private @Nullable Segment segmentAt(Moment moment, InputHistory lane, InputHistory.Row row, int position) {
        if (row.fate() != InputHistory.Fate.KEPT) {
            boolean over = lane.isOpenAt(moment) != lane.isOpenAt(row.effective());
            return over
                    ? null
                    : new Segment(
                            moment,
                            null,
                            Look.WITHOUT_EFFECT,
                            fate(row) + ": " + valueOf(row),
                            describe(row),
                            -1,
                            null);
        }
        boolean deleted = lane.deletions().stream()
                .anyMatch(span -> !moment.isBefore(span.from()) && (span.to() == null || moment.isBefore(span.to())));
        if (deleted) {
            return new Segment(
                    moment,
                    null,
                    Look.WITHOUT_EFFECT,
                    "deleted",
                    "Its status satellite marks the key deleted.",
                    -1,
                    null);
        }
        String text = valueOf(row);
        return lane.isOpenAt(moment)
                ? new Segment(moment, null, Look.IN_FORCE, text, describe(row), position, null)
                : new Segment(moment, null, Look.YIELDING, "window closed: " + text, describe(row), position, null);
    }

    /** The moments at which what a lane shows can change. */
    private static List<Moment> edges(InputHistory lane) {
        Stream<Moment> deletions = lane.deletions().stream()
                .flatMap(span -> Stream.concat(Stream.of(span.from()), Stream.ofNullable(span.to())));
        return Stream.of(lane.rows().stream().map(InputHistory.Row::effective), windowEdges(lane), deletions)
                .flatMap(moments -> moments)
                .distinct()
                .sorted()
                .toList();
    }

    static Stream<Moment> windowEdges(InputHistory lane) {
        return lane.windows().stream()
                .flatMap(window -> Stream.concat(Stream.ofNullable(window.from()), Stream.ofNullable(window.to())));
    }

    private static List<Segment> shut(InputHistory lane) {
        List<Moment> edges = windowEdges(lane).distinct().sorted().toList();
        List<Segment> segments = new ArrayList<>();
        for (int i = 0; i <= edges.size() && !edges.isEmpty(); i++) {
            Moment from = i == 0 ? null : edges.get(i - 1);
            if (!lane.isOpenAt(from == null ? new Moment(edges.get(0).time().minusSeconds(1)) : from)) {
                String detail = "The window of " + lane.windows().get(0).system() + " is closed.";
                segments.add(
                        new Segment(from, i == edges.size() ? null : edges.get(i), Look.SHUT, "", detail, -1, null));
            }
        }
        return segments;
    }

    private String describe(InputHistory.Row row) {
        return "%s\nKey %s, in effect from %s, loaded %s%s"
                .formatted(
                        valueOf(row),
                        row.key().label(),
                        Wording.moment(row.effective()),
                        Wording.moment(row.loaded()),
                        row.fate() == InputHistory.Fate.KEPT ? "" : "\nLeft out: " + fate(row));
    }

    private String valueOf(InputHistory.Row row) {
        return Wording.value(
                row.cell(target.name()).map(InputHistory.Cell::value).orElse(null));
    }

    private static String fate(InputHistory.Row row) {
        return EnumSpelling.of(row.fate()).replace('-', ' ');
    }

    private int positionOf(Name input) {
        return explanation.lanes().stream().map(InputHistory::input).toList().indexOf(input);
    }

    private static Segment endedAt(Segment segment, @Nullable Moment end) {
        return new Segment(
                segment.from(),
                end,
                segment.look(),
                segment.text(),
                segment.detail(),
                segment.input(),
                segment.decision());
    }
}
