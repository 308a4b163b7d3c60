package org.vaultwright.core.resolved;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.CalendarWindow;
import org.vaultwright.core.model.Mapping;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** How the histories of several inputs merge into versions: all that decides a row, and nothing of where it is stored. */
public record Timeline(
        HubOrLink parent,
        List<Input> inputs,
        List<Target> targets,
        @Nullable IdentityMapTable identityMap) {
    /** Which setting named the column at which an input's rows take effect. */
    public enum TimestampOrigin {
        INPUT,
        TABLE,
        MODEL,
        LOAD_DATE
    }

    /**
     * A history as this timeline reads it.
     *
     * @param effective a date or a timestamp; where it is NULL the load date counts
     * @param system null where the input is always open
     * @param windows those of its system
     */
    public record Input(
            Scd2Source history,
            String indicator,
            Column effective,
            TimestampOrigin effectiveFrom,
            @Nullable Name system,
            List<CalendarWindow> windows,
            @Nullable SatelliteTable deletedBy)
            implements Named {
        static Input byLoadDate(Scd2Source history) {
            return new Input(
                    history,
                    history.name().text(),
                    history.loadDate(),
                    TimestampOrigin.LOAD_DATE,
                    null,
                    List.of(),
                    null);
        }

        @Override
        public Name name() {
            return history.name();
        }

        /** The column of the status satellite that has the name of the functional timestamp. */
        public Optional<Column> deletedAt() {
            return deletedBy == null || effective.role() == Column.Role.LOAD_DATE
                    ? Optional.empty()
                    : Named.find(deletedBy.columns(), effective.name())
                            .filter(column -> column.type().isTime());
        }

        Stream<Table> tables() {
            Stream<Table> own = history instanceof Table table ? Stream.of(table) : history.reads().stream();
            return Stream.concat(own, Stream.ofNullable(deletedBy));
        }
    }

    /** A merged column. Its candidates stand in rank order, or as listed where they have no ranks. */
    public record Target(Column column, List<Candidate> candidates) implements Named {
        /** A target that one input's column fills. */
        public static Target of(Column column, Input input, Column from, Place place) {
            return new Target(column, List.of(new Candidate(input, from, null, Mapping.Nulls.INHERIT, place)));
        }

        public boolean isShared() {
            return candidates.size() > 1;
        }

        public boolean isRanked() {
            return candidates.stream().anyMatch(candidate -> candidate.rank() != null);
        }

        @Override
        public Name name() {
            return column.name();
        }
    }

    /** A column of an input, whose type may be narrower than its target's. */
    public record Candidate(
            Input input, Column column, @Nullable Integer rank, Mapping.Nulls nulls, Place place) {}

    /** The columns of an input that are mapped to any target. */
    public List<Column> mappedColumns(Input input) {
        return targets.stream()
                .flatMap(target -> target.candidates().stream())
                .filter(candidate -> candidate.input().name().equals(input.name()))
                .map(Candidate::column)
                .toList();
    }

    public List<Table> reads() {
        return TableLists.distinct(Stream.of(
                        Stream.<Table>of(parent),
                        inputs.stream().flatMap(Input::tables),
                        Stream.<Table>ofNullable(identityMap))
                .flatMap(tables -> tables));
    }
}
