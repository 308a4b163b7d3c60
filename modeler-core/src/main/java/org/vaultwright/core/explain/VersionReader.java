package org.vaultwright.core.explain;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.Mapping;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.plan.ExplanationQueries;
import org.vaultwright.core.resolved.Scd2Table;
import org.vaultwright.core.resolved.Timeline;
import org.vaultwright.core.run.Failure;
import org.vaultwright.core.run.Rows;

/** Reads the moments of one key's timeline into versions. The query names the winners; this says why the others lost. */
final class VersionReader {
    private static final int FIRST_INPUT = 4;

    private final Scd2Table table;
    private final List<Timeline.Input> inputs;
    private final String key;
    private final Map<Name, InputRows> inputRows = new HashMap<>();

    private record RowId(String raw, Moment effective) {}

    /**
     * An input's rows for this key.
     *
     * @param noRowSince for each reason why no row is in effect, the moment from which it could be the reason
     */
    private record InputRows(
            int column,
            InputHistory lane,
            Map<RowId, InputHistory.Row> kept,
            Map<OfferedValue.Outcome, Moment> noRowSince) {}

    VersionReader(
            Scd2Table table, String key, List<InputHistory> lanes, Map<String, ExplanationQueries.Member> members) {
        this.table = table;
        this.inputs = table.timeline().inputs();
        this.key = key;
        for (int index = 0; index < lanes.size(); index++) {
            inputRows.put(lanes.get(index).input(), rowsOf(FIRST_INPUT + 2 * index, lanes.get(index), members));
        }
    }

    List<ExplainedVersion> versions(Rows moments) {
        List<List<List<@Nullable String>>> groups = new ArrayList<>();
        for (List<@Nullable String> moment : moments.rows()) {
            if (key.equals(moment.get(0))) {
                if (moment.get(2) != null) {
                    groups.add(new ArrayList<>());
                }
                groups.get(groups.size() - 1).add(moment);
            }
        }
        return groups.stream().map(this::version).toList();
    }

    private ExplainedVersion version(List<List<@Nullable String>> moments) {
        List<@Nullable String> first = moments.get(0);
        boolean open = first.get(3) == null
                || ResultValues.moment(first, 3).equals(table.span().openEnd().moment());
        return new ExplainedVersion(
                ResultValues.moment(first, 1),
                open ? null : ResultValues.moment(first, 3),
                Rows.text(first, 2),
                moments.stream().map(this::turn).toList());
    }

    private ExplainedVersion.Turn turn(List<@Nullable String> moment) {
        List<Timeline.Target> targets = table.timeline().targets();
        int firstTarget = FIRST_INPUT + 2 * inputs.size();
        return new ExplainedVersion.Turn(
                ResultValues.moment(moment, 1),
                IntStream.range(0, targets.size())
                        .mapToObj(index -> decision(targets.get(index), moment, firstTarget + 2 * index))
                        .toList());
    }

    private SurvivorshipDecision decision(Timeline.Target target, List<@Nullable String> moment, int column) {
        List<Timeline.Candidate> candidates = target.candidates();
        int winner = (int) Rows.number(moment, column + 1) - 1;
        List<OfferedValue> claims = new ArrayList<>();
        for (int index = 0; index < candidates.size(); index++) {
            Timeline.Candidate candidate = candidates.get(index);
            InputHistory.Row row = rowInForce(candidate, moment).orElse(null);
            String value = row == null ? null : valueOf(row, target, candidate);
            OfferedValue.Outcome outcome;
            if (index == winner) {
                outcome = OfferedValue.Outcome.WON;
            } else if (row == null) {
                outcome = whyNoRow(rowsOf(candidate), ResultValues.moment(moment, 1));
            } else if (value == null && candidate.nulls() == Mapping.Nulls.INHERIT) {
                outcome = OfferedValue.Outcome.NULL;
            } else {
                outcome = defeat(candidate, candidates.get(winner), moment);
            }
            claims.add(new OfferedValue(
                    candidate.input().name(), candidate.column().name(), candidate.rank(), outcome, row, value));
        }
        return new SurvivorshipDecision(target.name(), moment.get(column), claims);
    }

