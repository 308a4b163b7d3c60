package org.vaultwright.codegen.vault.load;

import static org.vaultwright.codegen.vault.load.SqlFragments.as;
import static org.vaultwright.codegen.vault.load.SqlFragments.packed;
import static org.vaultwright.codegen.vault.load.SqlFragments.when;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.vaultwright.codegen.vault.define.ChangePoint;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.resolved.LoadedColumn;
import org.vaultwright.core.resolved.ResolvedSource;

/**
 * How one table's history is made from rows: all that the shared pattern must know of it.
 *
 * @param order the type of {@code vw_order}, if the rows have one
 * @param carried the columns that a version takes along
 * @param compared those whose change opens a version; the flag {@code vw_gone} is not among them
 */
record HistoryRules(
        TableLoad load,
        Past past,
        @Nullable DataType order,
        Deletions deletions,
        List<Slot> carried,
        List<ComparedValue> compared) {

    /** What becomes of a row that lies in its key's past. */
    enum Past {
        /** It is skipped if it agrees with the history, and late if not. */
        CHECKED,
        /** It is skipped, and every other row opens a version at its order value, which is a time. */
        SKIPPED_BY_TIMESTAMP,
        /**
         * It is skipped, and every other row that differs opens a version at its order value, which is a time. So does
         * one with the time of the latest, unless its load date has been read.
         */
        SKIPPED_BY_TIMESTAMP_OF_CHANGE,
        /** It is skipped. A row at the very place of the latest one corrects it. */
        SKIPPED_IF_OLDER
    }

    /** What a table keeps of a deletion. */
    enum Deletion {
        /** That the key is gone, even one that it never held. */
        BARE,
        /** The same, with the values of the version before it. */
        WITH_VALUES,
        /** The end of what it holds, and so nothing for an unknown key. */
        AS_AN_END
    }

    /**
     * How keys come to be gone.
     *
     * @param tracked whether the rows have {@code vw_gone}
     * @param byFullDelivery a full delivery that lacks a key deletes it
     * @param byDriver the rows have {@code vw_driver}, and one relationship ends the others
     */
    record Deletions(boolean tracked, boolean byFullDelivery, boolean byDriver, Deletion stored) {
        static final Deletions NONE = new Deletions(false, false, false, Deletion.BARE);

        /** Whether a key can be deleted by no row at all. */
        boolean unstated() {
            return byFullDelivery || byDriver;
        }
    }

    record Slot(String name, DataType type) {
        static List<Slot> of(TableLoad load, List<LoadedColumn> fields) {
            return fields.stream()
                    .map(field ->
                            new Slot(load.sql().name(field), field.column().type()))
                    .toList();
        }
    }

    ResolvedSource source() {
        return load.source().source();
    }

    boolean isOrdered() {
        return order != null;
    }

    boolean isDated() {
        return source().isDated();
    }

    boolean hasPast() {
        return isOrdered() || isDated();
    }

    /** Whether a version begins at its order value, and not at its load date. */
    boolean opensAtOrder() {
        return past == Past.SKIPPED_BY_TIMESTAMP || past == Past.SKIPPED_BY_TIMESTAMP_OF_CHANGE;
    }

    boolean findsLateRows() {
        return hasPast() && past == Past.CHECKED;
    }

    /**
     * Whether a row with an old order value can bring back a key that no row deleted. In a delta without load dates
     * that row can't be told from a replay, so there it can't.
     */
    boolean oldRowsReturn() {
        return isOrdered() && (deletions.byFullDelivery() || (deletions.byDriver() && isDated()));
    }

    /** When {@code orderBy} was added to a table that had gone by load dates. */
    Optional<ChangePoint> orderedSince() {
        return load.definition().orderedSince().filter(since -> past == Past.CHECKED);
    }

    /** Whether a stored version is from before that point. {@code written} is its {@code vw_written}. */
    String predates(String written, ChangePoint since) {
        return written + " <= "
                + (load.sql().hashKey().isPresent()
                        ? String.valueOf(since.run())
                        : load.dialect().timestamp(since.loadDate()));
    }

    /** The order of a key's events: the stored version first, and a deletion that no row states last at its date. */
    String inSequence() {
        return "partition by vw_key order by vw_is_new, vw_load_ts" + when(isOrdered(), ", vw_order nulls last");
    }

    /** The columns that stored versions, delivered rows and deletions all have. */
    List<Slot> slots() {
        List<Slot> slots =
                new ArrayList<>(List.of(new Slot("vw_key", DataType.TEXT), new Slot("vw_load_ts", DataType.TIMESTAMP)));
        if (order != null) {
            slots.add(new Slot("vw_order", order));
        }
        if (deletions.tracked()) {
            slots.add(new Slot("vw_gone", DataType.BOOLEAN));
        }
        slots.add(new Slot("vw_record_source", DataType.TEXT));
        slots.addAll(carried);
        return slots;
    }

    String columns() {
        return columns(Slot::name);
    }

    String columns(Function<Slot, String> value) {
        return packed(
                slots().stream().map(slot -> as(value.apply(slot), slot.name())).toList());
    }

    /** An order value as it is compared on every engine. */
    String comparable(String value) {
        return DataType.TEXT.equals(order) ? load.dialect().byCodePoint(value) : value;
    }
}
