package org.vaultwright.core.model;

import java.util.List;
import org.vaultwright.core.model.shape.Shorthand;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/**
 * A business key of a hub, or a dependent key of a link.
 *
 * @param formerly its earlier names, oldest first
 */
public record KeyName(@Shorthand Name name, List<Name> formerly) implements Named {
    public static final KeyName BLANK = of(Name.EMPTY);

    public static KeyName of(Name name) {
        return new KeyName(name, List.of());
    }

    /** Keys of these names. One that is among the present ones keeps its history. */
    static List<KeyName> listOf(List<Name> names, List<KeyName> present) {
        return names.stream()
                .map(name -> new KeyName(
                        name, Named.find(present, name).map(KeyName::formerly).orElse(List.of())))
                .toList();
    }
}
