package org.vaultwright.core.model;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

public interface Named {
    Name name();

    static <T extends Named> Optional<T> find(Collection<T> among, @Nullable Name name) {
        return among.stream().filter(each -> each.name().equals(name)).findFirst();
    }

    static List<Name> names(Collection<? extends Named> all) {
        return all.stream().map(Named::name).toList();
    }
}
