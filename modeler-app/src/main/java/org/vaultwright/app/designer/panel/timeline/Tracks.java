package org.vaultwright.app.designer.panel.timeline;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.inspector.editor.Words;
import org.vaultwright.app.designer.panel.timeline.Track.Look;
import org.vaultwright.app.designer.panel.timeline.Track.Piece;
import org.vaultwright.core.explain.Explanation;
import org.vaultwright.core.explain.Lane;
import org.vaultwright.core.explain.Version;
import org.vaultwright.core.model.Moment;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Spelling;
import org.vaultwright.core.resolve.Timeline;

/** Turns an explanation into the tracks of one target: its inputs in rank order, then the versions. */
record Tracks(Explanation explanation, Timeline.Target target, Function<Name, String> shortName) {
    List<Track> all(Optional<Explanation> beforeEdit) {
        List<Track> tracks = new ArrayList<>();
        List<Piece> versions = versions(explanation.versions());
        Set<Name> seen = new HashSet<>();
        for (Timeline.Candidate candidate : target.candidates()) {
            int position = positionOf(candidate.input().name());
            if (position >= 0 && seen.add(candidate.input().name())) {
                String rank = candidate.rank() == null ? "" : candidate.rank() + "  ";
                tracks.add(new Track(
                        rank + shortName.apply(candidate.input().name()),
                        Track.Kind.INPUT,
                        position,
                        lane(position, versions)));
            }
        }
        if (!explanation.beforeMapping().isEmpty()) {
            tracks.add(new Track("before its merge", Track.Kind.EARLIER, -1, versions(explanation.beforeMapping())));
        }
        tracks.add(new Track(explanation.table().text(), Track.Kind.RESULT, -1, versions));
        beforeEdit
                .filter(before -> before.targets().contains(target.name()))
                .ifPresent(before ->
                        tracks.add(new Track("before the edit", Track.Kind.EARLIER, -1, versions(before.versions()))));
        return tracks;
    }

    /** A version has several pieces where its winner changes and its value doesn't. */
    private List<Piece> versions(List<Version> versions) {
        List<Piece> pieces = new ArrayList<>();
        for (Version version : versions) {
            int first = pieces.size();
            for (Version.Turn turn : version.turns()) {
                turn.decisions().stream()
                        .filter(each -> each.target().equals(target.name()))
                        .findFirst()
                        .ifPresent(decision -> {
                            int winner = decision.winner()
                                    .map(claim -> positionOf(claim.input()))
                                    .orElse(-1);
                            boolean continues = pieces.size() > first;
                            if (continues && pieces.get(pieces.size() - 1).input() == winner) {
                                return;
                            }
                            if (continues) {
                                pieces.add(endedAt(pieces.remove(pieces.size() - 1), turn.at()));
                            }
                            String detail = "Version from %s %s\nRecord source %s"
                                    .formatted(
                                            Words.moment(version.from()), until(version.to()), version.recordSource());
                            pieces.add(new Piece(
                                    turn.at(),
                                    version.to(),
                                    Look.VERSION,
                                    Words.value(decision.value()),
                                    detail,
                                    winner,
                                    decision));
                        });
            }
        }
        return pieces;
    }

    private List<Piece> lane(int position, List<Piece> versions) {
        Lane lane = explanation.lanes().get(position);
        List<Piece> pieces = new ArrayList<>(shut(lane));
        Lane.Row speaking = null;
        Lane.Row shown = null;
        List<Piece> marks = new ArrayList<>();
        Map<Moment, List<Lane.Row>> rows = lane.rows().stream().collect(groupingBy(Lane.Row::effective));
        Piece open = null;
        for (Moment edge : edges(lane)) {
            for (Lane.Row row : rows.getOrDefault(edge, List.of())) {
                if (row.fate() == Lane.Fate.KEPT) {
                    speaking = row;
                } else if (speaking != null) {
                    marks.add(new Piece(edge, edge, Look.LEFT_OUT, "", describe(row), -1, null));
                }
                shown = speaking == null ? row : speaking;
            }
            Piece next = shown == null ? null : pieceAt(edge, lane, shown, position);
            if (open == null
                    || next == null
                    || open.look() != next.look()
                    || !open.text().equals(next.text())) {
                if (open != null) {
                    pieces.add(endedAt(open, edge));
                }
                open = next;
            }
        }
        if (open != null) {
            pieces.add(open);
        }
        versions.stream()
                .filter(version -> version.input() == position)
                .forEach(version ->
                        pieces.add(new Piece(version.from(), version.to(), Look.WINNING, "", "", position, null)));
        pieces.addAll(marks);
        return pieces;
    }

