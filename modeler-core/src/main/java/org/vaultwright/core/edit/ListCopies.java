package org.vaultwright.core.edit;

import static java.util.function.Predicate.not;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** Changed copies of lists. */
final class ListCopies {
    private ListCopies() {}

    static <T> List<T> each(List<T> items, UnaryOperator<T> change) {
        return items.stream().map(change).toList();
    }

    static <T> List<T> where(List<T> items, Predicate<T> chosen, UnaryOperator<T> change) {
        return each(items, item -> chosen.test(item) ? change.apply(item) : item);
    }

    static <T extends Named> List<T> named(List<T> items, Name name, UnaryOperator<T> change) {
        return where(items, item -> item.name().equals(name), change);
    }

    static <T> List<T> without(List<T> items, Predicate<T> unwanted) {
        return items.stream().filter(not(unwanted)).toList();
    }

    static <T> List<T> plus(List<T> items, T last) {
        return Stream.concat(items.stream(), Stream.of(last)).toList();
    }
}
