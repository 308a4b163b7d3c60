package org.vaultwright.core.resolved;

import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.core.model.value.Name;

/**
 * How a row of a dimension or a fact finds the key of a hub or a link.
 *
 * @param start a column of the row's own hub or link: its hash key or one of its ends
 * @param crossings the links that lead on from there
 */
public record JoinRoute(Column start, List<Crossing> crossings) {
    /** A step to the latest active row of a link that has the key so far in {@code near}, and on to its {@code far}. */
    public record Crossing(ActiveLink active, Column near, Column far) {}

    public static JoinRoute from(Column start) {
        return new JoinRoute(start, List.of());
    }

    public JoinRoute across(Crossing next) {
        return new JoinRoute(
                start, Stream.concat(crossings.stream(), Stream.of(next)).toList());
    }

    /** Whether it ends where it starts, at the row's own key. */
    public boolean isOwnKey() {
        return crossings.isEmpty() && start.role() == Column.Role.HASH_KEY;
    }

    /** Tells it from the other routes of its table. */
    List<Name> names() {
        return Stream.concat(
                        Stream.of(start.name()),
                        crossings.stream()
                                .flatMap(each -> Stream.of(
                                        each.active().link().name(),
                                        each.near().name(),
                                        each.far().name())))
                .toList();
    }

    Stream<Table> tables() {
        return crossings.stream().flatMap(crossing -> crossing.active().tables());
    }
}