    private @Nullable Piece pieceAt(Moment moment, Lane lane, Lane.Row row, int position) {
        if (row.fate() != Lane.Fate.KEPT) {
            boolean over = lane.isOpenAt(moment) != lane.isOpenAt(row.effective());
            return over
                    ? null
                    : new Piece(moment, null, Look.SILENT, fate(row) + ": " + valueOf(row), describe(row), -1, null);
        }
        boolean deleted = lane.deletions().stream()
                .anyMatch(span -> span.key().equals(row.key())
                        && !moment.isBefore(span.from())
                        && (span.to() == null || moment.isBefore(span.to())));
        if (deleted) {
            return new Piece(
                    moment, null, Look.SILENT, "deleted", "Its status satellite marks the key deleted.", -1, null);
        }
        String text = valueOf(row)
                + (row.key().equals(explanation.key())
                        ? ""
                        : "  (key " + row.key().label() + ")");
        return lane.isOpenAt(moment)
                ? new Piece(moment, null, Look.SPEAKING, text, describe(row), position, null)
                : new Piece(moment, null, Look.YIELDING, "window closed: " + text, describe(row), position, null);
    }

    /** The moments at which what a lane shows can change. */
    private static List<Moment> edges(Lane lane) {
        Stream<Moment> deletions = lane.deletions().stream()
                .flatMap(span -> Stream.concat(Stream.of(span.from()), Stream.ofNullable(span.to())));
        return Stream.of(lane.rows().stream().map(Lane.Row::effective), windowEdges(lane), deletions)
                .flatMap(moments -> moments)
                .distinct()
                .sorted()
                .toList();
    }

    static Stream<Moment> windowEdges(Lane lane) {
        return lane.windows().stream()
                .flatMap(window -> Stream.concat(Stream.ofNullable(window.from()), Stream.ofNullable(window.to())));
    }

    private static List<Piece> shut(Lane lane) {
        List<Moment> edges = windowEdges(lane).distinct().sorted().toList();
        List<Piece> pieces = new ArrayList<>();
        for (int i = 0; i <= edges.size() && !edges.isEmpty(); i++) {
            Moment from = i == 0 ? null : edges.get(i - 1);
            if (!lane.isOpenAt(from == null ? new Moment(edges.get(0).time().minusSeconds(1)) : from)) {
                String detail = "The window of " + lane.windows().get(0).system() + " is closed.";
                pieces.add(new Piece(from, i == edges.size() ? null : edges.get(i), Look.SHUT, "", detail, -1, null));
            }
        }
        return pieces;
    }

    private String describe(Lane.Row row) {
        return "%s\nKey %s, in effect from %s, loaded %s%s"
                .formatted(
                        valueOf(row),
                        row.key().label(),
                        Words.moment(row.effective()),
                        Words.moment(row.loaded()),
                        row.fate() == Lane.Fate.KEPT ? "" : "\nLeft out: " + fate(row));
    }

    private String valueOf(Lane.Row row) {
        return Words.value(row.cell(target.name()).map(Lane.Cell::value).orElse(null));
    }

    private static String fate(Lane.Row row) {
        return Spelling.of(row.fate()).replace('-', ' ');
    }

    private int positionOf(Name input) {
        return explanation.lanes().stream().map(Lane::input).toList().indexOf(input);
    }

    private static String until(@Nullable Moment end) {
        return end == null ? "on" : "until " + Words.moment(end);
    }

    private static Piece endedAt(Piece piece, Moment end) {
        return new Piece(
                piece.from(), end, piece.look(), piece.text(), piece.detail(), piece.input(), piece.decision());
    }
}
