package org.vaultwright.codegen.export;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CardId;

/** Gives each thing a name of its own that is safe in a path and in a link, on any system. */
public final class FileNames {
    private static final int LONGEST = 150;

    private final Map<Object, String> given = new HashMap<>();
    private final Set<String> taken = new HashSet<>();

    public String of(Path model) {
        return of(model, model.toString());
    }

    public String of(CardId card) {
        return of(card, card.file() + "." + card.key());
    }

    public String of(Name name) {
        return of(name, name.text());
    }

    private String of(Object thing, String wish) {
        return given.computeIfAbsent(thing, key -> {
            String safe =
                    StringUtils.left(wish.toLowerCase(Locale.ROOT).replaceAll("^[.-]|[^a-z0-9_.-]", "_"), LONGEST);
            String name = safe;
            for (int number = 2; !taken.add(name); number++) {
                name = safe + "-" + number;
            }
            return name;
        });
    }
}
