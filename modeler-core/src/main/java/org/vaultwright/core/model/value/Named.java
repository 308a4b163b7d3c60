package org.vaultwright.core.model.value;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

public interface Named {
    Name name();

    static <T extends Named> Optional<T> find(Collection<T> among, @Nullable Name name) {
        // A loop, since every edit in the designer makes thousands of look-ups.
        for (T each : among) {
            if (each.name().equals(name)) {
                return Optional.of(each);
            }
        }
        return Optional.empty();
    }

    static List<Name> names(Collection<? extends Named> all) {
        return all.stream().map(Named::name).toList();
    }
}