    private OfferedValue.Outcome defeat(
            Timeline.Candidate loser, Timeline.Candidate winner, List<@Nullable String> moment) {
        Moment at = ResultValues.moment(moment, 1);
        if (rowsOf(winner).lane().isOpenAt(at) && !rowsOf(loser).lane().isOpenAt(at)) {
            return OfferedValue.Outcome.CLOSED_WINDOW;
        }
        if (loser.rank() != null) {
            return OfferedValue.Outcome.RANK;
        }
        return ResultValues.moment(moment, rowsOf(loser).column())
                        .isBefore(ResultValues.moment(moment, rowsOf(winner).column()))
                ? OfferedValue.Outcome.OLDER
                : OfferedValue.Outcome.LISTED_LATER;
    }

    private static OfferedValue.Outcome whyNoRow(InputRows rowsOfInput, Moment at) {
        return Stream.of(
                        OfferedValue.Outcome.DELETED,
                        OfferedValue.Outcome.UNMAPPED,
                        OfferedValue.Outcome.OUTSIDE_WINDOW)
                .filter(reason -> Optional.ofNullable(rowsOfInput.noRowSince().get(reason))
                        .filter(from -> !at.isBefore(from))
                        .isPresent())
                .findFirst()
                .orElse(
                        rowsOfInput.lane().isOpenAt(at)
                                ? OfferedValue.Outcome.NO_ROW_YET
                                : OfferedValue.Outcome.OUTSIDE_WINDOW);
    }

    private Optional<InputHistory.Row> rowInForce(Timeline.Candidate candidate, List<@Nullable String> moment) {
        InputRows rowsOfInput = rowsOf(candidate);
        if (moment.get(rowsOfInput.column()) == null) {
            return Optional.empty();
        }
        RowId id = new RowId(
                Rows.text(moment, rowsOfInput.column() + 1), ResultValues.moment(moment, rowsOfInput.column()));
        return Optional.of(Optional.ofNullable(rowsOfInput.kept().get(id))
                .orElseThrow(() -> new Failure("The vault changed while this key was read. Ask again.")));
    }

    private static @Nullable String valueOf(
            InputHistory.Row row, Timeline.Target target, Timeline.Candidate candidate) {
        return row.cells().stream()
                .filter(cell -> cell.target().equals(target.name())
                        && cell.column().equals(candidate.column().name()))
                .findFirst()
                .map(InputHistory.Cell::value)
                .orElse(null);
    }

    private InputRows rowsOf(Timeline.Candidate candidate) {
        return requireNonNull(inputRows.get(candidate.input().name()));
    }

    /** Once an input has had a row in effect, only a deletion can leave it without one. */
    private InputRows rowsOf(int column, InputHistory lane, Map<String, ExplanationQueries.Member> members) {
        Map<RowId, InputHistory.Row> kept = new HashMap<>();
        Map<OfferedValue.Outcome, Moment> noRowSince = new EnumMap<>(OfferedValue.Outcome.class);
        for (InputHistory.Row row : lane.rows()) {
            String raw = row.key().hash();
            ExplanationQueries.Member member = members.get(raw);
            boolean joins =
                    member != null && !raw.equals(key) && member.durable().equals(key);
            if (!raw.equals(key) && !joins) {
                continue;
            }
            Moment heard = joins && member != null && row.effective().isBefore(member.from())
                    ? member.from()
                    : row.effective();
            OfferedValue.Outcome reason = switch (row.fate()) {
                case KEPT, REPLACED -> OfferedValue.Outcome.DELETED;
                case TOO_EARLY, TOO_LATE -> OfferedValue.Outcome.OUTSIDE_WINDOW;
                case DROPPED, QUARANTINED -> OfferedValue.Outcome.UNMAPPED;
            };
            noRowSince.merge(reason, heard, (one, other) -> one.isBefore(other) ? one : other);
            if (row.fate() == InputHistory.Fate.KEPT) {
                kept.put(new RowId(raw, row.effective()), row);
            }
        }
        return new InputRows(column, lane, kept, noRowSince);
    }
}
