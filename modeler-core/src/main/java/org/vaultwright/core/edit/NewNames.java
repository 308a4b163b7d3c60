package org.vaultwright.core.edit;

import static java.util.function.Predicate.not;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.model.value.Name;

/** Vets the names that users choose, and makes up the others. */
public final class NewNames {
    private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})");

    private NewNames() {}

    /** @param taken may hold the old name, since a change of letter case is a rename too */
    static void vet(Name from, Name to, Collection<Name> taken) {
        if (!to.isIdentifier()) {
            throw new RefusedEdit("'" + to + "' can't be a name. Use letters, digits and _.");
        }
        if (!to.equals(from) && taken.contains(to)) {
            throw new RefusedEdit("The name '" + to + "' is taken. Choose another.");
        }
    }

    /** The name, numbered if it must be. It counts as taken from now on. */
    public static Name claim(Name wanted, Set<Name> taken) {
        Name name = wanted;
        for (int number = 2; !taken.add(name); number++) {
            name = wanted.plus("_" + number);
        }
        return name;
    }

    /** The lower-case words of {@code Home Town}, {@code homeTown} or {@code home_town}. */
    static List<String> words(Name name) {
        return WORD_BREAK
                .splitAsStream(name.text())
                .filter(not(String::isEmpty))
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }

    /** What a table can call a column that a source spells like this. */
    public static Name identifier(Name spelled) {
        String plain =
                StringUtils.stripAccents(String.join("_", words(spelled))).replaceAll("[^a-z0-9_]", "");
        return spelled.isIdentifier() ? spelled : Name.of(plain.isEmpty() ? "column" : plain);
    }
}
