package org.vaultwright.core.explain;

import static java.util.Comparator.comparing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.CalendarWindow;
import org.vaultwright.core.model.IdentityMap;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.plan.ExplanationQueries;
import org.vaultwright.core.resolved.IdentityMapTable;
import org.vaultwright.core.resolved.Timeline;
import org.vaultwright.core.run.Rows;

/** Reads an input's rows and status changes into its lane. */
record InputHistoryReader(
        Timeline timeline, Map<String, BusinessKey> keys, Map<String, ExplanationQueries.Member> members) {
    private static final int FIRST_VALUE = 5;

    private record RowId(String raw, Moment effective) {}

    /** The rows of both results are those that {@link ExplanationQueries} describes. */
    InputHistory of(Timeline.Input input, Rows rows, Rows statuses) {
        List<List<@Nullable String>> own = rowsOf(input, rows);
        Map<RowId, Moment> lastLoaded = new HashMap<>();
        own.forEach(row -> lastLoaded.merge(
                rowId(row), ResultValues.moment(row, 3), (one, other) -> one.isBefore(other) ? other : one));
        List<InputHistory.Row> lane = own.stream()
                .map(row -> new InputHistory.Row(
                        key(Rows.text(row, 1)),
                        ResultValues.moment(row, 2),
                        ResultValues.moment(row, 3),
                        fate(input, row, !ResultValues.moment(row, 3).equals(lastLoaded.get(rowId(row)))),
                        cells(input, row)))
                .sorted(comparing(InputHistory.Row::effective)
                        .thenComparing(InputHistory.Row::loaded)
                        .thenComparing(row -> row.key().hash()))
                .toList();
        return new InputHistory(
                input.name(), input.indicator(), input.windows(), lane, deletions(rowsOf(input, statuses)));
    }

    private List<List<@Nullable String>> rowsOf(Timeline.Input input, Rows rows) {
        int number = Named.names(timeline.inputs()).indexOf(input.name()) + 1;
        return rows.rows().stream().filter(row -> Rows.number(row, 0) == number).toList();
    }

    private InputHistory.Fate fate(Timeline.Input input, List<@Nullable String> row, boolean replaced) {
        Moment effective = ResultValues.moment(row, 2);
        if (!ResultValues.isTrue(row, 4)) {
            boolean early = input.windows().stream()
                    .map(CalendarWindow::from)
                    .allMatch(from -> from != null && effective.isBefore(from));
            return early ? InputHistory.Fate.TOO_EARLY : InputHistory.Fate.TOO_LATE;
        }
        IdentityMapTable map = timeline.identityMap();
        ExplanationQueries.Member member = members.get(Rows.text(row, 1));
        IdentityMap.Unmapped policy = map == null || (member != null && !effective.isBefore(member.from()))
                ? IdentityMap.Unmapped.SELF
                : map.card().unmapped();
        return switch (policy) {
            case DROP -> InputHistory.Fate.DROPPED;
            case QUARANTINE -> InputHistory.Fate.QUARANTINED;
            case SELF -> replaced ? InputHistory.Fate.REPLACED : InputHistory.Fate.KEPT;
        };
    }

    private List<InputHistory.Cell> cells(Timeline.Input input, List<@Nullable String> row) {
        List<InputHistory.Cell> cells = new ArrayList<>();
        int column = FIRST_VALUE;
        for (Timeline.Target target : timeline.targets()) {
            for (Timeline.Candidate candidate : target.candidates()) {
                if (candidate.input().name().equals(input.name())) {
                    cells.add(new InputHistory.Cell(
                            target.name(), candidate.column().name(), row.get(column)));
                }
                column++;
            }
        }
        return cells;
    }

    private List<InputHistory.Deletion> deletions(List<List<@Nullable String>> statuses) {
        List<InputHistory.Deletion> deletions = new ArrayList<>();
        Map<String, Moment> deletedSince = new LinkedHashMap<>();
        for (List<@Nullable String> row : statuses) {
            String raw = Rows.text(row, 1);
            if (ResultValues.isTrue(row, 3)) {
                deletedSince.putIfAbsent(raw, ResultValues.moment(row, 2));
            } else {
                Optional.ofNullable(deletedSince.remove(raw))
                        .ifPresent(since ->
                                deletions.add(new InputHistory.Deletion(key(raw), since, ResultValues.moment(row, 2))));
            }
        }
        deletedSince.forEach((raw, since) -> deletions.add(new InputHistory.Deletion(key(raw), since, null)));
        return deletions.stream().sorted(comparing(InputHistory.Deletion::from)).toList();
    }

    private BusinessKey key(String hash) {
        return keys.getOrDefault(hash, new BusinessKey(hash, List.of()));
    }

    private static RowId rowId(List<@Nullable String> row) {
        return new RowId(Rows.text(row, 1), ResultValues.moment(row, 2));
    }
}
